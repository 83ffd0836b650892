// Convolutions and their gradients, each as one contraction over sliding windows.
#include <algorithm>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/window.h"

namespace runir::torch {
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
  const Dims summed = Range(3 + rank, windows.rank());
  return Merge(b, Squeeze(Contract(b, windows, filters, summed, type, init), summed), 1, 3);
}

// Spreads the input out with zeros, and correlates it with the mirrored filters. `weight` is
// [C, F / groups, kernel...], and the result has the spatial extents `extents`.
View CorrelateTransposed(Builder& b, const View& input, const View& weight,
                         const std::optional<View>& bias, const Window& window, const Dims& extents,
                         int64_t groups, ElementType type) {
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
  prim::Layout places = prim::Layout::RowMajor(spread);
  for (int i = 0; i < window.rank(); ++i)
    places = places.Slice(2 + i, margins[i], input.shape()[2 + i], window.stride[i]);
  const View source = spread == input.shape()
                          ? input
                          : prim::Update(b, Full(b, spread, input.type, 0), places, input);
  const View mirrored = Flip(weight, Range(2, weight.rank()));
  return Correlate(b, source, Transpose(SplitAxis(mirrored, 0, {groups, -1}), 1, 2), bias, plain,
                   extents, type);
}

Dims TransposedExtents(Call& c, const View& input, const Window& window) {
  Dims extents = Last(input.shape(), window.rank());
  const Dims extra = c["output_padding"].Sizes(window.rank(), 0);
  for (int i = 0; i < window.rank(); ++i) {
    extents[i] =
        (extents[i] - 1) * window.stride[i] + window.Span(i) - 2 * window.low[i] + extra[i];
  }
  return extents;
}

Results Convolution(Call& c, int is_transposed) {
  const View weight = c["weight"].Tensor(3, kAnyRank);
  const View given = c["input"].Tensor(weight.rank() - 1, weight.rank());
  const bool is_batched = given.rank() == weight.rank();
  const View input = is_batched ? given : Unsqueeze(given, 0);
  const std::optional<View> bias = c["bias"] ? std::optional(c["bias"].Tensor(1)) : std::nullopt;
  const Window window(c, Last(weight.shape(), weight.rank() - 2));
  const int64_t groups = c["groups"].Size(1);
  const ElementType common = PromoteTypes(input.type, weight.type);
  const ElementType type = PromoteTypes(common, c.ResultType(common));
  const View output = is_transposed || c["transposed"].Bool()
                          ? CorrelateTransposed(c.b, input, weight, bias, window,
                                                TransposedExtents(c, input, window), groups, type)
                          : Correlate(c.b, input, SplitAxis(weight, 0, {groups, -1}), bias, window,
                                      window.Counts(input.shape()), type);
  return To(c.b, is_batched ? output : Squeeze(output, {0}), type);
}

// For a convolution that reads `wide` and gives `narrow`, or is the transpose of one.
View WeightGradient(Builder& b, const View& wide, const View& narrow, const Window& window,
                    int64_t groups) {
  const int rank = window.rank();
  const View windows = GroupedWindows(b, wide, window, Last(narrow.shape(), rank), groups);
  const View factors = AlongAxis(SplitAxis(narrow, 1, {groups, -1}), 2 + rank, windows.rank());
  const Dims summed = Join({0}, Range(3, 3 + rank));
  return Merge(b, Squeeze(Contract(b, windows, factors, summed, wide.type), summed), 0, 2);
}

Results ConvolutionBackward(Call& c) {
  const View weight = c["weight"].Tensor(3, kAnyRank);
  const View input = c["input"].Tensor(weight.rank());
  const View grad = c["grad_output"].Tensor(weight.rank());
  const Window window(c, Last(weight.shape(), weight.rank() - 2));
  const Dims extents = Last(input.shape(), window.rank());
  const int64_t groups = c["groups"].Size(1);
  const bool is_transposed = c["transposed"].Bool();
  Results results = {{}, {}, {}};
  if (c.Wants(0)) {
    results.values[0] = To(c.b,
                           is_transposed ? Correlate(c.b, grad, SplitAxis(weight, 0, {groups, -1}),
                                                     {}, window, extents, input.type)
                                         : CorrelateTransposed(c.b, grad, weight, {}, window,
                                                               extents, groups, input.type),
                           input.type);
  }
  if (c.Wants(1)) {
    results.values[1] = To(c.b,
                           WeightGradient(c.b, is_transposed ? grad : input,
                                          is_transposed ? input : grad, window, groups),
                           weight.type);
  }
  if (c.Wants(2)) {
    const Dims others = Join({0}, Range(2, grad.rank()));
    results.values[2] = To(c.b, Squeeze(Sum(c.b, grad, others), others), grad.type);
  }
  return results;
}

// The input and the result are [time, batch, channels], and the weight [width, in, out].
Results TimeFirstConvolution(Call& c) {
  const View input = Permute(c["self"].Tensor(3), {1, 2, 0});
  const View weight = Permute(c["weight"].Tensor(3), {2, 1, 0});
  Window window(c, Last(weight.shape(), 1));
  window.stride = {1};
  const View output = Correlate(c.b, input, Unsqueeze(weight, 0), c["bias"].Tensor(1), window,
                                window.Counts(input.shape()), input.type);
  return To(c.b, Permute(output, {2, 0, 1}), input.type);
}

Results ImageToColumns(Call& c) {
  const View self = c["self"].Tensor(3, 4);
  const Window window(c, c["kernel_size"].Sizes(2, 1));
  const View windows =
      window.Slide(c.b, self, window.Counts(self.shape()), Scalar::Int(self.type, 0));
  const int channel = self.rank() - 3;
  const View columns = MoveAxes(windows, {channel + 1, channel + 2}, {channel + 3, channel + 4});
  const Dims shape = {CountAlong(columns, Range(channel, channel + 3)),
                      CountAlong(columns, {channel + 3, channel + 4})};
  return c.b.Reshape(columns, Join(Part(self.shape(), 0, channel), shape));
}

Results ColumnsToImage(Call& c) {
  const View self = c["self"].Tensor(2, 3);
  const Window window(c, c["kernel_size"].Sizes(2, 1));
  const Dims extents = c["output_size"].Sizes(2, 0);
  const int channel = self.rank() - 2;
  const View columns = SplitAxis(SplitAxis(self, channel + 1, window.Counts(extents)), channel,
                                 Join({-1}, window.kernel));
  const View windows = MoveAxes(columns, {channel + 3, channel + 4}, {channel + 1, channel + 2});
  return window.Fold(c.b, windows, Join(Part(columns.shape(), 0, channel + 1), extents));
}

constexpr OpRow kConvolutionOps[] = {
    {"conv1d conv2d conv3d conv1d.padding conv2d.padding conv3d.padding _convolution_mode",
     "input weight bias stride padding dilation groups",
     {Convolution, false}},
    {"conv_transpose1d conv_transpose2d.input conv_transpose3d.input",
     "input weight bias stride padding output_padding groups dilation",
     {Convolution, true}},
    {"convolution convolution_overrideable",
     "input weight bias stride padding dilation transposed output_padding groups",
     {Convolution, false}},
    {"_convolution _convolution.deprecated",
     "input weight bias stride padding dilation transposed output_padding groups benchmark "
     "deterministic cudnn_enabled allow_tf32?",
     {Convolution, false}},
    {"convolution_backward",
     "grad_output input weight bias_sizes stride padding dilation transposed output_padding groups "
     "output_mask",
     ConvolutionBackward},
    {"convolution_backward_overrideable",
     "grad_output input weight stride padding dilation transposed output_padding groups "
     "output_mask",
     ConvolutionBackward},
    {"cudnn_convolution",
     "input weight padding stride dilation groups benchmark deterministic allow_tf32",
     {Convolution, false}},
    {"conv_tbc", "self weight bias padding", TimeFirstConvolution},
    {"im2col", "self kernel_size dilation padding stride", ImageToColumns},
    {"col2im", "self output_size kernel_size dilation padding stride", ColumnsToImage},
};

}  // namespace

void AddConvolutionOps(OpSet& ops) { ops.Add(kConvolutionOps); }

}  // namespace runir::torch
