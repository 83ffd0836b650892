// Builds each rule's pattern with random types and constants, and wherever the rule then applies,
// evaluates the pattern and its replacement on special and on random values.
#include "src/prim/rewrite_rules.h"

#include <cmath>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/scalar_samples.h"

namespace runir::prim {
namespace {

class RuleTester {
 public:
  explicit RuleTester(const RewriteRule& rule) : rule_(rule) {
    for (const samples::TypedOp& op : samples::AllTypedOps()) forms_[op.op].push_back(op);
  }

  // The first counterexample, or "never applies", or nothing.
  std::string Run() {
    int applied = 0;
    for (int trial = 0; trial < 50'000 && applied < 300; ++trial) {
      BodyBuilder builder;
      variables_.clear();
      const Id before = Instantiate(builder, rule_.pattern, Pick(forms_[rule_.pattern.op]).result);
      if (before == BodyBuilder::kNone) continue;
      const Id after = rule_.TryOn(Instruction(builder[before]), builder);
      if (after == BodyBuilder::kNone) continue;
      ++applied;
      const Body body = builder.Finish(std::vector{before, after});
      body.Verify();
      for (int point = 0; point < 100; ++point) {
        if (!ResultsAgree(body)) return body.ToString();
      }
    }
    return applied == 0 ? "never applies" : "";
  }

 private:
  using Id = BodyBuilder::Id;

  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[random_() % choices.size()];
  }

  uint64_t Sample(ElementType type) {
    if (random_() % 3 == 0) return random_() & WidthMask(type.bits);
    if (random_() % 2 == 0 || !type.is_float()) return Pick(samples::EdgeBits(type));
    const int reach = Pick<int>({4, 30, 160, 1100});
    const int exponent = static_cast<int>(random_() % (2 * reach)) - reach;
    return DoubleToBits(type, Pick<double>({1, -1, 0, -0.0, 1, -1, NAN}) * std::ldexp(1, exponent));
  }

  // Gives kNone if the pattern cannot have this type.
  Id Instantiate(BodyBuilder& builder, const Pattern& pattern, ElementType type) {
    if (pattern.kind == Pattern::Kind::kNumber) {  // The rule must pass over a near miss.
      return builder.Constant(type, random_() % 4 == 0 ? Sample(type) : pattern.BitsAs(type));
    }
    if (pattern.kind == Pattern::Kind::kVariable) {
      const auto [entry, is_new] = variables_.try_emplace(pattern.variable);
      if (is_new) {
        entry->second = pattern.variable == 'c' ? builder.Constant(type, Sample(type))
                                                : builder.Input(type, pattern.variable);
      }
      return builder[entry->second].type == type ? entry->second : BodyBuilder::kNone;
    }
    std::vector<samples::TypedOp> forms = forms_[pattern.op];
    std::erase_if(forms, [&](const samples::TypedOp& form) { return form.result != type; });
    if (forms.empty()) return BodyBuilder::kNone;
    const samples::TypedOp form = Pick(forms);
    Instruction instruction{.kind = Instruction::Kind::kApply, .op = pattern.op, .type = type};
    for (int i = 0; i < form.arity(); ++i) {
      instruction.operands[i] = Instantiate(builder, pattern.operands[i], form.TypeOf(i));
      if (instruction.operands[i] == BodyBuilder::kNone) return BodyBuilder::kNone;
    }
    return builder.AddAsWritten(instruction);
  }

  bool ResultsAgree(const Body& body) {
    std::vector<uint64_t> values;
    for (const Instruction& i : body.instructions) {
      if (i.kind != Instruction::Kind::kApply) {
        values.push_back(i.kind == Instruction::Kind::kInput ? Sample(i.type) : i.immediate);
        continue;
      }
      const auto in = [&](int k) { return i.operands[k] < 0 ? 0 : values[i.operands[k]]; };
      const ElementType operand = body.instructions[i.operands[ArityOf(i.op) - 1]].type;
      values.push_back(Evaluate(i.op, i.type, operand, in(0), in(1), in(2)));
    }
    const ElementType type = body.instructions[body.results[0]].type;
    return type == body.instructions[body.results[1]].type &&
           samples::SameElement(type, values[body.results[0]], values[body.results[1]]);
  }

  const RewriteRule& rule_;
  std::map<ScalarOp, std::vector<samples::TypedOp>> forms_;
  std::map<char, Id> variables_;
  std::mt19937_64 random_{1};
};

TEST_CASE("each rewrite rule applies, and changes no value") {
  for (const RewriteRule& rule : RewriteRules()) {
    CAPTURE(rule.text);
    CHECK(RuleTester(rule).Run() == "");
  }
}

TEST_CASE("the rule tester catches rules that are nearly right") {
  const RewriteRule wrong[] = {{"addf(x, 0)", "x"},
                               {"subf(x, x)", "0"},
                               {"divf(x, c)", "mulf(x, divf(1, c))"},
                               {"convertf(convertf(x))", "convertf(x)"},
                               {"select(ltf(y, x), x, y)", "maximumf(x, y)"},
                               {"ltf(widen(x), c)", "ltf(x, convertf(c))"}};
  for (const RewriteRule& rule : wrong) {
    CAPTURE(rule.text);
    CHECK(RuleTester(rule).Run().find("yield") != std::string::npos);
  }
}

TEST_CASE("a malformed rule is an error") {
  CHECK_THROWS_AS(RewriteRule("addf(x)", "x"), Error);
  CHECK_THROWS_AS(RewriteRule("plus(x, 0)", "x"), Error);
  CHECK_THROWS_AS(RewriteRule("addf(x, z)", "x"), Error);
}

}  // namespace
}  // namespace runir::prim
