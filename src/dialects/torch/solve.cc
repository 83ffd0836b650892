// Determinants, inverses, linear systems and QR.
#include <cstdint>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/solve.h"
#include "src/prim/ops/triangular.h"

namespace runir::torch {
namespace {

using prim::Elimination;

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
  View sides = c["B"] ? c["B"].Tensor(1, kAnyRank) : Identity(c.b, {size, size});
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

Results Qr(Call& c) {
  const View matrix = c["A"].FloatTensor(2, kAnyRank);
  const int row = matrix.rank() - 2;
  const int mode = c["mode"].Choice({"complete", "reduced", "r"});
  const int64_t kept =
      mode == 0 ? matrix.shape()[row] : std::min(matrix.shape()[row], matrix.shape().back());
  const prim::Reflections qr = ReflectToUpper(c.b, matrix);
  const View rows = Narrow(qr.packed, row, 0, kept);
  return {mode == 2 ? Zeros(c.b, matrix.type, {0})
                    : To(c.b, MultiplyReflections(c.b, qr, kept), matrix.type),
          MapIndexed(c.b, rows.shape(), {rows}, matrix.type, [&](Scalars e, Scalars at) {
            return OrZero(Le(at[row], at[row + 1]), e[0]);
          })};
}

constexpr OpRow kSolveOps[] = {
    {"det linalg_det _linalg_det", "A", {Determinant, kDeterminant}},
    {"logdet", "A", {Determinant, kLogarithm}},
    {"slogdet linalg_slogdet _linalg_slogdet", "A", {Determinant, kSignAndLogarithm}},
    {"linalg_qr", "A mode", Qr},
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
