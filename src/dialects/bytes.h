// Buffers of bytes, which are 1-d memrefs of i8, and the elements that lie in them.
#pragma once

#include "src/dialects/support.h"

namespace runir::dialects {

// Nothing has written them.
MemRef AllocateBytes(Builder& b, int64_t count);
// A new buffer that holds the elements in row-major order.
MemRef BytesOf(Builder& b, const View& elements);

// These fault if they do not fit in `bytes`.
MemRef ByteRange(Builder& b, const MemRef& bytes, const Scalar& start, int64_t count);
// Row-major elements, from the byte `start` on.
MemRef ElementsIn(Builder& b, const MemRef& bytes, const Scalar& start, ElementType type,
                  const Dims& shape);

// Throws for a type that compilers pack several of into a byte, as run-ir does not.
ElementType UnpackedType(ElementType type);

}  // namespace runir::dialects
