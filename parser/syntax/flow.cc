// IREE's flow dialect. A type may be followed by its dynamic extents, which are operands too.
#include "parser/syntax/common.h"

namespace runir::parser {
namespace {

// `:` type extents, for the operand at `index`. The extents make a segment.
void ParseOperandType(OpParser& p, OpDraft& op, int index) {
  p.ParseAttributes(op);
  p.Expect(':');
  const ir::Type type = ParseTypeWithExtents(p, op.operands);
  op.operand(index).type = type;
  op.EndSegment();
}

void ParseTiedResultType(OpParser& p, OpDraft& op) {
  op.results.push_back(ParseTypeWithExtents(p, op.operands));
  op.EndSegment();
}

void ParseTail(OpParser& p, OpDraft& op) {
  p.ParseKeywordAttributes(op);
  p.ParseAttributes(op);
}

// value (`->` type)?
void ParseTensorConstant(OpParser& p, OpDraft& op) {
  ParseConstant(p, op);
  if (p.Accept("->")) op.results = {p.ParseType()};
  p.ParseAttributes(op);
}

// use? `:` type extents
void ParseFilled(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  const bool has_value = !op.operands.empty();
  ParseResultOnly(p, op);
  if (has_value) op.operands[0].type = ElementOf(op, op.results[0]);
  ParseExtents(p, op.operands);
  ParseTail(p, op);
}

// use `:` type extents ((`to` | `on`) target)?
void ParseSameTensor(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  ParseOperandType(p, op, 0);
  op.segments.clear();
  op.results = {op.operands[0].type};
  if (p.AcceptWord("to") || p.AcceptWord("on")) op.Set("target", p.ParseAttributeOfType({}));
  if (p.Accept("->")) op.results = {ParseTypeWithExtents(p, op.operands)};
  ParseTail(p, op);
}

// use `:` type extents `->` type extents
void ParseFlowReshape(OpParser& p, OpDraft& op) {
  op.AddSegment(p.ParseUses());
  ParseOperandType(p, op, 0);
  p.Expect("->");
  ParseTiedResultType(p, op);
  ParseTail(p, op);
}

// use (`encoding_dims` extents)? attributes `:` type `->` type extents
void ParseEncoding(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  if (p.AcceptWord("encoding_dims")) ParseExtents(p, op.operands);
  op.operands[0].type = ParseTrailingType(p, op);
  p.Expect("->");
  op.results = {ParseTypeWithExtents(p, op.operands)};
}

// (value `,`)? use (`[` indices `]`)? `:` type extents
void ParseElementAccess(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  const bool is_store = op.name == "flow.tensor.store";
  op.segments.assign(op.operands.size(), 1);
  const Uses indices = p.At('[') ? p.ParseIndices() : Uses();
  ParseOperandType(p, op, is_store ? 1 : 0);
  op.AddSegment(indices);
  const ir::Type tensor = op.operands[is_store ? 1 : 0].type;
  if (is_store) op.operands[0].type = ElementOf(op, tensor);
  op.results = {is_store ? tensor : ElementOf(op, tensor)};
  ParseTail(p, op);
}

// use `[` starts `for` lengths `]` `:` type extents `->` type extents
void ParseTensorSlice(OpParser& p, OpDraft& op) {
  op.AddSegment(p.ParseUses());
  p.Expect('[');
  const Uses starts = p.ParseUses(p.index_type());
  p.ExpectWord("for");
  const Uses lengths = p.ParseUses(p.index_type());
  p.Expect(']');
  ParseOperandType(p, op, 0);
  op.AddSegment(starts);
  op.AddSegment(lengths);
  p.Expect("->");
  ParseTiedResultType(p, op);
  ParseTail(p, op);
}

// update `,` target `[` starts `]` `:` type extents `->` (target `as`)? type extents
void ParseUpdate(OpParser& p, OpDraft& op) {
  Use update = p.ParseUse();
  p.Expect(',');
  op.AddSegment(p.ParseUses());
  const Uses starts = p.ParseIndices();
  Uses update_extents;
  update.type = ParseTrailingType(p, op);
  ParseExtents(p, update_extents);
  p.Expect("->");
  if (p.At('%')) {
    p.ParseUse();
    p.ExpectWord("as");
  }
  ParseTiedResultType(p, op);
  op.operand(0).type = op.results[0];
  op.AddSegment(starts);
  op.AddSegment({&update, 1});
  op.AddSegment(update_extents);
  ParseTail(p, op);
}

// (value `,`)? use `,` slice attributes `:` type extents `->` type extents
void ParseDispatchAccess(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  const bool is_store = op.name.ends_with("store");
  op.segments.assign(op.operands.size(), 1);
  OpDraft slice;
  if (p.At(',')) {
    ParseSlice(p, slice);
  } else {
    slice.segments.resize(3);
    for (const char* name : {"static_offsets", "static_sizes", "static_strides"}) {
      slice.Set(name, p.make().Ints({}));
    }
  }
  op.attributes = slice.attributes;
  const ir::Type first = ParseTrailingType(p, op);
  op.operand(0).type = first;
  ParseExtents(p, op.operands);
  p.Expect("->");
  const ir::Type second = ParseTypeWithExtents(p, op.operands);
  if (is_store) {
    op.operand(1).type = second;
  } else {
    op.results = {second};
  }
  op.EndSegment();
  op.Add(slice.operands);
  op.segments.insert(op.segments.end(), slice.segments.begin(), slice.segments.end());
}

// Until 2022, no slice meant the whole tensor.
void UpgradeDispatchAccess(OpParser& p, OpDraft& op) {
  UpgradeSlice(p, op);
  const int source = op.name.ends_with("store") ? 1 : 0;
  const ir::Type whole = op.operand(source).type.element();
  if (!whole || op.segments.size() != source + 5 || !op.Find("static_sizes").AsInts().empty())
    return;
  const Uses extents(op.operands.end() - op.segments[source + 1], op.operands.end());
  op.Add(extents);
  op.segments[source + 3] += std::ssize(extents);
  op.Set("static_offsets", p.make().Ints(Ints(whole.rank(), 0)));
  op.Set("static_sizes", p.make().Ints(whole.shape()));
  op.Set("static_strides", p.make().Ints(Ints(whole.rank(), 1)));
}

// workload? `(` uses `)` attributes `:` `(` types `)` `->` tied-results
void ParseDispatchOperands(OpParser& p, OpDraft& op) {
  op.AddSegment(p.At('[') ? p.ParseIndices() : Uses());
  Uses arguments = p.ParseUses('(', ')');
  Uses argument_extents;
  Uses result_extents;
  Types types;
  p.ParseAttributes(op);
  p.Expect(':');
  const int64_t start = p.offset();
  p.ParseList('(', ')', [&] { types.push_back(ParseTypeWithExtents(p, argument_extents)); });
  p.SetTypes(arguments, types, start);
  p.Expect("->");
  op.results = ParseTiedResults(p, op, arguments, result_extents);
  op.AddSegment(arguments);
  op.AddSegment(argument_extents);
  op.AddSegment(result_extents);
}

// dispatch-operands `=` arguments region count
void ParseWorkgroups(OpParser& p, OpDraft& op) {
  ParseDispatchOperands(p, op);
  p.ParseKeywordAttributes(op);
  p.Expect('=');
  p.ParseRegion(op, p.ParseArguments());
  ParseCountRegion(p, op);
}

void ParseDispatch(OpParser& p, OpDraft& op) {
  ParseEntryPoint(p, op);
  ParseDispatchOperands(p, op);
}

// visibility? symbol (`attributes` dictionary)? region
void ParseExecutable(OpParser& p, OpDraft& op) {
  ParseVisibility(p, op);
  ParseDefinedSymbol(p, op);
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op);
}

// visibility? symbol (`as` `(` name `)`)? (`workgroups` count)? (`attributes` dictionary)?
void ParseExport(OpParser& p, OpDraft& op) {
  ParseVisibility(p, op);
  ParseSymbol(p, op, "function_ref");
  op.Set("sym_name", p.make().String(op.Find("function_ref").AsSymbol()));
  if (p.AcceptWord("as")) {
    p.Expect('(');
    op.Set("sym_name", p.make().String(p.ParseString()));
    p.Expect(')');
  }
  p.ParseKeywordAttributes(op);
  ParseCountRegion(p, op, "workgroups");
  p.ParseKeywordAttributes(op);
}

// workload? (`->` `(` types `)`)? (`attributes` dictionary)? region count
void ParseDispatchRegion(OpParser& p, OpDraft& op) {
  const Uses workload = p.At('[') ? p.ParseIndices() : Uses();
  if (p.Accept("->")) {
    p.ParseList('(', ')', [&] { op.results.push_back(ParseTypeWithExtents(p, op.operands)); });
  }
  op.EndSegment();
  op.AddSegment(workload);
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op, {}, "flow.return");
  ParseCountRegion(p, op);
}

void ParseWorkgroupInfo(OpParser& p, OpDraft& op) {
  p.Expect('[');
  op.Set("dimension", p.make().Int(p.ParseInteger(), kIndex));
  p.Expect(']');
  ParseResultOnly(p, op);
}

// uses, or `(` uses `)` once or twice. It gives three counts.
void ParseWorkgroupCount(OpParser& p, OpDraft& op) {
  if (p.AcceptWord("workgroups")) op.Add(p.ParseUses('(', ')', p.index_type()));
  p.AcceptWord("workload");
  do {
    op.Add(p.At('(') ? p.ParseUses('(', ')', p.index_type()) : p.ParseUses(p.index_type()));
  } while (p.Accept(','));
  p.ParseAttributes(op);
  op.results.assign(3, p.index_type());
}

// use `,`? integer `:` type
void ParseWorkloadOrdinal(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse(p.index_type()));
  p.Accept(',');
  op.Set("ordinal", p.make().Int(p.ParseInteger(), kIndex));
  ParseResultOnly(p, op);
}

// string (`=` `[` (use `:` type extents)* `]`)?, or formerly dictionary uses `:` types
void ParseTrace(OpParser& p, OpDraft& op) {
  if (!p.At('"')) return ParseYield(p, op);
  op.Set("key", p.make().String(p.ParseString()));
  p.Expect('=');
  Uses extents;
  p.ParseList('[', ']', [&] {
    const Use use = p.ParseUse();
    p.Expect(':');
    op.Add(use, ParseTypeWithExtents(p, extents));
  });
  op.EndSegment();
  op.AddSegment(extents);
  ParseTail(p, op);
}

}  // namespace

void AddFlowSyntax(SyntaxTable& table) {
  table.Add("flow.tensor.", "constant dynamic_constant", ParseTensorConstant);
  table.Add("flow.tensor.", "empty alloca splat", ParseFilled);
  table.Add("flow.tensor.", "tie_shape clone transfer barrier encode", ParseSameTensor);
  table.Add("flow.tensor.", "reshape bitcast", ParseFlowReshape);
  table.Add("flow.tensor.", "load store", ParseElementAccess);
  table.Add("flow.tensor.", "slice", ParseTensorSlice);
  table.Add("flow.tensor.", "update", ParseUpdate);
  table.Add("flow.tensor.", "trace", ParseTrace);
  table.Alias("flow.tensor.alloc", "flow.tensor.alloca");
  table.Move("iree_input.tensor.", "flow.tensor.",
             "bitcast clone empty load reshape slice splat store trace update");
  table.Add("iree_tensor_ext.", "bitcast", ParseFlowReshape);
  table.Add("iree_tensor_ext.compute_barrier.", "start end", ParseSameTensor);

  table.Add("iree_encoding.", "set_encoding unset_encoding", ParseEncoding);
  table.Add("flow.", "return", ParseYield);
  table.Add("flow.", "dispatch", ParseDispatch, UpgradeDispatch);
  for (const char* dialect : {"flow.", "stream."}) {
    table.Add(dialect, "executable", ParseExecutable);
    table.Add(dialect, "executable.export", ParseExport);
  }
  table.Alias("flow.dispatch.entry", "flow.executable.export");
  table.Add("flow.dispatch.", "region", ParseDispatchRegion).Holds("flow.return");
  table.Add("flow.dispatch.", "workgroups", ParseWorkgroups).Holds("flow.return");
  table.Add("flow.dispatch.", "workgroup.id workgroup.count workgroup.size", ParseWorkgroupInfo);
  table.Add("flow.dispatch.", "tie_shape", ParseSameTensor);
  table.Add("flow.dispatch.", "tensor.load tensor.store", ParseDispatchAccess,
            UpgradeDispatchAccess);
  table.Add("flow.dispatch.", "workload.ordinal", ParseWorkloadOrdinal);
  constexpr std::string_view kCounts =
      "from_slice from_dag_root from_set_encoding_op split_reduction_modifier";
  table.Add("flow.dispatch.workgroup_count_", kCounts, ParseWorkgroupCount);
  table.Move("iree_tensor_ext.dispatch.workgroup_count_", "flow.dispatch.workgroup_count_",
             kCounts);
  table.Move("iree_tensor_ext.dispatch.", "flow.dispatch.",
             "tensor.load tensor.store workload.ordinal");
  table.Alias("flow.dispatch.default_workgroup_count",
              "flow.dispatch.workgroup_count_from_dag_root");
}

}  // namespace runir::parser
