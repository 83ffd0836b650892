// Assigns the vector and mask registers while code is emitted, in one pass.
#pragma once

#include <array>
#include <vector>

#include "jit/vector/liveness.h"
#include "jit/vector/program.h"
#include "jit/x86/assembler.h"
#include "jit/x86/cursors.h"
#include "jit/x86/stack_frame.h"

namespace runir::jit::vec {

// When registers run out, it spills the value that is needed latest. An innermost loop reserves
// registers for its carried values and for as many invariants as fit; all else that enters a loop
// is in memory.
class RegisterFile {
 public:
  RegisterFile(Assembler& assembler, StackFrame& frame, Cursors& cursors, const Program& program,
               const Liveness& liveness);

  // These two bracket the instruction at `position`, whose operands stay put in between.
  void BeginInstruction(int position);
  void EndInstruction();

  bool IsInRegister(Reg value) const { return homes_[value].number >= 0; }
  // Loads the value if need be.
  Xbyak::Xmm Use(Reg value) { return Vector(Fetch(value)); }
  Xbyak::Opmask UseMask(Reg value) { return MaskRegister(Fetch(value)); }
  // Loads the current instruction's operands that the next few read too, if registers are free.
  // Interleaved strands share their constants, and loads are scarcer than registers.
  void CacheSharedOperands();
  // Whether an instruction that reads `bytes` bytes could take the value from memory.
  bool CanReadFromMemory(Reg value, int bytes) const;
  // Of a value that is in no register. It holds until the next use of the frame's addressing.
  Xbyak::RegExp AddressOf(Reg value);
  void CopyTo(const Xbyak::Xmm& to, Reg value);
  void LoadLane(const Xbyak::Reg64& to, Reg value, int lane);

  // The register for the instruction's result, which may be that of an operand read for the last
  // time.
  Xbyak::Xmm Define() { return Vector(ChooseResult()); }
  Xbyak::Opmask DefineMask() { return MaskRegister(ChooseResult()); }
  // Whether the result may take over the operand's register.
  bool CanOverwrite(Reg operand) const;
  Xbyak::Xmm DefineOver(Reg operand) { return Vector(TakeOver(operand)); }
  // A register for the result that no operand is in.
  Xbyak::Xmm DefineApart() { return Vector(TakeApart()); }

  void EnterLoop(int loop);
  // The moves that end an iteration. Afterwards the loop's results are defined.
  void LeaveLoop(int loop);

 private:
  // Registers are numbered with the vectors first, and the masks from kFirstMask.
  static constexpr int kFirstMask = kWideUnit.registers;
  using Set = uint64_t;
  struct Home {
    int number = -1;
    int slot = -1;
  };

  static Set Bit(int number) { return Set{1} << number; }
  // k0 is left out, since an instruction cannot name it as its mask.
  static Xbyak::Opmask MaskRegister(int number) { return Xbyak::Opmask(number - kFirstMask + 1); }
  Xbyak::Xmm Vector(int number) const;
  Reg current() const { return program_.schedule[position_]; }
  // The registers that can hold a value.
  Set BankOf(Reg value) const;
  int PreferredRegister() const;
  int Fetch(Reg value);
  int ChooseResult();
  int TakeOver(Reg operand);
  int TakeApart();
  int Allocate(Set bank);
  int Assign(Reg value, int number);
  std::vector<Reg> ChooseInvariants(int loop, int carried_count) const;
  void Release(int number);
  void Evict(int number);
  void Spill(Reg value);
  void ReturnSlotAfterLastUse(Reg value);
  void CarryIn(const Loop::Carried& carried, bool in_register);

  Assembler& a_;
  StackFrame& frame_;
  Cursors& cursors_;
  const Program& program_;
  const Liveness& liveness_;
  std::vector<Home> homes_;
  std::array<Reg, kFirstMask + kWideUnit.mask_registers> contents_;
  Set occupied_ = 0;
  Set reserved_ = 0;  // By the innermost loop.
  Set pinned_ = 0;    // Those of the reserved that hold invariants.
  Set in_use_ = 0;    // By the current instruction.
  std::vector<Home> carried_;
  std::vector<std::pair<int, int>> expiring_slots_;  // A heap of last uses, with their slots.
  int position_ = 0;
};

}  // namespace runir::jit::vec
