// Layer, group, instance, batch and RMS norms, and their gradients.
#include <algorithm>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/normalize.h"

namespace runir::torch {
namespace {

using OptionalView = std::optional<View>;

Scalar EpsilonFor(Call& c, const View& x) {
  const ElementType type = ComputeType(x.type);
  return c["eps"].NumberOr(type, Epsilon(type));
}

View RstdOf(Call& c, const View& variance) {
  return InverseDeviation(c.b, variance, EpsilonFor(c, variance));
}

// A norm's result, and the statistics that it measured.
struct Normalized : prim::Moments {
  Normalized(Call& c, const View& x, const Dims& axes, const prim::GainAndBias& affine,
             bool centers = true)
      : Moments(MeasureMoments(c.b, x, axes, EpsilonFor(c, x), centers)),
        output(Normalize(c.b, x, mean, rstd, affine, x.type)) {}

  View output;
};

// Gives the gradients of the input, the weight and the bias. The statistics were measured along
// `axes`, or are constants if there are none; the weight and the bias repeat along `shared`.
Results NormalizeBackward(Call& c, const View& grad, const View& x, const View& mean,
                          const View& rstd, const OptionalView& weight,
                          const std::optional<Dims>& axes, const Dims& shared,
                          const Dims& weight_shape) {
  Builder& b = c.b;
  const ElementType type = ComputeType(x.type);
  const auto product = [](Scalars e) { return e[0] * e[1]; };
  const View unit = Normalize(b, x, mean, rstd, {}, type);
  const View scaled = weight ? Compute(b, {grad, *weight}, type, product) : To(b, grad, type);
  const View of_input =
      axes ? Compute(b,
                     {scaled, rstd, unit, Mean(b, scaled, *axes),
                      MeanOf(b, {scaled, unit}, *axes, product)},
                     x.type, [](Scalars e) { return (e[0] - e[3] - e[2] * e[4]) * e[1]; })
           : Compute(b, {scaled, rstd}, x.type, product);
  const ElementType weight_type = weight ? weight->type : x.type;
  return {b.Reshape(of_input, c["input"].Tensor().shape()),
          b.Reshape(To(b, SumOf(b, {unit, grad}, shared, product), weight_type), weight_shape),
          b.Reshape(To(b, Sum(b, grad, shared), weight_type), weight_shape)};
}

Dims NormalizedAxes(Call& c, const View& input) {
  const Argument argument = c["normalized_shape"];
  const Dims shape = argument.Ints();
  const int count = static_cast<int>(shape.size());
  if (count > input.rank() || (shape != Last(input.shape(), count) && !argument.MayBeGuess())) {
    argument.Invalid("is {}, which is not the end of the input's shape {}", DimsToString(shape),
                     DimsToString(input.shape()));
  }
  return AxisRange(input.rank() - count, input.rank());
}

Results LayerNorm(Call& c, int gives_statistics) {
  const View input = c["input"].FloatTensor();
  const Dims axes = NormalizedAxes(c, input);
  const Normalized n(c, input, axes, {c["weight"].OptionalTensor(), c["bias"].OptionalTensor()});
  if (!gives_statistics) return n.output;
  // PyTorch gives a row with no elements the mean 0.
  const View mean =
      CountAlong(input, axes) == 0 ? Full(c.b, n.rstd.shape(), n.rstd.type, 0) : *n.mean;
  return {n.output, mean, n.rstd};
}

Results LayerNormBackward(Call& c) {
  const View input = c["input"].FloatTensor();
  const Dims axes = NormalizedAxes(c, input);
  const int count = static_cast<int>(axes.size());
  return NormalizeBackward(c, c["grad_out"].Tensor(), input, c["mean"].Tensor(), c["rstd"].Tensor(),
                           c["weight"].OptionalTensor(), axes, AxisRange(0, input.rank() - count),
                           Last(input.shape(), count));
}

Results RmsNorm(Call& c, int gives_statistics) {
  const View input = c["input"].FloatTensor();
  const Normalized n(c, input, NormalizedAxes(c, input), {c["weight"].OptionalTensor()},
                     /*centers=*/false);
  if (gives_statistics) return {n.output, n.rstd};
  return n.output;
}

// A vector of one element for each channel, shaped to broadcast against `x`. The channels of `x`
// are its axis 1, or with `split` its axes 1 and 2.
OptionalView PerChannel(const Argument& argument, const View& x, bool split = false) {
  if (!argument) return std::nullopt;
  const Dims channels = Part(x.shape(), 1, split ? 3 : 2);
  return AlongAxis(SplitAxis(argument.Tensor(1), 0, channels), split ? 2 : 1, x.rank());
}

prim::GainAndBias ChannelAffine(Call& c, const View& x, bool split = false) {
  return {PerChannel(c["weight"], x, split), PerChannel(c["bias"], x, split)};
}

View WithChannels(Call& c, const char* name) { return c[name].FloatTensor(2); }

// [N, C, ...] as [N, groups, C / groups, ...].
View InGroups(Call& c, const char* name) {
  return SplitAxis(WithChannels(c, name), 1, {c["groups"].Size(1), -1});
}

Results GroupNorm(Call& c, int gives_statistics) {
  const View x = InGroups(c, "input");
  const Dims axes = AxisRange(2, x.rank());
  const Normalized n(c, x, axes, ChannelAffine(c, x, true));
  const View output = Merge(c.b, n.output, 1, 3);
  if (gives_statistics) return {output, Squeeze(*n.mean, axes), Squeeze(n.rstd, axes)};
  return output;
}

Results GroupNormBackward(Call& c) {
  const View x = InGroups(c, "input");
  return NormalizeBackward(
      c, InGroups(c, "grad_out"), x, AlongAxis(c["mean"].Tensor(2), 1, x.rank()),
      AlongAxis(c["rstd"].Tensor(2), 1, x.rank()), PerChannel(c["weight"], x, true),
      AxisRange(2, x.rank()), Join({0}, AxisRange(3, x.rank())), {CountAlong(x, {1, 2})});
}

View RunningStatistic(Call& c, const char* name, const View& x) {
  if (!c[name]) c[name].Invalid("is needed outside training");
  return *PerChannel(c[name], x);
}

View NormalizeByRunningStatistics(Call& c, const View& x) {
  const View variance = RunningStatistic(c, "running_var", x);
  return NormalizeByConstants(c.b, x, RunningStatistic(c, "running_mean", x), variance,
                              EpsilonFor(c, x), ChannelAffine(c, x));
}

void RefuseToUpdate(const Argument& running) {
  if (running.value().is_memref())
    running.Unimplemented("a mutable tensor that training would update");
}

Results InstanceNorm(Call& c) {
  const View x = WithChannels(c, "input");
  if (!c["use_input_stats"].Bool()) return NormalizeByRunningStatistics(c, x);
  RefuseToUpdate(c["running_mean"]);
  return Normalized(c, x, AxisRange(2, x.rank()), ChannelAffine(c, x)).output;
}

View Updated(Call& c, const char* name, const View& measured, double factor) {
  const View running = c[name].Tensor(1);
  const double momentum = c["momentum"].Float();
  return Compute(c.b, {running, measured}, running.type,
                 [&](Scalars e) { return (1 - momentum) * e[0] + momentum * factor * e[1]; });
}

enum BatchResults { kOutput, kWithStatistics, kWithRunningStatistics };

Results BatchNorm(Call& c, int wanted) {
  if (wanted == kOutput && c["input"].Tensor().count() == 0) return c["input"].Tensor();
  const View x = WithChannels(c, "input");
  if (!c["training"].Bool()) {
    const View output = NormalizeByRunningStatistics(c, x);
    if (wanted == kOutput) return output;
    // The saved statistics are empty on the CPU, and the running ones on a GPU.
    const bool is_empty = c.DeclaredShape(1).value_or(Dims{0}) == Dims{0};
    const View mean = is_empty ? Full(c.b, {0}, x.type, 0) : c["running_mean"].Tensor();
    const View rstd = is_empty ? mean : RstdOf(c, c["running_var"].Tensor());
    if (wanted == kWithStatistics) return {output, mean, rstd};
    return {output, mean, rstd, c["running_mean"].Tensor(), c["running_var"].Tensor()};
  }
  RefuseToUpdate(c["running_mean"]);
  const Dims axes = Join({0}, AxisRange(2, x.rank()));
  const Normalized n(c, x, axes, ChannelAffine(c, x));
  if (wanted == kOutput) return n.output;
  const View mean = Squeeze(*n.mean, axes);
  if (wanted == kWithStatistics) return {n.output, mean, Squeeze(n.rstd, axes)};
  const auto count = static_cast<double>(CountAlong(x, axes));
  return {n.output, mean, Squeeze(n.rstd, axes), Updated(c, "running_mean", mean, 1),
          Updated(c, "running_var", Squeeze(n.variance, axes), count / (count - 1))};
}

// As BatchNorm, but the last result is a workspace.
Results BatchNormWithReserve(Call& c) {
  Results results = BatchNorm(c, kWithStatistics);
  results.values.emplace_back(Full(c.b, {0}, ElementType::Unsigned(8), 0));
  return results;
}

Results BatchNormBackward(Call& c) {
  const View x = WithChannels(c, "input");
  const Dims axes = Join({0}, AxisRange(2, x.rank()));
  const bool trains = c["train"].Bool();
  const View mean = RunningStatistic(c, trains ? "save_mean" : "running_mean", x);
  const View rstd = trains ? RunningStatistic(c, "save_invstd", x)
                           : RstdOf(c, RunningStatistic(c, "running_var", x));
  return NormalizeBackward(c, c["grad_out"].Tensor(), x, mean, rstd, PerChannel(c["weight"], x),
                           trains ? std::optional(axes) : std::nullopt, axes, {x.shape()[1]});
}

Dims AllBut(int axis, int rank) { return Join(AxisRange(0, axis), AxisRange(axis + 1, rank)); }

Results WeightNorm(Call& c, int gives_norm) {
  const View v = c["v"].FloatTensor();
  View g = c["g"].Tensor();
  const Dims shape_of_g = g.shape();
  const int64_t dim = c["dim"].Int();
  // For the first and the last axis PyTorch has a kernel, which takes g as a list, whatever its
  // shape. Otherwise g is broadcast, and -1 stands for no axis.
  const bool has_kernel = dim == 0 || dim == v.rank() - 1;
  if (gives_norm && !has_kernel) c["dim"].Invalid("must be 0 or {}", v.rank() - 1);
  const Dims axes = dim == -1 ? AxisRange(0, v.rank()) : AllBut(c["dim"].Axis(v.rank()), v.rank());
  const View norm = Norm(c.b, v, axes, 2);
  if (has_kernel) {
    if (g.count() != norm.count()) c["g"].Invalid("must have {} elements", norm.count());
    g = c.b.Reshape(g, norm.shape());
  }
  const View weight =
      Compute(c.b, {v, g, norm}, v.type, [](Scalars e) { return e[0] * (e[1] / e[2]); });
  if (gives_norm) return {weight, c.b.Reshape(norm, shape_of_g)};
  return weight;
}

Results Renorm(Call& c) {
  const View self = c["self"].FloatTensor();
  const View norm =
      Norm(c.b, self, AllBut(c["dim"].Axis(self.rank()), self.rank()), c["p"].Float());
  const Scalar most = c["maxnorm"].Number(norm.type);
  return Compute(c.b, {self, norm}, self.type, [&](Scalars e) {
    return Select(Gt(e[1], most), e[0] * (most / (e[1] + 1e-7)), e[0]);
  });
}

template <int kBias>
constexpr OpFacts kAddsBias = {.role = Role::kCompute, .addends = {kBias}};
// Its decomposition subtracts the running mean before it adds the bias.
constexpr OpFacts kUsesStatistics = {
    .role = Role::kCompute, .addends = {2, 3}, .positive = {4}, .used_first = {0, 3}};

constexpr OpRow kNormalizationOps[] = {
    {"layer_norm",
     "input normalized_shape weight bias eps cudnn_enable",
     {LayerNorm, false},
     kAddsBias<3>,
     Strides::kRowMajor},
    {"native_layer_norm",
     "input normalized_shape weight bias eps",
     {LayerNorm, true},
     kAddsBias<3>,
     Strides::kRowMajor},
    {"native_layer_norm_backward",
     "grad_out input normalized_shape mean rstd weight bias output_mask", LayerNormBackward},
    {"rms_norm", "input normalized_shape weight eps", {RmsNorm, false}},
    {"_fused_rms_norm", "input normalized_shape weight eps", {RmsNorm, true}},
    {"group_norm", "input groups weight bias eps cudnn_enabled", {GroupNorm, false}, kAddsBias<3>},
    {"native_group_norm", "input weight bias N C HxW groups eps", {GroupNorm, true}, kAddsBias<2>},
    {"native_group_norm_backward", "grad_out input mean rstd weight N C HxW groups output_mask",
     GroupNormBackward},
    {"instance_norm",
     "input weight bias running_mean running_var use_input_stats momentum eps cudnn_enabled",
     InstanceNorm, kUsesStatistics},
    {"batch_norm",
     "input weight bias running_mean running_var training momentum eps cudnn_enabled",
     {BatchNorm, kOutput},
     kUsesStatistics},
    {"native_batch_norm _native_batch_norm_legit",
     "input weight bias running_mean running_var training momentum eps",
     {BatchNorm, kWithStatistics},
     kUsesStatistics},
    {"_native_batch_norm_legit.no_stats",
     "input weight bias training momentum eps",
     {BatchNorm, kWithStatistics},
     kAddsBias<2>},
    {"_native_batch_norm_legit_no_training",
     "input weight bias running_mean running_var momentum eps",
     {BatchNorm, kWithStatistics},
     kUsesStatistics},
    {"_native_batch_norm_legit_functional",
     "input weight bias running_mean running_var training momentum eps",
     {BatchNorm, kWithRunningStatistics},
     kUsesStatistics},
    {"_batch_norm_no_update", "input weight bias running_mean running_var momentum eps",
     BatchNormWithReserve, kUsesStatistics},
    {"cudnn_batch_norm", "input weight bias running_mean running_var training momentum eps",
     BatchNormWithReserve, kUsesStatistics},
    {"native_batch_norm_backward batch_norm_backward",
     "grad_out input weight running_mean running_var save_mean save_invstd train eps output_mask "
     "reserve?",
     BatchNormBackward},
    {"_weight_norm", "v g dim", {WeightNorm, false}},
    {"_weight_norm_interface", "v g dim", {WeightNorm, true}},
    {"renorm[_]", "self p dim maxnorm", Renorm},
};

}  // namespace

void AddNormalizationOps(OpSet& ops) { ops.Add(kNormalizationOps, kComputes); }

}  // namespace runir::torch
