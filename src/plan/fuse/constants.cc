#include "src/plan/fuse/constants.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/memory.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/patterns.h"
#include "src/plan/kernels/packing.h"
#include "src/plan/kernels/vector_steps.h"

namespace runir::plan {
namespace {

// The original stays in memory beside its copy.
constexpr int64_t kMostCopiedElements = 1 << 22;
constexpr int64_t kMostScales = 1 << 16;
constexpr int64_t kLeastLanes = 4;

// Nothing unless the two are laid out alike, and no product overflows or underflows.
std::optional<Access> MultiplyScales(Graph& graph, const Access& a, const Access& b) {
  const int64_t count = graph.arrays[a.array].count;
  if (a.layout != b.layout || count != graph.arrays[b.array].count || count > kMostScales) {
    return std::nullopt;
  }
  const auto* left = static_cast<const float*>(graph.arrays[a.array].constant->Data());
  const auto* right = static_cast<const float*>(graph.arrays[b.array].constant->Data());
  const Tensor products = AllocateTensor(kF32, {&count, 1});
  for (float& product : products.elements<float>()) {
    product = *left * *right;
    if (!std::isnormal(product) && (product != 0 || (*left != 0 && *right != 0)))
      return std::nullopt;
    ++left;
    ++right;
  }
  return Access{graph.AddArray({kF32, count, std::make_shared<Constant>(products)}), a.layout};
}

// Turns x * a * b + c into fma(x, a * b, c), where x comes from the sum and the others are
// constants.
class ScaleMerger {
 public:
  ScaleMerger(Graph& graph, Node& node)
      : graph_(graph), node_(node), code_(node.finish.instructions) {}

  void Run() {
    std::vector<bool> from_sum;
    bool changed = false;
    for (Instruction& instruction : code_) {
      const auto is_from_sum = [&](int32_t id) { return id >= 0 && from_sum[id]; };
      from_sum.push_back(instruction.kind == Kind::kAccumulator ||
                         std::ranges::any_of(instruction.operands, is_from_sum));
      if (from_sum.back() && instruction.type == kF32) changed |= Merge(instruction);
    }
    if (changed) Tidy(graph_, node_);
  }

 private:
  // The operands of `op`, if the second is a constant input.
  std::optional<std::pair<int32_t, int32_t>> WithConstant(const Instruction& instruction,
                                                          ScalarOp op) const {
    if (!Applies(instruction, op)) return std::nullopt;
    const auto [a, b, unused] = instruction.operands;
    for (const auto& [value, other] : {std::pair(a, b), std::pair(b, a)}) {
      if (code_[other].kind == Kind::kInput && graph_.is_constant(InputOf(other)))
        return std::pair(value, other);
    }
    return std::nullopt;
  }

  const Access& InputOf(int32_t id) const { return node_.inputs[code_[id].immediate]; }

  int64_t UseCount(int32_t id) const {
    int64_t count = std::ranges::count(node_.finish.results, id);
    for (const Instruction& user : code_) count += std::ranges::count(user.operands, id);
    return count;
  }

  bool Merge(Instruction& sum) {
    const auto shifted = WithConstant(sum, ScalarOp::kAddF);
    if (!shifted) return false;
    const auto outer = WithConstant(code_[shifted->first], ScalarOp::kMulF);
    if (!outer || UseCount(outer->second) > 1 || UseCount(shifted->first) > 1) return false;
    const auto inner = WithConstant(code_[outer->first], ScalarOp::kMulF);
    if (!inner) return false;
    std::optional<Access> scale =
        MultiplyScales(graph_, InputOf(inner->second), InputOf(outer->second));
    if (!scale) return false;
    code_[outer->second].immediate = std::ssize(node_.inputs);
    node_.inputs.push_back(*std::move(scale));
    sum.op = ScalarOp::kFma;
    sum.operands = {inner->first, outer->second, shifted->second};
    return true;
  }

  Graph& graph_;
  Node& node_;
  std::vector<Instruction>& code_;
};

void TransposeForLanes(Graph& graph, Node& node, ConstantFolder fold) {
  const auto may_move = [&](const Access& input) {
    return graph.is_constant(input) && graph.arrays[input.array].count <= kMostCopiedElements &&
           IsInjective(input.layout);
  };
  if (node.parallel_rank == 0 || std::ranges::none_of(node.inputs, may_move)) return;
  Node others = {node.extents, node.parallel_rank, node.inputs, {}, node.outputs, {}, node.step};
  for (Access& input : others.inputs) {
    if (may_move(input)) std::ranges::fill(input.layout.strides, 0);
  }
  const int lanes = node.is_row() ? node.rank() - 1 : ChooseLanes(others);
  if (node.extents[lanes] < kLeastLanes) return;
  for (Access& input : node.inputs) {
    if (!may_move(input) || std::abs(input.layout.strides[lanes]) <= 1) continue;
    Access moved = input;
    if (fold(SetAside(graph, moved, graph.type(input), {&lanes, 1}))) input = std::move(moved);
  }
}

}  // namespace

void ArrangeConstants(Graph& graph, ConstantFolder fold) {
  for (Node& node : graph.nodes) {
    if (node.sequential) continue;
    if (MatchProduct(node)) ScaleMerger(graph, node).Run();
    if (!MatchContraction(graph, node)) TransposeForLanes(graph, node, fold);
  }
}

}  // namespace runir::plan
