#include "src/lower/graph_plan.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "src/ir/dominance.h"

namespace runir::lower {
namespace {

using ir::Adjacency;

constexpr int kNone = ir::kUnreached;  // No block.
constexpr int kMaxNesting = 64;

bool Contains(const Slots& sorted, Slot slot) { return std::ranges::binary_search(sorted, slot); }

int BlockOf(const ir::Value& value) { return (value.op ? value.op->parent : value.block)->index; }

class GraphPlanner {
 public:
  explicit GraphPlanner(const RegionCode& region)
      : blocks_(region.blocks), exit_(blocks_.size()), budget_(8 * exit_ + 64) {
    for (const ir::Value* value : region.values) values_[value->id] = value;
    successors_.resize(exit_ + 1);
    for (int i = 0; i < exit_; ++i) {
      for (const Edge& edge : blocks_[i].edges) successors_[i].push_back(edge.target);
      if (blocks_[i].edges.empty()) successors_[i].push_back(exit_);
    }
    predecessors_ = ir::Reversed(successors_);
    dominator_ = ir::ImmediateDominators(successors_, 0);
    post_dominator_ = ir::ImmediateDominators(predecessors_, exit_);
    FindResults();
  }

  GraphPlan Plan() {
    GraphSteps steps;
    if (Structure(0, exit_, false, 0, steps)) return {std::move(steps), std::nullopt};
    return {std::nullopt, PlanStateMachine()};
  }

 private:
  // Leaves `results_` unset unless every way out gives the same scalars and tensors.
  void FindResults() {
    std::optional<std::vector<Declared>> common;
    for (const int from : predecessors_[exit_]) {
      const ir::Op* terminator = blocks_[from].terminator.op;
      if (terminator == nullptr) return;
      std::vector<Declared> types;
      for (const ir::Value* value : terminator->operands) {
        types.push_back(Declared::Of(value->type));
        if (!types.back().is_primitive()) return;
      }
      if (common && !std::ranges::equal(*common, types, {}, &Declared::type, &Declared::type)) {
        return;
      }
      common = std::move(types);
    }
    results_ = std::move(common).value_or(std::vector<Declared>());
  }

  bool Dominates(int above, int node) const {
    if (dominator_[node] == kNone) return false;
    while (node != above && node != 0) node = dominator_[node];
    return node == above;
  }

  std::vector<int> LatchesOf(int header) const {
    std::vector<int> latches;
    for (const int from : predecessors_[header]) {
      // Only a block with another way in can head a loop.
      if (predecessors_[header].size() > 1 && Dominates(header, from)) latches.push_back(from);
    }
    return latches;
  }

  bool ArePrimitive(const Slots& slots) const {
    return std::ranges::all_of(
        slots, [&](Slot slot) { return Declared::Of(values_.at(slot)->type).is_primitive(); });
  }

  Slots LiveArguments(int block) const {
    Slots slots;
    for (const Definition& argument : blocks_[block].arguments) {
      if (Contains(blocks_[block].live_in, argument.slot)) slots.push_back(argument.slot);
    }
    return slots;
  }

  // Appends the steps from `at` to `stop`. If `in_loop`, `at` heads the loop that they are part of.
  bool Structure(int at, int stop, bool in_loop, int depth, GraphSteps& steps) {
    for (; at != stop; in_loop = false) {
      if (at == exit_ || at == kNone || depth > kMaxNesting || --budget_ < 0) return false;
      GraphStep& step = steps.emplace_back();
      step.block = at;
      if (!in_loop && !LatchesOf(at).empty()) {
        at = StructureLoop(at, depth, step);
      } else if (successors_[at].size() > 1) {
        at = StructureBranch(at, depth, step);
      } else {
        at = successors_[at].front();
      }
    }
    return true;
  }

  // This and the next give the block that follows, or kNone.
  int StructureBranch(int at, int depth, GraphStep& step) {
    const int merge = post_dominator_[at];
    if (merge == kNone) return kNone;
    step.kind = GraphStep::Kind::kBranch;
    for (const int successor : successors_[at]) {
      if (!Structure(successor, merge, false, depth + 1, step.arms.emplace_back())) return kNone;
    }
    step.returns = merge == exit_;
    if (!step.returns) step.outputs = LiveArguments(merge);
    step.can_record = step.returns ? results_.has_value() : ArePrimitive(step.outputs);
    for (const Slot slot : blocks_[at].live_out) {
      if (step.returns || !Contains(blocks_[merge].live_in, slot) ||
          std::ranges::count(step.outputs, slot) != 0) {
        step.inputs.push_back(slot);
      }
    }
    return merge;
  }

  // The loop must have one way out, which every trip passes.
  int StructureLoop(int header, int depth, GraphStep& step) {
    const std::vector<int> latches = LatchesOf(header);
    std::vector<bool> inside(exit_ + 1);
    std::vector<int> members = {header};
    inside[header] = true;
    for (std::vector<int> pending = latches; !pending.empty();) {
      const int node = pending.back();
      pending.pop_back();
      if (inside[node] || dominator_[node] == kNone) continue;
      inside[node] = true;
      members.push_back(node);
      pending.insert(pending.end(), predecessors_[node].begin(), predecessors_[node].end());
    }
    int exit_count = 0;
    for (const int node : members) {
      for (size_t edge = 0; edge < successors_[node].size(); ++edge) {
        if (inside[successors_[node][edge]]) continue;
        ++exit_count;
        step.block = node;
        step.staying_edge = edge == 0 ? 1 : 0;
      }
    }
    const std::vector<int>& next = successors_[step.block];
    if (exit_count != 1 || next.size() != 2 ||
        !std::ranges::all_of(latches, [&](int latch) { return Dominates(step.block, latch); })) {
      return kNone;
    }

    step.kind = GraphStep::Kind::kLoop;
    step.arms.resize(2);
    if (!Structure(header, step.block, true, depth + 1, step.arms[0]) ||
        !Structure(next[step.staying_edge], header, false, depth + 1, step.arms[1])) {
      return kNone;
    }
    step.inputs = LiveArguments(header);
    for (const Slot slot : blocks_[step.block].live_out) {
      const auto value = values_.find(slot);
      if (value != values_.end() && inside[BlockOf(*value->second)]) step.outputs.push_back(slot);
    }
    step.can_record = ArePrimitive(step.inputs) && ArePrimitive(step.outputs);
    return next[1 - step.staying_edge];
  }

  std::optional<StateMachine> PlanStateMachine() const {
    if (!results_) return std::nullopt;
    Slots slots;
    for (const BlockCode& block : blocks_) {
      for (const Slot slot : block.live_in) {
        const auto value = values_.find(slot);
        if (value != values_.end() && BlockOf(*value->second) != 0) slots.push_back(slot);
      }
    }
    std::ranges::sort(slots);
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());

    // Each needs a stand-in for the trips in which it has no value.
    const auto has_stand_in = [](const Declared& declared) {
      return declared.is_primitive() &&
             (declared.kind == Value::Kind::kScalar || declared.type.has_static_shape());
    };
    StateMachine machine = {{}, *results_};
    for (const Slot slot : slots) {
      machine.variables.push_back({slot, Declared::Of(values_.at(slot)->type)});
      if (!has_stand_in(machine.variables.back().declared)) return std::nullopt;
    }
    if (!std::ranges::all_of(machine.results, has_stand_in)) return std::nullopt;
    return machine;
  }

  const std::vector<BlockCode>& blocks_;
  const int exit_;  // A node that follows every block that leaves the region.
  int budget_;      // Bounds the steps, since arms repeat the blocks that they share.
  absl::flat_hash_map<Slot, const ir::Value*> values_;
  Adjacency successors_;
  Adjacency predecessors_;
  std::vector<int> dominator_;
  std::vector<int> post_dominator_;
  std::optional<std::vector<Declared>> results_;
};

}  // namespace

std::shared_ptr<const GraphPlan> PlanGraph(const RegionCode& region) {
  return std::make_shared<const GraphPlan>(GraphPlanner(region).Plan());
}

}  // namespace runir::lower
