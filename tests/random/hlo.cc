// StableHLO's gather, scatter, windows and convolutions, with all their attributes.
#include <algorithm>
#include <array>
#include <string>

#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

// XLA knows no other dialect, so a program for it takes each operand as an argument.
Value HloOperand(Writer& w, const Type& type) {
  return w.program().is_only_hlo ? w.Argument({type, {-2, 2, 0.5}}) : Operand(w, type);
}

ElementType HloElement(Writer& w) { return w.dice().OneOf({kF32, kF32, kI32}); }

Value HloConstant(Writer& w, const Type& type, int value) {
  return w.Op(type, Bounds::Of(value), "stablehlo.constant dense<{}{}> : {}", value,
              type.element.is_float() ? ".0" : "", type);
}

std::string Combiner(Writer& w, ElementType element, std::string_view op) {
  const Type type = {element, {}};
  return fmt::format(
      "({{ ^bb0({0}: {3}, {1}: {3}): {2} = stablehlo.{4} {0}, {1} : {3}  stablehlo.return {2} : "
      "{3} }})",
      w.Declare(type), w.Declare(type), w.Declare(type), type, op);
}

std::string ArrayOf(const Dims& numbers) {
  return numbers.empty() ? "array<i64>" : fmt::format("array<i64: {}>", List(numbers));
}

// Windows of a table at indices that are data, some of them out of range.
struct IndexedWindows {
  explicit IndexedWindows(Writer& w)
      : table(w.Shape(static_cast<int>(w.dice().Between(1, 4)), 300)) {
    Dims batch;
    Dims window;
    for (int64_t axis = 0; axis < std::ssize(table); ++axis) {
      const bool is_batch = axis > 0 && table[axis] < 8 && w.dice().Percent(30);
      const bool is_spanned = !is_batch && w.dice().Percent(60);
      sizes.push_back(is_spanned ? w.dice().Between(1, table[axis]) : 1);
      if (is_spanned) window.push_back(sizes.back());
      if (is_batch) batch.push_back(table[axis]);
      if (!is_spanned) (is_batch ? table_batch : collapsed).push_back(axis);
      if (axis == 0 || (!is_batch && w.dice().Percent(50))) indexed.push_back(axis);
    }
    w.dice().Shuffle(indexed);
    index_batch = Iota(static_cast<int>(batch.size()));
    for (int64_t more = w.dice().Below(3); more > 0; --more)
      batch.push_back(w.dice().Between(1, 4));
    vector_axis = w.dice().Below(std::ssize(batch) + 1);
    for (int64_t& axis : index_batch) axis += axis >= vector_axis ? 1 : 0;
    shape = batch;
    window_axes = w.dice().Permutation(static_cast<int>(batch.size() + window.size()));
    window_axes.resize(window.size());
    std::ranges::sort(window_axes);
    for (size_t i = 0; i < window.size(); ++i)
      shape.insert(shape.begin() + window_axes[i], window[i]);
    count = ElementCount(batch);
    if (indexed.size() > 1 || vector_axis < std::ssize(batch) || w.dice().Percent(50))
      batch.insert(batch.begin() + vector_axis, std::ssize(indexed));
    const Type type = {kI32, batch};
    const Value any = w.Argument({type});
    indices = w.Op(type, {}, "stablehlo.remainder {}, {} : {}", any,
                   HloConstant(w, type, static_cast<int>(table[0]) + 1), type);
  }

  // `names` are the op's for the five lists.
  std::string Numbers(const std::array<std::string_view, 5>& names) const {
    const Dims* lists[] = {&window_axes, &collapsed, &table_batch, &index_batch, &indexed};
    std::string text;
    for (size_t i = 0; i < names.size(); ++i) {
      if (!lists[i]->empty()) text += fmt::format("{} = [{}], ", names[i], List(*lists[i]));
    }
    return fmt::format("{}index_vector_dim = {}", text, vector_axis);
  }

  Dims table, sizes, window_axes, collapsed, table_batch, index_batch, indexed;
  int64_t vector_axis = 0;
  Dims shape;  // Of all the windows.
  int64_t count = 0;
  Value indices;
};

Value HloGather(Writer& w) {
  const IndexedWindows windows(w);
  const Value table = HloOperand(w, {HloElement(w), windows.table});
  const Type type = table.type.With(windows.shape);
  return w.Op(type, table.bounds,
              "\"stablehlo.gather\"({}, {}) {{dimension_numbers = #stablehlo.gather<{}>, "
              "slice_sizes = {}}} : ({}) -> {}",
              table, windows.indices,
              windows.Numbers({"offset_dims", "collapsed_slice_dims", "operand_batching_dims",
                               "start_indices_batching_dims", "start_index_map"}),
              ArrayOf(windows.sizes), Types({table, windows.indices}), type);
}

// The order of the updates is open, so they are combined in ways that it cannot change.
Value HloScatter(Writer& w) {
  const IndexedWindows windows(w);
  const Value table = HloOperand(w, {HloElement(w), windows.table});
  const Value updates = HloOperand(w, table.type.With(windows.shape));
  const Values operands = {table, windows.indices, updates};
  const bool adds = w.dice().Percent(60);
  const Bounds either = Union(table.bounds, updates.bounds);
  const Bounds bounds = adds && table.is_float()
                            ? Total(table.bounds, Union(updates.bounds, Bounds::Of(0)),
                                    windows.count, table.element())
                            : either;
  return w.Op(table.type, bounds,
              "\"stablehlo.scatter\"({}) {} {{scatter_dimension_numbers = #stablehlo.scatter<{}>}} "
              ": ({}) -> {}",
              Names(operands), Combiner(w, table.element(), adds ? "add" : "maximum"),
              windows.Numbers({"update_window_dims", "inserted_window_dims", "input_batching_dims",
                               "scatter_indices_batching_dims", "scatter_dims_to_operand_dims"}),
              Types(operands), table.type);
}

// Windows that slide over a dilated and padded array. The padding may be negative.
struct SlidingWindows {
  // A cumulative sum is spelt as a window that is as long as its axis.
  SlidingWindows(Writer& w, const Dims& extents, bool may_be_cumulative) {
    const bool is_cumulative = may_be_cumulative && w.dice().Percent(25);
    const int64_t scanned = w.dice().Below(std::ssize(extents));
    for (const int64_t extent : extents) {
      const auto some = [&](int most) {
        return !is_cumulative && w.dice().Percent(40) ? w.dice().Between(1, most) : 1;
      };
      const bool is_scanned = is_cumulative && std::ssize(kernel) == scanned;
      kernel.push_back(is_scanned ? extent : some(4));
      strides.push_back(some(3));
      spread.push_back(some(2));
      dilations.push_back(some(2));
      const int64_t span = (kernel.back() - 1) * dilations.back() + 1;
      const int64_t length = (extent - 1) * spread.back() + 1;
      const int64_t low = is_scanned      ? w.dice().Below(2) * (extent - 1)
                          : is_cumulative ? 0
                                          : w.dice().Between(length > 1 ? -1 : 0, 2);
      int64_t high =
          is_cumulative ? span - 1 - low : std::max(w.dice().Between(0, 2), span - length - low);
      // XLA's convolution reads out of bounds if the two cancel out.
      if (low < 0 && high == -low) ++high;
      pairs.push_back(fmt::format("[{}, {}]", low, high));
      counts.push_back((low + length + high - span) / strides.back() + 1);
    }
  }

  std::string Padding() const { return fmt::format("[{}]", fmt::join(pairs, ", ")); }

  Dims kernel, strides, spread, dilations, counts;
  std::vector<std::string> pairs;
};

Value HloWindow(Writer& w) {
  const Type given = {HloElement(w), w.Shape(static_cast<int>(w.dice().Between(1, 3)), 200)};
  const Value x = HloOperand(w, given);
  const SlidingWindows windows(w, x.shape(), true);
  const Value init = HloConstant(w, x.type.With(Dims()), 0);
  const bool adds = w.dice().Percent(50);
  const Bounds padded = Union(x.bounds, init.bounds);
  const Type type = x.type.With(windows.counts);
  return w.Op(type,
              adds && x.is_float()
                  ? Total(init.bounds, padded, ElementCount(windows.kernel), x.element())
                  : padded,
              "\"stablehlo.reduce_window\"({}, {}) {} {{window_dimensions = {}, window_strides = "
              "{}, base_dilations = {}, "
              "window_dilations = {}, padding = dense<{}> : tensor<{}x2xi64>}} : ({}) -> {}",
              x, init, Combiner(w, x.element(), adds ? "add" : "maximum"), ArrayOf(windows.kernel),
              ArrayOf(windows.strides), ArrayOf(windows.spread), ArrayOf(windows.dilations),
              windows.Padding(), x.rank(), Types({x, init}), type);
}

Value HloConvolution(Writer& w) {
  const Dims image = w.Shape(static_cast<int>(w.dice().Between(1, 2)), 60);
  const SlidingWindows windows(w, image, false);
  const int64_t groups = w.dice().OneOf({1, 1, 2, 3});
  const int64_t batch_groups = w.dice().Percent(25) ? groups : 1;
  const int64_t batch = w.dice().Between(1, 2);
  const int64_t channels = w.Extent(9);
  const int64_t filters = groups * w.Extent(9);
  std::vector<std::string> layouts;
  const auto laid_out = [&](std::string_view letters, int64_t first, int64_t second, Dims shape) {
    shape.insert(shape.begin(), {first, second});
    const Dims order = w.dice().Permutation(static_cast<int>(shape.size()));
    std::vector<char> labels;
    for (const int64_t axis : order)
      labels.push_back(axis < 2 ? letters[axis] : static_cast<char>('0' + axis - 2));
    layouts.push_back(fmt::format("[{}]", fmt::join(labels, ", ")));
    return Type{kF32, Permuted(shape, order)};
  };
  const Value x =
      HloOperand(w, laid_out("bf", batch * batch_groups, channels * groups / batch_groups, image));
  const Value weight = HloOperand(w, laid_out("oi", filters, channels, windows.kernel));
  const Type type = laid_out("bf", batch, filters, windows.counts);
  const Bounds term = Product(Union(x.bounds, Bounds::Of(0)), weight.bounds, kF32);
  return w.Op(type, Total(Bounds::Of(0), term, channels * ElementCount(windows.kernel), kF32),
              "stablehlo.convolution({}, {}) dim_numbers = {}x{}->{}, window = {{stride = [{}], "
              "pad = {}, lhs_dilate = [{}], "
              "rhs_dilate = [{}]}} {{batch_group_count = {} : i64, feature_group_count = {} : "
              "i64}} : ({}) -> {}",
              x, weight, layouts[0], layouts[1], layouts[2], List(windows.strides),
              windows.Padding(), List(windows.spread), List(windows.dilations), batch_groups,
              groups / batch_groups, Types({x, weight}), type);
}

}  // namespace

Value HloStep(Writer& w) {
  return w.dice().OneOf({HloGather, HloScatter, HloWindow, HloConvolution})(w);
}

}  // namespace runir::random
