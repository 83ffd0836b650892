#include "runtime/float_format.h"

#include <algorithm>

#include "runtime/error.h"

namespace runir {
namespace {

// The JIT keeps a narrow float in an f32 lane, and both engines compute it as an f32. That rounds
// as if once when the f32 has twice the significant bits and two more.
constexpr bool IsValidRow(const FloatFormat& format) {
  const FloatFormat& single = *FindFloatFormat(kF32);
  const bool fits_single =
      single.Holds(format) && 2 * (format.fraction_bits + 1) + 2 <= single.fraction_bits + 1;
  return FindFloatFormat(format.type) == &format &&
         format.type.bits == format.has_sign() + format.magnitude_bits() &&
         (fits_single || !IsNarrowFloat(format.type));
}
static_assert(std::ranges::all_of(kFloatFormats, IsValidRow));

}  // namespace

const FloatFormat& FormatOf(ElementType type) {
  const FloatFormat* format = FindFloatFormat(type);
  if (format == nullptr) FailInvalid("expected a float type, but got {}", type.ToString());
  return *format;
}

}  // namespace runir
