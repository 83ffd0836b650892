// Keeps a program's cursors and loop counters, the busiest in general registers.
#pragma once

#include <absl/functional/function_ref.h>

#include <deque>
#include <span>
#include <vector>

#include "jit/vector/liveness.h"
#include "jit/vector/program.h"
#include "jit/x86/assembler.h"
#include "jit/x86/stack_frame.h"

namespace runir::jit::vec {

// Emits code that leaves a cursor's first value in rax, and may overwrite rcx.
using CursorStarter = absl::FunctionRef<void(const Cursor&)>;

// Its code overwrites rax and rcx.
class Cursors {
 public:
  Cursors(Assembler& assembler, StackFrame& frame, const Program& program, const Liveness& liveness,
          std::span<const Xbyak::Reg64> gprs);

  // How many of the first `gprs` it uses.
  int gpr_count() const { return gpr_count_; }

  void Start(CursorStarter start);
  void BeginLoop(int loop);
  void EndLoop(int loop);

  // An address that holds until the next call. If the place has an index, that must be in rax.
  Xbyak::RegExp AddressOf(const Place& place);
  void Load(const Xbyak::Xmm& to, int cursor);

 private:
  // A cursor or a counter.
  struct Scalar {
    int64_t weight = 0;  // Zero if it is unused.
    int gpr = -1;
    int stack_offset = 0;
  };

  void WeighScalars();
  void PlaceScalars(StackFrame& frame, std::span<const Xbyak::Reg64> gprs);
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
  int gpr_count_ = 0;
  std::deque<Xbyak::Label> loop_heads_;  // Of the open levels.
};

}  // namespace runir::jit::vec
