#include "src/plan/fuse/body_builder.h"

#include <algorithm>
#include <cmath>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"

namespace runir::plan {

using Id = BodyBuilder::Id;

Id BodyBuilder::Constant(ElementType type, uint64_t bits) {
  return Leaf(Kind::kConstant, type, static_cast<int64_t>(bits));
}

Id BodyBuilder::Leaf(Kind kind, ElementType type, int64_t number) {
  return Add({.kind = kind, .type = type.signless(), .immediate = number});
}

Id BodyBuilder::Apply(ScalarOp op, ElementType type, Id a, Id b, Id c) {
  return Add({.kind = Kind::kApply, .op = op, .type = type, .operands = {a, b, c}});
}

Id BodyBuilder::Reduce(ScalarOp op, Id operand) {
  return Add(
      {.kind = Kind::kReduce, .op = op, .type = at(operand).type, .operands = {operand, -1, -1}});
}

std::vector<Id> BodyBuilder::Append(const Body& body, absl::FunctionRef<Id(Instruction&)> replace) {
  std::vector<Id> ids;
  ids.reserve(body.instructions.size());
  for (Instruction instruction : body.instructions) {
    for (int32_t& operand : instruction.operands) {
      if (operand >= 0) operand = ids[operand];
    }
    if (instruction.can_fail()) {
      body_.checks.push_back(body.checks[instruction.check]);
      instruction.check = static_cast<int32_t>(body_.checks.size()) - 1;
    }
    const Id replacement = replace(instruction);
    ids.push_back(replacement != kNone ? replacement : Add(instruction));
  }
  std::vector<Id> results;
  results.reserve(body.results.size());
  for (const int32_t result : body.results) results.push_back(ids[result]);
  return results;
}

Body BodyBuilder::Finish(std::span<const Id> results) const {
  const std::vector<bool> live = LiveInstructions(body_, results);
  std::vector<int32_t> positions(live.size());
  Body body;
  body.instructions.reserve(live.size());
  for (size_t id = 0; id < live.size(); ++id) {
    if (!live[id]) continue;
    positions[id] = static_cast<int32_t>(body.instructions.size());
    Instruction& instruction = body.instructions.emplace_back(body_.instructions[id]);
    for (int32_t& operand : instruction.operands) {
      if (operand >= 0) operand = positions[operand];
    }
    if (instruction.can_fail()) {
      body.checks.push_back(body_.checks[instruction.check]);
      instruction.check = static_cast<int32_t>(body.checks.size()) - 1;
    }
  }
  for (const Id result : results) body.results.push_back(positions[result]);
  return body;
}

Id BodyBuilder::Add(const Instruction& given) {
  Instruction instruction = given;
  auto& [a, b, c] = instruction.operands;
  if (instruction.kind == Kind::kApply && prim::ArityOf(instruction.op) == 2 &&
      prim::IsCommutative(instruction.op)) {
    // Constants go last, which halves the cases that a rule must know.
    const auto rank = [&](Id id) { return std::pair(at(id).kind == Kind::kConstant, id); };
    if (rank(a) > rank(b)) std::swap(a, b);
  }
  if (const Id simpler = Simplify(instruction); simpler != kNone) return simpler;
  const auto [entry, is_new] =
      ids_.try_emplace(instruction, static_cast<Id>(body_.instructions.size()));
  if (is_new) body_.instructions.push_back(instruction);
  return entry->second;
}

Id BodyBuilder::Simplify(const Instruction& instruction) {
  const auto [a, b, c] = instruction.operands;
  const auto is_constant = [&](Id id) { return id < 0 || at(id).kind == Kind::kConstant; };
  const auto bits = [&](Id id) { return id < 0 ? 0 : static_cast<uint64_t>(at(id).immediate); };
  if (instruction.kind == Kind::kAssert) return is_constant(a) && bits(a) != 0 ? a : kNone;
  if (instruction.kind == Kind::kCheckIndex) {
    return is_constant(a) && bits(a) < static_cast<uint64_t>(instruction.immediate) ? a : kNone;
  }
  if (instruction.kind != Kind::kApply) return kNone;

  if (is_constant(a) && is_constant(b) && is_constant(c)) {
    const ElementType last = at(c >= 0 ? c : b >= 0 ? b : a).type;
    return Constant(instruction.type, prim::Evaluate(instruction.op, instruction.type, last,
                                                     bits(a), bits(b), bits(c)));
  }
  switch (instruction.op) {
    case ScalarOp::kSelect:
      return SimplifySelect(instruction);
    case ScalarOp::kEqF:
    case ScalarOp::kLtF:
    case ScalarOp::kLeF:
      return NarrowComparison(instruction);
    case ScalarOp::kConvertF:
      if (at(a).type == instruction.type) return a;
      return IsWidening(body_, at(a)) ? Apply(instruction.op, instruction.type, at(a).operands[0])
                                      : kNone;
    default:
      if (b < 0 || c >= 0 || !is_constant(b)) return kNone;
      return instruction.type.is_float() ? SimplifyFloatIdentity(instruction)
                                         : SimplifyIntegerIdentity(instruction);
  }
}

Id BodyBuilder::SimplifyFloatIdentity(const Instruction& instruction) {
  const Id a = instruction.operands[0];
  const double value = *FloatConstant(instruction.operands[1]);
  switch (instruction.op) {
    case ScalarOp::kMulF:
      return value == 1 ? a : kNone;
    case ScalarOp::kAddF:  // Adding +0 is no identity: it turns -0 into +0.
      return value == 0 && std::signbit(value) ? a : kNone;
    case ScalarOp::kSubF:
      return value == 0 && !std::signbit(value) ? a : kNone;
    case ScalarOp::kDivF: {
      int exponent = 0;
      const bool is_power_of_two = std::abs(std::frexp(value, &exponent)) == 0.5;
      if (!is_power_of_two || std::abs(exponent) > 12) return kNone;
      const Id reciprocal = Constant(instruction.type, DoubleToBits(instruction.type, 1 / value));
      if (FloatConstant(reciprocal) != 1 / value) return kNone;
      return Apply(ScalarOp::kMulF, instruction.type, a, reciprocal);
    }
    default:
      return kNone;
  }
}

Id BodyBuilder::SimplifyIntegerIdentity(const Instruction& instruction) {
  const auto [a, b, c] = instruction.operands;
  const uint64_t value = at(b).immediate;
  const uint64_t all_ones = WidthMask(instruction.type.bits);
  switch (instruction.op) {
    case ScalarOp::kAddI:
    case ScalarOp::kSubI:
    case ScalarOp::kXor:
      return value == 0 ? a : kNone;
    case ScalarOp::kMulI:
      return value == 1 ? a : value == 0 ? b : kNone;
    case ScalarOp::kAnd:
      return value == all_ones ? a : value == 0 ? b : kNone;
    case ScalarOp::kOr:
      return value == all_ones ? b : value == 0 ? a : kNone;
    default:
      return kNone;
  }
}

Id BodyBuilder::SimplifySelect(const Instruction& select) {
  const auto [condition, yes, no] = select.operands;
  const Instruction test = at(condition);
  const auto [left, right, unused] = test.operands;
  if (test.kind == Kind::kConstant) return test.immediate != 0 ? yes : no;
  if (yes == no) return yes;
  if (Applies(test, ScalarOp::kXor) && at(right).kind == Kind::kConstant) {
    return Apply(ScalarOp::kSelect, select.type, left, no, yes);
  }
  if (Applies(test, ScalarOp::kLtF)) {
    if (left == no && right == yes) return Apply(ScalarOp::kPickGreaterF, select.type, yes, no);
    if (left == yes && right == no) return Apply(ScalarOp::kPickLessF, select.type, yes, no);
  }
  if (Applies(test, ScalarOp::kLeF) && left == no && right == yes) {  // ReLU: x <= 0 ? 0 : x.
    const std::optional<double> floor = FloatConstant(yes);
    if (floor && *floor == 0 && !std::signbit(*floor)) {
      return Apply(ScalarOp::kMaximumF, select.type, no, yes);
    }
  }
  return kNone;
}

// Compares in the narrow type where both sides came from it, or would survive a trip through it.
Id BodyBuilder::NarrowComparison(const Instruction& comparison) {
  const auto [a, b, c] = comparison.operands;
  const Id widened = IsWidening(body_, at(a)) ? a : IsWidening(body_, at(b)) ? b : kNone;
  if (widened == kNone) return kNone;
  const ElementType type = at(at(widened).operands[0]).type;
  const auto narrow = [&](Id id) {
    if (const std::optional<double> value = FloatConstant(id)) {
      const uint64_t bits = DoubleToBits(type, *value);
      return BitsToDouble(type, bits) == *value ? Constant(type, bits) : kNone;
    }
    const Id source = at(id).operands[0];
    return IsWidening(body_, at(id)) && at(source).type == type ? source : kNone;
  };
  const Id left = narrow(a);
  const Id right = narrow(b);
  return left == kNone || right == kNone ? kNone : Apply(comparison.op, kI1, left, right);
}

std::optional<double> BodyBuilder::FloatConstant(Id id) const {
  if (at(id).kind != Kind::kConstant) return std::nullopt;
  return BitsToDouble(at(id).type, at(id).immediate);
}

bool IsWidening(const Body& body, const Instruction& instruction) {
  if (!Applies(instruction, ScalarOp::kConvertF)) return false;
  const ElementType from = body.instructions[instruction.operands[0]].type;
  return instruction.type != from && FormatOf(instruction.type).Holds(FormatOf(from));
}

std::vector<bool> LiveInstructions(const Body& body, std::span<const int32_t> roots) {
  std::vector<bool> live(body.instructions.size());
  for (const int32_t root : roots) live[root] = true;
  for (size_t id = live.size(); id-- > 0;) {
    const Instruction& instruction = body.instructions[id];
    if (!live[id] && !instruction.can_fail()) continue;
    live[id] = true;
    for (const int32_t operand : instruction.operands) {
      if (operand >= 0) live[operand] = true;
    }
  }
  return live;
}

bool Contains(const Body& body, Kind kind) {
  return std::ranges::any_of(body.instructions,
                             [&](const Instruction& i) { return i.kind == kind; });
}

bool Contains(const Body& body, Kind kind, int64_t number) {
  return std::ranges::any_of(body.instructions, [&](const Instruction& i) {
    return i.kind == kind && i.immediate == number;
  });
}

Body AccumulatorBody(ElementType type) {
  return {.instructions = {{.kind = Kind::kAccumulator, .type = type}}, .results = {0}};
}

Body CopyBody(ElementType type) {
  return {.instructions = {{.kind = Kind::kInput, .type = type}}, .results = {0}};
}

}  // namespace runir::plan
