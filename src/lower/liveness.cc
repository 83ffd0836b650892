// Finds where each value dies. A region drops or moves only the values that it owns: those that it
// defines, and those lent to it.
#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/lower/code.h"
#include "src/lower/graph_plan.h"

namespace runir::lower {
namespace {

using SlotSet = absl::flat_hash_set<Slot>;

Slots Sorted(const SlotSet& set) {
  Slots slots(set.begin(), set.end());
  std::ranges::sort(slots);
  return slots;
}

class Liveness {
 public:
  Liveness(RegionCode& region, const Slots& lent)
      : region_(region), lent_(lent), owned_(lent.begin(), lent.end()) {
    owned_.reserve(lent.size() + region.values.size());
    for (const ir::Value* value : region.values) owned_.insert(value->id);
  }

  void Run() {
    const bool has_branches = std::ranges::any_of(region_.blocks, [](const BlockCode& block) {
      return block.terminator.op != nullptr && !block.terminator.op->successors.empty();
    });
    if (has_branches) FindLiveSets();
    for (BlockCode& block : region_.blocks) MarkBlock(block);
    if (has_branches) region_.graph = PlanGraph(region_);
  }

 private:
  void AddUses(const Instruction& instruction, SlotSet& live) const {
    for (const Use& use : instruction.operands) {
      if (owned_.contains(use.slot)) live.insert(use.slot);
    }
    for (const ir::Value* value : instruction.captures) {
      if (owned_.contains(value->id)) live.insert(value->id);
    }
  }

  // What `target` needs, other than its arguments.
  SlotSet LiveAcrossEdge(const BlockCode& target) const {
    SlotSet live(target.live_in.begin(), target.live_in.end());
    for (const Definition& argument : target.arguments) live.erase(argument.slot);
    return live;
  }

  SlotSet LiveBeforeTerminator(const BlockCode& block) const {
    SlotSet live;
    if (block.terminator.op == nullptr) return live;
    for (const ir::Block* successor : block.terminator.op->successors) {
      live.merge(LiveAcrossEdge(region_.blocks[successor->index]));
    }
    AddUses(block.terminator, live);
    return live;
  }

  void FindLiveSets() {
    for (bool changed = true; changed;) {
      changed = false;
      for (auto block = region_.blocks.rbegin(); block != region_.blocks.rend(); ++block) {
        SlotSet live = LiveBeforeTerminator(*block);
        block->live_out = Sorted(live);
        for (auto at = block->instructions.rbegin(); at != block->instructions.rend(); ++at) {
          for (const Definition& result : at->results) live.erase(result.slot);
          AddUses(*at, live);
        }
        changed |= live.size() != block->live_in.size();
        block->live_in = Sorted(live);
      }
    }
  }

  // Marks the uses that nothing follows, adding them to `live` and to `drops`. A value that is used
  // twice is not moved.
  void MarkUses(std::vector<Use>& uses, SlotSet& live, Slots& drops) const {
    SlotSet repeated;
    for (Use& use : uses) {
      if (!owned_.contains(use.slot)) continue;
      use.is_last = live.insert(use.slot).second;
      if (use.is_last) {
        drops.push_back(use.slot);
      } else if (uses.size() > 1) {
        repeated.insert(use.slot);
      }
    }
    for (Use& use : uses) use.is_last = use.is_last && !repeated.contains(use.slot);
  }

  void MarkInstruction(Instruction& instruction, SlotSet& live) {
    for (const Definition& result : instruction.results) {
      if (live.erase(result.slot) == 0) instruction.drops.push_back(result.slot);
    }
    for (const ir::Value* value : instruction.captures) {
      if (!owned_.contains(value->id) || !live.insert(value->id).second) continue;
      // The regions of a terminator run after their block has ended.
      if (instruction.facts->is_terminator) continue;
      instruction.drops.push_back(value->id);
      if (instruction.facts->runs_once &&
          std::ranges::count(instruction.operands, value->id, &Use::slot) == 0) {
        instruction.lent.push_back(value->id);
      }
    }
    MarkUses(instruction.operands, live, instruction.drops);
    for (RegionCode& region : instruction.regions) AnalyzeLiveness(region, instruction.lent);
  }

  void MakeEdges(BlockCode& block) {
    const std::vector<Use>& operands = block.terminator.operands;
    auto next = operands.end();
    for (const ir::Block* target : block.terminator.op->successors) {
      next -= target->arguments.size();
    }
    for (const ir::Block* target : block.terminator.op->successors) {
      Edge& edge = block.edges.emplace_back();
      edge.target = target->index;
      edge.arguments.assign(next, next + target->arguments.size());
      next += target->arguments.size();
      SlotSet live = LiveAcrossEdge(region_.blocks[edge.target]);
      MarkUses(edge.arguments, live, edge.drops);
      for (const Slot slot : block.live_out) {
        if (!live.contains(slot)) edge.drops.push_back(slot);
      }
    }
  }

  void MarkBlock(BlockCode& block) {
    SlotSet live;
    if (block.terminator.op != nullptr && !block.terminator.op->successors.empty()) {
      MakeEdges(block);
      live.insert(block.live_out.begin(), block.live_out.end());
    } else if (block.terminator.op != nullptr) {
      MarkInstruction(block.terminator, live);
    }
    for (auto at = block.instructions.rbegin(); at != block.instructions.rend(); ++at) {
      MarkInstruction(*at, live);
    }
    for (const Definition& argument : block.arguments) {
      if (!live.contains(argument.slot)) block.unused.push_back(argument.slot);
    }
    if (block.block->index != 0) return;
    for (const Slot slot : lent_) {
      if (!live.contains(slot)) block.unused.push_back(slot);
    }
  }

  RegionCode& region_;
  const Slots& lent_;
  SlotSet owned_;
};

}  // namespace

void AnalyzeLiveness(RegionCode& region, const Slots& lent) { Liveness(region, lent).Run(); }

}  // namespace runir::lower
