#include "runtime/element_bits.h"

#include <bit>

#include "runtime/float_format.h"

namespace runir {

double BitsToDouble(ElementType type, uint64_t bits) {
  if (type == kF32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type == kF64) return std::bit_cast<double>(bits);
  if (type == kBF16) return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
  if (const FloatFormat* format = FindFloatFormat(type)) return DecodeFloat(*format, bits);
  return type.is_unsigned() ? static_cast<double>(bits)
                            : static_cast<double>(SignExtend(bits, type.bits));
}

uint64_t DoubleToBits(ElementType type, double value) {
  if (type == kF32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type == kF64) return std::bit_cast<uint64_t>(value);
  return EncodeFloat(FormatOf(type), value);
}

}  // namespace runir
