#include "tests/random/bounds.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace runir::random {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// In roundoffs, for one call of a function such as exp.
constexpr double kFunctionError = 8;

double LargestOf(ElementType type) { return type == kF16 ? 6e4 : 1e30; }
double SmallestOf(ElementType type) { return type == kF16 ? 0x1p-24 : 0x1p-120; }

bool FitsExactly(const Bounds& x, double magnitude, ElementType type) {
  return x.exact() && x.unit >= SmallestOf(type) && magnitude * RoundoffOf(type) <= x.unit &&
         magnitude < LargestOf(type);
}

Bounds WithRoundings(Bounds x, double roundings, ElementType type) {
  // Zero times an infinite error gives NaN, which a later maximum would drop.
  if (std::isnan(x.error())) x.absolute = x.relative = kInfinity;
  x.unit = 0;
  x.relative += roundings * RoundoffOf(type);
  x.absolute += x.magnitude() < LargestOf(type) ? roundings * SmallestOf(type) : kInfinity;
  return x;
}

}  // namespace

Bounds Bounds::Of(double value) {
  double unit = 0x1p20;
  while (std::fmod(value, unit) != 0) unit /= 2;
  return {value, value, unit};
}

double Bounds::magnitude() const { return std::max(std::abs(low), std::abs(high)); }

Bounds Bounds::Within(double new_low, double new_high) const {
  return {new_low, new_high, unit, absolute, relative};
}

double RoundoffOf(ElementType type) {
  return type == kF64 ? 0x1p-53 : type == kF32 ? 0x1p-24 : type == kF16 ? 0x1p-11 : 0x1p-8;
}

Bounds Union(const Bounds& a, const Bounds& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high), std::min(a.unit, b.unit),
          std::max(a.absolute, b.absolute), std::max(a.relative, b.relative)};
}

Bounds Negated(const Bounds& x) { return x.Within(-x.high, -x.low); }

Bounds Absolute(const Bounds& x) {
  return x.Within(std::max({x.low, -x.high, 0.0}), x.magnitude());
}

Bounds Greater(const Bounds& a, const Bounds& b) {
  return Union(a, b).Within(std::max(a.low, b.low), std::max(a.high, b.high));
}

Bounds Lesser(const Bounds& a, const Bounds& b) { return Negated(Greater(Negated(a), Negated(b))); }

Bounds Rounded(Bounds x, ElementType type) {
  return FitsExactly(x, x.magnitude(), type) ? x : WithRoundings(x, 1, type);
}

Bounds Sum(const Bounds& a, const Bounds& b, ElementType type) { return Total(a, b, 1, type); }

Bounds Product(const Bounds& a, const Bounds& b, ElementType type) {
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return Rounded({low, high, a.unit * b.unit,
                  a.absolute * (b.magnitude() + b.error()) + b.absolute * a.magnitude(),
                  a.relative + b.relative},
                 type);
}

Bounds Square(const Bounds& x, ElementType type) { return Product(Absolute(x), Absolute(x), type); }

Bounds Quotient(const Bounds& a, const Bounds& b, ElementType type) {
  const double drift = b.relative + b.absolute / Absolute(b).low;
  const Bounds reciprocal = {1 / b.high, 1 / b.low, 0, 0, drift < 0.25 ? 2 * drift : kInfinity};
  return Product(a, WithRoundings(reciprocal, 1, type), type);
}

Bounds Total(const Bounds& start, const Bounds& term, int64_t count, ElementType type) {
  const auto n = static_cast<double>(count);
  const double magnitude = start.magnitude() + n * term.magnitude();
  Bounds total = Union(start, term).Within(start.low + n * term.low, start.high + n * term.high);
  if (FitsExactly(total, magnitude, type)) return total;
  const double roundings = 1 + n / 3;
  if (Union(start, term).has_one_sign()) {
    total.absolute = start.absolute + n * term.absolute;
    return WithRoundings(total, roundings, type);
  }
  total = WithRoundings(total, 1, type);
  total.relative = 0;
  total.absolute += start.error() + n * term.error() + roundings * RoundoffOf(type) * magnitude;
  return total;
}

Bounds Exponential(const Bounds& x, ElementType type) {
  return WithRoundings({std::exp(x.low), std::exp(x.high), 0, 0, std::expm1(x.error())},
                       kFunctionError, type);
}

Bounds Smooth(const Bounds& x, double low, double high, double slope, ElementType type) {
  Bounds result = {low, high};
  result.absolute = slope * x.error() + kFunctionError * RoundoffOf(type) * result.magnitude();
  return WithRoundings(result, 1, type);
}

Bounds Softmax(const Bounds& x, int64_t count, ElementType type) {
  const Bounds power = Exponential(Sum(x, Negated(x), type).Within(x.low - x.high, 0), type);
  const Bounds sum = Total(Bounds::Of(0), power, count, type);
  return Quotient(power, sum.Within(1, sum.high), type).Within(0, 1);
}

Bounds Normalized(const Bounds& x, int64_t count, double epsilon, ElementType type) {
  const Bounds n = Bounds::Of(static_cast<double>(count));
  const auto mean = [&](const Bounds& term) {
    return Quotient(Total(Bounds::Of(0), term, count, type), n, type);
  };
  const Bounds centered = Sum(x, Negated(mean(x)), type);
  const Bounds variance = Sum(mean(Square(centered, type)), Bounds::Of(epsilon), type);
  const double most = 1 / std::sqrt(epsilon);
  return Product(centered, Smooth(variance, 0, most, most / epsilon / 2, type), type);
}

Bounds Gelu(const Bounds& x, ElementType type) {
  return Product(x, Smooth(x, 0, 1, 1, type), type);
}

}  // namespace runir::random
