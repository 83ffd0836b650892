#include "src/prim/layout.h"

#include <algorithm>
#include <cstdlib>

#include "runtime/error.h"

namespace runir::prim {
namespace {

using Wide = __int128_t;

void CheckLayoutAxis(const Layout& layout, int axis) {
  if (axis < 0 || axis >= layout.rank()) {
    FailInvalid("there is no axis {} in the shape {}", axis, DimsToString(layout.shape));
  }
}

// The least and the greatest of start + sum(point[i] * steps[i]), over extents that are positive.
std::pair<Wide, Wide> Reach(int64_t start, const Dims& steps, const Dims& extents) {
  Wide low = start;
  Wide high = start;
  for (size_t axis = 0; axis < steps.size(); ++axis) {
    (steps[axis] < 0 ? low : high) += Wide{steps[axis]} * (extents[axis] - 1);
  }
  return {low, high};
}

int64_t Saturate(Wide value) {
  return static_cast<int64_t>(std::clamp<Wide>(value, INT64_MIN, INT64_MAX));
}

}  // namespace

Layout Layout::RowMajor(Dims shape) {
  ElementCount(shape);
  Dims strides = RowMajorStrides(shape);
  return {std::move(shape), std::move(strides)};
}

bool Layout::IsContiguous() const {
  if (count() == 0) return true;
  int64_t expected = 1;
  for (int axis = rank() - 1; axis >= 0; --axis) {
    if (shape[axis] != 1 && strides[axis] != expected) return false;
    expected *= shape[axis];
  }
  return true;
}

bool Layout::IsWithin(int64_t storage_count) const {
  if (strides.size() != shape.size()) return false;
  if (count() == 0) return true;
  const auto [low, high] = Reach(offset, strides, shape);
  return low >= 0 && high < storage_count;
}

std::pair<int64_t, int64_t> Layout::Span() const {
  const auto [low, high] = Reach(offset, strides, shape);
  return {Saturate(low), Saturate(high)};
}

bool Layout::IsSplat() const {
  for (int axis = 0; axis < rank(); ++axis) {
    if (strides[axis] != 0 && shape[axis] > 1) return false;
  }
  return true;
}

int64_t Layout::Footprint() const {
  int64_t points = 1;
  for (int axis = 0; axis < rank(); ++axis) {
    if (strides[axis] != 0) points *= shape[axis];
  }
  return points;
}

// No points meet if each axis steps further than all the finer axes together reach.
bool Layout::MayOverlap() const {
  for (int axis = 0; axis < rank(); ++axis) {
    const int64_t step = std::abs(strides[axis]);
    if (step == 0 || shape[axis] <= 1) continue;
    Wide finer_reach = 0;
    for (int other = 0; other < rank(); ++other) {
      const int64_t stride = std::abs(strides[other]);
      if (other != axis && stride <= step) finer_reach += Wide{stride} * (shape[other] - 1);
    }
    if (finer_reach >= step) return true;
  }
  return false;
}

Layout Layout::Permute(std::span<const int64_t> order) const {
  Layout result{.offset = offset};
  std::vector<bool> seen(rank());
  for (const int64_t axis : order) {
    if (axis < 0 || axis >= rank() || seen[axis]) break;
    seen[axis] = true;
    result.shape.push_back(shape[axis]);
    result.strides.push_back(strides[axis]);
  }
  if (result.rank() != rank() || order.size() != shape.size()) {
    FailInvalid("{} is not a permutation of the axes of the shape {}", DimsToString(order),
                DimsToString(shape));
  }
  return result;
}

Layout Layout::Slice(int axis, int64_t start, int64_t size, int64_t step) const {
  CheckLayoutAxis(*this, axis);
  if (size < 0) FailInvalid("a slice cannot have the negative size {}", size);
  Layout result = *this;
  result.shape[axis] = size;
  if (size == 0) return result;
  const Wide last = start + Wide{size - 1} * step;
  if (start < 0 || start >= shape[axis] || last < 0 || last >= shape[axis]) {
    FailInvalid("a slice from {} to {} is out of bounds for axis {} of the shape {}", start,
                Saturate(last), axis, DimsToString(shape));
  }
  result.offset += start * strides[axis];
  if (size > 1) result.strides[axis] *= step;
  return result;
}

Layout Layout::Select(int axis, int64_t index) const {
  CheckLayoutAxis(*this, axis);
  if (index < 0 || index >= shape[axis]) {
    FailInvalid("index {} is out of bounds for axis {} of the shape {}", index, axis,
                DimsToString(shape));
  }
  Layout result = *this;
  result.offset += index * strides[axis];
  result.shape.erase(result.shape.begin() + axis);
  result.strides.erase(result.strides.begin() + axis);
  return result;
}

Layout Layout::InsertAxis(int axis, int64_t extent) const {
  if (axis != rank()) CheckLayoutAxis(*this, axis);
  Layout result = *this;
  result.shape.insert(result.shape.begin() + axis, extent);
  result.strides.insert(result.strides.begin() + axis, 0);
  ElementCount(result.shape);
  return result;
}

Layout Layout::BroadcastTo(const Dims& target) const {
  ElementCount(target);
  const int added = static_cast<int>(target.size()) - rank();
  Layout result{target, Dims(target.size()), offset};
  for (int axis = 0; axis < rank(); ++axis) {
    if (added >= 0 && shape[axis] == target[added + axis]) {
      result.strides[added + axis] = strides[axis];
    } else if (added < 0 || shape[axis] != 1) {
      FailInvalid("the shape {} does not broadcast to {}", DimsToString(shape),
                  DimsToString(target));
    }
  }
  return result;
}

std::optional<Layout> Layout::Reshape(const Dims& target) const {
  if (ElementCount(target) != count()) {
    FailInvalid("the shape {} has {} elements, so it cannot become {}, which has {}",
                DimsToString(shape), count(), DimsToString(target), ElementCount(target));
  }
  Layout result{target, RowMajorStrides(target), offset};
  if (IsContiguous()) return result;

  // From the innermost axis out, each new axis takes its elements from a run of evenly spaced ones.
  int source = rank();
  int64_t left_in_run = 1;
  int64_t stride = 0;
  for (int axis = result.rank() - 1; axis >= 0; --axis) {
    while (left_in_run % target[axis] != 0) {
      if (shape[--source] == 1) continue;
      if (left_in_run == 1) stride = strides[source];
      if (strides[source] != stride * left_in_run) return std::nullopt;
      left_in_run *= shape[source];
    }
    result.strides[axis] = stride;
    stride *= target[axis];
    left_in_run /= target[axis];
  }
  return result;
}

Layout Layout::Reindex(const Dims& extents, std::span<const Affine> coordinates) const {
  if (coordinates.size() != shape.size()) {
    FailInvalid("{} coordinates cannot index the shape {}", coordinates.size(),
                DimsToString(shape));
  }
  Layout result{extents, Dims(extents.size()), offset};
  if (result.count() == 0) return result;
  for (int axis = 0; axis < rank(); ++axis) {
    const auto& [coefficients, constant] = coordinates[axis];
    if (coefficients.size() > extents.size()) {
      FailInvalid("a coordinate uses {} loops, but there are {}", coefficients.size(),
                  extents.size());
    }
    const auto [low, high] = Reach(constant, coefficients, extents);
    if (low < 0 || high >= shape[axis]) {
      FailInvalid("loops of extents {} reach index {} on axis {} of the shape {}",
                  DimsToString(extents), Saturate(low < 0 ? low : high), axis, DimsToString(shape));
    }
    result.offset += constant * strides[axis];
    for (size_t loop = 0; loop < coefficients.size(); ++loop) {
      if (extents[loop] > 1) result.strides[loop] += coefficients[loop] * strides[axis];
    }
  }
  return result;
}

}  // namespace runir::prim
