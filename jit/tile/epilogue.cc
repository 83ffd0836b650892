#include "jit/tile/epilogue.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace runir::jit {
namespace {

using prim::Instruction;
using prim::ScalarOp;

class EpiloguePlanner {
 public:
  explicit EpiloguePlanner(const prim::Body& body)
      : body_(body), uses_(body.instructions.size()), homes_(body.instructions.size(), -1) {}

  std::optional<std::vector<EpilogueInstruction>> Plan() {
    for (const Instruction& instruction : body_.instructions) {
      for (const int32_t operand : instruction.operands) {
        if (operand >= 0) ++uses_[operand];
      }
    }
    for (const int32_t result : body_.results) ++uses_[result];
    for (int32_t id = 0; id < std::ssize(body_.instructions); ++id) {
      if (at(id).kind != Instruction::Kind::kAccumulator) continue;
      homes_[id] = 0;
      busy_[0] = true;
    }
    for (int32_t id = 0; id < std::ssize(body_.instructions) && fits_; ++id) Add(id);
    // Stores come last, since an output may be the memory of an input.
    for (size_t k = 0; k < body_.results.size() && fits_; ++k) {
      const int32_t id = body_.results[k];
      const int from = Fetch(id);
      fits_ &= at(id).type == kF32;
      code_.push_back(
          {.kind = EpilogueInstruction::Kind::kStore, .operands = {from}, .immediate = int64_t(k)});
      Release(id, from);
    }
    if (!fits_) return std::nullopt;
    return std::move(code_);
  }

 private:
  const Instruction& at(int32_t id) const { return body_.instructions[id]; }

  void Add(int32_t id) {
    const Instruction& instruction = at(id);
    switch (instruction.kind) {
      case Instruction::Kind::kConstant:
      case Instruction::Kind::kInput:
      case Instruction::Kind::kAccumulator:
        fits_ &= instruction.type == kF32;
        return;
      case Instruction::Kind::kApply:
        fits_ &= instruction.type == kF32 || prim::IsComparison(instruction.op);
        return AddApply(id);
      default:
        fits_ = false;
    }
  }

  void AddApply(int32_t id) {
    const Instruction& instruction = at(id);
    switch (instruction.op) {
      case ScalarOp::kAddF:
      case ScalarOp::kSubF:
      case ScalarOp::kMulF:
      case ScalarOp::kDivF:
      case ScalarOp::kFma:
      case ScalarOp::kPickGreaterF:
      case ScalarOp::kPickLessF:
      case ScalarOp::kEqF:
      case ScalarOp::kLtF:
      case ScalarOp::kLeF:
      case ScalarOp::kSelect:
        return Emit(id, instruction.op, instruction.operands);
      case ScalarOp::kUToF:  // Of a comparison, as nothing else here makes an integer.
        Emit(id, ScalarOp::kBitcast, instruction.operands);
        return ApplyConstant(id, ScalarOp::kAnd, 1.0F);
      case ScalarOp::kMaximumF:
      case ScalarOp::kMinimumF:
        return AddClamp(id);
      default:
        fits_ = false;
    }
  }

  // With the bound first, the hardware's pick passes a NaN through. It also passes -0 through a
  // floor of +0, which adding +0 then mends.
  void AddClamp(int32_t id) {
    const auto [value, bound, unused] = at(id).operands;
    const bool is_floor = at(id).op == ScalarOp::kMaximumF;
    const float limit = std::bit_cast<float>(static_cast<uint32_t>(at(bound).immediate));
    fits_ &= at(bound).kind == Instruction::Kind::kConstant && !std::isnan(limit) &&
             (limit != 0 || (is_floor && !std::signbit(limit)));
    Emit(id, is_floor ? ScalarOp::kPickGreaterF : ScalarOp::kPickLessF, {bound, value, -1});
    if (limit == 0) ApplyConstant(id, ScalarOp::kAddF, 0.0F);
  }

  void Emit(int32_t id, ScalarOp op, std::array<int32_t, 3> operands) {
    EpilogueInstruction applied = {.kind = EpilogueInstruction::Kind::kApply, .op = op};
    const int arity = static_cast<int>(3 - std::ranges::count(operands, -1));
    for (int k = 0; k < arity; ++k) applied.operands[k] = Fetch(operands[k]);
    for (int k = 0; k < arity; ++k) Release(operands[k], applied.operands[k]);
    applied.result = homes_[id] = Take();
    code_.push_back(applied);
  }

  void ApplyConstant(int32_t id, ScalarOp op, float value) {
    const int constant = Take();
    code_.push_back({.kind = EpilogueInstruction::Kind::kConstant,
                     .result = constant,
                     .immediate = std::bit_cast<uint32_t>(value)});
    code_.push_back({EpilogueInstruction::Kind::kApply, op, homes_[id], {homes_[id], constant}});
    busy_[constant] = false;
  }

  // Inputs and constants are loaded again for each use, so they hold no register in between.
  int Fetch(int32_t id) {
    if (homes_[id] >= 0) return homes_[id];
    const bool is_input = at(id).kind == Instruction::Kind::kInput;
    code_.push_back(
        {.kind = is_input ? EpilogueInstruction::Kind::kLoad : EpilogueInstruction::Kind::kConstant,
         .result = Take(),
         .immediate = at(id).immediate});
    return code_.back().result;
  }

  void Release(int32_t id, int held) {
    if (--uses_[id] == 0 || homes_[id] < 0) busy_[held] = false;
  }

  int Take() {
    const auto free = std::ranges::find(busy_, false);
    fits_ &= free != busy_.end();
    if (!fits_) return 0;
    *free = true;
    return static_cast<int>(free - busy_.begin());
  }

  const prim::Body& body_;
  std::vector<int> uses_;
  std::vector<int> homes_;
  std::array<bool, kEpilogueRegisters> busy_ = {};
  std::vector<EpilogueInstruction> code_;
  bool fits_ = true;
};

}  // namespace

std::optional<std::vector<EpilogueInstruction>> PlanEpilogue(const prim::Body& body) {
  return EpiloguePlanner(body).Plan();
}

}  // namespace runir::jit
