// The products of TOSA, and its ops on images, whose channels come last.
#include "src/dialects/tosa/tosa.h"
#include "src/prim/ops/complex.h"
#include "src/prim/ops/convolution.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/pool.h"
#include "src/prim/ops/signal.h"

namespace runir::dialects::tosa {
namespace {

// An operand less its zero point, so that padding it with zeros adds nothing.
View Centered(const TensorCall& c, const View& x, int zero_operand, std::string_view zero_name) {
  const Scalar zero = ZeroPoint(c, zero_operand, zero_name);
  if (x.type.is_float() || IsKnownToBe(zero, 0)) return x;
  return MapTo(c.b, {x}, kI32, [&](Scalars e) { return Cast(e[0], kI32) - Cast(zero, kI32); });
}

prim::Window WindowOf(const TensorCall& c, Dims kernel, std::string_view pad) {
  const size_t rank = kernel.size();
  auto [low, high] = UnzipPaddings(pad, c.Ints(pad, 2 * rank, 0));
  return {AllPositive("the kernel", std::move(kernel)),
          AllPositive("stride", c.Ints("stride", rank, 1)),
          AllPositive("dilation", c.Ints("dilation", rank, 1)), std::move(low), std::move(high)};
}

// `weight` is [F, C / groups, kernel...].
View ConvolveImage(const TensorCall& c, const View& weight, int64_t groups) {
  const View input = ChannelsFirst(Centered(c, c.Ranked(0, weight.rank()), 3, "input_zp"));
  const prim::Window window = WindowOf(c, prim::Last(weight.shape(), weight.rank() - 2), "pad");
  return ChannelsLast(Convolve(c.b, input, weight, Broadcast(c[2], {weight.shape()[0]}),
                               {window, groups, c.type}, window.Counts(input.shape())));
}

template <int kRank>
TensorResults Convolution(TensorCall& c) {
  return ConvolveImage(c, ChannelsFirst(Centered(c, c.Ranked(1, kRank), 4, "weight_zp")), 1);
}

// The weight is [H, W, C, multiplier].
TensorResults Depthwise(TensorCall& c) {
  const View weight = Permute(Centered(c, c.Ranked(1, 4), 4, "weight_zp"), {2, 3, 0, 1});
  return ConvolveImage(c, Unsqueeze(Merge(c.b, weight, 0, 2), 1), weight.shape()[0]);
}

TensorResults TransposedConvolution(TensorCall& c) {
  const View input = ChannelsFirst(Centered(c, c.Ranked(0, 4), 3, "input_zp"));
  const View weight = Permute(Centered(c, c.Ranked(1, 4), 4, "weight_zp"), {3, 0, 1, 2});
  prim::Window window = WindowOf(c, prim::Last(weight.shape(), 2), "out_pad");
  Dims extents;
  for (int i = 0; i < 2; ++i) {
    extents.push_back((input.shape()[2 + i] - 1) * window.stride[i] + window.Span(i) +
                      window.low[i] + window.high[i]);
    window.low[i] = -window.low[i];
  }
  return ChannelsLast(ConvolveTransposed(c.b, input, weight, Broadcast(c[2], {weight.shape()[1]}),
                                         {window, 1, c.type}, extents));
}

TensorResults MatmulOp(TensorCall& c) {
  return BatchMatmul(c.b, Centered(c, c[0], 2, "a_zp"), Centered(c, c[1], 3, "b_zp"), c.type);
}

TensorResults MatmulTransposed(TensorCall& c) {
  CheckedAxis(1, c[1].rank());
  return BatchMatmul(c.b, Centered(c, c[0], 2, "a_zp"),
                     TransposeMatrices(Centered(c, c[1], 3, "b_zp")), c.type);
}

TensorResults FullyConnected(TensorCall& c) {
  return BatchMatmul(c.b, Centered(c, c[0], 3, "input_zp"),
                     TransposeMatrices(Centered(c, c.Ranked(1, 2), 4, "weight_zp")), c.type, c[2]);
}

// An adaptive pool has its window in the operands from `first` on.
prim::Pool PoolOf(const TensorCall& c, int first) {
  prim::Window window = WindowOf(c, OfLength("kernel", ListAt(c, first, "kernel"), 2), "pad");
  if (c.Has(first)) {
    window.stride = AllPositive("stride", OfLength("stride", c.ReadInts(first + 1), 2));
    std::tie(window.low, window.high) =
        UnzipPaddings("pad", OfLength("pad", c.ReadInts(first + 2), 4));
  }
  return prim::Pool::Fixed(prim::Part(c.Ranked(0, 4).shape(), 1, 3), window);
}

TensorResults MaxPool(TensorCall& c) {
  const prim::Pool pool = PoolOf(c, 1);
  const View x = ChannelsFirst(c[0]);
  if (!IgnoresNan(c)) return ChannelsLast(pool.Maxima(c.b, x));
  const View numbers = MapTo(
      c.b, {x}, x.type, [&](Scalars e) { return Select(IsNan(e[0]), prim::Lowest(x.type), e[0]); });
  const View is_number = MapTo(c.b, {x}, kI1, [](Scalars e) { return Not(IsNan(e[0])); });
  return ChannelsLast(MapTo(
      c.b, {pool.Maxima(c.b, numbers), pool.Maxima(c.b, is_number)}, x.type,
      [](Scalars e) { return Select(e[1], e[0], Like(e[0], prim::kInfinity - prim::kInfinity)); }));
}

// Padding is not counted. An integer sum is scaled by a 32-bit reciprocal.
TensorResults AveragePool(TensorCall& c) {
  const prim::Pool pool = PoolOf(c, 3);
  const View input = Centered(c, c[0], 1, "input_zp");
  const View sums = pool.Sums(c.b, ChannelsFirst(c.type.is_float() ? input : To(c.b, input, kI32)));
  const Scalar zero = ZeroPoint(c, 2, "output_zp");
  return ChannelsLast(MapTo(c.b, {sums, pool.Sizes(c.b, sums.type, false)}, c.type, [&](Scalars e) {
    if (c.type.is_float()) return e[0] / e[1];
    const Scalar count = Cast(e[1], kI64);
    const Scalar k = 64 - Apply(ScalarOp::kCountLeadingZeros, count - 1);
    return Saturate(
        ApplyScale(Cast(e[0], kI64), (Like(k, (1 << 30) + 1) << k) / count, 30 + k) + zero, c.type);
  }));
}

// Position p of the result lies at (p * step + offset) / unit along an axis of the source.
struct ResizedAxis {
  int64_t extent;
  int64_t unit;
  Scalar step;  // This and the offset are indices, or f32s where the unit is 1.
  Scalar offset;
};

ResizedAxis ResizedAxisOf(const TensorCall& c, int i) {
  if (!c.op.Find("output_size")) {
    const auto [units, steps] =
        Unzip(AllPositive("scale", OfLength("scale", ListAt(c, 1, "scale"), 4)));
    const int64_t offset = OfLength("offset", ListAt(c, 2, "offset"), 2)[i];
    const int64_t border = OfLength("border", ListAt(c, 3, "border"), 2)[i];
    return {((c[0].shape()[1 + i] - 1) * units[i] - offset + border) / steps[i] + 1, units[i],
            Scalar::Index(steps[i]), Scalar::Index(offset)};
  }
  // Before LLVM 16 the unit was a shift, and floats had numbers of their own.
  const int64_t extent = AllPositive("output_size", c.Ints("output_size", 2, 0))[i];
  const int shift = CheckedAxis(c.Int("shift", 0), 32);
  const auto number = [&](std::string_view name) {
    if (shift > 0) return Scalar::Index(c.Ints(name, 2, 0)[i]);
    const auto list = c.op.attribute(fmt::format("{}_fp", name)).AsArray();
    return Scalar::Float(kF32, list[CheckedAxis(i, std::ssize(list))].AsDouble());
  };
  return {extent, int64_t{1} << shift, number("stride"), number("offset")};
}

// Integers are left multiplied by both units.
TensorResults Resize(TensorCall& c) {
  const View& x = c.Ranked(0, 4);
  const bool is_bilinear = c.Choice("mode", "NEAREST_NEIGHBOR BILINEAR") == 1;
  const ElementType type = prim::ComputeType(c.type);
  View y = x;
  for (int i = 0; i < 2; ++i) {
    const ResizedAxis axis = ResizedAxisOf(c, i);
    const int64_t unit = axis.unit;
    const int64_t last = x.shape()[1 + i] - 1;
    y = Generate(c.b, prim::Replaced(y.shape(), 1 + i, axis.extent), type, [&](Scalars at) {
      const Scalar position = Cast(at[1 + i], axis.step.type()) * axis.step + axis.offset;
      const Scalar whole = position.type().is_float() ? Floor(position) : FloorDiv(position, unit);
      const Scalar rest = position - whole * unit;
      const auto element = [&](const Scalar& step) {
        ScalarList from(at.begin(), at.end());
        from[1 + i] = Min(Max(Cast(whole, kIndex) + step, 0), last);
        return Cast(c.b.Extract(y, from), type);
      };
      if (!is_bilinear) return element(Cast(Ge(2 * rest, unit), kIndex));
      const Scalar weight = type.is_float() ? Cast(rest, type) / unit : Cast(rest, type);
      return element(Scalar::Index(0)) * ((type.is_float() ? 1 : unit) - weight) +
             element(Scalar::Index(1)) * weight;
    });
  }
  return y;
}

// The inverse does not divide by the number of points, and so is the transform with its parts
// swapped.
TensorResults Fourier2d(TensorCall& c) {
  const View& re = c.Ranked(0, 3);
  const bool is_real = c.op.name == "tosa.rfft2d";
  const View im = is_real ? Zeros(c.b, re.type, re.shape()) : c[1];
  const int swaps = c.Flag("inverse") ? 1 : 0;
  const View pairs = swaps != 0 ? PairUp(c.b, im, re) : PairUp(c.b, re, im);
  const View spectrum =
      FourierAlong(c.b, pairs, {1, 2}, prim::Last(re.shape(), 2),
                   is_real ? prim::FourierKind::kFromReal : prim::FourierKind::kForward);
  return Views{PartOf(spectrum, swaps), PartOf(spectrum, 1 - swaps)};
}

constexpr std::string_view kConvolutionAttributes =
    "pad stride dilation acc_type local_bound quantization_info input_zp weight_zp";

constexpr TensorOpRow kImageOps[] = {
    {"conv2d", 5, kConvolutionAttributes, Convolution<4>, kAddsBias},
    {"conv3d", 5, kConvolutionAttributes, Convolution<5>, kAddsBias},
    {"depthwise_conv2d", 5, kConvolutionAttributes, Depthwise, kAddsBias},
    {"transpose_conv2d", 5,
     "out_pad out_shape stride dilation acc_type local_bound quantization_info input_zp weight_zp",
     TransposedConvolution, kAddsBias},
    {"fully_connected", 3, "quantization_info input_zp weight_zp", FullyConnected, kAddsBias},
    {"matmul", 4, "quantization_info a_zp b_zp", MatmulOp, kMultiplies},
    {"matmul_t", 4, "", MatmulTransposed, kMultiplies},
    {"max_pool2d_adaptive", 4, "nan_mode", MaxPool, {.role = Role::kPick, .shapes = {1, 2, 3}}},
    {"avg_pool2d_adaptive",
     6,
     "acc_type",
     AveragePool,
     {.role = Role::kCompute, .shapes = {3, 4, 5}}},
    {"max_pool2d", 1, "kernel stride pad nan_mode", MaxPool, kPicks},
    {"avg_pool2d", 3, "kernel stride pad acc_type quantization_info input_zp output_zp",
     AveragePool},
    {"resize",
     4,
     "scale offset border mode output_size stride shift stride_fp offset_fp",
     Resize,
     {.role = Role::kCompute, .shapes = {1, 2, 3}}},
    {"fft2d rfft2d", 2, "inverse local_bound", Fourier2d},
};

}  // namespace

void AddImageOps(OpTable& table) { AddOps(table, kImageOps); }

}  // namespace runir::dialects::tosa
