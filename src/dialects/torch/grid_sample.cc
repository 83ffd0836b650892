// Sampling an image at coordinates that are data.
#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"

namespace runir::torch {
namespace {

enum Interpolation { kSampleLinear, kSampleNearest, kSampleCubic };
enum Padding { kZeros, kBorder, kReflection };

struct GridTap {
  Scalar position;  // A whole number, as a float. It may lie outside the image.
  Scalar weight;
};

// The rules for one axis of the image.
struct Sampler {
  // From [-1, 1] to pixels.
  Scalar Unnormalized(const Scalar& x) const {
    return align_corners ? (x + 1) / 2 * (extent - 1) : ((x + 1) * extent - 1) / 2;
  }

  Scalar Padded(const Scalar& x) const {
    if (padding == kZeros) return x;
    const auto last = static_cast<double>(extent - 1);
    const double low = align_corners ? 0 : -0.5;
    const double span = last - 2 * low;
    if (padding == kBorder || span == 0) return Clamp(x, 0, last);
    const Scalar phase = Abs(x - low) % (2 * span);
    return Clamp(Min(phase, 2 * span - phase) + low, 0, last);
  }

  std::vector<GridTap> Taps(const Scalar& coordinate) const {
    const Scalar x = Unnormalized(coordinate);
    if (interpolation == kSampleNearest) return {{RoundEven(Padded(x)), Like(x, 1)}};
    if (interpolation == kSampleLinear) {
      const Scalar below = Floor(Padded(x));
      const Scalar fraction = Padded(x) - below;
      return {{below, 1 - fraction}, {below + 1, fraction}};
    }
    constexpr double kA = -0.75;
    const Scalar below = Floor(x);
    const Scalar t = x - below;
    return {{Padded(below - 1), CubicFar(t + 1, kA)},
            {Padded(below), CubicNear(t, kA)},
            {Padded(below + 1), CubicNear(1 - t, kA)},
            {Padded(below + 2), CubicFar(2 - t, kA)}};
  }

  int interpolation;
  int padding;
  bool align_corners;
  int64_t extent;
};

// The weighted sum over the taps of the axes that `at` does not yet cover.
Scalar Blend(Builder& b, const View& image, const std::vector<std::vector<GridTap>>& taps,
             std::vector<Scalar>& at) {
  if (std::ssize(at) == image.rank()) return b.Extract(image, at);
  const int64_t extent = image.shape()[at.size()];
  std::optional<Scalar> sum;
  for (const GridTap& tap : taps[at.size() - 2]) {
    const Scalar is_inside = Ge(tap.position, 0) & Lt(tap.position, extent);
    at.push_back(Cast(Cast(OrZero(is_inside, tap.position), kInt), kIndex));
    const Scalar term = Scaled(OrZero(is_inside, Blend(b, image, taps, at)), tap.weight);
    at.pop_back();
    sum = sum ? *sum + term : term;
  }
  return *sum;
}

Results GridSample(Call& c) {
  const ElementType type = c["input"].FloatTensor().type;
  const View image = Widen(c.b, c["input"].Tensor(4, 5));
  const int rank = image.rank() - 2;
  const View grid = To(c.b, c["grid"].Tensor(image.rank()), image.type);
  const Dims points = Part(grid.shape(), 1, 1 + rank);
  CheckShape("the grid's shape", grid.shape(), Join(Join({image.shape()[0]}, points), {rank}));
  Sampler sampler = {c["interpolation_mode"].Choice(3), c["padding_mode"].Choice(3),
                     c["align_corners"].Bool()};

  // The grid lists a point's coordinates from the last axis.
  Views coordinates;
  for (int i = rank - 1; i >= 0; --i)
    coordinates.push_back(Unsqueeze(grid.With(grid.layout.Select(1 + rank, i)), 1));
  return MapIndexed(c.b, Join(Part(image.shape(), 0, 2), points), coordinates, type,
                    [&](Scalars e, Scalars at) {
                      std::vector<std::vector<GridTap>> taps;
                      for (int i = 0; i < rank; ++i) {
                        sampler.extent = image.shape()[2 + i];
                        taps.push_back(sampler.Taps(e[i]));
                      }
                      std::vector<Scalar> from = {at[0], at[1]};
                      return Blend(c.b, image, taps, from);
                    });
}

Results AffineGrid(Call& c) {
  const View theta = c["theta"].Tensor(3);
  const int rank = static_cast<int>(theta.shape()[1]);
  const Dims extents = Last(c["size"].Sizes(rank + 2, 0), rank);
  const bool align_corners = c["align_corners"].Bool();
  const ElementType type = ComputeType(FloatType(theta.type));
  // Each point's coordinates from the last axis, and then a 1.
  const View base = MapIndexed(c.b, Join(extents, {rank + 1}), {}, type, [&](Scalars, Scalars at) {
    Scalar value = Scalar::Float(type, 1);
    for (int i = 0; i < rank; ++i) {
      const int64_t width = std::max<int64_t>(align_corners ? extents[i] - 1 : extents[i], 1);
      value =
          Select(Eq(at[rank], rank - 1 - i), Cast(2 * at[i] + 1 - extents[i], type) / width, value);
    }
    return value;
  });
  const View grid = BatchMatmul(c.b, Merge(c.b, base, 0, rank), Transpose(theta, 1, 2), type);
  return To(c.b, SplitAxis(grid, 1, extents), theta.type);
}

constexpr OpRow kGridSampleOps[] = {
    {"grid_sampler grid_sampler_2d grid_sampler_3d",
     "input grid interpolation_mode padding_mode align_corners", GridSample},
    {"affine_grid_generator", "theta size align_corners", AffineGrid},
};

}  // namespace

void AddGridSampleOps(OpSet& ops) { ops.Add(kGridSampleOps); }

}  // namespace runir::torch
