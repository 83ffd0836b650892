// The ops of TOSA on small floats that have a scale for each block of their last axis.
#include <cmath>

#include "runtime/float_format.h"
#include "src/dialects/tosa/tosa.h"
#include "src/prim/ops/convolution.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/quantize.h"

namespace runir::dialects::tosa {
namespace {

constexpr int64_t kBlockSize = 32;

int BlockedAxis(const TensorCall& c, const View& x) {
  if (!x.type.is_float() || c.Word("block_size", "BLOCK_SIZE_32") != "BLOCK_SIZE_32")
    FailUnsupported("only blocks of 32 floats are supported");
  return CheckedAxis(x.rank() - 1, x.rank());
}

// An operand times the next.
View WithBlockScales(const TensorCall& c, int operand) {
  const View& x = c[operand];
  const View scales = RepeatBlocks(c.b, c.Ranked(operand + 1, x.rank()), BlockedAxis(c, x),
                                   kBlockSize, x.shape().back());
  return Compute(c.b, {x, scales}, kF32, [](Scalars e) { return e[0] * e[1]; });
}

// A block's scale is the least power of two by which its largest element rounds to a finite one.
TensorResults CastToBlocks(TensorCall& c) {
  const int last = BlockedAxis(c, c[0]);
  const ElementType scale_type = c.context.result_type(1).ScalarOrThrow();
  if (!c.type.is_float() || !scale_type.is_float()) FailUnsupported("only floats are supported");
  const FloatFormat& format = FormatOf(c.type);
  const FloatFormat& scales = FormatOf(scale_type);
  // Halfway to what would be the next value. A tie goes there unless the largest is even.
  const double tie =
      format.largest() + std::ldexp(format.epsilon() / 2, std::ilogb(format.largest()));
  const View blocks = SplitAxis(c[0], last, {-1, kBlockSize});
  const View sizes = MapTo(c.b, {blocks}, kF64, [](Scalars e) { return Abs(e[0]); });
  const View scale = MapTo(c.b, {Greatest(c.b, sizes, {last + 1})}, kF64, [&](Scalars e) {
    const Scalar power = format.largest_bits() % 2 == 0
                             ? RoundToPowerOfTwo(e[0] / tie, prim::PowerRounding::kUp)
                             : 2 * RoundToPowerOfTwo(e[0] / tie, prim::PowerRounding::kDown);
    return Select(IsInf(power), Like(power, std::nan("")),
                  Clamp(power, scales.smallest_positive(), scales.largest()));
  });
  const View scaled =
      MapTo(c.b, {blocks, scale}, c.type, [](Scalars e) { return Cast(e[0], kF64) / e[1]; });
  return Views{Merge(c.b, scaled, last, last + 2), Squeeze(scale, {last + 1})};
}

TensorResults MatmulOfBlocks(TensorCall& c) {
  c.Ranked(2, 3);
  return BatchMatmul(c.b, WithBlockScales(c, 0), TransposeMatrices(WithBlockScales(c, 2)), c.type);
}

// After the data and the weights come the bias, the padding, the strides and the dilations.
TensorResults ConvolutionOfBlocks(TensorCall& c) {
  c.Ranked(0, 4);
  const Dims shape = c.Ranked(2, 4).shape();
  auto [low, high] = UnzipPaddings("pad", OfLength("pad", c.ReadInts(5), 4));
  const prim::Window window = {AllPositive("the kernel", prim::Part(shape, 1, 3)),
                               AllPositive("stride", OfLength("stride", c.ReadInts(6), 2)),
                               AllPositive("dilation", OfLength("dilation", c.ReadInts(7), 2)),
                               std::move(low), std::move(high)};
  const View input = ChannelsFirst(WithBlockScales(c, 0));
  return ChannelsLast(Convolve(c.b, input, ChannelsFirst(WithBlockScales(c, 2)),
                               Broadcast(c[4], {shape[0]}), {window, 1, c.type},
                               window.Counts(input.shape())));
}

// This and the next take the data, perhaps with their scales.
TensorResults ReshapeBlocks(TensorCall& c) {
  const std::optional<Dims> shape = prim::ResolveShape(c.ReadInts(c.size() - 1), c[0].count());
  if (!shape) FailShapes(c.context, "the new shape must have as many elements");
  const View data = c.b.Reshape(c[0], *shape);
  if (c.size() < 3) return data;
  const int last = BlockedAxis(c, data);
  if (shape->back() % kBlockSize != 0)
    FailShapes(c.context, "the new shape must keep blocks whole");
  return Views{data, c.b.Reshape(c[1], prim::Replaced(*shape, last, shape->back() / kBlockSize))};
}

TensorResults GatherBlocks(TensorCall& c) {
  const int count = CheckedAxis(c.size() - 3, 2) + 1;
  Views results;
  for (int i = 0; i < count; ++i) {
    results.push_back(
        GatherRuns(c.b, c.Ranked(i, 3), c.Ranked(count, 2), c.b.ReadInt(c.Sole(count + 1))));
  }
  return results;
}

IndexUses BlockIndices(const ir::Op& op) {
  return {{&op.operand(std::ssize(op.results)), &op.operand(0), 1}};
}

constexpr TensorOpRow kBlockScaledOps[] = {
    {"cast_from_block_scaled", 2, "block_size",
     [](TensorCall& c) -> TensorResults { return WithBlockScales(c, 0); }, kMultiplies},
    {"cast_to_block_scaled", 1, "block_size", CastToBlocks},
    {"matmul_t_block_scaled", 4, "block_size", MatmulOfBlocks, kMultiplies},
    {"conv2d_block_scaled",
     8,
     "block_size",
     ConvolutionOfBlocks,
     {.role = Role::kCompute, .addends = {4}, .shapes = {5, 6, 7}}},
    {"reshape_block_scaled", 3, "block_size", ReshapeBlocks, kJoins},
    {"row_gather_block_scaled",
     4,
     "block_size",
     GatherBlocks,
     {.role = Role::kCompute, .indices = BlockIndices}},
};

}  // namespace

void AddBlockScaledOps(OpTable& table) { AddOps(table, kBlockScaledOps); }

}  // namespace runir::dialects::tosa
