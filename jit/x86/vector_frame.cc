#include "jit/x86/vector_frame.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

#include "jit/vector/kernel.h"
#include "runtime/memory.h"

namespace runir::jit::vec {
namespace {

using Xbyak::Reg64;
using Xbyak::RegExp;
using Xbyak::util::r11;
using Xbyak::util::rax;
using Xbyak::util::rbp;
using Xbyak::util::rcx;
using Xbyak::util::rdi;
using Xbyak::util::rsp;

// The registers for cursors and counters, those that need no saving first. r11 addresses the pool.
constexpr std::array<int, 10> kGprs = {Reg64::RDX, Reg64::RSI, Reg64::R8,  Reg64::R9,  Reg64::R10,
                                       Reg64::RBX, Reg64::R12, Reg64::R13, Reg64::R14, Reg64::R15};
constexpr size_t kCallerSavedGprs = 5;
constexpr int kLoopAlignment = 32;
// r11 points this far into the pool, so that more of it is within a one-byte displacement.
constexpr int kPoolBias = 128;

bool FitsImmediate(int64_t value) { return std::in_range<int32_t>(value); }

void Align(Assembler& a, size_t bytes) { a.nop(-a.getSize() % bytes); }

}  // namespace

StackFrame::StackFrame(Assembler& assembler, const Program& program, const Liveness& liveness)
    : a_(assembler),
      program_(program),
      liveness_(liveness),
      scalars_(program.cursors.size()),
      pool_positions_(program.constants.size(), -1) {
  WeighScalars();
  PlaceScalars();
}

void StackFrame::WeighScalars() {
  size_t depth = 0;
  const auto weight = [&] { return int64_t{1} << 2 * std::min<size_t>(depth, 16); };
  for (Reg reg : program_.schedule) {
    const Node& node = program_.nodes[reg];
    if (node.cursor >= 0) scalars_[node.cursor].weight += weight();
    if (node.op == Op::kLoopEnd) depth -= program_.loops[node.payload].levels.size();
    if (node.op != Op::kLoopBegin) continue;
    for (size_t i = 0; i < program_.loops[node.payload].levels.size(); ++i) {
      const size_t counter = CounterAt(depth++);
      scalars_.resize(std::max(scalars_.size(), counter + 1));
      scalars_[counter].weight += 4 * weight();
    }
  }
}

void StackFrame::PlaceScalars() {
  std::vector<int> order(scalars_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order,
                           [&](int a, int b) { return scalars_[a].weight > scalars_[b].weight; });
  int offset = kExchangeVectors * kVectorBytes;
  for (size_t rank = 0; rank < order.size() && scalars_[order[rank]].weight > 0; ++rank) {
    Scalar& scalar = scalars_[order[rank]];
    if (rank < kGprs.size()) {
      scalar.gpr = kGprs[rank];
      if (rank >= kCallerSavedGprs) saved_gprs_.push_back(scalar.gpr);
    } else {
      scalar.stack_offset = std::exchange(offset, offset + 8);
    }
  }
  first_slot_offset_ = static_cast<int>(RoundUp(offset, kVectorBytes));
}

void StackFrame::With(int scalar, absl::FunctionRef<void(const Xbyak::Operand&)> emit) const {
  const Scalar& where = scalars_[scalar];
  where.gpr >= 0 ? emit(Reg64(where.gpr)) : emit(a_.qword[rsp + where.stack_offset]);
}

void StackFrame::Add(int scalar, int64_t amount) {
  if (amount == 0) return;
  With(scalar, [&](const Xbyak::Operand& where) {
    if (FitsImmediate(amount)) return a_.add(where, static_cast<uint32_t>(amount));
    a_.mov(rax, amount);
    a_.add(where, rax);
  });
}

void StackFrame::Set(int scalar, int64_t value) {
  With(scalar, [&](const Xbyak::Operand& where) {
    if (FitsImmediate(value)) return a_.mov(where, value);
    a_.mov(rax, value);
    a_.mov(where, rax);
  });
}

void StackFrame::BeginFunction() {
  for (int gpr : saved_gprs_) a_.push(Reg64(gpr));
  a_.push(rbp);
  a_.mov(rbp, rsp);
  a_.jmp(reserve_);  // The frame's size is known only at the end.
  a_.L(reserved_);
  a_.lea(r11, a_.ptr[a_.rip + pool_label_ + kPoolBias]);
  for (int cursor = 0; cursor < std::ssize(program_.cursors); ++cursor) {
    if (scalars_[cursor].weight > 0) StartCursor(cursor);
  }
}

void StackFrame::StartCursor(int number) {
  const Cursor& cursor = program_.cursors[number];
  if (cursor.pointer == Cursor::kCoordinate) {
    a_.xor_(a_.eax, a_.eax);
  } else if (cursor.pointer == Cursor::kScratch) {
    a_.mov(rax, a_.ptr[rdi + offsetof(KernelArguments, scratch)]);
  } else {
    a_.mov(rax, a_.ptr[rdi + offsetof(KernelArguments, pointers)]);
    a_.mov(rax, a_.ptr[rax + cursor.pointer * sizeof(void*)]);
  }
  if (const int axis = cursor.first_index_axis; axis >= 0) {
    a_.mov(rcx, a_.ptr[rdi + offsetof(KernelArguments, first_index)]);
    Set(number, cursor.strides[axis]);
    a_.mov(rcx, a_.ptr[rcx + axis * sizeof(int64_t)]);
    With(number, [&](const Xbyak::Operand& stride) { a_.imul(rcx, stride); });
    a_.add(rax, rcx);
  }
  With(number, [&](const Xbyak::Operand& where) { a_.mov(where, rax); });
}

void StackFrame::EndFunction() {
  a_.xor_(a_.eax, a_.eax);
  a_.L(exit_);
  a_.vzeroupper();
  a_.mov(rsp, rbp);
  a_.pop(rbp);
  for (auto gpr = saved_gprs_.rbegin(); gpr != saved_gprs_.rend(); ++gpr) a_.pop(Reg64(*gpr));
  a_.ret();
}

void StackFrame::Finish() {
  a_.L(reserve_);
  a_.and_(rsp, -kVectorBytes);
  int bytes = first_slot_offset_ + slot_count_ * kVectorBytes;
  for (; bytes > kPageBytes; bytes -= kPageBytes) {
    a_.sub(rsp, kPageBytes);
    a_.mov(a_.ptr[rsp], rax);  // A large frame must not step over the stack's guard page.
  }
  a_.sub(rsp, bytes);
  a_.jmp(reserved_);

  Align(a_, kVectorBytes);
  a_.L(pool_label_);
  for (const VectorBits& constant : pool_) {
    for (uint64_t word : constant) a_.dq(word);
  }
}

void StackFrame::BeginLoop(int number) {
  const Loop& loop = program_.loops[number];
  for (const Loop::Level& level : loop.levels) {
    Set(CounterAt(loop_heads_.size()), level.count);
    if (loop.is_innermost && &level == &loop.levels.back()) Align(a_, kLoopAlignment);
    a_.L(loop_heads_.emplace_back());
  }
}

void StackFrame::EndLoop(int number) {
  const std::vector<Loop::Level>& levels = program_.loops[number].levels;
  const std::vector<int> cursors = CursorsIn(number);
  std::vector<int64_t> travelled(cursors.size());  // By the level just closed.
  for (auto level = levels.rbegin(); level != levels.rend(); ++level) {
    for (size_t i = 0; i < cursors.size(); ++i) {
      const int64_t step = program_.cursors[cursors[i]].strides[level->axis] * level->step;
      Add(cursors[i], step - std::exchange(travelled[i], step * level->count));
    }
    Add(CounterAt(loop_heads_.size() - 1), -1);
    a_.jnz(loop_heads_.back());
    loop_heads_.pop_back();
  }
  for (size_t i = 0; i < cursors.size(); ++i) Add(cursors[i], -travelled[i]);
}

std::vector<int> StackFrame::CursorsIn(int loop) const {
  std::vector<uint8_t> seen(program_.cursors.size());
  std::vector<int> cursors;
  for (Reg reg : liveness_.Body(loop)) {
    const int cursor = program_.nodes[reg].cursor;
    if (cursor >= 0 && !std::exchange(seen[cursor], true)) cursors.push_back(cursor);
  }
  return cursors;
}

RegExp StackFrame::AddressOf(const Place& place) {
  const int gpr = scalars_[place.cursor].gpr;
  RegExp address;
  if (!FitsImmediate(place.displacement)) {
    a_.mov(rcx, place.displacement);
    With(place.cursor, [&](const Xbyak::Operand& cursor) { a_.add(rcx, cursor); });
    address = RegExp(rcx);
  } else {
    if (gpr < 0) With(place.cursor, [&](const Xbyak::Operand& cursor) { a_.mov(rcx, cursor); });
    address = RegExp(gpr < 0 ? rcx : Reg64(gpr)) + static_cast<size_t>(place.displacement);
  }
  if (place.index == kNoReg) return address;
  return address + rax * program_.cursors[place.cursor].element_bytes;
}

void StackFrame::LoadCursor(const Xbyak::Xmm& to, int cursor) {
  const Scalar& where = scalars_[cursor];
  where.gpr >= 0 ? a_.vmovq(to, Reg64(where.gpr)) : a_.vmovq(to, a_.ptr[rsp + where.stack_offset]);
}

RegExp StackFrame::ConstantAddress(int64_t constant) {
  int& position = pool_positions_[constant];
  if (position < 0) {
    position = static_cast<int>(pool_.size());
    pool_.push_back(program_.constants[constant]);
  }
  return RegExp(r11) + static_cast<size_t>(position * kVectorBytes - kPoolBias);
}

int StackFrame::TakeSlot() {
  if (free_slots_.empty()) return slot_count_++;
  const int slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

RegExp StackFrame::SlotAddress(int slot) const {
  return rsp + first_slot_offset_ + slot * kVectorBytes;
}

RegExp StackFrame::ExchangeAddress(int vector) { return rsp + vector * kVectorBytes; }

}  // namespace runir::jit::vec
