// Pools and their gradients. Each op's variant is its number of spatial dims.
#include <algorithm>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"
#include "src/prim/ops/pool.h"
#include "src/prim/ops/scatter.h"

namespace runir::torch {
namespace {

using prim::Combine;
using prim::Pool;

View Images(Call& c, int rank) { return c["self"].Tensor(rank + 1, rank + 2); }

// Without a kernel_size it is adaptive, and has as many windows as its result or gradient says.
Pool PoolOf(Call& c, int rank) {
  const Dims extents = Last(Images(c, rank).shape(), rank);
  if (ElementCount(extents) == 0) c["self"].Invalid("has nothing to pool");
  if (c["kernel_size"]) {
    return Pool::Fixed(extents, WindowOf(c, c["kernel_size"].Sizes(rank, 1)),
                       c["ceil_mode"].Bool());
  }
  return Pool::Adaptive(extents, c["output_size"] ? c["output_size"].Sizes(rank, 0)
                                                  : Last(c["grad_output"].Tensor().shape(), rank));
}

Results MaxPool(Call& c, int rank) { return PoolOf(c, rank).Maxima(c.b, Images(c, rank)); }

Results MaxPoolWithIndices(Call& c, int rank) {
  const Pool pool = PoolOf(c, rank);
  const View indices = pool.PositionsOfMaxima(c.b, Images(c, rank));
  return {pool.Maxima(c.b, Images(c, rank)), indices};
}

// Divides what belongs to each window by its size.
View PerElement(Call& c, const Pool& pool, const View& totals, ElementType type) {
  const ElementType wide = ComputeType(totals.type);
  const Argument given = c["divisor_override"];
  if (given && given.Int() == 0) given.Invalid("must not be zero");
  const View divisors = given ? c.b.Splat(given.Number(wide), {})
                              : pool.Sizes(c.b, wide, c["count_include_pad"].Bool());
  return Compute(c.b, {totals, divisors}, type, [](Scalars e) { return e[0] / e[1]; });
}

Results AveragePool(Call& c, int rank) {
  const Pool pool = PoolOf(c, rank);
  const View self = Images(c, rank);
  return PerElement(c, pool, pool.Sums(c.b, self), self.type);
}

Results AveragePoolBackward(Call& c, int rank) {
  const Pool pool = PoolOf(c, rank);
  const View self = Images(c, rank);
  const View grad = c["grad_output"].Tensor(self.rank());
  CheckShape("the shape of the gradient", grad.shape(),
             Join(Part(self.shape(), 0, self.rank() - rank), pool.counts()));
  return To(c.b, pool.Spread(c.b, PerElement(c, pool, grad, ComputeType(grad.type))), self.type);
}

// Puts each of `values` at its position in an image of zeros.
View Unpool(Call& c, const View& values, const Dims& extents, Combine combine) {
  const View indices = c["indices"].IndexTensor();
  CheckShape("the shape of the indices", indices.shape(), values.shape());
  const int lead = values.rank() - static_cast<int>(extents.size());
  const Dims images = Part(values.shape(), 0, lead);
  const View flat = PutElements(
      c.b, Full(c.b, Join(images, {ElementCount(extents)}), values.type, 0), lead,
      Merge(c.b, indices, lead, values.rank()), Merge(c.b, values, lead, values.rank()), combine);
  return c.b.Reshape(flat, Join(images, extents));
}

Results MaxPoolBackward(Call& c, int rank) {
  return Unpool(c, c["grad_output"].Tensor(), Last(c["self"].Tensor().shape(), rank), Accumulate);
}

Results MaxUnpool(Call& c, int rank) {
  return Unpool(c, c["self"].Tensor(), c["output_size"].Sizes(rank, 0), nullptr);
}

constexpr std::string_view kMax = "self kernel_size stride padding dilation ceil_mode";
constexpr std::string_view kMaxBackward =
    "grad_output self kernel_size stride padding dilation ceil_mode indices";
constexpr std::string_view kAverage =
    "self kernel_size stride padding ceil_mode count_include_pad divisor_override?";
constexpr std::string_view kAverageBackward =
    "grad_output self kernel_size stride padding ceil_mode count_include_pad divisor_override";

constexpr OpRow kPoolingOps[] = {
    {"max_pool1d", kMax, {MaxPool, 1}},
    {"max_pool2d", kMax, {MaxPool, 2}},
    {"max_pool3d", kMax, {MaxPool, 3}},
    {"max_pool1d_with_indices", kMax, {MaxPoolWithIndices, 1}},
    {"max_pool2d_with_indices", kMax, {MaxPoolWithIndices, 2}},
    {"max_pool3d_with_indices", kMax, {MaxPoolWithIndices, 3}},
    {"adaptive_max_pool1d", "self output_size", {MaxPoolWithIndices, 1}},
    {"adaptive_max_pool2d", "self output_size", {MaxPoolWithIndices, 2}},
    {"adaptive_max_pool3d", "self output_size", {MaxPoolWithIndices, 3}},
    {"avg_pool1d", kAverage, {AveragePool, 1}, kSums},
    {"avg_pool2d", kAverage, {AveragePool, 2}, kSums},
    {"avg_pool3d", kAverage, {AveragePool, 3}, kSums},
    {"adaptive_avg_pool1d", "self output_size", {AveragePool, 1}, kSums},
    {"adaptive_avg_pool2d _adaptive_avg_pool2d", "self output_size", {AveragePool, 2}, kSums},
    {"adaptive_avg_pool3d _adaptive_avg_pool3d", "self output_size", {AveragePool, 3}, kSums},
    {"max_pool2d_with_indices_backward", kMaxBackward, {MaxPoolBackward, 2}},
    {"max_pool3d_with_indices_backward", kMaxBackward, {MaxPoolBackward, 3}},
    {"adaptive_max_pool2d_backward", "grad_output self indices", {MaxPoolBackward, 2}},
    {"adaptive_max_pool3d_backward", "grad_output self indices", {MaxPoolBackward, 3}},
    {"avg_pool2d_backward", kAverageBackward, {AveragePoolBackward, 2}},
    {"avg_pool3d_backward", kAverageBackward, {AveragePoolBackward, 3}},
    {"_adaptive_avg_pool2d_backward", "grad_output self", {AveragePoolBackward, 2}},
    {"_adaptive_avg_pool3d_backward", "grad_output self", {AveragePoolBackward, 3}},
    {"max_unpool2d", "self indices output_size", {MaxUnpool, 2}},
    {"max_unpool3d", "self indices output_size stride padding", {MaxUnpool, 3}},
};

}  // namespace

void AddPoolingOps(OpSet& ops) { ops.Add(kPoolingOps, kComputes); }

}  // namespace runir::torch
