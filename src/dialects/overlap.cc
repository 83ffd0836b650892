#include "src/dialects/overlap.h"

namespace runir::dialects {
namespace {

bool IsSameScalar(const Scalar& a, const Scalar& b) {
  return a.builder() == b.builder() && a.storage() == b.storage() && a.bits() == b.bits();
}

// The bytes [first, second) of its allocation that a memref may touch, if they are known.
std::optional<std::pair<int64_t, int64_t>> ByteSpan(const MemRef& memref) {
  if (!memref.shift.known() || (memref.bytes && !memref.bytes->start.known())) return std::nullopt;
  const auto [low, high] = ReachOf(memref.layout);
  const int64_t size = memref.type.bytes();
  const int64_t base =
      (memref.bytes ? memref.bytes->start.AsInt() : 0) + memref.shift.AsInt() * size;
  return std::pair(base + low * size, base + (high + 1) * size);
}

}  // namespace

std::pair<int64_t, int64_t> ReachOf(const Layout& layout) {
  constexpr __int128_t kLimit = __int128_t{1} << 56;
  __int128_t low = layout.offset;
  __int128_t high = layout.offset;
  for (int axis = 0; axis < layout.rank(); ++axis) {
    const __int128_t span = __int128_t{layout.strides[axis]} * (layout.shape[axis] - 1);
    (span < 0 ? low : high) += span;
    if (low < -kLimit || high > kLimit) {
      FailInvalid("the strides {} are too large", DimsToString(layout.strides));
    }
  }
  return {static_cast<int64_t>(low), static_cast<int64_t>(high)};
}

bool IsSameView(const MemRef& a, const MemRef& b) {
  return a.allocation == b.allocation && a.type == b.type && a.layout == b.layout &&
         IsSameScalar(a.shift, b.shift) && a.bytes.has_value() == b.bytes.has_value() &&
         (!a.bytes || IsSameScalar(a.bytes->start, b.bytes->start));
}

bool MayOverlap(const MemRef& a, const MemRef& b) {
  if (a.allocation != b.allocation || a.layout.count() == 0 || b.layout.count() == 0) return false;
  const auto first = ByteSpan(a);
  const auto second = ByteSpan(b);
  return !first || !second || (first->first < second->second && second->first < first->second);
}

}  // namespace runir::dialects
