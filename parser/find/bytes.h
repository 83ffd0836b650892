// Searches that look at 16 bytes at a time. Every x86-64 CPU has SSE2.
#pragma once

#include <emmintrin.h>

#include <bit>

namespace runir::parser {

// The first of `kWanted` in [p, end), or with `kOrNonAscii` the first byte above 127, or `end`.
template <bool kOrNonAscii, char... kWanted>
const char* FindByte(const char* p, const char* end) {
  for (; end - p >= 16; p += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(p));
    __m128i hits = kOrNonAscii ? bytes : _mm_setzero_si128();
    ((hits = _mm_or_si128(hits, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(kWanted)))), ...);
    if (const unsigned mask = _mm_movemask_epi8(hits)) return p + std::countr_zero(mask);
  }
  while (p < end && ((*p != kWanted) && ...) && !(kOrNonAscii && *p < 0)) ++p;
  return p;
}

template <char... kWanted>
const char* FindAny(const char* p, const char* end) {
  return FindByte<false, kWanted...>(p, end);
}

}  // namespace runir::parser
