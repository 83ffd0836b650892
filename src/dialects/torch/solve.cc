// Determinants, inverses and linear systems, by Gauss-Jordan elimination with row pivoting. Columns
// are unrolled, since models only hold small matrices, such as those of cameras.
#include <cstdint>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/gather.h"

namespace runir::torch {
namespace {

// All of these have the operands' common batch shape, and are in f64.
struct Elimination {
  View solution;
  View sign;           // Of the determinant,
  View log_magnitude;  // and the logarithm of its absolute value.
  View first_zero;     // The first column that has no pivot, from 1; else 0.
};

// `rows` is [batch, n, n + k]: a matrix, and beside it the right-hand sides.
Elimination Eliminate(Builder& b, View rows) {
  const Dims shape = rows.shape();
  const Dims each = {shape[0], 1, 1};
  const int64_t size = shape[1];
  Elimination result = {{}, Full(b, each, kF64, 1), Full(b, each, kF64, 0), Full(b, each, kInt, 0)};
  for (int64_t k = 0; k < size; ++k) {
    const View offset = PositionOfBest(
        b, Narrow(Narrow(rows, 2, k, 1), 1, k, size - k), Unsqueeze(Iota(b, size - k), 1), {1},
        [](const Scalar& x, const Scalar& best) { return Gt(Abs(x), Abs(best)); });
    const View order =
        MapIndexed(b, {shape[0], size, 1}, {offset}, kLong, [&](Scalars e, Scalars at) {
          const Scalar row = Cast(at[1], kLong);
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
    result.first_zero = MapTo(b, {result.first_zero, pivot}, kInt, [&](Scalars e) {
      return Select(Eq(e[0], 0) & Eq(e[1], 0), Like(e[0], k + 1), e[0]);
    });
  }
  result.solution = Narrow(rows, 2, size, shape[2] - size);
  return result;
}

Elimination Solve(Builder& b, const View& matrix, const View& sides) {
  const Dims batch = prim::BroadcastShapes(Part(matrix.shape(), 0, matrix.rank() - 2),
                                           Part(sides.shape(), 0, sides.rank() - 2));
  Views parts;
  for (const View& part : {matrix, sides}) {
    const View wide = Broadcast(To(b, part, kF64), Join(batch, Last(part.shape(), 2)));
    parts.push_back(Merge(b, wide, 0, wide.rank() - 2));
  }
  const Elimination flat = Eliminate(b, prim::Concat(b, parts, 2));
  return {b.Reshape(flat.solution, Join(batch, Last(sides.shape(), 2))),
          b.Reshape(flat.sign, batch), b.Reshape(flat.log_magnitude, batch),
          b.Reshape(flat.first_zero, batch)};
}

View SquareMatrices(Call& c) {
  View matrix = c["A"].FloatTensor(2, kAnyRank);
  if (Last(matrix.shape(), 2)[0] != matrix.shape().back()) c["A"].Invalid("must be square");
  return matrix;
}

enum DeterminantKind { kDeterminant, kLogarithm, kSignAndLogarithm };

Results Determinant(Call& c, int kind) {
  const View matrix = SquareMatrices(c);
  const Elimination e = Solve(c.b, matrix, Narrow(matrix, matrix.rank() - 1, 0, 0));
  if (kind == kSignAndLogarithm) {
    return WithoutInternals(c,
                            {To(c.b, e.sign, matrix.type), To(c.b, e.log_magnitude, matrix.type)});
  }
  return WithoutInternals(c, MapTo(c.b, {e.sign, e.log_magnitude}, matrix.type, [&](Scalars x) {
                            return kind == kLogarithm ? Log(x[0]) + x[1] : x[0] * Exp(x[1]);
                          }));
}

// PyTorch's result for a singular matrix is unspecified, so it is a fault even if unchecked.
void AssertRegular(Builder& b, const View& first_zero) {
  const View worst = Greatest(b, Flatten(b, first_zero), {0});
  const Scalar at[] = {Scalar()};
  b.Assert(Le(b.Extract(worst, at), 0), "the matrix is singular");
}

Results SolveOrInvert(Call& c) {
  const View matrix = SquareMatrices(c);
  const int last = matrix.rank() - 1;
  const int64_t size = matrix.shape().back();
  View sides = c["B"] ? c["B"].Tensor(1, kAnyRank)
                      : MapIndexed(c.b, {size, size}, {}, kF64,
                                   [](Scalars, Scalars at) { return Eq(at[0], at[1]); });
  const bool are_vectors =
      c["B"] && (sides.rank() == 1 || sides.shape() == Part(matrix.shape(), 0, last));
  if (are_vectors) sides = Unsqueeze(sides, sides.rank());
  const bool from_right = c["left"] && !c["left"].Bool();
  const auto oriented = [&](const View& x) { return from_right ? TransposeMatrices(x) : x; };
  const Elimination e = Solve(c.b, oriented(matrix), oriented(sides));
  AssertRegular(c.b, e.first_zero);
  const View solution = To(c.b, oriented(e.solution), matrix.type);
  Results results = are_vectors ? Squeeze(solution, {solution.rank() - 1}) : solution;
  if (!c["check_errors"]) return results;
  // The last result holds each matrix's error code.
  results = WithoutInternals(c, std::move(results), 1);
  results.values.emplace_back(Full(c.b, Part(matrix.shape(), 0, last - 1), kInt, 0));
  return results;
}

constexpr OpRow kSolveOps[] = {
    {"det linalg_det _linalg_det", "A", {Determinant, kDeterminant}},
    {"logdet", "A", {Determinant, kLogarithm}},
    {"slogdet linalg_slogdet _linalg_slogdet", "A", {Determinant, kSignAndLogarithm}},
    {"inverse linalg_inv", "A", SolveOrInvert},
    {"linalg_inv_ex", "A check_errors", SolveOrInvert},
    {"linalg_solve", "A B left", SolveOrInvert},
    {"linalg_solve_ex _linalg_solve_ex", "A B left check_errors", SolveOrInvert},
    {"_linalg_check_errors", "info api_name is_matrix",
     [](Call& c) {
       AssertRegular(c.b, c["info"].IndexTensor());
       return Results();
     }},
};

}  // namespace

void AddSolveOps(OpSet& ops) { ops.Add(kSolveOps, kComputes, Strides::kUnknown); }

}  // namespace runir::torch
