#include "src/plan/fuse/layouts.h"

#include <algorithm>
#include <cstdlib>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/gathers.h"
#include "src/plan/fuse/patterns.h"

namespace runir::plan {
namespace {

constexpr int64_t kMinVectorExtent = 4;
constexpr int64_t kShortRow = 16;
// Of each element of a widened copy, so that making it costs next to nothing.
constexpr int64_t kLeastWidenedReads = 64;

// The extent of `axis`, which has a stride of 1, times that of any axis of groups that follows on
// from it. The output's own innermost axis is none.
int64_t ChannelCount(const Nest& nest, const Dims& strides, int axis, int innermost) {
  const int64_t count = nest.extents[axis];
  const auto groups = std::ranges::find(strides, count) - strides.begin();
  return groups < nest.parallel_rank() && groups != innermost ? count * nest.extents[groups]
                                                              : count;
}

// Strides, over the nest's axes, whose order the output should have. Nothing if it has a good one.
std::optional<Dims> PreferredStrides(const Graph& graph, const Nest& nest, const Access& window) {
  const int innermost = InnermostAxis(window.layout, nest.parallel_rank());
  if (innermost < 0) return std::nullopt;
  if (const std::optional<Contraction> contraction = MatchContraction(graph, nest)) {
    const Access& weights = nest.inputs[contraction->rhs];
    if (!graph.is_constant(weights) || contraction->column_axis == innermost) return std::nullopt;
    // Groups stay next to their columns, as one axis of channels.
    Dims strides = window.layout.strides;
    for (int axis = 0; axis < nest.parallel_rank(); ++axis) {
      const bool is_row = weights.layout.strides[axis] == 0;
      strides[axis] = std::abs(strides[axis]) + (is_row ? graph.arrays[window.array].count : 1);
    }
    strides[contraction->column_axis] = 1;
    return strides;
  }
  std::optional<Dims> preferred;
  for (const Access& input : nest.inputs) {
    const Dims& strides = input.layout.strides;
    if (graph.is_constant(input) ||
        std::count(strides.begin(), strides.begin() + nest.parallel_rank(), 0) > 0) {
      continue;
    }
    const int axis = InnermostAxis(input.layout, nest.parallel_rank());
    if (axis == innermost) return std::nullopt;
    if (strides[axis] == 1 && ChannelCount(nest, strides, axis, innermost) >= kMinVectorExtent)
      preferred = strides;
  }
  const int gathered = preferred ? -1 : ContiguousAxisOfLoads(graph, nest);
  if (gathered < 0 || gathered == innermost || nest.extents[gathered] < kMinVectorExtent)
    return preferred;
  preferred = window.layout.strides;
  (*preferred)[gathered] = 0;
  return preferred;
}

// The same access to an array whose axes now have `strides`.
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
    for (const Nest& nest : graph.nests) {
      ForEachRead(nest, [&](const ArrayId& array, bool is_plain) {
        const auto is_this = [&](const Access& table) { return &table.array == &array; };
        if (nest.sequential || (!is_plain && std::ranges::none_of(nest.tables, is_this)))
          fixed_[array] = true;
      });
    }
  }

  void Run() {
    for (Nest& nest : graph_.nests) {
      if (nest.sequential) continue;
      Normalize(nest);
      for (Output& output : nest.outputs) {
        const bool is_free = !fixed_[output.window.array] && output.window.shift == kNoArray &&
                             (!output.is_partial() || output.init.layout.IsSplat());
        if (!is_free) continue;
        if (PreferredStrides(graph_, nest, output.window)) Reorder(nest, output);
        if (!output.is_partial()) JoinDepthOfReader(nest, output.window);
      }
      Normalize(nest);
    }
  }

 private:
  void Reorder(Nest& nest, Output& output) {
    const ArrayId array = output.window.array;
    const prim::Layout whole = output.is_partial()
                                   ? prim::Layout::RowMajor(output.init.layout.shape)
                                   : output.window.layout;
    const std::optional<DenseAxes> dense = DenseAxesOf(whole, graph_.arrays[array].count);
    if (!dense) return;
    const std::optional<Coordinates> written = Locate(nest, output.window.layout, *dense);
    const std::optional<Dims> preferred = PreferredStrides(graph_, nest, output.window);
    if (!written || !preferred) return;

    // All the splitting comes first, since a split outdates the coordinates found before it.
    std::vector<std::pair<Nest*, Access*>> reads;
    for (const int reader : uses_.readers[array]) {
      for (Access& input : graph_.nests[reader].inputs) {
        if (input.array != array) continue;
        if (!Locate(graph_.nests[reader], input.layout, *dense)) return;
        reads.emplace_back(&graph_.nests[reader], &input);
      }
    }
    const Dims strides = StridesInOrder(*dense, *written, *preferred);
    if (!MoveGathers(array, *dense, strides)) return;
    output.window.layout = Place(output.window.layout, *written, strides);
    for (const auto& [reader, input] : reads) {
      input->layout = Place(input->layout, Locate(*reader, input->layout, *dense).value(), strides);
    }
  }

  // A contraction's rows are read fastest in one piece. So an array that is only the lhs of a sum
  // over several axes, as attention's heads are, gets those axes last, if its own last stays so.
  void JoinDepthOfReader(Nest& nest, Access& window) {
    const std::vector<int>& readers = uses_.readers[window.array];
    // This splits the writer's axes, which would spoil a convolution, or a map that joins one.
    if (readers.size() != 1 || nest.reduction_rank != 1) return;
    Nest& reader = graph_.nests[readers[0]];
    const std::optional<Contraction> roles = MatchContraction(graph_, reader);
    if (!roles || reader.reduction_rank < 2 || reader.Mentions(window.array) > 1) return;
    Access& lhs = reader.inputs[roles->lhs];
    const int64_t count = graph_.arrays[window.array].count;
    const std::optional<DenseAxes> dense = DenseAxesOf(lhs.layout, count);
    if (lhs.array != window.array || !dense || dense->axes.empty()) return;
    const Coordinates read = CoordinatesIn(lhs.layout, *dense).value();
    Dims preferred = lhs.layout.strides;
    for (int64_t& stride : std::span(preferred).first(reader.parallel_rank())) {
      stride = std::abs(stride) + count;
    }
    const Dims strides = StridesInOrder(*dense, read, preferred);
    const StridedAxis& last = dense->axes.back();
    if (strides[last.number] != 1 || last.extent < kShortRow) return;
    const std::optional<Coordinates> written = Locate(nest, window.layout, *dense);
    if (!written) return;
    window.layout = Place(window.layout, *written, strides);
    lhs.layout = Place(lhs.layout, read, strides);
  }

  // Has all the gathers from an array follow its axes to `strides`, or none of them.
  bool MoveGathers(ArrayId array, const DenseAxes& dense, const Dims& strides) {
    const auto move = [&](const prim::Layout& terms) -> std::optional<prim::Layout> {
      const std::optional<Coordinates> coordinates = CoordinatesIn(terms, dense);
      return coordinates ? std::optional(Place(terms, *coordinates, strides)) : std::nullopt;
    };
    std::vector<std::pair<Nest*, Body>> moved;
    for (const int reader : uses_.readers[array]) {
      Nest& nest = graph_.nests[reader];
      if (std::ranges::count(nest.tables, array, &Access::array) == 0) continue;
      std::optional<Body> body = MoveLoads(nest, array, move);
      if (!body) return false;
      moved.emplace_back(&nest, *std::move(body));
    }
    for (auto& [nest, body] : moved) nest->body = std::move(body);
    return true;
  }

  // Dense strides for the array's axes, in the order of the preferred strides of the nest's axes.
  static Dims StridesInOrder(DenseAxes dense, const Coordinates& written, const Dims& preferred) {
    std::ranges::stable_sort(dense.axes, std::greater(), [&](const StridedAxis& axis) {
      int64_t least = INT64_MAX;
      const Dims& coefficients = written[axis.number].coefficients;
      for (size_t from = 0; from < coefficients.size(); ++from) {
        if (coefficients[from] != 0) least = std::min(least, std::abs(preferred[from]));
      }
      return least;
    });
    Dims strides(dense.rank);
    int64_t stride = 1;
    for (auto axis = dense.axes.rbegin(); axis != dense.axes.rend(); ++axis) {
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

Nest RedirectToDenseCopy(Graph& graph, Access& input, ElementType type,
                         std::span<const int> innermost) {
  const Dims& shape = input.layout.shape;
  Access dense = {.layout = {shape, Dims(shape.size())}};
  int64_t count = 1;
  const auto place = [&](int axis) {
    if (dense.layout.strides[axis] != 0) return;
    dense.layout.strides[axis] = count;
    count *= shape[axis];
  };
  for (const int axis : innermost) place(axis);
  for (int axis = input.layout.rank(); axis-- > 0;) {
    if (input.layout.strides[axis] != 0) place(axis);
  }
  dense.array = graph.AddArray({type, count});
  Nest copy = MakeCopy(graph, input, dense, {});
  DropRepeats(copy, 0);
  Normalize(copy);
  input = std::move(dense);
  return copy;
}

std::vector<Nest> WidenShortRows(Graph& graph, Nest& nest) {
  const int last = nest.parallel_rank() - 1;
  if (nest.sequential || nest.is_row() || last < 1 || nest.extents[last] >= kShortRow ||
      nest.uses_index(last) || nest.uses_index(last - 1)) {
    return {};
  }
  const auto merges = [&](const Access& access) {
    return access.layout.strides[last - 1] == access.layout.strides[last] * nest.extents[last];
  };
  const auto can_merge = [&](const Access& input) {
    return merges(input) ||
           (input.layout.strides[last] == 0 && input.layout.Footprint() * nest.extents[last] <=
                                                   ElementCount(nest.extents) / kLeastWidenedReads);
  };
  if (!std::ranges::all_of(nest.outputs, merges, &Output::window) ||
      !std::ranges::all_of(nest.inputs, can_merge)) {
    return {};
  }
  std::vector<Nest> copies;
  for (Access& input : nest.inputs) {
    if (merges(input)) continue;
    const int innermost[] = {last, last - 1};
    copies.push_back(RedirectToDenseCopy(graph, input, graph.type(input), innermost));
    copies.back().origins = {nest.origins.front()};
  }
  MergeAxes(nest);
  return copies;
}

void ChooseLayouts(Graph& graph) { LayoutChooser(graph).Run(); }

}  // namespace runir::plan
