#include "parser/hex.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include <algorithm>

#include "parser/characters.h"
#include "runtime/error.h"

namespace runir::parser {
namespace {

bool DecodePlainly(std::string_view digits, uint8_t* out) {
  const auto value = [](char c) { return (c & 0xF) + (c > '9' ? 9 : 0); };
  bool is_valid = true;
  for (size_t i = 0; i + 1 < digits.size(); i += 2) {
    is_valid = is_valid && IsHexDigit(digits[i]) && IsHexDigit(digits[i + 1]);
    out[i / 2] = value(digits[i]) << 4 | value(digits[i + 1]);
  }
  return is_valid;
}

#if defined(__x86_64__)

// The bytes of 32 digits, one in each 16-bit lane. `largest` tracks the largest digit value, which
// passes 15 for anything that is not a digit.
[[gnu::target("avx2")]] inline __m256i DecodeLanes(const char* digits, __m256i& largest) {
  const __m256i text = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(digits));
  // Saturation pushes whatever follows '9' out of range, and wrapping whatever precedes '0'.
  const __m256i number = _mm256_sub_epi8(
      _mm256_subs_epu8(_mm256_add_epi8(text, _mm256_set1_epi8(-1 - '9')), _mm256_set1_epi8(6)),
      _mm256_set1_epi8(-16));
  const __m256i upper = _mm256_andnot_si256(_mm256_set1_epi8(0x20), text);
  const __m256i letter =
      _mm256_adds_epu8(_mm256_sub_epi8(upper, _mm256_set1_epi8('A')), _mm256_set1_epi8(10));
  const __m256i value = _mm256_min_epu8(number, letter);
  largest = _mm256_max_epu8(largest, value);
  return _mm256_maddubs_epi16(value, _mm256_set1_epi16(0x0110));
}

[[gnu::target("avx2")]] bool DecodeWithAvx2(std::string_view digits, uint8_t* out) {
  __m256i largest = _mm256_setzero_si256();
  size_t done = 0;
  for (; done + 64 <= digits.size(); done += 64) {
    const __m256i low = DecodeLanes(digits.data() + done, largest);
    const __m256i high = DecodeLanes(digits.data() + done + 32, largest);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + done / 2),
                        _mm256_permute4x64_epi64(_mm256_packus_epi16(low, high), 0xD8));
  }
  const bool is_valid = _mm256_testz_si256(largest, _mm256_set1_epi8(-16)) != 0;
  return DecodePlainly(digits.substr(done), out + done / 2) && is_valid;
}

#endif

}  // namespace

bool DecodeHex(std::string_view digits, uint8_t* out) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return DecodeWithAvx2(digits, out);
#endif
  return DecodePlainly(digits, out);
}

void DecodeHex(const ir::Source& source, ir::TextRange digits, uint8_t* out) {
  constexpr int64_t kPiece = 64 << 10;
  alignas(64) char buffer[kPiece];
  for (int64_t begin = digits.begin; begin < digits.end; begin += kPiece) {
    const std::string_view piece =
        source.Peek({begin, std::min(begin + kPiece, digits.end)}, buffer);
    if (!DecodeHex(piece, out + (begin - digits.begin) / 2)) {
      const int64_t offset = begin + LeadingRun(piece, IsHexDigit).size();
      FailAt(ErrorKind::kInvalid, {offset},
             "this constant holds a character that is not a hex digit");
    }
  }
}

}  // namespace runir::parser
