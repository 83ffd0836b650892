// What a loop nest computes at each point: straight-line code, in which each instruction's value
// is named by its position.
#pragma once

#include <array>
#include <cstdint>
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
  int64_t immediate = 0;

  // Such an instruction is never dead code.
  bool can_fail() const { return check >= 0; }

  friend bool operator==(const Instruction&, const Instruction&) = default;

  template <typename H>
  friend H AbslHashValue(H state, const Instruction& i) {
    return H::combine(std::move(state), i.kind, i.op, i.type.kind, i.type.bits, i.operands[0],
                      i.operands[1], i.operands[2], i.check, i.immediate);
  }
};

struct Body {
  std::vector<Instruction> instructions;
  std::vector<int32_t> results;  // One for each output.
  std::vector<Check> checks;

  // One instruction a line, for tests and for debugging.
  std::string ToString() const;

  friend bool operator==(const Body&, const Body&) = default;
};

}  // namespace runir::prim
