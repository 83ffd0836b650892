#include "src/prim/ops/reduce.h"

#include <cmath>

#include "src/prim/ops/constants.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// Frameworks sum pairwise, and the interpreter in order. Beyond this many terms, f32 would lose
// visibly more accuracy than they do.
constexpr int64_t kLongestF32Sum = 8192;

View WideSum(Builder& b, const Views& inputs, const Dims& axes, Element term) {
  const ElementType type = ComputeType(inputs[0].type);
  const int64_t count = CountAlong(Broadcast(inputs[0], CommonShape(inputs)), axes);
  const ElementType wide = type == kF32 && count > kLongestF32Sum ? kF64 : type;
  return Reduce(b, inputs, axes, Scalar::Int(wide, 0), [&](const Scalar& sum, Scalars e) {
    return sum + Cast(term(CastAll(e, type)), wide);
  });
}

Scalar FirstElement(Scalars elements) { return elements[0]; }

}  // namespace

Output ReducedOutput(const View& init, const Dims& extents, const Dims& axes) {
  Dims shape = extents;
  for (const int64_t axis : axes) {
    CheckAxis(extents, axis);
    shape[axis] = 1;
  }
  return {Broadcast(init, shape), Layout::RowMajor(shape).BroadcastTo(extents)};
}

View Reduce(Builder& b, std::span<const View> inputs, const Dims& axes, const Scalar& init,
            absl::FunctionRef<Scalar(const Scalar& so_far, Scalars elements)> step) {
  const Dims extents = CommonShape(inputs);
  return BuildOne(
      b, BroadcastAll(inputs, extents), ReducedOutput(b.Splat(init, {}), extents, axes),
      [&](const Builder::Point& point) { return step(point.accumulators[0], point.inputs); });
}

View SumOf(Builder& b, const Views& inputs, const Dims& axes, Element term) {
  return To(b, WideSum(b, inputs, axes, term), ComputeType(inputs[0].type));
}

View MeanOf(Builder& b, const Views& inputs, const Dims& axes, Element term) {
  const int64_t count = CountAlong(Broadcast(inputs[0], CommonShape(inputs)), axes);
  return MapTo(b, {WideSum(b, inputs, axes, term)}, ComputeType(inputs[0].type),
               [&](Scalars e) { return e[0] / count; });
}

View Sum(Builder& b, const View& x, const Dims& axes) { return SumOf(b, {x}, axes, FirstElement); }

View Mean(Builder& b, const View& x, const Dims& axes) {
  return MeanOf(b, {x}, axes, FirstElement);
}

View Greatest(Builder& b, const View& x, const Dims& axes) {
  return Reduce(b, Views{x}, axes, Lowest(x.type),
                [](const Scalar& most, Scalars e) { return Max(most, e[0]); });
}

View Least(Builder& b, const View& x, const Dims& axes) {
  return Reduce(b, Views{x}, axes, Highest(x.type),
                [](const Scalar& least, Scalars e) { return Min(least, e[0]); });
}

View Product(Builder& b, const View& x, const Dims& axes) {
  const View wide = Widen(b, x);
  return Reduce(b, Views{wide}, axes, Scalar::Int(wide.type, 1),
                [](const Scalar& so_far, Scalars e) { return so_far * e[0]; });
}

View Norm(Builder& b, const View& x, const Dims& axes, double p) {
  const ElementType type = ComputeType(x.type);
  if (std::isinf(p)) {
    const View magnitudes = Compute(b, {x}, type, [](Scalars e) { return Abs(e[0]); });
    return p > 0 ? Greatest(b, magnitudes, axes) : Least(b, magnitudes, axes);
  }
  const View sum = SumOf(b, {x}, axes, [&](Scalars e) {
    if (p == 0) return Cast(Ne(e[0], 0), type);
    return p == 2 ? Square(e[0]) : Power(Abs(e[0]), Like(e[0], p));
  });
  if (p == 0 || p == 1) return sum;
  return MapTo(b, {sum}, type, [&](Scalars e) { return Power(e[0], Like(e[0], 1 / p)); });
}

View PositionOfBest(Builder& b, const View& x, const View& position, const Dims& axes,
                    absl::FunctionRef<Scalar(const Scalar& element, const Scalar& best)> beats) {
  const Dims& extents = x.shape();
  return b.BuildNest(
      extents, {x, Broadcast(position, extents)},
      {ReducedOutput(Full(b, {}, x.type, 0), extents, axes),
       ReducedOutput(Full(b, {}, position.type, -1), extents, axes)},
      [&](const Builder::Point& point) {
        const std::vector<Scalar>& next = point.inputs;
        const std::vector<Scalar>& best = point.accumulators;
        const Scalar wins = Ge(next[1], 0) & (Lt(best[1], 0) | beats(next[0], best[0]));
        return std::vector{Select(wins, next[0], best[0]), Select(wins, next[1], best[1])};
      })[1];
}

View PositionOfExtreme(Builder& b, const View& x, const Dims& axes, bool greatest) {
  Dims shape(x.rank(), 1);
  for (int64_t axis : axes) shape[axis] = x.shape()[axis];
  const View position = b.Reshape(Iota(b, ElementCount(shape)), shape);
  return PositionOfBest(b, x, position, axes, [&](const Scalar& element, const Scalar& best) {
    return Eq(best, best) & Not(greatest ? Le(element, best) : Ge(element, best));
  });
}

}  // namespace runir::prim
