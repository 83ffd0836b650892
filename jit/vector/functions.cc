#include "jit/vector/functions.h"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "jit/vector/conversions.h"
#include "runtime/element_bits.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;
using std::numbers::ln2;
using std::numbers::log2e;

// Starting with the constant term.
using Coefficients = std::span<const double>;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// 1/2!, 1/3!, ...: (exp(r) - 1 - r) / r^2.
constexpr auto kExpSeries = [] {
  std::array<double, 12> terms{};
  double factorial = 1;
  for (size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / (factorial *= i + 2);
  return terms;
}();
// 2/3, 2/5, ...: (log((1 + s) / (1 - s)) - 2 s) / s^3, in s^2.
constexpr auto kLogSeries = [] {
  std::array<double, 10> terms{};
  for (size_t i = 0; i < terms.size(); ++i) terms[i] = 2.0 / (2 * i + 3);
  return terms;
}();
constexpr std::array kSinSeries = {-1 / 6., 1 / 120., -1 / 5040., 1 / 362880.};
constexpr std::array kCosSeries = {1., -1 / 2., 1 / 24., -1 / 720., 1 / 40320., -1 / 3628800.};

// 2^(i / 8).
constexpr std::array kEighthPowers = {1.,         1.09050773, 1.18920712, 1.29683955,
                                      1.41421356, 1.54221083, 1.68179283, 1.83400809};

// Minimax fits of the relative error, for f32. The first holds for |r| <= ln(2) / 2.
constexpr std::array kExpFit = {1.,         1.,          0.49999994, 0.16666521,
                                0.04166839, 0.008368736, 0.001381456};
// For an eighth of that.
constexpr std::array kShortExpFit = {1., 1.0, 0.5000648, 0.16664298};

// (exp(2 h) - 1 - 2 h) / (2 h^2), for |h| <= ln(2) / 4.
constexpr std::array kTanhFit = {0.99999994, 0.66666174, 0.3333376, 0.13386433, 0.04442407};
// erf(x) is x * numerator(x^2) / denominator(x^2), which is within an ulp of 1 at the limit.
constexpr double kErfLimit = 3.875;
constexpr std::array kErfNumerator = {29295.598, 4888.393,  1363.2689,
                                      95.66971,  7.3966165, 0.054296162};
constexpr std::array kErfDenominator = {25962.549, 12986.398, 2940.7656, 384.43594, 29.760506, 1.};
// erfc(a) exp(a^2) (1 + 2 a), in (a - 2) / (a + 2), for a from 0 to 10.5.
constexpr std::array kErfcFit = {1.2769784,     -0.09276402,   -0.16603121, 0.16405609,
                                 -0.054206144,  -0.008063758,  0.008636189, 0.0013210627,
                                 -0.0012328784, -0.00040502325};

Vec Polynomial(Vec x, Coefficients terms, double scale = 1) {
  auto term = terms.rbegin();
  const double leading = *term++ * scale;
  const Vec second = x.Float(*term++ * scale);
  Vec sum = leading == 1 ? x + second : Fma(x, leading, second);
  for (; term != terms.rend(); ++term) sum = Fma(sum, x, x.Float(*term * scale));
  return sum;
}

// The integer nearest to x * factor.
struct Nearest {
  Vec value;
  Vec biased;  // Its low bits hold the integer plus the bias.
};

Nearest RoundProduct(Vec x, double factor, int bias) {
  const Vec magic = x.Float(std::ldexp(1.5, x.fraction_bits()) + bias);
  const Vec biased = Fma(x, factor, magic);
  return {biased - magic, biased};
}

// x - n ln(2), with ln(2) in two parts.
Vec SubtractLn2(Vec x, Vec n) {
  const double high = x.wide ? ln2 : static_cast<float>(ln2);
  const double low = x.wide ? 0x1.abc9e3b39803fp-56 : ln2 - high;
  return Fma(n, -low, Fma(n, -high, x));
}

// exp(2 x) - 1 for tanh, of an f32 from 0 to 20. One part of ln(2) is enough, since tanh forgives
// its error sooner than that grows.
Vec Expm1OfTwice(Vec x) {
  const Nearest n = RoundProduct(x, 2 * log2e, x.exponent_bias());
  const Vec half_r = Fma(n.value, -ln2 / 2, x);
  const Vec series = Polynomial(half_r, kTanhFit);
  const Vec half_p = Fma(half_r * half_r, series, half_r);
  const Vec scale = n.biased << x.fraction_bits();
  return Fma(AddInt(scale, x.Bits(uint64_t{1} << x.fraction_bits())), half_p, scale - 1);
}

// log(x) + correction, for a positive and finite x, and a correction of about an ulp.
Vec LogOfPositive(Vec x, std::optional<Vec> correction = std::nullopt) {
  const int fraction_bits = x.fraction_bits();
  const double two_to_fraction = std::ldexp(1, fraction_bits);
  const Vec is_denormal = Less(x, x.Float(std::ldexp(1, 1 - x.exponent_bias())));
  const Vec normal = Select(is_denormal, x * two_to_fraction, x);

  // x = 2^k (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
  const uint64_t lowest = x.BitsOf(std::numbers::sqrt2 / 2);
  const Vec shifted = AddInt(normal, x.Bits(x.BitsOf(1) - lowest));
  const Vec f = AddInt(shifted & x.Bits(WidthMask(fraction_bits)), x.Bits(lowest)) - 1;
  const Vec exponent = (shifted >> fraction_bits) | x.Float(two_to_fraction);
  const Vec unbiased = exponent - (two_to_fraction + x.exponent_bias());
  const Vec k = unbiased - (is_denormal & x.Float(fraction_bits));

  // log(1 + f) = f - s (f - s^2 series(s^2)), in which only a small term has any rounding error.
  const Vec s = f / (f + 2);
  const Vec square = s * s;
  const Vec series = Polynomial(square, Coefficients(kLogSeries).first(x.wide ? 10 : 4));
  const Vec excess = Fma(-square, series, f);
  return Fma(k, ln2, correction ? f + Fma(-s, excess, *correction) : Fma(-s, excess, f));
}

// `ordinary` where x is positive and finite, and elsewhere what log(x) is.
Vec WithLogSpecialCases(Vec x, Vec ordinary) {
  const Vec zero = x.Float(0);
  const Vec finite = Select(Less(x, x.Float(kInfinity)), ordinary, x);
  const Vec signed_right = finite | Less(x, zero);
  return Select(Equal(x, zero), x.Float(-kInfinity), signed_right);
}

// The f64 result rounds to the right f32 nearly always, and exactly so at powers and their like.
template <typename Function>
Vec ThroughF64(Vec x, Function function) {
  return NarrowToF32(Map(function, Widen(Op::kF32ToF64, x)));
}

// Sine and cosine of what is left of |x| after taking away whole quarter turns.
struct ReducedAngle {
  Vec sine;
  Vec cosine;
  Vec quadrant;  // In its two low bits.
};

ReducedAngle ReduceAngle(Vec x, int extra_quadrants) {
  constexpr std::array kQuarterTurn = {0x1.921fb6p0, -0x1.777a5cp-25, -0x1.ee59dap-50};
  Vec r = Abs(x);
  const Nearest turns = RoundProduct(r, 2 / std::numbers::pi, extra_quadrants);
  for (double part : kQuarterTurn) r = Fma(turns.value, -part, r);
  const Vec square = r * r;
  const Vec series = Polynomial(square, kSinSeries);
  return {Fma(r * square, series, r), Polynomial(square, kCosSeries), turns.biased};
}

Vec IsOdd(Vec integer) { return ShiftRightSigned(integer << 31, 31); }

Vec SineOf(const ReducedAngle& angle) {
  const Vec magnitude = Select(IsOdd(angle.quadrant), angle.cosine, angle.sine);
  return magnitude ^ (angle.quadrant >> 1 << 31);
}

// Three parts of pi reduce an angle accurately only so far.
Vec WithLargeAngles(ScalarOp op, Vec x, Vec fast) {
  return EvaluateWhere(Less(x.Float(0x1p16), Abs(x)), fast, op, kF32, x, x);
}

Vec GeneralPow(Vec x, Vec y) {
  const Vec magnitude = NarrowToF32(Map(
      [](Vec base, Vec exponent) {
        // A finite logarithm of zero keeps 0^0 at 1.
        const Vec log = LogOfPositive(base);
        return Exp(exponent * Select(Equal(base, base.Float(0)), base.Float(-1e200), log));
      },
      Widen(Op::kF32ToF64, Abs(x)), Widen(Op::kF32ToF64, y)));
  const Vec is_integer = Equal(Round(y, Rounding::kTowardZero), y);
  const Vec sign = (y.Apply(Op::kF32ToI32) << 31) & is_integer & x;
  const Vec is_undefined = Less(x, x.Float(0)) & ~is_integer;
  const Vec is_not_finite = EitherIsNan(x - x, y - y);
  return EvaluateWhere(is_not_finite, magnitude | sign | is_undefined, ScalarOp::kPow, kF32, x, y);
}

}  // namespace

Vec Exp(Vec x) {
  // 2^n is applied in two halves, so that the result underflows gradually. At the lower limit the
  // first half is zero, which spares the CPU a slow underflow.
  const int bias = 2 * x.exponent_bias();
  const Vec clamped = Clamp(x, -bias * ln2, (x.exponent_bias() + 2) * ln2);
  const Nearest n = RoundProduct(clamped, log2e, bias);
  const Vec r = SubtractLn2(clamped, n.value);
  const Vec one = x.Float(1);
  const Vec power =
      x.wide ? Fma(Fma(Polynomial(r, kExpSeries), r, one), r, one) : Polynomial(r, kExpFit);
  const Vec first_half = n.biased >> 1 << x.fraction_bits();
  const Vec second_half = SubInt(n.biased << x.fraction_bits(), first_half);
  return power * first_half * second_half;
}

Vec ExpOfNonPositive(Vec x) {
  // Moving a factor from the polynomial to 2^n keeps that normal until the result is zero.
  constexpr int kHeadroom = 24;
  const int bias = x.exponent_bias() + kHeadroom;
  const Vec clamped = PickGreater(x.Float(-bias * ln2), x);
  // n counts eighths, whose powers of two come from a table, so that a cubic is enough.
  constexpr int kEighthBits = 3;
  const int shift = x.fraction_bits() - kEighthBits;
  std::array<uint32_t, kWideUnit.lanes> table;  // What the shifted n lacks of the power's bits.
  for (size_t lane = 0; lane < table.size(); ++lane) {
    const size_t eighths = lane % 8;
    table[lane] = x.BitsOf(kEighthPowers[eighths]) - x.BitsOf(1) - (eighths << shift);
  }
  const Nearest n = RoundProduct(clamped, 8 * log2e, 8 * bias);
  // One part of ln(2) errs far less than the subtraction that gave x.
  const Vec r = Fma(n.value, -ln2 / 8, clamped);
  const Vec entries = x.With(x.builder->Constant(std::bit_cast<VectorBits>(table)));
  const Vec shifted = n.biased << shift;
  const Vec scale = AddInt(shifted, n.biased.Apply(Op::kLookUpWords, entries));
  return Polynomial(r, kShortExpFit, std::ldexp(1, -kHeadroom)) * scale;
}

Vec Expm1(Vec x) {
  // 2^n (1 + p) - 1 is computed at half its size, since 2^n alone may overflow.
  const Vec clamped = Clamp(x, -50, (x.exponent_bias() + 1.25) * ln2);
  const Nearest n = RoundProduct(clamped, log2e, x.exponent_bias() - 1);
  const Vec r = SubtractLn2(clamped, n.value);
  const Vec series = Polynomial(r, Coefficients(kExpSeries).first(x.wide ? 12 : 6));
  const Vec p = Fma(r * r, series, r);
  const Vec half_scale = n.biased << x.fraction_bits();
  const Vec half = Fma(half_scale, p, half_scale - 0.5);
  const Vec is_tiny = Less(Abs(x), x.Float(0x1p-60));
  return Select(is_tiny, x, half + half);
}

Vec Log(Vec x) { return WithLogSpecialCases(x, LogOfPositive(x)); }

Vec Log1p(Vec x) {
  const Vec sum = x + 1;
  const Vec lost = x - (sum - 1);
  const Vec result = WithLogSpecialCases(sum, LogOfPositive(sum, lost / sum));
  return Select(Equal(sum, x.Float(1)), x, result);
}

Vec Tanh(Vec x) {
  const Vec size = PickLess(x.Float(20), Abs(x));
  const Vec grown = x.wide ? Expm1(size * 2) : Expm1OfTwice(size);
  return (grown / (grown + 2)) | (x & x.SignBit());
}

Vec Erf(Vec x) {
  // Only the square is clamped: beyond the limit the product passes 1, and is cut to exactly that.
  const Vec square = PickLess(x * x, x.Float(kErfLimit * kErfLimit));
  const Vec numerator = Polynomial(square, kErfNumerator);
  return Clamp(x * (numerator / Polynomial(square, kErfDenominator)), -1, 1);
}

Vec Erfc(Vec x) {
  const Vec a = PickLess(x.Float(10.5), Abs(x));
  const Vec scaled = Polynomial((a - 2) / (a + 2), kErfcFit) / Fma(a, 2, x.Float(1));
  // The square's rounding error would be magnified a hundred times, so it is made up for.
  const Vec square = a * a;
  const Vec tail = Fma(scaled, Fma(-a, a, square), scaled) * Exp(-square);
  const Vec sign = CopySign(x.Float(1), x);
  return Fma(sign, tail, x.Float(1) - sign);
}

Vec Exp2(Vec x) {
  return ThroughF64(x, [](Vec wide) { return Exp(wide * ln2); });
}

Vec Log2(Vec x) {
  return WithLogSpecialCases(x, ThroughF64(x, [](Vec w) { return LogOfPositive(w) * log2e; }));
}

Vec Log10(Vec x) {
  const auto log10 = [](Vec wide) { return LogOfPositive(wide) * std::numbers::log10e; };
  return WithLogSpecialCases(x, ThroughF64(x, log10));
}

Vec Pow(Vec x, Vec y) {
  if (y.constant_float() == 3) return x * x * x;
  return GeneralPow(x, y);
}

Vec Sin(Vec x) {
  const Vec of_magnitude = SineOf(ReduceAngle(x, 0));
  return WithLargeAngles(ScalarOp::kSin, x, of_magnitude ^ (x & x.SignBit()));
}

Vec Cos(Vec x) { return WithLargeAngles(ScalarOp::kCos, x, SineOf(ReduceAngle(x, 1))); }

Vec Tan(Vec x) {
  const ReducedAngle angle = ReduceAngle(x, 0);
  const Vec is_odd = IsOdd(angle.quadrant);
  const Vec above = Select(is_odd, -angle.cosine, angle.sine);
  const Vec of_magnitude = above / Select(is_odd, angle.sine, angle.cosine);
  return WithLargeAngles(ScalarOp::kTan, x, of_magnitude ^ (x & x.SignBit()));
}

}  // namespace runir::jit::vec
