#include "runtime/float_scan.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

#include "runtime/dims.h"
#include "runtime/thread_pool.h"

namespace runir {
namespace {

// A loop of fixed length is vectorised, so the last piece is filled up with zeros.
constexpr int64_t kPiece = 1 << 14;
constexpr int64_t kFirstLook = 64;

// Whether `flaws` gives no bits for any element. It must give none for zero.
template <typename Bits, typename Flaws>
bool IsFlawless(const Constant& constant, ThreadPool* pool, Flaws flaws) {
  Bits first[kFirstLook] = {};
  constant.Read(0, std::min(kFirstLook, constant.count()), first);
  if (std::ranges::any_of(first, flaws)) return false;

  std::atomic<bool> flawless = true;
  ParallelFor(pool, CeilDiv(constant.count(), kPiece), [&](int64_t number, int) {
    if (!flawless) return;
    Bits piece[kPiece];
    const int64_t count = std::min(kPiece, constant.count() - number * kPiece);
    constant.Read(number * kPiece, count, piece);
    std::fill(piece + count, piece + kPiece, 0);
    uint32_t found = 0;
    for (const Bits bits : piece) found |= flaws(bits);
    if (found != 0) flawless = false;
  });
  return flawless;
}

template <typename Bits>
bool NoExponentIs(Bits highest, const Constant& constant, ThreadPool* pool) {
  return IsFlawless<Bits>(constant, pool,
                          [highest](Bits bits) { return uint32_t{(bits & highest) == highest}; });
}

// Adding a half rounds to a multiple of 2^-24, the least f16, and no f16 is rounded by it.
uint32_t FlawsAsF16(uint32_t bits) {
  const float size = std::abs(std::bit_cast<float>(bits));
  return (bits & 0x1FFF) | uint32_t{size + 0.5F - 0.5F != size} | uint32_t{size > 65504.0F};
}

// Converting a NaN may change its payload.
uint32_t FlawsAsBF16(uint32_t bits) {
  return (bits & 0xFFFF) | uint32_t{std::isnan(std::bit_cast<float>(bits))};
}

}  // namespace

bool IsFinite(const Constant& constant, ThreadPool* pool) {
  if (constant.type() == kF32) return NoExponentIs<uint32_t>(0x7F800000, constant, pool);
  return NoExponentIs<uint16_t>(constant.type() == kF16 ? 0x7C00 : 0x7F80, constant, pool);
}

ElementType NarrowestExactType(const Constant& constant, ThreadPool* pool) {
  if (constant.type() != kF32) return constant.type();
  if (IsFlawless<uint32_t>(constant, pool, [](uint32_t bits) { return FlawsAsBF16(bits); }))
    return kBF16;
  return IsFlawless<uint32_t>(constant, pool, [](uint32_t bits) { return FlawsAsF16(bits); })
             ? kF16
             : kF32;
}

}  // namespace runir
