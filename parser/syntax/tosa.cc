// TOSA, whose ops share one custom form.
#include "parser/syntax/common.h"

namespace runir::parser {
namespace {

// `{` (name `=` (keyword | attribute))* `}`. Since TOSA 1.0, an enum is a bare keyword.
void ParseTosaDictionary(OpParser& p, OpDraft& op) {
  p.ParseList('{', '}', [&] {
    const std::string_view name = p.ParseKeyword("an attribute's name");
    if (!p.Accept('=')) return op.Set(name, p.make().Unit());
    const bool is_enum = p.AtKeyword() && p.PeekWord() != "loc" && p.PeekWord() != "unit";
    op.Set(name, is_enum ? p.make().String(p.ParseWord("a keyword")) : p.ParseAttribute());
  });
}

// uses (name `(` value `)` | name `<` keyword `>`)* dictionary? `:` function-type
void ParseTosaOp(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  while (!p.PeekWord().empty()) p.ParseKeywordClause(op);
  if (p.At('{')) ParseTosaDictionary(p, op);
  p.ParseAttributes(op);
  p.ParseSignature(op);
}

// use assignments? (`:` type)? (`(` types `)`)? (`->` types)? region (`else` region)?
void ParseTosaIf(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  Arguments arguments;
  if (p.At('(')) p.ParseAssignments(arguments, op.operands);
  if (p.Accept(':')) op.operands[0].type = p.ParseType();
  if (p.At('(')) {
    const int64_t start = p.offset();
    Types types;
    p.ParseList('(', ')', [&] { types.push_back(p.ParseType()); });
    p.SetTypes(std::span(op.operands).subspan(1), types, start);
  }
  op.results = p.ParseArrowTypes();
  // The regions name their arguments again, with labels.
  p.ParseRegion(op, {}, "tosa.yield");
  if (p.AcceptWord("else")) p.ParseRegion(op, {}, "tosa.yield");
  p.ParseAttributes(op);
}

void UpgradeTosaConstant(OpParser&, OpDraft& op) { op.Rename("values", "value"); }

}  // namespace

void AddTosaSyntax(SyntaxTable& table) {
  table.AddFamily("tosa.", {.parse = ParseTosaOp});
  table.Add("tosa.", "const const_shape", ParseTosaOp, UpgradeTosaConstant);
  table.Add("tosa.", "yield", ParseYield);
  table.Add("tosa.", "cond_if", ParseTosaIf).Holds("tosa.yield");
  table.Add("tosa.", "while_loop", ParseWhile).Holds("tosa.yield");
  table.Alias("tosa.div", "tosa.intdiv");
  table.Alias("tosa.int_div", "tosa.intdiv");
  table.Alias("tosa.reduce_prod", "tosa.reduce_product");
}

}  // namespace runir::parser
