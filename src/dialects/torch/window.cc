#include "src/dialects/torch/window.h"

#include <algorithm>

namespace runir::torch {
namespace {

// The padding before and after every axis of `shape` that lets the windows fit.
std::pair<Dims, Dims> NeededPadding(const Window& w, const Dims& shape, const Dims& counts) {
  const size_t lead = shape.size() - w.rank();
  Dims high(lead);
  for (int i = 0; i < w.rank(); ++i) {
    const int64_t end = (counts[i] - 1) * w.stride[i] + w.Span(i) - w.low[i];
    high.push_back(std::max({end - shape[lead + i], -w.low[i] - shape[lead + i], int64_t{0}}));
  }
  return {Join(Dims(lead), w.low), high};
}

prim::Layout SlideLayout(const Window& w, const prim::Layout& padded, const Dims& counts) {
  const int lead = padded.rank() - w.rank();
  const Dims extents = Join(Join(Part(padded.shape, 0, lead), counts), w.kernel);
  std::vector<prim::Layout::Affine> coordinates(padded.rank(), {Dims(extents.size())});
  for (int axis = 0; axis < lead; ++axis) coordinates[axis].coefficients[axis] = 1;
  for (int i = 0; i < w.rank(); ++i) {
    coordinates[lead + i].coefficients[lead + i] = w.stride[i];
    coordinates[lead + i].coefficients[lead + w.rank() + i] = w.dilation[i];
  }
  return padded.Reindex(extents, coordinates);
}

}  // namespace

Window::Window(Call& c, Dims kernel_size) : kernel(std::move(kernel_size)) {
  const auto sizes = [&](const char* name, int64_t least, const Dims& absent) {
    return c[name].Items().empty() ? absent : c[name].Sizes(rank(), least);
  };
  stride = sizes("stride", 1, kernel);
  dilation = sizes("dilation", 1, Dims(rank(), 1));
  if (!c["padding"].value().is_string()) {
    low = high = sizes("padding", 0, Dims(rank()));
    return;
  }
  const bool is_same = c["padding"].Choice({"valid", "same"}) == 1;
  for (int i = 0; i < rank(); ++i) {
    low.push_back(is_same ? (Span(i) - 1) / 2 : 0);
    high.push_back(is_same ? Span(i) / 2 : 0);
  }
}

Dims Window::Counts(const Dims& shape, bool ceil_mode) const {
  Dims counts = Last(shape, rank());
  for (int i = 0; i < rank(); ++i) {
    const int64_t extent = counts[i];
    const int64_t room = extent + low[i] + high[i] - Span(i) + (ceil_mode ? stride[i] - 1 : 0);
    if (room < 0) {
      FailInvalid("a window of {} does not fit the padded shape {}", DimsToString(kernel),
                  DimsToString(shape));
    }
    counts[i] = room / stride[i] + 1;
    // The last window must start before the padding at the end.
    if (ceil_mode && (counts[i] - 1) * stride[i] >= extent + low[i]) --counts[i];
  }
  return counts;
}

View Window::Slide(Builder& b, const View& x, const Dims& counts, const Scalar& padding) const {
  const auto [before, after] = NeededPadding(*this, x.shape(), counts);
  const Dims none(x.rank());
  const View padded = before == none && after == none ? x : prim::Pad(b, x, before, after, padding);
  return padded.With(SlideLayout(*this, padded.layout, counts));
}

View Window::Fold(Builder& b, const View& windows, const Dims& shape) const {
  const Dims counts = Part(Last(windows.shape(), 2 * rank()), 0, rank());
  const auto [before, after] = NeededPadding(*this, shape, counts);
  Dims padded = shape;
  for (size_t axis = 0; axis < shape.size(); ++axis) padded[axis] += before[axis] + after[axis];
  View sums = AddThrough(b, Full(b, padded, windows.type, 0),
                         SlideLayout(*this, prim::Layout::RowMajor(padded), counts), windows);
  for (int axis = 0; axis < sums.rank(); ++axis)
    sums = Narrow(sums, axis, before[axis], shape[axis]);
  return sums;
}

View AddThrough(Builder& b, const View& into, const prim::Layout& layout, const View& values) {
  CheckShape("the shape of the windows", values.shape(), layout.shape);
  return b.BuildNest(layout.shape, {values}, {{into, layout}}, [](const Builder::Point& point) {
    const Scalar& sum = point.accumulators[0];
    return std::vector{sum.type().is_bool() ? sum | point.inputs[0] : sum + point.inputs[0]};
  })[0];
}

}  // namespace runir::torch
