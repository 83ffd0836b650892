#include "src/analysis/writes.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "src/analysis/graph.h"
#include "src/lower/declared.h"

namespace runir::analysis {
namespace {

bool IsReference(const ir::Value* value) {
  return lower::Declared::Of(value->type).is_reference() &&
         !value->type.is(ir::TypeKind::kFunction);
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
  explicit WriteFinder(const ModuleFacts& facts) : facts_(facts) {
    for (const ir::Op* global : facts.module().globals()) {
      global_positions_.emplace(global, global_positions_.size());
    }
  }

  lower::Writes Run() {
    const ir::Module& module = facts_.module();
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
    // A dispatch passes only some of its operands, as the first arguments of its code.
    const OpFacts facts = facts_.Of(call);
    const ir::ValueSpan passed = PassedBy(call, facts);
    const ir::ValueSpan arguments = callee.body->entry().arguments;
    Flow(passed,
         facts.bindings ? arguments.first(std::min(passed.size(), arguments.size())) : arguments);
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

  void Visit(const ir::Function& function, const ir::Op& op) {
    if (op.is_guessed) return;
    const OpFacts facts = facts_.Of(op);
    for (size_t i = 0; i < op.operands.size(); ++i) {
      if (IsReference(op.operands[i]) && MayWrite(op, facts, i)) pending_.push_back(op.operands[i]);
    }
    if (facts.aliases) FlowThroughRegions(op);
    if (!op.successors.empty()) FlowToSuccessors(op);
    if (const ir::Function* callee = facts_.FunctionNamedBy(op)) {
      FlowThroughCall(op, *callee);
    } else if (!op.operands.empty() && op.operands[0]->type.is(ir::TypeKind::kFunction)) {
      indirect_calls_.push_back(&op);
    }
    const auto global = global_positions_.find(facts_.GlobalNamedBy(op));
    if (global == global_positions_.end()) return;
    if (facts.stores_global) writes_.globals.insert({&function, global->second});
    if (facts.aliases && !op.results.empty()) {
      addresses_.push_back({op.results[0], {&function, global->second}});
    }
  }

  const ModuleFacts& facts_;
  absl::flat_hash_map<const ir::Op*, int> global_positions_;
  lower::Writes writes_;
  absl::flat_hash_map<const ir::Value*, ValueList> sources_;  // What each value may be a view of.
  ValueList pending_;
  std::vector<const ir::Op*> indirect_calls_;
  std::vector<std::pair<const ir::Value*, std::pair<const ir::Function*, int>>> addresses_;
};

}  // namespace

lower::Writes FindWrites(const ModuleFacts& facts) { return WriteFinder(facts).Run(); }

ValueList BuffersWrittenBy(const ModuleFacts& facts, const ir::Op& outer) {
  ValueList written;
  const auto is_inside = [&](const ir::Value* value) { return IsWithin(OwnerOf(*value), outer); };
  ir::Walk(outer, [&](const ir::Op& op) {
    if (std::ranges::none_of(op.operands, IsBuffer)) return;
    const OpFacts own = facts.Of(op);
    const bool calls = !own.callee.empty();
    for (size_t index = 0; index < op.operands.size(); ++index) {
      if (!calls && !MayWrite(op, own, index)) continue;
      const ir::Value* buffer = op.operands[index];
      while (is_inside(buffer) && buffer->op != nullptr && !buffer->op->operands.empty()) {
        buffer = buffer->op->operands[0];  // A view stands for what it is a view of.
      }
      if (IsBuffer(buffer) && !is_inside(buffer) && std::ranges::count(written, buffer) == 0) {
        written.push_back(buffer);
      }
    }
  });
  return written;
}

}  // namespace runir::analysis
