// The ops of ONNX on the boxes that a detector proposes.
#include <array>

#include "src/dialects/onnx/onnx.h"

namespace runir::dialects::onnx {
namespace {

struct Box {
  // From two opposite corners, or from the centre and the size.
  Box(const float* numbers, bool is_centred) {
    for (int i = 0; i < 2; ++i) {
      low[i] = is_centred ? numbers[i] - numbers[2 + i] / 2 : std::min(numbers[i], numbers[2 + i]);
      high[i] = is_centred ? numbers[i] + numbers[2 + i] / 2 : std::max(numbers[i], numbers[2 + i]);
    }
  }

  float Area() const { return (high[0] - low[0]) * (high[1] - low[1]); }

  float IntersectionOverUnion(const Box& other) const {
    float shared = 1;
    for (int i = 0; i < 2; ++i)
      shared *= std::max(std::min(high[i], other.high[i]) - std::max(low[i], other.low[i]), 0.0F);
    return shared > 0 ? shared / (Area() + other.Area() - shared) : 0;
  }

  std::array<float, 2> low;
  std::array<float, 2> high;
};

// The inputs are the boxes, the scores, and the two thresholds. The outputs are room for `most`
// rows for each class, and how many of them are filled.
void Suppress(std::span<const Tensor> inputs, std::span<const Tensor> outputs, int64_t most,
              bool is_centred, const CallEnvironment& environment) {
  const auto floats = [&](int input) { return static_cast<const float*>(inputs[input].data()); };
  const int64_t classes = inputs[1].shape()[1];
  const int64_t count = inputs[1].shape()[2];
  auto* rows = static_cast<int64_t*>(outputs[0].data());
  int64_t& filled = *static_cast<int64_t*>(outputs[1].data());
  for (int64_t list = 0; list < inputs[1].shape()[0] * classes; ++list) {
    const float* scores = floats(1) + list * count;
    Dims order = Iota(count);
    std::erase_if(order, [&](int64_t i) { return !(scores[i] > *floats(3)); });
    std::ranges::stable_sort(order, std::greater(), [&](int64_t i) { return scores[i]; });
    std::vector<Box> kept;
    for (const int64_t i : order) {
      if (std::ssize(kept) == most) break;
      environment.Poll();
      const Box box(floats(0) + 4 * (list / classes * count + i), is_centred);
      if (std::ranges::any_of(kept, [&](const Box& other) {
            return box.IntersectionOverUnion(other) > *floats(2);
          }))
        continue;
      kept.push_back(box);
      std::ranges::copy(std::array{list / classes, list % classes, i}, rows + 3 * filled++);
    }
  }
}

TensorResults NonMaxSuppression(TensorCall& c) {
  const Dims& shape = c.Ranked(1, 3).shape();
  prim::CheckShape("the shape of the boxes", c[0].shape(), {shape[0], shape[2], 4});
  const int64_t most = c.Has(2) ? std::clamp<int64_t>(c.b.ReadInt(c.Sole(2)), 0, shape[2]) : 0;
  const auto threshold = [&](int operand, double fallback) {
    return c.b.Splat(c.Has(operand) ? Cast(c.Sole(operand), kF32) : Scalar::Float(kF32, fallback),
                     {});
  };
  const auto run = [most, is_centred = c.Flag("center_point_box")](
                       std::span<const Tensor> inputs, std::span<const Tensor> outputs,
                       const CallEnvironment& environment) {
    Suppress(inputs, outputs, most, is_centred, environment);
  };
  const Views found = c.b.Call({"NonMaxSuppression",
                                {{kI64, {shape[0] * shape[1] * most, 3}}, {kI64, {}}},
                                run,
                                c.b.origin()},
                               Views{To(c.b, c[0], kF32), To(c.b, c[1], kF32), threshold(3, 0),
                                     threshold(4, -prim::kInfinity)});
  return Narrow(found[0], 0, 0, c.b.ReadInt(c.b.Extract(found[1], {})));
}

// The four weighted pixels around a point. One that is more than a pixel outside has no weight.
ScalarList Corners(Builder& b, const View& x, const Scalar& image, const Scalar& channel,
                   Scalars place) {
  ScalarList terms;
  for (int corner = 0; corner < 4; ++corner) {
    ScalarList at = {image, channel};
    Scalar weight = Like(place[0], 1);
    for (int i = 0; i < 2; ++i) {
      const int64_t last = x.shape()[2 + i] - 1;
      const int step = (corner >> i) & 1;
      const Scalar inside = Clamp(place[i], 0, static_cast<double>(last));
      const Scalar fraction = inside - Floor(inside);
      at.push_back(Min(Cast(inside, kIndex) + step, last));
      weight = OrZero(Ge(place[i], -1) & Le(place[i], last + 1),
                      weight * (step == 1 ? fraction : 1 - fraction));
    }
    terms.push_back(weight * Cast(b.Extract(x, at), weight.type()));
  }
  return terms;
}

TensorResults RoiAlign(TensorCall& c) {
  Builder& b = c.b;
  const View& x = c.Ranked(0, 4);
  const Dims bins =
      AllPositive("the output's size", {c.Int("output_height", 1), c.Int("output_width", 1)});
  const bool takes_max = c.Choice("mode", "avg max") == 1;
  const bool is_centred = OpsetOf(c.op) >= 16 && c.Choice("coordinate_transformation_mode",
                                                          "half_pixel output_half_pixel") == 0;
  const int64_t ratio = c.Int("sampling_ratio", 0);
  const ElementType type = prim::ComputeType(c.type);
  return Generate(
      b, {c.Ranked(1, 2).shape()[0], x.shape()[1], bins[0], bins[1]}, type, [&](Scalars at) {
        const auto bound = [&](int column) {
          const Scalar scaled =
              Cast(b.Extract(c[1], std::array{at[0], Scalar::Index(column)}), type) *
              c.Float("spatial_scale", 1);
          return scaled - (is_centred ? 0.5 : 0);
        };
        ScalarList starts;
        ScalarList steps;
        ScalarList samples;
        for (int i = 0; i < 2; ++i) {
          const Scalar length = bound(3 - i) - bound(1 - i);
          const Scalar bin = (is_centred ? length : Max(length, 1)) / bins[i];
          samples.push_back(ratio > 0 ? Scalar::Index(ratio)
                                      : Max(Cast(Apply(ScalarOp::kCeil, bin), kIndex), 0));
          starts.push_back(bound(1 - i) + Cast(at[2 + i], type) * bin);
          steps.push_back(bin / Cast(samples[i], type));
        }
        const Scalar count = samples[0] * samples[1];
        const auto sample = [&](const Scalar& k, prim::Values carried) {
          const ScalarList place = {starts[0] + (Cast(k / samples[1], type) + 0.5) * steps[0],
                                    starts[1] + (Cast(k % samples[1], type) + 0.5) * steps[1]};
          Scalar total = std::get<Scalar>(carried[0]);
          for (const Scalar& term : Corners(b, x, b.Extract(c[2], at.first(1)), at[1], place)) {
            total = takes_max ? Max(total, term) : total + term;
          }
          return prim::Values{total};
        };
        const Scalar total = std::get<Scalar>(
            b.For(count, {takes_max ? prim::Lowest(type) : Scalar::Float(type, 0)}, sample)[0]);
        return OrZero(Gt(count, 0), takes_max ? total : total / Cast(count, type));
      });
}

IndexUses ImagesOfRegions(const ir::Op& op) { return {{&op.operand(2), &op.operand(0), 0}}; }

constexpr TensorOpRow kDetectionOps[] = {
    {"NonMaxSuppression",
     5,
     "center_point_box",
     NonMaxSuppression,
     {.role = Role::kCompare, .shapes = {2}}},
    {"RoiAlign",
     3,
     "coordinate_transformation_mode mode output_height output_width sampling_ratio spatial_scale",
     RoiAlign,
     {.role = Role::kCompute, .indices = ImagesOfRegions}},
};

}  // namespace

void AddDetectionOps(OpTable& table) { AddOps(table, kDetectionOps); }

}  // namespace runir::dialects::onnx
