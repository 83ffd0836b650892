#include "src/prim/body_builder.h"

#include <algorithm>
#include <utility>

#include "runtime/element_bits.h"
#include "src/prim/rewrite_rules.h"

namespace runir::prim {
namespace {

using Id = BodyBuilder::Id;
using Kind = Instruction::Kind;

}  // namespace

Id BodyBuilder::Add(Instruction instruction) {
  if (instruction.kind != Kind::kApply) return AddAsWritten(instruction);
  PutConstantLast(instruction);
  const Id simpler = SimplifyApply(instruction);
  return simpler != kNone ? simpler : AddAsWritten(instruction);
}

// A repeated check can never be the first to fail, so CSE applies to it too.
Id BodyBuilder::AddCheck(Instruction instruction, const Check& check) {
  const Id checked = instruction.operands[0];
  const bool always_passes = instruction.kind == Kind::kAssert
                                 ? ranges_[checked].is(-1)
                                 : ranges_[checked].IsIndexFor(instruction.immediate);
  if (always_passes) return checked;
  instruction.check = static_cast<int32_t>(body_.checks.size());
  const Id id = AddAsWritten(instruction);
  if ((*this)[id].check == instruction.check) body_.checks.push_back(check);
  return id;
}

Id BodyBuilder::AddAsWritten(const Instruction& instruction, std::optional<Range> range) {
  Instruction key = instruction;
  key.check = -1;
  PutConstantLast(key);
  const auto [entry, is_new] = ids_.try_emplace(key, static_cast<Id>(ranges_.size()));
  if (is_new) {
    ranges_.push_back(range ? *range : InferRange(instruction));
    body_.instructions.push_back(instruction);
  }
  return entry->second;
}

Id BodyBuilder::Constant(ElementType type, uint64_t bits) {
  return AddAsWritten({.type = type.signless(), .immediate = static_cast<int64_t>(bits)});
}

Id BodyBuilder::Float(ElementType type, double value) {
  return Constant(type, DoubleToBits(type, value));
}

Id BodyBuilder::Input(ElementType type, int64_t number) {
  return AddAsWritten({.kind = Kind::kInput, .type = type.signless(), .immediate = number});
}

Id BodyBuilder::Accumulator(ElementType type, int64_t number) {
  return AddAsWritten({.kind = Kind::kAccumulator, .type = type.signless(), .immediate = number});
}

Id BodyBuilder::Index(int axis) {
  return AddAsWritten({.kind = Kind::kIndex, .type = kI64, .immediate = axis});
}

Id BodyBuilder::Apply(ScalarOp op, Id a, Id b, Id c) {
  Instruction instruction{.kind = Kind::kApply, .op = op, .operands = {a, b, c}};
  instruction.type = IsComparison(op) ? kI1 : TypeOfLastOperand(instruction);
  return Add(instruction);
}

Id BodyBuilder::Convert(ScalarOp op, Id a, ElementType to) {
  if ((*this)[a].type == to) return a;
  return Add({.kind = Kind::kApply, .op = op, .type = to, .operands = {a, kNone, kNone}});
}

Id BodyBuilder::Reduce(ScalarOp op, Id a) {
  return AddAsWritten(
      {.kind = Kind::kReduce, .op = op, .type = (*this)[a].type, .operands = {a, kNone, kNone}});
}

std::vector<Id> BodyBuilder::Append(const Body& body, absl::FunctionRef<Id(Instruction&)> replace) {
  const size_t expected = ranges_.size() + body.instructions.size();
  body_.instructions.reserve(expected);
  ranges_.reserve(expected);
  ids_.reserve(expected);
  std::vector<Id> ids;
  ids.reserve(body.instructions.size());
  for (Instruction instruction : body.instructions) {
    instruction.RenumberOperands(ids);
    Id id = replace(instruction);
    if (id == kNone) {
      id = instruction.can_fail() ? AddCheck(instruction, body.checks[instruction.check])
                                  : Add(instruction);
    }
    ids.push_back(id);
  }
  std::vector<Id> results = body.results;
  for (Id& result : results) result = ids[result];
  return results;
}

std::vector<Id> BodyBuilder::Append(const Body& body) {
  return Append(body, [](Instruction&) { return kNone; });
}

Body BodyBuilder::Finish(std::span<const Id> results, std::vector<Id>* kept) {
  const std::vector<bool> live = LiveInstructions(body_, results);
  std::vector<int32_t> positions(live.size());
  int32_t count = 0;
  for (Id id = 0; id < std::ssize(live); ++id) {
    if (!live[id]) continue;
    body_.instructions[id].RenumberOperands(positions);
    body_.instructions[count] = body_.instructions[id];
    positions[id] = count++;
    if (kept != nullptr) kept->push_back(id);
  }
  body_.instructions.resize(count);
  for (const Id result : results) body_.results.push_back(positions[result]);
  return std::move(body_);
}

Range BodyBuilder::InferRange(const Instruction& instruction) const {
  const ElementType type = instruction.type;
  if (instruction.kind == Kind::kConstant) return Range::Exactly(type, instruction.immediate);
  if (instruction.kind == Kind::kIndex && !extents_.empty()) {
    return {0, extents_[instruction.immediate] - 1};
  }
  if (instruction.kind == Kind::kCheckIndex) {
    return ranges_[instruction.operands[0]].CheckedAgainst(instruction.immediate);
  }
  if (instruction.kind != Kind::kApply || type.is_float()) return Range::Any(type);
  return prim::RangeOf(instruction.op, type, TypeOfLastOperand(instruction),
                       RangesOfOperands(instruction));
}

OperandRanges BodyBuilder::RangesOfOperands(const Instruction& instruction) const {
  OperandRanges ranges;
  for (size_t i = 0; i < ranges.size() && instruction.operands[i] >= 0; ++i) {
    ranges[i] = ranges_[instruction.operands[i]];
  }
  return ranges;
}

ElementType BodyBuilder::TypeOfLastOperand(const Instruction& instruction) const {
  const auto [a, b, c] = instruction.operands;
  return (*this)[c >= 0 ? c : b >= 0 ? b : a].type;
}

// One order for the operands of a commutative op halves the cases that a rule must know.
void BodyBuilder::PutConstantLast(Instruction& instruction) const {
  if (instruction.kind != Kind::kApply || !IsCommutative(instruction.op)) return;
  const auto rank = [&](Id id) { return std::pair((*this)[id].kind == Kind::kConstant, id); };
  auto& [a, b, c] = instruction.operands;
  if (rank(a) > rank(b)) std::swap(a, b);
}

Id BodyBuilder::SimplifyApply(const Instruction& instruction) {
  const ElementType type = instruction.type;
  const auto is_constant = [&](Id id) { return id < 0 || (*this)[id].kind == Kind::kConstant; };
  if (std::ranges::all_of(instruction.operands, is_constant)) {
    const auto [a, b, c] = instruction.operands;
    const auto bits = [&](Id id) { return id < 0 ? 0 : (*this)[id].immediate; };
    return Constant(type, Evaluate(instruction.op, type, TypeOfLastOperand(instruction), bits(a),
                                   bits(b), bits(c)));
  }
  if (!TakesFloats(instruction.op)) {
    const int same = UnchangedOperand(instruction.op, RangesOfOperands(instruction));
    if (same >= 0) return instruction.operands[same];
    const Range range = InferRange(instruction);
    if (range.is_single()) return Constant(type, range.low & WidthMask(type.bits));
  }
  for (const RewriteRule& rule : RewriteRules()) {
    if (rule.pattern.op != instruction.op) continue;
    if (const Id rewritten = rule.TryOn(instruction, *this); rewritten != kNone) return rewritten;
  }
  return kNone;
}

}  // namespace runir::prim
