#include "src/prim/ops/pool.h"

#include <algorithm>

#include "src/prim/ops/constants.h"
#include "src/prim/ops/matmul.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/views.h"

namespace runir::prim {

Pool Pool::Fixed(const Dims& extents, Window window, bool ceil_mode) {
  Dims counts = window.Counts(extents, ceil_mode);
  Pool pool(extents, std::move(counts), std::move(window));
  pool.overhangs_ = ceil_mode;
  return pool;
}

Pool Pool::Adaptive(const Dims& extents, const Dims& counts) {
  Pool pool(extents, counts, Window::Dense(extents));
  for (size_t i = 0; i < extents.size(); ++i) {
    const int64_t count = std::max<int64_t>(counts[i], 1);
    const bool divides = extents[i] % count == 0;
    pool.is_ragged_ = pool.is_ragged_ || !divides;
    pool.window_.kernel[i] = pool.window_.stride[i] = extents[i] / count + (divides ? 0 : 2);
  }
  return pool;
}

View Pool::Maxima(Builder& b, const View& x) const {
  const View wide = Widen(b, x);
  const View windows = Windows(b, wide, Lowest(wide.type));
  return To(b, Squeeze(Greatest(b, windows, WindowAxes(x)), WindowAxes(x)), x.type);
}

View Pool::PositionsOfMaxima(Builder& b, const View& x) const {
  const View positions = b.Reshape(Iota(b, ElementCount(extents_)), extents_);
  const View found = PositionOfBest(
      b, Windows(b, x, Lowest(x.type)), Windows(b, positions, Scalar::Int(positions.type, -1)),
      WindowAxes(x),
      [](const Scalar& next, const Scalar& best) { return Gt(next, best) | IsNan(next); });
  return Squeeze(found, WindowAxes(x));
}

View Pool::Sums(Builder& b, const View& x) const {
  return Squeeze(Sum(b, Windows(b, x, Scalar::Int(x.type, 0)), WindowAxes(x)), WindowAxes(x));
}

View Pool::Sizes(Builder& b, ElementType type, bool counts_padding) const {
  const Dims none(window_.rank());
  const Dims& before = counts_padding ? window_.low : none;
  const Dims& after = counts_padding ? window_.high : none;
  if (!is_ragged_ && !overhangs_ && before == window_.low && after == window_.high) {
    return b.Splat(Scalar::Int(type, ElementCount(window_.kernel)), {});
  }
  return MapIndexed(b, counts_, {}, type, [&](Scalars, Scalars at) {
    Scalar count = Scalar::Index(1);
    for (int i = 0; i < window_.rank(); ++i) {
      const auto [start, end] = Bounds(i, at[i]);
      const Scalar first = Max(start, -before[i]);
      const Scalar last = Min(end, extents_[i] + after[i]);
      const int64_t step = window_.dilation[i];
      count =
          count * (step == 1 ? last - first
                             : CeilingDiv(last - start, step) - CeilingDiv(first - start, step));
    }
    return Max(count, 1);
  });
}

View Pool::Spread(Builder& b, const View& values) const {
  const int rank = window_.rank();
  const int lead = values.rank() - rank;
  if (!is_ragged_) {
    const View windows =
        Broadcast(AlongAxis(values, 0, 1 + rank), Join(values.shape(), window_.kernel));
    return window_.OverlapAdd(b, windows, Join(Part(values.shape(), 0, lead), extents_));
  }
  View sums = values;
  for (int i = 0; i < rank; ++i) {
    const View covers =
        MapIndexed(b, {counts_[i], extents_[i]}, {}, sums.type, [&](Scalars, Scalars at) {
          const auto [start, end] = Bounds(i, at[0]);
          return Ge(at[1], start) & Lt(at[1], end);
        });
    const int last = sums.rank() - 1;
    sums = Transpose(BatchMatmul(b, Transpose(sums, lead + i, last), covers, sums.type), lead + i,
                     last);
  }
  return sums;
}

View Pool::Windows(Builder& b, const View& x, const Scalar& padding) const {
  if (!is_ragged_) return window_.Slide(b, x, counts_, padding);
  const int lead = x.rank() - window_.rank();
  const Dims shape = Join(Join(Part(x.shape(), 0, lead), counts_), window_.kernel);
  return MapIndexed(b, shape, {}, x.type, [&](Scalars, Scalars at) {
    std::vector<Scalar> from(at.begin(), at.begin() + lead);
    Scalar is_inside = Scalar::Bool(true);
    for (int i = 0; i < window_.rank(); ++i) {
      const auto [start, end] = Bounds(i, at[lead + i]);
      const Scalar position = start + at[lead + window_.rank() + i];
      is_inside = is_inside & Lt(position, end);
      from.push_back(Min(position, end - 1));
    }
    return Select(is_inside, b.Extract(x, from), padding);
  });
}

Dims Pool::WindowAxes(const View& x) const {
  return AxisRange(x.rank(), x.rank() + window_.rank());
}

std::pair<Scalar, Scalar> Pool::Bounds(int axis, const Scalar& index) const {
  if (is_ragged_) {
    return {index * extents_[axis] / counts_[axis],
            CeilingDiv((index + 1) * extents_[axis], counts_[axis])};
  }
  const Scalar start = index * window_.stride[axis] - window_.low[axis];
  return {start, start + window_.Span(axis)};
}

}  // namespace runir::prim
