// x86-64 for a scalar kernel. rax, rcx, rdx, xmm14 and xmm15 hold nothing between statements.
#include <bit>
#include <deque>
#include <functional>
#include <map>
#include <variant>

#include "jit/scalar/code.h"
#include "jit/x86/assembler.h"
#include "runtime/dims.h"
#include "runtime/element_bits.h"

namespace runir::jit::scalar {
namespace {

using enum prim::ScalarOp;
using Xbyak::Address;
using Xbyak::Label;
using Xbyak::Operand;
using Xbyak::Reg64;
using Xbyak::Xmm;
using Kind = Statement::Kind;

// Those that a call keeps come first.
constexpr int kKeptRegisters = 6;
constexpr int kGeneral[kGeneralRegisters] = {
    Operand::RBX, Operand::RBP, Operand::R12, Operand::R13, Operand::R14, Operand::R15,
    Operand::RSI, Operand::RDI, Operand::R8,  Operand::R9,  Operand::R10, Operand::R11};

// The frame, in slots of 8 bytes.
constexpr int kArraysSlot = 0;
constexpr int kEnvironmentSlot = 1;
constexpr int kFirstSaveSlot = 2;
constexpr int kFirstSpillSlot = kFirstSaveSlot + kGeneralRegisters + kVectorRegisters;

// Condition codes, as x86 encodes them. Flipping the lowest bit gives the opposite.
enum Flag : int {
  kBelow = 2,
  kAboveOrEqual = 3,
  kEqual = 4,
  kAbove = 7,
  kLess = 12,
};

bool ShouldStop(const CallEnvironment* environment) noexcept {
  try {
    environment->Poll();
    return false;
  } catch (const Error&) {
    return true;
  }
}

// A register or memory.
class Place {
 public:
  template <typename T>
  explicit Place(const T& operand) : operand_(operand) {}

  operator const Operand&() const {
    return std::visit([](const Operand& operand) -> const Operand& { return operand; }, operand_);
  }

 private:
  std::variant<Reg64, Xmm, Address> operand_;
};

class Emitter : public Assembler {
 public:
  Emitter(const Program& program, const Allocation& allocation)
      : program_(program), allocation_(allocation), labels_(program.label_count) {}

  Code Run() {
    // With the return address and the pushes, an odd count keeps the stack aligned for calls.
    const int frame = 8 * ((kFirstSpillSlot + allocation_.stack_slots) | 1);
    for (int i = 0; i < kKeptRegisters; ++i) push(Reg64(kGeneral[i]));
    for (int below = 4096; below < frame; below += 4096) mov(eax, dword[rsp - below]);  // Probes.
    sub(rsp, frame);
    mov(Slot(kArraysSlot), rdi);
    mov(Slot(kEnvironmentSlot), rsi);
    for (size_t at = 0; at < program_.statements.size(); ++at) {
      EmitStatement(program_.statements[at], allocation_.live_across[at]);
    }
    mov(rax, Outcome::kDone);
    L(exit_);
    add(rsp, frame);
    for (int i = kKeptRegisters - 1; i >= 0; --i) pop(Reg64(kGeneral[i]));
    ret();

    for (auto& [label, emit] : rare_paths_) {
      L(label);
      emit();
    }
    Pad(8);
    for (auto& [bits, label] : literals_) {
      L(label);
      dq(bits);
    }
    return Finish();
  }

 private:
  void EmitStatement(const Statement& s, uint32_t live) {
    // clang-format off
    switch (s.kind) {
      case Kind::kArrayAddress:
        mov(rax, Slot(kArraysSlot));
        mov(Target(s), qword[rax + 8 * s.immediate]);
        return Define(s, Target(s));
      case Kind::kMove: return EmitMove(s);
      case Kind::kApply: return EmitApply(s);
      case Kind::kCompare: return EmitCompare(s);
      case Kind::kSelect: return EmitSelect(s);
      case Kind::kLoad: return EmitLoad(s);
      case Kind::kStore: return EmitStore(s);
      case Kind::kCall: return EmitCall(s, live);
      case Kind::kFail: return EmitFail(s);
      case Kind::kLoopStart: Pad(16); [[fallthrough]];
      case Kind::kLabel: return L(labels_[s.immediate]);
      case Kind::kJump: return jmp(labels_[s.immediate]);
      case Kind::kBranch: return JumpIf(Test(s), labels_[s.immediate]);
      case Kind::kLoopEnd: return;
      case Kind::kPoll: return EmitPoll(s, live);
    }
    // clang-format on
  }

  // Operands.

  const Register& Info(Value value) const { return program_.registers[value]; }
  int MachineRegister(Value value) const { return allocation_.homes[value].machine_register; }
  bool InRegister(Value value) const { return MachineRegister(value) >= 0; }
  Address Slot(int slot) { return qword[rsp + 8 * slot]; }

  std::optional<int32_t> Immediate(Value value) const {
    const auto& [type, constant] = Info(value);
    if (!constant) return std::nullopt;
    const int64_t wide = type == kI1 ? *constant : SignExtend(*constant, type.bits);
    return wide == static_cast<int32_t>(wide) ? std::optional<int32_t>(wide) : std::nullopt;
  }

  Address Literal(uint64_t bits) { return qword[rip + literals_[bits]]; }

  Address Memory(Value value) {
    if (Info(value).constant) return Literal(*Info(value).constant);
    return Slot(kFirstSpillSlot + allocation_.homes[value].stack_slot);
  }

  Reg64 General(Value value) const { return Reg64(kGeneral[MachineRegister(value)]); }
  Xmm Vector(Value value) const { return Xmm(MachineRegister(value) - kGeneralRegisters); }

  Place At(Value value) {
    if (!InRegister(value)) return Place(Memory(value));
    return Info(value).is_vector() ? Place(Vector(value)) : Place(General(value));
  }

  void Put(const Reg64& to, Value value) {
    if (const std::optional<int32_t> immediate = Immediate(value)) {
      mov(to, int64_t{*immediate});
    } else if (!InRegister(value) || General(value) != to) {
      mov(to, At(value));
    }
  }

  // The value in its own register if it has one, and otherwise in `spare`.
  Reg64 Get(Value value, const Reg64& spare) {
    if (InRegister(value)) return General(value);
    Put(spare, value);
    return spare;
  }

  Xmm Get(Value value, const Xmm& spare) {
    if (InRegister(value)) return Vector(value);
    vmovsd(spare, Memory(value));
    return spare;
  }

  // Where to compute a result, before Define.
  Reg64 Target(const Statement& s) const { return InRegister(s.result) ? General(s.result) : rax; }
  Xmm VectorTarget(const Statement& s) const {
    return InRegister(s.result) ? Vector(s.result) : xmm15;
  }

  void Define(const Statement& s, const Reg64& from) {
    if (!InRegister(s.result) || General(s.result) != from) mov(At(s.result), from);
  }

  void Define(const Statement& s, const Xmm& from) {
    if (!InRegister(s.result)) return vmovsd(Memory(s.result), from);
    if (Vector(s.result) != from) vmovaps(Vector(s.result), from);
  }

  void Pad(int multiple) { nop(RoundUp(getSize(), multiple) - getSize()); }

  // Code that is placed after the rest.
  const Label& RarePath(std::function<void()> emit) {
    rare_paths_.emplace_back().emit = std::move(emit);
    return rare_paths_.back().label;
  }

  // Conditions.

  // Sets the flags, and gives the code that then stands for the statement's condition.
  int Test(const Statement& s) {
    const Value a = s.operands[0];
    const Value b = s.operands[1];
    const int flag = Info(a).is_vector() ? TestFloats(s.op, a, b) : TestIntegers(s.op, a, b);
    return flag ^ s.negated;
  }

  int TestIntegers(prim::ScalarOp op, Value a, Value b) {
    const Reg64 left = Get(a, rax);
    const std::optional<int32_t> immediate = b == kNone ? 0 : Immediate(b);
    immediate ? cmp(left, *immediate) : cmp(left, At(b));
    return op == kEqI ? kEqual : op == kLtS ? kLess : kBelow;
  }

  // NaN sets the flags for both "below" and "equal", so the operands are compared in reverse.
  int TestFloats(prim::ScalarOp op, Value a, Value b) {
    const Xmm right = Get(b, xmm15);
    Info(a).type == kF32 ? vucomiss(right, At(a)) : vucomisd(right, At(a));
    if (op != kEqF) return op == kLtF ? kAbove : kAboveOrEqual;
    setp(al);
    setne(cl);
    or_(al, cl);
    return kEqual;
  }

  void JumpIf(int flag, const Label& label) {
    // clang-format off
    switch (flag) {
      case kBelow: return jb(label);
      case kAboveOrEqual: return jae(label);
      case kEqual: return je(label);
      case kEqual ^ 1: return jne(label);
      case kAbove: return ja(label);
      case kAbove ^ 1: return jbe(label);
      case kLess: return jl(label);
      default: return jge(label);
    }
    // clang-format on
  }

  void EmitCompare(const Statement& s) {
    const int flag = Test(s);
    for (const int byte : {0x0f, 0x90 + flag, 0xc0}) db(byte);  // setcc al
    movzx(Target(s).cvt32(), al);
    Define(s, Target(s));
  }

  void EmitSelect(const Statement& s) {
    const int flag = Test(s);
    Put(rcx, s.operands[2]);  // Moves leave the flags alone.
    Put(rax, s.operands[3]);
    for (const int byte : {0x48, 0x0f, 0x40 + flag, 0xc1}) db(byte);  // cmovcc rax, rcx
    Define(s, rax);
  }

  void EmitFail(const Statement& s) {
    JumpIf(Test(s), RarePath([this, &s] {
             Put(rdx, s.operands[2]);
             mov(eax, s.immediate);
             jmp(exit_);
           }));
  }

  // Memory and calls.

  void EmitMove(const Statement& s) {
    if (Info(s.result).is_vector()) return Define(s, Get(s.operands[0], VectorTarget(s)));
    Define(s, Get(s.operands[0], Target(s)));
  }

  Xbyak::RegExp Element(const Statement& s) {
    Xbyak::RegExp address = Get(s.operands[0], rax);
    if (s.operands[1] != kNone) address = address + Get(s.operands[1], rcx) * s.bytes;
    return address + s.immediate;
  }

  void EmitLoad(const Statement& s) {
    const Xbyak::RegExp address = Element(s);
    if (Info(s.result).is_vector()) {
      s.bytes == 4 ? vmovss(VectorTarget(s), ptr[address]) : vmovsd(VectorTarget(s), ptr[address]);
      return Define(s, VectorTarget(s));
    }
    if (s.bytes < 4) {
      movzx(Target(s).cvt32(), s.bytes == 1 ? byte[address] : word[address]);
    } else {
      mov(Target(s).changeBit(8 * s.bytes), ptr[address]);
    }
    Define(s, Target(s));
  }

  void EmitStore(const Statement& s) {
    const Address address = ptr[Element(s)];
    if (!Info(s.operands[2]).is_vector()) {
      return mov(address, Get(s.operands[2], rdx).changeBit(8 * s.bytes));
    }
    const Xmm element = Get(s.operands[2], xmm15);
    s.bytes == 4 ? vmovss(address, element) : vmovsd(address, element);
  }

  // Saves or restores the live registers that a call may change.
  void Preserve(uint32_t live, bool save) {
    for (int i = kKeptRegisters; i < kGeneralRegisters + kVectorRegisters; ++i) {
      if ((live >> i & 1) == 0) continue;
      const Address slot = Slot(kFirstSaveSlot + i);
      if (i < kGeneralRegisters) {
        save ? mov(slot, Reg64(kGeneral[i])) : mov(Reg64(kGeneral[i]), slot);
      } else {
        const Xmm vector(i - kGeneralRegisters);
        save ? vmovsd(slot, vector) : vmovsd(vector, slot);
      }
    }
  }

  // The first argument is in rax, since rdi may hold another until the last moment.
  void CallAndRestore(int64_t function, uint32_t live) {
    mov(rdi, rax);
    mov(rax, function);
    call(rax);
    Preserve(live, false);
  }

  void EmitCall(const Statement& s, uint32_t live) {
    Preserve(live, true);
    const Reg64 arguments[] = {rax, rsi, rdx, rcx};
    for (const int i : {0, 3, 2, 1}) {
      if (s.operands[i] != kNone) Put(arguments[i], s.operands[i]);
    }
    CallAndRestore(s.immediate, live);
    if (s.result != kNone) Define(s, rax);
  }

  void EmitPoll(const Statement& s, uint32_t live) {
    const Label& resume = labels_.emplace_back();
    sub(At(s.operands[0]), s.immediate);
    js(RarePath([this, &s, &resume, live] {
      Preserve(live, true);
      mov(rax, Slot(kEnvironmentSlot));
      CallAndRestore(reinterpret_cast<int64_t>(&ShouldStop), live);
      mov(At(s.operands[0]), kWorkPerPoll);
      test(al, al);
      jz(resume);
      mov(rax, Outcome::kStopped);
      jmp(exit_);
    }));
    L(labels_.back());
  }

  // Arithmetic.

  void EmitApply(const Statement& s) {
    if (prim::IsConversion(s.op)) return EmitConversion(s);
    if (Info(s.result).is_vector()) return EmitFloat(s);
    // clang-format off
    switch (s.op) {
      case kShl: case kShrS: case kShrU: return EmitShift(s);
      case kDivS: case kDivU: case kRemS: case kRemU: return EmitDivision(s);
      case kMulHighS: case kMulHighU:
        Put(rax, s.operands[0]);
        s.op == kMulHighS ? imul(At(s.operands[1])) : mul(At(s.operands[1]));
        return Define(s, rdx);
      case kCountLeadingZeros: lzcnt(Target(s), At(s.operands[0])); break;
      case kCountTrailingZeros: tzcnt(Target(s), At(s.operands[0])); break;
      case kPopCount: popcnt(Target(s), At(s.operands[0])); break;
      default: return EmitTwoAddress(s);
    }
    // clang-format on
    Define(s, Target(s));
  }

  void EmitTwoAddress(const Statement& s) {
    Value a = s.operands[0];
    Value b = s.operands[1];
    Reg64 target = Target(s);
    if (InRegister(b) && General(b) == target && a != b) {
      if (s.op == kSubI) {
        target = rax;
      } else {
        std::swap(a, b);
      }
    }
    const std::optional<int32_t> immediate = Immediate(b);
    if (s.op == kAddI && InRegister(a) && General(a) != target && (immediate || InRegister(b))) {
      lea(target, ptr[immediate ? General(a) + *immediate : General(a) + General(b)]);
    } else if (s.op == kMulI && immediate && !std::has_single_bit(uint64_t(*immediate))) {
      imul(target, At(a), *immediate);
    } else {
      Put(target, a);
      if (s.op == kMulI) {
        immediate ? shl(target, std::countr_zero(uint64_t(*immediate))) : imul(target, At(b));
      } else if (immediate) {
        Combine(s.op, target, static_cast<uint32_t>(*immediate));
      } else {
        Combine<const Operand&>(s.op, target, At(b));
      }
    }
    Define(s, target);
  }

  template <typename Source>
  void Combine(prim::ScalarOp op, const Reg64& target, Source source) {
    // clang-format off
    switch (op) {
      case kAddI: return add(target, source);
      case kSubI: return sub(target, source);
      case kAnd: return and_(target, source);
      case kOr: return or_(target, source);
      case kXor: return xor_(target, source);
      default: FailInternal("a scalar kernel has no instruction for '{}'", NameOf(op));
    }
    // clang-format on
  }

  void EmitShift(const Statement& s) {
    const Reg64 target = Target(s);
    if (const std::optional<int32_t> amount = Immediate(s.operands[1])) {
      Put(target, s.operands[0]);
      s.op == kShl    ? shl(target, *amount)
      : s.op == kShrS ? sar(target, *amount)
                      : shr(target, *amount);
    } else {
      const Place a = At(s.operands[0]);
      const Reg64 by = Get(s.operands[1], rcx);
      s.op == kShl    ? shlx(target, a, by)
      : s.op == kShrS ? sarx(target, a, by)
                      : shrx(target, a, by);
    }
    Define(s, target);
  }

  // The divisors that could trap, 0 and -1, give a * divisor with no remainder.
  void EmitDivision(const Statement& s) {
    const bool is_signed = s.op == kDivS || s.op == kRemS;
    Label special;
    Label done;
    Put(rax, s.operands[0]);
    Put(rcx, s.operands[1]);
    lea(rdx, ptr[rcx + is_signed]);
    cmp(rdx, is_signed);
    jbe(special);
    is_signed ? cqo() : xor_(edx, edx);
    is_signed ? idiv(rcx) : div(rcx);
    jmp(done);
    L(special);
    imul(rax, rcx);
    xor_(edx, edx);
    L(done);
    Define(s, s.op == kDivS || s.op == kDivU ? rax : rdx);
  }

  void EmitFloat(const Statement& s) {
    const bool single = Info(s.result).type == kF32;
    const Xmm a = Get(s.operands[0], xmm14);
    const Place b = At(s.operands[s.operands[1] == kNone ? 0 : 1]);
    const Xmm to = VectorTarget(s);
    const auto round = [&](int mode) {
      single ? vroundss(to, a, a, mode | 8) : vroundsd(to, a, a, mode | 8);
    };
    // clang-format off
    switch (s.op) {
      case kAddF: single ? vaddss(to, a, b) : vaddsd(to, a, b); break;
      case kSubF: single ? vsubss(to, a, b) : vsubsd(to, a, b); break;
      case kMulF: single ? vmulss(to, a, b) : vmulsd(to, a, b); break;
      case kDivF: single ? vdivss(to, a, b) : vdivsd(to, a, b); break;
      case kPickGreaterF: single ? vmaxss(to, a, b) : vmaxsd(to, a, b); break;
      case kPickLessF: single ? vminss(to, a, b) : vminsd(to, a, b); break;
      case kSqrt: single ? vsqrtss(to, a, a) : vsqrtsd(to, a, a); break;
      case kRoundEven: round(0); break;
      case kFloor: round(1); break;
      case kCeil: round(2); break;
      case kTrunc: round(3); break;
      case kFma: return EmitFma(s, a, single);
      default: EmitExtreme(s.op, to, a, Get(s.operands[1], xmm15), single);
    }
    // clang-format on
    Define(s, to);
  }

  void EmitFma(const Statement& s, const Xmm& a, bool single) {
    vmovaps(xmm15, Get(s.operands[2], xmm15));
    single ? vfmadd231ss(xmm15, a, At(s.operands[1])) : vfmadd231sd(xmm15, a, At(s.operands[1]));
    Define(s, xmm15);
  }

  void EmitExtreme(prim::ScalarOp op, const Xmm& to, const Xmm& a, const Xmm& b, bool single) {
    const bool greatest = op == kMaximumF || op == kMaxNumF;
    Label unequal;
    Label has_nan;
    Label done;
    single ? vucomiss(a, b) : vucomisd(a, b);
    jne(unequal);
    jp(has_nan);
    greatest ? vandps(to, a, b) : vorps(to, a, b);  // They may be zeros of different signs.
    jmp(done);
    L(has_nan);
    if (op == kMaximumF || op == kMinimumF) {
      single ? vaddss(to, a, b) : vaddsd(to, a, b);
    } else {
      single ? vucomiss(b, b) : vucomisd(b, b);
      jnp(unequal);  // Those instructions give `b` if `a` is NaN.
      vmovaps(to, a);
    }
    jmp(done);
    L(unequal);
    if (greatest) {
      single ? vmaxss(to, a, b) : vmaxsd(to, a, b);
    } else {
      single ? vminss(to, a, b) : vminsd(to, a, b);
    }
    L(done);
  }

  // Conversions.

  void EmitConversion(const Statement& s) {
    const Register& from = Info(s.operands[0]);
    if (Info(s.result).is_vector()) return EmitToVector(s, from.type);
    if (from.is_vector()) return EmitFromVector(s);
    const Reg64 to = Target(s);
    const Reg64 a = Get(s.operands[0], to);
    const int bits = from.type.bits;
    const bool is_signed = s.op == kExtS;
    if (Info(s.result).type == kI1) {
      mov(to, a);
      and_(to, 1);
    } else if (s.op == kTruncI || s.op == kBitcast || (bits == 1 && !is_signed)) {
      return Define(s, a);
    } else if (bits == 32) {
      is_signed ? movsxd(to, a.cvt32()) : mov(to.cvt32(), a.cvt32());
    } else if (bits == 8 || bits == 16) {
      is_signed ? movsx(to, a.changeBit(bits)) : movzx(to, a.changeBit(bits));
    } else {
      rorx(to, a, bits);
      is_signed ? sar(to, 64 - bits) : shr(to, 64 - bits);
    }
    Define(s, to);
  }

  void EmitToVector(const Statement& s, ElementType from) {
    const Xmm to = VectorTarget(s);
    if (Info(s.operands[0]).is_vector()) {
      const Xmm a = Get(s.operands[0], xmm14);
      from == kF32 ? vcvtss2sd(to, a, a) : vcvtsd2ss(to, a, a);
    } else if (const Reg64 a = Get(s.operands[0], rax); s.op == kSToF) {
      vxorps(to, to, to);  // Or the conversion would wait for whatever was there.
      Info(s.result).type == kF32 ? vcvtsi2ss(to, to, a) : vcvtsi2sd(to, to, a);
    } else {
      vmovq(to, a);
      if (s.op == kConvertF) vcvtph2ps(to, to);
    }
    Define(s, to);
  }

  void EmitFromVector(const Statement& s) {
    const Xmm a = Get(s.operands[0], xmm14);
    if (s.op == kFToS) return EmitSaturatingTruncation(s, a);
    if (s.op == kConvertF) vcvtps2ph(xmm15, a, 0);
    vmovq(Target(s), s.op == kConvertF ? xmm15 : a);
    Define(s, Target(s));
  }

  // The instruction gives the least integer for all that does not fit.
  void EmitSaturatingTruncation(const Statement& s, const Xmm& a) {
    vcvttsd2si(rax, a);
    vucomisd(a, Literal(DoubleToBits(kF64, 0x1p63)));
    cmovae(rax, Literal(INT64_MAX));
    cmovp(rax, Literal(0));
    Define(s, rax);
  }

  struct Deferred {
    Label label;
    std::function<void()> emit;
  };

  const Program& program_;
  const Allocation& allocation_;
  std::deque<Label> labels_;
  std::deque<Deferred> rare_paths_;
  std::map<uint64_t, Label> literals_;
  Label exit_;
};

}  // namespace

Code Emit(const Program& program, const Allocation& allocation) {
  return Emitter(program, allocation).Run();
}

}  // namespace runir::jit::scalar
