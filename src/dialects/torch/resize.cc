// Upsampling and interpolation.
#include <algorithm>
#include <cmath>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/resize.h"

namespace runir::torch {
namespace {

enum Mode { kNearest, kNearestExact, kLinear, kCubic, kSmoothLinear, kSmoothCubic };

// Where PyTorch puts the samples along one axis.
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

  double Source(int64_t position) const {
    if (mode == kNearest || (align_corners && mode < kSmoothLinear)) {
      return Round(Step() * static_cast<double>(position));
    }
    const double center = Round(Step() * (static_cast<double>(position) + 0.5));
    return mode == kNearestExact   ? center
           : mode >= kSmoothLinear ? center - 0.5
                                   : Round(center - 0.5);
  }

  prim::Resampling Describe() const {
    using prim::Interpolation;
    const bool is_smooth = mode >= kSmoothLinear;
    return {.interpolation = mode <= kNearestExact                      ? Interpolation::kNearest
                             : mode == kLinear || mode == kSmoothLinear ? Interpolation::kLinear
                                                                        : Interpolation::kCubic,
            .from = from,
            .to = to,
            .source = [*this](int64_t position) { return Source(position); },
            .cubic_coefficient = is_smooth ? -0.5 : -0.75,
            .antialiasing = is_smooth ? std::max(Step(), 1.0) : 0};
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
  for (int axis = input.rank() - 1; axis >= 2; --axis) {
    const Resampler& r = resamplers[axis - 2];
    if (!r.KeepsAll()) result = Resample(c.b, result, axis, r.Describe());
  }
  return To(c.b, result, input.type);
}

Results UpsampleBackward(Call& c, int mode) {
  const View grad = c["grad_output"].Tensor(3, 5);
  View result = Widen(c.b, grad);
  const std::vector<Resampler> resamplers =
      Resamplers(c, mode, c["input_size"].Sizes(grad.rank(), 0), grad.type);
  for (int axis = 2; axis < grad.rank(); ++axis) {
    const Resampler& r = resamplers[axis - 2];
    if (!r.KeepsAll()) result = ResampleBackward(c.b, result, axis, r.Describe());
  }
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

void AddResizeOps(OpSet& ops) { ops.Add(kResizeOps, kComputes); }

}  // namespace runir::torch
