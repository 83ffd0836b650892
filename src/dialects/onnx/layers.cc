// The products, convolutions and norms of ONNX.
#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/convolution.h"
#include "src/prim/ops/einsum.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/normalize.h"
#include "src/prim/ops/quantize.h"
#include "src/prim/ops/solve.h"

namespace runir::dialects::onnx {
namespace {

View FactorAt(const TensorCall& c, int operand, std::string_view transposes) {
  return c.Flag(transposes) && c[operand].rank() > 1 ? TransposeMatrices(c[operand]) : c[operand];
}

TensorResults Gemm(TensorCall& c) {
  if (c.Flag("transBatchA") || c.Flag("transBatchB"))
    FailUnsupported("transposed batch axes are not supported");
  const double alpha = c.Float("alpha", 1);
  const double beta = c.Has(2) ? c.Float("beta", 1) : 1;
  const bool is_plain = alpha == 1 && beta == 1;
  View product = Matmul(c.b, FactorAt(c, 0, "transA"), FactorAt(c, 1, "transB"), c.type,
                        is_plain ? c.Optional(2) : std::nullopt);
  if (is_plain) return product;
  const View addend =
      c.Has(2) && beta != 0 ? Broadcast(c[2], product.shape()) : Zeros(c.b, c.type, {});
  return Compute(c.b, {product, addend}, c.type.is_float() ? c.type : kF64,
                 [&](Scalars e) { return alpha * e[0] + beta * e[1]; });
}

std::optional<Dims> GemmOrder(const ir::Op& op, size_t operand, int rank) {
  if (operand > 1 || rank < 2 || !OptionalFlag(op, operand == 0 ? "transA" : "transB"))
    return std::nullopt;
  return Join(Iota(rank - 2), {rank - 1, rank - 2});
}

// A list of scales or of zero points is one for each place along `axis` of a tensor of that rank.
View PerChannel(const TensorCall& c, int operand, int axis, int rank) {
  if (c[operand].count() == 1) return c.b.Reshape(c[operand], {});
  return c[operand].rank() == 1 ? AlongAxis(c[operand], WrapAxis(axis, rank), rank) : c[operand];
}

// An operand less its zero point, as i32.
View Centered(const TensorCall& c, int operand, int zero, int axis) {
  if (!c.Has(zero)) return c[operand];
  return Compute(c.b, {c[operand], PerChannel(c, zero, axis, c[operand].rank())}, kI32,
                 [](Scalars e) { return e[0] - e[1]; });
}

// For QLinearMatMul and QLinearConv, whose operands 1, 4 and 6 are scales, and 7 a zero point.
View Requantize(const TensorCall& c, const View& sums, int left_axis, int right_axis) {
  const int rank = sums.rank();
  const View scaled =
      Compute(c.b,
              {sums, PerChannel(c, 1, left_axis, rank), PerChannel(c, 4, right_axis, rank),
               PerChannel(c, 6, left_axis, rank)},
              kF32, [](Scalars e) { return e[0] * (e[1] * e[2] / e[3]); });
  return Quantize(c.b, scaled, {Full(c.b, {}, kF32, 1), PerChannel(c, 7, left_axis, rank)}, c.type);
}

Dims KernelOf(const View& input, const View& weight) {
  if (input.rank() < 3 || weight.rank() != input.rank()) {
    FailInvalid("cannot convolve {} with {}", DimsToString(input.shape()),
                DimsToString(weight.shape()));
  }
  return Last(weight.shape(), weight.rank() - 2);
}

int64_t GroupsOf(const TensorCall& c) { return AllPositive("group", {c.Int("group", 1)})[0]; }

std::optional<View> BiasAt(const TensorCall& c, int operand) {
  return c.Has(operand) ? std::optional(c.Ranked(operand, 1)) : std::nullopt;
}

View ConvolveAs(const TensorCall& c, const View& input, const View& weight,
                const std::optional<View>& bias, ElementType type) {
  const prim::Window window = WindowOf(c, input.shape(), KernelOf(input, weight));
  return Convolve(c.b, input, weight, bias, {window, GroupsOf(c), type},
                  window.Counts(input.shape()));
}

TensorResults ConvTranspose(TensorCall& c) {
  prim::Window window = WindowOf(c, c[0].shape(), KernelOf(c[0], c[1]));
  const int rank = window.rank();
  const Dims extra = AllOf32Bits("output_padding", c.Ints("output_padding", rank, 0));
  const std::string_view auto_pad = c.Word("auto_pad", "NOTSET");
  const bool is_stated = static_cast<bool>(c.op.Find("output_shape"));
  Dims extents =
      is_stated ? Last(AllOf32Bits("output_shape", c.Ints("output_shape")), rank) : Dims(rank);
  for (int i = 0; i < rank; ++i) {
    const int64_t extent = c[0].shape()[2 + i];
    const int64_t whole = (extent - 1) * window.stride[i] + window.Span(i) + extra[i];
    if (!is_stated && !auto_pad.starts_with("SAME")) {
      extents[i] = whole - window.low[i] - window.high[i];
      continue;
    }
    if (!is_stated) extents[i] = extent * window.stride[i];
    const int64_t total = std::max<int64_t>(whole - extents[i], 0);
    window.low[i] = auto_pad == "SAME_UPPER" ? total / 2 : total - total / 2;
  }
  return ConvolveTransposed(c.b, c[0], c[1], BiasAt(c, 2), {window, GroupsOf(c), c.type}, extents);
}

// A depthwise convolution over the last samples of earlier calls, and then the input.
TensorResults CausalConvWithState(TensorCall& c) {
  const View& x = c.Ranked(0, 3);
  prim::Window window = prim::Window::Dense(AllPositive("the kernel", KernelOf(x, c[1])));
  window.dilation = AllPositive("dilation", {c.Int("dilation", 1)});
  const Dims past = Replaced(x.shape(), 2, window.Span(0) - 1);
  const int64_t length = x.shape()[2];
  const View all =
      Concat(c.b, Views{c.Has(3) ? Broadcast(c[3], past) : Zeros(c.b, x.type, past), x}, 2);
  View y = length == 0 ? x
                       : Convolve(c.b, all, c[1], BiasAt(c, 2),
                                  {window, x.shape()[1], prim::ComputeType(c.type)}, {length});
  if (c.Choice("activation", "none silu swish") > 0)
    y = Compute(c.b, {y}, c.type, [](Scalars e) { return e[0] * Sigmoid(e[0]); });
  return Views{y, Narrow(all, 2, length, past[2])};
}

// Each row of the input meets the matrices that its indices choose.
TensorResults GroupedMatMul(TensorCall& c) {
  const View& groups = c.Ranked(2, 2);
  const View weights =
      Take(c.b, c.Flag("transB") ? TransposeMatrices(c.Ranked(1, 3)) : c.Ranked(1, 3), 0, groups);
  const View rows = Unsqueeze(Unsqueeze(c.Ranked(0, 2), 1), 2);
  std::optional<View> bias;
  if (c.Has(3)) bias = Unsqueeze(Take(c.b, c.Ranked(3, 2), 0, groups), 2);
  return Squeeze(BatchMatmul(c.b, rows, weights, c.type, bias), {2});
}

IndexUses GroupIndices(const ir::Op& op) { return {{&op.operand(2), &op.operand(1), 0}}; }

TensorResults EinsumOp(TensorCall& c) {
  const Views operands = c.From(0);
  const prim::Equation equation = ParseEquation(c.op.attribute("equation").AsString(), operands);
  return Einsum(c.b, operands, equation.inputs, equation.output, c.type);
}

TensorResults Det(TensorCall& c) {
  const Dims sides = Last(c[0].shape(), 2);
  if (sides[0] != sides[1])
    FailInvalid("the matrices must be square, but are {}", DimsToString(sides));
  const prim::Elimination e = Solve(c.b, c[0], Narrow(c[0], c[0].rank() - 1, 0, 0));
  return MapTo(c.b, {e.sign, e.log_magnitude}, c.type, [](Scalars x) { return x[0] * Exp(x[1]); });
}

Scalar EpsilonOf(const TensorCall& c) { return Scalar::Float(kF32, c.Float("epsilon", 1e-5)); }

// An operand with an entry for each channel.
View Channels(const TensorCall& c, int operand) {
  return AlongAxis(c.Ranked(operand, 1), 1, c[0].rank());
}

TensorResults BatchNormalization(TensorCall& c) {
  if (c.Int("spatial", 1) == 0) FailUnsupported("only statistics for each channel are supported");
  // Before opset 14, the further results were what asked for training.
  if (c.op.results.size() > 1 && OpsetOf(c.op) < 14)
    FailUnsupported("a batch norm in training is supported from opset 14 on");
  const prim::GainAndBias affine = {Channels(c, 1), Channels(c, 2)};
  if (!c.Flag("training_mode"))
    return NormalizeByConstants(c.b, c[0], Channels(c, 3), Channels(c, 4), EpsilonOf(c), affine);
  const Dims axes = OtherAxes({1}, c[0].rank());
  const prim::Moments moments = MeasureMoments(c.b, c[0], axes, EpsilonOf(c));
  const auto running = [&](int operand, const View& measured) {
    const double momentum = c.Float("momentum", 0.9);
    return Compute(c.b, {c[operand], Squeeze(measured, axes)}, c[operand].type,
                   [&](Scalars e) { return e[0] * momentum + e[1] * (1 - momentum); });
  };
  return Views{Normalize(c.b, c[0], moments.mean, moments.rstd, affine, c.type),
               running(3, *moments.mean), running(4, moments.variance)};
}

template <bool kCenters>
TensorResults LayerNormalization(TensorCall& c) {
  const prim::Moments moments =
      MeasureMoments(c.b, c[0], AxisRange(AxisOf(c, -1), c[0].rank()), EpsilonOf(c), kCenters);
  View normalized = Normalize(c.b, c[0], moments.mean, moments.rstd, {c[1], c.Optional(2)}, c.type);
  if (!kCenters) return Views{normalized, moments.rstd};
  return Views{normalized, *moments.mean, moments.rstd};
}

// Normalises the sum of the input, a residual and a bias, and gives that sum last.
template <bool kCenters>
TensorResults SkipNormalization(TensorCall& c) {
  Views terms = {c[0], c[1]};
  if (const std::optional<View> bias = c.Optional(kCenters ? 4 : 3)) terms.push_back(*bias);
  const View sum = Compute(c.b, terms, c.type, [](Scalars e) {
    return e.size() > 2 ? e[0] + e[1] + e[2] : e[0] + e[1];
  });
  const prim::Moments moments = MeasureMoments(
      c.b, sum, {AxisOf(c, -1)}, Scalar::Float(kF32, c.Float("epsilon", 1e-12)), kCenters);
  return Views{Normalize(c.b, sum, moments.mean, moments.rstd,
                         {c[2], kCenters ? c.Optional(3) : std::nullopt}, c.type),
               moments.mean.value_or(Zeros(c.b, kF32, moments.rstd.shape())), moments.rstd, sum};
}

// An instance norm has a group for each channel. In opset 18, the gains are for the groups.
TensorResults GroupNormalization(TensorCall& c) {
  const int64_t groups = c.Int("num_groups", Pick(c[0].shape(), {1})[0]);
  const View x = SplitAxis(c[0], 1, {groups, -1});
  const auto grouped = [&](int operand) {
    return AlongAxis(SplitAxis(c.Ranked(operand, 1), 0, {groups, -1}), 2, x.rank());
  };
  const prim::Moments moments = MeasureMoments(c.b, x, AxisRange(2, x.rank()), EpsilonOf(c));
  return Merge(c.b, Normalize(c.b, x, moments.mean, moments.rstd, {grouped(1), grouped(2)}, c.type),
               1, 3);
}

TensorResults MeanVarianceNormalization(TensorCall& c) {
  const Dims axes = WrapAxes(c.op.Find("axes") ? c.Ints("axes") : Dims{0, 2, 3}, c[0].rank());
  const prim::Moments moments = MeasureMoments(c.b, c[0], axes, EpsilonOf(c));
  return Compute(c.b, {c[0], *moments.mean, moments.variance}, c.type,
                 [](Scalars e) { return (e[0] - e[1]) / (Sqrt(e[2]) + 1e-9); });
}

TensorResults LpNormalization(TensorCall& c) {
  const View norm = Norm(c.b, c[0], {AxisOf(c, -1)}, static_cast<double>(c.Int("p", 2)));
  return Compute(c.b, {c[0], norm}, c.type,
                 [](Scalars e) { return OrZero(Ne(e[1], 0), e[0] / e[1]); });
}

TensorResults LocalResponse(TensorCall& c) {
  const int last = c[0].rank() - 1;
  const int64_t size = AllPositive("size", {c.Int("size")})[0];
  const int64_t channels = Pick(c[0].shape(), {1})[0];
  prim::Window window = prim::Window::Dense({size});
  window.low = {(size - 1) / 2};
  const View near =
      window.Slide(c.b, Transpose(c[0], 1, last), {channels}, Scalar::Int(c[0].type, 0));
  const View squares =
      Squeeze(SumOf(c.b, {near}, {last + 1}, [](Scalars e) { return Square(e[0]); }), {last + 1});
  return Compute(c.b, {c[0], Transpose(squares, 1, last)}, c.type, [&](Scalars e) {
    return e[0] /
           Power(c.Float("bias", 1) + c.Float("alpha", 1e-4) / static_cast<double>(size) * e[1],
                 Like(e[0], c.Float("beta", 0.75)));
  });
}

constexpr std::string_view kConvAttributes = "auto_pad dilations group kernel_shape pads strides";

constexpr TensorOpRow kLayerOps[] = {
    {"MatMul", 2, "",
     [](TensorCall& c) -> TensorResults { return Matmul(c.b, c[0], c[1], c.type); }, kMultiplies},
    {"Gemm FusedMatMul",
     3,
     "alpha beta transA transB transBatchA transBatchB",
     Gemm,
     {.role = Role::kProduct, .addends = {2}, .permutation = GemmOrder}},
    {"Einsum", kAny, "equation", EinsumOp, kMultiplies},
    {"MatMulInteger", 4, "",
     [](TensorCall& c) -> TensorResults {
       return Matmul(c.b, Centered(c, 0, 2, -2), Centered(c, 1, 3, -1), kI32);
     }},
    {"QLinearMatMul", 8, "",
     [](TensorCall& c) -> TensorResults {
       return Requantize(c, Matmul(c.b, Centered(c, 0, 2, -2), Centered(c, 3, 5, -1), kI32), -2,
                         -1);
     },
     kTakesScales},
    {"Det", 1, "", Det},
    {"Conv", 3, kConvAttributes,
     [](TensorCall& c) -> TensorResults { return ConvolveAs(c, c[0], c[1], BiasAt(c, 2), c.type); },
     kAddsBias},
    {"ConvInteger", 4, kConvAttributes,
     [](TensorCall& c) -> TensorResults {
       return ConvolveAs(c, Centered(c, 0, 2, 1), Centered(c, 1, 3, 0), std::nullopt, kI32);
     }},
    {"QLinearConv", 9, kConvAttributes,
     [](TensorCall& c) -> TensorResults {
       return Requantize(
           c, ConvolveAs(c, Centered(c, 0, 2, 1), Centered(c, 3, 5, 0), BiasAt(c, 8), kI32), 1, 1);
     },
     kTakesScales},
    {"ConvTranspose", 3,
     "auto_pad dilations group kernel_shape pads strides output_padding output_shape",
     ConvTranspose, kAddsBias},
    {"CausalConvWithState", 4, "activation dilation", CausalConvWithState, kAddsBias},
    {"GroupedMatMul",
     4,
     "transB",
     GroupedMatMul,
     {.role = Role::kProduct, .addends = {3}, .indices = GroupIndices}},
    {"BatchNormalization",
     5,
     "epsilon momentum spatial training_mode",
     BatchNormalization,
     {.role = Role::kCompute, .addends = {2, 3}, .positive = {4}}},
    {"LayerNormalization", 3, "axis epsilon stash_type", LayerNormalization<true>, kAddsBias},
    {"RMSNormalization SimplifiedLayerNormalization", 2, "axis epsilon stash_type",
     LayerNormalization<false>},
    {"SkipLayerNormalization",
     5,
     "epsilon",
     SkipNormalization<true>,
     {.role = Role::kCompute, .addends = {3, 4}}},
    {"SkipSimplifiedLayerNormalization",
     4,
     "epsilon",
     SkipNormalization<false>,
     {.role = Role::kCompute, .addends = {3}}},
    {"GroupNormalization InstanceNormalization", 3, "epsilon num_groups stash_type",
     GroupNormalization, kAddsBias},
    {"MeanVarianceNormalization", 1, "axes", MeanVarianceNormalization},
    {"LpNormalization", 1, "axis p", LpNormalization},
    {"LRN", 1, "alpha beta bias size", LocalResponse},
};

}  // namespace

prim::Window WindowOf(const TensorCall& c, const Dims& shape, Dims kernel) {
  const int rank = std::ssize(kernel);
  const Dims pads = AllOf32Bits("pads", c.Ints("pads", 2 * kernel.size(), 0));
  prim::Window window = {AllPositive("the kernel", std::move(kernel)),
                         AllPositive("strides", c.Ints("strides", rank, 1)),
                         AllPositive("dilations", c.Ints("dilations", rank, 1)),
                         Part(pads, 0, rank), Last(pads, rank)};
  const int mode = c.Choice("auto_pad", "NOTSET VALID SAME_UPPER SAME_LOWER");
  const Dims extents = Last(shape, rank);
  for (int i = 0; i < rank && mode > 0; ++i) {
    const int64_t reach =
        (CeilDiv(extents[i], window.stride[i]) - 1) * window.stride[i] + window.Span(i);
    const int64_t total = mode == 1 ? 0 : std::max<int64_t>(reach - extents[i], 0);
    window.low[i] = mode == 2 ? total / 2 : total - total / 2;
    window.high[i] = total - window.low[i];
  }
  return window;
}

void AddLayerOps(OpTable& table) { AddOps(table, kLayerOps); }

}  // namespace runir::dialects::onnx
