#include "src/analysis/value_flow.h"

#include <algorithm>

#include "src/analysis/constants.h"
#include "src/analysis/graph.h"

namespace runir::analysis {
namespace {

using lower::Ties;

ir::ValueSpan Last(ir::ValueSpan values, size_t count) {
  return values.last(std::min(count, values.size()));
}

ir::ValueSpan YieldedBy(const ir::Region& region) {
  if (region.empty() || region.blocks.back()->ops.empty()) return {};
  return region.blocks.back()->terminator().operands;
}

}  // namespace

bool HoldsIntegers(ir::Type type) {
  if (const std::optional<ElementType> scalar = type.scalar()) return scalar->is_integer();
  return type.name() != "torch.float";
}

ValueFlow::ValueFlow(const ModuleFacts& facts) : facts_(facts) {
  for (const auto functions : {facts.module().initializers(), facts.module().functions()}) {
    for (const ir::Function& function : functions) AddFunction(function);
  }
}

ValueFlow::ValueFlow(const ModuleFacts& facts, std::span<const ir::Function* const> functions)
    : facts_(facts) {
  for (const ir::Function* function : functions) AddFunction(*function);
}

void ValueFlow::AddFunction(const ir::Function& function) {
  ir::Walk(*function.op, [&](const ir::Op& op) {
    if (&op != function.op && !op.is_guessed) AddOp(op);
  });
}

std::span<const ValueFlow::Source> ValueFlow::SourcesOf(Holder holder) const {
  const auto found = sources_.find(holder);
  return found == sources_.end() ? std::span<const Source>() : found->second;
}

const ir::Value& ValueFlow::RootOf(const ir::Value& value) const {
  const auto found = roots_.find(&value);
  return found == roots_.end() ? value : *found->second;
}

void ValueFlow::SetRoot(const ir::Value* value, const ir::Value& copied) {
  roots_.insert_or_assign(value, &RootOf(copied));
}

void ValueFlow::Add(Holder to, const ir::Value* from, Link link) {
  sources_[to].push_back({from, link, HoldsIntegers(from->type)});
}

void ValueFlow::AddEach(ir::ValueSpan to, ir::ValueSpan from) {
  for (size_t index = 0; index < std::min(to.size(), from.size()); ++index) {
    Add(to[index], from[index], Link::kSame);
  }
}

void ValueFlow::AddOp(const ir::Op& op) {
  if (facts_.UsesGlobal(op)) return AddGlobalAccess(op, facts_.GlobalNamedBy(op));
  if (facts_.MapsElements(op)) return AddBody(op);
  const OpFacts facts = facts_.Of(op);
  const ir::Function* callee = facts_.CalleeOf(op);
  const ir::Region* region = op.regions.empty() ? nullptr : op.regions[0];
  const ir::Region* code = callee != nullptr ? callee->body : region;
  if (facts.bindings != nullptr && code != nullptr && !code->empty()) {
    AddDispatch(op, Ask(facts.bindings, op), code->entry());
  } else if (callee != nullptr) {
    AddCall(op, *code);
  } else if (region != nullptr && facts.ties != Ties::kNone && facts.ties != Ties::kElements) {
    AddRegions(op, facts.ties);
  } else {
    AddByRole(op, facts);
  }
}

// JAX shares one function among all its selects, and only a call shows what that one chooses from.
void ValueFlow::AddCall(const ir::Op& op, const ir::Region& code) {
  const ir::Block& body = code.entry();
  const ir::ValueSpan yielded = YieldedBy(code);
  const ir::Op* last = yielded.size() == 1 ? yielded[0]->op : nullptr;
  if (last != nullptr && op.results.size() == 1 && facts_.Of(*last).role == Role::kSelect &&
      std::ranges::equal(last->operands, body.arguments) && op.operands.size() == 3) {
    return AddComputed(op.results[0], Role::kSelect, op.operands);
  }
  AddEach(body.arguments, op.operands);
  AddEach(op.results, yielded);
}

void ValueFlow::AddByRole(const ir::Op& op, const OpFacts& facts) {
  ValueList inputs;
  ValueList written;
  for (size_t index = 0; index < op.operands.size(); ++index) {
    const ir::Value* operand = op.operands[index];
    // The result of an in-place op stands for the buffer that it wrote.
    const bool is_written = !facts.aliases && MayWrite(op, facts, index);
    if (is_written && IsBuffer(operand)) {
      written.push_back(operand);
    } else if (!facts.unread.contains(index) && !(is_written && facts.accumulates)) {
      inputs.push_back(operand);
    }
  }
  if (inputs.empty()) return;
  for (const ir::Value* output : written.empty() ? op.results : written) {
    AddComputed(facts.accumulates ? Holder(&op) : output, facts.role, inputs);
    if (!facts.accumulates) continue;
    sources_[output].push_back({&op, Link::kKeepsSign, HoldsIntegers(output->type)});
    Add(output, op.operands.back(), Link::kKeepsSign);
  }
  if (CopiesFirstInput(facts.role) && op.results.size() == 1 && written.empty()) {
    SetRoot(op.results[0], *inputs[0]);
  }
}

void ValueFlow::AddComputed(Holder to, Role role, ir::ValueSpan inputs) {
  const auto add_all = [&](ir::ValueSpan values, Link link) {
    for (const ir::Value* value : values) Add(to, value, link);
  };
  if (CopiesFirstInput(role)) return Add(to, inputs[0], Link::kSame);
  switch (role) {
    case Role::kNone:
      return;
    case Role::kJoin:
      return add_all(inputs, Link::kSame);
    case Role::kSelect:
      Add(to, inputs[0], Link::kTest);
      // In `i < 0 ? i + n : i`, an index that is in range is only copied.
      if (inputs.size() == 3 && HoldsIntegers(inputs[2]->type) && IsSumOf(*inputs[1], *inputs[2])) {
        return Add(to, inputs[2], Link::kSame);
      }
      return add_all(inputs.subspan(1), Link::kSame);
    case Role::kCompare:
      return add_all(inputs, Link::kTest);
    case Role::kProduct:
      if (inputs.size() > 1 && AreCopies(*inputs[0], *inputs[1])) break;
      // Decompositions of addmm multiply the bias by one.
      if (inputs.size() == 2 && ConstantNumber(RootOf(*inputs[1])) == 1) {
        return Add(to, inputs[0], Link::kSame);
      }
      return add_all(inputs, Link::kKeepsSign);
    case Role::kSum:
    case Role::kQuotient:
      return add_all(inputs, Link::kKeepsSign);
    default:
      break;
  }
  add_all(inputs, Link::kArithmetic);
}

bool ValueFlow::IsSumOf(const ir::Value& sum, const ir::Value& first_term) const {
  const ir::Value& root = RootOf(sum);
  const ir::Op* op = root.op;
  // A body yields an element for each of its op's outs.
  if (op != nullptr && facts_.Of(*op).has_outs && facts_.MapsElements(*op)) {
    const ir::ValueSpan yielded = YieldedBy(op->region());
    op = root.index < yielded.size() ? RootOf(*yielded[root.index]).op : nullptr;
  }
  return op != nullptr && facts_.Of(*op).role == Role::kSum && !op->operands.empty() &&
         AreCopies(*op->operands[0], first_term);
}

void ValueFlow::AddBody(const ir::Op& op) {
  const ir::Block& body = op.body();
  const ir::ValueSpan yielded = YieldedBy(op.region());
  AddEach(body.arguments, op.operands);
  for (const ir::Value* argument : body.arguments) SetRoot(argument, *op.operands[argument->index]);
  AddEach(op.results, Last(yielded, op.results.size()));
  if (op.results.empty()) AddEach(Last(op.operands, yielded.size()), yielded);
  if (op.results.size() == 1 && body.ops.size() == 1 && yielded.size() == 1) {
    SetRoot(op.results[0], *yielded[0]);
  }
}

void ValueFlow::AddRegions(const ir::Op& op, Ties ties) {
  for (const ir::Region* region : op.regions) {
    if (region->empty()) continue;
    const ir::ValueSpan yielded = YieldedBy(*region);
    AddEach(op.results, Last(yielded, op.results.size()));
    if (ties == Ties::kResults) continue;
    ir::ValueSpan arguments = region->entry().arguments;
    if (ties == Ties::kLoop) arguments = Last(arguments, op.results.size());
    AddEach(arguments, Last(op.operands, arguments.size()));
    if (ties == Ties::kLoop) AddEach(arguments, Last(yielded, arguments.size()));
  }
}

void ValueFlow::AddDispatch(const ir::Op& op, const lower::DispatchBindings& bindings,
                            const ir::Block& code) {
  AddEach(code.arguments, bindings.passed);
  for (size_t result = 0; result < bindings.result_arguments.size(); ++result) {
    const size_t buffer = bindings.result_arguments[result];
    if (buffer < code.arguments.size())
      Add(op.results[result], code.arguments[buffer], Link::kSame);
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
