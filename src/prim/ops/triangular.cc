#include "src/prim/ops/triangular.h"

#include "src/prim/ops/elements.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// Replaces `x` by `step` of it, for each of its rows in turn.
View Eliminate(Builder& b, const View& x,
               absl::FunctionRef<View(const Scalar& k, const View& x)> step) {
  if (x.count() == 0) return To(b, x, kF64);
  return std::get<View>(b.For(Scalar::Index(x.shape()[x.rank() - 2]), {To(b, x, kF64)},
                              [&](const Scalar& k, Values carried) {
                                return Values{step(k, std::get<View>(carried[0]))};
                              })[0]);
}

}  // namespace

View Cholesky(Builder& b, const View& a) {
  const int row = a.rank() - 2;
  return Eliminate(b, a, [&](const Scalar& k, const View& x) {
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
  return Eliminate(b, sides, [&](const Scalar& k, const View& x) {
    const View column = b.Slice(a, row + 1, k, 1);
    const Views inputs = {x, column, b.Slice(x, row, k, 1), b.Slice(column, row, k, 1)};
    return MapIndexed(b, x.shape(), inputs, kF64, [&](Scalars e, Scalars at) {
      const Scalar solved = unit_diagonal ? e[2] : e[2] / e[3];
      return Select(Lt(at[row], k), e[0], Select(Eq(at[row], k), solved, e[0] - e[1] * solved));
    });
  });
}

}  // namespace runir::prim
