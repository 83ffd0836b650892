// Ops that total some dims of a tensor away.
#include <algorithm>
#include <cmath>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/softmax.h"

namespace runir::torch {
namespace {

// The arguments that all reductions share: self, dim and keepdim.
struct Reduction {
  explicit Reduction(Call& c)
      : self(c["self"].Tensor()),
        axes(c["dim"].AxesOrAll(self.rank())),
        keeps(c["keepdim"].Bool()) {}

  View Finish(Builder& b, const View& folded, ElementType type) const {
    return To(b, keeps ? folded : Squeeze(folded, axes), type);
  }

  View self;
  Dims axes;
  bool keeps;
};

// For the ops to which an empty list of dims means none, and not all.
Reduction OverListedDims(Call& c) {
  Reduction r(c);
  if (c["dim"] && c["dim"].Items().empty()) r.axes.clear();
  return r;
}

void RequireElements(Call& c, const Reduction& r) {
  if (CountAlong(r.self, r.axes) == 0)
    c["self"].Invalid("has no elements along the dims to reduce");
}

enum Total { kSum, kNanSum, kMean, kNanMean, kProduct };

View TotalOf(Call& c, const Reduction& r, int total) {
  const ElementType type = c.ResultType(SumType(r.self.type));
  const bool is_mean = total == kMean || total == kNanMean;
  const View x = To(c.b, To(c.b, r.self, type), type.is_float() ? type : is_mean ? kF64 : kLong);
  const auto sum_of_numbers = [&] {
    return SumOf(c.b, {x}, r.axes, [](Scalars e) { return OrZero(Eq(e[0], e[0]), e[0]); });
  };
  switch (total) {
    case kSum:
      return r.Finish(c.b, Sum(c.b, x, r.axes), type);
    case kNanSum:
      return r.Finish(c.b, sum_of_numbers(), type);
    case kMean:
      return r.Finish(c.b, Mean(c.b, x, r.axes), type);
    case kNanMean: {
      const View count = SumOf(c.b, {x}, r.axes, [](Scalars e) { return Eq(e[0], e[0]); });
      return r.Finish(
          c.b, Compute(c.b, {sum_of_numbers(), count}, type, [](Scalars e) { return e[0] / e[1]; }),
          type);
    }
    default:
      return r.Finish(c.b, prim::Product(c.b, x, r.axes), type);
  }
}

Results TotalOverDim(Call& c, int total) { return TotalOf(c, Reduction(c), total); }
Results TotalOverListedDims(Call& c, int total) { return TotalOf(c, OverListedDims(c), total); }

Results SumToSize(Call& c) {
  const View self = c["self"].Tensor();
  const Dims size = c["size"].Ints();
  CheckShape("size, once broadcast,", prim::BroadcastShapes(size, self.shape()), self.shape());
  if (!size.empty() && size == self.shape()) return self;
  const int64_t added = self.rank() - std::ssize(size);
  Dims axes = AxisRange(0, self.rank());
  std::erase_if(axes, [&](int64_t axis) {
    return axis >= added && size[axis - added] == self.shape()[axis];
  });
  const ElementType type = c.ResultType(SumType(self.type));
  return c.b.Reshape(To(c.b, Sum(c.b, To(c.b, self, type), axes), type), size);
}

Results Trace(Call& c) {
  const View diagonal = Diagonal(c["self"].Tensor(2), 0, 0, 1);
  const ElementType type = SumType(diagonal.type);
  return To(c.b, Squeeze(Sum(c.b, To(c.b, diagonal, type), {0}), {0}), type);
}

Results CountNonzero(Call& c) {
  const Reduction r(c);
  return r.Finish(c.b, Sum(c.b, To(c.b, To(c.b, r.self, kBool), kLong), r.axes), kLong);
}

Results AllOrAny(Call& c, int is_any) {
  const Reduction r = OverListedDims(c);
  const View folded = prim::Reduce(
      c.b, Views{r.self}, r.axes, Scalar::Bool(!is_any), [&](const Scalar& so_far, Scalars e) {
        return is_any ? so_far | Cast(e[0], kBool) : so_far & Cast(e[0], kBool);
      });
  return r.Finish(c.b, folded, r.self.type == ElementType::Unsigned(8) ? r.self.type : kBool);
}

View Extreme(Call& c, const Reduction& r, bool is_max) {
  RequireElements(c, r);
  return r.Finish(c.b, (is_max ? Greatest : Least)(c.b, Widen(c.b, r.self), r.axes), r.self.type);
}

View ExtremePosition(Call& c, const Reduction& r, bool is_max) {
  RequireElements(c, r);
  return r.Finish(c.b, PositionOfExtreme(c.b, r.self, r.axes, is_max), kLong);
}

Results ExtremeValues(Call& c, int is_max) { return Extreme(c, Reduction(c), is_max); }
Results ExtremeIndices(Call& c, int is_max) { return ExtremePosition(c, Reduction(c), is_max); }
Results ExtremeBoth(Call& c, int is_max) {
  const Reduction r(c);
  return {Extreme(c, r, is_max), ExtremePosition(c, r, is_max)};
}

enum Spread { kDeviation = 1, kWithMean = 2 };

Results Variance(Call& c, int spread) {
  const Reduction r(c);
  const ElementType type = c.ResultType(FloatType(r.self.type));
  const View x = To(c.b, r.self, ComputeType(PromoteTypes(type, FloatType(r.self.type))));
  const double correction = c["unbiased"] ? c["unbiased"].Bool() : c["correction"].FloatOr(1);
  const double divisor = std::max(static_cast<double>(CountAlong(x, r.axes)) - correction, 0.0);
  const View mean = Mean(c.b, x, r.axes);
  const View squares = SumOf(c.b, {x, mean}, r.axes, [](Scalars e) { return Square(e[0] - e[1]); });
  const View result = r.Finish(
      c.b,
      MapTo(c.b, {squares}, x.type,
            [&](Scalars e) { return spread & kDeviation ? Sqrt(e[0] / divisor) : e[0] / divisor; }),
      type);
  if (spread & kWithMean) return {result, r.Finish(c.b, mean, type)};
  return result;
}

Results VectorNorm(Call& c) {
  const Reduction r(c);
  const ElementType type = c.ResultType(FloatType(r.self.type));
  const View x = To(c.b, r.self, FloatType(type));
  return r.Finish(c.b, Norm(c.b, x, r.axes, c["ord"].value().is_string() ? 2 : c["ord"].FloatOr(2)),
                  type);
}

Results VectorOrMatrixNorm(Call& c) {
  const Reduction r(c);
  if (!c["ord"] || r.axes.size() != 2) return VectorNorm(c);
  const double ord = c["ord"].Float();
  if (std::abs(ord) != 1 && !std::isinf(ord))
    c["ord"].Unimplemented(fmt::format("{} for a matrix", ord));
  Dims axes = c["dim"] ? c["dim"].Axes(r.self.rank()) : r.axes;
  if (std::isinf(ord)) std::ranges::reverse(axes);
  const ElementType type = c.ResultType(FloatType(r.self.type));
  const View sums = Norm(c.b, To(c.b, r.self, FloatType(type)), {axes.at(0)}, 1);
  const View zeros = Full(c.b, Replaced(sums.shape(), static_cast<int>(axes[1]), 1), sums.type, 0);
  return r.Finish(
      c.b, sums.count() == 0 ? zeros : (ord > 0 ? Greatest : Least)(c.b, sums, {axes[1]}), type);
}

Results Equal(Call& c) {
  const View self = c["self"].Tensor();
  const View other = c["other"].Tensor();
  if (self.shape() != other.shape()) return Scalar::Bool(false);
  const ElementType type = PromoteTypes(self.type, other.type);
  const View same = MapTo(c.b, {self, other}, kBool,
                          [&](Scalars e) { return Eq(Cast(e[0], type), Cast(e[1], type)); });
  return c.b.Extract(Least(c.b, same, AxisRange(0, same.rank())), std::vector<Scalar>(same.rank()));
}

constexpr OpRow kReductionOps[] = {
    {"sum", "self dtype", {TotalOverDim, kSum}, kSums, Strides::kRowMajor},
    {"sum.dim_IntList", "self dim keepdim dtype", {TotalOverDim, kSum}, kSums, Strides::kRowMajor},
    {"torch.prims.sum", "self dim dtype", {TotalOverListedDims, kSum}, kSums},
    {"nansum", "self dim keepdim dtype", {TotalOverDim, kNanSum}},
    {"mean", "self dtype", {TotalOverDim, kMean}, kSums, Strides::kRowMajor},
    {"mean.dim", "self dim keepdim dtype", {TotalOverDim, kMean}, kSums, Strides::kRowMajor},
    {"nanmean", "self dim keepdim dtype", {TotalOverDim, kNanMean}},
    {"prod", "self dtype", {TotalOverDim, kProduct}},
    {"prod.dim_int", "self dim keepdim dtype", {TotalOverDim, kProduct}},
    {"torch.prims.prod", "self dim dtype", {TotalOverListedDims, kProduct}},
    {"trace", "self", Trace},
    {"count_nonzero count_nonzero.dim_IntList", "self dim", CountNonzero},
    {"all", "self", {AllOrAny, false}},
    {"all.dim all.dims", "self dim keepdim", {AllOrAny, false}},
    {"any", "self", {AllOrAny, true}},
    {"any.dim any.dims", "self dim keepdim", {AllOrAny, true}},
    {"max", "self", {ExtremeValues, true}},
    {"min", "self", {ExtremeValues, false}},
    {"amax", "self dim keepdim", {ExtremeValues, true}, Strides::kRowMajor},
    {"amin", "self dim keepdim", {ExtremeValues, false}, Strides::kRowMajor},
    {"argmax", "self dim keepdim", {ExtremeIndices, true}, Strides::kRowMajor},
    {"argmin", "self dim keepdim", {ExtremeIndices, false}, Strides::kRowMajor},
    {"max.dim", "self dim keepdim", {ExtremeBoth, true}, Strides::kRowMajor},
    {"min.dim", "self dim keepdim", {ExtremeBoth, false}, Strides::kRowMajor},
    {"aminmax", "self dim keepdim",
     [](Call& c) -> Results {
       const Reduction r(c);
       return {Extreme(c, r, false), Extreme(c, r, true)};
     }},
    {"var", "self unbiased", {Variance, 0}},
    {"var.dim", "self dim unbiased keepdim", {Variance, 0}},
    {"var.correction", "self dim correction keepdim", {Variance, 0}, Strides::kRowMajor},
    {"torch.prims.var", "self dim correction dtype", {Variance, 0}},
    {"std", "self unbiased", {Variance, kDeviation}},
    {"std.dim", "self dim unbiased keepdim", {Variance, kDeviation}},
    {"std.correction", "self dim correction keepdim", {Variance, kDeviation}},
    {"var_mean", "self unbiased", {Variance, kWithMean}},
    {"var_mean.dim", "self dim unbiased keepdim", {Variance, kWithMean}},
    {"var_mean.correction",
     "self dim correction keepdim",
     {Variance, kWithMean},
     Strides::kRowMajor},
    {"std_mean", "self unbiased", {Variance, kDeviation | kWithMean}},
    {"std_mean.dim", "self dim unbiased keepdim", {Variance, kDeviation | kWithMean}},
    {"std_mean.correction", "self dim correction keepdim", {Variance, kDeviation | kWithMean}},
    {"linalg_vector_norm norm.ScalarOpt_dim_dtype", "self ord dim keepdim dtype", VectorNorm},
    {"norm.ScalarOpt_dim", "self ord dim keepdim", VectorNorm},
    {"norm.Scalar", "self ord", VectorNorm},
    {"frobenius_norm.dim", "self dim keepdim", VectorNorm},
    {"linalg_norm.ord_str linalg_matrix_norm.str_ord", "self ord dim keepdim dtype",
     [](Call& c) {
       c["ord"].Choice({"fro"});
       return VectorNorm(c);
     }},
    {"linalg_norm linalg_matrix_norm", "self ord dim keepdim dtype", VectorOrMatrixNorm},
    {"logsumexp special_logsumexp", "self dim keepdim",
     [](Call& c) {
       const Reduction r(c);
       const ElementType type = FloatType(r.self.type);
       return r.Finish(c.b, LogSumExp(c.b, To(c.b, r.self, type), r.axes), type);
     }},
    {"equal", "self other", Equal},
};

// PyTorch gives these as views where it can.
constexpr OpRow kSumToSize[] = {
    {"sum_to_size", "self size", SumToSize, kSums},
};

}  // namespace

void AddReductionOps(OpSet& ops) {
  ops.Add(kReductionOps, kComputes);
  ops.AddViews(kSumToSize, kComputes);
}

}  // namespace runir::torch
