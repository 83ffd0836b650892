#include "src/prim/ops/scan.h"

#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/reduce.h"

namespace runir::prim {
namespace {

using Indices = std::vector<Scalar>;

Values LoopFrom(Builder& b, const Dims& extents, Indices& indices, size_t axis, Values carried,
                absl::FunctionRef<Values(Scalars, Values)> body) {
  if (axis == extents.size()) return body(indices, std::move(carried));
  return b.For(Scalar::Index(extents[axis]), std::move(carried), [&](Scalar index, Values values) {
    indices[axis] = std::move(index);
    return LoopFrom(b, extents, indices, axis + 1, std::move(values), body);
  });
}

}  // namespace

Values ForEachPoint(Builder& b, const Dims& extents, Values carried,
                    absl::FunctionRef<Values(Scalars indices, Values carried)> body) {
  if (ElementCount(extents) == 0) return carried;
  Indices indices(extents.size());
  return LoopFrom(b, extents, indices, 0, std::move(carried), body);
}

View Scan(Builder& b, const View& view, int axis, ScanStep step) {
  return Scan(b, view, axis, view.type, view.type, step);
}

// A reduction, with a second output that keeps each of its steps.
View Scan(Builder& b, const View& view, int axis, ElementType wide, ElementType type,
          ScanStep step) {
  const Dims& shape = view.shape();
  std::vector<Output> outputs = {ReducedOutput(Zeros(b, wide, {}), shape, {axis}),
                                 FreshOutput(b, type, shape)};
  const auto body = [&](const Builder::Point& point) -> std::vector<Scalar> {
    const Scalar element = Cast(point.inputs[0], wide);
    const Scalar next = std::get<Scalar>(b.If(
        Eq(point.indices[axis], 0), {}, [&](const Values&) { return Values{element}; },
        [&](const Values&) { return Values{step(point.accumulators[0], element)}; })[0]);
    return {next, Cast(next.WithType(wide), type)};
  };
  return b.BuildNest(shape, {view}, std::move(outputs), body)[1];
}

View CumulativeSum(Builder& b, const View& x, int axis) {
  const ElementType wide = x.type.is_float() ? kF64 : kSignedI64;
  return Scan(b, x, axis, wide, wide, Accumulate);
}

}  // namespace runir::prim
