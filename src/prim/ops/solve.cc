#include "src/prim/ops/solve.h"

#include "src/prim/ops/constants.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/triangular.h"
#include "src/prim/ops/views.h"

namespace runir::prim {

Elimination Solve(Builder& b, const View& matrix, const View& sides) {
  const Dims batch = BroadcastShapes(Part(matrix.shape(), 0, matrix.rank() - 2),
                                     Part(sides.shape(), 0, sides.rank() - 2));
  const int row = std::ssize(batch);
  const Dims shape = Join(batch, Last(sides.shape(), 2));
  CheckShape("the rows of the right-hand sides", {shape[row]}, Last(matrix.shape(), 1));
  const LuFactors lu = FactorLu(b, Broadcast(matrix, Join(batch, Last(matrix.shape(), 2))));
  const View swapped = GatherElements(b, Broadcast(sides, shape), row,
                                      Broadcast(Unsqueeze(lu.order, row + 1), shape));
  const View diagonal = Diagonal(lu.packed, 0, row, row + 1);
  const View signs = MapTo(b, {diagonal, lu.pivots, Iota(b, shape[row])}, kF64, [](Scalars e) {
    return Select(Eq(Cast(e[1], kSignedI64), e[2]), Sign(e[0]), -Sign(e[0]));
  });
  return {SolveUpper(b, lu.packed, SolveLower(b, lu.packed, swapped, true)),
          Squeeze(Product(b, signs, {row}), {row}),
          Squeeze(SumOf(b, {diagonal}, {row}, [](Scalars e) { return Log(Abs(e[0])); }), {row}),
          FirstZeroPivot(b, lu.packed)};
}

}  // namespace runir::prim
