#include "src/prim/ops/constants.h"

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "runtime/memory.h"
#include "src/prim/builder_internal.h"
#include "src/prim/ops/map.h"

namespace runir::prim {
namespace {

// Steps row-major `indices` on to the next point of `shape`.
void Advance(std::vector<Scalar>& indices, const Dims& shape) {
  for (size_t axis = shape.size(); axis-- > 0;) {
    const int64_t next = indices[axis].AsInt() + 1;
    indices[axis] = Scalar::Index(next % shape[axis]);
    if (next < shape[axis]) return;
  }
}

}  // namespace

View Zeros(Builder& b, ElementType type, Dims shape) {
  return b.Splat(Scalar::FromBits(type, 0), std::move(shape));
}

Scalar UnsetElement(ElementType type, UnsetFill fill) {
  if (fill == UnsetFill::kZero) return Scalar::FromBits(type, 0);
  const bool is_high = fill == UnsetFill::kHigh;
  if (const FloatFormat* format = FindFloatFormat(type)) {
    return Scalar::Float(type, is_high ? format->highest() : format->lowest());
  }
  return Scalar::FromBits(type, is_high ? WidthMask(std::max(type.bits - 1, 1)) : 0);
}

View Undefined(Builder& b, ElementType type, Dims shape) {
  return b.Splat(UnsetElement(type, b.instrumentation().unset_fill), std::move(shape));
}

View Full(Builder& b, const Dims& shape, ElementType type, double value) {
  return b.Splat(Scalar::Float(type, value), shape);
}

View Iota(Builder& b, int64_t count) {
  return MapIndexed(b, {count}, {}, kSignedI64, [](Scalars, Scalars at) { return at[0]; });
}

View Tabulate(const Dims& shape, ElementType type, std::function<double(int64_t)> element) {
  auto read = [type, element = std::move(element)](int64_t first, int64_t count, void* out) {
    for (int64_t i = 0; i < count; ++i) {
      StoreBits(out, i, type.bytes(), Scalar::Float(type, element(first + i)).bits());
    }
  };
  return View::Of(std::make_shared<Constant>(type, ElementCount(shape), std::move(read)), shape);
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
  std::vector<Scalar> indices(shape.size());
  for (const Scalar& element : elements) {
    if (!element.known()) result = b.Insert(std::move(result), indices, element);
    Advance(indices, shape);
  }
  return result;
}

std::vector<Scalar> ReadElements(Builder& b, const View& view) {
  std::vector<Scalar> elements;
  std::vector<Scalar> indices(view.rank());
  for (int64_t left = view.count(); left > 0; --left) {
    b.environment().Poll();
    elements.push_back(b.Read(b.Extract(view, indices)));
    Advance(indices, view.shape());
  }
  return elements;
}

}  // namespace runir::prim
