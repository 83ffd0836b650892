#include "runtime/float_format.h"

#include <cmath>
#include <limits>

#include "runtime/element_bits.h"
#include "tests/support/catch.h"

namespace runir {
namespace {

template <typename T>
void CheckLimits(ElementType type) {
  const FloatFormat& format = FormatOf(type);
  CHECK(format.largest() == std::numeric_limits<T>::max());
  CHECK(format.smallest_normal() == std::numeric_limits<T>::min());
  CHECK(format.smallest_positive() == std::numeric_limits<T>::denorm_min());
  CHECK(format.epsilon() == std::numeric_limits<T>::epsilon());
}

TEST_CASE("a format's limits follow from its row") {
  CheckLimits<float>(kF32);
  CheckLimits<double>(kF64);
  CHECK(FormatOf(kF16).largest() == 65504);
  CHECK(FormatOf(kF16).smallest_positive() == 0x1p-24);
  CHECK(FormatOf(kBF16).largest() == 0x1.FEp127);
  CHECK(FormatOf(kBF16).epsilon() == 0x1p-7);
}

TEST_CASE("each format is found by its name, and the seeds of made-up data stay") {
  for (const FloatFormat& format : kFloatFormats) {
    CHECK(ElementType::Parse(format.name) == format.type);
    CHECK(format.type.ToString() == format.name);
  }
  CHECK(FormatOf(kF16).seed_code() == 116);
  CHECK(FormatOf(kBF16).seed_code() == 200);
  CHECK(FormatOf(kF64).seed_code() == 164);
}

TEST_CASE("a format holds another exactly if each value survives the trip") {
  for (const FloatFormat& from : kFloatFormats) {
    if (!IsNarrowFloat(from.type)) continue;
    for (const FloatFormat& to : kFloatFormats) {
      bool survives = true;
      for (uint64_t bits = 0; survives && bits <= WidthMask(from.type.bits); ++bits) {
        const double value = BitsToDouble(from.type, bits);
        const double back = BitsToDouble(to.type, DoubleToBits(to.type, value));
        survives = std::isnan(value) ? std::isnan(back)
                                     : back == value && std::signbit(back) == std::signbit(value);
      }
      CAPTURE(from.name, to.name);
      CHECK(to.Holds(from) == survives);
    }
  }
}

}  // namespace
}  // namespace runir
