// The ops of ONNX that pool, resize and sample images, which are [N, C, spatial...].
#include <cmath>

#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/pool.h"
#include "src/prim/ops/rearrange.h"
#include "src/prim/ops/resize.h"
#include "src/prim/ops/scatter.h"

namespace runir::dialects::onnx {
namespace {

Dims SpatialShape(const View& x) {
  return Last(x.shape(), x.rank() - 1 - CheckedAxis(1, x.rank()));
}

prim::Pool PoolOf(const TensorCall& c) {
  const Dims extents = SpatialShape(c[0]);
  const Dims kernel = OfLength("kernel_shape", c.Ints("kernel_shape"), extents.size());
  return prim::Pool::Fixed(extents, WindowOf(c, extents, kernel), c.Flag("ceil_mode"));
}

// A position counts through the whole tensor, and with `storage_order` through each image by
// columns.
TensorResults MaxPool(TensorCall& c) {
  const prim::Pool pool = PoolOf(c);
  View maxima = pool.Maxima(c.b, c[0]);
  if (c.context.result_count() < 2) return maxima;
  const Dims extents = SpatialShape(c[0]);
  const Dims strides = RowMajorStrides(extents);
  return Views{
      maxima, MapIndexed(c.b, maxima.shape(), {pool.PositionsOfMaxima(c.b, c[0])}, kSignedI64,
                         [&](Scalars e, Scalars at) {
                           const Scalar place = Cast(e[0], kIndex);
                           Scalar by_columns;
                           for (size_t i = extents.size(); i-- > 0;)
                             by_columns = by_columns * extents[i] + place / strides[i] % extents[i];
                           return (at[0] * c[0].shape()[1] + at[1]) * ElementCount(extents) +
                                  (c.Flag("storage_order") ? by_columns : place);
                         })};
}

TensorResults LpPool(TensorCall& c) {
  const prim::Pool pool = PoolOf(c);
  const double p = c.Float("p", 2);
  const View powers = Compute(c.b, {c[0]}, prim::ComputeType(c.type),
                              [&](Scalars e) { return Power(Abs(e[0]), Like(e[0], p)); });
  return MapTo(c.b, {pool.Sums(c.b, powers)}, c.type,
               [&](Scalars e) { return Power(e[0], Like(e[0], 1 / p)); });
}

// The positions are those of the shape that the pool implies, which `output_shape` only pads.
TensorResults MaxUnpool(TensorCall& c) {
  const Dims counts = SpatialShape(c[0]);
  const prim::Window window =
      WindowOf(c, counts, OfLength("kernel_shape", c.Ints("kernel_shape"), counts.size()));
  Dims shape = Part(c[0].shape(), 0, 2);
  for (int i = 0; i < window.rank(); ++i)
    shape.push_back((counts[i] - 1) * window.stride[i] + window.Span(i) - window.low[i] -
                    window.high[i]);
  const View flat = PutAlong(c.b, Zeros(c.b, c.type, {ElementCount(shape)}), 0, Flatten(c.b, c[1]),
                             Flatten(c.b, c[0]), nullptr);
  Dims margins = c.Has(2) ? OfLength("output_shape", c.ReadInts(2), shape.size()) : shape;
  for (size_t axis = 0; axis < shape.size(); ++axis) margins[axis] -= shape[axis];
  return Pad(c.b, c.b.Reshape(flat, shape), Dims(shape.size()), margins, Scalar::Int(c.type, 0));
}

TensorResults Col2Im(TensorCall& c) {
  const Dims image = c.ReadInts(1);
  const prim::Window window =
      WindowOf(c, image, OfLength("block_shape", c.ReadInts(2), image.size()));
  return FoldColumns(c.b, c.Ranked(0, 3), window, image);
}

// How Resize maps one axis.
struct AxisScale {
  enum Mode : uint8_t {
    kHalfPixel,
    kSymmetric,
    kPyTorch,
    kCorners,
    kAsymmetric,
    kNearestTf,
    kCrop
  };

  // Where a position of the result lies in the source.
  double Source(int64_t position) const {
    const auto x = static_cast<double>(position);
    const auto length = static_cast<double>(from);
    const double resized = scale * length;  // Not rounded to a whole number.
    const double centred = (x + 0.5) / scale - 0.5;
    switch (mode) {
      case kSymmetric:
        return length / 2 * (1 - static_cast<double>(to) / resized) + centred;
      case kPyTorch:
        return to > 1 ? centred : 0;
      case kCorners:
        return to > 1 ? x * (length - 1) / ((scale < 1 ? resized : static_cast<double>(to)) - 1)
                      : 0;
      case kAsymmetric:
        return x / scale;
      case kNearestTf:
        return (x + 0.5) / scale;
      case kCrop:
        return (to > 1 ? start + x * (end - start) / static_cast<double>(to - 1)
                       : (start + end) / 2) *
               (length - 1);
      default:
        return centred;
    }
  }

  int mode;
  int64_t from;
  int64_t to;
  double scale;
  double start = 0;  // Of the crop, as parts of the axis.
  double end = 1;
};

// Upsample, and Resize before opset 11, have only scales.
bool IsOldResize(const TensorCall& c) { return c.op.name == "onnx.Upsample" || c.size() == 2; }

std::vector<AxisScale> ScalesOf(const TensorCall& c, const Dims& axes) {
  const int mode =
      IsOldResize(c) ? AxisScale::kAsymmetric
                     : c.Choice("coordinate_transformation_mode",
                                "half_pixel half_pixel_symmetric pytorch_half_pixel align_corners "
                                "asymmetric tf_half_pixel_for_nn tf_crop_and_resize");
  const Dims sizes =
      c.Has(3) && c[3].count() > 0 ? OfLength("sizes", c.ReadInts(3), axes.size()) : Dims();
  std::vector<double> scales =
      sizes.empty() ? FloatsAt(c, IsOldResize(c) ? 1 : 2, "scales") : std::vector<double>();
  const Dims extents = Pick(c[0].shape(), axes);
  for (size_t i = 0; i < sizes.size(); ++i)
    scales.push_back(static_cast<double>(sizes[i]) / static_cast<double>(extents[i]));
  const std::vector<double> crop =
      mode == AxisScale::kCrop ? FloatsAt(c, 1, "roi") : std::vector<double>(2 * axes.size());
  if (scales.size() != axes.size() || crop.size() != 2 * axes.size())
    FailInvalid("each of {} axes needs a size or a scale, and in a crop two bounds", axes.size());
  const int policy =
      sizes.empty() ? 0 : c.Choice("keep_aspect_ratio_policy", "stretch not_larger not_smaller");
  if (policy != 0)
    std::ranges::fill(scales, policy == 1 ? std::ranges::min(scales) : std::ranges::max(scales));
  std::vector<AxisScale> result;
  for (size_t i = 0; i < axes.size(); ++i) {
    const double resized = scales[i] * static_cast<double>(extents[i]);
    if (!(resized > 0 && resized < 0x1p40))
      Fault("an extent of {} cannot be resized to {}", extents[i], resized);
    // A scale is an f32, and so is its product.
    const double rounded =
        sizes.empty() ? std::floor(static_cast<float>(resized)) : std::round(resized);
    result.push_back({mode, extents[i], static_cast<int64_t>(rounded), scales[i], crop[i],
                      crop[axes.size() + i]});
  }
  return result;
}

TensorResults Resize(TensorCall& c) {
  const auto interpolation =
      static_cast<prim::Interpolation>(c.Choice("mode", "nearest linear cubic"));
  const bool is_nearest = interpolation == prim::Interpolation::kNearest;
  enum Rounding : uint8_t { kPreferFloor, kPreferCeil, kFloor, kCeil };
  const int stated = c.Choice("nearest_mode", "round_prefer_floor round_prefer_ceil floor ceil");
  const Dims axes = c.op.Find("axes") ? WrapAxes(c.Ints("axes"), c[0].rank()) : Iota(c[0].rank());
  const std::vector<AxisScale> scales = ScalesOf(c, axes);
  View x = is_nearest ? c[0] : To(c.b, c[0], c.type.is_float() ? prim::ComputeType(c.type) : kF32);
  for (size_t i = 0; i < axes.size(); ++i) {
    const AxisScale& axis = scales[i];
    if (axis.scale == 1 && axis.mode < AxisScale::kNearestTf) continue;
    const int old_rounding = axis.scale < 1 ? kCeil : kFloor;
    const int rounding = IsOldResize(c) ? old_rounding : stated;
    const auto source = [=](int64_t position) {
      const double place = axis.Source(position);
      const double nearest[] = {std::ceil(place - 0.5), std::floor(place + 0.5), std::floor(place),
                                std::ceil(place)};
      return is_nearest ? nearest[rounding] : place;
    };
    const double stretch = c.Flag("antialias") ? std::max(1 / axis.scale, 1.0) : 1;
    const bool excludes = c.Flag("exclude_outside");
    x = Resample(c.b, x, axes[i],
                 {interpolation, axis.from, axis.to, source, c.Float("cubic_coeff_a", -0.75),
                  excludes || stretch > 1 ? stretch : 0, !excludes});
  }
  for (size_t i = 0; i < axes.size() && scales[i].mode == AxisScale::kCrop; ++i) {
    const View is_outside =
        prim::Tabulate({scales[i].to}, kI1, [axis = scales[i]](int64_t position) {
          return axis.Source(position) < 0 ||
                 axis.Source(position) > static_cast<double>(axis.from - 1);
        });
    x = MapTo(c.b, {x, AlongAxis(is_outside, axes[i], x.rank())}, x.type, [&](Scalars e) {
      return Select(e[1], Like(e[0], c.Float("extrapolation_value", 0)), e[0]);
    });
  }
  return x;
}

TensorResults GridSample(TensorCall& c) {
  using enum prim::Interpolation;
  constexpr prim::Interpolation kModes[] = {kLinear, kLinear, kNearest, kCubic, kCubic};
  const View& grid = c.Ranked(1, c[0].rank());
  prim::CheckShape("the grid's batch and coordinates",
                   {Pick(grid.shape(), {0})[0], grid.shape().back()},
                   {c[0].shape()[0], std::ssize(SpatialShape(c[0]))});
  return SampleGrid(
      c.b, c[0], grid,
      {kModes[c.Choice("mode", "linear bilinear nearest cubic bicubic")],
       static_cast<prim::GridPadding>(c.Choice("padding_mode", "zeros border reflection")),
       c.Flag("align_corners")});
}

TensorResults AffineGrid(TensorCall& c) {
  const Dims size = c.ReadInts(1);
  const Dims image = Part(size, 2, std::ssize(size));
  if (!c[0].type.is_float()) FailInvalid("theta must hold floats");
  return prim::AffineGrid(c.b, c.Ranked(0, 3), image, c.Flag("align_corners"), -1);
}

constexpr std::string_view kPoolAttributes =
    "auto_pad ceil_mode count_include_pad dilations kernel_shape p pads storage_order strides";

constexpr TensorOpRow kImageOps[] = {
    {"MaxPool", 1, kPoolAttributes, MaxPool},
    {"AveragePool", 1, kPoolAttributes, AveragePool, {.role = Role::kSum}},
    {"LpPool", 1, kPoolAttributes, LpPool},
    {"GlobalAveragePool", 1, "", GlobalAveragePool, {.role = Role::kSum}},
    {"GlobalMaxPool", 1, "",
     [](TensorCall& c) -> TensorResults { return Greatest(c.b, c[0], AxisRange(2, c[0].rank())); },
     kPicks},
    {"GlobalLpPool", 1, "p",
     [](TensorCall& c) -> TensorResults {
       return Norm(c.b, c[0], AxisRange(2, c[0].rank()), c.Float("p", 2));
     }},
    {"MaxUnpool",
     3,
     "kernel_shape pads strides",
     MaxUnpool,
     {.role = Role::kPick, .shapes = {2}, .indices = IndicesOfAnyAxis<0, 1>}},
    {"Col2Im", 3, "dilations pads strides", Col2Im, {.role = Role::kCompute, .shapes = {1, 2}}},
    {"Resize Upsample",
     4,
     "antialias axes coordinate_transformation_mode cubic_coeff_a exclude_outside "
     "extrapolation_value "
     "keep_aspect_ratio_policy mode nearest_mode scales",
     Resize,
     {.role = Role::kCompute, .positive = {2}, .shapes = {3}}},
    {"GridSample", 2, "align_corners mode padding_mode", GridSample},
    {"AffineGrid", 2, "align_corners", AffineGrid, {.role = Role::kCompute, .shapes = {1}}},
};

}  // namespace

TensorResults AveragePool(TensorCall& c) {
  const prim::Pool pool = PoolOf(c);
  const View sums = pool.Sums(c.b, c[0]);
  return MapTo(c.b, {sums, pool.Sizes(c.b, sums.type, c.Flag("count_include_pad"))}, c.type,
               [](Scalars e) { return e[0] / e[1]; });
}

TensorResults GlobalAveragePool(TensorCall& c) {
  return Mean(c.b, c[0], AxisRange(2, c[0].rank()));
}

void AddImageOps(OpTable& table) { AddOps(table, kImageOps); }

}  // namespace runir::dialects::onnx
