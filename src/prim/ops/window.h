// Sliding windows over the last axes of a tensor, as convolutions and pools have.
#pragma once

#include "src/prim/builder.h"

namespace runir::prim {

struct Window {
  // With strides and dilations of 1, and no padding.
  static Window Dense(const Dims& kernel);

  int rank() const { return static_cast<int>(kernel.size()); }
  // From the first element that a window reads to the last.
  int64_t Span(int axis) const { return dilation[axis] * (kernel[axis] - 1) + 1; }
  // How many windows fit along each of the last axes of `shape`. In `ceil_mode`, the last may
  // reach beyond the padding.
  Dims Counts(const Dims& shape, bool ceil_mode = false) const;

  // [..., spatial...] as [..., counts..., kernel...], which is a view of a padded copy.
  View Slide(Builder& b, const View& x, const Dims& counts, const Scalar& padding) const;
  // The adjoint: each element of the result is the sum of those of `windows` that lie over it.
  View OverlapAdd(Builder& b, const View& windows, const Dims& shape) const;

  Dims kernel;
  Dims stride;
  Dims dilation;
  Dims low;   // The padding before each axis,
  Dims high;  // and after it.
};

}  // namespace runir::prim
