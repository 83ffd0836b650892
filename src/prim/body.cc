#include "src/prim/body.h"

#include "runtime/element_bits.h"

namespace runir::prim {

Error Check::ToError(int64_t value) const {
  std::string text = message;
  if (const size_t hole = text.find("{}"); hole != std::string::npos) {
    text.replace(hole, 2, std::to_string(value));
  }
  return {ErrorKind::kFault, std::move(text), origin};
}

std::string Body::ToString() const {
  using Kind = Instruction::Kind;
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
    text += fmt::format(" : {}\n", i.type.ToString());
  }
  text += "yield";
  for (const int32_t result : results) text += fmt::format(" %{}", result);
  return text + "\n";
}

}  // namespace runir::prim
