// Matmuls and convolutions at the edges of every tile, between guard pages.
#include <atomic>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>
#include <random>
#include <string>

#include "runtime/element_bits.h"
#include "runtime/thread_pool.h"
#include "src/interp/interpreter.h"
#include "src/plan/jit_executable.h"
#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/convolution.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/normalize.h"
#include "src/prim/ops/quantize.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/views.h"
#include "src/prim/scalar_math.h"
#include "tests/plan/contraction_harness.h"
#include "tests/support/catch.h"

namespace runir::plan {
namespace {

TEST_CASE("a matmul is right on both sides of every tile edge") {
  const int64_t rows = GENERATE(0, 1, 5, 6, 7, 12, 13);
  const int64_t columns = GENERATE(0, 1, 7, 8, 9, 15, 16, 17, 24, 25, 31, 32, 33, 40, 41, 48, 49,
                                   56, 57, 63, 64, 65, 80, 81, 128, 137, 209);
  for (const int64_t depth : {0, 1, 3, 8, 9, 17}) {
    CAPTURE(rows, depth, columns);
    const Tensor right = Sample({depth, columns});
    Check({Sample({rows, depth}), right},
          [](Builder& b, const Views& x) { return Matmul(b, x[0], x[1]); });
    Check({Sample({rows, depth})},
          [&](Builder& b, const Views& x) { return Matmul(b, x[0], Weights(right)); });
  }
}

// Checks a matmul by the weights that `decode` gives, which are n by k. Returns the bits that its
// plan keeps for each weight.
double CheckQuantised(int64_t rows, int64_t n, int64_t k,
                      const std::function<View(Builder&)>& decode) {
  const auto build = [&](Builder& b, const Views& x) {
    return Matmul(b, x[0], Transposed(b.Reshape(decode(b), {n, k})));
  };
  const std::vector<Tensor> x = {Sample({rows, k})};
  Check(x, build);
  JitExecutable jit([&](Builder& b, const Views& given) { return Views{build(b, given)}; },
                    std::make_shared<GraphCompiler>());
  jit.Prepare(x, {});
  int64_t bytes = 0;
  const PlanDescription plan = jit.Describe().at(0);
  for (const ArrayDescription& array : plan.arrays) {
    if (array.home == ArrayDescription::Home::kConstant) bytes += array.count * array.type.bytes();
  }
  return 8.0 * static_cast<double>(bytes) / static_cast<double>(RoundUp(n, 16) * k);
}

TEST_CASE("quantised weights stay as codes, by tensor, by channel and by group") {
  const ElementType stored = GENERATE(ElementType::Unsigned(2), ElementType::Unsigned(4),
                                      ElementType::Signed(4), ElementType::Unsigned(8), kI8);
  const auto [rows, n] = GENERATE(table<int64_t, int64_t>(
      {{1, 33}, {1, 56}, {1, 215}, {2, 47}, {3, 600}, {4, 64}, {5, 41}, {29, 70}}));
  const View codes = Weights(Sample({n, 4, 32}, stored));
  for (const Dims& each : {Dims{1, 1, 1}, Dims{n, 1, 1}, Dims{n, 4, 1}}) {
    for (const ElementType zero_type : {stored, kF32}) {
      CAPTURE(stored.ToString(), rows, n, each, zero_type.ToString());
      const prim::QuantizationParameters parameters = {Weights(Sample(each)),
                                                       Weights(Sample(each, zero_type))};
      CHECK(CheckQuantised(rows, n, 128, [&](Builder& b) {
              return prim::Dequantize(b, codes, parameters);
            }) <= stored.bits + 2);
    }
  }
}

TEST_CASE("quantised weights are found however they are spelled") {
  const int64_t rows = GENERATE(1, 3, 20);
  CAPTURE(rows);
  constexpr int64_t n = 130;
  const ElementType u8 = ElementType::Unsigned(8);
  const View bytes = Weights(Sample({n, 4, 16}, u8));
  const View scales = Weights(Sample({n, 4, 1}, kF16));
  const View zeros = Weights(Sample({n, 4, 1}, ElementType::Unsigned(4)));
  const auto check = [&](const std::function<View(Builder&)>& decode) {
    return CheckQuantised(rows, n, 128, decode);
  };
  const auto scaled = [&](Builder& b, const View& codes) {
    return prim::Compute(b, {b.Reshape(codes, {n, 4, 32}), scales}, kF32,
                         [](Scalars e) { return (e[0] - 8) * e[1]; });
  };
  const auto nibbles = [&](Builder& b, const View& x) {
    return Views{prim::MapTo(b, {x}, u8, [](Scalars e) { return e[0] & 15; }),
                 prim::MapTo(b, {x}, u8, [](Scalars e) { return e[0] >> 4; })};
  };
  SECTION("nibbles in halves of a block, or side by side") {
    CHECK(check([&](Builder& b) { return scaled(b, prim::Concat(b, nibbles(b, bytes), 2)); }) ==
          4.5);
    CHECK(check([&](Builder& b) {
            return scaled(b, prim::Concat(b, nibbles(b, prim::Unsqueeze(bytes, 3)), 3));
          }) == 4.5);
    CHECK(check([&](Builder& b) {
            return scaled(b, prim::BitcastPacked(b, bytes, ElementType::Unsigned(4), {n, 128}));
          }) == 4.5);
  }
  SECTION("eight codes in an i32, and an integer zero point") {
    const View words = Weights(Sample({n, 4, 4, 1}, kI32));
    CHECK(CheckQuantised(rows, n, 128, [&](Builder& b) {
            const View codes = prim::MapIndexed(
                b, {n, 4, 4, 8}, {words}, kI32,
                [](Scalars e, Scalars at) { return (e[0] >> Cast(at[3] * 4, kI32)) & 15; });
            return prim::MapTo(
                b, {b.Reshape(codes, {n, 4, 32}), zeros, scales}, kF32,
                [](Scalars e) { return Cast(e[0] - Cast(e[1], kI32), kF32) * Cast(e[2], kF32); });
          }) <= 32);
  }
  SECTION("scales that are repeated, for blocks of both axes") {
    const View codes = Weights(Sample({128, 128}, kI8));
    const View blocks = Weights(Sample({2, 4}));
    CHECK(CheckQuantised(rows, 128, 128, [&](Builder& b) {
            const View all =
                prim::RepeatBlocks(b, prim::RepeatBlocks(b, blocks, 0, 64, 128), 1, 32, 128);
            return prim::Compute(b, {codes, all}, kF32, [](Scalars e) { return e[0] * e[1]; });
          }) <= 9);
  }
  const View codes = Weights(Sample({n, 4, 32}, kI8));
  SECTION("a minimum that is added, and a product that rounds to 16 bits") {
    CHECK(check([&](Builder& b) {
            return prim::Compute(b, {codes, scales, zeros}, kF32,
                                 [](Scalars e) { return e[0] * e[1] + e[2]; });
          }) == 9);
    CHECK(check([&](Builder& b) {
            return prim::Compute(b, {codes, scales}, kBF16, [](Scalars e) { return e[0] * e[1]; });
          }) <= 9);
  }
  SECTION("a difference that wraps") {
    const View points = Weights(Sample({n, 4, 1}, kI8));
    CHECK(check([&](Builder& b) {
            return prim::MapTo(b, {codes, points}, kF32, [](Scalars e) { return e[0] - e[1]; });
          }) == 8);
  }
  SECTION("small floats") {
    for (const char* name : {"f8E4M3FN", "f8E5M2", "f4E2M1FN"}) {
      const View floats = Weights(Sample({n, 4, 32}, *ElementType::Parse(name)));
      CHECK(check([&](Builder&) { return floats; }) == 8);
      CHECK(check([&](Builder& b) {
              return prim::Compute(b, {floats, scales}, kF32,
                                   [](Scalars e) { return e[0] * e[1]; });
            }) == 8.5);
    }
  }
  SECTION("codes that the matmul itself converts, and that lie along the columns") {
    const View across = Weights(Sample({128, n}, kI8));
    CHECK(check([&](Builder&) { return codes; }) == 8);
    Check({Sample({rows, 128})},
          [&](Builder& b, const Views& x) { return Matmul(b, x[0], across); });
  }
  SECTION("a sum that no word divides, and a scale for each of its steps") {
    const View odd = Weights(Sample({n, 101}, kI8));
    CheckQuantised(rows, n, 101, [&](Builder& b) { return prim::To(b, odd, kF32); });
    const View steps = Weights(Sample({4, 32}));
    check([&](Builder& b) {
      return prim::Compute(b, {codes, steps}, kF32, [](Scalars e) { return e[0] * e[1]; });
    });
  }
}

TEST_CASE("plans for other shapes find the codes that are already packed") {
  const Tensor bytes = Sample({64, 4, 32}, kI8);
  std::atomic<int64_t> read = 0;
  const auto reader = [&](int64_t first, int64_t count, void* out) {
    read += count;
    std::memcpy(out, static_cast<const char*>(bytes.data()) + first, count);
  };
  const View stored =
      View::Of(std::make_shared<Constant>(kI8, bytes.element_count(), reader), bytes.shape());
  JitExecutable jit(
      [&](Builder& b, const Views& x) {
        const Views halves = {
            prim::MapTo(b, {stored}, kI8, [](Scalars e) { return e[0] & 15; }),
            prim::MapTo(b, {stored}, kI8, [](Scalars e) { return (e[0] >> 4) & 15; })};
        const View weights = prim::To(b, prim::Concat(b, halves, 2), kF32);
        return Views{Matmul(b, x[0], Transposed(b.Reshape(weights, {64, 256})))};
      },
      std::make_shared<GraphCompiler>());
  jit.Prepare({{Sample({9, 256})}}, {});
  CHECK(read.exchange(0) > 0);
  jit.Prepare({{Sample({1, 256})}}, {});
  CHECK(read == 0);
}

TEST_CASE("a matmul of many boxes takes transposed, constant and 16-bit operands") {
  const Dims size =
      GENERATE(Dims{133, 70, 97}, Dims{7, 4500, 35}, Dims{67, 3100, 409}, Dims{270, 66, 130});
  const ElementType type = GENERATE(kF32, kF16, kBF16);
  CAPTURE(size, type.kind);
  const Tensor right = Sample({size[2], size[1]}, type);
  CHECK(Check({Sample({size[1], size[0]}), right}, [](Builder& b, const Views& x) {
          return Matmul(b, Transposed(x[0]), Transposed(x[1]));
        }) == "contraction");
  CHECK(Check({Sample({size[0], size[1]}, type)}, [&](Builder& b, const Views& x) {
          return Matmul(b, x[0], Transposed(Weights(right)));
        }) == "contraction");
}

TEST_CASE("f64 and integer matmuls are right on both sides of every tile edge") {
  const ElementType type = GENERATE(kF64, kI8, kI16);
  const int64_t rows = GENERATE(4, 7, 13);
  const int64_t columns = GENERATE(4, 5, 8, 9, 12, 13, 16, 17, 21, 24, 25, 33, 41, 48, 57, 64, 73);
  for (const int64_t depth : {8, 9, 22}) {
    CAPTURE(type.ToString(), rows, depth, columns);
    const Tensor right = Sample({depth, columns}, type);
    CHECK(Check({Sample({rows, depth}, type), right},
                [](Builder& b, const Views& x) { return Matmul(b, x[0], x[1]); }) == "contraction");
    CHECK(Check({Sample({rows, depth}, type)}, [&](Builder& b, const Views& x) {
            return Matmul(b, x[0], Weights(right));
          }) == "contraction");
  }
}

TEST_CASE("f64 and integer matmuls of many boxes take transposed operands") {
  const Dims size = GENERATE(Dims{133, 70, 97}, Dims{7, 9000, 35});
  const auto [left, right] =
      GENERATE(std::pair(kF64, kF64), std::pair(kF64, kF16), std::pair(kI8, kI16));
  const Tensor weights = Sample({size[2], size[1]}, right);
  const bool is_constant = GENERATE(false, true);
  CHECK(Check({Sample({size[1], size[0]}, left), weights}, [&](Builder& b, const Views& x) {
          return Matmul(b, Transposed(x[0]), Transposed(is_constant ? Weights(weights) : x[1]));
        }) == "contraction");
}

TEST_CASE("an integer contraction takes zero points while its factors fit in 16 bits") {
  const int64_t zero_point = GENERATE(-3, 32640, 32641);
  const int64_t taps = GENERATE(3, 4);
  const int64_t channels = GENERATE(5, 6);
  const Tensor filters = Sample({17, 1, channels, taps}, kI8);
  const auto convolve = [&](Builder& b, const Views& x) {
    const Layout::Affine windows[] = {{{0, 0, 1}}, {{0, 1, 0, 1}}};
    const Views factors = {x[0].With(x[0].layout.Reindex({1, 20, channels, taps}, windows)),
                           Weights(filters)};
    return prim::Reduce(b, factors, {2, 3}, Scalar::Int(kI32, 0),
                        [&](const Scalar& sum, Scalars e) {
                          return sum + (Cast(e[0], kI32) - zero_point) * Cast(e[1], kI32);
                        });
  };
  CHECK(Check({Sample({channels, 19 + taps}, kI8)}, convolve) ==
        (zero_point > 32640 ? "reduction" : "contraction"));
}

TEST_CASE("bias, activation and residual run inside their matmul, whatever the values") {
  const int64_t columns = GENERATE(15, 16, 17, 40);
  const double special = GENERATE(1.0, kInfinity, -kInfinity, std::nan(""), 0x1p100);
  const bool is_gelu = GENERATE(false, true);
  CAPTURE(columns, special, is_gelu);
  const Tensor left = Sample({13, 9});
  for (int64_t k = 0; k < 9; ++k) Set(left, 12 * 9 + k, k == 8 ? special : 0);
  const Tensor right = Sample({9, columns});
  const auto layer = [&](Builder& b, const Views& x) {
    const View sum = prim::Map(b, Views{Matmul(b, x[0], Weights(right)), x[1]}, kF32,
                               [](Scalars e) { return e[0] + e[1]; });
    return prim::Map(b, Views{sum, x[2]}, kF32, [&](Scalars e) {
      if (!is_gelu) return Select(Lt(e[1], 0.25), Max(e[0], 0.0), e[1]);
      return e[0] * 0.5 * (Apply(ScalarOp::kErf, e[0] / std::sqrt(2.0)) + 1.0) + e[1];
    });
  };
  CHECK(Check({left, Sample({columns}), Sample({13, columns})}, layer, is_gelu ? 2e-6 : 0) ==
        "contraction");
}

TEST_CASE("an epilogue mixes types, and its operands go by row, by column or by both") {
  const ElementType factors = GENERATE(kF32, kF64, kI8);
  const ElementType result = GENERATE(kF32, kF64, kBF16, kI8, kI1);
  const int64_t columns = GENERATE(7, 21, 64, 139);
  CAPTURE(factors.ToString(), result.ToString(), columns);
  const Tensor right = Sample({10, columns}, factors);
  const auto layer = [&](Builder& b, const Views& x) {
    const Views operands = {Matmul(b, x[0], Weights(right)), x[1], x[2], x[3]};
    return prim::Map(b, operands, result, [&](Scalars e) {
      const Scalar scaled = Cast(e[0], kF32) * Cast(e[1], kF32);
      const Scalar value = Select(Lt(e[2], 0.0), scaled, scaled + Cast(e[3], kF32));
      return result.is_bool() ? Lt(value, 0.5) : Cast(value, result);
    });
  };
  CHECK(Check({Sample({13, 10}, factors), Sample({13, 1}, kF16), Sample({columns}, kF64),
               Sample({13, columns}, kI16)},
              layer) == "contraction");
}

TEST_CASE("an epilogue that leaves vector code keeps the rest of its tile") {
  const Tensor right = Sample({9, 70});
  const auto layer = [&](Builder& b, const Views& x) {
    return prim::Map(b, Views{Matmul(b, x[0], Weights(right))}, kF32,
                     [](Scalars e) { return Apply(ScalarOp::kSin, e[0] * 0x1p17); });
  };
  CHECK(Check({Sample({13, 9})}, layer, 2e-7) == "contraction");
}

TEST_CASE("a strided, dilated convolution reads its windows in place") {
  const int64_t filters = GENERATE(7, 16, 17);
  const int64_t side = GENERATE(1, 5, 7, 13);
  const int64_t stride = GENERATE(1, 2);
  const int64_t dilation = GENERATE(1, 2);
  CAPTURE(filters, side, stride, dilation);
  const int64_t input_side = (side - 1) * stride + 2 * dilation + 1;
  const Tensor weights = Sample({filters, 1, 1, 5, 3, 3});
  const auto convolve = [&](Builder& b, const Views& x) {
    const Layout::Affine windows[] = {
        {{0, 0, 0, 1}}, {{0, stride, 0, 0, dilation}}, {{0, 0, stride, 0, 0, dilation}}};
    return SumOfProducts(b, x[0].With(x[0].layout.Reindex({1, side, side, 5, 3, 3}, windows)),
                         Weights(weights), {3, 4, 5});
  };
  CHECK(Check({Sample({5, input_side, input_side})}, convolve).starts_with("contraction"));
}

TEST_CASE("a long sum with few columns is right for each count of them") {
  const int64_t columns = GENERATE(range(2, 14));
  const int64_t depth = GENERATE(96, 104, 9000);
  CAPTURE(columns, depth);
  const auto layer = [](Builder& b, const Views& x) {
    return prim::Map(b, Views{Matmul(b, x[0], x[1]), x[2]}, kF32,
                     [](Scalars e) { return e[0] + e[1]; });
  };
  CHECK(
      Check({Sample({depth < 1000 ? 131 : 25, depth}), Sample({depth, columns}), Sample({columns})},
            layer) == "contraction");
}

// [channels, length] with [filters, 1, channels, taps] gives [filters, length - taps + 1].
View Convolve(Builder& b, const View& x, const Tensor& filters) {
  const int64_t taps = filters.shape()[3];
  const Layout::Affine windows[] = {{{0, 0, 1}}, {{0, 1, 0, 1}}};
  const Dims shape = {1, x.shape()[1] - taps + 1, x.shape()[0], taps};
  return SumOfProducts(b, x.With(x.layout.Reindex(shape, windows)), Weights(filters), {2, 3});
}

TEST_CASE("few filters run along the image's rows") {
  const Tensor filters = Sample({GENERATE(2, 6, 7, 8), 1, 3, 5}, GENERATE(kF32, kF16));
  CHECK(Check({Sample({3, GENERATE(19, 20, 29, 45, 70)})}, [&](Builder& b, const Views& x) {
          return Convolve(b, x[0], filters);
        }) == "contraction");
}

TEST_CASE("a transposed convolution skips the zeros between its inputs, if that is exact") {
  const int64_t stride = GENERATE(2, 3);
  const int64_t taps = GENERATE(2, 3, 4, 5);
  const int64_t margin = GENERATE(0, 1, 2);
  const auto [background, weight] =
      GENERATE(std::pair(0.0, 1.0), std::pair(0.5, 1.0), std::pair(0.0, kInfinity));
  CAPTURE(stride, taps, margin, background, weight);
  const Tensor filters = Sample({17, 1, 5, taps});
  Set(filters, filters.element_count() - 1, weight);
  const auto convolve = [&, background = background](Builder& b, const Views& x) {
    const Dims shape = {5, 11 * stride + margin};
    const Layout places = Layout::RowMajor(shape).Slice(1, margin, 11, stride);
    return Convolve(
        b, prim::Update(b, b.Splat(Scalar::Float(kF32, background), shape), places, x[0]), filters);
  };
  const std::string kinds = Check({Sample({5, 11})}, convolve);
  const bool has_phases = background == 0 && weight == 1 && taps >= stride;
  CHECK((kinds.find("contraction contraction") != std::string::npos) == has_phases);
}

TEST_CASE("a batch norm's scales are multiplied out only where their product is in range") {
  const auto [size, scale] =
      GENERATE(std::pair(1.0, 0.5), std::pair(0x1p100, 0x1p-80), std::pair(0x1p-100, 0x1p80));
  const Tensor left = Sample({7, 9});
  for (int64_t k = 0; k < 9; ++k) Set(left, k, size);
  const Tensor right = Sample({9, 20});
  const Tensor first = Sample({20});
  const Tensor second = Sample({20});
  const Tensor shift = Sample({20});
  Set(first, 3, scale);
  Set(second, 3, scale);
  Set(shift, 3, 0);
  CHECK(Check({left}, [&](Builder& b, const Views& x) {
          const Views terms = {Matmul(b, x[0], Weights(right)), Weights(first), Weights(second),
                               Weights(shift)};
          return prim::Map(b, terms, kF32, [](Scalars e) { return e[0] * e[1] * e[2] + e[3]; });
        }) == "contraction");
}

TEST_CASE("weights for few rows take 16 bits only if every one of them fits") {
  const auto [odd_one, bytes] =
      GENERATE(std::pair(0x1p100, 2), std::pair(1 + 0x1p-10, 2), std::pair(1 + 0x1p-11, 4));
  CAPTURE(odd_one);
  const Tensor right = Sample({300, 256});
  Set(right, right.element_count() - 1, odd_one);
  const Tensor left = Sample({5, 300});
  const auto multiply = [&](Builder& b, const Views& x) { return Matmul(b, x[0], Weights(right)); };
  Check({left}, multiply);

  JitExecutable jit([&](Builder& b, const Views& x) { return Views{multiply(b, x)}; },
                    std::make_shared<GraphCompiler>(), {});
  std::vector<Tensor> results;
  jit.Run({&left, 1}, results, {});
  CHECK(jit.Describe()[0].steps[0].info.bytes == 4 * 5 * (300 + 256) + bytes * 300 * 256);
}

TEST_CASE("projections of one input are one step") {
  const Tensor first = Sample({40, 50});
  const Tensor second = Sample({40, 70});
  const auto project = [&](Builder& b, const Views& x) {
    return Matmul(b, Transposed(Matmul(b, x[0], Weights(first))), Matmul(b, x[0], Weights(second)));
  };
  CHECK(Check({Sample({150, 40})}, project) == "contraction contraction");
}

TEST_CASE("heads lie side by side for the projection that sums over them") {
  const Tensor weights = Sample({3, 16, 20});
  const auto project = [&](Builder& b, const Views& x) {
    const View heads = Matmul(b, x[0], x[1]);
    const View rows = b.Reshape(Permute(heads, {1, 0, 2}), {7, 48});
    return Matmul(b, rows, b.Reshape(Weights(weights), {48, 20}));
  };
  // The heads may share their rhs.
  const std::vector<Tensor> inputs = {Sample({3, 7, 5}), Sample({GENERATE(1, 3), 5, 16})};
  CHECK(Check(inputs, project) == "contraction contraction");
  CHECK(StepsOf(inputs, project).back().info.detail.starts_with("7x20 over 48 "));
}

TEST_CASE("a few gathered taps are summed with the lanes along the channels") {
  const auto interpolate = [](Builder& b, const Views& x) {
    const View places = prim::Tabulate({18}, kI64, [](int64_t i) { return i / 4 + i % 2; });
    const View taps = b.Reshape(Take(b, x[0], 0, places), {9, 2, 24});
    return SumOfProducts(b, taps, x[1], {1});
  };
  CHECK(Check({Sample({6, 24}), Sample({9, 2, 1})}, interpolate) == "reduction");
}

TEST_CASE("a sum over separate axes runs along its rows first") {
  const auto squares = [](Builder& b, const Views& x) {
    return SumOfProducts(b, x[0], x[0], {0, 2});
  };
  CHECK(Check({Sample({3, 5, 33})}, squares) == "row reduction");
}

// Of an image with channels last, with a padding of 1. Gives [N, F, H, W].
View Convolve3x3(Builder& b, const View& image, const View& filters,
                 const std::optional<View>& bias = {}) {
  prim::Window window = prim::Window::Dense({3, 3});
  window.low = window.high = {1, 1};
  return prim::Convolve(b, Permute(image, {0, 3, 1, 2}), filters, bias, {window, 1, kF32},
                        {image.shape()[1], image.shape()[2]});
}

bool UsesWinograd(const std::string& kinds) { return kinds.find("winograd") != std::string::npos; }

TEST_CASE("Winograd's convolution is exact for quarters, at every edge of its tiles") {
  const Dims size =
      GENERATE(Dims{1, 12, 12, 32, 32}, Dims{3, 2, 26, 33, 47}, Dims{1, 15, 16, 40, 33},
               Dims{1, 17, 19, 32, 72}, Dims{1, 6, 202, 35, 32}, Dims{1, 12, 14, 32, 270});
  const ElementType type = GENERATE(kF32, kF16);
  CAPTURE(size, type.bits);
  // The f16 filters have the taps first.
  const Tensor filters =
      Sample(type == kF32 ? Dims{size[4], size[3], 3, 3} : Dims{3, 3, size[3], size[4]}, type);
  CHECK(UsesWinograd(
      Check({Sample(prim::Part(size, 0, 4)), Sample({size[4]})}, [&](Builder& b, const Views& x) {
        const View sums = Convolve3x3(
            b, x[0], type == kF32 ? Weights(filters) : Permute(Weights(filters), {3, 2, 0, 1}),
            x[1]);
        return prim::MapTo(b, {sums}, kF32, [](Scalars e) { return Max(e[0], 0.0); });
      })));
}

TEST_CASE("Winograd's convolution takes channels first, and 16-bit pixels") {
  const Tensor image = Sample({2, 33, 15, 14}, GENERATE(kF32, kBF16));
  const Tensor filters = Sample({35, 33, 3, 3});
  CHECK(UsesWinograd(Check({image}, [&](Builder& b, const Views& x) {
    return Convolve3x3(b, Permute(x[0], {0, 2, 3, 1}), Weights(filters));
  })));
}

TEST_CASE("an infinity or a NaN comes out of a 3x3 convolution as it does of the direct sum") {
  const double special = GENERATE(as<double>(), kInfinity, -kInfinity, std::nan(""), 0x1p127);
  const bool is_weight = GENERATE(false, true);
  const Tensor image = Sample({1, 14, 16, 32});
  const Tensor filters = Sample({40, 32, 3, 3});
  const int64_t position = GENERATE(0, 1234, 14 * 16 * 32 - 1);
  CAPTURE(special, is_weight, position);
  Set(is_weight ? filters : image, position, special);
  const auto convolve = [&](Builder& b, const Views& x) {
    return Convolve3x3(b, x[0], Weights(filters));
  };
  CHECK(UsesWinograd(Check({image}, convolve, 1e-6)) == !is_weight);
}

// The bound of docs/accuracy.md.
TEST_CASE("Winograd's error is about that of the direct sum") {
  const int64_t channels = GENERATE(32, 256);
  const double mean = GENERATE(0.0, 10.0);
  std::minstd_rand random(1);
  const auto normal = [&](const Dims& shape, double center) {
    const Tensor tensor = Guarded(shape, true);
    for (float& x : tensor.elements<float>())
      x = std::normal_distribution<float>(center, 1)(random);
    return tensor;
  };
  const Tensor image = normal({1, 16, 16, channels}, mean);
  const Tensor filters = normal({32, channels, 3, 3}, 0);
  const prim::Computation convolve = [&](Builder& b, const Views& x) {
    return Views{Convolve3x3(b, x[0], Weights(filters))};
  };
  std::vector<Tensor> winograd;
  std::vector<Tensor> direct;
  JitExecutable(convolve, std::make_shared<GraphCompiler>(), {}).Run({&image, 1}, winograd, {});
  interp::MakeExecutable(convolve)->Run({&image, 1}, direct, {});
  double worst = 0;
  double worst_direct = 0;
  for (int64_t i = 0; i < winograd[0].element_count(); ++i) {
    double sum = 0;
    double size = 0;
    for (int64_t k = 0; k < 9 * channels; ++k) {
      const int64_t y = i / 16 % 16 + k / 3 % 3 - 1;
      const int64_t x = i % 16 + k % 3 - 1;
      if (std::min(x, y) < 0 || std::max(x, y) > 15) continue;
      const double term = image.GetDouble((y * 16 + x) * channels + k / 9) *
                          filters.GetDouble(i / 256 * 9 * channels + k);
      sum += term;
      size += std::abs(term);
    }
    worst = std::max(worst, std::abs(winograd[0].GetDouble(i) - sum) / size * 0x1p24);
    worst_direct = std::max(worst_direct, std::abs(direct[0].GetDouble(i) - sum) / size * 0x1p24);
  }
  CAPTURE(channels, mean, worst_direct);
  CHECK(worst <= 4);
}

TEST_CASE("channels stay last through a gather and a group norm") {
  const Tensor first = Sample({36, 3, 3, 3});
  const Tensor second = Sample({32, 36, 3, 3});
  const int64_t groups = GENERATE(1, 4, 18);
  const auto decode = [&](Builder& b, const Views& x) {
    View image = Convolve3x3(b, x[0], Weights(first));
    for (const int axis : {2, 3}) {
      image = Take(b, image, axis, prim::Tabulate({18}, kI64, [](int64_t i) { return i / 2; }));
    }
    const View grouped = b.Reshape(image, {groups, 36 / groups, 18, 18});
    const prim::Moments moments =
        MeasureMoments(b, grouped, {1, 2, 3}, Scalar::Float(kF32, 1e-5), true);
    image = b.Reshape(Normalize(b, grouped, moments.mean, moments.rstd, {}, kF32), image.shape());
    return Convolve3x3(b, Permute(image, {0, 2, 3, 1}), Weights(second));
  };
  const Tensor input = Sample({1, 9, 9, 3});
  CHECK(UsesWinograd(Check({input}, decode, 1e-4)));

  // With channels first, the last convolution would need a copy.
  CHECK(std::ranges::none_of(StepsOf({input}, decode), [](const StepDescription& step) {
    return step.info.kind == StepKind::kPack;
  }));
}

}  // namespace
}  // namespace runir::plan
