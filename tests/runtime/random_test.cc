#include "runtime/random.h"

#include <algorithm>
#include <cmath>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "tests/support/catch.h"

namespace runir {
namespace {

template <typename T>
std::vector<T> Make(const RandomSpec& spec) {
  const ConstantPtr constant = RandomConstant(spec);
  const T* data = static_cast<const T*>(constant->Data());
  return {data, data + constant->count()};
}

// Recorded golden cases depend on these numbers, so they must never change. They come from the
// formula in docs/made-up-data.md, worked in Python.
TEST_CASE("the generator is frozen") {
  CHECK(RandomKey({0}) == 0xe220a8397b1dcdaf);
  const uint64_t key = RandomKey({1, 2, 3});
  CHECK(key == 0x6ae515c1c0ac7e37);
  CHECK(Make<float>({.type = kF32, .shape = {10}, .key = key}) ==
        std::vector{0.7706398F, -0.42995965F, 0.2650994F, 0.41919672F, -0.09199059F, 0.18521225F,
                    -0.83179986F, 0.58448136F, 0.32328236F, -0.7603015F});
  CHECK(Make<int32_t>({.type = kI32, .shape = {4}, .key = key, .lowest = 5, .choices = 100}) ==
        std::vector{43, 83, 18, 25});
}

TEST_CASE("any piece of strided data can be made alone") {
  const std::vector<float> plain = Make<float>({.type = kF32, .shape = {19, 11}});
  const ConstantPtr transposed =
      RandomConstant({.type = kF32, .shape = {11, 19}, .strides = {1, 11}});
  const int first = GENERATE(0, 1, 18, 19, 40);
  const int count = GENERATE(0, 1, 7, 8, 9, 60);
  std::vector<float> piece(count + 1, 7);
  transposed->Read(first, count, piece.data());
  for (int at = first; at < first + count; ++at) {
    CHECK(piece[at - first] == plain[at % 19 * 11 + at / 19]);
  }
  CHECK(piece.back() == 7);
}

TEST_CASE("made-up floats are uniform, unrelated between keys, and never zero") {
  constexpr int kCount = 1 << 16;
  const auto a = Make<float>({.type = kF32, .shape = {kCount}, .key = RandomKey({1})});
  const auto b = Make<float>({.type = kF32, .shape = {kCount}, .key = RandomKey({2})});
  double sum = 0, squares = 0, across = 0, along = 0;
  for (int at = 1; at < kCount; ++at) {
    sum += a[at];
    squares += a[at] * a[at];
    across += a[at] * b[at];
    along += a[at] * a[at - 1];
  }
  for (const double excess : {sum, squares - kCount / 3.0, across, along}) {
    CHECK(std::abs(excess) / kCount < 0.01);
  }
  const auto halves = Make<uint16_t>({.type = kF16, .shape = {kCount}, .radius = 1e-6F});
  CHECK(std::ranges::none_of(halves, [](uint16_t bits) { return (bits & 0x7FFF) == 0; }));
}

TEST_CASE("made-up 16-bit floats are the f32 ones, rounded into the type's range") {
  const ElementType type = GENERATE(kF16, kBF16);
  const float radius = GENERATE(1e-39F, 1e-7F, 1e-4F, 1.0F, 1e5F, 3.4e38F);
  const FloatFormat& format = FormatOf(type);
  std::vector<uint16_t> expected;
  for (const double x : Make<float>({.type = kF32, .shape = {20003}, .radius = radius})) {
    const double size = std::clamp(std::abs(x), format.smallest_positive(), format.largest());
    expected.push_back(DoubleToBits(type, std::copysign(size, x)));
  }
  CHECK(Make<uint16_t>({.type = type, .shape = {20003}, .radius = radius}) == expected);
}

}  // namespace
}  // namespace runir
