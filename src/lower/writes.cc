#include "src/lower/writes.h"

#include <algorithm>

#include "src/lower/linker.h"

namespace runir::lower {
namespace {

using ValueList = std::vector<const ir::Value*>;

bool IsReference(const ir::Value* value) {
  return Declared::Of(value->type).is_reference() && !value->type.is(ir::TypeKind::kFunction);
}

ValueList References(ir::ValueSpan values) {
  ValueList found;
  std::ranges::copy_if(values, std::back_inserter(found), IsReference);
  return found;
}

// Calls `visit` with the values that each way out of the region gives.
void ForEachExit(const ir::Region& region, absl::FunctionRef<void(ir::ValueSpan)> visit) {
  for (const ir::Block* block : region.blocks) {
    if (!block->ops.empty() && block->ops.back()->successors.empty()) {
      visit(block->ops.back()->operands);
    }
  }
}

class WriteFinder {
 public:
  explicit WriteFinder(const Linker& linker) : linker_(linker) {}

  Writes Run() {
    const ir::Module& module = linker_.module();
    for (const auto functions : {module.functions(), module.initializers()}) {
      for (const ir::Function& function : functions) {
        ir::Walk(*function.op, [&](const ir::Op& op) { Visit(function, op); });
      }
    }
    for (const ir::Op* call : indirect_calls_) {
      for (const ir::Function& function : module.functions()) {
        if (function.type == call->operands[0]->type) FlowThroughCall(*call, function);
      }
    }
    while (!pending_.empty()) {
      const ir::Value* value = pending_.back();
      pending_.pop_back();
      if (!writes_.values.insert(value).second) continue;
      const ValueList& sources = sources_[value];
      pending_.insert(pending_.end(), sources.begin(), sources.end());
    }
    for (const auto& [address, use] : addresses_) {
      if (writes_.values.contains(address)) writes_.globals.insert(use);
    }
    return std::move(writes_);
  }

 private:
  // Lists of one length match by position.
  void Flow(ir::ValueSpan from_values, ir::ValueSpan to_values) {
    const ValueList from = References(from_values);
    const ValueList to = References(to_values);
    for (size_t i = 0; i < to.size(); ++i) {
      ValueList& sources = sources_[to[i]];
      if (from.size() == to.size()) {
        sources.push_back(from[i]);
      } else {
        sources.insert(sources.end(), from.begin(), from.end());
      }
    }
  }

  void FlowThroughCall(const ir::Op& call, const ir::Function& callee) {
    if (callee.body == nullptr || callee.body->empty()) return;
    Flow(call.operands, callee.body->entry().arguments);
    ForEachExit(*callee.body, [&](ir::ValueSpan returned) { Flow(returned, call.results); });
  }

  void FlowThroughRegions(const ir::Op& op) {
    Flow(op.operands, op.results);
    for (const ir::Region* region : op.regions) {
      if (!region->empty()) Flow(op.operands, region->entry().arguments);
      ForEachExit(*region, [&](ir::ValueSpan yielded) {
        Flow(yielded, op.results);
        for (const ir::Region* next : op.regions) {
          if (!next->empty()) Flow(yielded, next->entry().arguments);
        }
      });
    }
  }

  void FlowToSuccessors(const ir::Op& op) {
    ValueList arguments;
    for (const ir::Block* block : op.successors) {
      arguments.insert(arguments.end(), block->arguments.begin(), block->arguments.end());
    }
    Flow(op.operands, arguments);
  }

  void MarkWrittenOperands(const ir::Op& op, uint64_t mask) {
    size_t first_out = op.operands.size();
    if (mask & OpTraits::kOuts) {
      try {
        first_out -= op.segment(1).size();
      } catch (const Error&) {
        return;  // Compiling the op reports it.
      }
    }
    for (size_t i = 0; i < op.operands.size(); ++i) {
      const bool written = i >= first_out || (i < 63 && (mask >> i & 1));
      if (written && IsReference(op.operands[i])) pending_.push_back(op.operands[i]);
    }
  }

  void Visit(const ir::Function& function, const ir::Op& op) {
    const OpDefinition* definition = linker_.DefinitionOf(op);
    if (definition == nullptr) return;
    const OpTraits& traits = definition->traits;
    if (traits.writes != 0 && std::ranges::any_of(op.operands, IsReference)) {
      MarkWrittenOperands(op, traits.writes);
    }
    if (traits.aliases) FlowThroughRegions(op);
    if (!op.successors.empty()) FlowToSuccessors(op);
    if (!traits.callee.empty()) {
      if (const ir::Function* callee = linker_.CalleeOf(op, traits)) FlowThroughCall(op, *callee);
    } else if (!op.operands.empty() && op.operands[0]->type.is(ir::TypeKind::kFunction)) {
      indirect_calls_.push_back(&op);
    }
    const int global = traits.global.empty() ? -1 : linker_.GlobalOf(op, traits);
    if (global >= 0 && traits.stores_global) writes_.globals.insert({&function, global});
    if (global >= 0 && traits.aliases && !op.results.empty()) {
      addresses_.push_back({op.results[0], {&function, global}});
    }
  }

  const Linker& linker_;
  Writes writes_;
  absl::flat_hash_map<const ir::Value*, ValueList> sources_;  // What each value may be a view of.
  ValueList pending_;
  std::vector<const ir::Op*> indirect_calls_;
  std::vector<std::pair<const ir::Value*, std::pair<const ir::Function*, int>>> addresses_;
};

}  // namespace

Writes FindWrites(const Linker& linker) { return WriteFinder(linker).Run(); }

}  // namespace runir::lower
