// Factorisations and triangular solves: StableHLO's ops, and the custom calls that JAX writes for
// LAPACK and for XLA.
#include "runtime/text.h"
#include "src/dialects/hlo/hlo.h"
#include "src/prim/ops/spectrum.h"
#include "src/prim/ops/triangular.h"

namespace runir::dialects::hlo {
namespace {

// A complex matrix acts as a real one of twice its size, in which a + bi is the block
// [[a, -b], [b, a]]. That keeps sums, products and, if the diagonal is real, triangles.
View AsRealMatrix(Builder& b, const View& pairs) {
  const int row = pairs.rank() - 3;
  const View blocks = Broadcast(Unsqueeze(pairs, row + 1),
                                prim::Replaced(Unsqueeze(pairs, row + 1).shape(), row + 1, 2));
  const View real = MapIndexed(
      b, blocks.shape(), {blocks, Flip(blocks, {row + 3})}, pairs.type, [&](Scalars e, Scalars at) {
        return Select(Eq(at[row + 1], 1), e[1], Select(Eq(at[row + 3], 1), -e[0], e[0]));
      });
  return Merge(b, Merge(b, real, row + 2, row + 4), row, row + 2);
}

// The inverse, from the first column of each block.
View AsComplexMatrix(const View& columns) {
  const int row = columns.rank() - 2;
  return Transpose(SplitAxis(columns, row, {columns.shape()[row] / 2, 2}), row + 1, row + 2);
}

// The matrices of an operand, which may be complex.
struct Matrices {
  int row() const { return x.rank() - (is_complex ? 3 : 2); }
  Matrices Transposed(bool wanted) const {
    return {wanted ? Transpose(x, row(), row() + 1) : x, is_complex};
  }

  View x;
  bool is_complex;
};

Matrices SquareOperand(const TensorCall& c) {
  const Dims sides = prim::Last(PartsOf(c, 0, 1)[0].shape(), 2);
  if (sides[0] != sides[1])
    FailInvalid("the matrices must be square, but are {}", DimsToString(sides));
  return {c[0], IsComplexOperand(c, 0)};
}

View CholeskyFactor(const TensorCall& c, bool is_lower) {
  Matrices a = SquareOperand(c).Transposed(!is_lower);
  const int64_t size = a.x.shape()[a.row()];
  if (a.is_complex) {
    // Of a block on the diagonal, only the real part counts.
    const View lower = MapIndexed(c.b, a.x.shape(), {a.x}, a.x.type, [&](Scalars e, Scalars at) {
      return OrZero(Ne(at[a.row()], at[a.row() + 1]) | Eq(at.back(), 0), e[0]);
    });
    a.x = AsComplexMatrix(Narrow(Cholesky(c.b, AsRealMatrix(c.b, lower)), a.row() + 1, 0, size, 2));
  } else {
    a.x = Cholesky(c.b, a.x);
  }
  return To(c.b, a.Transposed(!is_lower).x, c.type);
}

// SolveLower for pairs. Dividing each row by its diagonal makes that real.
View SolveLowerComplex(Builder& b, const View& lower, const View& sides, bool unit_diagonal) {
  const int row = lower.rank() - 3;
  const View diagonal =
      Unsqueeze(Transpose(Diagonal(lower, 0, row, row + 1), row, row + 1), row + 1);
  const auto divided = [&](const View& x) {
    if (unit_diagonal) return x;
    const Views parts = {PartOf(x, 0), PartOf(x, 1), PartOf(diagonal, 0), PartOf(diagonal, 1)};
    const auto part = [&](Scalar prim::Complex::* which) {
      return Compute(b, parts, kF64, [&](Scalars e) {
        return (prim::Complex{e[0], e[1]} / prim::Complex{e[2], e[3]}).*which;
      });
    };
    return PairUp(b, part(&prim::Complex::re), part(&prim::Complex::im));
  };
  const View below =
      MapIndexed(b, lower.shape(), {divided(lower)}, kF64,
                 [&](Scalars e, Scalars at) { return OrZero(Gt(at[row], at[row + 1]), e[0]); });
  const View columns = Merge(b, Transpose(divided(sides), row + 1, row + 2), row, row + 2);
  return AsComplexMatrix(SolveLower(b, AsRealMatrix(b, below), columns, true));
}

struct Triangle {
  bool is_left;
  bool is_lower;
  bool has_unit_diagonal;
  int form;  // As it is, transposed, or conjugated too.
};

View SolveTriangle(const TensorCall& c, const Triangle& triangle) {
  // x a = b is a' x' = b', and an upper matrix is a lower one with both its axes reversed.
  const bool is_left = triangle.is_left;
  const bool transposes = (triangle.form != 0) == is_left;
  Matrices a = SquareOperand(c).Transposed(transposes);
  if (IsComplexOperand(c, 1) != a.is_complex)
    FailInvalid("both operands must be complex, or neither");
  if (a.is_complex && triangle.form == 2) {
    a.x = MapIndexed(c.b, a.x.shape(), {a.x}, a.x.type,
                     [](Scalars e, Scalars at) { return Select(Eq(at.back(), 1), -e[0], e[0]); });
  }
  Matrices sides = Matrices{c.Ranked(1, a.x.rank()), a.is_complex}.Transposed(!is_left);
  const int row = a.row();
  CheckSameShape(c.context, prim::Part(a.x.shape(), 0, row + 1),
                 prim::Part(sides.x.shape(), 0, row + 1));
  const bool is_lower = triangle.is_lower != transposes;
  const Dims rows = is_lower ? Dims() : Dims{row};
  const auto solve = a.is_complex ? SolveLowerComplex : prim::SolveLower;
  sides.x = Flip(solve(c.b, is_lower ? a.x : Flip(a.x, {row, row + 1}), Flip(sides.x, rows),
                       triangle.has_unit_diagonal),
                 rows);
  return To(c.b, sides.Transposed(!is_left).x, c.type);
}

TensorResults TriangularSolve(TensorCall& c) {
  return SolveTriangle(c, {c.Flag("left_side"), c.Flag("lower"), c.Flag("unit_diagonal"),
                           c.Choice("transpose_a", "NO_TRANSPOSE TRANSPOSE ADJOINT")});
}

// The place of one of LAPACK's options among its `letters`.
int LetterOf(const TensorCall& c, std::string_view name, std::string_view letters) {
  const size_t place = letters.find(static_cast<char>(SettingOf(c.op, name).AsInt()));
  if (place == std::string_view::npos)
    FailUnsupported("'{}' is supported only as one of the letters {}", name, letters);
  return static_cast<int>(place);
}

bool IsLower(const TensorCall& c) { return LetterOf(c, "uplo", "UL") == 1; }

const View& RealMatrices(const TensorCall& c) {
  if (IsComplexOperand(c, 0)) FailUnsupported("this call is not supported on complex numbers");
  CheckedAxis(1, c[0].rank());
  return c[0];
}

// LAPACK's `info` for each matrix, where nothing can fail.
View Successes(const TensorCall& c) {
  return Zeros(c.b, kI32, prim::Part(c[0].shape(), 0, c[0].rank() - 2));
}

TensorResults Potrf(TensorCall& c) {
  const View factor = CholeskyFactor(c, IsLower(c));
  const View real = IsComplexOperand(c, 0) ? PartOf(factor, 0) : factor;
  const View is_positive = MapTo(c.b, {real}, kI32, [](Scalars e) { return Gt(e[0], 0); });
  return Views{factor, FirstZeroPivot(c.b, is_positive)};
}

TensorResults Trsm(TensorCall& c) {
  if (c.Has(2)) {  // Older releases pass a factor for the result, which is 1.
    const ScalarList factor = ReadElements(c.b, c[2]);
    if (factor.empty() || !IsKnownToBe(factor[0], 1) ||
        (factor.size() > 1 && !IsKnownToBe(factor[1], 0)))
      FailUnsupported("only a factor of 1 is supported");
  }
  return SolveTriangle(c, {LetterOf(c, "side", "RL") == 1, IsLower(c),
                           LetterOf(c, "diag", "NU") == 1, LetterOf(c, "trans_x", "NTC")});
}

TensorResults Getrf(TensorCall& c) {
  const prim::LuFactors lu = FactorLu(c.b, RealMatrices(c));
  return Views{lu.packed, MapTo(c.b, {lu.pivots}, kI32, [](Scalars e) { return e[0] + 1; }),
               FirstZeroPivot(c.b, lu.packed)};
}

TensorResults LuDecomposition(TensorCall& c) {
  const prim::LuFactors lu = FactorLu(c.b, RealMatrices(c));
  return Views{lu.packed, lu.pivots, lu.order};
}

TensorResults Geqrf(TensorCall& c) {
  const prim::Reflections qr = ReflectToUpper(c.b, RealMatrices(c));
  return Views{qr.packed, qr.taus};
}

TensorResults Orgqr(TensorCall& c) {
  const View& packed = RealMatrices(c);
  return MultiplyReflections(c.b, {packed, c.Ranked(1, packed.rank() - 1)}, packed.shape().back());
}

Views Eigenpairs(const TensorCall& c, bool is_lower) {
  RealMatrices(c);
  const auto [values, vectors] = Diagonalize(c.b, SquareOperand(c).Transposed(!is_lower).x);
  return {vectors, values};
}

TensorResults Syevd(TensorCall& c) {
  LetterOf(c, "mode", "V");
  Views results = Eigenpairs(c, IsLower(c));
  results.push_back(Successes(c));
  return results;
}

// The first of its settings, which commas separate, says whether to read the lower triangle.
TensorResults Eigh(TensorCall& c) {
  return Eigenpairs(c, c.op.attribute("backend_config").AsString().starts_with('1'));
}

// The first result is the operand's buffer, whose contents LAPACK leaves open.
TensorResults Gesdd(TensorCall& c) {
  const int mode = LetterOf(c, "mode", "SAN");
  const prim::SingularFactors svd = FactorSingular(c.b, RealMatrices(c), mode == 1);
  const auto vectors = [&](int result, const View& wanted) {
    const ir::Type type = c.context.result_type(result);
    return mode == 2 && type.has_static_shape() ? Zeros(c.b, c.type, ir::StoredShape(type))
                                                : wanted;
  };
  return Views{c[0], svd.values, vectors(2, svd.left), vectors(3, TransposeMatrices(svd.right)),
               Successes(c)};
}

// A name in lower case is LAPACK's routine, without the letter of its type.
constexpr TensorOpRow kFactorCalls[] = {
    {"potrf", 1, "", Potrf},    {"trsm", 3, "", Trsm},
    {"getrf", 1, "", Getrf},    {"LuDecomposition", 1, "", LuDecomposition},
    {"geqrf Qr", 1, "", Geqrf}, {"orgqr ProductOfElementaryHouseholderReflectors", 2, "", Orgqr},
    {"syevd", 1, "", Syevd},    {"Eigh", 1, "", Eigh},
    {"gesdd", 1, "", Gesdd},
};

constexpr TensorOpRow kFactorOps[] = {
    {"cholesky", 1, "lower",
     [](TensorCall& c) -> TensorResults { return CholeskyFactor(c, c.Flag("lower")); }},
    {"triangular_solve", 2, "left_side lower unit_diagonal transpose_a", TriangularSolve},
};

}  // namespace

const TensorOpRow* FindFactorCall(std::string_view target) {
  constexpr std::string_view kPrefix = "lapack_";
  constexpr std::string_view kSuffix = "_ffi";
  if (target.starts_with(kPrefix) && target.ends_with(kSuffix)) {
    target.remove_prefix(kPrefix.size() + 1);
    target.remove_suffix(std::min(kSuffix.size(), target.size()));
  } else if (target.empty() || target[0] >= 'a') {
    return nullptr;
  }
  for (const TensorOpRow& row : kFactorCalls) {
    if (std::ranges::count(SplitWords(row.names), target) > 0) return &row;
  }
  return nullptr;
}

void AddFactorOps(OpTable& table) { AddOpsOnPairs(table, kFactorOps); }

}  // namespace runir::dialects::hlo
