#include "src/prim/ops/spectrum.h"

#include <cmath>

#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/elements.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/sort.h"
#include "src/prim/ops/triangular.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// Convergence is quadratic, and takes about ten sweeps. Columns that are only noise never settle.
constexpr int kMostSweeps = 30;
// Two columns count as orthogonal if the cosine between them is below this.
constexpr double kLeastCosine = 1e-14;

View SquaredLengths(Builder& b, const View& x, int axis) {
  return SumOf(b, {x}, {axis}, [](Scalars e) { return Square(e[0]); });
}

// Each matrix over its greatest magnitude, which changes none of its vectors.
View Rescaled(Builder& b, const View& a) {
  return MapTo(b, {a, ScaleAlong(b, a, {a.rank() - 2, a.rank() - 1})}, kF64,
               [](Scalars e) { return e[0] / e[1]; });
}

// Turns each row of `x` and its partner so that their first `width` elements become orthogonal. In
// round r, row i meets row r - i, modulo the rows, so that as many rounds bring all pairs together.
// Also gives whether any turned.
std::pair<View, Scalar> RotatePairs(Builder& b, const View& x, int64_t width, const Scalar& round) {
  const int row = x.rank() - 2;
  const int64_t count = x.shape()[row];
  const auto partner = [&](const Scalar& i) { return (round + count - i) % count; };
  const View other =
      Take(b, x, row, Generate(b, {count}, kIndex, [&](Scalars at) { return partner(at[0]); }));
  const Views sides = {Narrow(x, row + 1, 0, width), Narrow(other, row + 1, 0, width)};
  const Views sums = {SquaredLengths(b, sides[0], row + 1), SquaredLengths(b, sides[1], row + 1),
                      SumOf(b, sides, {row + 1}, [](Scalars e) { return e[0] * e[1]; })};
  const View tangent = MapIndexed(b, sums[0].shape(), sums, kF64, [&](Scalars e, Scalars at) {
    // Both rows of a pair take the angle that the first of them finds, with opposite signs.
    const Scalar side = Cast(Sign(partner(at[row]) - at[row]), kF64);
    const Scalar slope = side * (e[1] - e[0]) / (2 * e[2]);
    const Scalar size = side / (Abs(slope) + Sqrt(1 + Square(slope)));
    return OrZero(Gt(Abs(e[2]), kLeastCosine * Sqrt(e[0]) * Sqrt(e[1])),
                  Select(Lt(slope, 0), -size, size));
  });
  const View cosine = MapTo(b, {tangent}, kF64, [](Scalars e) { return Rsqrt(1 + Square(e[0])); });
  const View turned = Reduce(b, Views{Flatten(b, tangent)}, {0}, Scalar::Bool(false),
                             [](const Scalar& any, Scalars e) { return any | Ne(e[0], 0); });
  return {MapTo(b, {x, other, tangent, cosine}, kF64,
                [](Scalars e) { return e[3] * (e[0] - e[2] * e[1]); }),
          b.Extract(turned, std::array{Scalar()})};
}

// The orthogonal matrix v for which the columns of a * v are orthogonal and ever shorter, or NaNs
// unless `a` is finite. This is Jacobi's one-sided method, on the transpose of `a` with an identity
// beside it.
View OrthogonalizingTurn(Builder& b, const View& a) {
  const int row = a.rank() - 2;
  const int64_t width = a.shape()[row];
  const int64_t count = a.shape().back();
  View identity = Identity(b, Replaced(a.shape(), row, count));
  if (a.count() == 0) return identity;
  const auto sweep = [&](Values state) {
    Values next = b.For(Scalar::Index(count), {std::move(state[0]), Scalar::Bool(false)},
                        [&](const Scalar& round, Values carried) {
                          auto [x, turned] =
                              RotatePairs(b, std::get<View>(carried[0]), width, round);
                          return Values{std::move(x), std::get<Scalar>(carried[1]) | turned};
                        });
    next.emplace_back(std::get<Scalar>(state[2]) + 1);
    return next;
  };
  const View start = Concat(b, Views{TransposeMatrices(a), identity}, row + 1);
  const View x = std::get<View>(b.While(
      {start, Scalar::Bool(true), Scalar()},
      [](Values state) {
        const Scalar goes_on =
            std::get<Scalar>(state[1]) & Lt(std::get<Scalar>(state[2]), kMostSweeps);
        return std::pair(goes_on, std::move(state));
      },
      sweep)[0]);
  const View lengths = SquaredLengths(b, Narrow(x, row + 1, 0, width), row + 1);
  const View order = OrderByKey(b, SortKeys(b, lengths, /*descending=*/true), row, count);
  const View turn = MapTo(
      b, {Narrow(x, row + 1, width, count), Sum(b, lengths, {row})}, kF64,
      [](Scalars e) { return Select(IsNan(e[1]) | IsInf(e[1]), Like(e[0], std::nan("")), e[0]); });
  return TransposeMatrices(GatherElements(b, turn, row, Broadcast(order, turn.shape())));
}

}  // namespace

// Orthogonal columns have a diagonal R, and Q completes them to a basis, should some be zero.
SingularFactors FactorSingular(Builder& b, const View& a, bool is_full) {
  const int row = a.rank() - 2;
  const int64_t rows = a.shape()[row];
  const int64_t columns = a.shape().back();
  if (rows < columns) {
    SingularFactors factors = FactorSingular(b, TransposeMatrices(a), is_full);
    std::swap(factors.left, factors.right);
    return factors;
  }
  const View wide = To(b, a, kF64);
  const View turn = OrthogonalizingTurn(b, Rescaled(b, wide));
  const Reflections qr = ReflectToUpper(b, BatchMatmul(b, wide, turn, kF64));
  const View diagonal = Diagonal(qr.packed, 0, row, row + 1);
  return {MultiplyReflections(b, qr, is_full ? rows : columns),
          MapTo(b, {diagonal}, kF64, [](Scalars e) { return Abs(e[0]); }),
          MapTo(b, {turn, Unsqueeze(diagonal, row)}, kF64,
                [](Scalars e) { return Select(Lt(e[1], 0), -e[0], e[0]); })};
}

// Adding twice the norm to the diagonal leaves no eigenvalue negative, so that the eigenvectors are
// the singular vectors. The sum rounds small eigenvalues together, so they are sorted without it.
std::pair<View, View> Diagonalize(Builder& b, const View& lower) {
  const int row = lower.rank() - 2;
  const View a = MapIndexed(
      b, lower.shape(), {lower, TransposeMatrices(lower)}, kF64,
      [&](Scalars e, Scalars at) { return Select(Ge(at[row], at[row + 1]), e[0], e[1]); });
  const View unit = Rescaled(b, a);
  const View shifted = MapTo(b, {unit, Identity(b, a.shape()), Norm(b, unit, {row, row + 1}, 2)},
                             kF64, [](Scalars e) { return e[0] + 2 * e[1] * e[2]; });
  const View vectors = OrthogonalizingTurn(b, shifted);
  const View values = SumOf(b, {vectors, BatchMatmul(b, a, vectors, kF64)}, {row},
                            [](Scalars e) { return e[0] * e[1]; });
  const View order =
      OrderByKey(b, SortKeys(b, values, /*descending=*/false), row + 1, a.shape().back());
  return {Squeeze(Reorder(b, values, row + 1, order), {row}),
          GatherElements(b, vectors, row + 1, Broadcast(order, vectors.shape()))};
}

}  // namespace runir::prim
