// One element of any type, held as its bit pattern in the low end of a uint64_t.
#pragma once

#include <cstdint>
#include <cstring>

#include "runir/element_type.h"

namespace runir {

constexpr uint64_t WidthMask(int bits) { return ~uint64_t{0} >> (64 - bits); }

constexpr int64_t SignExtend(uint64_t value, int bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

inline uint64_t LoadBits(const void* data, int64_t position, int bytes) {
  const char* from = static_cast<const char*>(data) + position * bytes;
  const auto load = [from](auto value) -> uint64_t {
    std::memcpy(&value, from, sizeof value);
    return value;
  };
  return bytes == 4   ? load(uint32_t{})
         : bytes == 8 ? load(uint64_t{})
         : bytes == 1 ? load(uint8_t{})
                      : load(uint16_t{});
}

inline void StoreBits(void* data, int64_t position, int bytes, uint64_t bits) {
  char* to = static_cast<char*>(data) + position * bytes;
  const auto store = [to](auto value) { std::memcpy(to, &value, sizeof value); };
  bytes == 4   ? store(static_cast<uint32_t>(bits))
  : bytes == 8 ? store(bits)
  : bytes == 1 ? store(static_cast<uint8_t>(bits))
               : store(static_cast<uint16_t>(bits));
}

// The value of an element. Exact for floats, and for integers up to 2^53.
double BitsToDouble(ElementType type, uint64_t bits);

// Rounds once, to nearest even. `type` is a float type. If it has no sign, a negative value gives
// NaN. If it has no zero, what is too small gives its smallest value.
uint64_t DoubleToBits(ElementType type, double value);

}  // namespace runir
