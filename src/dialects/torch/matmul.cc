// Products of vectors, matrices and tensors. Each is one contraction over views of its operands.
#include <algorithm>
#include <cctype>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/einsum.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/matmul.h"

namespace runir::torch {
namespace {

ElementType ProductType(Call& c, const View& lhs, const View& rhs) {
  const ElementType common = PromoteTypes(lhs.type, rhs.type);
  return PromoteTypes(common, c.ResultType(common));
}

enum Operands { kAnyRanks, kDot, kMatrixVector, kMatrices, kBatches, kSummedBatches, kOuter };

std::pair<View, View> Factors(Call& c, int kind, int first) {
  constexpr int kRanks[][2] = {{0, 0}, {1, 1}, {2, 1}, {2, 2}, {3, 3}, {3, 3}, {1, 1}};
  if (kind == kAnyRanks)
    return {c.at(first).Tensor(1, kAnyRank), c.at(first + 1).Tensor(1, kAnyRank)};
  const View lhs = c.at(first).Tensor(kRanks[kind][0]);
  const View rhs = c.at(first + 1).Tensor(kRanks[kind][1]);
  if (lhs.rank() == 3 && lhs.shape()[0] != rhs.shape()[0]) {
    c.at(first + 1).Invalid("must hold {} matrices, but holds {}", lhs.shape()[0], rhs.shape()[0]);
  }
  if (kind == kOuter) return {Unsqueeze(lhs, 1), Unsqueeze(rhs, 0)};
  if (kind == kSummedBatches)
    return {Merge(c.b, Transpose(lhs, 0, 1), 1, 3), Merge(c.b, rhs, 0, 2)};
  return {lhs, rhs};
}

Results Product(Call& c, int kind) {
  const auto [lhs, rhs] = Factors(c, kind, 0);
  const ElementType type = ProductType(c, lhs, rhs);
  if (kind == kOuter) return Compute(c.b, {lhs, rhs}, type, [](Scalars e) { return e[0] * e[1]; });
  return To(c.b, Matmul(c.b, lhs, rhs, type), type);
}

// beta * self + alpha * product. With a beta of zero, not even a NaN in self counts.
Results AddProduct(Call& c, int kind) {
  const auto [lhs, rhs] = Factors(c, kind, 1);
  const View self = c["self"].Tensor();
  const ElementType type = PromoteTypes(ProductType(c, lhs, rhs), self.type);
  const Scalar alpha = c["alpha"].Number(ComputeType(type));
  const Scalar beta = c["beta"].Number(ComputeType(type));
  if (IsKnownToBe(alpha, 1) && IsKnownToBe(beta, 1))
    return To(c.b, Matmul(c.b, lhs, rhs, type, self), type);
  const View product = Matmul(c.b, lhs, rhs, type);
  return Compute(c.b, {product, Broadcast(self, product.shape())}, type, [&](Scalars e) {
    return Scaled(e[0], alpha) + OrZero(Ne(beta, 0), Scaled(e[1], beta));
  });
}

Results Linear(Call& c) {
  const View input = c["input"].Tensor(1, kAnyRank);
  const View weight = c["weight"].Tensor(1, 2);
  const ElementType type = ProductType(c, input, weight);
  const View transposed = Transpose(weight, 0, weight.rank() - 1);
  return To(c.b, Matmul(c.b, input, transposed, type, c["bias"].OptionalTensor()), type);
}

Results Bilinear(Call& c) {
  const View first = c["input1"].Tensor(1, kAnyRank);
  const View second = c["input2"].Tensor(first.rank());
  const View weight = c["weight"].Tensor(3);
  const ElementType type = ProductType(c, first, weight);
  const int last = first.rank() - 1;
  const View rows = Unsqueeze(Unsqueeze(first, last), last);
  const View partial = Squeeze(BatchMatmul(c.b, rows, weight, type), {last + 1});
  return To(c.b,
            Squeeze(BatchMatmul(c.b, partial, Unsqueeze(second, last + 1), type,
                                c["bias"] ? std::optional(Unsqueeze(c["bias"].Tensor(1), 1))
                                          : std::nullopt),
                    {last + 1}),
            type);
}

Results Trilinear(Call& c) {
  Views factors;
  for (int i = 0; i < 3; ++i) {
    View factor = c.at(i).Tensor();
    Dims added = c.at(3 + i).Axes(factor.rank() + static_cast<int>(c.at(3 + i).Items().size()));
    std::ranges::sort(added);
    for (int64_t axis : added) factor = Unsqueeze(factor, static_cast<int>(axis));
    if (i > 0 && factor.rank() != factors[0].rank())
      c.at(3 + i).Invalid("gives another rank than expand1");
    factors.push_back(factor);
  }
  return ContractAll(c.b, factors, c["sumdim"].Axes(factors[0].rank()), factors[0].type);
}

View DotAlong(Call& c, const View& lhs, const View& rhs, const Dims& left_axes,
              const Dims& right_axes) {
  const ElementType type = ProductType(c, lhs, rhs);
  return To(c.b, TensorDot(c.b, lhs, rhs, left_axes, right_axes, type), type);
}

Results Inner(Call& c) {
  const View self = c["self"].Tensor();
  const View other = c["other"].Tensor();
  if (self.rank() == 0 || other.rank() == 0) return DotAlong(c, self, other, {}, {});
  return DotAlong(c, self, other, {self.rank() - 1}, {other.rank() - 1});
}

Results VectorDot(Call& c) {
  const View x = c["x"].Tensor();
  const View y = c["y"].Tensor();
  const Dims axes = c["dim"].Axes(std::max(x.rank(), y.rank()));
  const ElementType type = ProductType(c, x, y);
  return To(c.b, Squeeze(Contract(c.b, x, y, axes, type), axes), type);
}

Results Kronecker(Call& c) {
  View self = c["self"].Tensor();
  View other = c["other"].Tensor();
  while (self.rank() < other.rank()) self = Unsqueeze(self, 0);
  while (other.rank() < self.rank()) other = Unsqueeze(other, 0);
  Dims shape = self.shape();
  for (int axis = self.rank() - 1; axis >= 0; --axis) {
    shape[axis] = ElementCount(Dims{shape[axis], other.shape()[axis]});
    self = Unsqueeze(self, axis + 1);
    other = Unsqueeze(other, axis);
  }
  return c.b.Reshape(Compute(c.b, {self, other}, ProductType(c, self, other),
                             [](Scalars e) { return e[0] * e[1]; }),
                     shape);
}

// The experts of a mixture: the rows of self up to offs[i] are multiplied by mat2[i].
Results GroupedProduct(Call& c) {
  const View self = c["self"].Tensor(2, 3);
  const View weights = c["mat2"].Tensor(2, 3);
  if (c["bias"]) c["bias"].Unimplemented("a tensor");
  if (weights.rank() == 2) c["mat2"].Unimplemented("a single matrix");
  const ElementType type = c.ResultType(self.type);
  if (self.rank() == 3) return To(c.b, BatchMatmul(c.b, self, weights, self.type), type);
  const View ends = c["offs"].Tensor(1);
  CheckShape("the shape of offs", ends.shape(), {weights.shape()[0]});
  // The data decide each group's size, so each row picks its own matrix. Rows in no group are zero.
  const View groups = SearchSorted(c.b, To(c.b, ends, kLong), Iota(c.b, self.shape()[0]), true);
  const Dims shape = {self.shape()[0], weights.shape()[2]};
  const auto multiply_row = [&](Scalar row, prim::Values carried) {
    const Scalar group = Cast(c.b.Extract(groups, {&row, 1}), kIndex);
    const View matrix = Squeeze(c.b.Slice(weights, 0, Min(group, ends.count() - 1), 1), {0});
    const View product =
        MapTo(c.b, {BatchMatmul(c.b, c.b.Slice(self, 0, row, 1), matrix, self.type)}, type,
              [&](Scalars e) { return OrZero(Lt(group, ends.count()), e[0]); });
    carried[0] = prim::Update(c.b, std::get<View>(std::move(carried[0])),
                              prim::Layout::RowMajor(product.shape()), product, row * shape[1]);
    return carried;
  };
  return std::get<View>(
      c.b.For(Scalar::Index(shape[0]), {Full(c.b, shape, type, 0)}, multiply_row)[0]);
}

Results Cross(Call& c) {
  const View self = c["self"].Tensor(1, kAnyRank);
  const View other = c["other"].Tensor(self.rank());
  const int64_t first_triple = std::ranges::find(self.shape(), 3) - self.shape().begin();
  const int axis =
      c["dim"] ? c["dim"].Axis(self.rank()) : static_cast<int>(first_triple % self.rank());
  if (self.shape()[axis] != 3 || other.shape()[axis] != 3)
    c["dim"].Invalid("must have an extent of 3");
  Views components;
  for (int i = 0; i < 3; ++i) {
    const auto part = [&](const View& x, int after) { return Narrow(x, axis, (i + after) % 3, 1); };
    components.push_back(Compute(c.b,
                                 {part(self, 1), part(other, 2), part(self, 2), part(other, 1)},
                                 self.type, [](Scalars e) { return e[0] * e[1] - e[2] * e[3]; }));
  }
  return prim::Concat(c.b, components, axis);
}

Results Einsum(Call& c) {
  const Views operands = c["tensors"].Tensors();
  const prim::Equation equation = ParseEquation(c["equation"].String(), operands);
  ElementType type = operands[0].type;
  for (const View& operand : operands) type = PromoteTypes(type, operand.type);
  return prim::Einsum(c.b, operands, equation.inputs, equation.output, c.ResultType(type));
}

std::optional<Dims> WeightIsTransposed(const ir::Op&, size_t operand, int rank) {
  return operand == 1 ? SwappedAxes(rank, 0, -1) : std::nullopt;
}

constexpr OpFacts kAddsProduct = {.role = Role::kSum, .addends = {0}};

constexpr OpRow kMatmulOps[] = {
    {"matmul linalg_matmul", "self other", {Product, kAnyRanks}, kMultiplies, Strides::kRowMajor},
    {"dot vdot", "self tensor", {Product, kDot}, kMultiplies},
    {"mv", "self vec", {Product, kMatrixVector}, kMultiplies},
    {"mm", "self mat2", {Product, kMatrices}, kMultiplies, Strides::kRowMajor},
    {"_int_mm", "self mat2",
     [](Call& c) { return BatchMatmul(c.b, c["self"].Tensor(2), c["mat2"].Tensor(2), kInt); }},
    {"bmm", "self mat2", {Product, kBatches}, kMultiplies, Strides::kRowMajor},
    {"outer ger", "self vec2", {Product, kOuter}, kMultiplies},
    {"addmv[_]", "self mat vec beta alpha", {AddProduct, kMatrixVector}, kAddsProduct},
    {"addmm[_]",
     "self mat1 mat2 beta alpha",
     {AddProduct, kMatrices},
     kAddsProduct,
     Strides::kRowMajor},
    {"baddbmm[_]",
     "self batch1 batch2 beta alpha",
     {AddProduct, kBatches},
     kAddsProduct,
     Strides::kRowMajor},
    {"addbmm[_]", "self batch1 batch2 beta alpha", {AddProduct, kSummedBatches}, kAddsProduct},
    {"addr[_]", "self vec1 vec2 beta alpha", {AddProduct, kOuter}, kAddsProduct},
    {"linear",
     "input weight bias",
     Linear,
     {.role = Role::kProduct, .addends = {2}, .permutation = WeightIsTransposed},
     Strides::kRowMajor},
    {"bilinear",
     "input1 input2 weight bias",
     Bilinear,
     {.role = Role::kCompute, .addends = {3}},
     Strides::kUnknown},
    {"_trilinear", "i1 i2 i3 expand1 expand2 expand3 sumdim unroll_dim", Trilinear,
     Strides::kUnknown},
    {"tensordot", "self other dims_self dims_other",
     [](Call& c) {
       const View self = c["self"].Tensor();
       const View other = c["other"].Tensor();
       return DotAlong(c, self, other, c["dims_self"].Axes(self.rank()),
                       c["dims_other"].Axes(other.rank()));
     }},
    {"linalg_vecdot", "x y dim", VectorDot},
    {"kron", "self other", Kronecker},
    {"_grouped_mm torch.transformers.grouped_mm_fallback", "self mat2 offs bias? dtype?",
     GroupedProduct, Strides::kUnknown},
    {"inner", "self other", Inner, kMultiplies},
    {"cross linalg_cross", "self other dim", Cross},
};

// PyTorch gives these as views where it can.
constexpr OpRow kEinsum[] = {
    {"einsum", "equation tensors path?", Einsum, Strides::kUnknown},
};

}  // namespace

void AddMatmulOps(OpSet& ops) {
  ops.Add(kMatmulOps, kComputes);
  ops.AddViews(kEinsum, kComputes);
}

}  // namespace runir::torch
