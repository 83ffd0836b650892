#include "src/analysis/value_flow.h"

#include <algorithm>

#include "runtime/dims.h"

namespace runir::analysis {
namespace {

ir::ValueSpan Last(ir::ValueSpan values, size_t count) {
  return values.last(std::min(count, values.size()));
}

ir::ValueSpan YieldedBy(const ir::Region& region) {
  if (region.empty() || region.blocks.back()->ops.empty()) return {};
  return region.blocks.back()->terminator().operands;
}

bool IsBuffer(const ir::Value* value) { return value->type.is(ir::TypeKind::kMemRef); }

}  // namespace

bool HoldsIntegers(ir::Type type) {
  if (const std::optional<ElementType> scalar = type.scalar()) return scalar->is_integer();
  return type.name() != "torch.float";
}

ValueFlow::ValueFlow(const ir::Module& module) : module_(module) {
  for (const std::string_view name : module.op_names()) roles_.push_back(RoleOf(name));
  for (const auto functions : {module.initializers(), module.functions()}) {
    for (const ir::Function& function : functions) {
      ir::Walk(*function.op, [&](const ir::Op& op) {
        if (&op != function.op && !op.is_guessed) AddOp(op);
      });
    }
  }
}

std::span<const ValueFlow::Source> ValueFlow::SourcesOf(Node node) const {
  const auto found = sources_.find(node);
  return found == sources_.end() ? std::span<const Source>() : found->second;
}

const ir::Value& ValueFlow::RootOf(const ir::Value& value) const {
  const auto found = roots_.find(&value);
  return found == roots_.end() ? value : *found->second;
}

void ValueFlow::Add(Node to, const ir::Value* from, Link link) {
  sources_[to].push_back({from, link, HoldsIntegers(from->type)});
}

void ValueFlow::AddEach(ir::ValueSpan to, ir::ValueSpan from) {
  for (size_t index = 0; index < std::min(to.size(), from.size()); ++index) {
    Add(to[index], from[index], Link::kSame);
  }
}

void ValueFlow::AddOp(const ir::Op& op) {
  if (const std::string_view global = GlobalNamedBy(op); !global.empty()) {
    return AddGlobalAccess(op, module_.FindSymbol(global, &op));
  }
  if (const ir::Function* callee = CalleeOf(module_, op)) {
    return op.name == "func.call" ? AddCall(op, *callee->body)
                                  : AddDispatch(op, callee->body->entry());
  }
  if (op.name == "flow.dispatch.workgroups") return AddDispatch(op, op.body());
  const bool is_named_linalg = op.name.starts_with("linalg.") && !MapsElements(op);
  if (!op.regions.empty() && !is_named_linalg && role(op) == Role::kOther) return AddRegions(op);
  if (op.operands.empty()) return;

  if (op.name == "memref.store" || op.name == "affine.store" || op.name == "memref.copy" ||
      op.name == "flow.dispatch.tensor.store") {
    return AddEach(op.operands.subspan(1), op.operands.first(1));
  }
  if (is_named_linalg && IsBuffer(op.operands.back())) {
    return AddComputed(op.operands.back(), op, op.operands.first(op.operands.size() - 1));
  }
  for (const ir::Value* result : op.results) AddComputed(result, op, op.operands);
  if (role(op) >= Role::kReshape && role(op) <= Role::kPick && op.results.size() == 1) {
    const ir::Value* root = &RootOf(*op.operands[0]);
    roots_[op.results[0]] = root;
  }
}

void ValueFlow::AddComputed(Node to, const ir::Op& op, ir::ValueSpan operands) {
  const auto add_all = [&](ir::ValueSpan values, Link link) {
    for (const ir::Value* value : values) Add(to, value, link);
  };
  if (operands.empty()) return;
  switch (role(op)) {
    case Role::kReshape:
    case Role::kTranspose:
    case Role::kBroadcast:
    case Role::kPick:
      return Add(to, operands[0], Link::kSame);
    case Role::kJoin:
      return add_all(operands, Link::kSame);
    case Role::kSelect:
      Add(to, operands[0], Link::kTest);
      if (operands.size() == 3) {
        // In `i < 0 ? i + n : i`, an index that is in range is only copied.
        const ir::Op* wrapped = RootOf(*operands[1]).op;
        if (wrapped != nullptr && role(*wrapped) == Role::kSum && !wrapped->operands.empty() &&
            HoldsIntegers(operands[2]->type) && AreCopies(*wrapped->operands[0], *operands[2])) {
          return Add(to, operands[2], Link::kSame);
        }
      }
      return add_all(operands.subspan(1), Link::kSame);
    case Role::kMeasure:
      return;
    case Role::kCompare:
      return add_all(operands, Link::kTest);
    case Role::kProduct:
      if (operands.size() > 1 && AreCopies(*operands[0], *operands[1])) break;
      // Decompositions of addmm multiply the bias by one.
      if (operands.size() == 2 && ConstantNumber(RootOf(*operands[1])) == 1) {
        return Add(to, operands[0], Link::kSame);
      }
      return add_all(operands, Link::kKeepsSign);
    case Role::kSum:
    case Role::kQuotient:
      return add_all(operands, Link::kKeepsSign);
    default:
      break;
  }
  add_all(operands, Link::kArithmetic);
}

void ValueFlow::AddRegions(const ir::Op& op) {
  for (const ir::Region* region : op.regions) {
    if (region->empty()) continue;
    const ir::ValueSpan yielded = YieldedBy(*region);
    ir::ValueSpan arguments = region->entry().arguments;
    AddEach(op.results, Last(yielded, op.results.size()));
    if (MapsElements(op)) {
      AddEach(arguments, op.operands);
      for (const ir::Value* argument : arguments) {
        const ir::Value* root = &RootOf(*op.operands[argument->index]);
        roots_[argument] = root;
      }
      if (op.results.empty()) AddEach(Last(op.operands, yielded.size()), yielded);
      if (op.results.size() == 1 && op.body().ops.size() == 1 && yielded.size() == 1) {
        const ir::Value* root = &RootOf(*yielded[0]);
        roots_[op.results[0]] = root;
      }
      continue;
    }
    // Loops carry their last operands, after a counter if they have one.
    const bool counts = op.name.ends_with(".for") || op.name == "torch.prim.Loop";
    if (counts) arguments = Last(arguments, op.results.size());
    AddEach(arguments, Last(op.operands, arguments.size()));
    if (counts) AddEach(arguments, Last(yielded, arguments.size()));
  }
}

void ValueFlow::AddCall(const ir::Op& op, const ir::Region& code) {
  AddEach(code.entry().arguments, op.operands);
  AddEach(op.results, YieldedBy(code));
}

// Each result is a buffer of the code: that of the operand that it is tied to, or one more.
void ValueFlow::AddDispatch(const ir::Op& op, const ir::Block& code) {
  const ir::ValueSpan buffers = code.arguments;
  AddEach(buffers, PassedBy(op));
  const ir::Attribute ties = op.Find("tied_operands");
  Dims tied = ties ? ties.AsInts() : Dims();
  tied.resize(op.results.size(), -1);
  size_t next = PassedBy(op).size();
  for (const ir::Value* result : op.results) {
    const size_t buffer = tied[result->index] < 0 ? next++ : tied[result->index];
    if (buffer < buffers.size()) Add(result, buffers[buffer], Link::kSame);
  }
}

void ValueFlow::AddGlobalAccess(const ir::Op& op, const ir::Op* global) {
  if (global == nullptr) return;
  for (const ir::Value* stored : op.operands) Add(global, stored, Link::kSame);
  for (const ir::Value* loaded : op.results) {
    sources_[loaded].push_back({global, Link::kSame, HoldsIntegers(loaded->type)});
  }
}

}  // namespace runir::analysis
