// Arithmetic: arith, math, index, ub, and the little of vector that prints.
#include <utility>

#include "parser/syntax/common.h"
#include "parser/verifier.h"

namespace runir::parser {
namespace {

constexpr std::string_view kIntPredicates[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                               "sge", "ult", "ule", "ugt", "uge"};
constexpr std::string_view kFloatPredicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                                 "one",   "ord", "ueq", "ugt", "uge", "ult",
                                                 "ule",   "une", "uno", "true"};
constexpr std::string_view kRoundingModes[] = {"to_nearest_even", "downward", "upward",
                                               "toward_zero", "to_nearest_away"};

// uses flags attributes `:` type. Gives the type, which the operands take.
ir::Type ParseFlaggedOperands(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  while (!p.At(':')) {
    if (p.AcceptWord("fastmath")) {
      op.Set("fastmath", p.ParseDialectAttribute("arith.fastmath"));
    } else if (p.AcceptWord("overflow")) {
      op.Set("overflowFlags", p.ParseDialectAttribute("arith.overflow"));
    } else if (p.At("to_") || p.At("toward_") || p.At("upward") || p.At("downward")) {
      op.Set("roundingmode", p.ParseEnum(kRoundingModes, "a rounding mode"));
    } else if (!p.AcceptFlag(op, "exact", "isExact") && !p.AcceptFlag(op, "nneg", "nonNeg")) {
      break;
    }
  }
  const ir::Type type = ParseTrailingType(p, op);
  for (Use& use : op.operands) use.type = type;
  return type;
}

void ParseElementwise(OpParser& p, OpDraft& op) { op.results = {ParseFlaggedOperands(p, op)}; }

void ParseTwoResults(OpParser& p, OpDraft& op) {
  const ir::Type type = ParseFlaggedOperands(p, op);
  op.results = {type, p.Accept(',') ? p.ParseType() : type};
}

void ParseClassification(OpParser& p, OpDraft& op) {
  op.results = {BoolLike(p, ParseFlaggedOperands(p, op))};
}

// The second operand has a type of its own.
void ParseIntegerPower(OpParser& p, OpDraft& op) {
  ParseElementwise(p, op);
  p.Expect(',');
  op.operand(1).type = p.ParseType();
}

void ParseCast(OpParser& p, OpDraft& op) {
  ParseFlaggedOperands(p, op);
  if (p.Accept(',')) op.operand(1).type = p.ParseType();
  p.ExpectWord("to");
  op.results = {p.ParseType()};
}

void ParseComparison(OpParser& p, OpDraft& op) {
  op.Set("predicate", ParsePredicate(p, op.name == "arith.cmpf"));
  p.Expect(',');
  ParseClassification(p, op);
}

// uses attributes `:` (condition-type `,`)? type
void ParseSelect(OpParser& p, OpDraft& op) {
  ir::Type type = ParseFlaggedOperands(p, op);
  const ir::Type condition = p.Accept(',') ? std::exchange(type, p.ParseType()) : p.bool_type();
  for (Use& use : op.operands) use.type = type;
  op.operand(0).type = condition;
  op.results = {type};
}

// value `to` `[` min `,` max `]`
void ParseClamp(OpParser& p, OpDraft& op) {
  const Use value = p.ParseUse();
  p.ExpectWord("to");
  const Uses bounds = p.ParseUses('[', ']');
  ParseElementwise(p, op);
  op.Add(value, op.results[0]);
  for (const Use& bound : bounds) op.Add(bound, op.results[0]);
}

void ParseIndexArithmetic(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses(p.index_type());
  p.ParseAttributes(op);
  op.results = {p.index_type()};
}

void ParseIndexComparison(OpParser& p, OpDraft& op) {
  op.Set("pred", p.ParseEnum(kIntPredicates, "a predicate"));
  op.operands = p.ParseUses('(', ')', p.index_type());
  p.ParseAttributes(op);
  op.results = {p.bool_type()};
}

void ParseIndexConstant(OpParser& p, OpDraft& op) {
  op.results = {op.name == "index.constant" ? p.index_type() : p.bool_type()};
  p.ParseAttributes(op);
  op.Set("value", p.ParseAttributeOfType(op.results[0]));
  p.ParseAttributes(op);
}

// attributes (`<` value `>`)? `:` type
void ParsePoison(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  if (p.At('<')) p.SkipBrackets();
  ParseResultOnly(p, op);
}

// (use `:` type)? (`str` string)? (`punctuation` `<` keyword `>`)?
void ParsePrint(OpParser& p, OpDraft& op) {
  op.operands = p.ParseTypedUses();
  while (true) {
    if (p.AcceptWord("str")) {
      op.Set("stringLiteral", p.make().String(p.ParseString()));
    } else if (p.AcceptWord("punctuation")) {
      op.Set("punctuation", p.ParseDialectAttribute("vector.punctuation"));
    } else {
      return p.ParseAttributes(op);
    }
  }
}

// The old standard dialect, and names that have changed since.
void AddOldNames(SyntaxTable& table) {
  table.Move("", "arith.",
             "addf subf mulf divf remf negf addi subi muli cmpi cmpf select index_cast trunci "
             "sitofp uitofp fptosi fptoui bitcast maxsi maxui minsi minui");
  table.Move("", "math.",
             "absf copysign atan atan2 cos exp exp2 expm1 log log10 log1p log2 powf "
             "rsqrt sin sqrt tanh");
  constexpr std::pair<const char*, const char*> kRenamed[] = {
      {"divi_signed", "arith.divsi"},
      {"divi_unsigned", "arith.divui"},
      {"remi_signed", "arith.remsi"},
      {"remi_unsigned", "arith.remui"},
      {"ceildivi_signed", "arith.ceildivsi"},
      {"floordivi_signed", "arith.floordivsi"},
      {"and", "arith.andi"},
      {"or", "arith.ori"},
      {"xor", "arith.xori"},
      {"shift_left", "arith.shli"},
      {"shift_right_signed", "arith.shrsi"},
      {"shift_right_unsigned", "arith.shrui"},
      {"sexti", "arith.extsi"},
      {"zexti", "arith.extui"},
      {"fpext", "arith.extf"},
      {"fptrunc", "arith.truncf"},
      {"maxf", "arith.maximumf"},
      {"minf", "arith.minimumf"},
      {"arith.maxf", "arith.maximumf"},
      {"arith.minf", "arith.minimumf"},
      {"arith.addui_carry", "arith.addui_extended"},
      {"ceilf", "math.ceil"},
      {"floorf", "math.floor"},
      {"fmaf", "math.fma"},
      {"math.abs", "math.absf"},
  };
  for (const auto& [spelling, name] : kRenamed) table.Alias(spelling, name);
}

void VerifyConstant(const ir::Module&, const ir::Op& op) {
  const ir::Attribute value = op.attribute("value");
  if (!value.type()) FailOp(op, "needs a value with a type, but has {}", value.ToString());
  VerifyTypes(op, op.results, "results", Types{value.type()}, "those of its value");
}

}  // namespace

ir::Attribute ParsePredicate(OpParser& p, bool of_floats) {
  return of_floats ? p.ParseEnum(kFloatPredicates, "a predicate")
                   : p.ParseEnum(kIntPredicates, "a predicate");
}

void AddArithSyntax(SyntaxTable& table) {
  table.Add("arith.", "constant", ParseConstant).verify = VerifyConstant;
  table.Add("arith.", "cmpi cmpf", ParseComparison);
  table.Add("arith.", "select", ParseSelect);
  table.Add("arith.", "addui_extended subui_extended mulsi_extended mului_extended",
            ParseTwoResults);
  table.Add("arith.",
            "addf addi andi ceildivsi ceildivui divf divsi divui floordivsi flush_denormals "
            "maximumf maximumnumf maxnumf maxsi maxui minimumf minimumnumf minnumf minsi minui "
            "mulf muli negf ori remf remsi remui shli shrsi shrui subf subi xori",
            ParseElementwise);
  table.Add("arith.",
            "bitcast convertf extf extsi extui fptosi fptoui index_cast index_castui scaling_extf "
            "scaling_truncf sitofp truncf trunci uitofp",
            ParseCast);

  table.AddFamily("math.", {.parse = ParseElementwise});
  table.Add("math.", "isfinite isinf isnan isnormal", ParseClassification);
  table.Add("math.", "sincos", ParseTwoResults);
  table.Add("math.", "fpowi", ParseIntegerPower);
  table.Add("math.", "clampf", ParseClamp);

  table.Add("index.",
            "add and ceildivs ceildivu divs divu floordivs maxs maxu mins minu mul or rems remu "
            "shl shrs shru sizeof sub xor",
            ParseIndexArithmetic);
  table.Add("index.", "casts castu", ParseCast);
  table.Add("index.", "cmp", ParseIndexComparison);
  table.Add("index.", "constant bool.constant", ParseIndexConstant);

  table.Add("ub.", "poison", ParsePoison);
  table.Add("ub.", "unreachable", ParseYield);
  table.Add("vector.", "print", ParsePrint);
  AddOldNames(table);
}

}  // namespace runir::parser
