#include "src/dialects/torch/tensor_math.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/element_bits.h"

namespace runir::torch {
namespace {

// PyTorch sums pairwise, and the interpreter in order. Beyond this many terms, f32 would lose
// visibly more accuracy than PyTorch does.
constexpr int64_t kLongestF32Sum = 8192;

std::vector<Scalar> CastAll(Scalars elements, ElementType type) {
  std::vector<Scalar> cast;
  for (const Scalar& element : elements) cast.push_back(Cast(element, type));
  return cast;
}

Dims CommonShape(const Views& inputs) {
  Dims shape;
  for (const View& input : inputs) shape = prim::BroadcastShapes(shape, input.shape());
  return shape;
}

// An output that starts as `init`, into which a nest over `extents` folds `axes`.
prim::Output FoldedOutput(const View& init, const Dims& extents, const Dims& axes) {
  Dims shape = extents;
  for (int64_t axis : axes) shape[axis] = 1;
  return {Broadcast(init, shape), prim::Layout::RowMajor(shape).BroadcastTo(extents)};
}

View WideSum(Builder& b, const Views& inputs, const Dims& axes, Element term) {
  const ElementType type = ComputeType(inputs[0].type);
  const int64_t count = CountAlong(Broadcast(inputs[0], CommonShape(inputs)), axes);
  const ElementType wide = type == kF32 && count > kLongestF32Sum ? kF64 : type;
  return prim::Reduce(b, inputs, axes, Scalar::Int(wide, 0), [&](const Scalar& sum, Scalars e) {
    return sum + Cast(term(CastAll(e, type)), wide);
  });
}

Scalar First(Scalars elements) { return elements[0]; }

}  // namespace

Dims Range(int64_t first, int64_t end) {
  Dims range(std::max<int64_t>(end - first, 0));
  std::iota(range.begin(), range.end(), first);
  return range;
}

Dims Part(const Dims& dims, int first, int end) {
  if (first < 0 || first > end || end > std::ssize(dims)) {
    FailInvalid("the shape {} has too few dims for this op", DimsToString(dims));
  }
  return {dims.begin() + first, dims.begin() + end};
}

Dims Last(const Dims& dims, int count) {
  const int size = static_cast<int>(dims.size());
  return Part(dims, size - count, size);
}

Dims Join(Dims first, const Dims& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Dims Replaced(Dims dims, int axis, int64_t extent) {
  dims[axis] = extent;
  return dims;
}

int64_t CountAlong(const View& x, const Dims& axes) {
  Dims extents;
  for (int64_t axis : axes) extents.push_back(x.shape()[axis]);
  return ElementCount(extents);
}

std::optional<Dims> ResolveShape(Dims shape, int64_t count) {
  const auto open = std::ranges::find(shape, -1);
  if (open != shape.end()) *open = 1;
  if (std::ranges::any_of(shape, [](int64_t extent) { return extent < 0; })) return std::nullopt;
  if (open != shape.end()) {
    if (ElementCount(shape) == 0) return std::nullopt;
    *open = count / ElementCount(shape);
  }
  return ElementCount(shape) == count ? std::optional(shape) : std::nullopt;
}

void CheckShape(std::string_view what, const Dims& shape, const Dims& wanted) {
  if (shape == wanted) return;
  FailInvalid("{} must be {}, but is {}", what, DimsToString(wanted), DimsToString(shape));
}

View Broadcast(const View& x, const Dims& shape) { return x.With(x.layout.BroadcastTo(shape)); }

View Permute(const View& x, const Dims& order) { return x.With(x.layout.Permute(order)); }

View Transpose(const View& x, int first, int second) {
  if (first == second) return x;
  Dims order = Range(0, x.rank());
  std::swap(order[first], order[second]);
  return Permute(x, order);
}

View MoveAxes(const View& x, const Dims& from, const Dims& to) {
  Dims order(x.rank(), -1);
  for (size_t i = 0; i < from.size(); ++i) order[to[i]] = from[i];
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (std::ranges::count(from, axis) == 0) *std::ranges::find(order, -1) = axis;
  }
  return Permute(x, order);
}

View Unsqueeze(const View& x, int axis) { return x.With(x.layout.InsertAxis(axis)); }

View Squeeze(const View& x, Dims axes) {
  std::ranges::sort(axes, std::greater());
  prim::Layout layout = x.layout;
  for (int64_t axis : axes) layout = layout.Select(static_cast<int>(axis), 0);
  return x.With(layout);
}

View AtLeast1d(const View& x) { return x.rank() == 0 ? Unsqueeze(x, 0) : x; }

View Narrow(const View& x, int axis, int64_t start, int64_t size, int64_t step) {
  return x.With(x.layout.Slice(axis, start, size, step));
}

View Flip(View x, const Dims& axes) {
  for (int64_t axis : axes) {
    const int64_t extent = x.shape()[axis];
    if (extent > 1) x = Narrow(x, static_cast<int>(axis), extent - 1, extent, -1);
  }
  return x;
}

View SplitAxis(const View& x, int axis, const Dims& extents) {
  const std::optional<Dims> parts = ResolveShape(extents, x.shape()[axis]);
  if (!parts) {
    FailInvalid("dim {} of {} cannot be split into {}", axis, DimsToString(x.shape()),
                DimsToString(extents));
  }
  Dims strides = RowMajorStrides(*parts);
  for (int64_t& stride : strides) stride *= x.layout.strides[axis];
  const auto spliced = [&](const Dims& all, const Dims& middle) {
    return Join(Join(Part(all, 0, axis), middle), Part(all, axis + 1, x.rank()));
  };
  return x.With({spliced(x.shape(), *parts), spliced(x.layout.strides, strides), x.layout.offset});
}

View Diagonal(const View& x, int64_t offset, int first, int second) {
  if (first == second) FailInvalid("a diagonal needs two different dims, but both are {}", first);
  const int row = x.rank() - 2;
  const View matrix = MoveAxes(x, {first, second}, {row, row + 1});
  const int64_t rows = matrix.shape()[row];
  const int64_t columns = matrix.shape()[row + 1];
  offset = std::clamp(offset, -rows, columns);
  const int64_t top = std::max<int64_t>(-offset, 0);
  const int64_t left = std::max<int64_t>(offset, 0);
  const int64_t length = std::min(rows - top, columns - left);
  prim::Layout layout = matrix.layout.Slice(row, top, length).Slice(row + 1, left, length);
  layout.strides[row] += layout.strides[row + 1];
  layout.strides.pop_back();
  layout.shape.pop_back();
  return x.With(layout);
}

View AlongAxis(View vector, int axis, int rank) {
  for (int after = axis + 1; after < rank; ++after) vector = Unsqueeze(vector, vector.rank());
  return vector;
}

View Merge(Builder& b, const View& x, int first, int end) {
  const Dims head = Join(Part(x.shape(), 0, first), {CountAlong(x, Range(first, end))});
  return b.Reshape(x, Join(head, Part(x.shape(), end, x.rank())));
}

View Flatten(Builder& b, const View& x) { return b.Reshape(x, {x.count()}); }

View To(Builder& b, const View& x, ElementType type) {
  if (x.type.signless() != type.signless()) return MapTo(b, {x}, type, First);
  View same = x;
  same.type = type;
  return same;
}

View Widen(Builder& b, const View& x) {
  return x.type.is_float() ? To(b, x, ComputeType(x.type)) : x;
}

View Full(Builder& b, const Dims& shape, ElementType type, double value) {
  return b.Splat(Scalar::Float(type, value), shape);
}

View Iota(Builder& b, int64_t count) {
  return MapIndexed(b, {count}, {}, kLong, [](Scalars, Scalars at) { return at[0]; });
}

View Tabulate(const Dims& shape, ElementType type, std::function<double(int64_t)> element) {
  auto read = [type, element = std::move(element)](int64_t first, int64_t count, void* out) {
    for (int64_t i = 0; i < count; ++i) {
      StoreBits(out, i, type.bytes(), Scalar::Float(type, element(first + i)).bits());
    }
  };
  return View::Of(std::make_shared<Constant>(type, ElementCount(shape), std::move(read)), shape);
}

View MapTo(Builder& b, const Views& inputs, ElementType type, Element element) {
  return prim::Map(b, inputs, type, [&](Scalars e) { return Cast(element(e), type); });
}

View Compute(Builder& b, const Views& inputs, ElementType type, Element element) {
  return MapTo(b, inputs, type, [&](Scalars e) { return element(CastAll(e, ComputeType(type))); });
}

View MapIndexed(Builder& b, const Dims& shape, Views inputs, ElementType type,
                absl::FunctionRef<Scalar(Scalars elements, Scalars indices)> element) {
  for (View& input : inputs) input = Broadcast(input, shape);
  return b.BuildNest(shape, std::move(inputs), {prim::FreshOutput(b, type, shape)},
                     [&](const Builder::Point& point) {
                       return std::vector{Cast(element(point.inputs, point.indices), type)};
                     })[0];
}

View SumOf(Builder& b, const Views& inputs, const Dims& axes, Element term) {
  return To(b, WideSum(b, inputs, axes, term), ComputeType(inputs[0].type));
}

View MeanOf(Builder& b, const Views& inputs, const Dims& axes, Element term) {
  const int64_t count = CountAlong(Broadcast(inputs[0], CommonShape(inputs)), axes);
  return MapTo(b, {WideSum(b, inputs, axes, term)}, ComputeType(inputs[0].type),
               [&](Scalars e) { return e[0] / count; });
}

View Sum(Builder& b, const View& x, const Dims& axes) { return SumOf(b, {x}, axes, First); }

View Mean(Builder& b, const View& x, const Dims& axes) { return MeanOf(b, {x}, axes, First); }

View Greatest(Builder& b, const View& x, const Dims& axes) {
  return prim::Reduce(b, Views{x}, axes, Lowest(x.type),
                      [](const Scalar& most, Scalars e) { return Max(most, e[0]); });
}

View Least(Builder& b, const View& x, const Dims& axes) {
  return prim::Reduce(b, Views{x}, axes, Highest(x.type),
                      [](const Scalar& least, Scalars e) { return Min(least, e[0]); });
}

View Norm(Builder& b, const View& x, const Dims& axes, double p) {
  const ElementType type = ComputeType(x.type);
  if (std::isinf(p)) {
    const View magnitudes = Compute(b, {x}, type, [](Scalars e) { return Abs(e[0]); });
    return p > 0 ? Greatest(b, magnitudes, axes) : Least(b, magnitudes, axes);
  }
  const View sum = SumOf(b, {x}, axes, [&](Scalars e) {
    if (p == 0) return Cast(Ne(e[0], 0), type);
    return p == 2 ? Square(e[0]) : Power(Abs(e[0]), Like(e[0], p));
  });
  if (p == 0 || p == 1) return sum;
  return MapTo(b, {sum}, type, [&](Scalars e) { return Power(e[0], Like(e[0], 1 / p)); });
}

View PositionOfBest(Builder& b, const View& x, const View& position, const Dims& axes,
                    absl::FunctionRef<Scalar(const Scalar& element, const Scalar& best)> beats) {
  const Dims& extents = x.shape();
  return b.BuildNest(
      extents, {x, Broadcast(position, extents)},
      {FoldedOutput(Full(b, {}, x.type, 0), extents, axes),
       FoldedOutput(Full(b, {}, position.type, -1), extents, axes)},
      [&](const Builder::Point& point) {
        const std::vector<Scalar>& next = point.inputs;
        const std::vector<Scalar>& best = point.accumulators;
        const Scalar wins = Ge(next[1], 0) & (Lt(best[1], 0) | beats(next[0], best[0]));
        return std::vector{Select(wins, next[0], best[0]), Select(wins, next[1], best[1])};
      })[1];
}

View Contract(Builder& b, const View& lhs, const View& rhs, const Dims& axes, ElementType type,
              const std::optional<View>& init) {
  const ElementType wide = type.is_bool() ? kLong : ComputeType(type);
  const Dims extents = CommonShape({lhs, rhs});
  return b.BuildNest(
      extents, {Broadcast(lhs, extents), Broadcast(rhs, extents)},
      {FoldedOutput(init ? To(b, *init, wide) : Full(b, {}, wide, 0), extents, axes)},
      [&](const Builder::Point& point) {
        const std::vector<Scalar> factors = CastAll(point.inputs, wide);
        return std::vector{point.accumulators[0] + factors[0] * factors[1]};
      })[0];
}

View BatchMatmul(Builder& b, const View& lhs, const View& rhs, ElementType type,
                 const std::optional<View>& init) {
  if (Last(lhs.shape(), 2)[1] != Last(rhs.shape(), 2)[0]) {
    FailInvalid("cannot multiply matrices of shapes {} and {}", DimsToString(lhs.shape()),
                DimsToString(rhs.shape()));
  }
  const View rows = Unsqueeze(lhs, lhs.rank() - 1);
  const View columns = Unsqueeze(Transpose(rhs, rhs.rank() - 2, rhs.rank() - 1), rhs.rank() - 2);
  const Dims depth = {std::max(lhs.rank(), rhs.rank())};
  const auto start = init ? std::optional(Unsqueeze(*init, init->rank())) : std::nullopt;
  return Squeeze(Contract(b, rows, columns, depth, type, start), depth);
}

View Softmax(Builder& b, const View& x, int axis, SoftmaxKind kind) {
  const View wide = Widen(b, x);
  const ElementType type = wide.type;
  // The guard only changes where the two folds start, so it is as cheap as a plain softmax. The
  // sum of any other row is at least 1, and absorbs the tiny start.
  const bool guards = kind == kGuardedSoftmax;
  const View greatest = prim::Reduce(
      b, Views{wide}, Dims{axis}, guards ? Scalar::Float(type, -LargestFinite(type)) : Lowest(type),
      [](const Scalar& most, Scalars e) { return Max(most, e[0]); });
  const View powers = MapTo(b, {wide, greatest}, type, [](Scalars e) { return Exp(e[0] - e[1]); });
  const View sum =
      prim::Reduce(b, Views{powers}, Dims{axis}, Scalar::Float(type, guards ? 0x1p-100 : 0),
                   [](const Scalar& so_far, Scalars e) { return so_far + e[0]; });
  if (kind != kLogSoftmax)
    return MapTo(b, {powers, sum}, type, [](Scalars e) { return e[0] / e[1]; });
  const View log_sum = MapTo(b, {sum}, type, [](Scalars e) { return Log(e[0]); });
  return MapTo(b, {wide, greatest, log_sum}, type, [](Scalars e) { return e[0] - e[1] - e[2]; });
}

View LogSumExp(Builder& b, const View& x, const Dims& axes) {
  const View wide = Widen(b, x);
  const View shift = MapTo(b, {Greatest(b, wide, axes)}, wide.type,
                           [](Scalars e) { return OrZero(Not(IsInf(e[0])), e[0]); });
  const View sum = SumOf(b, {wide, shift}, axes, [](Scalars e) { return Exp(e[0] - e[1]); });
  return MapTo(b, {sum, shift}, wide.type, [](Scalars e) { return Log(e[0]) + e[1]; });
}

}  // namespace runir::torch
