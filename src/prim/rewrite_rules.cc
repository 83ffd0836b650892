#include "src/prim/rewrite_rules.h"

#include <array>
#include <charconv>
#include <cmath>

#include "runtime/element_bits.h"

namespace runir::prim {

class PatternMatch {
 public:
  using Id = BodyBuilder::Id;

  explicit PatternMatch(BodyBuilder& builder) : builder_(builder) { ids_.fill(BodyBuilder::kNone); }

  ElementType TypeOf(char variable) const { return builder_[IdOf(variable)].type; }
  double constant() const { return BitsToDouble(TypeOf('c'), builder_[IdOf('c')].immediate); }

  bool BindOp(const Pattern& pattern, const Instruction& instruction) {
    const bool same_op = pattern.kind == Pattern::Kind::kWiden
                             ? IsWidening(builder_.body(), instruction)
                             : instruction.applies(pattern.op);
    if (!same_op) return false;
    for (size_t i = 0; i < pattern.operands.size(); ++i) {
      if (!Bind(pattern.operands[i], instruction.operands[i])) return false;
    }
    return true;
  }

  Id Build(const Pattern& pattern, ElementType type) {
    if (pattern.kind == Pattern::Kind::kVariable) return IdOf(pattern.variable);
    if (pattern.kind == Pattern::Kind::kNumber)
      return builder_.Constant(type, pattern.BitsAs(type));
    std::array<Id, 3> in = {BodyBuilder::kNone, BodyBuilder::kNone, BodyBuilder::kNone};
    for (size_t i = 0; i < pattern.operands.size(); ++i) {
      in[i] = Build(pattern.operands[i], IsComparison(pattern.op) ? TypeOf('x') : type);
    }
    return IsConversion(pattern.op) ? builder_.Convert(pattern.op, in[0], type)
                                    : builder_.Apply(pattern.op, in[0], in[1], in[2]);
  }

 private:
  Id IdOf(char variable) const { return ids_[Pattern::kVariables.find(variable)]; }

  bool Bind(const Pattern& pattern, Id id) {
    const Instruction& instruction = builder_[id];
    if (!pattern.operands.empty()) return BindOp(pattern, instruction);
    const bool is_constant = instruction.kind == Instruction::Kind::kConstant;
    if (pattern.kind == Pattern::Kind::kNumber) {
      // Some types lack even 0, and the nearest value is no match.
      return is_constant && instruction.immediate == pattern.BitsAs(instruction.type) &&
             (!instruction.type.is_float() ||
              BitsToDouble(instruction.type, instruction.immediate) == pattern.number);
    }
    if (pattern.variable == 'c' && !is_constant) return false;
    Id& bound = ids_[Pattern::kVariables.find(pattern.variable)];
    if (bound == BodyBuilder::kNone) bound = id;
    return bound == id;
  }

  BodyBuilder& builder_;
  std::array<Id, Pattern::kVariables.size()> ids_;
};

namespace {

bool HoldsExactly(ElementType type, double value) {
  return BitsToDouble(type, DoubleToBits(type, value)) == value;
}

bool ReciprocalIsExact(const PatternMatch& match) {
  int exponent = 0;
  const bool is_power_of_two = std::abs(std::frexp(match.constant(), &exponent)) == 0.5;
  const double reciprocal = 1 / match.constant();
  return is_power_of_two && std::isfinite(reciprocal) &&
         HoldsExactly(match.TypeOf('c'), reciprocal);
}

bool TypesAreEqual(const PatternMatch& match) { return match.TypeOf('x') == match.TypeOf('y'); }

bool ConstantFitsX(const PatternMatch& match) {
  return HoldsExactly(match.TypeOf('x'), match.constant());
}

ScalarOp ScalarOpNamed(std::string_view name) {
  for (int number = 0; number < kScalarOpCount; ++number) {
    if (NameOf(static_cast<ScalarOp>(number)) == name) return static_cast<ScalarOp>(number);
  }
  FailInternal("a rewrite rule names the unknown op '{}'", name);
}

bool SkipPrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Takes one expression off the front of `text`.
Pattern ParsePattern(std::string_view& text) {
  const std::string_view name = text.substr(0, text.find_first_of("(,)"));
  text.remove_prefix(name.size());
  Pattern pattern;
  if (SkipPrefix(text, "(")) {
    if (name == "widen") {
      pattern.kind = Pattern::Kind::kWiden;
    } else {
      pattern.op = ScalarOpNamed(name);
    }
    do {
      pattern.operands.push_back(ParsePattern(text));
    } while (SkipPrefix(text, ", "));
    if (SkipPrefix(text, ")") && std::ssize(pattern.operands) == ArityOf(pattern.op)) {
      return pattern;
    }
  } else if (name.size() == 1 && Pattern::kVariables.find(name) != std::string_view::npos) {
    return {.kind = Pattern::Kind::kVariable, .variable = name[0]};
  } else if (std::from_chars(name.data(), name.data() + name.size(), pattern.number).ec ==
             std::errc()) {
    return {.kind = Pattern::Kind::kNumber, .number = pattern.number};
  }
  FailInternal("a rewrite rule is malformed at '{}'", name);
}

}  // namespace

std::span<const RewriteRule> RewriteRules() {
  static const auto& rules = *new std::vector<RewriteRule>{
      {"mulf(x, 1)", "x"},
      {"addf(x, -0)", "x"},  // Adding +0 would turn -0 into +0.
      {"subf(x, 0)", "x"},
      {"divf(x, c)", "mulf(x, divf(1, c))", ReciprocalIsExact},
      {"convertf(widen(x))", "convertf(x)"},

      {"select(p, x, x)", "x"},
      {"select(xor(p, 1), x, y)", "select(p, y, x)"},
      {"select(ltf(y, x), x, y)", "pick_greater(x, y)"},
      {"select(ltf(x, y), x, y)", "pick_less(x, y)"},
      {"select(lef(x, 0), 0, x)", "maximumf(x, 0)"},  // ReLU.

      // torch-mlir guards attention with a comparison in f64, which would halve the lanes.
      {"eqf(widen(x), widen(y))", "eqf(x, y)", TypesAreEqual},
      {"ltf(widen(x), widen(y))", "ltf(x, y)", TypesAreEqual},
      {"lef(widen(x), widen(y))", "lef(x, y)", TypesAreEqual},
      {"eqf(widen(x), c)", "eqf(x, convertf(c))", ConstantFitsX},
      {"ltf(widen(x), c)", "ltf(x, convertf(c))", ConstantFitsX},
      {"lef(widen(x), c)", "lef(x, convertf(c))", ConstantFitsX},
      {"ltf(c, widen(x))", "ltf(convertf(c), x)", ConstantFitsX},
      {"lef(c, widen(x))", "lef(convertf(c), x)", ConstantFitsX},
  };
  return rules;
}

uint64_t Pattern::BitsAs(ElementType type) const {
  return type.is_float() ? DoubleToBits(type, number)
                         : static_cast<int64_t>(number) & WidthMask(type.bits);
}

RewriteRule::RewriteRule(std::string_view from, std::string_view to, Condition condition)
    : text(from),
      pattern(ParsePattern(from)),
      replacement(ParsePattern(to)),
      condition(condition) {}

BodyBuilder::Id RewriteRule::TryOn(const Instruction& instruction, BodyBuilder& builder) const {
  PatternMatch match(builder);
  if (!match.BindOp(pattern, instruction) || (condition != nullptr && !condition(match))) {
    return BodyBuilder::kNone;
  }
  return match.Build(replacement, instruction.type);
}

}  // namespace runir::prim
