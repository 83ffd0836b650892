// Sorts and scans, on both sides of each length at which the kernel changes.
#include <random>

#include "runtime/element_bits.h"
#include "runtime/thread_pool.h"
#include "src/prim/ops/sort.h"
#include "tests/plan/engine_support.h"

namespace runir::plan::testing {
namespace {

Tensor RandomIntegers(const Dims& shape, int64_t most) {
  static std::mt19937_64 random(1);
  Ints elements(ElementCount(shape));
  for (int64_t& element : elements) element = std::uniform_int_distribution(-most, most)(random);
  return TensorOf(shape, elements);
}

TEST_CASE("the first of a sorted row are those of std::stable_sort") {
  const auto [length, count] = GENERATE(table<int64_t, int64_t>({{2, 1},
                                                                 {95, 95},
                                                                 {95, 3},
                                                                 {96, 96},
                                                                 {96, 6},
                                                                 {96, 7},
                                                                 {4095, 4095},
                                                                 {4096, 300},
                                                                 {4096, 256},
                                                                 {65536, 1},
                                                                 {65537, 65537},
                                                                 {140001, 50},
                                                                 {140001, 9000}}));
  const ElementType type = GENERATE(kI32, kI64, kF32);
  const int64_t most = GENERATE(3, 1 << 24);
  const bool descending = GENERATE(false, true);
  CAPTURE(length, count, type.ToString(), most, descending);
  const int64_t rows = length < 1000 ? 50 : 2;
  const Tensor input = RandomIntegers({rows, length}, type == kI64 ? most << 30 : most);
  // In the last row, each element beats all before it.
  std::ranges::sort(input.elements<int64_t>().last(length));

  Ints expected;
  for (int64_t row = 0; row < rows; ++row) {
    const auto keys = input.elements<int64_t>().subspan(row * length, length);
    Ints order = IntsOf(Iota({length}));
    std::ranges::stable_sort(order, {}, [&](int64_t i) { return descending ? -keys[i] : keys[i]; });
    expected.insert(expected.end(), order.begin(), order.begin() + count);
  }
  Engine engine([&, count = count](Builder& b, Views in) -> Views {
    return {To(b, OrderByKey(b, SortKeys(b, To(b, in[0], type), descending), 1, count), kI64)};
  });
  static ThreadPool pool(3);
  CHECK(IntsOf(engine.Run({input}, {.pool = &pool})[0]) == expected);
  CHECK(engine.CountSteps("sort") == 1);
}

TEST_CASE("a float's key puts NaN last, and both zeros together") {
  const ElementType type = GENERATE(kF16, kBF16, kF32, kF64);
  const double values[] = {NAN, 0.0, INFINITY, -0.0, -NAN, -2, 0.0, -INFINITY, 0x1p-20, -1};
  const Tensor input = AllocateTensor(type, {{10}});
  for (int i = 0; i < 10; ++i)
    StoreBits(input.data(), i, type.bytes(), DoubleToBits(type, values[i]));
  const bool descending = GENERATE(false, true);
  Engine engine([&](Builder& b, Views in) -> Views {
    return {To(b, OrderByKey(b, SortKeys(b, in[0], descending), 0, 10), kI64)};
  });
  CHECK(IntsOf(engine.Run({input})[0]) ==
        (descending ? Ints{0, 4, 2, 8, 1, 3, 6, 9, 5, 7} : Ints{7, 5, 9, 1, 3, 6, 8, 2, 0, 4}));
}

TEST_CASE("a scan is one vector kernel along any axis") {
  const Dims shape =
      GENERATE(Dims{1, 1, 70}, Dims{3, 9, 5}, Dims{8, 2, 33}, Dims{2, 131, 67}, Dims{17, 4, 2000});
  const int axis = GENERATE(0, 1, 2);
  const ElementType type = GENERATE(kI32, kI64);
  CAPTURE(shape, axis, type.bits);
  const Tensor input = RandomIntegers(shape, 1000);
  Ints expected = IntsOf(input);
  const int64_t stride = RowMajorStrides(shape)[axis];
  for (int64_t i = 0; i < std::ssize(expected); ++i) {
    if (i / stride % shape[axis] > 0) expected[i] -= expected[i - stride];
  }
  Engine engine([&](Builder& b, Views in) -> Views {
    const auto step = [](const Scalar& so_far, const Scalar& element) { return element - so_far; };
    return {Scan(b, To(b, in[0], type), axis, kI64, kI64, step)};
  });
  static ThreadPool pool(3);
  CHECK(IntsOf(engine.Run({input}, {.pool = &pool})[0]) == expected);
  CHECK(engine.Check({input}) == expected);
  CHECK(engine.CountSteps("scan") == (shape[axis] > 1));
}

TEST_CASE("the scan of a long row is cut into lines, if its op is associative") {
  const Dims shape = GENERATE(Dims{1, 65536}, Dims{3, 66561});
  const ElementType wide = GENERATE(kI64, kF64);
  const int kind = GENERATE(0, 1, 2);
  CAPTURE(shape, wide.ToString(), kind);
  const auto combine = [&](auto so_far, auto element, auto max) {
    return kind == 0 ? so_far + element : kind == 1 ? max(so_far, element) : element - so_far;
  };
  const Tensor input = RandomIntegers(shape, 1 << 20);
  Ints expected = IntsOf(input);
  for (int64_t i = 0; i < std::ssize(expected); ++i) {
    if (i % shape[1] > 0) expected[i] = combine(expected[i - 1], expected[i], std::ranges::max);
  }
  Engine engine([&](Builder& b, Views in) -> Views {
    const auto step = [&](const Scalar& so_far, const Scalar& element) {
      return combine(so_far, element, [](const Scalar& x, const Scalar& y) { return Max(x, y); });
    };
    return {Scan(b, in[0], 1, wide, kI64, step)};
  });
  static ThreadPool pool(3);
  CHECK(IntsOf(engine.Run({input}, {.pool = &pool})[0]) == expected);
  CHECK(engine.CountSteps("scan") == (kind < 2 ? 4 : 1));
}

TEST_CASE("the sums of a long row of positive floats never fall") {
  constexpr int64_t kLength = 70000;
  const Tensor input = AllocateTensor(kF32, {{kLength}});
  std::ranges::fill(input.elements<float>(), 0);
  for (int64_t i = 5; i < kLength; i += 16) input.elements<float>()[i] = 0.1F;
  Engine engine(
      [](Builder& b, Views in) -> Views { return {Scan(b, in[0], 0, prim::Accumulate)}; });
  const Tensor sums = engine.Run({input})[0];
  CHECK(std::ranges::is_sorted(sums.elements<float>()));
  CHECK(sums.GetDouble(kLength - 1) == Approx(kLength / 160.0).epsilon(1e-5));
}

}  // namespace
}  // namespace runir::plan::testing
