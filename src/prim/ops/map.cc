#include "src/prim/ops/map.h"

#include <numeric>

#include "src/prim/ops/constants.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

// The bits of element `position` of a flat view, at the low end of an index.
Scalar BitsAt(Builder& b, const View& flat, const Scalar& position) {
  const Scalar element = b.Extract(flat, {&position, 1});
  const Scalar bits = Convert(ScalarOp::kBitcast, element, ElementType::Int(flat.type.bits));
  return Convert(ScalarOp::kExtU, bits, kIndex);
}

}  // namespace

Output FreshOutput(Builder& b, ElementType type, const Dims& shape) {
  return {Zeros(b, type, shape), Layout::RowMajor(shape)};
}

View BuildOne(Builder& b, Views inputs, Output output,
              absl::FunctionRef<Scalar(const Builder::Point&)> element) {
  const Dims extents = output.window.shape;
  std::vector<Output> outputs;
  outputs.push_back(std::move(output));
  return std::move(b.BuildNest(
      extents, std::move(inputs), std::move(outputs),
      [&](const Builder::Point& point) -> std::vector<Scalar> { return {element(point)}; })[0]);
}

View Map(Builder& b, std::span<const View> inputs, ElementType type, Element element) {
  const Dims shape = CommonShape(inputs);
  return BuildOne(b, BroadcastAll(inputs, shape), FreshOutput(b, type, shape),
                  [&](const Builder::Point& point) { return element(point.inputs); });
}

View MapTo(Builder& b, const Views& inputs, ElementType type, Element element) {
  return Map(b, inputs, type, [&](Scalars e) { return Cast(element(e), type); });
}

View Compute(Builder& b, const Views& inputs, ElementType type, Element element) {
  return MapTo(b, inputs, type, [&](Scalars e) { return element(CastAll(e, ComputeType(type))); });
}

View MapIndexed(Builder& b, const Dims& shape, const Views& inputs, ElementType type,
                absl::FunctionRef<Scalar(Scalars elements, Scalars indices)> element) {
  return BuildOne(b, BroadcastAll(inputs, shape), FreshOutput(b, type, shape),
                  [&](const Builder::Point& point) {
                    return Cast(element(point.inputs, point.indices), type);
                  });
}

View Generate(Builder& b, const Dims& shape, ElementType type,
              absl::FunctionRef<Scalar(Scalars indices)> element) {
  return BuildOne(b, {}, FreshOutput(b, type, shape),
                  [&](const Builder::Point& point) { return element(point.indices); });
}

View To(Builder& b, const View& x, ElementType type) {
  if (x.type.signless() != type.signless())
    return MapTo(b, {x}, type, [](Scalars e) { return e[0]; });
  View same = x;
  same.type = type;
  return same;
}

View Widen(Builder& b, const View& x) {
  return x.type.is_float() ? To(b, x, ComputeType(x.type)) : x;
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
