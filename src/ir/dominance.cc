#include "src/ir/dominance.h"

#include <algorithm>
#include <vector>

namespace runir::ir {
namespace {

constexpr int kUnreached = -1;

std::span<const Block* const> Successors(const Block& block) {
  return block.ops.empty() ? std::span<const Block* const>() : block.ops.back()->successors;
}

// The indices of the blocks that the entry reaches.
std::vector<int> ReversePostOrder(const Region& region) {
  std::vector<int> order;
  std::vector<bool> is_seen(region.blocks.size());
  std::vector<std::pair<int, size_t>> stack = {{0, 0}};
  is_seen[0] = true;
  while (!stack.empty()) {
    const int block = stack.back().first;
    const auto successors = Successors(*region.blocks[block]);
    if (stack.back().second == successors.size()) {
      order.push_back(block);
      stack.pop_back();
    } else if (const int next = successors[stack.back().second++]->index; !is_seen[next]) {
      is_seen[next] = true;
      stack.emplace_back(next, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

// For each block, those that it immediately dominates, by Cooper, Harvey and Kennedy's iteration.
std::vector<std::vector<int>> DominatorTree(const Region& region) {
  const std::vector<int> order = ReversePostOrder(region);
  std::vector<int> rank(region.blocks.size());
  for (size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;
  std::vector<int> dominator(region.blocks.size(), kUnreached);
  dominator[0] = 0;
  const auto meet = [&](int a, int b) {
    while (a != b) rank[a] > rank[b] ? a = dominator[a] : b = dominator[b];
    return a;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (const int block : order) {
      for (const Block* successor : Successors(*region.blocks[block])) {
        int& current = dominator[successor->index];
        const int next = current == kUnreached ? block : meet(current, block);
        changed |= next != current;
        current = next;
      }
    }
  }
  std::vector<std::vector<int>> children(region.blocks.size());
  for (const int block : order) {
    if (block != 0) children[dominator[block]].push_back(block);
  }
  return children;
}

class Checker {
 public:
  explicit Checker(int value_count) : visible_(value_count) {}

  // Blocks that cannot be reached never run, so MLIR does not check them either.
  void CheckRegion(const Region& region) {
    if (region.empty()) return;
    if (region.blocks.size() == 1) {
      Enter(region.entry());
      Leave(region.entry());
      return;
    }
    const std::vector<std::vector<int>> children = DominatorTree(region);
    std::vector<std::pair<int, size_t>> stack = {{0, 0}};
    Enter(region.entry());
    while (!stack.empty()) {
      const int block = stack.back().first;
      if (stack.back().second == children[block].size()) {
        Leave(*region.blocks[block]);
        stack.pop_back();
      } else {
        const int child = children[block][stack.back().second++];
        Enter(*region.blocks[child]);
        stack.emplace_back(child, 0);
      }
    }
  }

 private:
  void Enter(const Block& block) {
    SetVisible(block.arguments, true);
    for (const Op* op : block.ops) {
      for (const Value* operand : op->operands) {
        // A value whose definition was cut off has no id of its own.
        if (operand->id >= visible_.size() || visible_[operand->id] != operand) {
          FailAt(ErrorKind::kInvalid, op->origin(),
                 "'{}' uses %{} where it is not defined yet: its definition does not dominate "
                 "this use",
                 op->name, operand->name);
        }
      }
      // Unknown ops may hold graphs, in which order does not matter, or functions of their own.
      if (!op->is_guessed && op->name != "func.func" && op->name != "util.initializer") {
        for (const Region* region : op->regions) CheckRegion(*region);
      }
      SetVisible(op->results, true);
    }
  }

  void Leave(const Block& block) {
    SetVisible(block.arguments, false);
    for (const Op* op : block.ops) SetVisible(op->results, false);
  }

  void SetVisible(ValueSpan values, bool is_visible) {
    for (const Value* value : values) visible_[value->id] = is_visible ? value : nullptr;
  }

  std::vector<const Value*> visible_;  // By id.
};

}  // namespace

void VerifyDominance(const Function& function) {
  if (function.body != nullptr) Checker(function.value_count).CheckRegion(*function.body);
}

}  // namespace runir::ir
