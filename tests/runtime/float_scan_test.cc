#include "runtime/float_scan.h"

#include <cmath>
#include <cstring>
#include <limits>

#include "runtime/dims.h"
#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "runtime/memory.h"
#include "tests/support/catch.h"

namespace runir {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr ElementType kCandidates[] = {kBF16, kF16};

// Zeros, but for one element.
Tensor With(double value, int64_t position, ElementType type = kF32) {
  const Tensor tensor = AllocateTensor(type, Dims{40000});
  std::memset(tensor.data(), 0, tensor.byte_count());
  const uint64_t bits = DoubleToBits(type, value);
  std::memcpy(static_cast<char*>(tensor.data()) + position * type.bytes(), &bits, type.bytes());
  return tensor;
}

TEST_CASE("one element anywhere decides the narrowest exact type") {
  const int64_t position = GENERATE(0, 64, 16384, 39999);
  const auto narrowest = [&](double value) {
    return NarrowestExactType(Constant(With(value, position)), kCandidates, nullptr);
  };
  for (const double value : {-0.0, 1 + 0x1p-7, 0x1p127, 0x1p-133, -kInfinity}) {
    CHECK(narrowest(value) == kBF16);
  }
  for (const double value : {1 + 0x1p-10, -65504.0, 0x3FFp-24}) CHECK(narrowest(value) == kF16);
  for (const double value : {1 + 0x1p-11, 65600.0, 0x3FFp-25, 0x1p-134, std::nan("")}) {
    CHECK(narrowest(value) == kF32);
  }
}

TEST_CASE("every finite f16 is found to fit in one") {
  const Tensor all = AllocateTensor(kF32, Dims{0x7C00});
  uint64_t bits = 0;
  for (float& value : all.elements<float>()) value = static_cast<float>(BitsToDouble(kF16, bits++));
  CHECK(NarrowestExactType(Constant(all), kCandidates, nullptr) == kF16);
}

TEST_CASE("one infinity or NaN is found in any float type") {
  for (const FloatFormat& format : kFloatFormats) {
    if (format.type.bytes() > 4) continue;
    CAPTURE(format.name);
    const auto is_finite = [&](double value, int64_t position) {
      return IsFinite(Constant(With(value, position, format.type)), nullptr);
    };
    CHECK(is_finite(format.largest(), 39999));
    CHECK(is_finite(-format.largest(), 39999) == format.has_sign());
    CHECK(is_finite(-kInfinity, 39999) == !format.has_nan());
    CHECK(is_finite(std::nan(""), 3) == !format.has_nan());
  }
}

}  // namespace
}  // namespace runir
