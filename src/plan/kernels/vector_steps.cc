#include "src/plan/kernels/vector_steps.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/describe.h"
#include "src/plan/kernels/step_builder.h"

namespace runir::plan {
namespace {

constexpr int64_t kLanes = 8;
constexpr double kStridedCost = 5;
// In the units of CostPerPoint. The least is a few times what handing out a task takes.
constexpr int64_t kLeastTaskCost = int64_t{1} << 15;
constexpr int64_t kMostTaskCost = int64_t{1} << 24;
constexpr int64_t kTasksPerThread = 8;
// Whole groups of vectors, and whole cache lines.
constexpr int64_t kLaneUnit = 64;
constexpr int64_t kTransposedRows = 32;
constexpr int64_t kTransposedColumns = 512;

double LaneCost(const Node& node, int axis) {
  const auto cost_of = [&](const Access& access) {
    const int64_t stride = access.layout.strides[axis];
    return stride == 0 ? 0 : stride == 1 ? 1 : kStridedCost;
  };
  const double steps = node.is_fold() ? 8 : 1;
  double cost = steps;
  for (int input = 0; input < std::ssize(node.inputs); ++input) {
    cost += cost_of(node.inputs[input]) * (Contains(node.step, Kind::kInput, input) ? steps : 1);
  }
  for (const Node::Output& output : node.outputs) cost += 1.25 * cost_of(output.window);
  const auto extent = static_cast<double>(node.extents[axis]);
  return cost * static_cast<double>(RoundUp(node.extents[axis], kLanes)) / extent;
}

// The axis along which some input is contiguous, if the lanes stride through that input; else -1.
int TransposedAxis(const Node& node, int lanes, int first_axis) {
  for (const Access& input : node.inputs) {
    const Dims& strides = input.layout.strides;
    if (std::abs(strides[lanes]) <= 1) continue;
    for (int axis = first_axis; axis < node.parallel_rank; ++axis) {
      if (strides[axis] == 1 && node.extents[axis] >= kLanes) return axis;
    }
  }
  return -1;
}

Dims ChooseChunks(const Node& node, int threads, bool transposes) {
  const bool is_row = node.is_row();
  const auto extents = std::span(node.extents).first(node.parallel_rank - is_row);
  const int64_t cost = CostPerPoint(node) * (is_row ? node.extents.back() : 1);
  const int64_t points = ElementCount(extents);
  const int64_t share = threads == 1 ? points : CeilDiv(points, threads * kTasksPerThread);
  const int64_t wanted = std::clamp(share, kLeastTaskCost / cost, kMostTaskCost / cost);
  if (transposes && extents.back() > kTransposedColumns) {
    Dims chunks(extents.size(), 1);
    chunks.back() = kTransposedColumns;
    chunks[extents.size() - 2] = kTransposedRows;
    return chunks;
  }
  Dims chunks = ContiguousChunks(extents, wanted, is_row ? 4 : kLaneUnit);
  if (transposes) {
    chunks.back() = extents.back();
    chunks[extents.size() - 2] = RoundUp(chunks[extents.size() - 2], kTransposedRows / 2);
  }
  return chunks;
}

void AddStep(Target& target, const Node& node, const Dims& chunks, const char* kind) {
  StepBuilder builder(target, Grid(node.extents, chunks));
  builder.ForEachVariant(
      [&](int variant) { builder.AddVector(builder.grid().Box(node, variant)); });
  const Node* const nodes[] = {&node};
  target.steps.push_back(std::move(builder).Finish(kind, nodes));
}

}  // namespace

int ChooseLanes(const Node& node, int first_axis) {
  int lanes = node.parallel_rank - 1;
  double least = LaneCost(node, lanes);
  for (int axis = lanes; axis-- > first_axis;) {
    const double cost = LaneCost(node, axis);
    if (cost >= 0.8 * least) continue;
    least = cost;
    lanes = axis;
  }
  return lanes;
}

bool ArrangeLanes(Node& node, int first_axis) {
  if (node.is_row() || node.parallel_rank - first_axis < 2) return false;
  const int lanes = ChooseLanes(node, first_axis);
  const int transposed = node.is_fold() ? -1 : TransposedAxis(node, lanes, first_axis);
  std::vector<int> order(node.rank());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.begin() + node.parallel_rank, [&](int a, int b) {
    return std::pair(a == lanes, a == transposed) < std::pair(b == lanes, b == transposed);
  });
  if (!std::ranges::is_sorted(order)) ReorderAxes(node, order, node.parallel_rank);
  return transposed >= 0;
}

void LowerVector(Target& target, Node node, const char* kind) {
  if (kind == nullptr) kind = node.is_fold() ? "fold" : node.is_row() ? "row" : "map";
  const bool transposes = ArrangeLanes(node);
  AddStep(target, node, ChooseChunks(node, target.threads, transposes), kind);
}

// Runs a row at a time, or an element at a time if the points of a row meet.
void LowerSequential(Target& target, Node node) {
  for (Instruction& instruction : node.finish.instructions) {
    if (instruction.kind != Kind::kAccumulator) continue;
    instruction.kind = Kind::kInput;
    node.inputs.push_back(node.outputs[instruction.immediate].window);
    instruction.immediate = std::ssize(node.inputs) - 1;
  }
  const bool points_meet = std::ranges::any_of(
      node.outputs, [](const Node::Output& o) { return o.window.layout.strides.back() == 0; });
  AddStep(target, node, Dims(node.rank() - !points_meet, 1), "sequential");
}

}  // namespace runir::plan
