// The vector ops that move data. vector.print is in arith.cc.
#include <algorithm>
#include <span>
#include <utility>

#include "parser/syntax/common.h"

namespace runir::parser {
namespace {

// (vector `,`)? use `[` indices `]` (`,` padding)? (`,` mask)? attributes `:` type `,` type
void ParseAccess(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  const bool is_write = op.operands.size() > 1;
  op.Add(p.ParseIndices());
  Uses others = p.Accept(',') ? p.ParseUses() : Uses();
  ir::Type whole = ParseTrailingType(p, op);
  p.Expect(',');
  ir::Type vector = p.ParseType();
  if (op.name == "vector.transfer_write") std::swap(whole, vector);
  op.operand(is_write ? 1 : 0).type = whole;
  if (is_write) op.operands[0].type = vector;
  // A map may permute the mask.
  for (Use& use : others) use.type = op.Find("permutation_map") ? ir::Type() : BoolLike(p, vector);
  if (!is_write && !others.empty()) others[0].type = ElementOf(op, whole);
  op.Add(others);
  if (!is_write) op.results = {vector};
  if (is_write && whole.is(ir::TypeKind::kTensor)) op.results = {whole};
}

void ParseVectorSplat(OpParser& p, OpDraft& op) {
  const Use value = p.ParseUse();
  ParseResultOnly(p, op);
  op.Add(value, ElementOf(op, op.results[0]));
}

// (value `,`)? use mixed-list attributes `:` type (`from` | `into`) type
void ParsePositioned(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  const bool is_insert = op.name == "vector.insert";
  op.Set("static_position", p.ParseMixedList('[', ']', op.operands));
  ir::Type part = ParseTrailingType(p, op);
  ir::Type whole = part;
  if (p.AcceptWord(is_insert ? "into" : "from")) {
    whole = p.ParseType();
  } else {
    // Until LLVM 18, an extraction gave only the type of its source.
    const size_t depth = std::min<size_t>(op.Find("static_position").AsInts().size(), whole.rank());
    const std::span<const int64_t> shape = whole.shape().subspan(depth);
    part = ElementOf(op, whole);
    if (!shape.empty()) part = p.make().Shaped(ir::TypeKind::kVector, shape, part);
  }
  op.operand(is_insert ? 1 : 0).type = whole;
  if (is_insert) op.operands[0].type = part;
  op.results = {is_insert ? whole : part};
}

void UpgradePositioned(OpParser&, OpDraft& op) { op.Rename("position", "static_position"); }

}  // namespace

void AddVectorSyntax(SyntaxTable& table) {
  table.Add("vector.", "load store transfer_read transfer_write", ParseAccess);
  table.Add("vector.", "broadcast shape_cast", ParseConversion);
  table.Add("vector.", "splat", ParseVectorSplat);
  table.Add("vector.", "extract insert", ParsePositioned, UpgradePositioned);
}

}  // namespace runir::parser
