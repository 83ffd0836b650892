#include "src/prim/ops/convolution.h"

#include <algorithm>

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// [N, C, spatial...] as [N, groups, 1, counts..., C / groups, kernel...].
View GroupedWindows(Builder& b, const View& input, const Window& window, const Dims& counts,
                    int64_t groups) {
  const View windows = window.Slide(b, input, counts, Scalar::Int(input.type, 0));
  return Unsqueeze(MoveAxes(SplitAxis(windows, 1, {groups, -1}), {2}, {2 + window.rank()}), 2);
}

// `filters` is [groups, F / groups, C / groups, kernel...]. Gives [N, F, counts...].
View Correlate(Builder& b, const View& input, View filters, const std::optional<View>& bias,
               const Window& window, const Dims& counts, ElementType type) {
  const int rank = window.rank();
  const Dims grouping = Part(filters.shape(), 0, 2);
  if (input.shape()[1] != grouping[0] * filters.shape()[2]) {
    FailInvalid("the weight is for {} channels, but the input has {}",
                grouping[0] * filters.shape()[2], input.shape()[1]);
  }
  for (int i = 0; i < rank; ++i) filters = Unsqueeze(filters, 2);
  const View windows = GroupedWindows(b, input, window, counts, grouping[0]);
  std::optional<View> init;
  if (bias) init = AlongAxis(SplitAxis(*bias, 0, grouping), 2, windows.rank());
  const Dims summed = AxisRange(3 + rank, windows.rank());
  return Merge(b, Squeeze(Contract(b, windows, filters, summed, type, init), summed), 1, 3);
}

}  // namespace

View Convolve(Builder& b, const View& input, const View& weight, const std::optional<View>& bias,
              const Convolution& convolution, const Dims& extents) {
  const auto& [window, groups, type] = convolution;
  return Correlate(b, input, SplitAxis(weight, 0, {groups, -1}), bias, window, extents, type);
}

// Puts zeros between the input's elements, and correlates that with the mirrored filters.
View ConvolveTransposed(Builder& b, const View& input, const View& weight,
                        const std::optional<View>& bias, const Convolution& convolution,
                        const Dims& extents) {
  const auto& [window, groups, type] = convolution;
  Window plain = window;
  Dims spread = input.shape();
  Dims margins;  // The spread array holds the padding too, so that there is one copy.
  for (int i = 0; i < window.rank(); ++i) {
    const int64_t before = window.Span(i) - 1 - window.low[i];
    margins.push_back(std::max<int64_t>(before, 0));
    plain.stride[i] = 1;
    plain.low[i] = before - margins[i];
    spread[2 + i] = std::max(margins[i] + ElementCount(Dims{spread[2 + i], window.stride[i]}),
                             extents[i] + window.Span(i) - 1 - plain.low[i]);
  }
  Layout places = Layout::RowMajor(spread);
  for (int i = 0; i < window.rank(); ++i)
    places = places.Slice(2 + i, margins[i], input.shape()[2 + i], window.stride[i]);
  const View source =
      spread == input.shape() ? input : Update(b, Full(b, spread, input.type, 0), places, input);
  const View mirrored = Flip(weight, AxisRange(2, weight.rank()));
  return Correlate(b, source, Transpose(SplitAxis(mirrored, 0, {groups, -1}), 1, 2), bias, plain,
                   extents, type);
}

View WeightGradient(Builder& b, const View& wide, const View& narrow,
                    const Convolution& convolution) {
  const auto& [window, groups, type] = convolution;
  const int rank = window.rank();
  const View windows = GroupedWindows(b, wide, window, Last(narrow.shape(), rank), groups);
  const View factors = AlongAxis(SplitAxis(narrow, 1, {groups, -1}), 2 + rank, windows.rank());
  const Dims summed = Join({0}, AxisRange(3, 3 + rank));
  return Merge(b, Squeeze(Contract(b, windows, factors, summed, type), summed), 0, 2);
}

}  // namespace runir::prim
