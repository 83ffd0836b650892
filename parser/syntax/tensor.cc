// The tensor dialect, and the ops that linalg had before it.
#include <algorithm>
#include <vector>

#include "parser/syntax/common.h"
#include "parser/syntax/shaped.h"

namespace runir::parser {

void ParseElementRead(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.Add(p.ParseIndices());
  op.operands[0].type = ParseTrailingType(p, op);
  op.results = {ElementOf(op, op.operands[0].type)};
}

void ParseSliceRead(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.EndSegment();
  p.AcceptWord("to");
  ParseSlice(p, op);
  op.operands[0].type = ParseTrailingType(p, op);
  p.ExpectWord("to");
  op.results = {p.ParseType()};
}

void ParseReassociation(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  if (!p.At('[')) p.FailExpected("the groups of dimensions, such as [[0, 1]]");
  op.Set("reassociation", p.ParseAttributeOfType({}));
  if (p.AcceptWord("output_shape")) {
    op.Set("static_output_shape", p.ParseMixedList('[', ']', op.operands));
  }
  op.operands[0].type = ParseTrailingType(p, op);
  ExpectArrow(p);
  op.results = {p.ParseType()};
}

void UpgradeOldReshape(OpParser& p, OpDraft& op) {
  if (op.results.size() == 1 && op.results[0].rank() > op.operand(0).type.rank()) {
    op.name = op.name.starts_with("tensor.") ? "tensor.expand_shape" : "memref.expand_shape";
  }
  std::vector<ir::Attribute> groups;
  for (const ir::Attribute group : op.Find("reassociation").AsArray()) {
    groups.push_back(group);
    if (!group.is(ir::AttributeKind::kAffineMap)) continue;
    Ints dims;
    for (const ir::AffineExpr* dim : group.AsAffineMap().results) dims.push_back(dim->value);
    groups.back() = p.make().Ints(dims);
  }
  op.Set("reassociation", p.make().Array(groups));
}

void ParseReshape(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.Add(p.ParseUses('(', ')'));
  ParseFunctional(p, op);
}

namespace {

void ParseEmpty(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses('(', ')', p.index_type());
  ParseResultOnly(p, op);
}

void ParseInitTensor(OpParser& p, OpDraft& op) {
  op.Set("static_sizes", p.ParseMixedList('[', ']', op.operands));
  ParseResultOnly(p, op);
}

void UpgradeInitTensor(OpParser& p, OpDraft& op) {
  UpgradeMixedList(p, op, "static_sizes", std::ssize(op.operands));
  const std::vector<int64_t> sizes = op.Remove("static_sizes").AsInts();
  if (op.results.size() == 1 && !std::ranges::equal(sizes, op.results[0].shape())) {
    Lexer::Fail(op.offset, "these sizes are not those of {}", op.results[0].text());
  }
}

// scalar `into` use `[` indices `]` attributes `:` type
void ParseInsert(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  p.ExpectWord("into");
  op.Add(p.ParseUse());
  op.Add(p.ParseIndices());
  ParseResultOnly(p, op);
  op.operands[0].type = ElementOf(op, op.results[0]);
  op.operands[1].type = op.results[0];
}

// use `into` use slice attributes `:` type `into` type
void ParseParallelInsertSlice(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  p.ExpectWord("into");
  op.Add(p.ParseUse());
  op.segments = {1, 1};
  ParseSlice(p, op);
  op.operands[0].type = ParseTrailingType(p, op);
  p.ExpectWord("into");
  op.operands[1].type = p.ParseType();
}

void ParseInsertSlice(OpParser& p, OpDraft& op) {
  ParseParallelInsertSlice(p, op);
  op.results = {op.operands[1].type};
}

void ParseFromElements(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  ParseResultOnly(p, op);
  for (Use& use : op.operands) use.type = ElementOf(op, op.results[0]);
}

// use (`[` extents `]`)? attributes `:` type
void ParseSplat(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  if (p.At('[')) op.Add(p.ParseIndices());
  ParseResultOnly(p, op);
  op.operands[0].type = ElementOf(op, op.results[0]);
}

void ParseGenerate(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses(p.index_type());
  p.ParseRegion(op);
  ParseResultOnly(p, op);
}

// use `nofold`? `low` mixed-list `high` mixed-list region attributes `:` type `to` type
void ParsePad(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.EndSegment();
  if (!p.AcceptFlag(op, "nofold")) p.AcceptFlag(op, "packing", "nofold");
  p.ExpectWord("low");
  op.Set("static_low", p.ParseMixedList('[', ']', op.operands));
  op.EndSegment();
  p.ExpectWord("high");
  op.Set("static_high", p.ParseMixedList('[', ']', op.operands));
  op.EndSegment();
  // LLVM 13 could name a tensor to hold the result.
  if (p.AcceptWord("into")) p.ParseUse();
  p.ParseRegion(op);
  op.operands[0].type = ParseTrailingType(p, op);
  p.ExpectWord("to");
  op.results = {p.ParseType()};
}

void UpgradePad(OpParser& p, OpDraft& op) {
  if (op.segments.size() == 4) {
    op.operands.resize(op.operands.size() - op.segments.back());
    op.segments.pop_back();
  }
  if (op.segments.size() != 3) return;
  UpgradeMixedList(p, op, "static_low", op.segments[1]);
  UpgradeMixedList(p, op, "static_high", op.segments[2]);
  const std::span<const ir::Op* const> ops = op.body().ops;
  if (!ops.empty() && ops.back()->name == "linalg.yield") Mutable(ops.back()).name = "tensor.yield";
}

// `dim` `(` integer `)` uses attributes `:` function-type
void ParseConcat(OpParser& p, OpDraft& op) {
  p.ExpectWord("dim");
  p.Expect('(');
  op.Set("dim", p.make().Int(p.ParseInteger()));
  p.Expect(')');
  ParseFunctional(p, op);
}

// (use `into`)? use `[` use `]` keyword `(` integers `)` `unique`? attributes `:` function-type
void ParseGatherOrScatter(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  if (p.AcceptWord("into")) op.Add(p.ParseUse());
  op.Add(p.ParseUses('[', ']'));
  const std::string_view keyword = op.name == "tensor.gather" ? "gather_dims" : "scatter_dims";
  p.ExpectWord(keyword);
  p.Expect('(');
  op.Set(keyword, p.ParseIntList());
  p.Expect(')');
  p.AcceptFlag(op, "unique");
  ParseFunctional(p, op);
}

// The standard dialect's `dim` and `rank` took memrefs too, and so did memref.dim take tensors.
void UpgradeShapeQuery(OpParser&, OpDraft& op) {
  const bool is_memref = op.operand(0).type.is(ir::TypeKind::kMemRef);
  if (op.name.ends_with("dim")) {
    op.name = is_memref ? "memref.dim" : "tensor.dim";
  } else {
    op.name = is_memref ? "memref.rank" : "tensor.rank";
  }
}

}  // namespace

void AddTensorSyntax(SyntaxTable& table) {
  table.Add("tensor.", "empty", ParseEmpty);
  table.Add("tensor.", "cast bitcast", ParseConversion);
  table.Add("tensor.", "dim rank", ParseShapeQuery);
  table.Add("memref.", "dim rank", ParseShapeQuery, UpgradeShapeQuery);
  table.Add("tensor.", "extract", ParseElementRead);
  table.Add("tensor.", "insert", ParseInsert);
  table.Add("tensor.", "extract_slice", ParseSliceRead, UpgradeSlice);
  table.Add("tensor.", "insert_slice", ParseInsertSlice, UpgradeSlice);
  table.Add("tensor.", "parallel_insert_slice", ParseParallelInsertSlice, UpgradeSlice);
  table.Add("tensor.", "expand_shape collapse_shape", ParseReassociation);
  table.Add("tensor.", "reshape", ParseReshape);
  table.Add("tensor.", "from_elements", ParseFromElements);
  table.Add("tensor.", "splat", ParseSplat);
  table.Add("tensor.", "generate", ParseGenerate).Holds("tensor.yield");
  table.Add("tensor.", "pad", ParsePad, UpgradePad).Holds("tensor.yield");
  table.Add("tensor.", "yield", ParseYield);
  table.Add("tensor.", "concat", ParseConcat);
  table.Add("tensor.", "gather scatter", ParseGatherOrScatter);

  table.Move("", "memref.", "dim rank");
  table.Move("linalg.tensor_", "tensor.", "expand_shape collapse_shape");
  table.Alias("splat", "tensor.splat");
  table.Alias("subtensor", "tensor.extract_slice");
  table.Alias("subtensor_insert", "tensor.insert_slice");
  table.Alias("extract_element", "tensor.extract");
  table.Alias("tensor_cast", "tensor.cast");
  table.Alias("linalg.init_tensor", "tensor.empty", ParseInitTensor, UpgradeInitTensor);
  table.Alias("linalg.pad_tensor", "tensor.pad");
  table.Alias("linalg.tensor_reshape", "tensor.collapse_shape", nullptr, UpgradeOldReshape);
  table.Alias("scf.foreach_thread.parallel_insert_slice", "tensor.parallel_insert_slice");
}

}  // namespace runir::parser
