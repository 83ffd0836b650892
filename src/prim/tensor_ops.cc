#include "src/prim/tensor_ops.h"

#include <algorithm>
#include <numeric>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/prim/builder_internal.h"
#include "src/prim/scalar_math.h"

namespace runir::prim {
namespace {

using Indices = std::vector<Scalar>;

void CheckAxis(const Dims& shape, int64_t axis) {
  if (axis < 0 || axis >= std::ssize(shape)) {
    FailInvalid("axis {} is out of range for the shape {}", axis, DimsToString(shape));
  }
}

Dims CommonShape(std::span<const View> views) {
  Dims shape;
  for (const View& view : views) shape = BroadcastShapes(shape, view.shape());
  return shape;
}

std::vector<View> BroadcastAll(std::span<const View> views, const Dims& shape) {
  std::vector<View> result;
  for (const View& view : views) result.push_back(view.With(view.layout.BroadcastTo(shape)));
  return result;
}

View BuildOne(Builder& b, std::vector<View> inputs, Output output,
              absl::FunctionRef<Scalar(const Builder::Point&)> element) {
  const Dims extents = output.window.shape;
  std::vector<Output> outputs;
  outputs.push_back(std::move(output));
  return std::move(b.BuildNest(
      extents, std::move(inputs), std::move(outputs),
      [&](const Builder::Point& point) -> std::vector<Scalar> { return {element(point)}; })[0]);
}

Values LoopFrom(Builder& b, const Dims& extents, Indices& indices, size_t axis, Values carried,
                absl::FunctionRef<Values(Scalars, Values)> body) {
  if (axis == extents.size()) return body(indices, std::move(carried));
  return b.For(Scalar::Index(extents[axis]), std::move(carried), [&](Scalar index, Values values) {
    indices[axis] = std::move(index);
    return LoopFrom(b, extents, indices, axis + 1, std::move(values), body);
  });
}

Indices Replaced(Scalars indices, int axis, Scalar index) {
  Indices result(indices.begin(), indices.end());
  result[axis] = std::move(index);
  return result;
}

// Fills a new tensor one line along `axis` at a time. `line` gets the indices of a line's first
// element, and the tensor so far as its one carried value.
View FillLines(Builder& b, ElementType type, const Dims& shape, int axis,
               absl::FunctionRef<Values(Scalars start, Values carried)> line) {
  Dims starts = shape;
  starts[axis] = std::min<int64_t>(shape[axis], 1);
  Values carried;
  carried.emplace_back(b.Contiguous(Zeros(b, type, shape)));
  return std::get<View>(std::move(ForEachPoint(b, starts, std::move(carried), line)[0]));
}

void InsertInto(Builder& b, Value& into, Scalars indices, const Scalar& element) {
  into = b.Insert(std::get<View>(std::move(into)), indices, element);
}

// One pass of a merge sort. `order` holds positions along `axis`, in sorted runs of `run`.
View MergeRuns(Builder& b, std::span<const View> views, const View& order, int axis, int64_t run,
               absl::FunctionRef<Scalar(Scalars, Scalars)> before) {
  const int64_t length = order.shape()[axis];
  return FillLines(b, kIndex, order.shape(), axis, [&](Scalars start, Values carried) {
    const auto position_at = [&](const Scalar& cursor) {
      return b.Extract(order, Replaced(start, axis, Min(cursor, length - 1)));
    };
    const auto elements_at = [&](const Scalar& position) {
      const Indices indices = Replaced(start, axis, position);
      std::vector<Scalar> elements;
      for (const View& view : views) elements.push_back(b.Extract(view, indices));
      return elements;
    };
    carried.emplace_back(Scalar::Index(0));  // How many this pair's left run has given.
    carried = b.For(Scalar::Index(length), std::move(carried), [&](Scalar to, Values values) {
      const Scalar done = FloorMod(to, 2 * run);
      const Scalar first = to - done;
      const Scalar from_left = Select(Eq(done, 0), Scalar::Index(0), std::get<Scalar>(values[1]));
      const Scalar from_right = done - from_left;
      const Scalar right_cursor = first + run + from_right;
      const Scalar left = position_at(first + from_left);
      const Scalar right = position_at(right_cursor);
      const Scalar right_wins = before(elements_at(right), elements_at(left));
      const Scalar take_right =
          Eq(from_left, run) | (Lt(from_right, run) & Lt(right_cursor, length) & right_wins);
      InsertInto(b, values[0], Replaced(start, axis, to), Select(take_right, right, left));
      values[1] = Select(take_right, from_left, from_left + 1);
      return values;
    });
    carried.pop_back();
    return carried;
  });
}

// Steps row-major `indices` on to the next point of `shape`.
void Advance(Indices& indices, const Dims& shape) {
  for (size_t axis = shape.size(); axis-- > 0;) {
    const int64_t next = indices[axis].AsInt() + 1;
    indices[axis] = Scalar::Index(next % shape[axis]);
    if (next < shape[axis]) return;
  }
}

// The bits of element `position` of a flat view, at the low end of an index.
Scalar BitsAt(Builder& b, const View& flat, const Scalar& position) {
  const Scalar element = b.Extract(flat, {&position, 1});
  const Scalar bits = Convert(ScalarOp::kBitcast, element, ElementType::Int(flat.type.bits));
  return Convert(ScalarOp::kExtU, bits, kIndex);
}

}  // namespace

View Zeros(Builder& b, ElementType type, Dims shape) {
  return b.Splat(Scalar::FromBits(type, 0), std::move(shape));
}

Output FreshOutput(Builder& b, ElementType type, const Dims& shape) {
  return {Zeros(b, type, shape), Layout::RowMajor(shape)};
}

Dims BroadcastShapes(const Dims& a, const Dims& b) {
  Dims shape = a.size() < b.size() ? b : a;
  const Dims& shorter = a.size() < b.size() ? a : b;
  for (size_t axis = 0; axis < shorter.size(); ++axis) {
    int64_t& extent = shape[shape.size() - shorter.size() + axis];
    if (extent == 1) extent = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != extent) {
      FailInvalid("the shapes {} and {} do not broadcast together", DimsToString(a),
                  DimsToString(b));
    }
  }
  return shape;
}

View Map(Builder& b, std::span<const View> inputs, ElementType result,
         absl::FunctionRef<Scalar(Scalars elements)> element) {
  const Dims shape = CommonShape(inputs);
  return BuildOne(b, BroadcastAll(inputs, shape), FreshOutput(b, result, shape),
                  [&](const Builder::Point& point) { return element(point.inputs); });
}

View Generate(Builder& b, const Dims& shape, ElementType type,
              absl::FunctionRef<Scalar(Scalars indices)> element) {
  return BuildOne(b, {}, FreshOutput(b, type, shape),
                  [&](const Builder::Point& point) { return element(point.indices); });
}

View Reduce(Builder& b, std::span<const View> inputs, std::span<const int64_t> axes,
            const Scalar& init,
            absl::FunctionRef<Scalar(const Scalar& so_far, Scalars elements)> step) {
  const Dims extents = CommonShape(inputs);
  Dims shape = extents;
  for (const int64_t axis : axes) {
    CheckAxis(extents, axis);
    shape[axis] = 1;
  }
  return BuildOne(
      b, BroadcastAll(inputs, extents),
      {b.Splat(init, shape), Layout::RowMajor(shape).BroadcastTo(extents)},
      [&](const Builder::Point& point) { return step(point.accumulators[0], point.inputs); });
}

View Update(Builder& b, View into, const Layout& window, const View& values, const Scalar& shift) {
  return BuildOne(b, {values}, {std::move(into), window, shift},
                  [](const Builder::Point& point) { return point.inputs[0]; });
}

View Pad(Builder& b, const View& view, const Dims& low, const Dims& high, const Scalar& padding) {
  if (low.size() != view.shape().size() || high.size() != low.size()) {
    FailInvalid("the shape {} cannot be padded by {} and {}", DimsToString(view.shape()),
                DimsToString(low), DimsToString(high));
  }
  CheckElementType(padding, view.type);
  Dims shape = view.shape();
  for (int axis = 0; axis < view.rank(); ++axis) {
    const __int128_t extent = __int128_t{shape[axis]} + low[axis] + high[axis];
    if (extent < 0 || extent > INT64_MAX) {
      FailInvalid("an extent of {} cannot be padded by {} and {}", shape[axis], low[axis],
                  high[axis]);
    }
    shape[axis] = static_cast<int64_t>(extent);
  }

  View padded = b.Splat(padding.WithType(view.type), shape);
  Layout kept = view.layout;
  Layout window = Layout::RowMajor(shape);
  for (int axis = 0; axis < view.rank(); ++axis) {
    const int64_t extent = view.shape()[axis];
    const int64_t first = -std::clamp<int64_t>(low[axis], -extent, 0);
    const int64_t size = extent + std::clamp<int64_t>(high[axis], -extent, 0) - first;
    if (size <= 0) return padded;
    kept = kept.Slice(axis, first, size);
    window = window.Slice(axis, std::max<int64_t>(low[axis], 0), size);
  }
  if (kept.shape == shape) return view.With(std::move(kept));
  return Update(b, std::move(padded), window, view.With(std::move(kept)));
}

View Concat(Builder& b, std::span<const View> parts, int axis) {
  if (parts.empty()) FailInvalid("there is nothing to concatenate");
  CheckAxis(parts[0].shape(), axis);
  Dims shape = parts[0].shape();
  shape[axis] = 0;
  for (const View& part : parts) {
    Dims others = part.shape();
    if (others.size() == shape.size()) others[axis] = shape[axis];
    if (others != shape) {
      FailInvalid("the shapes {} and {} cannot be concatenated along axis {}",
                  DimsToString(parts[0].shape()), DimsToString(part.shape()), axis);
    }
    shape[axis] += part.shape()[axis];
    ElementCount(shape);
  }

  const Layout whole = Layout::RowMajor(shape);
  View result = Zeros(b, parts[0].type, shape);
  int64_t start = 0;
  for (const View& part : parts) {
    if (part.count() == 0) continue;
    result = Update(b, std::move(result), whole.Slice(axis, start, part.shape()[axis]), part);
    start += part.shape()[axis];
  }
  return result;
}

Values ForEachPoint(Builder& b, const Dims& extents, Values carried,
                    absl::FunctionRef<Values(Scalars indices, Values carried)> body) {
  if (ElementCount(extents) == 0) return carried;
  Indices indices(extents.size());
  return LoopFrom(b, extents, indices, 0, std::move(carried), body);
}

View Scan(Builder& b, const View& view, int axis,
          absl::FunctionRef<Scalar(const Scalar& so_far, const Scalar& element)> step) {
  CheckAxis(view.shape(), axis);
  const Scalar steps = Scalar::Index(view.shape()[axis] - 1);
  return FillLines(b, view.type, view.shape(), axis, [&](Scalars start, Values carried) {
    const Scalar first = b.Extract(view, start);
    InsertInto(b, carried[0], start, first);
    carried.emplace_back(first);
    carried = b.For(steps, std::move(carried), [&](Scalar counter, Values values) {
      const Indices indices = Replaced(start, axis, counter + 1);
      const Scalar next = step(std::get<Scalar>(values[1]), b.Extract(view, indices));
      InsertInto(b, values[0], indices, next);
      values[1] = next.WithType(view.type);
      return values;
    });
    carried.pop_back();
    return carried;
  });
}

std::vector<View> Sort(Builder& b, std::span<const View> views, int axis,
                       absl::FunctionRef<Scalar(Scalars first, Scalars second)> before) {
  if (views.empty()) return {};
  const Dims& shape = views[0].shape();
  CheckAxis(shape, axis);
  for (const View& view : views) {
    if (view.shape() != shape) {
      FailInvalid("the shapes {} and {} cannot be sorted together", DimsToString(shape),
                  DimsToString(view.shape()));
    }
  }

  View order = Generate(b, shape, kIndex, [&](Scalars indices) { return indices[axis]; });
  for (int64_t run = 1; run < shape[axis]; run *= 2) {
    order = MergeRuns(b, views, order, axis, run, before);
  }
  std::vector<View> sorted;
  for (const View& view : views) {
    sorted.push_back(Generate(b, shape, view.type, [&](Scalars indices) {
      return b.Extract(view, Replaced(indices, axis, b.Extract(order, indices)));
    }));
  }
  return sorted;
}

std::vector<Scalar> ReadElements(Builder& b, const View& view) {
  std::vector<Scalar> elements;
  Indices indices(view.rank());
  for (int64_t left = view.count(); left > 0; --left) {
    b.environment().Poll();
    elements.push_back(b.Read(b.Extract(view, indices)));
    Advance(indices, view.shape());
  }
  return elements;
}

View FromElements(Builder& b, ElementType type, const Dims& shape, Scalars elements) {
  if (ElementCount(shape) != std::ssize(elements)) {
    FailInvalid("the shape {} needs {} elements, but got {}", DimsToString(shape),
                ElementCount(shape), elements.size());
  }
  const Tensor known = AllocateTensor(type, shape);
  for (size_t i = 0; i < elements.size(); ++i) {
    CheckElementType(elements[i], type);
    StoreBits(known.data(), i, type.bytes(), elements[i].known() ? elements[i].bits() : 0);
  }
  View result = View::Of(std::make_shared<Constant>(known), shape);
  Indices indices(shape.size());
  for (const Scalar& element : elements) {
    if (!element.known()) result = b.Insert(std::move(result), indices, element);
    Advance(indices, shape);
  }
  return result;
}

View BitcastPacked(Builder& b, const View& view, ElementType to, const Dims& shape) {
  const int64_t count = ElementCount(shape);
  const int from_bits = view.type.bits;
  if (count * to.bits != view.count() * from_bits) {
    FailInvalid("{} elements of {} do not have as many bits as {} elements of {}", view.count(),
                view.type.ToString(), count, to.ToString());
  }
  if (from_bits == to.bits) {
    const View source = b.Reshape(view, shape);
    return Map(b, {&source, 1}, to,
               [&](Scalars elements) { return Convert(ScalarOp::kBitcast, elements[0], to); });
  }

  const View flat = b.Reshape(view, {view.count()});
  const int most_skipped = from_bits - std::gcd(from_bits, int{to.bits});
  const int64_t most_pieces = CeilDiv(most_skipped + to.bits, from_bits);
  const View packed = Generate(b, {count}, to, [&](Scalars indices) {
    const Scalar start = indices[0] * to.bits;
    const bool aligned = most_skipped == 0;
    const Scalar first = aligned ? indices[0] * (to.bits / from_bits) : FloorDiv(start, from_bits);
    const Scalar skipped = FloorMod(start, aligned ? 1 : from_bits);
    Scalar bits = Apply(ScalarOp::kShrU, BitsAt(b, flat, first), skipped);
    for (int64_t piece = 1; piece < most_pieces; ++piece) {
      const Scalar place = piece * from_bits - skipped;
      const Scalar more = BitsAt(b, flat, Min(first + piece, flat.count() - 1)) << Min(place, 63);
      bits = bits | Select(Lt(place, to.bits), more, Scalar::Index(0));
    }
    return Convert(ScalarOp::kBitcast, Convert(ScalarOp::kTruncI, bits, ElementType::Int(to.bits)),
                   to);
  });
  return b.Reshape(packed, shape);
}

}  // namespace runir::prim
