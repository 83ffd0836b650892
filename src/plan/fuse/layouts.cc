#include "src/plan/fuse/layouts.h"

#include <algorithm>
#include <cstdlib>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/patterns.h"

namespace runir::plan {
namespace {

constexpr int64_t kMinVectorExtent = 4;

// Strides, over the node's axes, whose order the output should have. Nothing if it is fine as it
// is.
std::optional<Dims> PreferredStrides(const Graph& graph, const Node& node, const Access& window) {
  const int innermost = InnermostAxis(window.layout, node.parallel_rank);
  if (innermost < 0) return std::nullopt;
  if (const std::optional<Contraction> contraction = MatchContraction(graph, node)) {
    const Access& weights = node.inputs[contraction->rhs];
    if (!graph.is_constant(weights) || contraction->column_axis == innermost) return std::nullopt;
    // Groups stay next to their columns, as one axis of channels.
    Dims strides = window.layout.strides;
    for (int axis = 0; axis < node.parallel_rank; ++axis) {
      const bool is_row = weights.layout.strides[axis] == 0;
      strides[axis] = std::abs(strides[axis]) + (is_row ? graph.arrays[window.array].count : 1);
    }
    strides[contraction->column_axis] = 1;
    return strides;
  }
  std::optional<Dims> preferred;
  for (const Access& input : node.inputs) {
    const Dims& strides = input.layout.strides;
    if (graph.is_constant(input) ||
        std::count(strides.begin(), strides.begin() + node.parallel_rank, 0) > 0) {
      continue;
    }
    const int axis = InnermostAxis(input.layout, node.parallel_rank);
    if (axis == innermost) return std::nullopt;
    if (strides[axis] == 1 && node.extents[axis] >= kMinVectorExtent) preferred = strides;
  }
  return preferred;
}

prim::Layout Place(const prim::Layout& old, const Coordinates& coordinates, const Dims& strides) {
  prim::Layout layout{old.shape, Dims(old.rank())};
  for (size_t from = 0; from < coordinates.size(); ++from) {
    layout.offset += coordinates[from].constant * strides[from];
    for (size_t axis = 0; axis < coordinates[from].coefficients.size(); ++axis) {
      layout.strides[axis] += coordinates[from].coefficients[axis] * strides[from];
    }
  }
  return layout;
}

class LayoutChooser {
 public:
  explicit LayoutChooser(Graph& graph) : graph_(graph), uses_(graph), fixed_(graph.is_result) {
    for (const Node& node : graph.nodes) {
      ForEachRead(node, [&](ArrayId array, bool is_plain) {
        if (!is_plain || node.sequential) fixed_[array] = true;
      });
    }
  }

  void Run() {
    for (Node& node : graph_.nodes) {
      if (node.sequential) continue;
      Normalize(node);
      for (Node::Output& output : node.outputs) {
        const bool is_free = !fixed_[output.window.array] && output.window.shift == kNoArray &&
                             (!output.is_partial() || IsSplat(output.background.layout));
        if (is_free && PreferredStrides(graph_, node, output.window)) Reorder(node, output);
      }
      Normalize(node);
    }
  }

 private:
  void Reorder(Node& node, Node::Output& output) {
    const ArrayId array = output.window.array;
    const prim::Layout whole = output.is_partial()
                                   ? prim::Layout::RowMajor(output.background.layout.shape)
                                   : output.window.layout;
    const std::optional<Frame> frame = FrameOf(whole, graph_.arrays[array].count);
    if (!frame) return;
    const std::optional<Coordinates> written = Locate(node, output.window.layout, *frame);
    const std::optional<Dims> preferred = PreferredStrides(graph_, node, output.window);
    if (!written || !preferred) return;

    // All the splitting comes first, since a split outdates the coordinates found before it.
    std::vector<std::pair<Node*, Access*>> reads;
    for (const int reader : uses_.readers[array]) {
      for (Access& input : graph_.nodes[reader].inputs) {
        if (input.array != array) continue;
        if (!Locate(graph_.nodes[reader], input.layout, *frame)) return;
        reads.emplace_back(&graph_.nodes[reader], &input);
      }
    }
    const Dims strides = StridesInOrder(*frame, *written, *preferred);
    output.window.layout = Place(output.window.layout, *written, strides);
    for (const auto& [reader, input] : reads) {
      input->layout = Place(input->layout, Locate(*reader, input->layout, *frame).value(), strides);
    }
  }

  // Dense strides for the frame's axes, in the order of the preferred strides of the node's axes.
  static Dims StridesInOrder(Frame frame, const Coordinates& written, const Dims& preferred) {
    std::ranges::stable_sort(frame.axes, std::greater(), [&](const Frame::Axis& axis) {
      int64_t least = INT64_MAX;
      const Dims& coefficients = written[axis.number].coefficients;
      for (size_t from = 0; from < coefficients.size(); ++from) {
        if (coefficients[from] != 0) least = std::min(least, std::abs(preferred[from]));
      }
      return least;
    });
    Dims strides(frame.rank);
    int64_t stride = 1;
    for (auto axis = frame.axes.rbegin(); axis != frame.axes.rend(); ++axis) {
      strides[axis->number] = stride;
      stride *= axis->extent;
    }
    return strides;
  }

  Graph& graph_;
  const Uses uses_;
  std::vector<bool> fixed_;
};

}  // namespace

void ChooseLayouts(Graph& graph) { LayoutChooser(graph).Run(); }

}  // namespace runir::plan
