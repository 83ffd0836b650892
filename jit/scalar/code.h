// A scalar kernel just before it becomes machine code: jumps, and any number of virtual registers.
//
// f32 and f64 live in vector registers, and all else in general ones. There the bits above a type's
// width are arbitrary, except that an i1 is always 0 or 1.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "jit/code.h"
#include "runir/element_type.h"
#include "runtime/call_environment.h"
#include "src/prim/scalar_op.h"

namespace runir::jit::scalar {

using Value = int32_t;
inline constexpr Value kNone = -1;

struct Register {
  ElementType type;
  std::optional<uint64_t> constant;  // If set, no statement defines it.

  bool is_vector() const { return type == kF32 || type == kF64; }
};

struct Statement {
  // A condition is `op` of operand 0 and operand 1 (or zero), or its opposite if `negated`.
  // An address is operand 0,
  // plus `immediate`, plus `bytes` times operand 1 if there is one.
  enum class Kind : uint8_t {
    kArrayAddress,  // Of array number `immediate`.
    kMove,
    kApply,    // An op that needs no expansion: see scalar_expand.h.
    kCompare,  // Gives the condition.
    kSelect,   // Operand 2 if the condition holds, else operand 3.
    kLoad,
    kStore,  // Of operand 2.
    kCall,   // Of the function at `immediate`, with integers. Only one with no result has effects.
    kFail,   // With check number `immediate`, showing operand 2, if the condition holds.
    kLabel,  // Number `immediate`, as for the next three.
    kJump,
    kBranch,     // If the condition holds.
    kLoopStart,  // A label that the statements up to the matching kLoopEnd may jump back to.
    kLoopEnd,
    kPoll,  // Takes `immediate` from operand 0, and polls the environment when that runs out.
  };

  Kind kind = Kind::kMove;
  prim::ScalarOp op = prim::ScalarOp::kAddI;
  bool negated = false;
  uint8_t bytes = 0;
  Value result = kNone;
  std::array<Value, 4> operands = {kNone, kNone, kNone, kNone};
  int64_t immediate = 0;
};

struct Program {
  std::vector<Register> registers;
  std::vector<Statement> statements;
  int label_count = 0;
};

// How many statements may run between two polls.
inline constexpr int64_t kWorkPerPoll = 1 << 20;

inline constexpr int kGeneralRegisters = 12;
inline constexpr int kVectorRegisters = 14;

// Each virtual register has one home for its whole life.
struct Allocation {
  struct Home {
    int machine_register = -1;  // Vector registers are numbered after the general ones.
    int stack_slot = -1;
  };

  std::vector<Home> homes;
  std::vector<uint32_t> live_across;  // For each statement, a bit for each machine register.
  int stack_slots = 0;
};

void RemoveDeadStatements(Program& program);
Allocation AllocateRegisters(const Program& program);

struct Outcome {
  static constexpr int64_t kDone = -1;
  static constexpr int64_t kStopped = -2;

  int64_t failed_check;  // Or one of the above.
  int64_t offending_value;
};
using Entry = Outcome (*)(void* const* arrays, const CallEnvironment* environment);

// Gives an Entry.
Code Emit(const Program& program, const Allocation& allocation);

}  // namespace runir::jit::scalar
