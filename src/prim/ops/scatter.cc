#include "src/prim/ops/scatter.h"

#include <algorithm>

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/scan.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

View TakeView(Values& values) { return std::get<View>(std::move(values[0])); }

Values Only(View view) {
  Values values;
  values.emplace_back(std::move(view));
  return values;
}

// Combines `values` into `into` at `window` plus `shift`.
View CombineWindow(Builder& b, View into, const Layout& window, const Scalar& shift,
                   const View& values, Combine combine) {
  if (combine == nullptr) return Update(b, std::move(into), window, values, shift);
  std::vector<Output> outputs;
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
  const View whole = into.With(Layout::RowMajor(into.shape()));
  if (ElementCount(extents) == 0) return into;
  Values result = ForEachPoint(b, extents, Only(into), [&](Scalars point, Values carried) {
    View target = TakeView(carried);
    const std::vector<Scalar> at = coordinates(point);
    if (axes == AxisRange(0, into.rank())) {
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
    return Only(
        CombineWindow(b, std::move(target), Squeeze(whole, axes).layout, shift, slice, combine));
  });
  return TakeView(result);
}

}  // namespace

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
  return PutEach(b, into, AxisRange(0, into.rank()), index.shape(), values, combine,
                 [&](Scalars point) {
                   std::vector<Scalar> at(point.begin(), point.end());
                   at[axis] = Cast(b.Extract(index, point), kIndex);
                   return at;
                 });
}

Views PutWindows(Builder& b, const Views& into, const View& offsets, const Layout& window,
                 const Views& values, absl::FunctionRef<std::vector<Scalar>(Scalars)> combine) {
  if (window.count() == 0 || into[0].count() == 0) return into;
  const auto put = [&](Scalars point, Values carried) {
    const Scalar offset = Cast(b.Extract(offsets, point), kIndex);
    const Scalar shift = Max(offset, 0);
    const auto merge = [&](std::vector<Scalar> elements, Scalars added) {
      elements.insert(elements.end(), added.begin(), added.end());
      std::vector<Scalar> merged = combine(elements);
      for (size_t i = 0; i < merged.size(); ++i) {
        merged[i] = Select(Lt(offset, 0), elements[i], merged[i]);
      }
      return merged;
    };
    if (window.count() == 1) {
      std::vector<Scalar> at(point.begin(), point.end());
      at.resize(values[0].rank());
      std::vector<Scalar> old;
      std::vector<Scalar> added;
      for (const Value& flat : carried) old.push_back(b.Extract(std::get<View>(flat), {&shift, 1}));
      for (const View& view : values) added.push_back(b.Extract(view, at));
      const std::vector<Scalar> merged = merge(old, added);
      for (size_t i = 0; i < carried.size(); ++i) {
        carried[i] = b.Insert(std::get<View>(std::move(carried[i])), {&shift, 1}, merged[i]);
      }
      return carried;
    }
    Views slices = values;
    for (View& slice : slices) {
      for (const Scalar& index : point) slice = Squeeze(b.Slice(slice, 0, index, 1), {0});
    }
    std::vector<Output> outputs;
    for (Value& flat : carried) outputs.push_back({std::get<View>(std::move(flat)), window, shift});
    Views updated = b.BuildNest(window.shape, std::move(slices), std::move(outputs),
                                [&](const auto& at) { return merge(at.accumulators, at.inputs); });
    std::ranges::move(updated, carried.begin());
    return carried;
  };
  Values flats;
  for (const View& view : into) flats.emplace_back(Flatten(b, view));
  Views results;
  for (const Value& flat : ForEachPoint(b, offsets.shape(), std::move(flats), put)) {
    results.push_back(b.Reshape(std::get<View>(flat), into[0].shape()));
  }
  return results;
}

}  // namespace runir::prim
