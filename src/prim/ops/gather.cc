#include "src/prim/ops/gather.h"

#include <algorithm>
#include <bit>

#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/scan.h"
#include "src/prim/ops/views.h"

namespace runir::prim {

View Take(Builder& b, const View& x, int axis, const View& index) {
  return TakeSlices(b, x, {axis}, {index}, axis);
}

View GatherElements(Builder& b, const View& x, int axis, const View& index) {
  return MapIndexed(b, index.shape(), {index}, x.type, [&](Scalars e, Scalars at) {
    std::vector<Scalar> from(at.begin(), at.end());
    from[axis] = Cast(e[0], kIndex);
    return b.Extract(x, from);
  });
}

View TakeSlices(Builder& b, const View& x, const Dims& axes, const Views& indices, int first) {
  Dims shape;
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (std::ranges::count(axes, axis) == 0) shape.push_back(x.shape()[axis]);
  }
  shape.insert(shape.begin() + first, indices[0].shape().begin(), indices[0].shape().end());
  const int end = first + indices[0].rank();
  Views inputs;
  for (const View& index : indices) {
    inputs.push_back(AlongAxis(index, end - 1, static_cast<int>(shape.size())));
  }
  return MapIndexed(b, shape, inputs, x.type, [&](Scalars e, Scalars at) {
    std::vector<Scalar> from(at.begin(), at.begin() + first);
    from.insert(from.end(), at.begin() + end, at.end());
    for (size_t k = 0; k < e.size(); ++k) from.insert(from.begin() + axes[k], Cast(e[k], kIndex));
    return b.Extract(x, from);
  });
}

std::optional<View> PaddedPositions(PadMode mode, int64_t extent, int64_t low, int64_t high) {
  const int64_t most = mode == PadMode::kReflect ? extent - 1
                       : mode == PadMode::kWrap  ? extent
                                                 : INT64_MAX;
  if (std::max(low, high) > most || extent == 0 || extent + low + high < 0) return std::nullopt;
  // What wraps around is what is left after cropping.
  const int64_t first = std::max<int64_t>(-low, 0);
  const int64_t kept = std::max<int64_t>(extent - first + std::min<int64_t>(high, 0), 1);
  return Tabulate({extent + low + high}, kSignedI64, [=](int64_t position) -> double {
    const int64_t i = position - low;
    if (mode == PadMode::kReflect) return extent - 1 - std::abs(extent - 1 - std::abs(i));
    if (mode == PadMode::kEdge) return std::clamp<int64_t>(i, 0, extent - 1);
    return first + ((i - first) % kept + kept) % kept;
  });
}

View SearchSorted(Builder& b, const View& sorted, const View& values, bool right) {
  const int64_t length = sorted.shape().back();
  return MapIndexed(b, values.shape(), {values}, kSignedI64, [&](Scalars e, Scalars at) {
    std::vector<Scalar> probe(at.begin(), at.begin() + (sorted.rank() - 1));
    probe.emplace_back();
    Scalar count;
    for (auto step = static_cast<int64_t>(std::bit_floor<uint64_t>(length)); step > 0; step /= 2) {
      const Scalar longer = Min(count + step, length);
      probe.back() = longer - 1;
      const Scalar element = b.Extract(sorted, probe);
      count = Select(right ? Gt(element, e[0]) : Ge(element, e[0]), count, longer);
    }
    return count;
  });
}

View RepeatIndices(Builder& b, const View& counts, std::optional<int64_t> total) {
  const View checked = MapTo(b, {counts}, kSignedI64, [&](Scalars e) {
    if (!counts.type.is_unsigned()) b.Assert(Ge(e[0], 0), "cannot repeat {} times", e[0]);
    return e[0];
  });
  const View ends = CumulativeSum(b, checked, 0);
  const Scalar last[] = {Scalar::Index(ends.count() - 1)};
  const Scalar sum = ends.count() == 0 ? Scalar() : b.Extract(ends, last);
  if (total) b.Assert(Eq(sum, *total), "the repeats add up to {}, not to output_size", sum);
  return SearchSorted(b, ends, Iota(b, total ? *total : b.ReadInt(sum)), true);
}

Views NonzeroCoordinates(Builder& b, const View& x) {
  const View positions = RepeatIndices(b, Flatten(b, To(b, x, kI1)));
  const Dims strides = RowMajorStrides(x.shape());
  Views coordinates;
  for (int axis = 0; axis < x.rank(); ++axis) {
    coordinates.push_back(MapTo(b, {positions}, kSignedI64,
                                [&](Scalars e) { return e[0] / strides[axis] % x.shape()[axis]; }));
  }
  return coordinates;
}

}  // namespace runir::prim
