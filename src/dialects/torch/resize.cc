// Upsampling and interpolation. Each mode is separable, so it works on one axis at a time, with
// tables that say which elements each result reads, and with what weights.
#include <algorithm>
#include <cmath>

#include "src/dialects/torch/indexing.h"
#include "src/dialects/torch/op_set.h"

namespace runir::torch {
namespace {

enum Mode { kNearest, kNearestExact, kLinear, kCubic, kSmoothLinear, kSmoothCubic };

struct Tap {
  int64_t index;
  double weight;
};

// How one axis is resized.
struct Resampler {
  // PyTorch places samples in f32 unless the tensor is f64, which decides where `floor` lands.
  double Round(double value) const { return is_f64 ? value : static_cast<float>(value); }

  double Step() const {
    if (align_corners)
      return to > 1 ? Round(static_cast<double>(from - 1) / static_cast<double>(to - 1)) : 0;
    return Round(scale > 0
                     ? 1 / scale
                     : static_cast<double>(from) / static_cast<double>(std::max<int64_t>(to, 1)));
  }

  // How far an antialiasing filter reaches.
  double Support() const { return (mode == kSmoothLinear ? 1 : 2) * std::max(Step(), 1.0); }

  int64_t TapCount() const {
    if (mode >= kSmoothLinear)
      return std::min(2 * static_cast<int64_t>(std::min(std::ceil(Support()), 0x1p40)) + 1, from);
    return mode == kCubic ? 4 : mode == kLinear ? 2 : 1;
  }

  int64_t Clamped(double index) const {
    return static_cast<int64_t>(std::clamp(index, 0.0, static_cast<double>(from - 1)));
  }

  double Filter(double distance) const {
    if (mode == kSmoothLinear) return std::max(1 - distance, 0.0);
    const double a = mode == kCubic ? -0.75 : -0.5;
    return distance <= 1 ? CubicNear(distance, a) : distance < 2 ? CubicFar(distance, a) : 0;
  }

  Tap SmoothTap(double center, int64_t tap) const {
    const int64_t first = Clamped(center - Support() + 0.5);
    const int64_t end = std::min(Clamped(center + Support() - 0.5) + 1, first + TapCount());
    const auto weight = [&](int64_t index) {
      return Filter(std::abs(static_cast<double>(index) + 0.5 - center) / std::max(Step(), 1.0));
    };
    double total = 0;
    for (int64_t index = first; index < end; ++index) total += weight(index);
    const bool counts = first + tap < end && total != 0;
    return {counts ? first + tap : first, counts ? weight(first + tap) / total : 0};
  }

  Tap At(int64_t position, int64_t tap) const {
    const double corner = Round(Step() * static_cast<double>(position));
    const double center = Round(Step() * (static_cast<double>(position) + 0.5));
    if (mode <= kNearestExact) return {Clamped(mode == kNearest ? corner : center), 1};
    if (mode >= kSmoothLinear) return SmoothTap(center, tap);
    double source = align_corners ? corner : Round(center - 0.5);
    if (mode == kLinear) source = std::max(source, 0.0);
    const double below = std::min(std::floor(source), static_cast<double>(from - 1));
    const double fraction = std::min(source - below, 1.0);
    if (mode == kLinear)
      return {Clamped(below + static_cast<double>(tap)), tap == 0 ? 1 - fraction : fraction};
    const auto offset = static_cast<double>(tap - 1);
    return {Clamped(below + offset), Filter(std::abs(fraction - offset))};
  }

  // These are [to, taps].
  View Indices() const {
    return Tabulate({to, TapCount()}, kLong, [r = *this](int64_t i) {
      return r.At(i / r.TapCount(), i % r.TapCount()).index;
    });
  }
  View Weights(ElementType type) const {
    return Tabulate({to, TapCount()}, type, [r = *this](int64_t i) {
      return r.At(i / r.TapCount(), i % r.TapCount()).weight;
    });
  }

  bool KeepsAll() const {
    return from == to && (Step() == 1 || mode == kLinear || mode >= kSmoothLinear);
  }

  int mode;
  int64_t from;
  int64_t to;
  double scale;  // Zero unless it is given.
  bool align_corners;
  bool is_f64;
};

View Resample(Builder& b, const View& x, int axis, const Resampler& r) {
  if (r.KeepsAll()) return x;
  const View taken = Take(b, x, axis, r.Indices());
  if (r.mode <= kNearestExact) return Squeeze(taken, {axis + 1});
  const View weights = AlongAxis(r.Weights(x.type), axis, x.rank());
  return Squeeze(SumOf(b, {taken, weights}, {axis + 1}, [](Scalars e) { return e[0] * e[1]; }),
                 {axis + 1});
}

View ResampleBackward(Builder& b, const View& grad, int axis, const Resampler& r) {
  if (r.KeepsAll()) return grad;
  const View shares =
      Compute(b, {Unsqueeze(grad, axis + 1), AlongAxis(r.Weights(grad.type), axis, grad.rank())},
              grad.type, [](Scalars e) { return e[0] * e[1]; });
  return PutAlong(b, Full(b, Replaced(grad.shape(), axis, r.from), grad.type, 0), axis,
                  Flatten(b, r.Indices()), Merge(b, shares, axis, axis + 2), Accumulate);
}

// One for each spatial axis of `shape`.
std::vector<Resampler> Resamplers(Call& c, int mode, const Dims& shape, ElementType type) {
  const int rank = static_cast<int>(shape.size()) - 2;
  std::vector<Argument> scales = c["scale_factors"].Items();
  if (scales.empty()) scales = {c["scales_d"], c["scales_h"], c["scales_w"]};
  if (scales.size() == 1) scales.assign(rank, Argument(scales[0]));
  const bool has_size = !c["output_size"].Items().empty();
  if (std::ssize(scales) < rank || (!has_size && !c["scale_factors"])) {
    c["output_size"].Invalid("or a scale factor must be given for each of the {} spatial dims",
                             rank);
  }
  const Dims sizes = has_size ? c["output_size"].Sizes(rank, 0) : Dims();
  std::vector<Resampler> resamplers;
  for (int i = 0; i < rank; ++i) {
    const int64_t from = shape[2 + i];
    const double scale = scales[scales.size() - rank + i].FloatOr(0);
    const double scaled = std::floor(static_cast<double>(from) * scale);
    if (from == 0 || !(scaled >= 0 && scaled <= INT32_MAX)) c.at(0).Invalid("cannot be resized so");
    resamplers.push_back({mode, from, has_size ? sizes[i] : static_cast<int64_t>(scaled),
                          c["recompute_scale_factor"].Bool() ? 0 : scale,
                          mode > kNearestExact && c["align_corners"].Bool(), type == kF64});
  }
  return resamplers;
}

Results Upsample(Call& c, int mode) {
  const View input = c["input"].Tensor(3, 5);
  if (mode > kNearestExact && input.type.is_integer())
    c["input"].Unimplemented("a tensor of integers");
  View result = mode > kNearestExact ? Widen(c.b, input) : input;
  const std::vector<Resampler> resamplers = Resamplers(c, mode, input.shape(), input.type);
  for (int axis = input.rank() - 1; axis >= 2; --axis)
    result = Resample(c.b, result, axis, resamplers[axis - 2]);
  return To(c.b, result, input.type);
}

Results UpsampleBackward(Call& c, int mode) {
  const View grad = c["grad_output"].Tensor(3, 5);
  View result = Widen(c.b, grad);
  const std::vector<Resampler> resamplers =
      Resamplers(c, mode, c["input_size"].Sizes(grad.rank(), 0), grad.type);
  for (int axis = 2; axis < grad.rank(); ++axis)
    result = ResampleBackward(c.b, result, axis, resamplers[axis - 2]);
  return To(c.b, result, grad.type);
}

Results Interpolate(Call& c) {
  constexpr Mode kModes[] = {kNearest, kNearestExact, kLinear, kLinear, kLinear, kCubic};
  const Mode mode = kModes[c["mode"].Choice(
      {"nearest", "nearest-exact", "linear", "bilinear", "trilinear", "bicubic"})];
  if (mode < kLinear && c["align_corners"].Bool())
    c["align_corners"].Unimplemented("true in a nearest mode");
  if (!c["antialias"].Bool()) return Upsample(c, mode);
  if (mode < kLinear) c["antialias"].Invalid("needs a linear or cubic mode");
  return Upsample(c, mode == kLinear ? kSmoothLinear : kSmoothCubic);
}

constexpr std::string_view kNearestOfLists = "input output_size scale_factors";
constexpr std::string_view kAlignedOfLists = "input output_size align_corners scale_factors";
constexpr std::string_view kNearest1d = "input output_size scales_w";
constexpr std::string_view kNearest2d = "input output_size scales_h scales_w";
constexpr std::string_view kNearest3d = "input output_size scales_d scales_h scales_w";
constexpr std::string_view kAligned2d = "input output_size align_corners scales_h scales_w";
constexpr std::string_view kBackward1d = "grad_output output_size input_size scales_w";
constexpr std::string_view kBackward2d = "grad_output output_size input_size scales_h scales_w";
constexpr std::string_view kAlignedBackward2d =
    "grad_output output_size input_size align_corners scales_h scales_w";

constexpr OpRow kResizeOps[] = {
    {"upsample_nearest1d.vec upsample_nearest2d.vec upsample_nearest3d.vec",
     kNearestOfLists,
     {Upsample, kNearest}},
    {"_upsample_nearest_exact1d.vec _upsample_nearest_exact2d.vec _upsample_nearest_exact3d.vec",
     kNearestOfLists,
     {Upsample, kNearestExact}},
    {"upsample_linear1d.vec upsample_bilinear2d.vec upsample_trilinear3d.vec",
     kAlignedOfLists,
     {Upsample, kLinear}},
    {"upsample_bicubic2d.vec", kAlignedOfLists, {Upsample, kCubic}},
    {"_upsample_bilinear2d_aa.vec", kAlignedOfLists, {Upsample, kSmoothLinear}},
    {"_upsample_bicubic2d_aa.vec", kAlignedOfLists, {Upsample, kSmoothCubic}},
    {"upsample_nearest1d", kNearest1d, {Upsample, kNearest}},
    {"upsample_nearest2d", kNearest2d, {Upsample, kNearest}},
    {"upsample_nearest3d", kNearest3d, {Upsample, kNearest}},
    {"_upsample_nearest_exact1d", kNearest1d, {Upsample, kNearestExact}},
    {"_upsample_nearest_exact2d", kNearest2d, {Upsample, kNearestExact}},
    {"_upsample_nearest_exact3d", kNearest3d, {Upsample, kNearestExact}},
    {"upsample_linear1d", "input output_size align_corners scales_w", {Upsample, kLinear}},
    {"upsample_bilinear2d", kAligned2d, {Upsample, kLinear}},
    {"upsample_trilinear3d",
     "input output_size align_corners scales_d scales_h scales_w",
     {Upsample, kLinear}},
    {"upsample_bicubic2d", kAligned2d, {Upsample, kCubic}},
    {"_upsample_bilinear2d_aa", kAligned2d, {Upsample, kSmoothLinear}},
    {"_upsample_bicubic2d_aa", kAligned2d, {Upsample, kSmoothCubic}},
    {"__interpolate.size_list_scale_list",
     "input output_size scale_factors mode align_corners recompute_scale_factor antialias?",
     Interpolate},
    {"upsample_nearest1d_backward", kBackward1d, {UpsampleBackward, kNearest}},
    {"upsample_nearest2d_backward", kBackward2d, {UpsampleBackward, kNearest}},
    {"upsample_nearest3d_backward",
     "grad_output output_size input_size scales_d scales_h scales_w",
     {UpsampleBackward, kNearest}},
    {"_upsample_nearest_exact1d_backward", kBackward1d, {UpsampleBackward, kNearestExact}},
    {"_upsample_nearest_exact2d_backward", kBackward2d, {UpsampleBackward, kNearestExact}},
    {"upsample_linear1d_backward",
     "grad_output output_size input_size align_corners scales_w",
     {UpsampleBackward, kLinear}},
    {"upsample_bilinear2d_backward", kAlignedBackward2d, {UpsampleBackward, kLinear}},
    {"upsample_trilinear3d_backward",
     "grad_output output_size input_size align_corners scales_d scales_h scales_w",
     {UpsampleBackward, kLinear}},
    {"upsample_bicubic2d_backward", kAlignedBackward2d, {UpsampleBackward, kCubic}},
};

}  // namespace

void AddResizeOps(OpSet& ops) { ops.Add(kResizeOps); }

}  // namespace runir::torch
