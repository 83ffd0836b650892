#include "src/plan/kernels/phases.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/patterns.h"
#include "src/plan/kernels/weights.h"

namespace runir::plan {
namespace {

constexpr int64_t kMostPhases = 64;

// A point reads a zero unless its coordinates on these two axes add up to `residue`, modulo
// `period`.
struct Comb {
  int output_axis;
  int tap_axis;
  int64_t period;
  int64_t residue;
};

bool IsZeroSplat(const Graph& graph, const Access& access) {
  if (!graph.is_constant(access) || !IsSplat(access.layout)) return false;
  uint64_t bits = 0;
  graph.arrays[access.array].constant->Read(access.layout.offset, 1, &bits);
  return bits == 0;
}

// The array's axes, as far as this layout's strides tell them apart.
std::optional<Frame> FrameOfStrides(const prim::Layout& layout, int64_t count) {
  Dims strides = {1};
  for (const int64_t stride : layout.strides) {
    if (stride != 0) strides.push_back(std::abs(stride));
  }
  std::ranges::sort(strides, std::greater());
  Frame frame;
  for (const int64_t stride : strides) {
    if (count % stride != 0) return std::nullopt;
    if (count > stride) frame.axes.push_back({count / stride, stride, frame.rank++});
    count = stride;
  }
  return frame;
}

// For one axis of the array: `written` and `read` are the coordinates along it.
std::optional<Comb> FindComb(const Node& node, const Affine& written, const Affine& read) {
  int64_t period = 0;
  for (const int64_t coefficient : written.coefficients) period = std::gcd(period, coefficient);
  std::vector<int> axes;
  for (int axis = 0; axis < node.rank(); ++axis) {
    if (read.coefficients[axis] == 1) axes.push_back(axis);
    if (read.coefficients[axis] != 0 && read.coefficients[axis] != 1) return std::nullopt;
  }
  if (period < 2 || axes.size() != 2 || axes[0] >= node.parallel_rank ||
      axes[1] < node.parallel_rank || node.extents[axes[1]] < period) {
    return std::nullopt;
  }
  return Comb{axes[0], axes[1], period, written.constant - read.constant};
}

// May split the node's axes.
std::vector<Comb> FindCombs(const Graph& graph, Node& node, int input, const prim::Layout& window) {
  const Access& data = node.inputs[input];
  const std::optional<Frame> frame = FrameOfStrides(data.layout, graph.arrays[data.array].count);
  if (!frame) return {};
  Node writer = {window.shape, window.rank(), {{data.array, window}}};
  const std::optional<Coordinates> written = Locate(writer, writer.inputs[0].layout, *frame);
  const std::optional<Coordinates> read = Locate(node, data.layout, *frame);
  std::vector<Comb> combs;
  int64_t phases = 1;
  for (int axis = 0; written && read && axis < frame->rank; ++axis) {
    const std::optional<Comb> comb = FindComb(node, (*written)[axis], (*read)[axis]);
    if (!comb || phases * comb->period > kMostPhases) continue;
    phases *= comb->period;
    combs.push_back(*comb);
  }
  return combs;
}

// Keeps the points of an axis from `first` on, `period` apart.
void KeepEvery(Node& node, int axis, int64_t first, int64_t period) {
  Coordinates coordinates;
  for (int other = 0; other < node.rank(); ++other) coordinates.push_back(AxisCoordinate(other));
  coordinates[axis].coefficients[axis] = period;
  coordinates[axis].constant = first;
  Dims extents = node.extents;
  extents[axis] = CeilDiv(extents[axis] - first, period);
  Reindex(node, extents, node.parallel_rank, coordinates);
}

// Nothing if some phase would be left with no sum.
std::vector<Node> Split(const Node& node, const std::vector<Comb>& combs) {
  std::vector<Node> phases = {node};
  for (const auto [output_axis, tap_axis, period, residue] : combs) {
    for (const Node& whole : std::exchange(phases, {})) {
      for (int64_t first = 0; first < std::min(period, whole.extents[output_axis]); ++first) {
        Node& phase = phases.emplace_back(whole);
        KeepEvery(phase, output_axis, first, period);
        KeepEvery(phase, tap_axis, ((residue - first) % period + period) % period, period);
      }
    }
  }
  for (Node& phase : phases) Normalize(phase);
  if (!std::ranges::all_of(phases, &Node::is_fold)) phases.clear();
  return phases;
}

}  // namespace

SpreadArrays FindSpreadArrays(const Graph& graph) {
  SpreadArrays spread;
  for (const Node& node : graph.nodes) {
    for (const Node::Output& output : node.outputs) {
      const Access& window = output.window;
      if (output.is_partial() && window.shift == kNoArray &&
          3 * Footprint(window.layout) <= 2 * graph.arrays[window.array].count &&
          IsZeroSplat(graph, output.background)) {
        spread.emplace(window.array, window.layout);
      }
    }
  }
  return spread;
}

std::vector<Node> SplitIntoPhases(Target& target, const SpreadArrays& spread, Node node) {
  const Graph& graph = target.graph;
  std::vector<Node> phases;
  if (std::optional<std::pair<int, int>> factors = MatchProduct(node);
      factors && !node.can_fail()) {
    auto [data, weights] = *factors;
    if (graph.is_constant(node.inputs[data])) std::swap(data, weights);
    const auto window = spread.find(node.inputs[data].array);
    if (window != spread.end() && node.inputs[data].shift == kNoArray &&
        graph.is_constant(node.inputs[weights])) {
      Node whole = node;
      const std::vector<Comb> combs = FindCombs(graph, whole, data, window->second);
      // Zero times infinity is no zero.
      const Constant& values = *graph.arrays[node.inputs[weights].array].constant;
      if (!combs.empty() && target.weights.IsFinite(values)) phases = Split(whole, combs);
    }
  }
  if (phases.empty()) phases.push_back(std::move(node));
  return phases;
}

}  // namespace runir::plan
