#include "src/plan/fuse/constants.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/memory.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/lanes.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/fuse/patterns.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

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

// Turns x * a * b + c into x * ab + c, where x comes from the sum and the others are constants.
class ScaleMerger {
 public:
  ScaleMerger(Graph& graph, Nest& nest)
      : graph_(graph), nest_(nest), code_(nest.body.instructions) {}

  void Run() {
    std::vector<bool> from_sum;
    bool changed = false;
    for (const Instruction& instruction : code_) {
      const auto is_from_sum = [&](int32_t id) { return id >= 0 && from_sum[id]; };
      from_sum.push_back(instruction.kind == Kind::kAccumulator ||
                         std::ranges::any_of(instruction.operands, is_from_sum));
      if (from_sum.back() && instruction.type == kF32) changed |= Merge(instruction);
    }
    if (changed) SimplifyBodies(graph_, nest_);
  }

 private:
  // The operands of `op`, if the second is a constant input.
  std::optional<std::pair<int32_t, int32_t>> WithConstant(const Instruction& instruction,
                                                          ScalarOp op) const {
    if (!instruction.applies(op)) return std::nullopt;
    const auto [a, b, unused] = instruction.operands;
    for (const auto& [value, other] : {std::pair(a, b), std::pair(b, a)}) {
      if (code_[other].kind == Kind::kInput && graph_.is_constant(InputOf(other)))
        return std::pair(value, other);
    }
    return std::nullopt;
  }

  const Access& InputOf(int32_t id) const { return nest_.inputs[code_[id].immediate]; }

  int64_t UseCount(int32_t id) const {
    int64_t count = std::ranges::count(nest_.body.results, id);
    for (const Instruction& user : code_) count += std::ranges::count(user.operands, id);
    return count;
  }

  bool Merge(const Instruction& sum) {
    const auto shifted = WithConstant(sum, ScalarOp::kAddF);
    if (!shifted) return false;
    const auto outer = WithConstant(code_[shifted->first], ScalarOp::kMulF);
    if (!outer || UseCount(outer->second) > 1 || UseCount(shifted->first) > 1) return false;
    const auto inner = WithConstant(code_[outer->first], ScalarOp::kMulF);
    if (!inner) return false;
    std::optional<Access> scale =
        MultiplyScales(graph_, InputOf(inner->second), InputOf(outer->second));
    if (!scale) return false;
    code_[outer->second].immediate = std::ssize(nest_.inputs);
    nest_.inputs.push_back(*std::move(scale));
    code_[shifted->first].operands = {inner->first, outer->second, -1};
    return true;
  }

  Graph& graph_;
  Nest& nest_;
  std::vector<Instruction>& code_;
};

void TransposeForLanes(Graph& graph, Nest& nest, ConstantFolder fold) {
  const auto may_move = [&](const Access& input) {
    return graph.is_constant(input) && graph.arrays[input.array].count <= kMostCopiedElements &&
           !input.layout.MayOverlap();
  };
  if (nest.parallel_rank() == 0 || std::ranges::none_of(nest.inputs, may_move)) return;
  Nest others = nest;
  for (Access& input : others.inputs) {
    if (may_move(input)) std::ranges::fill(input.layout.strides, 0);
  }
  const int lanes = nest.is_row() ? nest.rank() - 1 : ChooseLanes(others);
  if (nest.extents[lanes] < kLeastLanes) return;
  for (Access& input : nest.inputs) {
    if (!may_move(input) || std::abs(input.layout.strides[lanes]) <= 1) continue;
    Access moved = input;
    if (fold(RedirectToDenseCopy(graph, moved, graph.type(input), {&lanes, 1})))
      input = std::move(moved);
  }
}

}  // namespace

void ArrangeConstants(Graph& graph, ConstantFolder fold) {
  for (Nest& nest : graph.nests) {
    if (nest.sequential) continue;
    if (MatchSumOfProducts(nest)) ScaleMerger(graph, nest).Run();
    if (!MatchContraction(graph, nest)) TransposeForLanes(graph, nest, fold);
  }
}

}  // namespace runir::plan
