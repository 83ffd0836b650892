#include "jit/x86/register_file.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "jit/x86/vector_instructions.h"

namespace runir::jit::vec {
namespace {

using Xbyak::Xmm;
using Xbyak::util::rsp;

// An operand that is read again within this many instructions is worth a register.
constexpr int kSoon = 2;
// No instruction needs more mask registers than this.
constexpr int kWorkingMasks = 3;

}  // namespace

RegisterFile::RegisterFile(Assembler& assembler, StackFrame& frame, Cursors& cursors,
                           const Program& program, const Liveness& liveness)
    : a_(assembler),
      frame_(frame),
      cursors_(cursors),
      program_(program),
      liveness_(liveness),
      homes_(program.nodes.size()) {
  contents_.fill(kNoReg);
  for (int number = 0; number < std::ssize(program.arguments); ++number) {
    const Reg argument = program.arguments[number];
    if (liveness.LastUse(argument) >= 0) Assign(argument, number);
  }
}

Xmm RegisterFile::Vector(int number) const { return VectorRegister(number, program_.unit.bytes()); }

RegisterFile::Set RegisterFile::BankOf(Reg value) const {
  const VectorUnit& unit = program_.unit;
  return program_.IsMask(value) ? (Bit(unit.mask_registers) - 1) << kFirstMask
                                : Bit(unit.registers) - 1;
}

void RegisterFile::BeginInstruction(int position) {
  position_ = position;
  in_use_ = 0;
  for (Reg operand : program_.nodes[current()].operands) {
    if (operand != kNoReg && IsInRegister(operand)) in_use_ |= Bit(homes_[operand].number);
  }
}

void RegisterFile::EndInstruction() {
  for (Set rest = in_use_ & occupied_ & ~pinned_; rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    if (liveness_.NextUse(contents_[number], position_) == Liveness::kNever) Release(number);
  }
  while (!expiring_slots_.empty() && expiring_slots_.front().first <= position_) {
    frame_.ReturnSlot(expiring_slots_.front().second);
    std::ranges::pop_heap(expiring_slots_, std::greater());
    expiring_slots_.pop_back();
  }
}

int RegisterFile::Fetch(Reg value) {
  if (IsInRegister(value)) return homes_[value].number;
  const int number = Allocate(BankOf(value));
  if (number >= kFirstMask) {
    a_.kmovw(MaskRegister(number), a_.ptr[AddressOf(value)]);
  } else {
    CopyTo(Vector(number), value);
  }
  return Assign(value, number);
}

void RegisterFile::CacheSharedOperands() {
  for (Reg operand : program_.nodes[current()].operands) {
    if (operand == kNoReg || IsInRegister(operand)) continue;
    const Set unreserved = BankOf(operand) & ~reserved_;
    const bool has_room = (unreserved & ~occupied_) != 0 &&
                          std::popcount(unreserved & in_use_) < kWorkingRegisters - 1;
    if (has_room && liveness_.NextUse(operand, position_) - position_ <= kSoon) Fetch(operand);
  }
}

bool RegisterFile::CanReadFromMemory(Reg value, int bytes) const {
  if (IsInRegister(value) || bytes == 0) return false;
  return !liveness_.IsDeferred(value) || program_.nodes[value].bytes >= bytes;
}

Xbyak::RegExp RegisterFile::AddressOf(Reg value) {
  const Node& node = program_.nodes[value];
  if (homes_[value].slot >= 0) return rsp + homes_[value].slot;
  return IsConstant(node.op) ? frame_.ConstantAddress(program_.constants[node.payload])
                             : cursors_.AddressOf(node.place());
}

void RegisterFile::CopyTo(const Xmm& to, Reg value) {
  const Node& node = program_.nodes[value];
  if (IsInRegister(value)) {
    if (homes_[value].number != to.getIdx()) a_.vmovaps(to, Vector(homes_[value].number));
  } else if (node.op == Op::kConstant && program_.constants[node.payload] == VectorBits{}) {
    const Xmm low(to.getIdx());
    a_.vxorps(low, low, low);
  } else {
    const int bytes = liveness_.IsDeferred(value) ? node.bytes : program_.unit.bytes();
    EmitLoad(a_, to, AddressOf(value), bytes);
  }
}

void RegisterFile::LoadLane(const Xbyak::Reg64& to, Reg value, int lane) {
  if (lane == 0 && IsInRegister(value)) return a_.vmovq(to, Xmm(homes_[value].number));
  if (IsInRegister(value)) Spill(value);
  a_.mov(to, a_.ptr[AddressOf(value) + lane * sizeof(int64_t)]);
}

int RegisterFile::PreferredRegister() const {
  const int home = liveness_.PreferredHome(current());
  return home < 0 ? -1 : carried_[home].number;
}

bool RegisterFile::CanOverwrite(Reg operand) const {
  const int number = homes_[operand].number;
  if (number < 0 || liveness_.NextUse(operand, position_) != Liveness::kNever) return false;
  if (BankOf(operand) != BankOf(current())) return false;
  const int preferred = PreferredRegister();
  if (number == preferred) return true;
  // The preferred register is worth waiting for if another operand is about to leave it.
  const bool has_better = preferred >= 0 && (in_use_ & Bit(preferred)) != 0 &&
                          liveness_.NextUse(contents_[preferred], position_) == Liveness::kNever;
  return (reserved_ & Bit(number)) == 0 && !has_better;
}

int RegisterFile::TakeOver(Reg operand) {
  const int number = homes_[operand].number;
  Release(number);
  return Assign(current(), number);
}

int RegisterFile::TakeApart() {
  const int preferred = PreferredRegister();
  const bool is_free = preferred >= 0 && (occupied_ & Bit(preferred)) == 0;
  return Assign(current(), is_free ? preferred : Allocate(BankOf(current())));
}

int RegisterFile::ChooseResult() {
  const int preferred = PreferredRegister();
  if (preferred >= 0 && (occupied_ & Bit(preferred)) == 0) return Assign(current(), preferred);
  for (Reg operand : program_.nodes[current()].operands) {
    if (operand != kNoReg && CanOverwrite(operand)) return TakeOver(operand);
  }
  in_use_ &= occupied_;
  if (const Set working = BankOf(current()) & ~reserved_; (working & ~in_use_) == 0) {
    // Every working register holds an operand, and the instruction reads before it writes.
    const int number = std::countr_zero(working);
    Evict(number);
    return Assign(current(), number);
  }
  return TakeApart();
}

int RegisterFile::Allocate(Set bank) {
  const Set candidates = bank & ~reserved_ & ~in_use_;
  if (const Set free = candidates & ~occupied_; free != 0) return std::countr_zero(free);
  int victim = -1;
  int64_t best = -1;
  for (Set rest = candidates; rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    const Reg value = contents_[number];
    const bool is_in_memory = homes_[value].slot >= 0 || IsConstant(program_.nodes[value].op);
    const int64_t distance = int64_t{liveness_.NextUse(value, position_)} - position_;
    const int64_t score = is_in_memory ? 8 * distance : distance;  // Those need no store.
    if (score > best) best = score, victim = number;
  }
  Evict(victim);
  return victim;
}

int RegisterFile::Assign(Reg value, int number) {
  contents_[number] = value;
  homes_[value].number = number;
  occupied_ |= Bit(number);
  in_use_ |= Bit(number);
  return number;
}

void RegisterFile::Release(int number) {
  homes_[std::exchange(contents_[number], kNoReg)].number = -1;
  occupied_ &= ~Bit(number);
}

void RegisterFile::Evict(int number) {
  Spill(contents_[number]);
  Release(number);
}

void RegisterFile::Spill(Reg value) {
  Home& home = homes_[value];
  if (home.slot >= 0 || IsConstant(program_.nodes[value].op)) return;
  home.slot = frame_.TakeSlot();
  const Xbyak::Address slot = a_.ptr[rsp + home.slot];
  home.number >= kFirstMask ? a_.kmovw(slot, MaskRegister(home.number))
                            : a_.vmovaps(slot, Vector(home.number));
  ReturnSlotAfterLastUse(value);
}

void RegisterFile::ReturnSlotAfterLastUse(Reg value) {
  expiring_slots_.emplace_back(liveness_.LastUse(value), homes_[value].slot);
  std::ranges::push_heap(expiring_slots_, std::greater());
}

std::vector<Reg> RegisterFile::ChooseInvariants(int loop, int carried_count) const {
  const VectorUnit& unit = program_.unit;
  // What it costs to have an operand in memory: a load, and perhaps an instruction for it as well.
  const auto cost_from_memory = [](const Node& user, int operand) {
    if (user.cursor >= 0 && operand == Node::kIndexOperand) return 0;
    const Form form = FormOf(user.op);
    if (form == Form::kInRegister || form == Form::kSpecial) return 3;
    return form != Form::kBinary || operand == 1 ? 2 : 3;
  };
  // Two more than the pressure leave room to load operands.
  int vector_room =
      std::min(unit.registers - liveness_.Pressure(loop, false) - 2, MostLoopRegisters(unit)) -
      carried_count;
  int mask_room = unit.mask_registers - std::max(liveness_.Pressure(loop, true) + 1, kWorkingMasks);
  std::vector<Reg> chosen;
  for (Reg value : liveness_.Invariants(loop, cost_from_memory)) {
    if ((program_.IsMask(value) ? mask_room : vector_room)-- > 0) chosen.push_back(value);
  }
  return chosen;
}

void RegisterFile::EnterLoop(int loop_number) {
  const Loop& loop = program_.loops[loop_number];
  const int carried_count =
      std::min<int>(std::ssize(loop.carried), MostLoopRegisters(program_.unit));
  if (loop.is_innermost) {
    const std::vector<Reg> invariants = ChooseInvariants(loop_number, carried_count);
    for (Reg value : invariants) {
      if (IsInRegister(value)) reserved_ |= Bit(homes_[value].number);
    }
    for (Reg value : invariants) reserved_ |= Bit(Fetch(value));
    pinned_ = reserved_;
  }
  for (const Loop::Carried& carried : loop.carried) {
    CarryIn(carried, std::ssize(carried_) < carried_count);
  }
  for (Set rest = occupied_ & ~reserved_; rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    liveness_.LastUse(contents_[number]) > position_ ? Evict(number) : Release(number);
  }
  in_use_ = reserved_;
}

void RegisterFile::CarryIn(const Loop::Carried& carried, bool in_register) {
  in_use_ = IsInRegister(carried.initial) ? Bit(homes_[carried.initial].number) : 0;
  if (in_register) {
    const int number = Allocate(BankOf(carried.current));
    CopyTo(Vector(number), carried.initial);
    Assign(carried.current, number);
    reserved_ |= Bit(number);
  } else {
    const Xmm initial = Use(carried.initial);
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
    if (carried_[i].number >= 0) {
      CopyTo(Vector(carried_[i].number), all[i].next);
    } else {
      const Xmm next = Use(all[i].next);
      a_.vmovaps(a_.ptr[rsp + carried_[i].slot], next);
    }
  }
  for (Set rest = occupied_ & ~pinned_; rest != 0; rest &= rest - 1) {
    Release(std::countr_zero(rest));
  }
  for (size_t i = 0; i < all.size(); ++i) {
    homes_[all[i].result].slot = carried_[i].slot;
    if (carried_[i].number >= 0) Assign(all[i].result, carried_[i].number);
    if (carried_[i].slot >= 0) ReturnSlotAfterLastUse(all[i].result);
  }
  in_use_ = occupied_;  // So that EndInstruction lets go of what is no longer needed.
  reserved_ = pinned_ = 0;
  carried_.clear();
}

}  // namespace runir::jit::vec
