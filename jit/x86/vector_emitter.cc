#include "jit/x86/vector_emitter.h"

#include <array>
#include <cstddef>
#include <deque>
#include <functional>
#include <utility>

#include "jit/vector/kernel.h"
#include "jit/vector/liveness.h"
#include "jit/vector/scalar_call.h"
#include "jit/x86/register_file.h"
#include "jit/x86/shuffles.h"
#include "jit/x86/vector_instructions.h"
#include "runtime/error.h"

namespace runir::jit::vec {
namespace {

using Xbyak::Label;
using Xbyak::Opmask;
using Xbyak::Xmm;
using Xbyak::util::eax;
using Xbyak::util::rax;
using Xbyak::util::rsp;

// The vectors through which lanes pass to scalar code. See EvaluateLanes.
constexpr int kExchangeVectors = 3;

Xmm Low(const Xmm& vector) { return Xmm(vector.getIdx()); }

class Emitter {
 public:
  Emitter(Assembler& assembler, StackFrame& frame, const Program& program,
          std::span<const Xbyak::Reg64> gprs)
      : a_(assembler),
        frame_(frame),
        program_(program),
        unit_(program.unit),
        liveness_(program),
        cursors_(a_, frame, program, liveness_, gprs),
        registers_(a_, frame, cursors_, program, liveness_) {}

  int Run(CursorStarter start) {
    if (!program_.constants.empty()) frame_.PointAtPool();
    cursors_.Start(start);
    for (int position = 0; position < std::ssize(program_.schedule); ++position) {
      const Reg reg = program_.schedule[position];
      if (liveness_.IsDeferred(reg)) continue;
      registers_.BeginInstruction(position);
      EmitNode(program_.nodes[reg]);
      registers_.EndInstruction();
    }
    a_.xor_(eax, eax);
    if (!cold_paths_.empty()) a_.jmp(end_);
    for (ColdPath& path : cold_paths_) {
      a_.L(path.entry);
      path.emit(path);
    }
    if (makes_calls_) EmitCallGate();
    a_.L(end_);
    return cursors_.gpr_count();
  }

 private:
  // Code that is rarely run, and is therefore placed after the rest.
  struct ColdPath {
    Label entry;
    Label resume;
    std::function<void(const ColdPath&)> emit;
  };

  void EmitNode(const Node& node) {
    if (const Form form = FormOf(node.op); form != Form::kSpecial) {
      registers_.CacheSharedOperands();
      return form == Form::kMultiplyAdd ? EmitMultiplyAdd(node) : EmitRegular(node, form);
    }
    const int loop = static_cast<int>(node.payload);
    switch (node.op) {
      case Op::kShuffle: {
        const Xmm first = registers_.Use(node.operands[0]);
        const Xmm second = registers_.Use(node.operands[1]);
        return EmitShuffle(a_, frame_, program_.constants[node.payload], registers_.DefineApart(),
                           first, second);
      }
      case Op::kSelect:
        return EmitSelect(node);
      case Op::kMaskToLanes: {
        const Opmask from = registers_.UseMask(node.operands[0]);
        const Xmm to = registers_.Define();
        return node.bytes == 8 ? a_.vpmovm2q(to, from) : a_.vpmovm2d(to, from);
      }
      case Op::kLanesToMask: {
        const Xmm from = registers_.Use(node.operands[0]);
        const Opmask to = registers_.DefineMask();
        return node.bytes == 8 ? a_.vpmovq2m(to, from) : a_.vpmovd2m(to, from);
      }
      case Op::kCursor:
        return cursors_.Load(Low(registers_.Define()), node.cursor);
      case Op::kCopy: {
        const Xmm from = registers_.Use(node.operands[0]);
        return Move(registers_.Define(), from);
      }
      case Op::kLoad: {
        const Xbyak::RegExp from = AddressOf(node);
        return EmitLoad(a_, registers_.Define(), from, node.bytes);
      }
      case Op::kLoadLane:
        return EmitLoadLane(node);
      case Op::kLoadMasked: {
        const Opmask mask = registers_.UseMask(node.operands[1]);
        const Xbyak::Address from = a_.ptr[AddressOf(node)];
        return MoveElements(node, Packed(node, registers_.Define()) | mask | a_.T_z, from);
      }
      case Op::kStore:
        return EmitStore(node);
      case Op::kStoreMasked: {
        const Xmm value = registers_.Use(node.operands[0]);
        const Opmask mask = registers_.UseMask(node.operands[1]);
        return MoveElements(node, a_.ptr[AddressOf(node)] | mask, Packed(node, value));
      }
      case Op::kPrefetch:
        return a_.prefetcht0(a_.ptr[AddressOf(node)]);
      case Op::kFailIf:
        return EmitFailIf(node);
      case Op::kCallWhere:
        return EmitCallWhere(node);
      case Op::kLoopBegin:
        registers_.EnterLoop(loop);
        return cursors_.BeginLoop(loop);
      case Op::kLoopEnd:
        registers_.LeaveLoop(loop);
        return cursors_.EndLoop(loop);
      default:
        return EmitMaskLogic(node);
    }
  }

  void Move(const Xmm& to, const Xmm& from) {
    if (to.getIdx() != from.getIdx()) a_.vmovaps(to, from);
  }

  Xbyak::RegExp AddressOf(const Node& node) {
    const Place place = node.place();
    if (place.index != kNoReg) registers_.LoadLane(rax, place.index, place.index_lane);
    return cursors_.AddressOf(place);
  }

  // Calls `emit` with the first `bytes` of a value, in memory if that is where it is.
  void WithOperand(Reg value, int bytes, absl::FunctionRef<void(const Xbyak::Operand&)> emit) {
    if (registers_.CanReadFromMemory(value, bytes))
      return emit(a_.ptr[registers_.AddressOf(value)]);
    emit(VectorRegister(registers_.Use(value).getIdx(), bytes));
  }

  void EmitRegular(const Node& node, Form form) {
    auto [first, m, unused, index] = node.operands;
    if (form == Form::kUnary) std::swap(first, m);
    if (form == Form::kCommutative && !registers_.IsInRegister(first)) std::swap(first, m);
    const Xmm in_register = first == kNoReg ? Xmm() : registers_.Use(first);
    const auto encode = [&](const Xbyak::Operand& operand) {
      if (unit_.has_masks() && GivesCondition(node.op)) {
        return Encode(a_, unit_, node, {registers_.DefineMask(), in_register, operand});
      }
      Encode(a_, unit_, node, {registers_.Define(), in_register, operand});
    };
    m == kNoReg ? encode(in_register) : WithOperand(m, MemoryBytes(node, unit_), encode);
  }

  void EmitSelect(const Node& node) {
    const auto [otherwise, chosen, condition, unused] = node.operands;
    if (!unit_.has_masks()) {
      const Xmm first = registers_.Use(otherwise);
      const Xmm last = registers_.Use(condition);
      return WithOperand(chosen, unit_.bytes(), [&](const Xbyak::Operand& m) {
        a_.vblendvps(registers_.Define(), first, m, last);
      });
    }
    const Opmask mask = registers_.UseMask(condition);
    const Xmm first = registers_.Use(otherwise);
    WithOperand(chosen, unit_.bytes(), [&](const Xbyak::Operand& m) {
      const Xmm to = registers_.Define() | mask;
      node.bytes == 8 ? a_.vblendmpd(to, first, m) : a_.vblendmps(to, first, m);
    });
  }

  void EmitMaskLogic(const Node& node) {
    const Opmask first = registers_.UseMask(node.operands[0]);
    const Opmask second = node.operands[1] == kNoReg ? first : registers_.UseMask(node.operands[1]);
    const Opmask to = registers_.DefineMask();
    // clang-format off
    switch (node.op) {
      case Op::kMaskAnd:      return a_.kandw(to, first, second);
      case Op::kMaskAndNot:   return a_.kandnw(to, first, second);
      case Op::kMaskOr:       return a_.korw(to, first, second);
      case Op::kMaskXor:      return a_.kxorw(to, first, second);
      case Op::kMaskNot:      return a_.knotw(to, first);
      case Op::kMaskJoin:     return a_.kunpckbw(to, second, first);
      case Op::kMaskHighHalf: return a_.kshiftrw(to, first, unit_.lanes / 2);
      default: FailInternal("vector op {} cannot be scheduled", static_cast<int>(node.op));
    }
    // clang-format on
  }

  // As much of a register as a value's elements take in memory.
  static Xmm Packed(const Node& access, const Xmm& vector) {
    return VectorRegister(vector.getIdx(), access.bytes * vector.getBit() / 32);
  }

  template <typename To, typename From>
  void MoveElements(const Node& access, const To& to, const From& from) {
    // clang-format off
    switch (access.bytes) {
      case 1:  return a_.vmovdqu8(to, from);
      case 2:  return a_.vmovdqu16(to, from);
      case 4:  return a_.vmovups(to, from);
      default: return a_.vmovupd(to, from);
    }
    // clang-format on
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
    const Xmm in_register = registers_.Use(first);
    if (!registers_.CanReadFromMemory(m, unit_.bytes())) registers_.Use(m);
    const bool in_place = registers_.CanOverwrite(target);
    const auto encode = [&](const Xmm& to, const Xbyak::Operand& operand) {
      Encode(a_, unit_, node, {to, in_register, operand, order});
    };
    if (in_place) {
      return WithOperand(m, unit_.bytes(), [&](const Xbyak::Operand& operand) {
        encode(registers_.DefineOver(target), operand);
      });
    }
    const Xmm to = registers_.DefineApart();
    registers_.CopyTo(to, target);
    WithOperand(m, unit_.bytes(), [&](const Xbyak::Operand& operand) { encode(to, operand); });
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
    const Xmm value = registers_.Use(node.operands[0]);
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
      default:
        return a_.vmovups(to, VectorRegister(value.getIdx(), node.bytes));
    }
  }

  // Sets eax to a bit for each lane where a condition holds, and to anything above those.
  void GetLanes(Reg condition, int lane_bytes) {
    if (unit_.has_masks()) return a_.kmovw(eax, registers_.UseMask(condition));
    const Xmm vector = registers_.Use(condition);
    lane_bytes == 8 ? a_.vmovmskpd(eax, vector) : a_.vmovmskps(eax, vector);
  }

  // Leaves for a cold path if eax has one of `lanes`, and then has only those.
  ColdPath& BranchIfAny(uint32_t lanes) {
    a_.and_(eax, lanes);
    ColdPath& path = cold_paths_.emplace_back();
    a_.jnz(path.entry);
    return path;
  }

  Xbyak::RegExp ExchangeAddress(int vector) {
    if (exchange_ < 0) exchange_ = frame_.Take(kExchangeVectors * kMostVectorBytes, unit_.bytes());
    return rsp + exchange_ + vector * kMostVectorBytes;
  }

  void EmitFailIf(const Node& node) {
    const Xmm shown = registers_.Use(node.operands[1]);
    GetLanes(node.operands[0], 8);
    BranchIfAny(node.imm).emit = [this, shown, status = node.payload](const ColdPath&) {
      a_.vmovaps(a_.ptr[ExchangeAddress(0)], shown);
      a_.bsf(eax, eax);
      a_.mov(rax, a_.ptr[ExchangeAddress(0) + rax * 8]);
      a_.mov(a_.ptr[a_.rdi + offsetof(KernelArguments, offending_value)], rax);
      a_.mov(eax, status);
      a_.jmp(end_);
    };
  }

  void EmitCallWhere(const Node& node) {
    std::array<Xmm, kExchangeVectors> in = {Xmm(), Xmm(), Xmm()};
    for (size_t i = 0; i < in.size(); ++i) in[i] = registers_.Use(node.operands[i]);
    GetLanes(node.operands[3], node.bytes);
    const Xmm to = registers_.CanOverwrite(node.operands[2])
                       ? registers_.DefineOver(node.operands[2])
                       : registers_.Define();
    ColdPath& path = BranchIfAny((1U << unit_.bytes() / node.bytes) - 1);
    Move(to, in[2]);
    a_.L(path.resume);
    makes_calls_ = true;
    path.emit = [this, in, to, call = node.payload](const ColdPath& self) {
      for (int i = 0; i < kExchangeVectors; ++i) a_.vmovaps(a_.ptr[ExchangeAddress(i)], in[i]);
      a_.mov(a_.ecx, call);
      a_.call(call_gate_);
      a_.vmovaps(to, a_.ptr[ExchangeAddress(2)]);
      a_.jmp(self.resume);
    };
  }

  // Calls EvaluateLanes on the lanes in eax and the call in ecx, and keeps every other register.
  void EmitCallGate() {
    const std::array saved = {a_.rdx, a_.rsi, a_.rdi, a_.r8, a_.r9, a_.r10, a_.r11};
    const int pushed_bytes = 8 * (std::ssize(saved) + 1);  // A multiple of the alignment.
    const int bytes = unit_.bytes();
    const int spilled_bytes = (unit_.registers + 1) * bytes;
    const auto vector_slot = [&](int i) { return a_.ptr[rsp + (i + 1) * bytes]; };
    const auto mask_slot = [&](int i) { return a_.ptr[rsp + 2 * i]; };
    a_.L(call_gate_);
    for (const Xbyak::Reg64& gpr : saved) a_.push(gpr);
    a_.lea(a_.rdi, a_.ptr[ExchangeAddress(0) + pushed_bytes]);
    a_.sub(rsp, spilled_bytes);
    for (int i = 0; i < unit_.registers; ++i) a_.vmovaps(vector_slot(i), VectorRegister(i, bytes));
    for (int i = 1; i <= unit_.mask_registers; ++i) a_.kmovw(mask_slot(i), Opmask(i));
    a_.vzeroupper();
    a_.mov(a_.esi, eax);
    a_.mov(a_.edx, a_.ecx);
    a_.mov(rax, reinterpret_cast<uintptr_t>(&EvaluateLanes));
    a_.call(rax);
    for (int i = 0; i < unit_.registers; ++i) a_.vmovaps(VectorRegister(i, bytes), vector_slot(i));
    for (int i = 1; i <= unit_.mask_registers; ++i) a_.kmovw(Opmask(i), mask_slot(i));
    a_.add(rsp, spilled_bytes);
    for (auto gpr = saved.rbegin(); gpr != saved.rend(); ++gpr) a_.pop(*gpr);
    a_.ret();
  }

  Assembler& a_;
  StackFrame& frame_;
  const Program& program_;
  const VectorUnit unit_;
  Liveness liveness_;
  Cursors cursors_;
  RegisterFile registers_;
  std::deque<ColdPath> cold_paths_;
  Label call_gate_;
  Label end_;
  int exchange_ = -1;  // Its offset in the frame, once it has one.
  bool makes_calls_ = false;
};

}  // namespace

int EmitProgram(Assembler& a, StackFrame& frame, const Program& program,
                std::span<const Xbyak::Reg64> gprs, CursorStarter start) {
  return Emitter(a, frame, program, gprs).Run(start);
}

}  // namespace runir::jit::vec
