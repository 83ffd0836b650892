#include "jit/vector/usage.h"

#include <cmath>

#include "runtime/element_bits.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;
using Kind = prim::Instruction::Kind;

bool ShowsZeroSign(const Expression& expression, const Term& user, const Usage& usage) {
  if (user.kind != Kind::kApply) return true;
  if (user.op == ScalarOp::kExp || IsComparison(user.op)) return false;
  if (user.op == ScalarOp::kAddF) {
    const Term& addend = expression.terms[user.operands[1]];
    if (addend.kind == Kind::kConstant && addend.immediate == 0) return false;  // -0 + 0 is +0.
  }
  const bool passes_on = user.op == ScalarOp::kAddF || user.op == ScalarOp::kSubF ||
                         (user.op >= ScalarOp::kMaximumF && user.op <= ScalarOp::kPickLessF);
  return !passes_on || usage.zero_sign_matters;
}

bool IsDiscontinuous(const Expression& expression, const Term& term) {
  if (term.kind != Kind::kApply) return false;
  if (IsComparison(term.op)) {
    bool meets_infinity = false;
    ForEachOperand(term, [&](int32_t i) {
      const Term& operand = expression.terms[i];
      meets_infinity |= operand.kind == Kind::kConstant &&
                        std::isinf(BitsToDouble(operand.type, operand.immediate));
    });
    return !meets_infinity;
  }
  return (term.op >= ScalarOp::kFloor && term.op <= ScalarOp::kRoundEven) ||
         (term.op >= ScalarOp::kFToS && term.op <= ScalarOp::kBitcast) ||
         term.op == ScalarOp::kRemF;
}

}  // namespace

std::vector<Usage> FindUsage(const Expression& expression) {
  std::vector<Usage> usages(expression.terms.size());
  for (int32_t result : expression.results) {
    ++usages[result].count;
    usages[result].zero_sign_matters = true;
  }
  for (int32_t user = std::ssize(usages) - 1; user >= 0; --user) {
    const Term& term = expression.terms[user];
    const bool shows_zero_sign = ShowsZeroSign(expression, term, usages[user]);
    const bool shows_ulp =
        IsDiscontinuous(expression, term) || (usages[user].ulp_matters && term.type.is_float());
    ForEachOperand(term, [&](int32_t i) {
      if (usages[i].count++ == 0) usages[i].last_user = user;
      usages[i].zero_sign_matters |= shows_zero_sign;
      usages[i].ulp_matters |= shows_ulp;
    });
  }
  return usages;
}

}  // namespace runir::jit::vec
