// Special functions, as probability distributions use them. Each is computed in f64.
#include <numbers>

#include "src/dialects/torch/pointwise.h"

namespace runir::torch {
namespace {

using enum prim::ScalarOp;
using std::numbers::pi;

// The asymptotic series below are good to 1e-12 from here on.
constexpr int kLarge = 10;

Scalar Polynomial(const Scalar& x, std::initializer_list<double> highest_first) {
  Scalar sum = Like(x, 0);
  for (const double coefficient : highest_first) sum = sum * x + coefficient;
  return sum;
}

// Stirling's series at x + kLarge, then the recurrence down, and the reflection formula below zero.
Scalar LogGamma(const Scalar& value) {
  const Scalar x = Abs(value);
  const Scalar z = x + kLarge;
  Scalar log_product = Log(x);
  for (int i = 1; i < kLarge; ++i) log_product = log_product + Log(x + i);
  const Scalar series = Polynomial(1 / Square(z), {-1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12});
  const Scalar positive =
      (z - 0.5) * Log(z) - z + Log(Like(z, 2 * pi)) / 2 + series / z - log_product;
  const Scalar reflected = Log(pi / Abs(x * Apply(kSin, pi * (x - RoundEven(x))))) - positive;
  const Scalar finite = Select(Lt(value, 0), reflected, OrZero(Ne(x, 1) & Ne(x, 2), positive));
  return Select(IsInf(x), x, finite);
}

Scalar Digamma(const Scalar& value) {
  const Scalar x = Select(Lt(value, 0), 1 - value, value);
  const Scalar z = x + kLarge;
  const Scalar series =
      Polynomial(1 / Square(z), {1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12, 0});
  Scalar positive = Log(z) - 0.5 / z - series;
  for (int i = 0; i < kLarge; ++i) positive = positive - 1 / (x + i);
  const Scalar fraction = value - RoundEven(value);
  const Scalar reflected = Select(Eq(fraction, 0), Like(x, kInfinity - kInfinity),
                                  positive - pi / Apply(kTan, pi * fraction));
  return Select(Lt(value, 0), reflected, positive);
}

// Winitzki's estimate, good to 2e-3, then Halley's method, which triples the digits each time.
Scalar InverseErf(const Scalar& value) {
  constexpr double kA = 0.147;
  const Scalar y = Abs(value);
  const Scalar log = Log1p(-y) + Log1p(y);
  const Scalar middle = 2 / (pi * kA) + log / 2;
  Scalar x = Sqrt(Sqrt(Square(middle) - log / kA) - middle);
  for (int step = 0; step < 3; ++step) {
    const Scalar error = Select(Lt(y, 0.5), Apply(kErf, x) - y, (1 - y) - Apply(kErfc, x));
    x = x - error / (2 * std::numbers::inv_sqrtpi * Exp(-Square(x)) + x * error);
  }
  return Apply(kCopySign, Select(Eq(y, 1), Like(x, kInfinity), x), value);
}

Scalar NormalDistribution(const Scalar& x) { return Apply(kErfc, -x / std::numbers::sqrt2) / 2; }

Scalar Entropy(const Scalar& x) { return Select(Lt(x, 0), Like(x, -kInfinity), -XLogY(x, x)); }

template <Scalar (&kFunction)(const Scalar&)>
Results InF64(Call& c) {
  return Pointwise(c, Rule::kFloat, {c["self"]},
                   [](Scalars x) { return kFunction(Cast(x[0], kF64)); });
}

constexpr OpRow kSpecialOps[] = {
    {"lgamma[_] special_gammaln", "self", InF64<LogGamma>},
    {"digamma[_] special_digamma special_psi", "self", InF64<Digamma>},
    {"erfinv[_] special_erfinv", "self", InF64<InverseErf>},
    {"special_ndtr", "self", InF64<NormalDistribution>},
    {"special_entr", "self", InF64<Entropy>},
    {"special_xlog1py special_xlog1py.other_scalar special_xlog1py.self_scalar", "self other",
     Of<Rule::kFloat>(
         [](Scalars x) { return OrZero(Ne(x[0], 0) | IsNan(x[1]), x[0] * Log1p(x[1])); })},
};

}  // namespace

void AddSpecialOps(OpSet& ops) { ops.Add(kSpecialOps, kComputes, Strides::kElementwise); }

}  // namespace runir::torch
