// Modules, functions, calls and branches.
#include <algorithm>
#include <vector>

#include "parser/syntax/common.h"
#include "parser/verifier.h"

namespace runir::parser {
namespace {

// symbol? (`attributes` dictionary)? region
void ParseModuleOp(OpParser& p, OpDraft& op) {
  if (p.At('@')) ParseDefinedSymbol(p, op);
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op);
}

void UpgradeModule(OpParser& p, OpDraft& op) {
  if (op.regions.size() == 1 && op.regions[0]->empty()) op.regions[0] = p.MakeRegion({}, {});
  if (op.regions.size() != 1 || !op.body().arguments.empty() || !op.results.empty()) {
    Lexer::Fail(op.offset, "a module needs one region, with no arguments, and has no results");
  }
}

// The types of a function's arguments or results, each with any attributes.
class Signature {
 public:
  const Types& types() const { return types_; }

  void Add(OpParser& p, ir::Type type, bool may_have_attributes) {
    types_.push_back(type);
    NamedAttributes entries;
    if (may_have_attributes && p.At('{')) p.ParseDictionary(entries);
    has_attributes_ |= !entries.empty();
    attributes_.push_back(p.make().Dictionary(entries));
  }

  void SetAttributes(OpParser& p, OpDraft& op, std::string_view name) const {
    if (has_attributes_) op.Set(name, p.make().Array(attributes_));
  }

 private:
  Types types_;
  std::vector<ir::Attribute> attributes_;
  bool has_attributes_ = false;
};

// A type, or in IREE, the argument that the result is tied to.
ir::Type ParseResultType(OpParser& p, const Arguments& arguments) {
  if (!p.At('%')) return p.ParseType();
  const Use use = p.ParseUse();
  if (p.AcceptWord("as")) return p.ParseType();
  const auto* tied = std::ranges::find(arguments, use.name, &Argument::name);
  if (tied == arguments.end()) Lexer::Fail(use.offset, "%{} is not an argument", use.name);
  return tied->type;
}

// visibility? symbol `(` arguments `)` (`->` results)? (`attributes` dictionary)? region?
void ParseFunction(OpParser& p, OpDraft& op) {
  ParseVisibility(p, op);
  ParseDefinedSymbol(p, op);
  Arguments arguments;
  Signature inputs;
  Signature results;
  p.ParseList('(', ')', [&] {
    const bool is_named = p.At('%');
    if (is_named) arguments.push_back(p.ParseArgumentName());
    inputs.Add(p, is_named ? p.ParseColonType() : p.ParseType(), true);
    if (is_named) arguments.back().type = inputs.types().back();
    p.SkipLocation();
  });
  if (p.Accept("->")) {
    if (p.At('(')) {
      p.ParseList('(', ')', [&] { results.Add(p, ParseResultType(p, arguments), true); });
    } else {
      results.Add(p, ParseResultType(p, arguments), false);
    }
  }
  p.ParseKeywordAttributes(op);
  op.Set("function_type", p.make().OfType(p.make().FunctionType(inputs.types(), results.types())));
  inputs.SetAttributes(p, op, "arg_attrs");
  results.SetAttributes(p, op, "res_attrs");
  if (p.At('{') && !p.At("{-#")) {
    p.ParseRegion(op, arguments);
  } else {
    p.AddEmptyRegion(op);
  }
}

void UpgradeFunction(OpParser&, OpDraft& op) {
  if (!op.Find("function_type")) op.Rename("type", "function_type");
  if (op.regions.size() != 1 || !op.operands.empty() || !op.results.empty()) {
    Lexer::Fail(op.offset, "a function needs one region, and has no operands or results");
  }
}

void ParseInitializer(OpParser& p, OpDraft& op) {
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op, {}, "func.return");
}

void ParseCall(OpParser& p, OpDraft& op) {
  ParseSymbol(p, op, "callee");
  op.operands = p.ParseUses('(', ')');
  if (p.AcceptWord("vararg")) p.SkipBrackets();  // In the LLVM dialect, the callee's type.
  p.ParseAttributes(op);
  p.ParseSignature(op);
}

// IREE's results may name the operands that they are tied to.
void ParseUtilCall(OpParser& p, OpDraft& op) {
  ParseSymbol(p, op, "callee");
  op.operands = p.ParseUses('(', ')');
  p.ParseAttributes(op);
  p.Expect(':');
  p.Expect('(');
  p.ParseTypesOf(op.operands);
  p.Expect(')');
  p.Expect("->");
  Uses extents;
  op.results = ParseTiedResults(p, op, op.operands, extents);
}

// Ties say where a result may be stored, which does not change its value.
void UpgradeCall(OpParser&, OpDraft& op) { op.Remove("tied_operands"); }

void ParseIndirectCall(OpParser& p, OpDraft& op) {
  Use callee = p.ParseUse();
  op.operands = p.ParseUses('(', ')');
  p.ParseAttributes(op);
  p.ParseSignature(op);
  Types inputs;
  for (const Use& use : op.operands) inputs.push_back(use.type);
  callee.type = p.make().FunctionType(inputs, op.results);
  op.operands.insert(op.operands.begin(), callee);
}

void ParseFunctionConstant(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  ParseSymbol(p, op, "value");
  ParseResultOnly(p, op);
}

// The bare `constant` was every constant until LLVM 14, and is still that of a function.
void ParseBareConstant(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  (p.At('@') ? ParseFunctionConstant : ParseConstant)(p, op);
}

void UpgradeBareConstant(OpParser&, OpDraft& op) {
  if (!op.Find("value").is(ir::AttributeKind::kSymbol)) op.name = "arith.constant";
}

// (uses `:` types)? `to` types attributes
void ParseUnrealizedCast(OpParser& p, OpDraft& op) {
  op.operands = p.ParseTypedUses();
  p.ExpectWord("to");
  op.results = p.ParseTypes();
  p.ParseAttributes(op);
}

// block (`(` typed-uses `)`)?. Gives the number of operands.
int64_t ParseDestination(OpParser& p, OpDraft& op) {
  op.successors.push_back(p.ParseSuccessor());
  if (!p.Accept('(')) return 0;
  const Uses uses = p.ParseTypedUses();
  p.Expect(')');
  op.Add(uses);
  return std::ssize(uses);
}

void ParseBranch(OpParser& p, OpDraft& op) {
  ParseDestination(p, op);
  p.ParseAttributes(op);
}

void ParseConditionalBranch(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse(p.bool_type()));
  op.EndSegment();
  if (p.AcceptWord("weights")) p.SkipBrackets();
  for (int i = 0; i < 2; ++i) {
    p.Expect(',');
    op.segments.push_back(ParseDestination(p, op));
  }
  p.ParseAttributes(op);
}

// use `:` type `,` `[` `default` `:` destination (`,` integer `:` destination)* `]`
void ParseSwitch(OpParser& p, OpDraft& op) {
  const Use flag = p.ParseUse();
  op.Add(flag, p.ParseColonType());
  op.EndSegment();
  p.Expect(',');
  p.Expect('[');
  p.ExpectWord("default");
  p.Expect(':');
  op.segments.push_back(ParseDestination(p, op));
  Ints values;
  Ints sizes;
  while (p.Accept(',') && !p.At(']')) {
    values.push_back(p.ParseAttributeOfType(op.operand(0).type).AsInt());
    p.Expect(':');
    sizes.push_back(ParseDestination(p, op));
  }
  p.Expect(']');
  op.EndSegment();
  if (!values.empty()) op.Set("case_values", p.make().Ints(values));
  op.Set("case_operand_segments", p.make().Ints(sizes, kI32));
  p.ParseAttributes(op);
}

// LLVM 13 gave where each case's operands start, rather than how many they are.
void UpgradeSwitch(OpParser& p, OpDraft& op) {
  if (op.Find("case_operand_segments") || op.segments.size() != 3) return;
  const ir::Attribute offsets = op.Remove("case_operand_offsets");
  std::vector<int64_t> sizes = offsets ? offsets.AsInts() : std::vector<int64_t>();
  for (size_t i = 0; i < sizes.size(); ++i) {
    const uint64_t end = i + 1 < sizes.size() ? sizes[i + 1] : op.segments[2];
    sizes[i] = static_cast<int64_t>(end - sizes[i]);
  }
  op.Set("case_operand_segments", p.make().Ints(sizes, kI32));
}

void ParseAssert(OpParser& p, OpDraft& op) { op.Set("msg", ParseAssertion(p, op, p.bool_type())); }

void VerifyFunction(const ir::Module&, const ir::Op& op) {
  const ir::Type type = op.attribute("function_type").AsType();
  if (!type.is(ir::TypeKind::kFunction))
    FailOp(op, "needs a function type, but has {}", type.text());
  if (op.region().empty()) return;
  VerifyTypes(op, op.region().entry().arguments, "block arguments", type.inputs(), "its inputs");
}

void VerifyReturn(const ir::Module&, const ir::Op& op) {
  const ir::Op& function = *op.parent_op();
  if (function.name != "func.func") return;
  VerifyTypes(op, op.operands, "operands", function.attribute("function_type").AsType().results(),
              "the function's results");
}

void VerifyCall(const ir::Module& module, const ir::Op& op) {
  const ir::Function* callee = module.FindFunction(op.attribute("callee").AsSymbol(), &op);
  if (callee == nullptr || callee->is_cut) return;
  // LLVM's generic form hides a declaration's type, and IREE passes its imports further arguments.
  if (callee->body == nullptr && callee->op->spelling == "llvm.func") return;
  VerifyTypes(op, op.operands, "operands", callee->type.inputs(), "the callee's inputs");
  VerifyTypes(op, op.results, "results", callee->type.results(), "the callee's results");
}

void ExpectSuccessors(const ir::Op& op, size_t count) {
  if (op.successors.size() != count) {
    FailOp(op, "needs {} successors, but has {}", count, op.successors.size());
  }
}

void ExpectPasses(const ir::Op& op, int successor, ir::ValueSpan values) {
  if (op.successors[successor]->index == 0) FailOp(op, "cannot branch to the entry block");
  VerifyTypes(op, values, "successor operands", TypesOfValues(op.successors[successor]->arguments),
              "the block's arguments");
}

void VerifyBranch(const ir::Module&, const ir::Op& op) {
  ExpectSuccessors(op, 1);
  ExpectPasses(op, 0, op.operands);
}

void VerifyConditionalBranch(const ir::Module&, const ir::Op& op) {
  ExpectSuccessors(op, 2);
  ExpectPasses(op, 0, op.segment(1));
  ExpectPasses(op, 1, op.segment(2));
}

void VerifySwitch(const ir::Module&, const ir::Op& op) {
  const std::vector<int64_t> sizes = op.attribute("case_operand_segments").AsInts();
  const ir::Attribute values = op.Find("case_values");
  ExpectSuccessors(op, sizes.size() + 1);
  ExpectSuccessors(op, (values ? values.AsInts().size() : 0) + 1);
  ExpectPasses(op, 0, op.segment(1));
  ir::ValueSpan rest = op.segment(2);
  for (size_t i = 0; i < sizes.size(); ++i) {
    const ir::ValueSpan next = DropFront(op, rest, sizes[i], "case operands");
    ExpectPasses(op, i + 1, rest.first(sizes[i]));
    rest = next;
  }
}

}  // namespace

std::string_view PlainFunctionKeyword(std::string_view spelling) {
  return spelling == "func" || spelling == "builtin.func" ? "func" : "func.func";
}

void AddFuncSyntax(SyntaxTable& table) {
  table.Add("builtin.", "module", ParseModuleOp, UpgradeModule);
  table.Add("builtin.", "module_terminator", ParseYield);
  table.Add("builtin.", "unrealized_conversion_cast", ParseUnrealizedCast);
  table.Move("", "builtin.", "module module_terminator unrealized_conversion_cast");

  table.Add("func.", "func", ParseFunction, UpgradeFunction).Holds("func.return", VerifyFunction);
  table.Add("func.", "return", ParseYield).verify = VerifyReturn;
  table.Add("func.", "call", ParseCall, UpgradeCall).verify = VerifyCall;
  table.Add("func.", "call_indirect", ParseIndirectCall);
  table.Add("func.", "constant", ParseFunctionConstant);
  table.Move("", "func.", "func return call call_indirect");
  table.Alias("constant", "func.constant", ParseBareConstant, UpgradeBareConstant);
  table.Alias("builtin.func", "func.func");
  table.Move("util.", "func.", "func return");
  table.Move("ml_program.", "func.", "func return");
  table.Alias("ml_program.subgraph", "func.func");
  table.Alias("ml_program.output", "func.return");
  table.Alias("util.call", "func.call", ParseUtilCall);
  table.Add("util.", "initializer", ParseInitializer, UpgradeFunction).Holds("func.return");
  table.Alias("util.initializer.return", "func.return");

  table.Add("cf.", "br", ParseBranch).verify = VerifyBranch;
  table.Add("cf.", "cond_br", ParseConditionalBranch).verify = VerifyConditionalBranch;
  table.Add("cf.", "switch", ParseSwitch, UpgradeSwitch).verify = VerifySwitch;
  table.Add("cf.", "assert", ParseAssert);
  table.Move("", "cf.", "br cond_br switch assert");
}

}  // namespace runir::parser
