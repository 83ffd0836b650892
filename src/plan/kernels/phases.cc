// Take a stride of 2 and three taps, in one dimension. The input a b c has been spread out, so that
// element i lies at 2 * i, and the convolution reads position o + t for output o and tap t:
//
//   spread = a 0 b 0 c          out[0] = a * w0 + 0 * w1 + b * w2
//                               out[1] = 0 * w0 + b * w1 + 0 * w2
//                               out[2] = b * w0 + 0 * w1 + c * w2
//
// A point meets the input only where o + t = 0 (mod 2). So there are two phases: the even outputs,
// with taps 0 and 2, and the odd outputs, with tap 1. Each is a smaller convolution of its own.
//
// Nothing in a nest says which axis is which. FindCongruences works that out from the strides, by
// locating both the spreading write and the convolution's read in the array's own axes.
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
struct Congruence {
  int output_axis;
  int tap_axis;
  int64_t period;
  int64_t residue;
};

bool IsZeroSplat(const Graph& graph, const Access& access) {
  if (!graph.is_constant(access) || !access.layout.IsSplat()) return false;
  uint64_t bits = 0;
  graph.arrays[access.array].constant->Read(access.layout.offset, 1, &bits);
  return bits == 0;
}

// The array's axes, as far as this layout's strides tell them apart.
std::optional<DenseAxes> DenseAxesOfStrides(const prim::Layout& layout, int64_t count) {
  Dims strides = {1};
  for (const int64_t stride : layout.strides) {
    if (stride != 0) strides.push_back(std::abs(stride));
  }
  std::ranges::sort(strides, std::greater());
  DenseAxes dense;
  for (const int64_t stride : strides) {
    if (count % stride != 0) return std::nullopt;
    if (count > stride) dense.axes.push_back({count / stride, stride, dense.rank++});
    count = stride;
  }
  return dense;
}

// For one axis of the array: `written` and `read` are the coordinates along it.
std::optional<Congruence> FindCongruence(const Nest& nest, const Affine& written,
                                         const Affine& read) {
  int64_t period = 0;
  for (const int64_t coefficient : written.coefficients) period = std::gcd(period, coefficient);
  std::vector<int> axes;
  for (int axis = 0; axis < nest.rank(); ++axis) {
    if (read.coefficients[axis] == 1) axes.push_back(axis);
    if (read.coefficients[axis] != 0 && read.coefficients[axis] != 1) return std::nullopt;
  }
  if (period < 2 || axes.size() != 2 || axes[0] >= nest.parallel_rank() ||
      axes[1] < nest.parallel_rank() || nest.extents[axes[1]] < period) {
    return std::nullopt;
  }
  return Congruence{axes[0], axes[1], period, written.constant - read.constant};
}

// May split the nest's axes.
std::vector<Congruence> FindCongruences(const Graph& graph, Nest& nest, int input,
                                        const prim::Layout& window) {
  const Access& data = nest.inputs[input];
  const std::optional<DenseAxes> dense =
      DenseAxesOfStrides(data.layout, graph.arrays[data.array].count);
  if (!dense) return {};
  Nest writer;
  writer.extents = window.shape;
  writer.inputs = {{data.array, window}};
  const std::optional<Coordinates> written = Locate(writer, writer.inputs[0].layout, *dense);
  const std::optional<Coordinates> read = Locate(nest, data.layout, *dense);
  std::vector<Congruence> congruences;
  int64_t phases = 1;
  for (int axis = 0; written && read && axis < dense->rank; ++axis) {
    const std::optional<Congruence> congruence =
        FindCongruence(nest, (*written)[axis], (*read)[axis]);
    if (!congruence || phases * congruence->period > kMostPhases) continue;
    phases *= congruence->period;
    congruences.push_back(*congruence);
  }
  return congruences;
}

// Nothing if some phase would be left with no sum.
std::vector<Nest> Split(const Nest& nest, const std::vector<Congruence>& congruences) {
  std::vector<Nest> phases = {nest};
  for (const auto [output_axis, tap_axis, period, residue] : congruences) {
    for (const Nest& whole : std::exchange(phases, {})) {
      for (int64_t first = 0; first < std::min(period, whole.extents[output_axis]); ++first) {
        Nest& phase = phases.emplace_back(whole);
        KeepEvery(phase, output_axis, first, period);
        KeepEvery(phase, tap_axis, ((residue - first) % period + period) % period, period);
      }
    }
  }
  for (Nest& phase : phases) Normalize(phase);
  if (!std::ranges::all_of(phases, &Nest::is_reduction)) phases.clear();
  return phases;
}

}  // namespace

SpreadArrays FindSpreadArrays(const Graph& graph) {
  SpreadArrays spread;
  for (const Nest& nest : graph.nests) {
    for (const Output& output : nest.outputs) {
      const Access& window = output.window;
      if (output.is_partial() && window.shift == kNoArray &&
          3 * window.layout.Footprint() <= 2 * graph.arrays[window.array].count &&
          IsZeroSplat(graph, output.init)) {
        spread.emplace(window.array, window.layout);
      }
    }
  }
  return spread;
}

std::vector<Nest> SplitIntoPhases(Codegen& codegen, const SpreadArrays& spread, Nest nest) {
  const Graph& graph = codegen.graph;
  std::vector<Nest> phases;
  if (std::optional<std::pair<int, int>> factors = MatchSumOfProducts(nest);
      factors && SumType(nest) == kF32 && !nest.can_fail()) {
    auto [data, weights] = *factors;
    if (graph.is_constant(nest.inputs[data])) std::swap(data, weights);
    const auto window = spread.find(nest.inputs[data].array);
    if (window != spread.end() && nest.inputs[data].shift == kNoArray &&
        graph.is_constant(nest.inputs[weights])) {
      Nest whole = nest;
      const std::vector<Congruence> congruences =
          FindCongruences(graph, whole, data, window->second);
      // Zero times infinity is no zero.
      const Constant& values = *graph.arrays[nest.inputs[weights].array].constant;
      if (!congruences.empty() && codegen.weights.IsFinite(values))
        phases = Split(whole, congruences);
    }
  }
  if (phases.empty()) phases.push_back(std::move(nest));
  return phases;
}

}  // namespace runir::plan
