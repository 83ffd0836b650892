#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "runtime/dims.h"
#include "src/ir/encoded_type.h"
#include "src/lower/code.h"
#include "src/lower/contract.h"
#include "src/lower/linker.h"

namespace runir::lower {
namespace {

using ir::ValueList;

// An op may then add and multiply the extents of its types without overflow.
void CheckStaticSizes(ir::ValueSpan values) {
  for (const ir::Value* value : values) {
    if (value->type.is_shaped() && value->type.has_static_shape())
      ElementCount(value->type.shape());
  }
}

const ir::Region* RegionOf(const ir::Value& value) {
  const ir::Block* block = value.op != nullptr ? value.op->parent : value.block;
  return block == nullptr ? nullptr : block->parent;
}

void SortAndDeduplicate(ValueList& values) {
  std::ranges::sort(values, [](const ir::Value* a, const ir::Value* b) {
    return std::pair(a->id, a) < std::pair(b->id, b);
  });
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

bool IsPrimitive(const ir::Value* value) { return Declared::Of(value->type).is_primitive(); }

ValueList NonPrimitives(ir::ValueSpan values) {
  ValueList found;
  std::ranges::remove_copy_if(values, std::back_inserter(found), IsPrimitive);
  return found;
}

// Lists and objects exist only while lowering, so a backend cannot replay changes to it.
bool MayChangeHostState(const Instruction& instruction) {
  const ir::ValueSpan operands = instruction.op->operands;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (!operands[i]->type.is(ir::TypeKind::kTorch) || IsPrimitive(operands[i])) continue;
    if (instruction.callee != nullptr || instruction.facts->writes.contains(i)) {
      return true;
    }
  }
  return false;
}

class FunctionPreparer {
 public:
  FunctionPreparer(const Linker& linker, FunctionCode& code) : linker_(linker), code_(code) {}

  void Run() {
    Summary summary;
    code_.body = PrepareRegion(*code_.function->body, summary);
    if (!summary.captures.empty()) {
      Report(ErrorKind::kInvalid, code_.function->op->origin(),
             fmt::format("the function uses %{}, which is defined outside it",
                         summary.captures.front()->name));
    }
    if (code_.problems.empty()) AnalyzeLiveness(code_.body, {});
  }

 private:
  // What the op around some regions must know of them.
  struct Summary {
    ValueList captures;
    bool changes_host_state = false;
  };

  void Report(ErrorKind kind, Origin origin, std::string message) {
    code_.problems.push_back({kind, std::move(message), 1, origin});
  }

  // Functions, calls and terminators only pass such tensors on.
  bool TakesEncoded(const ir::Op& op, ir::Type type) const {
    const OpDefinition* definition = linker_.DefinitionOf(op);
    if (definition == nullptr) return op.is_function();
    return definition->facts.is_terminator || definition->facts.is_call() ||
           (definition->contract && AdmitsEncoded(*definition->contract, type));
  }

  std::vector<Definition> Define(ir::ValueSpan values, const ir::Op& at, RegionCode& region) {
    std::vector<Definition> definitions;
    definitions.reserve(values.size());
    const OpDefinition* owner = linker_.DefinitionOf(at);
    const bool has_open_ranks =
        owner != nullptr && owner->contract && owner->contract->has_open_ranks;
    for (const ir::Value* value : values) {
      const ir::Type type = FindUnsupportedType(value->type);
      if (type && !(ir::IsEncoded(value->type) && TakesEncoded(at, value->type))) {
        Report(ErrorKind::kUnsupported, at.origin(),
               fmt::format("the type '{}' is not supported", type.text()));
      }
      definitions.push_back({value->id, Declared::Of(value->type)});
      definitions.back().declared.states_shape = !has_open_ranks || value->type.rank() > 0;
      region.values.push_back(value);
    }
    return definitions;
  }

  RegionCode PrepareRegion(const ir::Region& region, Summary& summary) {
    RegionCode code;
    for (const ir::Block* block : region.blocks) {
      BlockCode& prepared = code.blocks.emplace_back();
      prepared.block = block;
      prepared.arguments = Define(block->arguments, *region.parent, code);
      prepared.instructions.reserve(block->ops.size());
      for (const ir::Op* op : block->ops) {
        Instruction instruction = PrepareOp(*op, code, summary);
        if (!instruction.facts->is_terminator) {
          prepared.instructions.push_back(std::move(instruction));
        } else if (op == block->ops.back()) {
          CheckSuccessors(*op);
          prepared.terminator = std::move(instruction);
        } else {
          Report(ErrorKind::kInvalid, op->origin(),
                 fmt::format("'{}' must be the last op of its block", op->name));
        }
      }
    }
    return code;
  }

  void CheckSuccessors(const ir::Op& op) {
    size_t needed = 0;
    for (const ir::Block* successor : op.successors) {
      needed += successor->arguments.size();
      if (successor->parent != op.parent->parent || successor->index == 0) {
        Report(ErrorKind::kInvalid, op.origin(),
               "a branch must go to a later block of its own region");
      }
    }
    if (needed > op.operands.size()) {
      Report(ErrorKind::kInvalid, op.origin(), "the branch passes too few values");
    }
  }

  Instruction PrepareOp(const ir::Op& op, RegionCode& region, Summary& outer) {
    Instruction instruction;
    instruction.op = &op;
    Resolve(instruction);
    instruction.results = Define(op.results, op, region);

    const auto capture = [&](const ir::Value* value) {
      if (RegionOf(*value) != op.parent->parent) outer.captures.push_back(value);
    };
    const auto use = [&](const ir::Op& user) {
      for (const ir::Value* operand : user.operands) {
        instruction.operands.push_back({operand->id});
        capture(operand);
      }
    };
    outer.changes_host_state |= MayChangeHostState(instruction) || MayResizeGlobal(instruction);
    if (instruction.facts->yields_nested_operands) {
      ir::Walk(op, use);
      return instruction;
    }
    use(op);
    if (op.regions.empty()) return instruction;

    Summary inner;
    for (const ir::Region* nested : op.regions) {
      instruction.regions.push_back(PrepareRegion(*nested, inner));
    }
    SortAndDeduplicate(inner.captures);
    std::ranges::for_each(inner.captures, capture);
    instruction.captures = std::move(inner.captures);
    outer.changes_host_state |= inner.changes_host_state;
    instruction.can_record_branch =
        !inner.changes_host_state && std::ranges::all_of(op.results, IsPrimitive);
    instruction.can_record_loop = !inner.changes_host_state && HandsOnMemRefs(op);
    return instruction;
  }

  // Nor can a backend replay a change to a global's shape.
  bool MayResizeGlobal(const Instruction& instruction) const {
    const auto is_resizable = [&](int global) {
      const ir::Type type = linker_.globals()[global].type;
      return type && type.is_shaped() && !type.has_static_shape();
    };
    if (instruction.facts->stores_global && instruction.global >= 0) {
      return is_resizable(instruction.global);
    }
    if (instruction.callee == nullptr) return false;
    return std::ranges::any_of(linker_.writes().globals, [&](const auto& write) {
      return write.first == instruction.callee && is_resizable(write.second);
    });
  }

  // Whether all that a loop carries, but for scalars and tensors, is memrefs that never change.
  bool HandsOnMemRefs(const ir::Op& op) {
    const ValueList inits = NonPrimitives(op.operands);
    const ValueList results = NonPrimitives(op.results);
    if (inits.size() != results.size()) return false;
    for (const ir::Value* init : inits) {
      if (Declared::Of(init->type).kind != Value::Kind::kMemRef) return false;
    }
    for (const ir::Region* region : op.regions) {
      if (inits.empty()) break;
      if (region->blocks.size() != 1 || region->entry().ops.empty()) return false;
      ValueList yielded = NonPrimitives(region->entry().ops.back()->operands);
      for (const ir::Value*& value : yielded) value = SameAs(value);
      if (yielded != NonPrimitives(region->entry().arguments)) return false;
    }
    for (size_t i = 0; i < inits.size(); ++i) same_as_[results[i]] = SameAs(inits[i]);
    return true;
  }

  const ir::Value* SameAs(const ir::Value* value) const {
    const auto found = same_as_.find(value);
    return found == same_as_.end() ? value : found->second;
  }

  void Resolve(Instruction& instruction) {
    const ir::Op& op = *instruction.op;
    try {
      const OpDefinition& definition = linker_.DefinitionOrThrow(op);
      instruction.facts = &definition.facts;
      ResolveSymbols(instruction);
      for (const ir::ValueSpan values : {op.operands, op.results}) CheckStaticSizes(values);
      for (const ir::Value* operand : op.operands) {
        if (!ir::IsEncoded(operand->type) || TakesEncoded(op, operand->type)) continue;
        FailUnsupported("'{}' is not supported on the type '{}'", op.name,
                        FindUnsupportedType(operand->type).text());
      }
      if (definition.contract) CheckContract(*definition.contract, op);
      if (definition.preparer) {
        instruction.prepared_handler = definition.preparer(op);
      } else {
        instruction.shared_handler = &definition.handler;
      }
      if (definition.contract && definition.contract->complexes == Complexes::kByParts &&
          ir::Touches(op, ir::HasParts)) {
        instruction.prepared_handler = [whole = instruction.handler()](OpContext& c) {
          c.RunByParts(whole);
        };
        instruction.shared_handler = nullptr;
      }
    } catch (const Error& error) {
      Report(error.kind(), op.origin(), error.message());
    }
  }

  void ResolveSymbols(Instruction& instruction) {
    const ir::Op& op = *instruction.op;
    const OpFacts& facts = *instruction.facts;
    if (!facts.callee.empty()) {
      instruction.callee = &linker_.CalleeOrThrow(op, facts);
      code_.callees.push_back(instruction.callee);
      const ir::Function* launch = instruction.callee->launch;
      if (launch != nullptr && launch->body != nullptr) {
        code_.callees.push_back(launch);
      }
    }
    code_.keeps_state |= facts.keeps_state;
    code_.draws |= facts.draws;
    std::ranges::copy(CallbacksOf(linker_.module(), op, facts), std::back_inserter(code_.callees));
    if (!facts.global.empty()) {
      instruction.global = linker_.GlobalOrThrow(op, facts);
      code_.globals.push_back(instruction.global);
      if (const ir::Function* initializer = linker_.InitializerOf(instruction.global)) {
        code_.callees.push_back(initializer);
      }
    }
  }

  const Linker& linker_;
  FunctionCode& code_;
  // A loop's result that is one of its inits.
  absl::flat_hash_map<const ir::Value*, const ir::Value*> same_as_;
};

}  // namespace

FunctionCode PrepareFunction(const Linker& linker, const ir::Function& function) {
  FunctionCode code;
  code.function = &function;
  if (function.body == nullptr || function.body->empty()) {
    code.problems.push_back({ErrorKind::kUnsupported,
                             fmt::format("the function @{} has no body", function.name), 1,
                             function.op->origin()});
    return code;
  }
  FunctionPreparer(linker, code).Run();
  return code;
}

}  // namespace runir::lower
