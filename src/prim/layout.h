#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "runtime/dims.h"

namespace runir::prim {

// Where the elements of a view lie in flat storage: point p is at offset + sum(p[i] * strides[i]).
// Strides may be zero or negative. Each method throws a clear error on bad arguments, so a layout
// derived from one that is in range is in range too.
struct Layout {
  Dims shape;
  Dims strides;
  int64_t offset = 0;

  static Layout RowMajor(Dims shape);

  int rank() const { return static_cast<int>(shape.size()); }
  int64_t count() const { return ElementCount(shape); }
  // Row-major with no gaps, from any offset. Axes of extent 1 may have any stride.
  bool IsContiguous() const;
  // Whether every point lies in [0, storage_count).
  bool IsWithin(int64_t storage_count) const;
  // The lowest and the highest offset, if there are any points.
  std::pair<int64_t, int64_t> Span() const;
  // Whether every point is the same element.
  bool IsSplat() const;
  // The number of points, not counting the axes of stride 0, along which elements repeat.
  int64_t Footprint() const;
  // Whether two of those points may be one element, as in a convolution's windows. It errs towards
  // true for axes that interleave.
  bool MayOverlap() const;
  // Whether each point surely has an element of its own.
  bool IsInjective() const { return count() == 0 || (Footprint() == count() && !MayOverlap()); }

  // Axis i of the result is axis order[i] of this.
  Layout Permute(std::span<const int64_t> order) const;
  // `size` elements from `start`, `step` apart. The step may be negative or zero.
  Layout Slice(int axis, int64_t start, int64_t size, int64_t step = 1) const;
  // Drops an axis, keeping the elements at `index`.
  Layout Select(int axis, int64_t index) const;
  // Adds an axis along which the elements repeat.
  Layout InsertAxis(int axis, int64_t extent = 1) const;
  // By NumPy's rules.
  Layout BroadcastTo(const Dims& target) const;
  // Nothing if strides cannot express it.
  std::optional<Layout> Reshape(const Dims& target) const;

  // One coordinate, as constant + sum(point[i] * coefficients[i]). Missing coefficients are zero.
  struct Affine {
    Dims coefficients;
    int64_t constant = 0;
  };
  // The view of shape `extents` whose element at a point is this one's at coordinates(point).
  // Convolution windows, diagonals and linalg's indexing maps are all of this form.
  Layout Reindex(const Dims& extents, std::span<const Affine> coordinates) const;

  friend bool operator==(const Layout&, const Layout&) = default;
};

}  // namespace runir::prim
