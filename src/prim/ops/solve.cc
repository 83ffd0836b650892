#include "src/prim/ops/solve.h"

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// `rows` is [batch, n, n + k]: a matrix, and beside it the right-hand sides.
Elimination EliminateRows(Builder& b, View rows) {
  const Dims shape = rows.shape();
  const Dims each = {shape[0], 1, 1};
  const int64_t size = shape[1];
  Elimination result = {{}, Full(b, each, kF64, 1), Full(b, each, kF64, 0), Full(b, each, kI32, 0)};
  for (int64_t k = 0; k < size; ++k) {
    const View offset = PositionOfBest(
        b, Narrow(Narrow(rows, 2, k, 1), 1, k, size - k), Unsqueeze(Iota(b, size - k), 1), {1},
        [](const Scalar& x, const Scalar& best) { return Gt(Abs(x), Abs(best)); });
    const View order =
        MapIndexed(b, {shape[0], size, 1}, {offset}, kSignedI64, [&](Scalars e, Scalars at) {
          const Scalar row = Cast(at[1], kSignedI64);
          return Select(Eq(row, k), k + e[0], Select(Eq(row, k + e[0]), Like(row, k), row));
        });
    rows = GatherElements(b, rows, 1, Broadcast(order, shape));
    const View pivot_row = Narrow(rows, 1, k, 1);
    const View pivot = Narrow(pivot_row, 2, k, 1);
    rows = MapIndexed(b, shape, {rows, pivot_row, pivot, Narrow(rows, 2, k, 1)}, kF64,
                      [&](Scalars e, Scalars at) {
                        const Scalar unit = OrZero(Ne(e[2], 0), e[1] / e[2]);
                        return Select(Eq(at[1], k), unit, e[0] - e[3] * unit);
                      });
    result.sign = MapTo(b, {result.sign, pivot, offset}, kF64,
                        [](Scalars e) { return Select(Eq(e[2], 0), e[0], -e[0]) * Sign(e[1]); });
    result.log_magnitude = MapTo(b, {result.log_magnitude, pivot}, kF64,
                                 [](Scalars e) { return e[0] + Log(Abs(e[1])); });
    result.first_zero = MapTo(b, {result.first_zero, pivot}, kI32, [&](Scalars e) {
      return Select(Eq(e[0], 0) & Eq(e[1], 0), Like(e[0], k + 1), e[0]);
    });
  }
  result.solution = Narrow(rows, 2, size, shape[2] - size);
  return result;
}

}  // namespace

Elimination Solve(Builder& b, const View& matrix, const View& sides) {
  const Dims batch = BroadcastShapes(Part(matrix.shape(), 0, matrix.rank() - 2),
                                     Part(sides.shape(), 0, sides.rank() - 2));
  Views parts;
  for (const View& part : {matrix, sides}) {
    const View wide = Broadcast(To(b, part, kF64), Join(batch, Last(part.shape(), 2)));
    parts.push_back(Merge(b, wide, 0, wide.rank() - 2));
  }
  const Elimination flat = EliminateRows(b, Concat(b, parts, 2));
  return {b.Reshape(flat.solution, Join(batch, Last(sides.shape(), 2))),
          b.Reshape(flat.sign, batch), b.Reshape(flat.log_magnitude, batch),
          b.Reshape(flat.first_zero, batch)};
}

}  // namespace runir::prim
