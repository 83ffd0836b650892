// The vector dialect. vector.print is in arith.cc.
#include <algorithm>
#include <span>
#include <utility>

#include "parser/syntax/format.h"
#include "parser/verifier.h"
#include "runtime/dims.h"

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
  // A map may permute the mask, and it has no axis for the lanes of a memref's vectors.
  if (!op.Find("permutation_map") && !ElementOf(op, whole).is_shaped() && vector.rank() > 0) {
    for (Use& use : others) use.type = BoolLike(p, vector);
  }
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

// A vector of the elements of `like`.
ir::Type VectorOf(OpParser& p, const OpDraft& op, const Ints& shape, ir::Type like) {
  return p.make().Shaped(ir::TypeKind::kVector, shape, ElementOf(op, like));
}

// The traits may be an alias.
void ParseContraction(OpParser& p, OpDraft& op) {
  for (const ir::NamedAttribute& entry : p.ParseAttribute().AsDictionary()) {
    op.Set(entry.name, entry.value);
  }
  ParseFormat(p, op, "%0 , %1 , %2 : :0 , :1 into :2 $like=2");
}

void ParseOuterProduct(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "%0 , %1 ?( , %2 )? : :0 , :1");
  Ints shape;
  for (const int i : {0, 1}) {
    for (const int64_t extent : op.operands[i].type.shape()) shape.push_back(extent);
  }
  op.results = {VectorOf(p, op, shape, op.operands[0].type)};
  if (op.operands.size() > 2) op.operands[2].type = op.results[0];
}

void ParseShuffle(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "%0 , %1 $ints=mask : :0 , :1");
  const ir::Type type = op.operands[0].type;
  Ints shape = {std::ssize(op.Find("mask").AsInts())};
  for (int axis = 1; axis < type.rank(); ++axis) shape.push_back(type.shape()[axis]);
  op.results = {VectorOf(p, op, shape, type)};
}

void ParseDeinterleave(OpParser& p, OpDraft& op) {
  ParseConversion(p, op);
  op.results = {op.results[0], op.results[0]};
}

void ParseToElements(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "%0 : :0");
  const ir::Type type = op.operands[0].type;
  op.results.assign(std::min(ElementCount(type.shape()), OpDraft::kMaxResults + 1),
                    ElementOf(op, type));
}

// mask (`,` passthru)? region attributes `:` type (`->` types)?. The region yields the results of
// its one op, unless it says otherwise.
void ParseMask(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  p.ParseRegion(op);
  op.operand(0).type = ParseTrailingType(p, op);
  op.results = p.ParseArrowTypes();

  if (op.regions[0]->empty()) op.regions[0] = p.MakeRegion({}, {});
  std::vector ops(op.body().ops.begin(), op.body().ops.end());
  if (!ops.empty() && ops.back()->name == "vector.yield") return;
  OpDraft yield = {.name = "vector.yield", .offset = op.offset};
  if (!ops.empty()) {
    for (const ir::Value* result : ops.back()->results) yield.Add(Use::Of(result));
  }
  ops.push_back(p.MakeOp(yield));
  op.body().ops = p.arena().Copy(ops);
}

void UpgradeVectorTranspose(OpParser&, OpDraft& op) { op.Rename("transp", "permutation"); }

}  // namespace

void AddVectorSyntax(SyntaxTable& table) {
  const auto add = [&](std::string_view names, SyntaxStep parse, SyntaxStep upgrade = nullptr) {
    table.Add("vector.", names, parse, upgrade);
  };
  add("bitcast type_cast", ParseConversion);
  // Since LLVM 24 the lists are outside the braces, with commas between them.
  add("extract_strided_slice", Format<"%0 $attributes ?( , $attributes , )? : :0 to $result">);
  add("interleave", Format<"%0 , %1 : :0 -> $result">);
  add("deinterleave", ParseDeinterleave);
  add("extractelement", Format<"%0 [ ?( %1 : :1 )? ] : :0 $element=0">);
  add("insertelement", Format<"%0 , %1 [ ?( %2 : :2 )? ] : :1 $like=1">);
  add("insert_strided_slice", Format<"%0 , %1 $attributes ?( , )? : :0 into :1 $like=1">);
  add("create_mask from_elements step", Format<"*0 : $result">);
  add("to_elements", ParseToElements);
  add("shuffle", ParseShuffle);
  add("transpose", Format<"%0 , $ints=permutation : :0 to $result">, UpgradeVectorTranspose);

  add("maskedload expandload", Format<"%0 [1] , %2 , %3 : :0 , :2 , :3 into $result">);
  add("maskedstore compressstore", Format<"%0 [1] , %2 , %3 : :0 , :2 , :3">);
  add("gather", Format<"%0 [1] [ %2 ] , %3 , %4 : :0 , :2 , :3 , :4 into $result">);
  add("scatter", Format<"%0 [1] [ %2 ] , %3 , %4 : :0 , :2 , :3 , :4 ?( -> $result )?">);
  add("constant_mask", Format<"$ints=mask_dim_sizes : $result">);

  add("fma", ParseSameType);
  add("contract", ParseContraction);
  add("outerproduct", ParseOuterProduct);
  add("reduction",
      Format<"$enum=kind , %0 ?( , %1 )? ?( fastmath $flags=fastmath )? : :0 into $result">);
  add("multi_reduction",
      Format<"$enum=kind , %0 ?( , %1 )? $attributes $ints=reduction_dims : :0 to $result">);
  add("scan", Format<"$enum=kind , %0 , %1 : :0 , :1 $like=0 $like=1">);
  table.AllowGuesses("vector.");

  add("load store transfer_read transfer_write", ParseAccess);
  add("broadcast shape_cast", ParseConversion);
  add("splat", ParseVectorSplat);
  add("extract insert", ParsePositioned, UpgradePositioned);
  add("yield", ParseYield);
  table.Add("vector.", "mask", ParseMask).Holds("vector.yield", VerifyAlternatives);
}

}  // namespace runir::parser
