#include "runtime/float_scan.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "runtime/dims.h"
#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "runtime/thread_pool.h"

namespace runir {
namespace {

// A loop of fixed length is vectorised, so the last piece is filled up with zeros.
constexpr int64_t kPiece = 1 << 14;
constexpr int64_t kFirstLook = 64;

// Whether `test` gives 0 for every element. It must give 0 for the bits 0.
template <typename Bits, typename Test>
bool NoElementIs(const Constant& constant, ThreadPool* pool, Test test) {
  Bits first[kFirstLook] = {};
  constant.Read(0, std::min(kFirstLook, constant.count()), first);
  if (std::ranges::any_of(first, test)) return false;

  std::atomic<bool> none = true;
  ParallelFor(pool, CeilDiv(constant.count(), kPiece), [&](int64_t number, int) {
    if (!none) return;
    Bits piece[kPiece];
    const int64_t count = std::min(kPiece, constant.count() - number * kPiece);
    constant.Read(number * kPiece, count, piece);
    std::fill(piece + count, piece + kPiece, 0);
    uint32_t found = 0;
    for (const Bits bits : piece) found |= test(bits);
    if (found != 0) none = false;
  });
  return none;
}

template <typename Bits>
bool NoElementIsSpecial(const FloatFormat& format, const Constant& constant, ThreadPool* pool) {
  // Whatever the format, its infinities and NaNs are the elements that match one pattern.
  const auto pattern = static_cast<Bits>(format.overflow_bits());
  const bool is_one_value = format.specials == FloatFormat::Specials::kNegativeZeroNan;
  const Bits mask = is_one_value ? static_cast<Bits>(-1) : pattern;
  return NoElementIs<Bits>(constant, pool,
                           [=](Bits bits) { return uint32_t{(bits & mask) == pattern}; });
}

// NaN never counts as held, since converting one may change its payload.
bool HoldsAllElements(const FloatFormat& format, const Constant& singles, ThreadPool* pool) {
  constexpr FloatFormat kSingle = *FindFloatFormat(kF32);
  if (!format.has_negative_zero()) return false;
  const uint32_t dropped = WidthMask(kSingle.fraction_bits - format.fraction_bits);
  if (format.type == kBF16) {  // The upper half of an f32.
    return NoElementIs<uint32_t>(singles, pool, [=](uint32_t bits) {
      return (bits & dropped) | uint32_t{std::isnan(std::bit_cast<float>(bits))};
    });
  }
  // Adding this rounds to a multiple of the smallest denormal, and rounds no value of the format.
  const auto counter = static_cast<float>(format.smallest_positive() / kSingle.epsilon());
  const auto largest = static_cast<float>(format.largest());
  return NoElementIs<uint32_t>(singles, pool, [=](uint32_t bits) {
    const float size = std::abs(std::bit_cast<float>(bits));
    return (bits & dropped) | uint32_t{size + counter - counter != size} | uint32_t{size > largest};
  });
}

}  // namespace

bool IsFinite(const Constant& constant, ThreadPool* pool) {
  const FloatFormat& format = FormatOf(constant.type());
  if (!format.has_nan()) return true;
  const int bytes = format.type.bytes();
  return bytes == 4   ? NoElementIsSpecial<uint32_t>(format, constant, pool)
         : bytes == 2 ? NoElementIsSpecial<uint16_t>(format, constant, pool)
                      : NoElementIsSpecial<uint8_t>(format, constant, pool);
}

ElementType NarrowestExactType(const Constant& constant, std::span<const ElementType> candidates,
                               ThreadPool* pool) {
  if (constant.type() != kF32) return constant.type();
  for (const ElementType type : candidates) {
    if (HoldsAllElements(FormatOf(type), constant, pool)) return type;
  }
  return kF32;
}

}  // namespace runir
