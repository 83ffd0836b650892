// Prepare: the rewrites that make a body cheaper as vector code.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "jit/vector/expression.h"
#include "jit/vector/step_list.h"
#include "jit/vector/usage.h"
#include "runtime/element_bits.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;
using Kind = prim::Instruction::Kind;
using enum prim::ScalarOp;

bool Is(const Step& step, ScalarOp op) { return step.kind == Kind::kApply && step.op == op; }
bool IsMachineFloat(ElementType type) { return type == kF32 || type == kF64; }
bool IsFloatMax(ScalarOp op) { return op == kMaximumF || op == kMaxNumF || op == kPickGreaterF; }

std::optional<double> FloatConstant(const Step& step) {
  if (step.kind != Kind::kConstant || !step.type.is_float()) return std::nullopt;
  return BitsToDouble(step.type, step.immediate);
}

// `moved` gives each earlier instruction's step.
prim::Instruction Renumber(prim::Instruction instruction, const std::vector<int32_t>& moved) {
  for (int32_t& operand : instruction.operands) operand = operand < 0 ? -1 : moved[operand];
  return instruction;
}

Expression Finish(StepList& steps, std::vector<int32_t> results,
                  const std::vector<int32_t>& moved) {
  for (int32_t& result : results) result = moved[result];
  return std::move(steps).Finish(std::move(results));
}

// Shares and drops steps first, so that the rewrites see true counts of uses.
Expression Tidy(const prim::Body& body, const Domain& domain, int first_check) {
  StepList steps(domain);
  std::vector<int32_t> moved;
  for (prim::Instruction instruction : body.instructions) {
    if (instruction.can_fail()) instruction.check += first_check;
    if (instruction.kind == Kind::kApply || instruction.kind == Kind::kReduce) {
      instruction.immediate = Step::kPlain;
    }
    moved.push_back(steps.Add(Renumber(instruction, moved)));
  }
  return Finish(steps, body.results, moved);
}

class Rewriter {
 public:
  Rewriter(const Expression& source, const Domain& domain)
      : source_(source), domain_(domain), usages_(FindUsage(source)), out_(domain) {
    has_reduction_ = std::ranges::any_of(source.steps, [](const Step& s) { return s.level > 0; });
  }

  Expression Run() {
    for (int32_t i = 0; i < std::ssize(source_.steps); ++i) {
      const std::optional<int32_t> rewritten = Rewrite(i);
      moved_.push_back(rewritten ? *rewritten : out_.Add(Renumber(At(i), moved_)));
      affine_.push_back(FindAffine(i));
    }
    return Finish(out_, source_.results, moved_);
  }

 private:
  // A new step that is the same in every lane, plus `stride` times the lanes' coordinate.
  struct Affine {
    int32_t base;
    uint64_t stride;
  };

  const Step& At(int32_t i) const { return source_.steps[i]; }
  const Step& OperandOf(const Step& step, int i) const { return At(step.operands[i]); }
  int32_t Moved(const Step& step, int operand) const { return moved_[step.operands[operand]]; }

  std::optional<int32_t> Rewrite(int32_t i) {
    const Step& step = At(i);
    if (step.kind == Kind::kLoad) return RewriteLoad(step);
    if (step.kind == Kind::kReduce) return RewriteReduction(i);
    if (Is(step, kAddF) || Is(step, kSubF)) return Fuse(step);
    if (Is(step, kDivF) && IsMachineFloat(step.type)) return RewriteDivision(step, usages_[i]);
    if (Is(step, kPow) && FloatConstant(OperandOf(step, 1)) == 2) {
      return out_.Apply(kMulF, Moved(step, 0), Moved(step, 0));
    }
    if (IsExpBelowMax(step) && step.type == kF32) {
      prim::Instruction exp = Renumber(step, moved_);
      exp.immediate = Step::kNonPositive;
      return out_.Add(exp);
    }
    return std::nullopt;
  }

  std::optional<Affine> FindAffine(int32_t i) {
    const Step& step = At(i);
    if (step.type != kI64) return std::nullopt;
    if (!step.varies) return Affine{moved_[i], 0};
    if (step.kind == Kind::kIndex) return Affine{out_.Constant(kI64, 0), 1};
    if (step.kind == Kind::kCheckIndex) return affine_[step.operands[0]];  // The check stays.
    if (!Is(step, kAddI) && !Is(step, kSubI) && !Is(step, kMulI)) return std::nullopt;
    const std::optional<Affine> a = affine_[step.operands[0]];
    const std::optional<Affine> b = affine_[step.operands[1]];
    if (!a || !b) return std::nullopt;
    const int32_t base = out_.Apply(step.op, a->base, b->base);
    if (step.op == kAddI) return Affine{base, a->stride + b->stride};
    if (step.op == kSubI) return Affine{base, a->stride - b->stride};
    const Step& factor = OperandOf(step, OperandOf(step, 0).varies ? 1 : 0);
    if (factor.kind != Kind::kConstant) return std::nullopt;
    return Affine{base, (a->stride + b->stride) * factor.immediate};
  }

  std::optional<int32_t> RewriteLoad(const Step& step) {
    const std::optional<Affine> offset = affine_[step.operands[0]];
    if (!offset || offset->stride == 0) return std::nullopt;
    prim::Instruction load = step;
    load.operands[0] = offset->base;
    return out_.Add(load, static_cast<int64_t>(offset->stride));
  }

  bool IsFusableProduct(int32_t i) const {
    return Is(At(i), kMulF) && IsMachineFloat(At(i).type) && usages_[i].count == 1 &&
           !usages_[i].ulp_matters;
  }

  std::optional<int32_t> Fuse(const Step& step) {
    for (int side : {1, 0}) {
      if (!IsFusableProduct(step.operands[side])) continue;
      const Step& product = OperandOf(step, side);
      int32_t factor = Moved(product, 0);
      int32_t addend = Moved(step, 1 - side);
      int32_t& subtracted = side == 1 ? factor : addend;
      if (step.op == kSubF) subtracted = out_.Apply(kNegF, subtracted);
      return out_.Apply(kFma, factor, Moved(product, 1), addend);
    }
    return std::nullopt;
  }

  std::optional<int32_t> RewriteDivision(const Step& step, const Usage& usage) {
    const int32_t dividend = Moved(step, 0);
    const Step& divisor = OperandOf(step, 1);
    const bool is_row_scaling = has_reduction_ && step.varies && !usage.ulp_matters;
    if (const std::optional<double> value = FloatConstant(divisor)) {
      if (!(std::abs(*value) >= 0x1p-126 && std::abs(*value) <= 0x1p126)) return std::nullopt;
      int exponent = 0;
      const bool is_exact = std::abs(std::frexp(*value, &exponent)) == 0.5;
      if (!is_exact && !is_row_scaling && !OnlyFeedsSigmoid(usage)) return std::nullopt;
      return out_.Apply(kMulF, dividend, out_.Float(step.type, 1 / *value));
    }
    if (!is_row_scaling || divisor.varies) return std::nullopt;
    return MultiplyByReciprocal(dividend, Moved(step, 1), IsSoftmaxSum(divisor));
  }

  // These do not magnify their operand's relative error, and have a larger one of their own.
  bool OnlyFeedsSigmoid(const Usage& usage) const {
    return usage.count == 1 && usage.last_user >= 0 &&
           (Is(At(usage.last_user), kErf) || Is(At(usage.last_user), kTanh));
  }

  int32_t MultiplyByReciprocal(int32_t dividend, int32_t divisor, bool is_moderate) {
    const ElementType type = out_[divisor].type;
    const int32_t one = out_.Float(type, 1);
    if (!is_moderate) {
      // Scales both sides where the reciprocal would overflow or be denormal.
      const double limit = type == kF32 ? 0x1p120 : 0x1p1000;
      const int32_t size = out_.Apply(kAbsF, divisor);
      const int32_t is_tiny = out_.Apply(kLtF, size, out_.Float(type, 1 / limit));
      const int32_t is_huge = out_.Apply(kLtF, out_.Float(type, limit), size);
      const int32_t unless_huge = out_.Apply(kSelect, is_tiny, out_.Float(type, 0x1p64), one);
      const int32_t scale = out_.Apply(kSelect, is_huge, out_.Float(type, 0x1p-64), unless_huge);
      dividend = out_.Apply(kMulF, dividend, scale);
      divisor = out_.Apply(kMulF, divisor, scale);
    }
    return out_.Apply(kMulF, dividend, out_.Apply(kDivF, one, divisor));
  }

  bool IsMaxOf(const Step& step, int32_t x) const {
    return step.kind == Kind::kReduce && IsFloatMax(step.op) && step.operands[0] == x;
  }

  // Whether it is exp(x - m), where m is the row's greatest x or a maximum of that and another.
  bool IsExpBelowMax(const Step& step) const {
    if (!Is(step, kExp) || !Is(OperandOf(step, 0), kSubF)) return false;
    const Step& difference = OperandOf(step, 0);
    const int32_t x = difference.operands[0];
    const Step& bound = OperandOf(difference, 1);
    if (bound.kind != Kind::kApply || !IsFloatMax(bound.op)) return IsMaxOf(bound, x);
    return std::ranges::any_of(std::span(bound.operands).first(2), [&](int32_t i) {
      return IsMaxOf(At(i), x) && (bound.op == kMaximumF || bound.op == At(i).op);
    });
  }

  // Such a sum is NaN, or lies between 1 and the row's length.
  bool IsSoftmaxSum(const Step& step) const {
    if (step.kind != Kind::kReduce || step.op != kAddF) return false;
    const Step& term = OperandOf(step, 0);
    return IsExpBelowMax(term) && OperandOf(OperandOf(term, 0), 1).kind == Kind::kReduce;
  }

  // Whether a maximum serves only exp(x - max) / sum(exp(x - max)), whose sum shows any NaN.
  bool OnlyShiftsSoftmax(int32_t max) const {
    int32_t user = max;
    for (int uses : {1, 1, 2}) {  // Of the maximum, the difference and the exponential.
      if (usages_[user].count != uses || usages_[user].last_user < 0) return false;
      user = usages_[user].last_user;
    }
    if (!Is(At(user), kDivF)) return false;
    const Step& sum = OperandOf(At(user), 1);
    if (!IsSoftmaxSum(sum) || sum.operands[0] != At(user).operands[0]) return false;
    return OperandOf(OperandOf(sum, 0), 0).operands[1] == max;
  }

  std::optional<int32_t> RewriteReduction(int32_t i) {
    const Step& step = At(i);
    const Step& element = OperandOf(step, 0);
    switch (step.op) {
      case kAddF:
        if (!IsFusableProduct(step.operands[0])) return std::nullopt;
        return out_.Reduce(kAddF, Moved(element, 0), Step::kProducts, Moved(element, 1));
      case kAnd:
        return RewriteAllMinusInfinity(element);
      case kMaximumF:
      case kMinimumF:
      case kPickGreaterF:
      case kPickLessF: {
        const ElementType type = step.type == kF64 ? kF64 : kF32;
        const int32_t x = out_.Convert(kConvertF, Moved(step, 0), type);
        const ScalarOp op = OnlyShiftsSoftmax(i) ? kPickGreaterF : step.op;
        return out_.Convert(kConvertF, Extreme(op, x, usages_[i].zero_sign_matters), step.type);
      }
      default:
        return std::nullopt;
    }
  }

  // The maximum that a softmax takes anyway tells whether its row is fully masked.
  std::optional<int32_t> RewriteAllMinusInfinity(const Step& test) {
    if (!Is(test, kEqF) || !IsMachineFloat(OperandOf(test, 0).type)) return std::nullopt;
    for (int side : {0, 1}) {
      const auto is_maximum = [&](const Step& step) {
        return IsMaxOf(step, test.operands[1 - side]) && step.op == kMaximumF;
      };
      if (FloatConstant(OperandOf(test, side)) == -std::numeric_limits<double>::infinity() &&
          std::ranges::any_of(source_.steps, is_maximum)) {
        const int32_t maximum = Extreme(kMaximumF, Moved(test, 1 - side), false);
        return out_.Apply(kEqF, maximum, Moved(test, side));
      }
    }
    return std::nullopt;
  }

  // One instruction finds the size of an extreme. NaN and the sign of a zero are found beside it.
  int32_t Extreme(ScalarOp op, int32_t x, bool zero_sign_matters) {
    const bool greatest = IsFloatMax(op);
    const ElementType type = out_[x].type;
    int32_t result = out_.Reduce(greatest ? kPickGreaterF : kPickLessF, x, Step::kAnyZero);
    if (op == kPickGreaterF || op == kPickLessF) {
      return zero_sign_matters ? WithFirstZero(result, x) : result;
    }
    if (zero_sign_matters) {
      const int32_t bits = out_.Convert(kBitcast, x, ElementType::Int(type.bits));
      const int32_t signs = out_.Reduce(greatest ? kAnd : kOr, bits);
      result = out_.Apply(kCopySign, result, out_.Convert(kBitcast, signs, type));
    }
    return out_.Apply(kSubF, result, out_.Reduce(kMaximumF, x, Step::kFindNan));
  }

  // If `extreme` is a zero, gives the first zero of the row instead.
  int32_t WithFirstZero(int32_t extreme, int32_t x) {
    const ElementType type = out_[x].type;
    const ElementType integer = ElementType::Int(type.bits);
    const auto number = [&](uint64_t bits) { return out_.Constant(kI64, bits); };
    const int32_t zero = out_.Float(type, 0);
    const int32_t column =
        out_.Add({.kind = Kind::kIndex, .type = kI64, .immediate = domain_.lane_axis});
    const int32_t bits = out_.Convert(kExtU, out_.Convert(kBitcast, x, integer), kI64);
    const int32_t sign = out_.Apply(kShrU, bits, number(type.bits - 1));
    const int32_t key = out_.Apply(kOr, out_.Apply(kAddI, column, column), sign);
    const int32_t first = out_.Reduce(
        kMinS, out_.Apply(kSelect, out_.Apply(kEqF, x, zero), key, number(WidthMask(63))));
    const int32_t first_bits =
        out_.Convert(kTruncI, out_.Apply(kShl, first, number(type.bits - 1)), integer);
    const int32_t is_zero = out_.Apply(kEqF, extreme, zero);
    return out_.Apply(kSelect, is_zero,
                      out_.Apply(kCopySign, zero, out_.Convert(kBitcast, first_bits, type)),
                      extreme);
  }

  const Expression& source_;
  const Domain& domain_;
  const std::vector<Usage> usages_;
  bool has_reduction_ = false;
  StepList out_;
  std::vector<int32_t> moved_;
  std::vector<std::optional<Affine>> affine_;
};

}  // namespace

Expression Prepare(const prim::Body& body, const Domain& domain, int first_check) {
  const Expression tidy = Tidy(body, domain, first_check);
  return Rewriter(tidy, domain).Run();
}

}  // namespace runir::jit::vec
