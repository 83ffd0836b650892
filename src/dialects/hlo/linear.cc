// The linear algebra of StableHLO: products, convolutions, Fourier transforms and norms.
#include "src/dialects/hlo/hlo.h"
#include "src/prim/ops/convolution.h"
#include "src/prim/ops/einsum.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/normalize.h"
#include "src/prim/ops/signal.h"

namespace runir::dialects::hlo {
namespace {

// A product of the first two operands, either of which may be complex, from that of real tensors.
View Bilinear(TensorCall& c, absl::FunctionRef<View(const View&, const View&)> product) {
  if (!ir::IsComplex(c.context.result_type())) {
    if (IsComplexOperand(c, 0) || IsComplexOperand(c, 1))
      FailInvalid("the result must be complex too");
    return To(c.b, product(c[0], c[1]), c.type);
  }
  Views x = PartsOf(c, 0, 1);
  Views y = PartsOf(c, 1, 1);
  x.resize(2, Zeros(c.b, c.type, x[0].shape()));
  y.resize(2, Zeros(c.b, c.type, y[0].shape()));
  return ComplexProduct(c.b, x, y, c.type, product);
}

struct DotAxes {
  static DotAxes Of(ir::Attribute numbers) {
    return {
        ListIn(numbers, "lhs_batching_dimensions"), ListIn(numbers, "lhs_contracting_dimensions"),
        ListIn(numbers, "rhs_batching_dimensions"), ListIn(numbers, "rhs_contracting_dimensions")};
  }

  Dims left_batch;
  Dims left_summed;
  Dims right_batch;
  Dims right_summed;
};

// The result has the batch axes, then the other axes of `lhs`, and then those of `rhs`. They lie in
// memory in the `order`, if there is one.
View Dot(Builder& b, View lhs, View rhs, const DotAxes& axes, ElementType type, Dims order = {}) {
  const Dims left_free =
      OtherAxes(CheckedAxes(Join(axes.left_batch, axes.left_summed), lhs.rank()), lhs.rank());
  const Dims right_free =
      OtherAxes(CheckedAxes(Join(axes.right_batch, axes.right_summed), rhs.rank()), rhs.rank());
  prim::CheckShape("the right operand's batch", Pick(rhs.shape(), axes.right_batch),
                   Pick(lhs.shape(), axes.left_batch));
  prim::CheckShape("the right operand's contracted shape", Pick(rhs.shape(), axes.right_summed),
                   Pick(lhs.shape(), axes.left_summed));
  lhs = Permute(lhs, Join(Join(axes.left_batch, left_free), axes.left_summed));
  rhs = Permute(rhs, Join(Join(axes.right_batch, right_free), axes.right_summed));
  const int batch = std::ssize(axes.left_batch);
  for (size_t i = 0; i < right_free.size(); ++i)
    lhs = Unsqueeze(lhs, batch + std::ssize(left_free));
  for (size_t i = 0; i < left_free.size(); ++i) rhs = Unsqueeze(rhs, batch);
  const Dims summed = AxisRange(lhs.rank() - std::ssize(axes.left_summed), lhs.rank());
  const int rank = lhs.rank() - std::ssize(summed);
  if (std::ssize(order) != rank) order = Iota(rank);
  const View product = Contract(b, Permute(lhs, Join(order, summed)),
                                Permute(rhs, Join(order, summed)), summed, type);
  return MoveAxes(Squeeze(product, summed), Iota(rank), order);
}

// JAX spells an einsum as a dot and then a transpose, whose order is the one that is wanted.
Dims OrderOfNextTranspose(const ir::Op& op) {
  const auto next = std::ranges::upper_bound(op.parent->ops, op.begin, {}, &ir::Op::begin);
  if (next == op.parent->ops.end() || (*next)->name != "stablehlo.transpose" ||
      !std::ranges::equal((*next)->operands, op.results)) {
    return {};
  }
  return OptionalInts(**next, "permutation");
}

TensorResults DotGeneral(TensorCall& c) {
  const ir::Attribute numbers = c.op.Find("dot_dimension_numbers");
  return Bilinear(c, [&](const View& lhs, const View& rhs) {
    return Dot(c.b, lhs, rhs,
               numbers ? DotAxes::Of(numbers) : DotAxes{{}, {lhs.rank() - 1}, {}, {0}}, c.type,
               OrderOfNextTranspose(c.op));
  });
}

TensorResults EinsumOp(TensorCall& c) {
  const prim::Equation equation =
      ParseEquation(c.op.attribute("einsum_config").AsString(), c.operands);
  return Einsum(c.b, c.operands, equation.inputs, equation.output, c.type);
}

// A dot for each group, of the left operand with zeros outside that group's stretch of one axis.
TensorResults RaggedDot(TensorCall& c) {
  const ir::Attribute numbers = c.op.attribute("ragged_dot_dimension_numbers");
  DotAxes axes = DotAxes::Of(numbers.Parameter("dot_dimension_numbers")
                                 ? numbers.Parameter("dot_dimension_numbers")
                                 : numbers);
  const View& lhs = c[0];
  const int64_t ragged =
      CheckedAxes(OfLength("lhs_ragged_dimensions", ListIn(numbers, "lhs_ragged_dimensions"), 1),
                  lhs.rank())[0];
  if (std::ranges::count(axes.left_batch, ragged) > 0)
    return To(c.b, Dot(c.b, lhs, c[1], axes, c.type), c.type);
  const bool is_summed = std::ranges::count(axes.left_summed, ragged) > 0;
  const Dims group_axis = CheckedAxes(
      OfLength("rhs_group_dimensions", ListIn(numbers, "rhs_group_dimensions"), is_summed ? 0 : 1),
      c[1].rank());
  for (Dims* list : {&axes.right_batch, &axes.right_summed}) {
    for (int64_t& axis : *list) axis -= !is_summed && axis > group_axis[0] ? 1 : 0;
  }
  // The sizes may vary along the batch, and along the axes of the same kind before the ragged one.
  const int last = CheckedAxis(c[2].rank() - 1, c[2].rank());
  const Dims kind =
      is_summed ? axes.left_summed : OtherAxes(Join(axes.left_batch, axes.left_summed), lhs.rank());
  const Dims varying = CheckedAxes(prim::Part(Join(axes.left_batch, kind), 0, last), lhs.rank());
  const View ends = CumulativeSum(c.b, c[2], last);
  const auto of_group = [&](const View& list, int64_t group) {
    const View entry = AlongAxis(To(c.b, list.With(list.layout.Select(last, group)), kIndex), last,
                                 lhs.rank() + 1);
    return MoveAxes(entry, Iota(last), varying);
  };
  Views products;
  for (int64_t group = 0; group < ends.shape()[last]; ++group) {
    const View masked =
        MapIndexed(c.b, lhs.shape(), {lhs, of_group(ends, group), of_group(c[2], group)}, lhs.type,
                   [&](Scalars e, Scalars at) {
                     return OrZero(Lt(at[ragged], e[1]) & Ge(at[ragged], e[1] - e[2]), e[0]);
                   });
    const View rhs = is_summed ? c[1] : c[1].With(c[1].layout.Select(group_axis[0], group));
    products.push_back(Unsqueeze(Dot(c.b, masked, rhs, axes, c.type), 0));
  }
  const View stacked = Concat(c.b, products, 0);
  return To(c.b, is_summed ? stacked : Squeeze(Sum(c.b, stacked, {0}), {0}), c.type);
}

// The axes of one tensor of a convolution, in the order [first, second, spatial...].
Dims ConvolutionOrder(ir::Attribute numbers, std::string_view tensor, std::string_view first,
                      std::string_view second) {
  const auto one = [&](std::string_view role) {
    return Join(ListIn(numbers, fmt::format("{}_{}_dimension", tensor, role)), {0})[0];
  };
  return Join({one(first), one(second)},
              ListIn(numbers, fmt::format("{}_spatial_dimensions", tensor)));
}

View ConvolveReals(const TensorCall& c, const View& lhs, const View& rhs) {
  const ir::Attribute numbers = c.op.attribute("dimension_numbers");
  View input = Permute(lhs, ConvolutionOrder(numbers, "input", "batch", "feature"));
  View weight =
      Permute(rhs, OfLength("the kernel's axes",
                            ConvolutionOrder(numbers, "kernel", "output_feature", "input_feature"),
                            input.rank()));
  const size_t rank = input.rank() - 2;
  const auto list = [&](std::string_view name) { return AllPositive(name, c.Ints(name, rank, 1)); };
  auto [low, high] =
      UnzipPaddings("padding", c.Has(2) ? OfLength("padding", c.ReadInts(2), 2 * rank)
                                        : c.Ints("padding", 2 * rank, 0));
  prim::Window window = {prim::Last(weight.shape(), rank), list("window_strides"),
                         list("rhs_dilation"), std::move(low), std::move(high)};
  const Dims reversal = c.Ints("window_reversal", rank, 0);
  Dims gaps = Join({1, 1}, list("lhs_dilation"));
  for (int64_t& gap : gaps) --gap;
  for (size_t i = 0; i < rank; ++i) {
    if (reversal[i] != 0) weight = Flip(weight, {static_cast<int64_t>(2 + i)});
  }
  // A group of the batch meets its own filters, just as a group of features does.
  const Dims groups = AllPositive("a group count",
                                  {c.Int("batch_group_count", 1), c.Int("feature_group_count", 1)});
  // Until 2022, a depthwise filter was [multiplier, C], where it is now [C * multiplier, 1].
  if (c.op.spelling.starts_with("mhlo.") && groups[1] == input.shape()[1] &&
      groups[1] == weight.shape()[1]) {
    weight = Unsqueeze(Merge(c.b, Transpose(weight, 0, 1), 0, 2), 1);
  }
  if (groups[0] > 1)
    input = Merge(c.b, Transpose(SplitAxis(input, 0, {groups[0], -1}), 0, 1), 1, 3);
  if (gaps != Dims(2 + rank)) {
    input = PadInside(c.b, input, Join({0, 0}, window.low), Join({0, 0}, window.high), gaps,
                      Scalar::Int(input.type, 0));
    window.low = window.high = Dims(rank);
  }
  const Dims counts = WindowCounts(window, input.shape());
  const View result = ElementCount(counts) == 0 || input.count() == 0 || weight.count() == 0
                          ? Zeros(c.b, c.type, Join({input.shape()[0], weight.shape()[0]}, counts))
                          : Convolve(c.b, input, weight, std::nullopt,
                                     {window, groups[0] * groups[1], c.type}, counts);
  const Dims order = OfLength(
      "the result's axes", ConvolutionOrder(numbers, "output", "batch", "feature"), result.rank());
  return MoveAxes(result, Iota(result.rank()), CheckedAxes(order, result.rank()));
}

TensorResults ConvolutionOp(TensorCall& c) {
  return Bilinear(c, [&](const View& lhs, const View& rhs) { return ConvolveReals(c, lhs, rhs); });
}

TensorResults FftOp(TensorCall& c) {
  using enum prim::FourierKind;
  const auto kind = static_cast<prim::FourierKind>(c.Choice("fft_type", "FFT IFFT RFFT IRFFT"));
  const Dims lengths = c.Ints("fft_length");
  if (IsComplexOperand(c, 0) == (kind == kFromReal)) FailInvalid("only an RFFT takes real numbers");
  const View x = kind == kFromReal ? PairUp(c.b, c[0], Zeros(c.b, c[0].type, c[0].shape())) : c[0];
  const int last = x.rank() - 2;
  const int first = CheckedAxis(last + 1 - std::ssize(lengths), last + 1);
  const int64_t half = lengths.back() == 0 ? 0 : lengths.back() / 2 + 1;
  prim::CheckShape("the transformed shape", prim::Part(x.shape(), first, last + 1),
                   kind == kToReal ? prim::Replaced(lengths, last - first, half) : lengths);
  return To(c.b, FourierAlong(c.b, x, prim::AxisRange(first, last + 1), lengths, kind), c.type);
}

// The operands of a batch norm that have an entry for each feature.
class Features {
 public:
  explicit Features(const TensorCall& c)
      : c_(c), axis_(CheckedAxis(c.Int("feature_index"), c[0].rank())) {}

  View operator[](int index) const { return AlongAxis(c_.Ranked(index, 1), axis_, c_[0].rank()); }
  Dims others() const { return OtherAxes({axis_}, c_[0].rank()); }
  Scalar epsilon() const { return Scalar::Float(kF32, c_.op.attribute("epsilon").AsDouble()); }
  View Result(const View& x) const { return To(c_.b, Squeeze(x, others()), c_.type); }

 private:
  const TensorCall& c_;
  int axis_;
};

TensorResults BatchNormInference(TensorCall& c) {
  const Features f(c);
  return NormalizeByConstants(c.b, c[0], f[3], f[4], f.epsilon(), {f[1], f[2]});
}

TensorResults BatchNormTraining(TensorCall& c) {
  const Features f(c);
  const prim::Moments moments = MeasureMoments(c.b, c[0], f.others(), f.epsilon());
  return Views{Normalize(c.b, c[0], moments.mean, moments.rstd, {f[1], f[2]}, c.type),
               f.Result(*moments.mean), f.Result(moments.variance)};
}

TensorResults BatchNormGradient(TensorCall& c) {
  const Features f(c);
  const View rstd = InverseDeviation(c.b, f[3], f.epsilon());
  const View unit = Normalize(c.b, c[0], f[2], rstd, {}, rstd.type);
  const View of_scale = SumOf(c.b, {unit, c[4]}, f.others(), [](Scalars e) { return e[0] * e[1]; });
  const View of_offset = Sum(c.b, c[4], f.others());
  const int64_t count = CountAlong(c[0], f.others());
  const View of_input =
      Compute(c.b, {c[4], unit, of_scale, of_offset, f[1], rstd}, c.type,
              [&](Scalars e) { return (e[0] - (e[1] * e[2] + e[3]) / count) * e[4] * e[5]; });
  return Views{of_input, f.Result(of_scale), f.Result(of_offset)};
}

constexpr TensorOpRow kComplexLinearOps[] = {
    {"dot", 2, "precision_config", DotGeneral, kMultiplies},
    {"dot_general", 2, "dot_dimension_numbers precision_config algorithm", DotGeneral, kMultiplies},
    {"convolution dynamic_conv",
     3,
     "dimension_numbers window_strides padding lhs_dilation rhs_dilation window_reversal "
     "feature_group_count batch_group_count precision_config",
     ConvolutionOp,
     {.role = Role::kProduct, .shapes = {2}}},
    {"fft", 1, "fft_type fft_length", FftOp},
};

constexpr TensorOpRow kRealLinearOps[] = {
    {"einsum unary_einsum", 2, "einsum_config", EinsumOp, kMultiplies},
    {"batch_norm_inference",
     5,
     "epsilon feature_index",
     BatchNormInference,
     {.role = Role::kCompute, .addends = {2, 3}, .positive = {4}}},
    {"batch_norm_training",
     3,
     "epsilon feature_index",
     BatchNormTraining,
     {.role = Role::kCompute, .addends = {2}}},
    {"batch_norm_grad",
     5,
     "epsilon feature_index",
     BatchNormGradient,
     {.role = Role::kCompute, .positive = {3}}},
};

constexpr TensorOpRow kRaggedDot[] = {
    {"ragged_dot", 3, "ragged_dot_dimension_numbers precision_config", RaggedDot}};

}  // namespace

void AddLinearOps(OpTable& table) {
  AddOpsOnPairs(table, kComplexLinearOps);
  AddRealOps(table, "stablehlo.", kRealLinearOps);
  AddRealOps(table, "chlo.", kRaggedDot);
}

}  // namespace runir::dialects::hlo
