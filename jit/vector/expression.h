// A body, rewritten for vector code and annotated with how its values vary.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "jit/vector/kernel.h"
#include "src/prim/body.h"

namespace runir::jit::vec {

// An instruction. Two kinds mean more here than in a prim::Body:
// - The `immediate` of a kApply or a kReduce is a Variant.
// - A kLoad reads at its offset plus `lane_stride` times the coordinate along the lanes.
struct Term : prim::Instruction {
  enum Variant : int64_t {
    kPlain,
    kNonPositive,  // A kExp whose operand is NaN or at most zero.
    kProducts,     // A kAddF reduction of operands[0] * operands[1], fused.
    kFindNan,      // A reduction that gives NaN if it meets one, and otherwise +0.
    kAnyZero,      // A kPickGreaterF or kPickLessF reduction that may give either of two zeros.
  };

  int64_t lane_stride = 0;
  bool varies = false;  // From lane to lane.
  int level = 0;        // How many reductions must finish, one after another, to give it.
};

// What the bodies of one kernel have in common.
struct Domain {
  int lane_axis;
  int64_t lane_extent;
  std::span<const Operand> inputs;

  int64_t LaneStride(const Operand& operand) const {
    return lane_extent == 1 ? 0 : operand.strides[lane_axis];
  }
};

// Which multiply-adds are fused depends on the body alone.
struct Expression {
  std::vector<Term> terms;
  std::vector<int32_t> results;
};

// Adds `first_check` to the number of each check. The rewrites go by how often a value is used, so
// they do best on a body that came from a prim::BodyBuilder.
Expression Prepare(const prim::Body& body, const Domain& domain, int first_check = 0);

// Roughly how many instructions an op or a term takes.
int CostOfOp(prim::ScalarOp op, ElementType result, ElementType operand);
int CostOf(const Expression& expression, const Term& term, const Domain& domain);
// Roughly how many registers one evaluation of the given terms needs.
int PressureOf(const Expression& expression, std::span<const int32_t> terms);
// Whether most of the work is done by vector instructions.
bool IsMostlyVector(const Expression& expression, const Domain& domain);

inline int RegisterCount(ElementType type) { return type.bits > 32 ? 2 : 1; }

template <typename Visitor>
void ForEachOperand(const prim::Instruction& instruction, Visitor visit) {
  for (int32_t operand : instruction.operands) {
    if (operand >= 0) visit(operand);
  }
}

}  // namespace runir::jit::vec
