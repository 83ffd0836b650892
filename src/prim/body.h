// What a loop nest computes at each point: straight-line code, in which each instruction's value
// is named by its position.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runir/element_type.h"
#include "runtime/error.h"
#include "src/prim/scalar_op.h"

namespace runir::prim {

// Something that can fail while running.
struct Check {
  std::string message;  // If it holds "{}", the offending value goes there.
  Origin origin;

  Error ToError(int64_t value) const;

  friend bool operator==(const Check&, const Check&) = default;
};

struct Instruction {
  enum class Kind : uint8_t {
    kConstant,     // `immediate` holds the bits.
    kInput,        // This point's element of input number `immediate`.
    kAccumulator,  // The element that output number `immediate` holds at this point so far.
    kIndex,        // This point's i64 coordinate along axis `immediate`.
    kApply,        // `op` of the operands.
    // The element of table number `immediate` at the i64 offset operands[0]. The offset is always
    // built from checked indices, so it is in range.
    kLoad,
    // The i64 operands[0] if it is in [0, immediate); else fails `check`, showing it.
    kCheckIndex,
    // Fails `check` unless the i1 operands[0] holds, showing the i64 operands[1], if there is one.
    // Has no value.
    kAssert,
    // `op` over operands[0] at every point of the last axis. Only in the JIT's row kernels.
    kReduce,
  };

  Kind kind = Kind::kConstant;
  ScalarOp op = ScalarOp::kAddF;
  ElementType type;  // Signless.
  std::array<int32_t, 3> operands = {-1, -1, -1};
  int32_t check = -1;  // A position in Body::checks.
  // Of a kMulF, kAddF or kSubF. A product and a sum that both have it may round once, as an FMA.
  bool allows_fma = false;
  int64_t immediate = 0;

  // Such an instruction is never dead code.
  bool can_fail() const { return check >= 0; }
  bool applies(ScalarOp other) const { return kind == Kind::kApply && op == other; }

  // `positions` has the new position of each earlier instruction.
  void RenumberOperands(std::span<const int32_t> positions) {
    for (int32_t& operand : operands) {
      if (operand >= 0) operand = positions[operand];
    }
  }

  friend bool operator==(const Instruction&, const Instruction&) = default;

  template <typename H>
  friend H AbslHashValue(H state, const Instruction& i) {
    const auto pair = [](uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; };
    const uint32_t what = uint32_t(i.kind) << 16 | uint32_t(i.op) << 8 | i.type.bits;
    return H::combine(std::move(state), pair(what, i.operands[0]),
                      pair(i.operands[1], i.operands[2]), i.immediate);
  }
};

struct Body {
  std::vector<Instruction> instructions;
  std::vector<int32_t> results;  // One for each output.
  std::vector<Check> checks;

  // One instruction a line, for tests and for debugging.
  std::string ToString() const;
  // Throws unless each operand comes before its user, and has the type that the op takes.
  void Verify() const;

  friend bool operator==(const Body&, const Body&) = default;
};

// Whether it converts a float to a type that holds every value of the old one.
bool IsWidening(const Body& body, const Instruction& instruction);

// Marks the instructions that `roots` and the checks need.
std::vector<bool> LiveInstructions(const Body& body, std::span<const int32_t> roots);

bool Contains(const Body& body, Instruction::Kind kind);
bool Contains(const Body& body, Instruction::Kind kind, int64_t number);

// A body that gives input 0.
Body CopyBody(ElementType type);
// A body that gives accumulator 0.
Body AccumulatorBody(ElementType type);

}  // namespace runir::prim
