#include "src/prim/ops/triangular.h"

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/elements.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// Replaces `x` by `step` of it, for each k below `count` in turn.
View Eliminate(Builder& b, const View& x, int64_t count,
               absl::FunctionRef<View(const Scalar& k, const View& x)> step) {
  if (x.count() == 0 || count == 0) return To(b, x, kF64);
  return std::get<View>(
      b.For(Scalar::Index(count), {To(b, x, kF64)}, [&](const Scalar& k, Values carried) {
        return Values{step(k, std::get<View>(carried[0]))};
      })[0]);
}

int64_t DiagonalLength(const View& a) { return std::ranges::min(Last(a.shape(), 2)); }

// Reflector k, from the `column` that holds it below its diagonal.
View ReflectorIn(Builder& b, const View& column, const Scalar& k) {
  const int row = column.rank() - 2;
  return MapIndexed(b, column.shape(), {column}, kF64, [&](Scalars e, Scalars at) {
    return Select(Gt(at[row], k), e[0], Cast(Eq(at[row], k), kF64));
  });
}

View Reflect(Builder& b, const View& x, const View& reflector, const View& tau) {
  return MapTo(b, {x, reflector, Contract(b, reflector, x, {x.rank() - 2}, kF64), tau}, kF64,
               [](Scalars e) { return e[0] - e[3] * e[1] * e[2]; });
}

}  // namespace

View Identity(Builder& b, const Dims& shape) {
  return MapIndexed(b, shape, {}, kF64,
                    [](Scalars, Scalars at) { return Eq(at[at.size() - 2], at.back()); });
}

View ScaleAlong(Builder& b, const View& x, const Dims& axes) {
  return Reduce(b, Views{x}, axes, Scalar::Float(kF64, 1e-300), [](const Scalar& most, Scalars e) {
    return Max(most, Min(Abs(Cast(e[0], kF64)), 1e300));
  });
}

View FirstZeroPivot(Builder& b, const View& a) {
  const int row = a.rank() - 2;
  const int64_t count = DiagonalLength(a);
  const View diagonal = Diagonal(a, 0, row, row + 1);
  const View first =
      Reduce(b, Views{diagonal, Iota(b, count)}, {row}, Scalar::Int(kI32, 0),
             [](const Scalar& so_far, Scalars e) {
               return Select(Eq(so_far, 0) & Eq(e[0], 0), Cast(e[1], kI32) + 1, so_far);
             });
  return Squeeze(first, {row});
}

View Cholesky(Builder& b, const View& a) {
  const int row = a.rank() - 2;
  return Eliminate(b, a, a.shape()[row], [&](const Scalar& k, const View& x) {
    const View column = b.Slice(x, row + 1, k, 1);
    const Views inputs = {x, column, TransposeMatrices(column), b.Slice(column, row, k, 1)};
    return MapIndexed(b, x.shape(), inputs, kF64, [&](Scalars e, Scalars at) {
      const Scalar later = Select(Eq(at[row + 1], k), e[0] / Sqrt(e[3]), e[0] - e[1] * e[2] / e[3]);
      return OrZero(Ge(at[row], at[row + 1]), Select(Lt(at[row + 1], k), e[0], later));
    });
  });
}

View SolveLower(Builder& b, const View& lower, const View& sides, bool unit_diagonal) {
  const int row = sides.rank() - 2;
  const View a = To(b, lower, kF64);
  return Eliminate(b, sides, sides.shape()[row], [&](const Scalar& k, const View& x) {
    const View column = b.Slice(a, row + 1, k, 1);
    const Views inputs = {x, column, b.Slice(x, row, k, 1), b.Slice(column, row, k, 1)};
    return MapIndexed(b, x.shape(), inputs, kF64, [&](Scalars e, Scalars at) {
      const Scalar solved = unit_diagonal ? e[2] : e[2] / e[3];
      return Select(Lt(at[row], k), e[0], Select(Eq(at[row], k), solved, e[0] - e[1] * solved));
    });
  });
}

View SolveUpper(Builder& b, const View& upper, const View& sides) {
  const int row = sides.rank() - 2;
  return Flip(SolveLower(b, Flip(upper, {row, row + 1}), Flip(sides, {row}), false), {row});
}

// Two further columns ride along: each row's first position, and each step's pivot.
LuFactors FactorLu(Builder& b, const View& a) {
  const int row = a.rank() - 2;
  const int64_t columns = a.shape().back();
  const View positions = MapIndexed(b, Replaced(a.shape(), row + 1, 2), {}, kF64,
                                    [&](Scalars, Scalars at) { return at[row]; });
  const auto step = [&](const Scalar& k, const View& before) {
    const View candidates = b.Slice(before, row + 1, k, 1);
    const View sizes = MapIndexed(
        b, candidates.shape(), {candidates}, kF64,
        [&](Scalars e, Scalars at) { return Select(Lt(at[row], k), Like(e[0], -1), Abs(e[0])); });
    const View pivot = To(b, PositionOfExtreme(b, sizes, {row}, true), kIndex);
    const View order = MapIndexed(b, sizes.shape(), {pivot}, kIndex, [&](Scalars e, Scalars at) {
      return Select(Eq(at[row], k), e[0], Select(Eq(at[row], e[0]), k, at[row]));
    });
    const View x = GatherElements(b, before, row, Broadcast(order, before.shape()));
    const View column = b.Slice(x, row + 1, k, 1);
    const Views inputs = {x, column, b.Slice(x, row, k, 1), b.Slice(column, row, k, 1), pivot};
    return MapIndexed(b, x.shape(), inputs, kF64, [&](Scalars e, Scalars at) {
      const Scalar& j = at[row + 1];
      const Scalar factor = Select(Eq(e[3], 0), e[1], e[1] / e[3]);
      const Scalar reduced = Select(Eq(j, k), factor, e[0] - factor * e[2]);
      return Select(Gt(at[row], k) & Ge(j, k) & Lt(j, columns), reduced,
                    Select(Eq(at[row], k) & Gt(j, columns), Cast(e[4], kF64), e[0]));
    });
  };
  const int64_t count = DiagonalLength(a);
  const View all = Eliminate(b, Concat(b, Views{To(b, a, kF64), positions}, row + 1), count, step);
  const auto extra = [&](int64_t which) {
    return To(b, Squeeze(Narrow(all, row + 1, columns + which, 1), {row + 1}), kI32);
  };
  return {Narrow(all, row + 1, 0, columns), Narrow(extra(1), row, 0, count), extra(0)};
}

// A further column holds each reflector's tau.
Reflections ReflectToUpper(Builder& b, const View& a) {
  const int row = a.rank() - 2;
  const int64_t columns = a.shape().back();
  const auto step = [&](const Scalar& k, const View& x) {
    const View column = b.Slice(x, row + 1, k, 1);
    const View pivot = b.Slice(column, row, k, 1);
    const View below = MapIndexed(b, column.shape(), {column}, kF64, [&](Scalars e, Scalars at) {
      return OrZero(Gt(at[row], k), e[0]);
    });
    const View reflects = Reduce(b, Views{below}, {row}, Scalar::Bool(false),
                                 [](const Scalar& any, Scalars e) { return any | Ne(e[0], 0); });
    const View scale = ScaleAlong(b, Concat(b, Views{pivot, below}, row), {row});
    const View squares =
        SumOf(b, {below, scale}, {row}, [](Scalars e) { return Square(e[0] / e[1]); });
    // The new diagonal element. A column with nothing below its pivot is left as it is.
    const View top = MapTo(b, {pivot, reflects, scale, squares}, kF64, [](Scalars e) {
      const Scalar length = e[2] * Sqrt(Square(e[0] / e[2]) + e[3]);
      return Select(e[1], -Apply(ScalarOp::kCopySign, length, e[0]), e[0]);
    });
    const View tau = MapTo(b, {pivot, top, reflects}, kF64,
                           [](Scalars e) { return OrZero(e[2], (e[1] - e[0]) / e[1]); });
    const View scaled = MapTo(b, {below, pivot, top, reflects}, kF64,
                              [](Scalars e) { return OrZero(e[3], e[0] / (e[1] - e[2])); });
    const Views inputs = {x, Reflect(b, x, ReflectorIn(b, scaled, k), tau), scaled, top, tau};
    return MapIndexed(b, x.shape(), inputs, kF64, [&](Scalars e, Scalars at) {
      const Scalar& j = at[row + 1];
      const Scalar own = Select(Eq(at[row], k), e[3], e[2]);
      const Scalar last = Select(Eq(at[row], k), e[4], e[0]);
      return Select(Lt(at[row], k) | Lt(j, k), e[0],
                    Select(Eq(j, k), own, Select(Eq(j, columns), last, e[1])));
    });
  };
  const int64_t count = DiagonalLength(a);
  const View all = Eliminate(b, WithExtent(b, a, row + 1, columns + 1), count, step);
  return {Narrow(all, row + 1, 0, columns),
          Narrow(Squeeze(Narrow(all, row + 1, columns, 1), {row + 1}), row, 0, count)};
}

View MultiplyReflections(Builder& b, const Reflections& reflections, int64_t columns) {
  const View packed = To(b, reflections.packed, kF64);
  const int row = packed.rank() - 2;
  const View taus = Unsqueeze(To(b, reflections.taus, kF64), row);
  const int64_t count = taus.shape().back();
  return Eliminate(b, Identity(b, Replaced(packed.shape(), row + 1, columns)), count,
                   [&](const Scalar& trip, const View& x) {
                     const Scalar k = count - 1 - trip;
                     return Reflect(b, x, ReflectorIn(b, b.Slice(packed, row + 1, k, 1), k),
                                    b.Slice(taus, row + 1, k, 1));
                   });
}

}  // namespace runir::prim
