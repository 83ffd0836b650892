#include "src/dialects/bytes.h"

#include "src/dialects/slices.h"
#include "src/prim/ops/constants.h"

namespace runir::dialects {

MemRef AllocateBytes(Builder& b, int64_t count) {
  CheckNotNegative({count});
  return lower::Allocate(b, prim::Undefined(b, kI8, {count}));
}

MemRef BytesOf(Builder& b, const View& elements) {
  const MemRef bytes = AllocateBytes(b, elements.count() * UnpackedType(elements.type).bytes());
  lower::Store(b, ElementsIn(b, bytes, {}, elements.type, elements.shape()), elements);
  return bytes;
}

MemRef ByteRange(Builder& b, const MemRef& bytes, const Scalar& start, int64_t count) {
  if (bytes.type.bits != 8 || bytes.rank() != 1 || !bytes.layout.IsContiguous()) {
    FailInvalid("the source must be a contiguous 1-d memref of i8");
  }
  CheckNotNegative({count});
  const int64_t size = bytes.shape()[0];
  if (count > size) Fault("{} bytes do not fit in a buffer of {}", count, size);
  return SubView(b, bytes, {{start}, {count}, {1}});
}

MemRef ElementsIn(Builder& b, const MemRef& bytes, const Scalar& start, ElementType type,
                  const Dims& shape) {
  const int64_t count = ElementCount(shape);
  const MemRef range = ByteRange(b, bytes, start, count * type.bytes());
  MemRef view = bytes.With(Layout::RowMajor(shape));
  view.type = type;
  view.shift = {};
  view.bytes = {(bytes.bytes ? bytes.bytes->start : Scalar()) + range.shift + range.layout.offset,
                count};
  return view;
}

ElementType UnpackedType(ElementType type) {
  if (type.bits < 8 && !type.is_bool()) {
    FailUnsupported("elements of {} in a buffer of bytes are not supported", type.ToString());
  }
  return type;
}

}  // namespace runir::dialects
