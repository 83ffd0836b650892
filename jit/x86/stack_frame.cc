#include "jit/x86/stack_frame.h"

#include <span>

#include "runtime/memory.h"

namespace runir::jit::vec {
namespace {

// r11 points this far into the pool, so that more of it is within a one-byte displacement.
constexpr int kPoolBias = 128;

}  // namespace

int StackFrame::Take(int bytes, int alignment) {
  bytes_ = static_cast<int>(RoundUp(bytes_, alignment)) + bytes;
  return bytes_ - bytes;
}

int StackFrame::TakeSlot() {
  if (free_slots_.empty()) return Take(unit_.bytes(), unit_.bytes());
  const int slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

void StackFrame::PointAtPool() { a_.lea(a_.r11, a_.ptr[a_.rip + pool_label_ + kPoolBias]); }

Xbyak::RegExp StackFrame::ConstantAddress(const VectorBits& bits) {
  const auto [entry, is_new] = pool_positions_.try_emplace(bits, std::ssize(pool_));
  if (is_new) pool_.push_back(bits);
  return Xbyak::RegExp(a_.r11) + static_cast<size_t>(entry->second * unit_.bytes() - kPoolBias);
}

void StackFrame::EmitReservation() {
  a_.and_(a_.rsp, -unit_.bytes());
  int bytes = static_cast<int>(RoundUp(bytes_, unit_.bytes()));
  for (; bytes > kPageBytes; bytes -= kPageBytes) {
    a_.sub(a_.rsp, kPageBytes);
    a_.mov(a_.ptr[a_.rsp], a_.rax);  // A large frame must not step over the stack's guard page.
  }
  a_.sub(a_.rsp, bytes);
}

void StackFrame::EmitPool() {
  a_.Align(unit_.bytes());
  a_.L(pool_label_);
  for (const VectorBits& constant : pool_) {
    for (uint64_t word : std::span(constant).first(unit_.bytes() / 8)) a_.dq(word);
  }
}

}  // namespace runir::jit::vec
