#pragma once

#include <cstdint>

#include "runir/tensor.h"

namespace runir {

// Whether an integer, read with or without a sign, fits `bits` bits under either reading.
bool FitsWidth(uint64_t value, bool is_signed, int bits);

// Whether a float type has the value, or one that it rounds to. Too large a value has none.
bool FitsFloat(double value, ElementType type);

// Floats round to nearest, and must fit. Integers of the same width keep their bits, and others
// must fit. Shares the elements if they do not change. Throws if a value cannot be converted.
Tensor ConvertElements(const Tensor& tensor, ElementType type);

// The elements of `bytes`, which may be misaligned, in a new tensor. Throws if the size is wrong.
Tensor TensorFromBytes(ElementType type, std::span<const int64_t> shape, std::string_view bytes);

inline std::string_view BytesOf(const Tensor& tensor) {
  return {static_cast<const char*>(tensor.data()), tensor.byte_count()};
}

}  // namespace runir
