// ONNX's quantisation, and the ops of ONNX Runtime that dequantise, compute and quantise.
#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/activation.h"
#include "src/prim/ops/quantize.h"

namespace runir::dialects::onnx {
namespace {

// The scale and the zero point are for the whole tensor, for each place along `axis`, or for
// blocks.
prim::QuantizationParameters ParametersOf(const TensorCall& c) {
  const auto spread = [&](const View& parameter) {
    if (parameter.count() == 1) return c.b.Reshape(parameter, {});
    const int axis = AxisOf(c, 1);
    const int64_t block = c.Int("block_size", 0);
    if (block == 0) return AlongAxis(Broadcast(parameter, {c[0].shape()[axis]}), axis, c[0].rank());
    return RepeatBlocks(c.b, parameter, CheckedAxis(axis, parameter.rank()), block,
                        c[0].shape()[axis]);
  };
  return {spread(c[1]), c.Has(2) ? spread(c[2]) : Zeros(c.b, kI32, {})};
}

// The division is in the scale's type, or in that which `precision` gives by its number.
TensorResults QuantizeLinear(TensorCall& c) {
  constexpr std::pair<int64_t, ElementType> kPrecisions[] = {
      {1, kF32}, {10, kF16}, {11, kF64}, {16, kBF16}};
  if (const int64_t number = c.Int("precision", 0); number != 0) {
    const auto* found =
        std::ranges::find(kPrecisions, number, &std::pair<int64_t, ElementType>::first);
    if (found == std::end(kPrecisions))
      FailUnsupported("the precision {} is not supported", number);
    c.operands[1] = To(c.b, c[1], found->second);
  }
  // A wider float holds what would overflow, which then rounds as in a plain cast.
  const bool overflows = c.type.is_float() && c.Int("saturate", 1) == 0;
  return Quantize(c.b, c[0], ParametersOf(c), overflows ? kF32 : c.type);
}

// The product is rounded to the result's type, which need not be the scale's.
TensorResults DequantizeLinear(TensorCall& c) {
  if (c[1].type != c.type) c.operands[1] = To(c.b, c[1], prim::ComputeType(c.type));
  return Dequantize(c.b, c[0], ParametersOf(c));
}

// The range of the data, and zero, is spread over that of ui8.
TensorResults DynamicQuantizeLinear(TensorCall& c) {
  const Dims axes = Iota(c[0].rank());
  const Views range = {Squeeze(Least(c.b, c[0], axes), axes),
                       Squeeze(Greatest(c.b, c[0], axes), axes)};
  const View scale = MapTo(c.b, range, kF32, [](Scalars e) {
    const Scalar width = Max(e[1], 0) - Min(e[0], 0);
    return Select(Eq(width, 0), Like(width, 1), width / 255);
  });
  const View zero = MapTo(c.b, {range[0], scale}, c.type,
                          [](Scalars e) { return RoundEven(-Min(e[0], 0) / e[1]); });
  return Views{Quantize(c.b, c[0], {scale, zero}, c.type), scale, zero};
}

// From the operand `scale` and the next.
prim::QuantizationParameters PerTensor(const TensorCall& c, int scale) {
  return {c.b.Reshape(c[scale], {}),
          c.Has(scale + 1) ? c.b.Reshape(c[scale + 1], {}) : Zeros(c.b, kI32, {})};
}

View RealAt(const TensorCall& c, int operand) {
  return Dequantize(c.b, c[operand], PerTensor(c, operand + 1));
}

template <auto kFunction>
TensorResults QLinearUnary(TensorCall& c) {
  const View y = MapTo(c.b, {RealAt(c, 0)}, kF32, [&](Scalars e) { return kFunction(e[0], c); });
  return Quantize(c.b, y, PerTensor(c, 3), c.type);
}

template <Scalar (&kFunction)(const Scalar&, const Scalar&)>
TensorResults QLinearBinary(TensorCall& c) {
  const View y = MapTo(c.b, {RealAt(c, 0), RealAt(c, 3)}, kF32,
                       [](Scalars e) { return kFunction(e[0], e[1]); });
  return Quantize(c.b, y, PerTensor(c, 6), c.type);
}

template <TensorResults (&kPool)(TensorCall&)>
TensorResults QLinearPool(TensorCall& c) {
  const Dims last = {CheckedAxis(c[0].rank() - 1, c[0].rank())};
  const Dims channels = c.Flag("channels_last") ? last : CheckedAxes({1}, c[0].rank());
  c.operands[0] = MoveAxes(RealAt(c, 0), channels, CheckedAxes({1}, c[0].rank()));
  const ElementType stored = std::exchange(c.type, kF32);
  return Quantize(c.b, MoveAxes(kPool(c).views[0], {1}, channels), PerTensor(c, 3), stored);
}

TensorResults QLinearConcat(TensorCall& c) {
  Views parts;
  for (int i = 2; i < c.size(); i += 3) parts.push_back(RealAt(c, i));
  return Quantize(c.b, Concat(c.b, parts, WrapAxis(c.Int("axis"), c[2].rank())), PerTensor(c, 0),
                  c.type);
}

// A scale brings bytes to the size of weights. Integers of 32 bits are a bias.
std::vector<lower::UsualRange> RangesOfLevels(const ir::Op& op) {
  std::vector<lower::UsualRange> ranges = {{&op.operand(1), 0x1p-9, 0x1p-8}};
  if (op.operand(0).type.ScalarOrThrow().signless() == kI32)
    ranges.push_back({&op.operand(0), -128, 128});
  return ranges;
}

constexpr OpFacts kScalesOne = {.role = Role::kCompute, .positive = {1, 3}};

constexpr TensorOpRow kQuantizedOps[] = {
    {"QuantizeLinear",
     3,
     "axis block_size output_dtype precision saturate",
     QuantizeLinear,
     {.role = Role::kCompute, .positive = {1}}},
    {"DequantizeLinear",
     3,
     "axis block_size output_dtype",
     DequantizeLinear,
     {.role = Role::kCompute, .positive = {1}, .ranges = RangesOfLevels}},
    {"DynamicQuantizeLinear", 1, "", DynamicQuantizeLinear},
    {"QLinearAdd", 8, "", QLinearBinary<prim::operator+ >, kTakesScales},
    {"QLinearMul", 8, "", QLinearBinary<prim::operator*>, kTakesScales},
    {"QLinearSigmoid", 5, "",
     QLinearUnary<[](const Scalar& x, const TensorCall&) { return Sigmoid(x); }>, kScalesOne},
    {"QLinearLeakyRelu", 5, "alpha", QLinearUnary<[](const Scalar& x, const TensorCall& c) {
       return Leak(x, Like(x, c.Float("alpha", 0.01)));
     }>,
     kScalesOne},
    {"QLinearAveragePool", 5,
     "auto_pad ceil_mode channels_last count_include_pad kernel_shape pads strides",
     QLinearPool<AveragePool>, kScalesOne},
    {"QLinearGlobalAveragePool", 5, "channels_last", QLinearPool<GlobalAveragePool>, kScalesOne},
    {"QLinearConcat", kAny, "axis", QLinearConcat, {.role = Role::kCompute, .positive = {0}}},
};

}  // namespace

void AddQuantizedOps(OpTable& table) { AddOps(table, kQuantizedOps); }

}  // namespace runir::dialects::onnx
