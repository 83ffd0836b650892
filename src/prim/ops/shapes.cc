#include "src/prim/ops/shapes.h"

#include <algorithm>
#include <numeric>

#include "runtime/error.h"

namespace runir::prim {

Dims AxisRange(int64_t first, int64_t end) {
  Dims range(std::max<int64_t>(end - first, 0));
  std::iota(range.begin(), range.end(), first);
  return range;
}

Dims Part(const Dims& dims, int first, int end) {
  if (first < 0 || first > end || end > std::ssize(dims)) {
    FailInvalid("the shape {} has too few dims for this op", DimsToString(dims));
  }
  return {dims.begin() + first, dims.begin() + end};
}

Dims Last(const Dims& dims, int count) {
  const int size = static_cast<int>(dims.size());
  return Part(dims, size - count, size);
}

Dims Join(Dims first, const Dims& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Dims Replaced(Dims dims, int axis, int64_t extent) {
  dims[axis] = extent;
  return dims;
}

int64_t CountAlong(const View& x, const Dims& axes) {
  Dims extents;
  for (int64_t axis : axes) extents.push_back(x.shape()[axis]);
  return ElementCount(extents);
}

std::optional<Dims> ResolveShape(Dims shape, int64_t count) {
  const auto open = std::ranges::find(shape, -1);
  if (open != shape.end()) *open = 1;
  if (std::ranges::any_of(shape, [](int64_t extent) { return extent < 0; })) return std::nullopt;
  if (open != shape.end()) {
    if (ElementCount(shape) == 0) return std::nullopt;
    *open = count / ElementCount(shape);
  }
  return ElementCount(shape) == count ? std::optional(shape) : std::nullopt;
}

Dims BroadcastShapes(const Dims& a, const Dims& b) {
  Dims shape = a.size() < b.size() ? b : a;
  const Dims& shorter = a.size() < b.size() ? a : b;
  for (size_t axis = 0; axis < shorter.size(); ++axis) {
    int64_t& extent = shape[shape.size() - shorter.size() + axis];
    if (extent == 1) extent = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != extent) {
      FailInvalid("the shapes {} and {} do not broadcast together", DimsToString(a),
                  DimsToString(b));
    }
  }
  return shape;
}

Dims CommonShape(std::span<const View> views) {
  Dims shape;
  for (const View& view : views) shape = BroadcastShapes(shape, view.shape());
  return shape;
}

void CheckShape(std::string_view what, const Dims& shape, const Dims& wanted) {
  if (shape == wanted) return;
  FailInvalid("{} must be {}, but is {}", what, DimsToString(wanted), DimsToString(shape));
}

void CheckAxis(const Dims& shape, int64_t axis) {
  if (axis < 0 || axis >= std::ssize(shape)) {
    FailInvalid("axis {} is out of range for the shape {}", axis, DimsToString(shape));
  }
}

}  // namespace runir::prim
