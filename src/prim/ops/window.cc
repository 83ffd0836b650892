#include "src/prim/ops/window.h"

#include <algorithm>

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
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

Layout SlideLayout(const Window& w, const Layout& padded, const Dims& counts) {
  const int lead = padded.rank() - w.rank();
  const Dims extents = Join(Join(Part(padded.shape, 0, lead), counts), w.kernel);
  std::vector<Layout::Affine> coordinates(padded.rank(), {Dims(extents.size())});
  for (int axis = 0; axis < lead; ++axis) coordinates[axis].coefficients[axis] = 1;
  for (int i = 0; i < w.rank(); ++i) {
    coordinates[lead + i].coefficients[lead + i] = w.stride[i];
    coordinates[lead + i].coefficients[lead + w.rank() + i] = w.dilation[i];
  }
  return padded.Reindex(extents, coordinates);
}

}  // namespace

Window Window::Dense(const Dims& kernel) {
  const size_t rank = kernel.size();
  return {kernel, Dims(rank, 1), Dims(rank, 1), Dims(rank), Dims(rank)};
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
  const View padded = before == none && after == none ? x : Pad(b, x, before, after, padding);
  return padded.With(SlideLayout(*this, padded.layout, counts));
}

View Window::OverlapAdd(Builder& b, const View& windows, const Dims& shape) const {
  const Dims counts = Part(Last(windows.shape(), 2 * rank()), 0, rank());
  const auto [before, after] = NeededPadding(*this, shape, counts);
  Dims padded = shape;
  for (size_t axis = 0; axis < shape.size(); ++axis) padded[axis] += before[axis] + after[axis];
  View sums = AddThrough(b, Full(b, padded, windows.type, 0),
                         SlideLayout(*this, Layout::RowMajor(padded), counts), windows);
  for (int axis = 0; axis < sums.rank(); ++axis)
    sums = Narrow(sums, axis, before[axis], shape[axis]);
  return sums;
}

}  // namespace runir::prim
