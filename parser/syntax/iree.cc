// IREE's util, hal and check dialects.
#include <algorithm>

#include "parser/syntax/common.h"

namespace runir::parser {
namespace {

ir::Type HalType(OpParser& p, std::string_view name) {
  return p.make().Named(ir::TypeKind::kOpaque, name);
}

// The first form was `(` uses `)` `:` types.
void ParseBarrier(OpParser& p, OpDraft& op) {
  if (!p.At('(')) return ParseForwarding(p, op);
  op.operands = p.ParseUses('(', ')');
  p.ParseAttributes(op);
  if (p.Accept(':')) p.ParseTypesOf(op.operands);
  for (const Use& use : op.operands) op.results.push_back(use.type);
}

void ParseUnfoldableConstant(OpParser& p, OpDraft& op) {
  ParseConstant(p, op);
  if (p.Accept("->")) op.results = {p.ParseType()};
}

// (use (range | `[` ranges `]`))+ `:` types
void ParseAssume(OpParser& p, OpDraft& op) {
  std::vector<ir::Attribute> assumptions;
  p.ParseList([&] {
    op.Add(p.ParseUse());
    std::vector<ir::Attribute> ranges;
    const auto parse_range = [&] {
      ranges.push_back(p.ParseDialectAttribute("util.int.assumption"));
    };
    p.At('[') ? p.ParseList('[', ']', parse_range) : parse_range();
    assumptions.push_back(p.make().Array(ranges));
  });
  op.Set("assumptions", p.make().Array(assumptions));
  p.Expect(':');
  p.ParseTypesOf(op.operands);
  for (const Use& use : op.operands) op.results.push_back(use.type);
  p.ParseAttributes(op);
}

// use `:` type `as` type attributes
void ParseOptionalNarrow(OpParser& p, OpDraft& op) {
  ParseSameType(p, op);
  p.ExpectWord("as");
  op.Set("semantic_type", p.make().OfType(p.ParseType()));
  p.ParseAttributes(op);
}

// type `from` `[` values `]` `at` index `else` default attributes `:` type
void ParseUtilSwitch(OpParser& p, OpDraft& op) {
  const ir::Type type = p.ParseType();
  p.ExpectWord("from");
  const Uses values = p.ParseUses('[', ']', type);
  p.ExpectWord("at");
  op.Add(p.ParseUse(p.index_type()));
  p.ExpectWord("else");
  op.Add(p.ParseUse(type));
  op.Add(values);
  ParseResultOnly(p, op);
}

void ParseSizeOf(OpParser& p, OpDraft& op) {
  op.Set("sizedType", p.make().OfType(p.ParseType()));
  p.ParseAttributes(op);
  op.results = {p.index_type()};
}

void ParseCheckOk(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse(p.make().Scalar(kI32)));
  if (p.Accept(',')) op.Set("message", p.make().String(p.ParseString()));
  p.ParseAttributes(op);
}

// (`on` `(` affinity `)`)? (`wait` `(` fence `)` `=>`)?. Gives the fence.
Uses ParsePlacement(OpParser& p, OpDraft& op) {
  if (p.AcceptWord("on")) {
    p.Expect('(');
    op.Set("affinity", p.ParseAttribute());
    p.Expect(')');
  }
  if (!p.AcceptWord("wait")) return {};
  const Uses fence = p.ParseUses('(', ')', HalType(p, "hal.fence"));
  p.Expect("=>");
  return fence;
}

// placement `consume`? use offset? name? `:` type `->` (encoding `as`)? type extents
void ParseImport(OpParser& p, OpDraft& op) {
  const Uses fence = ParsePlacement(p, op);
  p.AcceptFlag(op, "consume");
  op.AddSegment(p.ParseUses());
  if (p.AcceptFlag(op, "offset", "byte_offset")) p.SkipBrackets();
  if (p.At('"')) op.Set("name", p.make().String(p.ParseString()));
  op.operand(0).type = ParseTrailingType(p, op);
  p.Expect("->");
  const ir::Type encoding = p.ParseType();
  op.Set("target_encoding", p.make().OfType(encoding));
  op.results = {p.AcceptWord("as") ? p.ParseType() : encoding};
  ParseExtents(p, op.operands);
  op.EndSegment();
  op.AddSegment(fence);
  p.ParseKeywordAttributes(op);
}

// placement use name? (`into` storage)? `:` (encoding `as`)? type extents `->` type
void ParseTensorExport(OpParser& p, OpDraft& op) {
  ParsePlacement(p, op);
  op.Add(p.ParseUse());
  if (p.At('"')) op.Set("name", p.make().String(p.ParseString()));
  // Where the result is stored does not change it.
  if (p.AcceptWord("into") && p.ParseUses().empty()) p.SkipBrackets();
  const ir::Type encoding = ParseTrailingType(p, op);
  op.Set("source_encoding", p.make().OfType(encoding));
  op.operands[0].type = p.AcceptWord("as") ? p.ParseType() : encoding;
  ParseExtents(p, op.operands);
  p.Expect("->");
  op.results = {p.ParseType()};
  p.ParseKeywordAttributes(op);
}

void UpgradeImport(OpParser& p, OpDraft& op) {
  if (op.segments.size() == 4) {
    if (op.segments[3] != 0) op.Set("byte_offset", p.make().Unit());
    op.operands.resize(op.operands.size() - op.segments[3]);
    op.segments.pop_back();
  }
  if (op.segments.empty() && !op.operands.empty())
    op.segments = {1, std::ssize(op.operands) - 1, 0};
}

void UpgradeExport(OpParser&, OpDraft& op) {
  if (op.segments.size() == 3) op.operands.resize(op.operands.size() - op.segments[2]);
  op.segments.clear();
}

// use `:` type extents `->` type extents
void ParseTensorCast(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.operands[0].type = ParseTrailingType(p, op);
  ParseExtents(p, op.operands);
  p.Expect("->");
  op.results = {ParseTypeWithExtents(p, op.operands)};
  p.ParseKeywordAttributes(op);
}

void UpgradeTensorCast(OpParser& p, OpDraft& op) {
  op.segments.clear();
  if (op.operand(0).type.is_shaped()) {
    op.name = "hal.tensor.export";
    op.Set("source_encoding", p.make().OfType(op.operands[0].type));
  } else if (!op.results.empty()) {
    op.Set("target_encoding", p.make().OfType(op.results[0]));
    UpgradeImport(p, op);
  }
}

// placement use `:` type extents (`to` | `from`) storage `:` type
void ParseAlias(OpParser& p, OpDraft& op) {
  const Uses fence = ParsePlacement(p, op);
  op.AddSegment(p.ParseUses());
  op.results = {op.operand(0).type = p.ParseColonType()};
  ParseExtents(p, op.operands);
  op.EndSegment();
  if (!p.AcceptWord("from")) p.ExpectWord("to");
  op.AddSegment(p.ParseTypedUses());
  op.AddSegment(fence);
  p.ParseKeywordAttributes(op);
}

// `join` `(` typed-uses `)` `=>` fence `:` type
void ParseTensorBarrier(OpParser& p, OpDraft& op) {
  op.operands = p.ParseClause("join");
  for (const Use& use : op.operands) op.results.push_back(use.type);
  p.Expect("=>");
  op.Add(p.ParseTypedUses());
  p.ParseKeywordAttributes(op);
}

// (`<` typed-use `>` | use `,`?) (`[`? index `]`?)? (`:` type)?
void ParseViewQuery(OpParser& p, OpDraft& op) {
  if (p.Accept('<')) {
    op.operands = p.ParseTypedUses();
    p.Expect('>');
  } else {
    op.Add(p.ParseUse(HalType(p, "hal.buffer_view")));
  }
  if (p.At('[') || p.At(',')) {
    const bool is_bracketed = p.Take(1) == "[";
    op.Set("index", p.make().Int(p.ParseInteger(), kIndex));
    if (is_bracketed) p.Expect(']');
  }
  p.ParseAttributes(op);
  op.results = {p.Accept(':') ? p.ParseType() : p.index_type()};
  p.ParseKeywordAttributes(op);
}

// Clauses such as `device(%d : !hal.device)`, `<%f : !hal.fence>`, `until([%f])` and
// `flags("None")`, then any result.
void ParseHalClauses(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  while (p.At('<') || (!p.AtNewLine() && !p.PeekWord().empty() && !p.At("loc("))) {
    p.Take(p.PeekWord().size());
    if (!p.At("(%") && !p.At("([") && !p.At("<%")) {
      p.SkipBrackets();
      continue;
    }
    const char close = p.Take(1) == "(" ? ')' : '>';
    Uses uses = p.At('[') ? p.ParseUses('[', ']', HalType(p, "hal.fence")) : p.ParseUses();
    if (p.Accept(':')) p.ParseTypesOf(uses);
    op.Add(uses);
    p.Expect(close);
  }
  if (p.Accept(':')) op.results = {p.ParseType()};
  p.ParseAttributes(op);
}

// StableHLO's spelling: uses (`,` (value | name `=` number))* (`:` types)? attributes
void ParseBareExpectation(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  while (p.Accept(',')) {
    if (p.At("dense")) {
      op.Set("value", p.ParseAttribute());
    } else {
      p.ParseAttributes(op);
    }
  }
  p.ParseAttributes(op);
  if (!p.Accept(':')) return;
  const Types types = p.ParseTypes();
  for (size_t i = 0; i < op.operands.size(); ++i) {
    op.operands[i].type = types[std::min(i, types.size() - 1)];
  }
  p.ParseAttributes(op);
}

// (`<` device `>`)? `(` use (`,` (use | value | keyword number))* `)` attributes (`:` type)?
void ParseExpectation(OpParser& p, OpDraft& op) {
  if (p.At('%')) return ParseBareExpectation(p, op);
  if (p.At('<')) p.SkipBrackets();
  p.ParseList('(', ')', [&] {
    if (p.At('%')) {
      op.Add(p.ParseUse());
    } else if (p.At("atol") || p.At("rtol") || p.At("tolerance")) {
      const std::string_view name = p.ParseWord("a tolerance");
      op.Set(name, p.ParseAttributeOfType(p.make().Scalar(kF32)));
    } else if (p.AtInteger()) {
      op.Set("atol", p.ParseAttributeOfType(p.make().Scalar(kF32)));
    } else {
      op.Set("value", p.ParseAttribute());
    }
  });
  p.ParseAttributes(op);
  const ir::Attribute value = op.Find("value");
  const ir::Type type = value && !p.At(':') ? value.type() : p.ParseColonType();
  for (Use& use : op.operands) use.type = type;
  // tpp-mlir's ops of the same names have a type for each operand.
  if (op.operands.size() > 1 && p.Accept(',')) p.ParseTypesOf(std::span(op.operands).subspan(1));
}

void UpgradeExpectation(OpParser&, OpDraft& op) {
  op.Rename("tolerance", "atol");
  op.segments.clear();
  if (op.operand(0).type.name() == "hal.device") op.operands.erase(op.operands.begin());
}

}  // namespace

void AddIreeSyntax(SyntaxTable& table) {
  table.Add("util.", "optimization_barrier", ParseBarrier);
  table.Add("util.", "unfoldable_constant", ParseUnfoldableConstant);
  table.Add("util.", "assume.int", ParseAssume);
  table.Add("util.", "numeric.optional_narrow", ParseOptionalNarrow);
  table.Add("util.", "cast", ParseConversion);
  table.Add("util.", "null", ParseResultOnly);
  table.Add("util.", "align range.min range.max", ParseSameType);
  table.Add("util.", "switch", ParseUtilSwitch);
  table.Add("util.", "sizeof", ParseSizeOf);
  table.Add("util.", "status.check_ok", ParseCheckOk);
  table.Alias("util.do_not_optimize", "util.optimization_barrier");
  table.Alias("iree.do_not_optimize", "util.optimization_barrier");
  table.Alias("iree.unfoldable_constant", "util.unfoldable_constant");
  table.Move("iree_input.", "util.", "optimization_barrier null align");

  table.Add("hal.tensor.", "import", ParseImport, UpgradeImport);
  table.Add("hal.tensor.", "export", ParseTensorExport, UpgradeExport);
  table.Add("hal.tensor.", "alias transients", ParseAlias);
  table.Add("hal.tensor.", "barrier", ParseTensorBarrier);
  table.Add("hal.buffer_view.", "dim rank", ParseViewQuery);
  table.Add("hal.", "devices.get fence.create fence.signal fence.await", ParseHalClauses);
  table.Move("iree_input.", "hal.", "tensor.import tensor.export buffer_view.dim buffer_view.rank");
  for (const char* cast : {"hal.tensor.cast", "iree_input.cast.buffer_view_to_tensor",
                           "iree_input.cast.tensor_to_buffer_view"}) {
    table.Alias(cast, "hal.tensor.import", ParseTensorCast, UpgradeTensorCast);
  }

  table.Add("check.expect_", "true false all_true eq eq_const almost_eq almost_eq_const close sane",
            ParseExpectation, UpgradeExpectation);
}

}  // namespace runir::parser
