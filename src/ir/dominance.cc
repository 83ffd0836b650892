#include "src/ir/dominance.h"

#include <utility>
#include <vector>

namespace runir::ir {
namespace {

std::vector<int> PostOrder(const Adjacency& graph, int root) {
  std::vector<int> order;
  std::vector<bool> seen(graph.size());
  std::vector<std::pair<int, size_t>> path = {{root, 0}};
  seen[root] = true;
  while (!path.empty()) {
    const auto [node, next] = path.back();
    if (next == graph[node].size()) {
      order.push_back(node);
      path.pop_back();
      continue;
    }
    ++path.back().second;
    const int successor = graph[node][next];
    if (!seen[successor]) path.emplace_back(successor, 0);
    seen[successor] = true;
  }
  return order;
}

// For each block, those that it immediately dominates.
Adjacency DominatorTree(const Region& region) {
  Adjacency successors(region.blocks.size());
  for (const Block* block : region.blocks) {
    if (block->ops.empty()) continue;
    for (const Block* next : block->ops.back()->successors)
      successors[block->index].push_back(next->index);
  }
  const std::vector<int> dominator = ImmediateDominators(successors, 0);
  Adjacency children(region.blocks.size());
  for (int block = 1; block < std::ssize(dominator); ++block) {
    if (dominator[block] != kUnreached) children[dominator[block]].push_back(block);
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
    const Adjacency children = DominatorTree(region);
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

Adjacency Reversed(const Adjacency& graph) {
  Adjacency reversed(graph.size());
  for (size_t from = 0; from < graph.size(); ++from) {
    for (const int to : graph[from]) reversed[to].push_back(from);
  }
  return reversed;
}

// By the iteration of Cooper, Harvey and Kennedy.
std::vector<int> ImmediateDominators(const Adjacency& graph, int root) {
  const Adjacency predecessors = Reversed(graph);
  const std::vector<int> order = PostOrder(graph, root);
  std::vector<int> rank(graph.size());
  for (size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;
  std::vector<int> dominator(graph.size(), kUnreached);
  dominator[root] = root;
  const auto meet = [&](int a, int b) {
    while (a != b) rank[a] < rank[b] ? a = dominator[a] : b = dominator[b];
    return a;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (auto node = order.rbegin() + 1; node != order.rend(); ++node) {
      int common = kUnreached;
      for (const int from : predecessors[*node]) {
        if (dominator[from] != kUnreached)
          common = common == kUnreached ? from : meet(common, from);
      }
      changed |= std::exchange(dominator[*node], common) != common;
    }
  }
  return dominator;
}

void VerifyDominance(const Function& function) {
  if (function.body != nullptr) Checker(function.value_count).CheckRegion(*function.body);
}

}  // namespace runir::ir
