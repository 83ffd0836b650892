#include "src/plan/fuse/lanes.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "jit/target.h"
#include "src/plan/fuse/axes.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

// What a strided access costs, where a contiguous one costs 1.
constexpr double kStridedCost = 5;

double LaneCost(const Nest& nest, int axis) {
  const auto cost_of = [&](const Access& access) {
    const int64_t stride = access.layout.strides[axis];
    return stride == 0 ? 0 : stride == 1 ? 1 : kStridedCost;
  };
  const double steps = nest.is_reduction() ? 8 : 1;
  double cost = steps;
  for (int input = 0; input < std::ssize(nest.inputs); ++input) {
    cost += cost_of(nest.inputs[input]) * (Contains(nest.update, Kind::kInput, input) ? steps : 1);
  }
  for (const Output& output : nest.outputs) cost += 1.25 * cost_of(output.window);
  const auto extent = static_cast<double>(nest.extents[axis]);
  return cost * static_cast<double>(RoundUp(nest.extents[axis], jit::kNarrowUnit.lanes)) / extent;
}

// The axis along which some input is contiguous, if the lanes stride through that input; else -1.
int TransposedAxis(const Nest& nest, int lanes, int first_axis) {
  for (const Access& input : nest.inputs) {
    const Dims& strides = input.layout.strides;
    if (std::abs(strides[lanes]) <= 1) continue;
    for (int axis = first_axis; axis < nest.parallel_rank(); ++axis) {
      if (strides[axis] == 1 && nest.extents[axis] >= jit::kNarrowUnit.lanes) return axis;
    }
  }
  return -1;
}

}  // namespace

int ChooseLanes(const Nest& nest, int first_axis) {
  int lanes = nest.parallel_rank() - 1;
  double least = LaneCost(nest, lanes);
  for (int axis = lanes; axis-- > first_axis;) {
    const double cost = LaneCost(nest, axis);
    if (cost >= 0.8 * least) continue;
    least = cost;
    lanes = axis;
  }
  return lanes;
}

bool ArrangeLanes(Nest& nest, int first_axis) {
  if (nest.is_row() || nest.parallel_rank() - first_axis < 2) return false;
  const int lanes = ChooseLanes(nest, first_axis);
  const int transposed = nest.is_reduction() ? -1 : TransposedAxis(nest, lanes, first_axis);
  std::vector<int> order(nest.rank());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.begin() + nest.parallel_rank(), [&](int a, int b) {
    return std::pair(a == lanes, a == transposed) < std::pair(b == lanes, b == transposed);
  });
  if (!std::ranges::is_sorted(order)) ReorderAxes(nest, order, nest.parallel_rank());
  return transposed >= 0;
}

}  // namespace runir::plan
