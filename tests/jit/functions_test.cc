// Measures the vector functions against libm in a wider type. docs/accuracy.md has the results.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "tests/jit/harness.h"
#include "tests/support/catch.h"

namespace runir::jit {
namespace {

using prim::ScalarOp;
using enum prim::ScalarOp;

constexpr int64_t kBatch = 1 << 14;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The error in units of the last place of the true value. A wrong NaN or a wrong sign is infinite.
template <typename T, typename Wide>
double UlpError(T actual, Wide exact) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(exact) || std::isnan(actual)) {
    return std::isnan(exact) && std::isnan(actual) ? 0 : kInfinity;
  }
  if (std::signbit(actual) != std::signbit(exact)) return kInfinity;
  if (actual == static_cast<T>(exact)) return 0.5;  // Or less.
  const int exponent =
      std::clamp(std::ilogb(exact), Limits::min_exponent - 1, Limits::max_exponent);
  return static_cast<double>(std::ldexp(std::abs(actual - exact), Limits::digits - 1 - exponent));
}

struct Function {
  const char* name;
  std::function<int(BodyWriter&, int)> write;
  double (*exact)(double);
  double bound;
};

Function Unary(ScalarOp op, double (*exact)(double), double bound) {
  return {NameOf(op).data(), [op](BodyWriter& w, int x) { return w.Apply(op, x); }, exact, bound};
}

// exp(-|x|), spelled so that the kernel knows its operand to be at most zero.
int WriteSoftmaxExp(BodyWriter& w, int x) {
  const int zero = w.Float(kF32, 0);
  const int below = w.Apply(kNegF, w.Apply(kAbsF, x));
  const int max = w.Apply(kPickGreaterF, w.Reduce(kPickGreaterF, below), zero);
  return w.Apply(kExp, w.Apply(kSubF, below, max));
}

std::vector<Function> F32Functions() {
  return {
      Unary(kExp, std::exp, 1.1),
      {"softmax_exp", WriteSoftmaxExp, [](double x) { return std::exp(-std::abs(x)); }, 6},
      Unary(kExp2, std::exp2, 0.51),
      Unary(kExpm1, std::expm1, 2),
      Unary(kLog, std::log, 1.5),
      Unary(kLog2, std::log2, 0.51),
      Unary(kLog10, std::log10, 0.51),
      Unary(kLog1p, std::log1p, 1.5),
      Unary(kTanh, std::tanh, 2.6),
      Unary(kErf, std::erf, 6),
      Unary(kErfc, std::erfc, 6),
      Unary(kSin, std::sin, 2),
      Unary(kCos, std::cos, 2),
      Unary(kTan, std::tan, 4),
      Unary(
          kRsqrt, [](double x) { return 1 / std::sqrt(x); }, 1.5),
  };
}

// The greatest error over every `stride`-th bit pattern.
double MeasureF32(const Function& function, uint64_t stride) {
  BodyWriter w;
  const VectorKernel kernel = Compile(
      DenseKernel({kBatch}, w.Finish({function.write(w, w.Input(0, kF32))})), HostTarget().unit);
  std::vector<float> in(kBatch);
  std::vector<float> out(kBatch);
  double worst = 0;
  for (uint64_t bits = 0; bits >> 32 == 0;) {
    for (float& x : in) x = std::bit_cast<float>(static_cast<uint32_t>(bits += stride));
    RunOn(kernel, {in.data(), out.data()});
    for (int64_t i = 0; i < kBatch; ++i) {
      worst = std::max(worst, UlpError(out[i], function.exact(in[i])));
    }
  }
  return worst;
}

void CheckF32Functions(uint64_t stride, bool report) {
  for (const Function& function : F32Functions()) {
    DYNAMIC_SECTION(function.name) {
      const double error = MeasureF32(function, stride);
      if (report) fmt::print("{:12} {:.3f} ulp\n", function.name, error);
      CHECK(error <= function.bound);
    }
  }
}

template <typename T>
std::vector<T> Run(ScalarOp op, std::vector<T> a, std::vector<T> b = {}) {
  const ElementType type = sizeof(T) == 4 ? kF32 : kF64;
  BodyWriter w;
  const int x = w.Input(0, type);
  const int y = w.Input(1, type);
  const VectorNest kernel =
      DenseKernel({std::ssize(a)}, w.Finish({w.Apply(op, x, b.empty() ? -1 : y)}));
  RunOn(Compile(kernel, HostTarget().unit), {a.data(), b.data(), a.data()});
  return a;
}

TEST_CASE("f32 functions keep their bounds across all magnitudes") {
  CheckF32Functions(16411, false);
}

TEST_CASE("f32 functions keep their bounds on a dense sample", "[.dense]") {
  CheckF32Functions(61, true);
}

TEST_CASE("f32 functions keep their bounds on every input", "[.exhaustive]") {
  CheckF32Functions(1, true);
}

TEST_CASE("pow is all but correctly rounded") {
  Random random(1);
  std::uniform_real_distribution<float> unit(-1, 1);
  std::vector<float> bases;
  std::vector<float> exponents;
  for (int i = 0; i < 100'000; ++i) {
    const float log = std::ldexp(unit(random), 7 - i % 30);
    const float exponent = 150 * unit(random) / log;
    bases.push_back(i % 7 == 0 ? -std::exp2(log) : std::exp2(log));
    exponents.push_back(i % 2 == 0 ? std::round(exponent) : exponent);
  }
  const std::vector<float> powers = Run(kPow, bases, exponents);
  double worst = 0;
  for (size_t i = 0; i < powers.size(); ++i) {
    worst = std::max(worst, UlpError(powers[i], std::pow(double{bases[i]}, double{exponents[i]})));
  }
  CHECK(worst <= 0.51);
}

TEST_CASE("f64 functions keep their bounds") {
  Random random(1);
  std::vector<double> in;
  for (int i = 0; i < 50'000; ++i) {
    in.push_back(std::bit_cast<double>(random()));
    in.push_back(std::ldexp(static_cast<int64_t>(random()), -53 - i % 16));
  }
  const auto worst = [&](ScalarOp op, long double (*exact)(long double)) {
    const std::vector<double> out = Run(op, in);
    double error = 0;
    for (size_t i = 0; i < in.size(); ++i) error = std::max(error, UlpError(out[i], exact(in[i])));
    return error;
  };
  CHECK(worst(kExp, std::exp) <= 1);
  CHECK(worst(kExpm1, std::expm1) <= 2);
  CHECK(worst(kLog, std::log) <= 1.5);
  CHECK(worst(kLog1p, std::log1p) <= 1.5);
  CHECK(worst(kTanh, std::tanh) <= 3);
}

TEST_CASE("functions are exact where users count on it") {
  using Floats = std::vector<float>;
  constexpr float kHuge = std::numeric_limits<float>::infinity();
  CHECK(Run(kExp, Floats{0, -kHuge, -200, 89}) == Floats{1, 0, 0, kHuge});
  CHECK(Run(kErf, Floats{4, 1e30f, -kHuge}) == Floats{1, 1, -1});
  CHECK(Run(kTanh, Floats{9.1f, 1e30f, -kHuge, 1e-40f}) == Floats{1, 1, -1, 1e-40f});
  CHECK(Run(kLog, Floats{1}) == Floats{0});
  CHECK(Run(kLog2, Floats{8, 0x1p-140f}) == Floats{3, -140});
  CHECK(Run(kLog10, Floats{1000, 1e10f}) == Floats{3, 10});
  CHECK(Run(kCos, Floats{0}) == Floats{1});
  CHECK(Run(kPow, Floats{2, -3, 10, 0, 81}, Floats{10, 3, 6, 0, 0.5}) ==
        Floats{1024, -27, 1e6, 1, 9});
}

}  // namespace
}  // namespace runir::jit
