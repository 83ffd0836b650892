// Sampling an image at coordinates that are data.
#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/resize.h"

namespace runir::torch {
namespace {

Results GridSample(Call& c) {
  using prim::Interpolation;
  constexpr Interpolation kModes[] = {Interpolation::kLinear, Interpolation::kNearest,
                                      Interpolation::kCubic};
  const View image = c["input"].FloatTensor(4, 5);
  return SampleGrid(c.b, image, c["grid"].Tensor(image.rank()),
                    {kModes[c["interpolation_mode"].Choice(3)],
                     prim::GridPadding(c["padding_mode"].Choice(3)), c["align_corners"].Bool()});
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

void AddGridSampleOps(OpSet& ops) { ops.Add(kGridSampleOps, kComputes); }

}  // namespace runir::torch
