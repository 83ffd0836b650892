#include "tests/random/expressions.h"

#include <algorithm>
#include <cmath>

namespace runir::random {
namespace {

struct SmoothFunction {
  const char* op;
  double (*monotonic)(double);  // Null if the values lie in [-1, 1].
  double slope;
  double max_operand = 1e4;
  bool needs_positive = false;
};

const SmoothFunction kSmoothFunctions[] = {
    {"math.tanh", std::tanh, 1},
    {"math.tanh", std::tanh, 1},
    {"math.erf", std::erf, 1.2},
    {"math.atan", std::atan, 1},
    {"math.sin", nullptr, 1},
    {"math.cos", nullptr, 1},
    {"math.tan", std::tan, 3.5, 1},
    {"math.exp2", std::exp2, 3, 2},
    {"math.expm1", std::expm1, 8, 2},
    {"math.sqrt", std::sqrt, 1, 64, true},
    {"math.rsqrt", [](double x) { return 1 / std::sqrt(x); }, 1.5, 64, true},
    {"math.cbrt", std::cbrt, 1, 64, true},
    {"math.log", std::log, 2, 64, true},
    {"math.log2", std::log2, 3, 64, true},
    {"math.log1p", std::log1p, 1, 64, true},
};

Value Cast(Writer& w, std::string_view op, const Value& x, ElementType to,
           const Bounds& bounds = {}) {
  return w.Op(x.type.With(to), bounds, "{} {} : {} to {}", op, x, x.type, x.type.With(to));
}

Value RandomConstant(Writer& w, const Type& type) {
  Dice& dice = w.dice();
  if (type.element.is_float()) {
    return w.Constant(type, dice.OneOf({0.0, 1.0, -1.0, 0.5, 2.0, -0.25, 3.0, 0.1, 1.5}));
  }
  return w.Integer(type, dice.Percent(75) ? dice.Between(-3, 17) : dice.Bits());
}

Value ApplySmooth(Writer& w, Value x) {
  const SmoothFunction& f = w.dice().From(kSmoothFunctions);
  x = Limit(w, x, f.max_operand);
  if (f.needs_positive) x = Positive(w, x);
  const auto [low, high] =
      f.monotonic ? std::minmax({f.monotonic(x.bounds.low), f.monotonic(x.bounds.high)})
                  : std::pair(-1.0, 1.0);
  return Unary(w, f.op, x, Smooth(x.bounds, low, high, f.slope, x.element()));
}

Value RandomFloatUnary(Writer& w, const Value& x) {
  Dice& dice = w.dice();
  switch (dice.Below(12)) {
    case 0:
      return Unary(w, "arith.negf", x, Negated(x.bounds));
    case 1:
      return Unary(w, "math.absf", x, Absolute(x.bounds));
    case 2:
      return Exp(w, Limit(w, x, 2));
    case 3:
      return Gelu(w, x);
    case 4:
    case 5:
      return Extreme(w, true, x, w.Constant(x.type, 0));
    case 6:
      return Convert(w, Convert(w, x, w.FloatType()), x.element());
    case 7: {
      const Value one = w.Constant(x.type, 1);
      return Divide(w, one, Add(w, one, Exp(w, Limit(w, x, 4))));
    }
    case 8:
      if (!x.exact()) return x;
      return Unary(
          w, dice.OneOf({"math.floor", "math.ceil", "math.trunc", "math.round", "math.roundeven"}),
          x, {std::floor(x.bounds.low), std::ceil(x.bounds.high), 1});
    case 9: {
      const Value base = Limit(w, x, 4);
      const Bounds square = Square(base.bounds, x.element());
      return Binary(w, "math.powf", base, w.Constant(x.type, 2),
                    Smooth(square, square.low, square.high, 1, x.element()));
    }
    default:
      return ApplySmooth(w, x);
  }
}

Value RandomFloatBinary(Writer& w, const Value& a, const Value& b) {
  switch (w.dice().Below(11)) {
    case 0:
    case 1:
      return Subtract(w, a, b);
    case 2:
    case 3:
    case 4:
      return Multiply(w, a, b);
    case 5:
      return Divide(w, a, Positive(w, b));
    case 6:
      return Extreme(w, w.dice().Percent(50), a, b);
    case 7:
      return w.Op(a.type, Sum(Product(a.bounds, b.bounds, a.element()), b.bounds, a.element()),
                  "math.fma {}, {}, {} : {}", a, b, b, a.type);
    default:
      return Add(w, a, b);
  }
}

Value RandomIntegerUnary(Writer& w, const Value& x) {
  Dice& dice = w.dice();
  const int bits = x.element().bits;
  switch (bits == 1 ? 0 : dice.Below(5)) {
    case 0:
      return Binary(w, "arith.xori", x, w.Integer(x.type, -1));
    case 1:
      return Unary(w, dice.OneOf({"math.absi", "math.ctlz", "math.cttz", "math.ctpop"}), x);
    case 2:
      return Binary(w, dice.OneOf({"arith.shli", "arith.shrsi", "arith.shrui"}), x,
                    w.Integer(x.type, dice.Below(bits)));
    case 3:
      return Binary(w, dice.OneOf({"arith.divsi", "arith.divui", "arith.remsi", "arith.remui"}), x,
                    w.Integer(x.type, dice.OneOf({1, 2, 3, 7, 8, 10, 64, 127, -2, -5})));
    default:
      return Convert(w, Convert(w, x, w.IntegerType()), x.element());
  }
}

Value RandomIntegerBinary(Writer& w, const Value& a, const Value& b) {
  Dice& dice = w.dice();
  const int bits = a.element().bits;
  const auto masked = [&](int mask) { return Binary(w, "arith.andi", b, w.Integer(b.type, mask)); };
  switch (bits == 1 ? 0 : dice.Below(8)) {
    case 0:
      return Binary(w, dice.OneOf({"arith.xori", "arith.xori", "arith.andi", "arith.ori"}), a, b);
    case 1:
      return Binary(w, dice.OneOf({"arith.shli", "arith.shrsi", "arith.shrui"}), a,
                    masked(bits - 1));
    case 2:
      return Binary(w, dice.OneOf({"arith.divsi", "arith.divui", "arith.remsi", "arith.remui"}), a,
                    Add(w, masked(63), w.Integer(b.type, 1)));
    case 3:
      return Binary(w, dice.OneOf({"arith.maxsi", "arith.maxui", "arith.minsi", "arith.minui"}), a,
                    b);
    default:
      return Binary(w, dice.OneOf({"arith.addi", "arith.addi", "arith.subi", "arith.muli"}), a, b);
  }
}

Value FloatToFloat(Writer& w, Value x, ElementType to) {
  if (to == kF16) x = Limit(w, x, 1024);
  if (x.element().bits == 16 && to.bits == 16) x = FloatToFloat(w, x, kF32);
  if (to.bits > x.element().bits) return Cast(w, "arith.extf", x, to, x.bounds);
  Bounds bounds = Rounded(x.bounds, to);
  if (x.exact() && !bounds.exact()) {
    // Every engine must round an exact value alike.
    bounds = {bounds.low - bounds.error(), bounds.high + bounds.error(), x.bounds.unit};
  }
  return Cast(w, "arith.truncf", x, to, bounds);
}

Value IntegerToFloat(Writer& w, const Value& x, ElementType to) {
  if (x.element().is_bool()) return Cast(w, "arith.uitofp", x, to, {0, 1, 1});
  if (w.dice().Percent(50)) {
    return Cast(w, "arith.uitofp", Binary(w, "arith.andi", x, w.Integer(x.type, 7)), to, {0, 7, 1});
  }
  return Cast(w, "arith.sitofp", Binary(w, "arith.remsi", x, w.Integer(x.type, 5)), to, {-4, 4, 1});
}

Value FloatToInteger(Writer& w, const Value& x, ElementType to) {
  if (!x.exact()) return RandomConstant(w, x.type.With(to));
  if (to.is_bool() || w.has_nans()) return Convert(w, RandomCondition(w, {x}), to);
  const Value small = Limit(w, x, 100);
  if (!small.exact()) return Convert(w, RandomCondition(w, {x}), to);
  return Cast(w, small.bounds.low >= 0 ? "arith.fptoui" : "arith.fptosi", small, to);
}

}  // namespace

Value Unary(Writer& w, std::string_view op, const Value& x, const Bounds& bounds) {
  return w.Op(x.type, bounds, "{} {} : {}", op, x, x.type);
}

Value Binary(Writer& w, std::string_view op, const Value& a, const Value& b, const Bounds& bounds) {
  return w.Op(a.type, bounds, "{} {}, {} : {}", op, a, b, a.type);
}

Value Compare(Writer& w, std::string_view predicate, const Value& a, const Value& b) {
  return w.Op(a.type.With(kI1), {}, "arith.cmp{} {}, {}, {} : {}", a.is_float() ? 'f' : 'i',
              predicate, a, b, a.type);
}

Value Select(Writer& w, const Value& condition, const Value& a, const Value& b) {
  const std::string types = condition.type.is_tensor ? Types({condition, a}) : Types({a});
  return w.Op(a.type, Union(a.bounds, b.bounds), "arith.select {}, {}, {} : {}", condition, a, b,
              types);
}

Value Add(Writer& w, const Value& a, const Value& b) {
  if (!a.is_float()) return Binary(w, "arith.addi", a, b);
  return Binary(w, "arith.addf", a, b, Sum(a.bounds, b.bounds, a.element()));
}

Value Subtract(Writer& w, const Value& a, const Value& b) {
  if (!a.is_float()) return Binary(w, "arith.subi", a, b);
  return Binary(w, "arith.subf", a, b, Sum(a.bounds, Negated(b.bounds), a.element()));
}

Value Multiply(Writer& w, const Value& a, const Value& b) {
  if (!a.is_float()) return Binary(w, "arith.muli", a, b);
  return Binary(
      w, "arith.mulf", a, b,
      a.name == b.name ? Square(a.bounds, a.element()) : Product(a.bounds, b.bounds, a.element()));
}

Value Extreme(Writer& w, bool greatest, const Value& a, const Value& b) {
  Dice& dice = w.dice();
  if (!a.is_float()) return Binary(w, greatest ? "arith.maxsi" : "arith.minsi", a, b);
  const Bounds bounds = greatest ? Greater(a.bounds, b.bounds) : Lesser(a.bounds, b.bounds);
  if (dice.Percent(60))
    return Binary(w, greatest ? "arith.maximumf" : "arith.minimumf", a, b, bounds);
  // Where these drop a NaN, the other operand comes through whatever its value.
  const Bounds lenient = w.has_nans() ? Union(a.bounds, b.bounds) : bounds;
  if (dice.Percent(40))
    return Binary(w, greatest ? "arith.maxnumf" : "arith.minnumf", a, b, lenient);
  const char* predicate =
      greatest ? dice.OneOf({"ogt", "ugt", "oge"}) : dice.OneOf({"olt", "ult", "ule"});
  return Select(w, Compare(w, predicate, a, b), a, b).With(lenient);
}

Value Divide(Writer& w, const Value& a, const Value& b) {
  return Binary(w, "arith.divf", a, b, Quotient(a.bounds, b.bounds, a.element()));
}

Value Exp(Writer& w, const Value& x) {
  return Unary(w, "math.exp", x, Exponential(x.bounds, x.element()));
}

Value Gelu(Writer& w, const Value& x) {
  const auto constant = [&](double value) { return w.Constant(x.type, value); };
  // With other constants it is no GELU, and must not be taken for one.
  const auto perhaps_wrong = [&](double value) {
    return constant(w.dice().Percent(10) ? 0.75 * value : value);
  };
  Value inner = x;
  const bool uses_erf = w.dice().Percent(60);
  if (uses_erf) {
    inner = w.dice().Percent(50) ? Divide(w, x, perhaps_wrong(std::sqrt(2.0)))
                                 : Multiply(w, x, perhaps_wrong(std::sqrt(0.5)));
  } else {
    const Value cube = Multiply(w, Multiply(w, x, x), x);
    inner =
        Multiply(w, Add(w, x, Multiply(w, cube, perhaps_wrong(0.044715))), constant(0.7978845608));
  }
  const Value step = Unary(w, uses_erf ? "math.erf" : "math.tanh", inner,
                           Smooth(inner.bounds, -1, 1, 1.2, x.element()));
  const Value shifted = Add(w, step, perhaps_wrong(1));
  return w.dice().Percent(50) ? Multiply(w, x, Multiply(w, shifted, constant(0.5)))
                              : Multiply(w, Multiply(w, x, constant(0.5)), shifted);
}

Value Positive(Writer& w, const Value& x) {
  if (x.bounds.low >= 0.5) return x;
  return Add(w, Unary(w, "math.absf", x, Absolute(x.bounds)), w.Constant(x.type, 0.5));
}

Value Limit(Writer& w, const Value& x, double magnitude) {
  const double excess = x.bounds.magnitude() / magnitude;
  if (!x.is_float() || !(excess > 1) || std::isinf(excess)) return x;
  return Multiply(w, x, w.Constant(x.type, std::exp2(-std::ceil(std::log2(excess)))));
}

Value Tame(Writer& w, const Value& x) { return Limit(w, x, x.element() == kF16 ? 16 : 4096); }

Value Convert(Writer& w, const Value& x, ElementType to) {
  const ElementType from = x.element();
  if (from == to) return x;
  if (from == kIndex)
    return Convert(w, Cast(w, "arith.index_cast", x, w.dice().OneOf({kI32, kI64})), to);
  if (from.is_float()) return to.is_float() ? FloatToFloat(w, x, to) : FloatToInteger(w, x, to);
  if (to.is_float()) return IntegerToFloat(w, x, to);
  return Cast(w,
              to.bits < from.bits ? "arith.trunci" : w.dice().OneOf({"arith.extsi", "arith.extui"}),
              x, to);
}

Value IndexBelow(Writer& w, const Value& x, int64_t extent) {
  const Value index = x.element() == kIndex ? x : Cast(w, "arith.index_cast", x, kIndex);
  if (w.dice().Percent(80)) return Binary(w, "arith.remui", index, w.Index(extent));
  return Extreme(w, false, Extreme(w, true, index, w.Index(0)), w.Index(extent - 1));
}

Value RandomCondition(Writer& w, const Values& leaves) {
  Dice& dice = w.dice();
  Values exact;
  std::ranges::copy_if(leaves, std::back_inserter(exact), &Value::exact);
  if (exact.empty()) return w.Integer(leaves[0].type.With(kI1), dice.Below(2));
  const Value a = dice.From(exact);
  if (a.element().is_bool()) return a;
  Value b = dice.From(exact);
  if (b.name == a.name || b.type != a.type) b = RandomConstant(w, a.type);
  return Compare(w,
                 a.is_float() ? dice.OneOf({"ogt", "oge", "olt", "ole", "ugt", "uge", "ult", "ule",
                                            "oeq", "une", "one", "ueq", "ord"})
                              : dice.OneOf({"sgt", "sge", "slt", "sle", "ugt", "ule", "eq", "ne"}),
                 a, b);
}

Value RandomExpression(Writer& w, Values leaves, ElementType type, int size) {
  Dice& dice = w.dice();
  const auto combine = [&](const Value& a, Value b) {
    // An integer cannot take in an inexact float, so the float's type wins.
    const ElementType common = b.is_float() && !a.is_float() ? b.element() : a.element();
    const Value first = Tame(w, Convert(w, a, common));
    b = Tame(w, Convert(w, b, common));
    if (dice.Percent(12)) return Select(w, RandomCondition(w, leaves), first, b);
    const auto binary = common.is_float() ? RandomFloatBinary : RandomIntegerBinary;
    return dice.Percent(50) ? binary(w, first, b) : binary(w, b, first);
  };
  Value x = Convert(w, leaves[0], leaves[0].element() == kIndex ? type : leaves[0].element());
  const size_t leaf_count = leaves.size();
  for (size_t used = 1; used < leaf_count || size > 0;) {
    if (used < leaf_count && (size == 0 || dice.Percent(60))) {
      x = combine(x, leaves[used++]);
    } else if (--size; dice.Percent(50)) {
      x = (x.is_float() ? RandomFloatUnary : RandomIntegerUnary)(w, Tame(w, x));
    } else {
      x = combine(x, dice.Percent(60) ? dice.From(leaves) : RandomConstant(w, x.type));
    }
    leaves.push_back(x);
  }
  return Convert(w, x, type);
}

}  // namespace runir::random
