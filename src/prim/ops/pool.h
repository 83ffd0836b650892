// Pooling over the last axes of a tensor.
#pragma once

#include <utility>

#include "src/prim/builder.h"
#include "src/prim/ops/window.h"

namespace runir::prim {

// Where the windows of a pool lie in an image.
class Pool {
 public:
  static Pool Fixed(const Dims& extents, Window window, bool ceil_mode = false);
  // `counts` windows that cover the image as evenly as they can, and may overlap.
  static Pool Adaptive(const Dims& extents, const Dims& counts);

  // How many windows lie along each axis.
  const Dims& counts() const { return counts_; }

  // Each of these takes [..., extents...], and gives [..., counts...].

  View Maxima(Builder& b, const View& x) const;
  // The row-major position in the image of each window's last NaN, or else of its first maximum.
  View PositionsOfMaxima(Builder& b, const View& x) const;
  // In the ComputeType.
  View Sums(Builder& b, const View& x) const;

  // How many elements each window covers, which broadcasts against those results.
  View Sizes(Builder& b, ElementType type, bool counts_padding) const;

  // The adjoint of Sums: each element gets the sum of the `values` of the windows that cover it.
  View Spread(Builder& b, const View& values) const;

 private:
  Pool(Dims extents, Dims counts, Window window)
      : extents_(std::move(extents)), counts_(std::move(counts)), window_(std::move(window)) {}

  // [..., counts..., kernel...]
  View Windows(Builder& b, const View& x, const Scalar& padding) const;
  // The axes of Windows(x) that lie within one window.
  Dims WindowAxes(const View& x) const;
  // Where window number `index` starts and ends along an axis of the image.
  std::pair<Scalar, Scalar> Bounds(int axis, const Scalar& index) const;

  Dims extents_;
  Dims counts_;
  Window window_;
  bool overhangs_ = false;  // The last window may reach beyond the padding.
  bool is_ragged_ = false;  // The windows' sizes differ, so no view can show them.
};

}  // namespace runir::prim
