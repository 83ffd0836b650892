// A kernel's own memory: its stack frame and its constant pool.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "jit/vector/program.h"
#include "jit/x86/assembler.h"

namespace runir::jit::vec {

// Both grow while the kernel's body is emitted, so its prologue comes last, and jumps back.
class StackFrame {
 public:
  StackFrame(Assembler& assembler, const VectorUnit& unit) : a_(assembler), unit_(unit) {}

  // Gives the offset from rsp. The first bytes taken are at rsp itself.
  int Take(int bytes, int alignment);
  // Room for a vector, until it is given back.
  int TakeSlot();
  void ReturnSlot(int slot) { free_slots_.push_back(slot); }

  // Constants are addressed through r11, which this sets.
  void PointAtPool();
  Xbyak::RegExp ConstantAddress(const VectorBits& bits);

  // Moves rsp down, and changes no other register.
  void EmitReservation();
  void EmitPool();

 private:
  Assembler& a_;
  VectorUnit unit_;
  int bytes_ = 0;
  std::vector<int> free_slots_;
  std::vector<VectorBits> pool_;
  absl::flat_hash_map<VectorBits, int> pool_positions_;
  Xbyak::Label pool_label_;
};

}  // namespace runir::jit::vec
