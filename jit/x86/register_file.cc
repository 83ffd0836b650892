#include "jit/x86/register_file.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace runir::jit::vec {
namespace {

using Xbyak::Xmm;
using Xbyak::Ymm;

constexpr uint32_t kAllRegisters = (1u << kRegisters) - 1;
constexpr int kWorkingRegisters = kRegisters - kMostLoopRegisters;
// An operand that is read again within this many instructions is worth a register.
constexpr int kSoon = 2;

}  // namespace

void EmitLoad(Assembler& a, const Ymm& to, const Xbyak::RegExp& from, int bytes) {
  const Xmm low(to.getIdx());
  switch (bytes) {
    case 32:
      return a.vmovups(to, a.ptr[from]);
    case 16:
      return a.vmovups(low, a.ptr[from]);
    case 8:
      return a.vmovq(low, a.ptr[from]);
    case 4:
      return a.vmovd(low, a.ptr[from]);
    default:
      a.movzx(a.eax, bytes == 2 ? a.word[from] : a.byte[from]);
      return a.vmovd(low, a.eax);
  }
}

RegisterFile::RegisterFile(Assembler& assembler, StackFrame& frame, const Program& program,
                           const Liveness& liveness)
    : a_(assembler),
      frame_(frame),
      program_(program),
      liveness_(liveness),
      homes_(program.nodes.size()) {
  contents_.fill(kNoReg);
}

void RegisterFile::BeginInstruction(int position) {
  position_ = position;
  in_use_ = 0;
  for (Reg operand : program_.nodes[current()].operands) {
    if (operand != kNoReg && IsInRegister(operand)) in_use_ |= Bit(homes_[operand].ymm);
  }
}

void RegisterFile::EndInstruction() {
  for (Mask rest = in_use_ & occupied_ & ~pinned_; rest != 0; rest &= rest - 1) {
    const int ymm = std::countr_zero(rest);
    if (liveness_.NextUse(contents_[ymm], position_) == Liveness::kNever) Release(ymm);
  }
  while (!expiring_slots_.empty() && expiring_slots_.front().first <= position_) {
    frame_.ReturnSlot(expiring_slots_.front().second);
    std::ranges::pop_heap(expiring_slots_, std::greater());
    expiring_slots_.pop_back();
  }
}

Ymm RegisterFile::Use(Reg value) {
  if (IsInRegister(value)) return Ymm(homes_[value].ymm);
  const int ymm = Allocate();
  CopyTo(Ymm(ymm), value);
  return Assign(value, ymm);
}

void RegisterFile::CacheSharedOperands() {
  for (Reg operand : program_.nodes[current()].operands) {
    if (operand == kNoReg || IsInRegister(operand)) continue;
    const bool has_room = (~(occupied_ | reserved_) & kAllRegisters) != 0 &&
                          std::popcount(in_use_ & ~reserved_) < kWorkingRegisters - 1;
    if (has_room && liveness_.NextUse(operand, position_) - position_ <= kSoon) Use(operand);
  }
}

bool RegisterFile::CanReadFromMemory(Reg value, int bytes) const {
  if (IsInRegister(value) || bytes == 0) return false;
  return !liveness_.IsDeferred(value) || program_.nodes[value].bytes >= bytes;
}

Xbyak::RegExp RegisterFile::AddressOf(Reg value) {
  const Node& node = program_.nodes[value];
  if (homes_[value].slot >= 0) return frame_.SlotAddress(homes_[value].slot);
  return node.op == Op::kConstant ? frame_.ConstantAddress(node.payload)
                                  : frame_.AddressOf(node.place());
}

void RegisterFile::CopyTo(const Ymm& to, Reg value) {
  const Node& node = program_.nodes[value];
  if (IsInRegister(value)) {
    if (homes_[value].ymm != to.getIdx()) a_.vmovaps(to, Ymm(homes_[value].ymm));
  } else if (node.op == Op::kConstant && program_.constants[node.payload] == VectorBits{}) {
    a_.vxorps(to, to, to);
  } else {
    EmitLoad(a_, to, AddressOf(value), liveness_.IsDeferred(value) ? node.bytes : kVectorBytes);
  }
}

void RegisterFile::LoadLane(const Xbyak::Reg64& to, Reg value, int lane) {
  if (lane == 0 && IsInRegister(value)) return a_.vmovq(to, Xmm(homes_[value].ymm));
  if (IsInRegister(value)) Spill(value);
  a_.mov(to, a_.ptr[AddressOf(value) + lane * sizeof(int64_t)]);
}

int RegisterFile::PreferredRegister() const {
  const int home = liveness_.PreferredHome(current());
  return home < 0 ? -1 : carried_[home].ymm;
}

bool RegisterFile::CanOverwrite(Reg operand) const {
  const int ymm = homes_[operand].ymm;
  if (ymm < 0 || liveness_.NextUse(operand, position_) != Liveness::kNever) return false;
  const int preferred = PreferredRegister();
  if (ymm == preferred) return true;
  // The preferred register is worth waiting for if another operand is about to leave it.
  const bool has_better = preferred >= 0 && (in_use_ & Bit(preferred)) != 0 &&
                          liveness_.NextUse(contents_[preferred], position_) == Liveness::kNever;
  return (reserved_ & Bit(ymm)) == 0 && !has_better;
}

Ymm RegisterFile::DefineOver(Reg operand) {
  const int ymm = homes_[operand].ymm;
  Release(ymm);
  return Assign(current(), ymm);
}

Ymm RegisterFile::DefineApart() {
  const int preferred = PreferredRegister();
  const bool is_free = preferred >= 0 && (occupied_ & Bit(preferred)) == 0;
  return Assign(current(), is_free ? preferred : Allocate());
}

Ymm RegisterFile::Define() {
  const int preferred = PreferredRegister();
  if (preferred >= 0 && (occupied_ & Bit(preferred)) == 0) return Assign(current(), preferred);
  for (Reg operand : program_.nodes[current()].operands) {
    if (operand != kNoReg && CanOverwrite(operand)) return DefineOver(operand);
  }
  in_use_ &= occupied_;
  if (std::popcount(in_use_ & ~reserved_) + std::popcount(reserved_) == kRegisters) {
    // Every working register holds an operand, and the instruction reads before it writes.
    const int ymm = std::countr_zero(in_use_ & ~reserved_);
    Evict(ymm);
    return Assign(current(), ymm);
  }
  return DefineApart();
}

int RegisterFile::Allocate() {
  const Mask candidates = kAllRegisters & ~reserved_ & ~in_use_;
  if (const Mask free = candidates & ~occupied_; free != 0) return std::countr_zero(free);
  int victim = -1;
  int64_t best = -1;
  for (Mask rest = candidates; rest != 0; rest &= rest - 1) {
    const int ymm = std::countr_zero(rest);
    const Reg value = contents_[ymm];
    const bool is_in_memory = homes_[value].slot >= 0 || program_.nodes[value].op == Op::kConstant;
    const int64_t distance = int64_t{liveness_.NextUse(value, position_)} - position_;
    const int64_t score = is_in_memory ? 8 * distance : distance;  // Those need no store.
    if (score > best) best = score, victim = ymm;
  }
  Evict(victim);
  return victim;
}

Ymm RegisterFile::Assign(Reg value, int ymm) {
  contents_[ymm] = value;
  homes_[value].ymm = ymm;
  occupied_ |= Bit(ymm);
  in_use_ |= Bit(ymm);
  return Ymm(ymm);
}

void RegisterFile::Release(int ymm) {
  homes_[std::exchange(contents_[ymm], kNoReg)].ymm = -1;
  occupied_ &= ~Bit(ymm);
}

void RegisterFile::Evict(int ymm) {
  Spill(contents_[ymm]);
  Release(ymm);
}

void RegisterFile::Spill(Reg value) {
  Home& home = homes_[value];
  if (home.slot >= 0 || program_.nodes[value].op == Op::kConstant) return;
  home.slot = frame_.TakeSlot();
  a_.vmovaps(a_.ptr[frame_.SlotAddress(home.slot)], Ymm(home.ymm));
  ReturnSlotAfterLastUse(value);
}

void RegisterFile::ReturnSlotAfterLastUse(Reg value) {
  expiring_slots_.emplace_back(liveness_.LastUse(value), homes_[value].slot);
  std::ranges::push_heap(expiring_slots_, std::greater());
}

void RegisterFile::EnterLoop(int number) {
  const Loop& loop = program_.loops[number];
  const int carried_count = std::min<int>(std::ssize(loop.carried), kMostLoopRegisters);
  if (loop.is_innermost) {
    // Two more than the pressure leave room to load operands.
    const int room = std::min(kRegisters - liveness_.Pressure(number) - 2, kMostLoopRegisters);
    std::vector<Reg> invariants = liveness_.Invariants(number);
    invariants.resize(std::clamp<int>(room - carried_count, 0, std::ssize(invariants)));
    for (Reg value : invariants) {
      if (IsInRegister(value)) reserved_ |= Bit(homes_[value].ymm);
    }
    for (Reg value : invariants) reserved_ |= Bit(Use(value).getIdx());
    pinned_ = reserved_;
  }
  for (const Loop::Carried& carried : loop.carried) {
    CarryIn(carried, std::ssize(carried_) < carried_count);
  }
  for (Mask rest = occupied_ & ~reserved_; rest != 0; rest &= rest - 1) {
    const int ymm = std::countr_zero(rest);
    liveness_.LastUse(contents_[ymm]) > position_ ? Evict(ymm) : Release(ymm);
  }
  in_use_ = reserved_;
}

void RegisterFile::CarryIn(const Loop::Carried& carried, bool in_register) {
  in_use_ = IsInRegister(carried.initial) ? Bit(homes_[carried.initial].ymm) : 0;
  if (in_register) {
    const int ymm = Allocate();
    CopyTo(Ymm(ymm), carried.initial);
    Assign(carried.current, ymm);
    reserved_ |= Bit(ymm);
  } else {
    const Ymm initial = Use(carried.initial);
    homes_[carried.current].slot = frame_.TakeSlot();
    a_.vmovaps(a_.ptr[AddressOf(carried.current)], initial);
  }
  carried_.push_back(homes_[carried.current]);
}

void RegisterFile::LeaveLoop(int number) {
  const std::vector<Loop::Carried>& all = program_.loops[number].carried;
  // A next value is in no home but its own, so these moves cannot overwrite each other's sources.
  for (size_t i = 0; i < all.size(); ++i) {
    in_use_ = 0;
    if (carried_[i].ymm >= 0) {
      CopyTo(Ymm(carried_[i].ymm), all[i].next);
    } else {
      const Ymm next = Use(all[i].next);
      a_.vmovaps(a_.ptr[frame_.SlotAddress(carried_[i].slot)], next);
    }
  }
  for (Mask rest = occupied_ & ~pinned_; rest != 0; rest &= rest - 1) {
    Release(std::countr_zero(rest));
  }
  for (size_t i = 0; i < all.size(); ++i) {
    homes_[all[i].result].slot = carried_[i].slot;
    if (carried_[i].ymm >= 0) Assign(all[i].result, carried_[i].ymm);
    if (carried_[i].slot >= 0) ReturnSlotAfterLastUse(all[i].result);
  }
  in_use_ = occupied_;  // So that EndInstruction lets go of what is no longer needed.
  reserved_ = pinned_ = 0;
  carried_.clear();
}

}  // namespace runir::jit::vec
