#include "src/prim/body.h"

#include <algorithm>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "src/prim/builder_internal.h"

namespace runir::prim {
namespace {

using Kind = Instruction::Kind;

// `operands` are samples of their types, on which the builder's own checks can run.
bool HasRightTypes(const Instruction& instruction, std::span<const Scalar> operands) {
  const auto takes = [&](std::initializer_list<ElementType> types) {
    return std::ranges::equal(operands, types, {}, &Scalar::type);
  };
  switch (instruction.kind) {
    case Kind::kApply:
      if (!IsConversion(instruction.op))
        return ResultType(instruction.op, operands) == instruction.type;
      if (operands.size() != 1) return false;
      CheckConversion(instruction.op, operands[0].type(), instruction.type);
      return true;
    case Kind::kLoad:
    case Kind::kCheckIndex:
      return takes({kI64});
    case Kind::kAssert:
      return takes({kI1}) || takes({kI1, kI64});
    case Kind::kReduce:
      return takes({instruction.type});
    default:
      return operands.empty();
  }
}

}  // namespace

Error Check::ToError(int64_t value) const {
  std::string text = message;
  if (const size_t hole = text.find("{}"); hole != std::string::npos) {
    text.replace(hole, 2, std::to_string(value));
  }
  return {ErrorKind::kFault, std::move(text), origin};
}

std::string Body::ToString() const {
  constexpr const char* kKindNames[] = {"constant", "input",       "accumulator", "index",  "",
                                        "load",     "check_index", "assert",      "reduce "};
  std::string text;
  for (size_t position = 0; position < instructions.size(); ++position) {
    const Instruction& i = instructions[position];
    text += fmt::format("%{} = {}", position, kKindNames[static_cast<int>(i.kind)]);
    if (i.kind == Kind::kApply || i.kind == Kind::kReduce) {
      text += NameOf(i.op);
    } else if (i.kind == Kind::kConstant) {
      text += fmt::format(" {}", BitsToDouble(i.type, i.immediate));
    } else if (i.kind != Kind::kAssert) {
      text += fmt::format(" {}", i.immediate);
    }
    for (const int32_t operand : i.operands) {
      if (operand >= 0) text += fmt::format(" %{}", operand);
    }
    if (i.allows_fma) text += " allows_fma";
    text += fmt::format(" : {}\n", i.type.ToString());
  }
  text += "yield";
  for (const int32_t result : results) text += fmt::format(" %{}", result);
  return text + "\n";
}

void Body::Verify() const {
  for (int32_t position = 0; position < std::ssize(instructions); ++position) {
    const Instruction& instruction = instructions[position];
    std::vector<Scalar> operands;
    for (const int32_t operand : instruction.operands) {
      if (operand >= position)
        FailInternal("%{} uses %{} before it is computed", position, operand);
      if (operand >= 0) operands.push_back(Scalar::FromBits(instructions[operand].type, 0));
    }
    if (!HasRightTypes(instruction, operands)) FailInternal("%{} has the wrong types", position);
    const bool is_check =
        instruction.kind == Kind::kAssert || instruction.kind == Kind::kCheckIndex;
    if (instruction.can_fail() != is_check || instruction.check >= std::ssize(checks)) {
      FailInternal("%{} has the wrong check", position);
    }
  }
  for (const int32_t result : results) {
    if (result < 0 || result >= std::ssize(instructions))
      FailInternal("there is no %{} to yield", result);
  }
}

bool IsWidening(const Body& body, const Instruction& instruction) {
  if (!instruction.applies(ScalarOp::kConvertF)) return false;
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

}  // namespace runir::prim
