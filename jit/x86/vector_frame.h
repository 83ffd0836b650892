// A kernel's scalar state: its stack frame, its cursors and loop counters, and its constant pool.
#pragma once

#include <deque>
#include <vector>

#include "jit/vector/liveness.h"
#include "jit/vector/program.h"
#include "jit/x86/assembler.h"

namespace runir::jit::vec {

// Code between BeginFunction and EndFunction may use rax and rcx freely, and finds the
// KernelArguments in rdi.
class StackFrame {
 public:
  // The vectors at the bottom of the frame, for passing lanes to scalar code.
  static constexpr int kExchangeVectors = 3;

  StackFrame(Assembler& assembler, const Program& program, const Liveness& liveness);

  void BeginFunction();
  // Returns 0. Code that follows may jump to exit() with another status in eax.
  void EndFunction();
  const Xbyak::Label& exit() const { return exit_; }
  // Emits the parts that depend on all the rest.
  void Finish();

  void BeginLoop(int loop);
  void EndLoop(int loop);

  // An address that holds until the next call. If the place has an index, that must be in rax.
  Xbyak::RegExp AddressOf(const Place& place);
  void LoadCursor(const Xbyak::Xmm& to, int cursor);
  Xbyak::RegExp ConstantAddress(int64_t constant);

  // Room for a vector, until it is given back.
  int TakeSlot();
  void ReturnSlot(int slot) { free_slots_.push_back(slot); }
  Xbyak::RegExp SlotAddress(int slot) const;
  static Xbyak::RegExp ExchangeAddress(int vector);

 private:
  // A cursor or a counter.
  struct Scalar {
    int64_t weight = 0;  // Zero if it is unused.
    int gpr = -1;
    int stack_offset = 0;
  };

  void WeighScalars();
  void PlaceScalars();
  void StartCursor(int cursor);
  std::vector<int> CursorsIn(int loop) const;
  void Add(int scalar, int64_t amount);
  void Set(int scalar, int64_t value);
  int CounterAt(size_t depth) const { return static_cast<int>(program_.cursors.size() + depth); }
  // Calls `emit` with the register or the memory that holds a scalar.
  void With(int scalar, absl::FunctionRef<void(const Xbyak::Operand&)> emit) const;

  Assembler& a_;
  const Program& program_;
  const Liveness& liveness_;
  std::vector<Scalar> scalars_;
  std::vector<int> saved_gprs_;
  std::deque<Xbyak::Label> loop_heads_;  // Of the open levels.
  std::vector<int> pool_positions_;      // For each of the program's constants.
  std::vector<VectorBits> pool_;
  std::vector<int> free_slots_;
  int first_slot_offset_ = 0;
  int slot_count_ = 0;
  Xbyak::Label reserve_, reserved_, exit_, pool_label_;
};

}  // namespace runir::jit::vec
