// The exact rewrites of scalar expressions, as a table. A rule changes no value, though one NaN may
// become another. tests/prim/rewrite_rules_test.cc tries every row, so a new one needs no test.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "src/prim/body_builder.h"

namespace runir::prim {

// An expression such as "select(ltf(x, 0), 0, x)". It is made of:
// - ops, named as by NameOf, with the constant of a commutative op last;
// - widen(...), which is a convertf to a type that holds every value of the old one;
// - the variables x, y and p, which match anything, and c, which matches a constant;
// - numbers, of which 0 and -0 differ.
struct Pattern {
  enum class Kind : uint8_t { kOp, kWiden, kVariable, kNumber };
  static constexpr std::string_view kVariables = "xypc";

  Kind kind = Kind::kOp;
  ScalarOp op = ScalarOp::kConvertF;
  char variable = 0;
  double number = 0;
  std::vector<Pattern> operands;

  // Of a kNumber.
  uint64_t BitsAs(ElementType type) const;
};

// What a pattern's variables stand for.
class PatternMatch;

struct RewriteRule {
  using Condition = bool (*)(const PatternMatch& match);

  // The replacement has the type of what it replaces. A comparison in it is in the type of x.
  RewriteRule(std::string_view from, std::string_view to, Condition condition = nullptr);

  // Builds the replacement if the kApply `instruction`, whose operands are in `builder`, matches.
  // Otherwise gives kNone.
  BodyBuilder::Id TryOn(const Instruction& instruction, BodyBuilder& builder) const;

  std::string_view text;  // Of the pattern.
  Pattern pattern;
  Pattern replacement;
  Condition condition;
};

// The first that matches applies. The identities of integers are not here: they follow from ranges.
std::span<const RewriteRule> RewriteRules();

}  // namespace runir::prim
