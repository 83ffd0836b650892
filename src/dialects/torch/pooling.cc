// Pools and their gradients. Each op's variant is its number of spatial dims.
#include <algorithm>

#include "src/dialects/torch/indexing.h"
#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/window.h"

namespace runir::torch {
namespace {

// The windows of a fixed or an adaptive pool.
class Pool {
 public:
  Pool(Call& c, int rank)
      : Pool(c, rank, c["output_size"] ? c["output_size"].Sizes(rank, 0) : Dims()) {}

  // It is adaptive if `counts` are given.
  Pool(Call& c, int rank, Dims counts)
      : c_(c),
        self_(c["self"].Tensor(rank + 1, rank + 2)),
        extents_(Last(self_.shape(), rank)),
        counts_(std::move(counts)),
        is_adaptive_(!counts_.empty()),
        window_(c, is_adaptive_ ? Dims(rank, 1) : c["kernel_size"].Sizes(rank, 1)) {
    if (ElementCount(extents_) == 0) c["self"].Invalid("has nothing to pool");
    if (is_adaptive_) {
      FitAdaptiveWindows();
    } else {
      counts_ = window_.Counts(extents_, c["ceil_mode"].Bool());
    }
  }

  const View& self() const { return self_; }
  const Window& window() const { return window_; }
  const Dims& counts() const { return counts_; }
  // The axes of Windows(self()) that lie within one window.
  Dims WindowAxes() const { return Range(self_.rank(), self_.rank() + window_.rank()); }

  View Windows(const View& x, const Scalar& padding) const {
    if (!is_ragged_) return window_.Slide(c_.b, x, counts_, padding);
    const int lead = x.rank() - window_.rank();
    const Dims shape = Join(Join(Part(x.shape(), 0, lead), counts_), window_.kernel);
    return MapIndexed(c_.b, shape, {}, x.type, [&](Scalars, Scalars at) {
      std::vector<Scalar> from(at.begin(), at.begin() + lead);
      Scalar is_inside = Scalar::Bool(true);
      for (int i = 0; i < window_.rank(); ++i) {
        const auto [start, end] = Bounds(i, at[lead + i]);
        const Scalar position = start + at[lead + window_.rank() + i];
        is_inside = is_inside & Lt(position, end);
        from.push_back(Min(position, end - 1));
      }
      return Select(is_inside, c_.b.Extract(x, from), padding);
    });
  }

  // Each element's row-major position in its image, and -1 for padding.
  View WindowPositions() const {
    const View positions = c_.b.Reshape(Iota(c_.b, ElementCount(extents_)), extents_);
    return Windows(positions, Scalar::Int(kLong, -1));
  }

  // What each window's sum is divided by.
  View Divisors(ElementType type) const {
    if (const Argument divisor = c_["divisor_override"]) {
      if (divisor.Int() == 0) divisor.Invalid("must not be zero");
      return c_.b.Splat(divisor.Number(type), {});
    }
    const bool counts_padding = c_["count_include_pad"].Bool();
    const bool is_padded = window_.low != Dims(window_.rank());
    if (!is_ragged_ && !c_["ceil_mode"].Bool() && (counts_padding || !is_padded)) {
      return c_.b.Splat(Scalar::Int(type, ElementCount(window_.kernel)), {});
    }
    return MapIndexed(c_.b, counts_, {}, type, [&](Scalars, Scalars at) {
      Scalar count = Scalar::Index(1);
      for (int i = 0; i < window_.rank(); ++i) {
        const auto [start, end] = Bounds(i, at[i]);
        const int64_t margin = counts_padding ? window_.low[i] : 0;
        count = count * (Min(end, extents_[i] + margin) - Max(start, -margin));
      }
      return Max(count, 1);
    });
  }

  // Where window number `index` starts and ends along a spatial axis.
  std::pair<Scalar, Scalar> Bounds(int axis, const Scalar& index) const {
    if (is_adaptive_) {
      return {index * extents_[axis] / counts_[axis],
              CeilingDiv((index + 1) * extents_[axis], counts_[axis])};
    }
    const Scalar start = index * window_.stride[axis] - window_.low[axis];
    return {start, start + window_.kernel[axis]};
  }

 private:
  void FitAdaptiveWindows() {
    for (int i = 0; i < window_.rank(); ++i) {
      const int64_t count = std::max<int64_t>(counts_[i], 1);
      const bool divides = extents_[i] % count == 0;
      is_ragged_ = is_ragged_ || !divides;
      window_.kernel[i] = window_.stride[i] = extents_[i] / count + (divides ? 0 : 2);
    }
  }

  Call& c_;
  View self_;
  Dims extents_;
  Dims counts_;
  bool is_adaptive_;
  bool is_ragged_ = false;  // The windows' sizes differ, so no view can show them.
  Window window_;
};

View Maxima(Call& c, const Pool& pool) {
  const View windows = pool.Windows(Widen(c.b, pool.self()), Lowest(Widen(c.b, pool.self()).type));
  return To(c.b, Squeeze(Greatest(c.b, windows, pool.WindowAxes()), pool.WindowAxes()),
            pool.self().type);
}

Results MaxPool(Call& c, int rank) { return Maxima(c, Pool(c, rank)); }

Results MaxPoolWithIndices(Call& c, int rank) {
  const Pool pool(c, rank);
  const View indices =
      PositionOfBest(c.b, pool.Windows(pool.self(), Lowest(pool.self().type)),
                     pool.WindowPositions(), pool.WindowAxes(),
                     [](const Scalar& x, const Scalar& best) { return Gt(x, best) | Ne(x, x); });
  return {Maxima(c, pool), Squeeze(indices, pool.WindowAxes())};
}

Results AveragePool(Call& c, int rank) {
  const Pool pool(c, rank);
  const View& self = pool.self();
  const View sums = Sum(c.b, pool.Windows(self, Scalar::Int(self.type, 0)), pool.WindowAxes());
  return Compute(c.b, {Squeeze(sums, pool.WindowAxes()), pool.Divisors(sums.type)}, self.type,
                 [](Scalars e) { return e[0] / e[1]; });
}

// Each window's gradient, shared among its elements.
View Shares(Call& c, const Pool& pool) {
  const View grad = c["grad_output"].Tensor(pool.self().rank());
  const ElementType type = ComputeType(grad.type);
  return Compute(c.b, {grad, pool.Divisors(type)}, type, [](Scalars e) { return e[0] / e[1]; });
}

Results AveragePoolBackward(Call& c, int rank) {
  const Pool pool(c, rank);
  const View shares = Shares(c, pool);
  const View windows =
      Broadcast(AlongAxis(shares, 0, 1 + rank), Join(shares.shape(), pool.window().kernel));
  return To(c.b, pool.window().Fold(c.b, windows, pool.self().shape()), pool.self().type);
}

Results AdaptiveAveragePoolBackward(Call& c, int rank) {
  const Pool pool(c, rank, Last(c["grad_output"].Tensor().shape(), rank));
  View grad = Shares(c, pool);
  for (int i = 0; i < rank; ++i) {
    const int axis = grad.rank() - rank + i;
    const Dims shape = {pool.counts()[i], pool.self().shape()[axis]};
    const View covers = MapIndexed(c.b, shape, {}, grad.type, [&](Scalars, Scalars at) {
      const auto [start, end] = pool.Bounds(i, at[0]);
      return Ge(at[1], start) & Lt(at[1], end);
    });
    const int last = grad.rank() - 1;
    grad = Transpose(BatchMatmul(c.b, Transpose(grad, axis, last), covers, grad.type), axis, last);
  }
  return To(c.b, grad, pool.self().type);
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
    {"avg_pool1d", kAverage, {AveragePool, 1}},
    {"avg_pool2d", kAverage, {AveragePool, 2}},
    {"avg_pool3d", kAverage, {AveragePool, 3}},
    {"adaptive_avg_pool1d", "self output_size", {AveragePool, 1}},
    {"adaptive_avg_pool2d _adaptive_avg_pool2d", "self output_size", {AveragePool, 2}},
    {"adaptive_avg_pool3d _adaptive_avg_pool3d", "self output_size", {AveragePool, 3}},
    {"max_pool2d_with_indices_backward", kMaxBackward, {MaxPoolBackward, 2}},
    {"max_pool3d_with_indices_backward", kMaxBackward, {MaxPoolBackward, 3}},
    {"adaptive_max_pool2d_backward", "grad_output self indices", {MaxPoolBackward, 2}},
    {"adaptive_max_pool3d_backward", "grad_output self indices", {MaxPoolBackward, 3}},
    {"avg_pool2d_backward", kAverageBackward, {AveragePoolBackward, 2}},
    {"avg_pool3d_backward", kAverageBackward, {AveragePoolBackward, 3}},
    {"_adaptive_avg_pool2d_backward", "grad_output self", {AdaptiveAveragePoolBackward, 2}},
    {"_adaptive_avg_pool3d_backward", "grad_output self", {AdaptiveAveragePoolBackward, 3}},
    {"max_unpool2d", "self indices output_size", {MaxUnpool, 2}},
    {"max_unpool3d", "self indices output_size stride padding", {MaxUnpool, 3}},
};

}  // namespace

void AddPoolingOps(OpSet& ops) { ops.Add(kPoolingOps); }

}  // namespace runir::torch
