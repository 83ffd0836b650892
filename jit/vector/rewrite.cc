// Prepare: the rewrites that make a body cheaper as vector code. They depend on what varies along
// the lanes, or are inexact as docs/accuracy.md says. The others are in src/prim/rewrite_rules.cc.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "jit/vector/expression.h"
#include "jit/vector/usage.h"
#include "runtime/element_bits.h"
#include "src/prim/body_builder.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;
using Kind = prim::Instruction::Kind;
using enum prim::ScalarOp;

bool IsMachineFloat(ElementType type) { return type == kF32 || type == kF64; }
bool IsFloatMax(ScalarOp op) { return op == kMaximumF || op == kMaxNumF || op == kPickGreaterF; }

std::optional<double> FloatConstant(const Term& term) {
  if (term.kind != Kind::kConstant || !term.type.is_float()) return std::nullopt;
  return BitsToDouble(term.type, term.immediate);
}

bool Varies(const Term& term, std::span<const Term> earlier, const Domain& domain) {
  if (term.kind == Kind::kReduce) return false;
  if (term.kind == Kind::kInput) return domain.LaneStride(domain.inputs[term.immediate]) != 0;
  if (term.kind == Kind::kIndex) return term.immediate == domain.lane_axis;
  bool varies = term.kind == Kind::kAccumulator || term.lane_stride != 0;
  ForEachOperand(term, [&](int32_t i) { varies |= earlier[i].varies; });
  return varies;
}

// Works out how each value varies. A kLoad may have its lane stride as a second, constant operand.
Expression Annotate(const prim::Body& body, const Domain& domain, int first_check) {
  std::vector<Term> terms;
  terms.reserve(body.instructions.size());
  for (const prim::Instruction& instruction : body.instructions) {
    Term term = {instruction};
    if (term.can_fail()) term.check += first_check;
    if (term.kind == Kind::kLoad && term.operands[1] >= 0) {
      term.lane_stride = terms[std::exchange(term.operands[1], -1)].immediate;
    }
    term.varies = domain.lane_extent > 1 && Varies(term, terms, domain);
    ForEachOperand(term, [&](int32_t i) { term.level = std::max(term.level, terms[i].level); });
    term.level += term.kind == Kind::kReduce;
    terms.push_back(term);
  }
  return {std::move(terms), body.results};
}

class Rewriter {
 public:
  Rewriter(const Expression& source, const Domain& domain)
      : source_(source), domain_(domain), usages_(FindUsage(source)) {
    has_reduction_ = std::ranges::any_of(source.terms, [](const Term& s) { return s.level > 0; });
  }

  prim::Body Run() {
    for (int32_t i = 0; i < std::ssize(source_.terms); ++i) {
      const std::optional<int32_t> rewritten = Rewrite(i);
      moved_.push_back(rewritten ? *rewritten : out_.AddAsWritten(Renumbered(At(i))));
      affine_.push_back(FindAffine(i));
    }
    std::vector<int32_t> results = source_.results;
    for (int32_t& result : results) result = moved_[result];
    return out_.Finish(results);
  }

 private:
  // A new term that is the same in every lane, plus `stride` times the lanes' coordinate.
  struct Affine {
    int32_t base;
    uint64_t stride;
  };

  const Term& At(int32_t i) const { return source_.terms[i]; }
  const Term& OperandOf(const Term& term, int i) const { return At(term.operands[i]); }
  int32_t Moved(const Term& term, int operand) const { return moved_[term.operands[operand]]; }

  prim::Instruction Renumbered(prim::Instruction instruction) const {
    instruction.RenumberOperands(moved_);
    return instruction;
  }

  int32_t ReduceAs(Term::Variant variant, ScalarOp op, int32_t a, int32_t b = -1) {
    return out_.AddAsWritten({.kind = Kind::kReduce,
                              .op = op,
                              .type = out_[a].type,
                              .operands = {a, b, -1},
                              .immediate = variant});
  }

  std::optional<int32_t> Rewrite(int32_t i) {
    const Term& term = At(i);
    if (term.kind == Kind::kLoad) return RewriteLoad(term);
    if (term.kind == Kind::kReduce) return RewriteReduction(i);
    if (term.applies(kAddF) || term.applies(kSubF)) return FormFma(term);
    if (term.applies(kDivF) && IsMachineFloat(term.type)) return RewriteDivision(term, usages_[i]);
    if (term.applies(kPow) && FloatConstant(OperandOf(term, 1)) == 2) {
      return out_.Apply(kMulF, Moved(term, 0), Moved(term, 0));
    }
    if (IsExpBelowMax(term) && term.type == kF32) {
      prim::Instruction exp = Renumbered(term);
      exp.immediate = Term::kNonPositive;
      return out_.Add(exp);
    }
    return std::nullopt;
  }

  std::optional<Affine> FindAffine(int32_t i) {
    const Term& term = At(i);
    if (term.type != kI64) return std::nullopt;
    if (!term.varies) return Affine{moved_[i], 0};
    if (term.kind == Kind::kIndex) return Affine{out_.Constant(kI64, 0), 1};
    if (term.kind == Kind::kCheckIndex) return affine_[term.operands[0]];  // The check stays.
    if (!term.applies(kAddI) && !term.applies(kSubI) && !term.applies(kMulI)) return std::nullopt;
    const std::optional<Affine> a = affine_[term.operands[0]];
    const std::optional<Affine> b = affine_[term.operands[1]];
    if (!a || !b) return std::nullopt;
    const int32_t base = out_.Apply(term.op, a->base, b->base);
    if (term.op == kAddI) return Affine{base, a->stride + b->stride};
    if (term.op == kSubI) return Affine{base, a->stride - b->stride};
    const Term& factor = OperandOf(term, OperandOf(term, 0).varies ? 1 : 0);
    if (factor.kind != Kind::kConstant) return std::nullopt;
    return Affine{base, (a->stride + b->stride) * factor.immediate};
  }

  std::optional<int32_t> RewriteLoad(const Term& term) {
    const std::optional<Affine> offset = affine_[term.operands[0]];
    if (!offset || offset->stride == 0) return std::nullopt;
    prim::Instruction load = term;
    load.operands = {offset->base, out_.Constant(kI64, offset->stride), -1};
    return out_.Add(load);
  }

  bool IsFusableProduct(int32_t i) const {
    return At(i).applies(kMulF) && IsMachineFloat(At(i).type) && usages_[i].count == 1 &&
           !usages_[i].ulp_matters;
  }

  std::optional<int32_t> FormFma(const Term& term) {
    for (int side : {1, 0}) {
      const Term& product = OperandOf(term, side);
      if (!term.allows_fma || !product.allows_fma || !IsFusableProduct(term.operands[side]))
        continue;
      int32_t factor = Moved(product, 0);
      int32_t addend = Moved(term, 1 - side);
      int32_t& subtracted = side == 1 ? factor : addend;
      if (term.op == kSubF) subtracted = out_.Apply(kNegF, subtracted);
      return out_.Apply(kFma, factor, Moved(product, 1), addend);
    }
    return std::nullopt;
  }

  std::optional<int32_t> RewriteDivision(const Term& term, const Usage& usage) {
    const int32_t dividend = Moved(term, 0);
    const Term& divisor = OperandOf(term, 1);
    const bool is_row_scaling = has_reduction_ && term.varies && !usage.ulp_matters;
    if (const std::optional<double> value = FloatConstant(divisor)) {
      // The reciprocal must be a normal f32.
      if (!(std::abs(*value) >= 0x1p-126 && std::abs(*value) <= 0x1p126)) return std::nullopt;
      if (!is_row_scaling && !OnlyFeedsErfOrTanh(usage)) return std::nullopt;
      return out_.Apply(kMulF, dividend, out_.Float(term.type, 1 / *value));
    }
    if (!is_row_scaling || divisor.varies) return std::nullopt;
    return MultiplyByReciprocal(dividend, Moved(term, 1), IsSoftmaxSum(divisor));
  }

  // These do not magnify their operand's relative error, and have a larger one of their own.
  bool OnlyFeedsErfOrTanh(const Usage& usage) const {
    return usage.count == 1 && usage.last_user >= 0 &&
           (At(usage.last_user).applies(kErf) || At(usage.last_user).applies(kTanh));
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

  bool IsMaxOf(const Term& term, int32_t x) const {
    return term.kind == Kind::kReduce && IsFloatMax(term.op) && term.operands[0] == x;
  }

  // Whether it is exp(x - m), where m is the row's greatest x or a maximum of that and another.
  bool IsExpBelowMax(const Term& term) const {
    if (!term.applies(kExp) || !OperandOf(term, 0).applies(kSubF)) return false;
    const Term& difference = OperandOf(term, 0);
    const int32_t x = difference.operands[0];
    const Term& bound = OperandOf(difference, 1);
    if (bound.kind != Kind::kApply || !IsFloatMax(bound.op)) return IsMaxOf(bound, x);
    return std::ranges::any_of(std::span(bound.operands).first(2), [&](int32_t i) {
      return IsMaxOf(At(i), x) && (bound.op == kMaximumF || bound.op == At(i).op);
    });
  }

  // A reduction is joined to its start, which for a softmax is only the op's identity.
  const Term& WithoutStart(const Term& term) const {
    const bool is_sum = term.applies(kAddF);
    if (!is_sum && !term.applies(kMaximumF)) return term;
    const double identity = is_sum ? 0 : -std::numeric_limits<double>::infinity();
    return FloatConstant(OperandOf(term, 1)) == identity ? OperandOf(term, 0) : term;
  }

  // Such a sum is NaN, or lies between 1 and the row's length.
  bool IsSoftmaxSum(const Term& started) const {
    const Term& term = WithoutStart(started);
    if (term.kind != Kind::kReduce || term.op != kAddF) return false;
    const Term& addend = OperandOf(term, 0);
    return IsExpBelowMax(addend) &&
           WithoutStart(OperandOf(OperandOf(addend, 0), 1)).kind == Kind::kReduce;
  }

  // Whether a maximum serves only exp(x - max) / sum(exp(x - max)), whose sum shows any NaN.
  bool OnlyShiftsSoftmax(int32_t max) const {
    if (const Usage& usage = usages_[max]; usage.count == 1 && usage.last_user >= 0 &&
                                           &WithoutStart(At(usage.last_user)) == &At(max)) {
      max = usage.last_user;
    }
    int32_t user = max;
    for (int uses : {1, 1, 2}) {  // Of the maximum, the difference and the exponential.
      if (usages_[user].count != uses || usages_[user].last_user < 0) return false;
      user = usages_[user].last_user;
    }
    if (!At(user).applies(kDivF)) return false;
    const Term& sum = WithoutStart(OperandOf(At(user), 1));
    if (!IsSoftmaxSum(sum) || sum.operands[0] != At(user).operands[0]) return false;
    return OperandOf(OperandOf(sum, 0), 0).operands[1] == max;
  }

  std::optional<int32_t> RewriteReduction(int32_t i) {
    const Term& term = At(i);
    const Term& element = OperandOf(term, 0);
    switch (term.op) {
      case kAddF:
        if (!IsFusableProduct(term.operands[0])) return std::nullopt;
        return ReduceAs(Term::kProducts, kAddF, Moved(element, 0), Moved(element, 1));
      case kAnd:
        return RewriteAllMinusInfinity(element);
      case kMaximumF:
      case kMinimumF:
      case kPickGreaterF:
      case kPickLessF: {
        const ElementType type = term.type == kF64 ? kF64 : kF32;
        const int32_t x = out_.Convert(kConvertF, Moved(term, 0), type);
        const ScalarOp op = OnlyShiftsSoftmax(i) ? kPickGreaterF : term.op;
        return out_.Convert(kConvertF, Extreme(op, x, usages_[i].zero_sign_matters), term.type);
      }
      default:
        return std::nullopt;
    }
  }

  // The maximum that a softmax takes anyway tells whether its row is fully masked.
  std::optional<int32_t> RewriteAllMinusInfinity(const Term& test) {
    if (!test.applies(kEqF) || !IsMachineFloat(OperandOf(test, 0).type)) return std::nullopt;
    for (int side : {0, 1}) {
      const auto is_maximum = [&](const Term& term) {
        return IsMaxOf(term, test.operands[1 - side]) && term.op == kMaximumF;
      };
      if (FloatConstant(OperandOf(test, side)) == -std::numeric_limits<double>::infinity() &&
          std::ranges::any_of(source_.terms, is_maximum)) {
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
    int32_t result = ReduceAs(Term::kAnyZero, greatest ? kPickGreaterF : kPickLessF, x);
    if (op == kPickGreaterF || op == kPickLessF) {
      return zero_sign_matters ? WithFirstZero(result, x) : result;
    }
    if (zero_sign_matters) {
      const int32_t bits = out_.Convert(kBitcast, x, ElementType::Int(type.bits));
      const int32_t signs = out_.Reduce(greatest ? kAnd : kOr, bits);
      result = out_.Apply(kCopySign, result, out_.Convert(kBitcast, signs, type));
    }
    return out_.Apply(kSubF, result, ReduceAs(Term::kFindNan, kMaximumF, x));
  }

  // If `extreme` is a zero, gives the first zero of the row instead.
  int32_t WithFirstZero(int32_t extreme, int32_t x) {
    const ElementType type = out_[x].type;
    const ElementType integer = ElementType::Int(type.bits);
    const auto number = [&](uint64_t bits) { return out_.Constant(kI64, bits); };
    const int32_t zero = out_.Float(type, 0);
    const int32_t column = out_.Index(domain_.lane_axis);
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
  prim::BodyBuilder out_;
  std::vector<int32_t> moved_;  // What stands in `out_` for each term of the source.
  std::vector<std::optional<Affine>> affine_;
};

}  // namespace

Expression Prepare(const prim::Body& body, const Domain& domain, int first_check) {
  const Expression source = Annotate(body, domain, 0);
  return Annotate(Rewriter(source, domain).Run(), domain, first_check);
}

}  // namespace runir::jit::vec
