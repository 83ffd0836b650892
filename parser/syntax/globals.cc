// The globals of util, iree_input, ml_program, flow and TOSA, which all become util's.
#include "parser/syntax/common.h"

namespace runir::parser {
namespace {

// visibility? `mutable`? symbol, and then in any order: `mutable`, attributes, an initializer, and
// a type and a value. Each dialect and year has its own order.
void ParseGlobal(OpParser& p, OpDraft& op) {
  ParseVisibility(p, op);
  p.AcceptFlag(op, "mutable", "is_mutable");
  ParseDefinedSymbol(p, op);
  ir::Type type;
  while (true) {
    p.ParseAttributes(op);
    p.ParseKeywordAttributes(op);
    if (p.AcceptWord("initializer") || p.AcceptWord("init")) {
      p.Expect('(');
      ParseSymbol(p, op, "initializer");
      p.Expect(')');
    } else if (p.Accept('(')) {
      op.Set("initial_value", p.ParseAttribute());
      p.Expect(')');
    } else if (p.Accept(':')) {
      type = p.ParseType();
    } else if (p.Accept('=') || p.At("dense") || p.At("opaque") || p.AtInteger()) {
      op.Set("initial_value", p.ParseAttribute());
    } else if (!p.AcceptFlag(op, "mutable", "is_mutable")) {
      break;
    }
  }
  if (const ir::Attribute value = op.Find("initial_value"); !type && value) type = value.type();
  if (!type) p.FailExpected("':' and the global's type");
  op.Set("type", p.make().OfType(type));
}

void UpgradeGlobal(OpParser& p, OpDraft& op) {
  op.Rename("value", "initial_value");
  const ir::Attribute value = op.Find("initial_value");
  const ir::Attribute stated = op.Find("type");
  if (stated.is(ir::AttributeKind::kType) && stated.AsType().name() == "stream.timepoint") {
    return op.Set("initial_value", p.make().Int(0, kI1));
  }
  if (!value.is(ir::AttributeKind::kDialect) || value.dialect_name() != "util.uninitialized")
    return;
  const ir::Type type = op.Find("type").AsType();
  if (type.has_static_shape() && type.element()) {
    op.Set("initial_value", p.ElementsWithoutData(type));
  } else {
    op.Remove("initial_value");
  }
}

// (`ordering` `(` (`()` | uses) `->` type `)`)?. Gives the type of the token that the op makes.
ir::Type ParseOrdering(OpParser& p, OpDraft& op) {
  if (!p.AcceptWord("ordering")) return {};
  p.Expect('(');
  Uses tokens = p.At('(') ? p.ParseUses('(', ')') : p.ParseUses();
  p.Expect("->");
  const ir::Type token = p.ParseType();
  p.Expect(')');
  for (const Use& use : tokens) op.Add(use, token);
  return token;
}

// `immutable`? symbol ordering attributes `:` type attributes
void ParseGlobalLoad(OpParser& p, OpDraft& op) {
  p.AcceptFlag(op, "immutable", "is_immutable");
  ParseSymbol(p, op, "global");
  const ir::Type token = ParseOrdering(p, op);
  ParseResultOnly(p, op);
  if (token) op.results.push_back(token);
  p.ParseAttributes(op);
}

// (use `,` symbol | symbol (`=` | `,`) use) ordering attributes `:` type attributes
void ParseGlobalStore(OpParser& p, OpDraft& op) {
  if (p.At('@')) {
    ParseSymbol(p, op, "global");
    if (!p.Accept(',')) p.Expect('=');
    op.Add(p.ParseUse());
  } else {
    op.Add(p.ParseUse());
    p.Expect(',');
    ParseSymbol(p, op, "global");
  }
  if (const ir::Type token = ParseOrdering(p, op)) op.results = {token};
  op.operands[0].type = ParseTrailingType(p, op);
  p.ParseAttributes(op);
}

// A resource that is not constant may be written through what a load gives.
void UpgradeAccess(OpParser&, OpDraft& op) {
  op.Rename("variable", "global");
  if (op.name == "util.global.load" && !op.results.empty() &&
      op.results[0].name() == "stream.resource" && !op.results[0].text().ends_with("<constant>")) {
    op.name = "util.global.address";
  }
}

// TOSA's generic form names a variable by a string, and may state its shape apart from its type.
void UpgradeTosaVariable(OpParser& p, OpDraft& op) {
  op.Rename("name", op.name == "util.global" ? "sym_name" : "global");
  if (op.name == "util.global") op.Set("is_mutable", p.make().Unit());
  if (const ir::Attribute name = op.Find("global"); name.is(ir::AttributeKind::kString))
    op.Set("global", p.make().Symbol(name.AsString()));
  if (const ir::Attribute shape = op.Remove("var_shape")) {
    const std::vector<int64_t> stated = shape.AsInts();
    Ints extents(stated.begin(), stated.end());
    std::ranges::replace(extents, -1, ir::kDynamic);
    op.Set("type", p.make().OfType(
                       p.make().Shaped(ir::TypeKind::kTensor, extents, op.Find("type").AsType())));
  }
}

void ParseIndirectLoad(OpParser& p, OpDraft& op) {
  p.AcceptFlag(op, "immutable", "is_immutable");
  ParseConversion(p, op);
}

// value `,` address attributes `:` type `->` type
void ParseIndirectStore(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  op.operand(0).type = ParseTrailingType(p, op);
  p.Expect("->");
  op.operand(1).type = p.ParseType();
}

}  // namespace

void AddGlobalSyntax(SyntaxTable& table) {
  table.Add("util.", "global", ParseGlobal, UpgradeGlobal);
  table.Add("util.global.", "load address", ParseGlobalLoad, UpgradeAccess);
  table.Add("util.global.", "store", ParseGlobalStore, UpgradeAccess);
  table.Add("util.global.", "load.indirect", ParseIndirectLoad);
  table.Add("util.global.", "store.indirect", ParseIndirectStore);
  for (const char* old : {"iree_input.global", "iree.global", "flow.variable"}) {
    table.Alias(old, "util.global");
    table.Move(old, "util.global", ".load .store .address .load.indirect .store.indirect");
  }
  table.Alias("tosa.variable", "util.global", nullptr, UpgradeTosaVariable);
  for (const char* name : {"tosa.variable_read", "tosa.variable.read"})
    table.Alias(name, "util.global.load", nullptr, UpgradeTosaVariable);
  for (const char* name : {"tosa.variable_write", "tosa.variable.write"})
    table.Alias(name, "util.global.store", nullptr, UpgradeTosaVariable);
  table.Alias("ml_program.global", "util.global");
  table.Alias("ml_program.global_load", "util.global.load");
  table.Alias("ml_program.global_load_const", "util.global.load");
  table.Alias("ml_program.global_load_graph", "util.global.load");
  table.Alias("ml_program.global_store_graph", "util.global.store");
  table.Alias("ml_program.global_store", "util.global.store");
}

}  // namespace runir::parser
