// Assigns the ymm registers while code is emitted, in one pass.
#pragma once

#include <array>
#include <vector>

#include "jit/vector/liveness.h"
#include "jit/vector/program.h"
#include "jit/x86/assembler.h"
#include "jit/x86/vector_frame.h"

namespace runir::jit::vec {

// When registers run out, it spills the value that is needed latest. An innermost loop reserves
// registers for its carried values and for as many invariants as fit; all else that enters a loop
// is in memory.
class RegisterFile {
 public:
  RegisterFile(Assembler& assembler, StackFrame& frame, const Program& program,
               const Liveness& liveness);

  // These two bracket the instruction at `position`, whose operands stay put in between.
  void BeginInstruction(int position);
  void EndInstruction();

  bool IsInRegister(Reg value) const { return homes_[value].ymm >= 0; }
  // Loads the value if need be.
  Xbyak::Ymm Use(Reg value);
  // Loads the current instruction's operands that the next few read too, if registers are free.
  // Interleaved strands share their constants, and loads are scarcer than registers.
  void CacheSharedOperands();
  // Whether an instruction that reads `bytes` bytes could take the value from memory.
  bool CanReadFromMemory(Reg value, int bytes) const;
  // Of a value that is in no register. It holds until the next use of the frame's addressing.
  Xbyak::RegExp AddressOf(Reg value);
  void CopyTo(const Xbyak::Ymm& to, Reg value);
  void LoadLane(const Xbyak::Reg64& to, Reg value, int lane);

  // The register for the instruction's result, which may be that of an operand read for the last
  // time.
  Xbyak::Ymm Define();
  // Whether the result may take over the operand's register.
  bool CanOverwrite(Reg operand) const;
  Xbyak::Ymm DefineOver(Reg operand);
  // A register for the result that no operand is in.
  Xbyak::Ymm DefineApart();

  void EnterLoop(int loop);
  // The moves that end an iteration. Afterwards the loop's results are defined.
  void LeaveLoop(int loop);

 private:
  using Mask = uint32_t;
  struct Home {
    int ymm = -1;
    int slot = -1;
  };

  static Mask Bit(int ymm) { return Mask{1} << ymm; }
  Reg current() const { return program_.schedule[position_]; }
  int PreferredRegister() const;
  int Allocate();
  Xbyak::Ymm Assign(Reg value, int ymm);
  void Release(int ymm);
  void Evict(int ymm);
  void Spill(Reg value);
  void ReturnSlotAfterLastUse(Reg value);
  void CarryIn(const Loop::Carried& carried, bool in_register);

  Assembler& a_;
  StackFrame& frame_;
  const Program& program_;
  const Liveness& liveness_;
  std::vector<Home> homes_;
  std::array<Reg, kRegisters> contents_;
  Mask occupied_ = 0;
  Mask reserved_ = 0;  // By the innermost loop.
  Mask pinned_ = 0;    // Those of the reserved that hold invariants.
  Mask in_use_ = 0;    // By the current instruction.
  std::vector<Home> carried_;
  std::vector<std::pair<int, int>> expiring_slots_;  // A heap of last uses, with their slots.
  int position_ = 0;
};

// Reads 1, 2, 4, 8, 16 or 32 bytes and clears the rest of the register. May overwrite eax.
void EmitLoad(Assembler& a, const Xbyak::Ymm& to, const Xbyak::RegExp& from, int bytes);

}  // namespace runir::jit::vec
