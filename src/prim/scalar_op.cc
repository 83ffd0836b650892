#include "src/prim/scalar_op.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>

#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "runtime/float_format.h"

namespace runir::prim {
namespace {

using enum ScalarOp;

struct OpInfo {
  std::string_view name;
  int arity;
  bool commutative = false;
};

// In the order of ScalarOp.
// clang-format off
constexpr OpInfo kOps[] = {
    {"addf", 2, true}, {"subf", 2}, {"mulf", 2, true}, {"divf", 2}, {"remf", 2}, {"negf", 1},
    {"absf", 1}, {"fma", 3}, {"copysign", 2},
    {"maximumf", 2, true}, {"minimumf", 2, true}, {"maxnumf", 2, true}, {"minnumf", 2, true},
    {"pick_greater", 2}, {"pick_less", 2},
    {"floor", 1}, {"ceil", 1}, {"trunc", 1}, {"round", 1}, {"roundeven", 1},
    {"sqrt", 1}, {"rsqrt", 1}, {"cbrt", 1}, {"exp", 1}, {"exp2", 1}, {"expm1", 1}, {"log", 1},
    {"log2", 1}, {"log10", 1}, {"log1p", 1}, {"pow", 2},
    {"sin", 1}, {"cos", 1}, {"tan", 1}, {"asin", 1}, {"acos", 1}, {"atan", 1}, {"atan2", 2},
    {"sinh", 1}, {"cosh", 1}, {"tanh", 1}, {"asinh", 1}, {"acosh", 1}, {"atanh", 1}, {"erf", 1},
    {"erfc", 1},
    {"addi", 2, true}, {"subi", 2}, {"muli", 2, true}, {"mulhighs", 2, true}, {"mulhighu", 2, true},
    {"divs", 2}, {"divu", 2}, {"rems", 2}, {"remu", 2},
    {"and", 2, true}, {"or", 2, true}, {"xor", 2, true}, {"shl", 2}, {"shrs", 2}, {"shru", 2},
    {"maxs", 2, true}, {"maxu", 2, true}, {"mins", 2, true}, {"minu", 2, true},
    {"ctlz", 1}, {"cttz", 1}, {"ctpop", 1},
    {"eqf", 2, true}, {"ltf", 2}, {"lef", 2}, {"eqi", 2, true}, {"lts", 2}, {"ltu", 2},
    {"exts", 1}, {"extu", 1}, {"trunci", 1}, {"convertf", 1}, {"stof", 1}, {"utof", 1},
    {"ftos", 1}, {"ftou", 1}, {"bitcast", 1}, {"select", 3},
};
// clang-format on
static_assert(std::size(kOps) == kScalarOpCount);

// Of two numbers, with -0 below +0.
template <typename T>
T Greater(T a, T b) {
  return a > b || (a == b && std::signbit(b)) ? a : b;
}

template <typename T>
T Lesser(T a, T b) {
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

template <typename T>
T EvaluateFloat(ScalarOp op, T a, T b, T c) {
  // clang-format off
  switch (op) {
    case kAddF: return a + b;
    case kSubF: return a - b;
    case kMulF: return a * b;
    case kDivF: return a / b;
    case kRemF: return std::fmod(a, b);
    case kFma: return std::fma(a, b, c);
    case kMaximumF: return std::isunordered(a, b) ? a + b : Greater(a, b);
    case kMinimumF: return std::isunordered(a, b) ? a + b : Lesser(a, b);
    case kMaxNumF: return std::isnan(b) ? a : Greater(a, b);
    case kMinNumF: return std::isnan(b) ? a : Lesser(a, b);
    case kPickGreaterF: return a > b ? a : b;
    case kPickLessF: return a < b ? a : b;
    case kFloor: return std::floor(a);
    case kCeil: return std::ceil(a);
    case kTrunc: return std::trunc(a);
    case kRound: return std::round(a);
    case kRoundEven: return std::nearbyint(a);
    case kSqrt: return std::sqrt(a);
    case kRsqrt: return 1 / std::sqrt(a);
    case kCbrt: return std::cbrt(a);
    case kExp: return std::exp(a);
    case kExp2: return std::exp2(a);
    case kExpm1: return std::expm1(a);
    case kLog: return std::log(a);
    case kLog2: return std::log2(a);
    case kLog10: return std::log10(a);
    case kLog1p: return std::log1p(a);
    case kPow: return std::pow(a, b);
    case kSin: return std::sin(a);
    case kCos: return std::cos(a);
    case kTan: return std::tan(a);
    case kAsin: return std::asin(a);
    case kAcos: return std::acos(a);
    case kAtan: return std::atan(a);
    case kAtan2: return std::atan2(a, b);
    case kSinh: return std::sinh(a);
    case kCosh: return std::cosh(a);
    case kTanh: return std::tanh(a);
    case kAsinh: return std::asinh(a);
    case kAcosh: return std::acosh(a);
    case kAtanh: return std::atanh(a);
    case kErf: return std::erf(a);
    case kErfc: return std::erfc(a);
    default: FailInternal("'{}' is not float arithmetic", NameOf(op));
  }
  // clang-format on
}

// Narrow floats compute in f32, which is wide enough for the basic ops to round as if once.
uint64_t EvaluateFloatBits(ScalarOp op, ElementType type, uint64_t a, uint64_t b, uint64_t c) {
  if (type == kF32) {
    const auto real = [](uint64_t x) { return std::bit_cast<float>(static_cast<uint32_t>(x)); };
    return std::bit_cast<uint32_t>(EvaluateFloat(op, real(a), real(b), real(c)));
  }
  const double x = BitsToDouble(type, a);
  const double y = BitsToDouble(type, b);
  if (type == kF64 || op == kFma) {
    return DoubleToBits(type, EvaluateFloat(op, x, y, BitsToDouble(type, c)));
  }
  return DoubleToBits(type, EvaluateFloat(op, static_cast<float>(x), static_cast<float>(y), 0.0f));
}

uint64_t ChangeSign(ScalarOp op, ElementType type, uint64_t a, uint64_t b) {
  const FloatFormat& format = FormatOf(type);
  if (!format.has_negative_zero()) {  // Then not every magnitude exists with both signs.
    const double x = BitsToDouble(type, a);
    const double sign = op == kNegF ? -x : op == kAbsF ? 1 : BitsToDouble(type, b);
    return DoubleToBits(type, std::copysign(x, sign));
  }
  const uint64_t sign = op == kNegF ? ~a : op == kAbsF ? 0 : b;
  return (a & format.magnitude_mask()) | (sign & format.sign_mask());
}

// The result may have bits set above the width.
uint64_t EvaluateInteger(ScalarOp op, int bits, uint64_t a, uint64_t b) {
  const int64_t x = SignExtend(a, bits);
  const int64_t y = SignExtend(b, bits);
  // clang-format off
  switch (op) {
    case kAddI: return a + b;
    case kSubI: return a - b;
    case kMulI: return a * b;
    case kMulHighS: return static_cast<uint64_t>(__int128_t{x} * y >> bits);
    case kMulHighU: return static_cast<uint64_t>(__uint128_t{a} * b >> bits);
    case kDivS: return y == 0 ? 0 : y == -1 ? -a : x / y;
    case kDivU: return b == 0 ? 0 : a / b;
    case kRemS: return y == 0 || y == -1 ? 0 : x % y;
    case kRemU: return b == 0 ? 0 : a % b;
    case kAnd: return a & b;
    case kOr: return a | b;
    case kXor: return a ^ b;
    case kShl: return b < bits ? a << b : 0;
    case kShrS: return x >> std::min<uint64_t>(b, 63);
    case kShrU: return b < bits ? a >> b : 0;
    case kMaxS: return std::max(x, y);
    case kMaxU: return std::max(a, b);
    case kMinS: return std::min(x, y);
    case kMinU: return std::min(a, b);
    case kCountLeadingZeros: return std::countl_zero(a) - (64 - bits);
    case kCountTrailingZeros: return std::min(std::countr_zero(a), bits);
    case kPopCount: return std::popcount(a);
    case kEqI: return a == b;
    case kLtS: return x < y;
    case kLtU: return a < b;
    case kExtS: return x;
    case kExtU: case kTruncI: return a;
    default: FailInternal("'{}' is not integer arithmetic", NameOf(op));
  }
  // clang-format on
}

uint64_t IntegerToFloat(ElementType type, uint64_t magnitude, bool negative) {
  // Folding the low bits into a sticky one makes the step through f64 exact.
  if (type != kF64 && magnitude >> 53 != 0 && (magnitude & 2047) != 0) {
    magnitude = (magnitude & ~uint64_t{2047}) | 2048;
  }
  const auto value = static_cast<double>(magnitude);
  return DoubleToBits(type, negative ? -value : value);
}

uint64_t FloatToSigned(double value, int bits) {
  const uint64_t limit = uint64_t{1} << (bits - 1);
  if (std::isnan(value)) return 0;
  if (value >= static_cast<double>(limit)) return limit - 1;
  if (value <= -static_cast<double>(limit)) return limit;
  return static_cast<int64_t>(value) & WidthMask(bits);
}

uint64_t FloatToUnsigned(double value, int bits) {
  if (!(value > 0)) return 0;
  const double limit = 2 * static_cast<double>(uint64_t{1} << (bits - 1));
  return value >= limit ? WidthMask(bits) : static_cast<uint64_t>(value);
}

}  // namespace

std::string_view NameOf(ScalarOp op) { return kOps[static_cast<int>(op)].name; }
int ArityOf(ScalarOp op) { return kOps[static_cast<int>(op)].arity; }
bool IsCommutative(ScalarOp op) { return kOps[static_cast<int>(op)].commutative; }

uint64_t IdentityOfNumberExtreme(ScalarOp op, ElementType type) {
  const FloatFormat& format = FormatOf(type);
  if (format.has_nan()) return format.nan_bits();
  return DoubleToBits(type, op == kMaxNumF ? format.lowest() : format.highest());
}

uint64_t Evaluate(ScalarOp op, ElementType result, ElementType operand, uint64_t a, uint64_t b,
                  uint64_t c) {
  const uint64_t sign = uint64_t{1} << (operand.bits - 1);
  const auto real = [operand](uint64_t bits) { return BitsToDouble(operand, bits); };
  // clang-format off
  switch (op) {
    case kNegF: case kAbsF: case kCopySign: return ChangeSign(op, operand, a, b);
    case kEqF: return real(a) == real(b);
    case kLtF: return real(a) < real(b);
    case kLeF: return real(a) <= real(b);
    case kConvertF: return DoubleToBits(result, real(a));
    case kSToF: return IntegerToFloat(result, a & sign ? -a & WidthMask(operand.bits) : a, a & sign);
    case kUToF: return IntegerToFloat(result, a, false);
    case kFToS: return FloatToSigned(real(a), result.bits);
    case kFToU: return FloatToUnsigned(real(a), result.bits);
    case kBitcast: return a;
    case kSelect: return a ? b : c;
    default: break;
  }
  // clang-format on
  return TakesFloats(op) ? EvaluateFloatBits(op, operand, a, b, c)
                         : EvaluateInteger(op, operand.bits, a, b) & WidthMask(result.bits);
}

}  // namespace runir::prim
