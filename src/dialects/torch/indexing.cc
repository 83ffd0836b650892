#include "src/dialects/torch/indexing.h"

#include <algorithm>
#include <bit>

namespace runir::torch {
namespace {

View TakeView(prim::Values& values) { return std::get<View>(std::move(values[0])); }

prim::Values Only(View view) {
  prim::Values values;
  values.emplace_back(std::move(view));
  return values;
}

// Combines `values` into `into` at `window` plus `shift`.
View CombineWindow(Builder& b, View into, const prim::Layout& window, const Scalar& shift,
                   const View& values, Combine combine) {
  if (combine == nullptr) return prim::Update(b, std::move(into), window, values, shift);
  std::vector<prim::Output> outputs;
  outputs.push_back({std::move(into), window, shift});
  return std::move(b.BuildNest(window.shape, {values}, std::move(outputs), [&](const auto& point) {
    return std::vector{combine(point.accumulators[0], point.inputs[0])};
  })[0]);
}

// Writes one slice or element at each point of `extents`. `coordinates` gives its place along
// `axes`.
View PutEach(Builder& b, const View& into, const Dims& axes, const Dims& extents,
             const View& values, Combine combine,
             absl::FunctionRef<std::vector<Scalar>(Scalars point)> coordinates) {
  const View source = To(b, values, into.type);
  const View whole = into.With(prim::Layout::RowMajor(into.shape()));
  if (ElementCount(extents) == 0) return into;
  prim::Values result =
      prim::ForEachPoint(b, extents, Only(into), [&](Scalars point, prim::Values carried) {
        View target = TakeView(carried);
        const std::vector<Scalar> at = coordinates(point);
        if (axes == Range(0, into.rank())) {
          Scalar value = b.Extract(source, point);
          if (combine != nullptr) value = combine(b.Extract(target, at), value);
          return Only(b.Insert(std::move(target), at, value));
        }
        Scalar shift;
        for (size_t k = 0; k < axes.size(); ++k) {
          const Scalar index = b.CheckIndex(at[k], into.shape()[axes[k]]);
          shift = shift + index * whole.layout.strides[axes[k]];
        }
        if (into.count() == 0) return Only(std::move(target));
        View slice = source;
        for (const Scalar& index : point) slice = Squeeze(b.Slice(slice, 0, index, 1), {0});
        return Only(CombineWindow(b, std::move(target), Squeeze(whole, axes).layout, shift, slice,
                                  combine));
      });
  return TakeView(result);
}

}  // namespace

View Take(Builder& b, const View& x, int axis, const View& index) {
  const Dims after = Part(x.shape(), axis + 1, x.rank());
  const Dims shape = Join(Join(Part(x.shape(), 0, axis), index.shape()), after);
  return MapIndexed(b, shape, {AlongAxis(index, axis, x.rank())}, x.type,
                    [&](Scalars e, Scalars at) {
                      std::vector<Scalar> from(at.begin(), at.begin() + axis);
                      from.push_back(Cast(e[0], kIndex));
                      from.insert(from.end(), at.end() - std::ssize(after), at.end());
                      return b.Extract(x, from);
                    });
}

View GatherElements(Builder& b, const View& x, int axis, const View& index) {
  return MapIndexed(b, index.shape(), {index}, x.type, [&](Scalars e, Scalars at) {
    std::vector<Scalar> from(at.begin(), at.end());
    from[axis] = Cast(e[0], kIndex);
    return b.Extract(x, from);
  });
}

Scalar Accumulate(const Scalar& old, const Scalar& value) {
  return old.type().is_bool() ? old | value : old + value;
}

View PutSlices(Builder& b, const View& into, const Dims& axes, const Views& indices,
               const View& values, Combine combine) {
  const Dims extents = indices.empty() ? Dims() : indices[0].shape();
  Dims shape = extents;
  for (int axis = 0; axis < into.rank(); ++axis) {
    if (std::ranges::count(axes, axis) == 0) shape.push_back(into.shape()[axis]);
  }
  return PutEach(b, into, axes, extents, Broadcast(values, shape), combine, [&](Scalars point) {
    std::vector<Scalar> at;
    for (const View& index : indices) at.push_back(Cast(b.Extract(index, point), kIndex));
    return at;
  });
}

View PutAlong(Builder& b, const View& into, int axis, const View& index, const View& values,
              Combine combine) {
  CheckShape("the shape of the values", values.shape(),
             Replaced(into.shape(), axis, index.count()));
  return PutSlices(b, into, {axis}, {index}, MoveAxes(values, {axis}, {0}), combine);
}

View PutElements(Builder& b, const View& into, int axis, const View& index, const View& values,
                 Combine combine) {
  return PutEach(b, into, Range(0, into.rank()), index.shape(), values, combine,
                 [&](Scalars point) {
                   std::vector<Scalar> at(point.begin(), point.end());
                   at[axis] = Cast(b.Extract(index, point), kIndex);
                   return at;
                 });
}

View CumulativeSum(Builder& b, const View& x, int axis) {
  const View wide = To(b, x, x.type.is_float() ? kF64 : kLong);
  return prim::Scan(b, wide, axis, Accumulate);
}

View SearchSorted(Builder& b, const View& sorted, const View& values, bool right) {
  const int64_t length = sorted.shape().back();
  return MapIndexed(b, values.shape(), {values}, kLong, [&](Scalars e, Scalars at) {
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
  const View checked = MapTo(b, {counts}, kLong, [&](Scalars e) {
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
  const View positions = RepeatIndices(b, Flatten(b, To(b, x, kBool)));
  const Dims strides = RowMajorStrides(x.shape());
  Views coordinates;
  for (int axis = 0; axis < x.rank(); ++axis) {
    coordinates.push_back(MapTo(b, {positions}, kLong,
                                [&](Scalars e) { return e[0] / strides[axis] % x.shape()[axis]; }));
  }
  return coordinates;
}

AdvancedIndex::AdvancedIndex(Builder& b, const View& x, const Argument& list) {
  int axis = 0;
  for (const Argument& item : list.Items()) {
    const std::optional<View> index = item ? std::optional(item.IndexTensor()) : std::nullopt;
    const bool is_mask = index && index->type.is_unsigned() && index->type.bits <= 8;
    if (is_mask && index->rank() == 0) item.Unimplemented("a 0-d mask");
    if (axis + (is_mask ? index->rank() : 1) > x.rank()) {
      list.Invalid("has too many items for the shape {}", DimsToString(x.shape()));
    }
    if (is_mask) {
      CheckShape("a mask's shape", index->shape(), Part(x.shape(), axis, axis + index->rank()));
      for (const View& coordinates : NonzeroCoordinates(b, *index)) {
        indices.push_back(coordinates);
        axes.push_back(axis++);
      }
      continue;
    }
    if (index) {
      const int64_t extent = x.shape()[axis];
      indices.push_back(
          MapTo(b, {*index}, kLong, [&](Scalars e) { return WrapIndex(e[0], extent); }));
      axes.push_back(axis);
    }
    ++axis;
  }

  Dims shape;
  for (const View& index : indices) shape = prim::BroadcastShapes(shape, index.shape());
  for (View& index : indices) index = Broadcast(index, shape);
  const bool are_adjacent = !axes.empty() && axes.back() - axes[0] + 1 == std::ssize(axes);
  first = are_adjacent ? static_cast<int>(axes[0]) : 0;
  for (int kept = 0; kept < x.rank(); ++kept) {
    if (std::ranges::count(axes, kept) == 0) result_shape.push_back(x.shape()[kept]);
  }
  result_shape.insert(result_shape.begin() + first, shape.begin(), shape.end());
}

}  // namespace runir::torch
