// Estimates that choose how far to unroll and what to keep between sweeps.
#include <algorithm>

#include "jit/vector/arithmetic.h"
#include "jit/vector/expression.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;
using Kind = prim::Instruction::Kind;

constexpr int kLaneByLaneCost = 100;
constexpr int kGatherCost = 8;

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
  return result.is_float() && result.bits == 16 ? 3 : registers;
}

}  // namespace

int CostOf(const Expression& expression, const Step& step, const Domain& domain) {
  switch (step.kind) {
    case Kind::kConstant:
    case Kind::kAccumulator:
      return 0;
    case Kind::kInput:
      return std::abs(domain.LaneStride(domain.inputs[step.immediate])) > 1 ? kGatherCost : 1;
    case Kind::kLoad:
      return step.varies && step.lane_stride != 1 ? kGatherCost : 2;
    case Kind::kApply:
      return CostOfOp(step.op, step.type, expression.steps[step.operands[0]].type);
    case Kind::kCheckIndex:
    case Kind::kAssert:
      return 6;
    default:
      return RegisterCount(step.type);
  }
}

int PressureOf(const Expression& expression, std::span<const int32_t> steps) {
  std::vector<int> last_uses(expression.steps.size(), -1);
  for (int32_t user : steps) {
    ForEachOperand(expression.steps[user], [&](int32_t i) { last_uses[i] = user; });
  }
  std::vector<uint8_t> is_live(expression.steps.size());
  int live = 0;
  int most = 1;
  for (int32_t user : steps) {
    const Step& step = expression.steps[user];
    ForEachOperand(step, [&](int32_t i) {
      const Step& operand = expression.steps[i];
      const bool stays = operand.varies && last_uses[i] != user;
      live += RegisterCount(operand.type) * (stays - is_live[i]);
      is_live[i] = stays;
    });
    if (step.kind != Kind::kApply) continue;
    most = std::max(most, live + RegisterCount(step.type) + (IsTranscendental(step.op) ? 2 : 0));
    is_live[user] = step.varies;
    live += step.varies * RegisterCount(step.type);
  }
  return most;
}

bool IsMostlyVector(const Expression& expression, const Domain& domain) {
  int balance = 0;
  for (const Step& step : expression.steps) {
    if (!step.varies) continue;
    const int cost = CostOf(expression, step, domain);
    balance += step.kind == Kind::kApply && IsLaneByLane(step.op, step.type) ? -cost : cost;
  }
  return domain.lane_extent > 1 && balance >= 0;
}

}  // namespace runir::jit::vec
