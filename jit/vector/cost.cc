// Estimates that choose how far to unroll and what to keep between sweeps.
#include <algorithm>

#include "jit/vector/arithmetic.h"
#include "jit/vector/expression.h"
#include "runtime/float_format.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;
using Kind = prim::Instruction::Kind;

constexpr int kLaneByLaneCost = 100;
constexpr int kGatherCost = 8;

}  // namespace

int CostOfOp(ScalarOp op, ElementType result, ElementType operand) {
  if (IsLaneByLane(op, operand)) return kLaneByLaneCost;
  if (op == ScalarOp::kPow) return 60;
  const int registers = std::max(RegisterCount(result), RegisterCount(operand));
  if (IsTranscendental(op) || (op >= ScalarOp::kMulHighS && op <= ScalarOp::kRemU)) {
    return 16 * registers;
  }
  const bool is_slow = op == ScalarOp::kDivF || op == ScalarOp::kSqrt || op == ScalarOp::kRsqrt ||
                       (op >= ScalarOp::kCountLeadingZeros && op <= ScalarOp::kPopCount) ||
                       (op >= ScalarOp::kSToF && op <= ScalarOp::kFToU);
  if (is_slow) return 6 * registers;
  return IsNarrowFloat(result) ? 3 : registers;
}

int CostOf(const Expression& expression, const Term& term, const Domain& domain) {
  switch (term.kind) {
    case Kind::kConstant:
    case Kind::kAccumulator:
      return 0;
    case Kind::kInput:
      return std::abs(domain.LaneStride(domain.inputs[term.immediate])) > 1 ? kGatherCost : 1;
    case Kind::kLoad:
      return term.varies && term.lane_stride != 1 ? kGatherCost : 2;
    case Kind::kApply:
      return CostOfOp(term.op, term.type, expression.terms[term.operands[0]].type);
    case Kind::kCheckIndex:
    case Kind::kAssert:
      return 6;
    default:
      return RegisterCount(term.type);
  }
}

int PressureOf(const Expression& expression, std::span<const int32_t> terms) {
  std::vector<int> last_uses(expression.terms.size(), -1);
  for (int32_t user : terms) {
    ForEachOperand(expression.terms[user], [&](int32_t i) { last_uses[i] = user; });
  }
  std::vector<uint8_t> is_live(expression.terms.size());
  int live = 0;
  int most = 1;
  for (int32_t user : terms) {
    const Term& term = expression.terms[user];
    ForEachOperand(term, [&](int32_t i) {
      const Term& operand = expression.terms[i];
      const bool stays = operand.varies && last_uses[i] != user;
      live += RegisterCount(operand.type) * (stays - is_live[i]);
      is_live[i] = stays;
    });
    if (term.kind != Kind::kApply) continue;
    most = std::max(most, live + RegisterCount(term.type) + (IsTranscendental(term.op) ? 2 : 0));
    is_live[user] = term.varies;
    live += term.varies * RegisterCount(term.type);
  }
  return most;
}

bool IsMostlyVector(const Expression& expression, const Domain& domain) {
  int balance = 0;
  for (const Term& term : expression.terms) {
    if (!term.varies) continue;
    const int cost = CostOf(expression, term, domain);
    balance += term.kind == Kind::kApply && IsLaneByLane(term.op, term.type) ? -cost : cost;
  }
  return domain.lane_extent > 1 && balance >= 0;
}

}  // namespace runir::jit::vec
