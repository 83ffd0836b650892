#include "jit/vector/emitter.h"

#include <cstddef>
#include <deque>
#include <functional>
#include <utility>

#include "jit/vector/kernel.h"
#include "jit/vector/liveness.h"
#include "jit/vector/scalar_call.h"
#include "jit/x86/assembler.h"
#include "jit/x86/register_file.h"
#include "jit/x86/vector_frame.h"
#include "runtime/error.h"

namespace runir::jit::vec {
namespace {

using Xbyak::Label;
using Xbyak::Xmm;
using Xbyak::Ymm;
using Xbyak::util::eax;
using Xbyak::util::rax;
using Xbyak::util::rsp;

Xmm Low(const Ymm& ymm) { return Xmm(ymm.getIdx()); }

// The operands of one machine instruction. `m` is the one that may be in memory.
struct Arguments {
  Ymm to;
  Ymm first;
  const Xbyak::Operand& m;
  Ymm last;
  uint8_t imm;
  int order;  // Of a multiply-add: 132, 213 or 231.
};

#define RUNIR_ENCODE_kBinary(mnemonic) a.mnemonic(x.to, x.first, x.m)
#define RUNIR_ENCODE_kCommutative(mnemonic) a.mnemonic(x.to, x.first, x.m)
#define RUNIR_ENCODE_kBinaryImm(mnemonic) a.mnemonic(x.to, x.first, x.m, x.imm)
#define RUNIR_ENCODE_kInsertHalf(mnemonic) a.mnemonic(x.to, x.first, x.m, x.imm)
#define RUNIR_ENCODE_kUnary(mnemonic) a.mnemonic(x.to, x.m)
#define RUNIR_ENCODE_kWiden(mnemonic) a.mnemonic(x.to, x.m)
#define RUNIR_ENCODE_kUnaryImm(mnemonic) a.mnemonic(x.to, x.m, x.imm)
#define RUNIR_ENCODE_kShift(mnemonic) a.mnemonic(x.to, x.first, x.imm)
#define RUNIR_ENCODE_kNarrow(mnemonic) a.mnemonic(Low(x.to), x.first)
#define RUNIR_ENCODE_kNarrowImm(mnemonic) a.mnemonic(Low(x.to), x.first, x.imm)
#define RUNIR_ENCODE_kBlend(mnemonic) a.mnemonic(x.to, x.first, x.m, x.last)
#define RUNIR_ENCODE_kMultiplyAddPs(stem) RUNIR_ENCODE_IN_ORDER(stem, ps)
#define RUNIR_ENCODE_kMultiplyAddPd(stem) RUNIR_ENCODE_IN_ORDER(stem, pd)
#define RUNIR_ENCODE_IN_ORDER(stem, type)                  \
  x.order == 132   ? a.stem##132##type(x.to, x.first, x.m) \
  : x.order == 213 ? a.stem##213##type(x.to, x.first, x.m) \
                   : a.stem##231##type(x.to, x.first, x.m)

void Encode(Assembler& a, Op op, const Arguments& x) {
  switch (op) {
#define RUNIR_X(name, mnemonic, form, bytes) \
  case Op::name:                             \
    return RUNIR_ENCODE_##form(mnemonic);
    RUNIR_MACHINE_OPS(RUNIR_X)
#undef RUNIR_X
    default:
      FailInternal("vector op {} has no encoding", static_cast<int>(op));
  }
}

class Emitter {
 public:
  explicit Emitter(const Program& program)
      : program_(program),
        liveness_(program),
        frame_(a_, program, liveness_),
        registers_(a_, frame_, program, liveness_) {}

  Code Run() {
    frame_.BeginFunction();
    for (int position = 0; position < std::ssize(program_.schedule); ++position) {
      const Reg reg = program_.schedule[position];
      if (liveness_.IsDeferred(reg)) continue;
      registers_.BeginInstruction(position);
      EmitNode(program_.nodes[reg]);
      registers_.EndInstruction();
    }
    frame_.EndFunction();
    for (ColdPath& path : cold_paths_) {
      a_.L(path.entry);
      path.emit(path);
    }
    if (makes_calls_) EmitCallGate();
    frame_.Finish();
    return a_.Finish();
  }

 private:
  // Code that is rarely run, and is therefore placed after the rest.
  struct ColdPath {
    Label entry;
    Label resume;
    std::function<void(const ColdPath&)> emit;
  };

  void EmitNode(const Node& node) {
    const OpTraits traits = TraitsOf(node.op);
    if (traits.form != Form::kSpecial) registers_.CacheSharedOperands();
    if (IsMultiplyAdd(traits.form)) return EmitMultiplyAdd(node);
    if (traits.form != Form::kSpecial) return EmitRegular(node, traits);
    const int loop = static_cast<int>(node.payload);
    switch (node.op) {
      case Op::kCursor:
        return frame_.LoadCursor(Low(registers_.Define()), node.cursor);
      case Op::kCopy: {
        const Ymm from = registers_.Use(node.operands[0]);
        return Move(registers_.Define(), from);
      }
      case Op::kLoad: {
        const Xbyak::RegExp from = AddressOf(node);
        return EmitLoad(a_, registers_.Define(), from, node.bytes);
      }
      case Op::kLoadLane:
        return EmitLoadLane(node);
      case Op::kStore:
        return EmitStore(node);
      case Op::kPrefetch:
        return a_.prefetcht0(a_.ptr[AddressOf(node)]);
      case Op::kFailIf:
        return EmitFailIf(node);
      case Op::kCallWhere:
        return EmitCallWhere(node);
      case Op::kLoopBegin:
        registers_.EnterLoop(loop);
        return frame_.BeginLoop(loop);
      case Op::kLoopEnd:
        registers_.LeaveLoop(loop);
        return frame_.EndLoop(loop);
      default:
        FailInternal("vector op {} cannot be scheduled", static_cast<int>(node.op));
    }
  }

  void Move(const Ymm& to, const Ymm& from) {
    if (to.getIdx() != from.getIdx()) a_.vmovaps(to, from);
  }

  Xbyak::RegExp AddressOf(const Node& node) {
    const Place place = node.place();
    if (place.index != kNoReg) registers_.LoadLane(rax, place.index, place.index_lane);
    return frame_.AddressOf(place);
  }

  void EmitRegular(const Node& node, OpTraits traits) {
    auto [first, m, last, unused] = node.operands;
    if (m == kNoReg && traits.memory_bytes > 0) std::swap(first, m);
    if (traits.form == Form::kCommutative && !registers_.IsInRegister(first)) std::swap(first, m);
    const Ymm first_ymm = first == kNoReg ? Ymm() : registers_.Use(first);
    const Ymm last_ymm = last == kNoReg ? Ymm() : registers_.Use(last);
    const auto encode = [&](const Xbyak::Operand& operand) {
      Encode(a_, node.op, {registers_.Define(), first_ymm, operand, last_ymm, node.imm});
    };
    if (m == kNoReg) return encode(first_ymm);
    if (registers_.CanReadFromMemory(m, traits.memory_bytes)) {
      return encode(a_.ptr[registers_.AddressOf(m)]);
    }
    const Ymm whole = registers_.Use(m);
    traits.memory_bytes == kVectorBytes ? encode(whole) : encode(Low(whole));
  }

  // The instruction overwrites one of its three operands, or else a copy of it.
  int ChooseOverwritten(const Node& node) const {
    for (int i : {2, 0, 1}) {
      if (registers_.CanOverwrite(node.operands[i])) return i;
    }
    for (int i : {2, 0, 1}) {
      if (!registers_.IsInRegister(node.operands[i])) return i;
    }
    return 2;
  }

  void EmitMultiplyAdd(const Node& node) {
    const int overwritten = ChooseOverwritten(node);
    const Reg target = node.operands[overwritten];
    // Each form computes operand 1 times operand 0, so that all of them pass on the same NaN.
    const Reg first = node.operands[overwritten == 1 ? 2 : 1];
    const Reg m = node.operands[overwritten == 0 ? 2 : 0];
    const int order = std::array{213, 132, 231}[overwritten];
    const Ymm first_ymm = registers_.Use(first);
    const bool in_memory = registers_.CanReadFromMemory(m, kVectorBytes);
    const Ymm m_ymm = in_memory ? Ymm() : registers_.Use(m);
    const bool in_place = registers_.CanOverwrite(target);
    const Ymm to = in_place ? registers_.DefineOver(target) : registers_.DefineApart();
    if (!in_place) registers_.CopyTo(to, target);
    if (!in_memory) return Encode(a_, node.op, {to, first_ymm, m_ymm, Ymm(), 0, order});
    Encode(a_, node.op, {to, first_ymm, a_.ptr[registers_.AddressOf(m)], Ymm(), 0, order});
  }

  void EmitLoadLane(const Node& node) {
    const Xmm rest = Low(registers_.Use(node.operands[0]));
    const Xbyak::Address from = a_.ptr[AddressOf(node)];
    const Xmm to = Low(registers_.Define());
    switch (node.bytes) {
      case 1:
        return a_.vpinsrb(to, rest, from, node.imm);
      case 2:
        return a_.vpinsrw(to, rest, from, node.imm);
      case 4:
        return a_.vinsertps(to, rest, from, node.imm << 4);
      default:
        return a_.vmovhps(to, rest, from);
    }
  }

  void EmitStore(const Node& node) {
    const Ymm value = registers_.Use(node.operands[0]);
    const Xbyak::Address to = a_.ptr[AddressOf(node)];
    switch (node.bytes) {
      case 1:
        return a_.vpextrb(to, Low(value), node.imm);
      case 2:
        return a_.vpextrw(to, Low(value), node.imm);
      case 4:
        return node.imm == 0 ? a_.vmovss(to, Low(value)) : a_.vextractps(to, Low(value), node.imm);
      case 8:
        return node.imm == 0 ? a_.vmovq(to, Low(value)) : a_.vmovhps(to, Low(value));
      case 16:
        return a_.vmovups(to, Low(value));
      default:
        return a_.vmovups(to, value);
    }
  }

  // Leaves for a cold path if the mask is set in one of `lanes`, whose bits are then in eax.
  ColdPath& BranchIfAny(const Ymm& mask, int lane_bytes, uint32_t lanes) {
    lane_bytes == 8 ? a_.vmovmskpd(eax, mask) : a_.vmovmskps(eax, mask);
    a_.and_(eax, lanes);
    ColdPath& path = cold_paths_.emplace_back();
    a_.jnz(path.entry);
    return path;
  }

  void EmitFailIf(const Node& node) {
    const Ymm mask = registers_.Use(node.operands[0]);
    const Ymm shown = registers_.Use(node.operands[1]);
    BranchIfAny(mask, 8, node.imm).emit = [this, shown, status = node.payload](const ColdPath&) {
      a_.vmovaps(a_.ptr[StackFrame::ExchangeAddress(0)], shown);
      a_.bsf(eax, eax);
      a_.mov(rax, a_.ptr[StackFrame::ExchangeAddress(0) + rax * 8]);
      a_.mov(a_.ptr[a_.rdi + offsetof(KernelArguments, offending_value)], rax);
      a_.mov(eax, status);
      a_.jmp(frame_.exit());
    };
  }

  void EmitCallWhere(const Node& node) {
    std::array<Ymm, 4> in = {Ymm(), Ymm(), Ymm(), Ymm()};
    for (size_t i = 0; i < in.size(); ++i) in[i] = registers_.Use(node.operands[i]);
    const Ymm to = registers_.CanOverwrite(node.operands[2])
                       ? registers_.DefineOver(node.operands[2])
                       : registers_.Define();
    ColdPath& path = BranchIfAny(in[3], node.bytes, 0xFF);
    Move(to, in[2]);
    a_.L(path.resume);
    makes_calls_ = true;
    path.emit = [this, in, to, call = node.payload](const ColdPath& self) {
      for (int i = 0; i < StackFrame::kExchangeVectors; ++i) {
        a_.vmovaps(a_.ptr[StackFrame::ExchangeAddress(i)], in[i]);
      }
      a_.mov(a_.ecx, call);
      a_.call(call_gate_);
      a_.vmovaps(to, a_.ptr[StackFrame::ExchangeAddress(2)]);
      a_.jmp(self.resume);
    };
  }

  // Calls EvaluateLanes on the lanes in eax and the call in ecx, and keeps every other register.
  void EmitCallGate() {
    const std::array saved = {a_.rdx, a_.rsi, a_.rdi, a_.r8, a_.r9, a_.r10, a_.r11};
    const int vector_bytes = kRegisters * kVectorBytes;
    const int pushed_bytes = 8 * (std::ssize(saved) + 1);  // A multiple of the alignment.
    a_.L(call_gate_);
    for (const Xbyak::Reg64& gpr : saved) a_.push(gpr);
    a_.lea(a_.rdi, a_.ptr[StackFrame::ExchangeAddress(0) + pushed_bytes]);
    a_.sub(rsp, vector_bytes);
    for (int i = 0; i < kRegisters; ++i) {
      a_.vmovaps(a_.ptr[rsp + i * kVectorBytes], Ymm(i));
    }
    a_.vzeroupper();
    a_.mov(a_.esi, eax);
    a_.mov(a_.edx, a_.ecx);
    a_.mov(rax, reinterpret_cast<uintptr_t>(&EvaluateLanes));
    a_.call(rax);
    for (int i = 0; i < kRegisters; ++i) {
      a_.vmovaps(Ymm(i), a_.ptr[rsp + i * kVectorBytes]);
    }
    a_.add(rsp, vector_bytes);
    for (auto gpr = saved.rbegin(); gpr != saved.rend(); ++gpr) a_.pop(*gpr);
    a_.ret();
  }

  const Program& program_;
  Assembler a_;
  Liveness liveness_;
  StackFrame frame_;
  RegisterFile registers_;
  std::deque<ColdPath> cold_paths_;
  Label call_gate_;
  bool makes_calls_ = false;
};

}  // namespace

Code EmitCode(const Program& program) { return Emitter(program).Run(); }

}  // namespace runir::jit::vec
