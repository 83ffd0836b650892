// IREE's stream dialect. A resource's type is followed by its size, which is an operand too.
#include "parser/syntax/format.h"
#include "parser/syntax/table.h"

namespace runir::parser {
namespace {

// (type `{` size `}`)*, each perhaps `%operand as` that, or with a tensor's type and `in` before
// it. Sets the results and `tied_operands`.
void ParseResultResources(OpParser& p, OpDraft& op, const Uses& operands, Uses& sizes,
                          Uses& extents) {
  Ints ties;
  const auto parse_result = [&] {
    if (p.At("tensor")) {
      ParseTypeWithExtents(p, extents);
      p.ExpectWord("in");
    }
    ir::Type type;
    ties.push_back(-1);
    if (p.At('%')) {
      const Use use = p.ParseUse();
      const auto* tied = std::ranges::find_if(operands, [&](const Use& operand) {
        return operand.name == use.name && operand.number == use.number;
      });
      if (tied == operands.end()) Lexer::Fail(use.offset, "%{} is not an operand", use.name);
      ties.back() = tied - operands.begin();
      if (!p.AcceptWord("as")) type = tied->type;
    }
    op.results.push_back(type ? type : p.ParseType());
    ParseExtents(p, sizes);
  };
  p.At('(') ? p.ParseList('(', ')', parse_result) : p.ParseList(parse_result);
  op.Set("tied_operands", p.make().Ints(ties));
}

// `[` offset `to` end `for` length `]`, each into its list.
void ParseAccessRange(OpParser& p, std::span<Uses, 3> range) {
  p.Expect('[');
  range[0].push_back(p.ParseUse(p.index_type()));
  p.ExpectWord("to");
  range[1].push_back(p.ParseUse(p.index_type()));
  p.ExpectWord("for");
  range[2].push_back(p.ParseUse(p.index_type()));
  p.Expect(']');
}

void ParseDispatchHead(OpParser& p, OpDraft& op) {
  SkipAffinity(p);
  ParseEntryPoint(p, op);
  op.AddSegment(p.At('[') ? p.ParseIndices() : Uses());
}

// head `(` (use range?)* `)` attributes `:` `(` types `)` `->` resources. The tensor form has no
// ranges, and has a tensor's type and `in` before each resource's.
void ParseValueDispatch(OpParser& p, OpDraft& op) {
  ParseDispatchHead(p, op);
  Uses operands;
  std::array<Uses, 3> ranges;
  p.ParseList('(', ')', [&] {
    operands.push_back(p.ParseUse());
    if (p.At('[')) ParseAccessRange(p, ranges);
  });
  p.ParseAttributes(op);
  p.Expect(':');
  Types types;
  Uses sizes;
  Uses extents;
  const int64_t start = p.offset();
  p.ParseList('(', ')', [&] {
    if (p.At("tensor")) {
      ParseTypeWithExtents(p, extents);
      p.ExpectWord("in");
    }
    types.push_back(ParseTypeWithExtents(p, sizes));
  });
  p.SetTypes(operands, types, start);
  p.Expect("->");
  Uses result_sizes;
  Uses result_extents;
  ParseResultResources(p, op, operands, result_sizes, result_extents);

  op.AddSegment(operands);
  op.AddSegment(sizes);
  if (op.name == "stream.tensor.dispatch") {
    for (const Uses& uses : {extents, result_sizes, result_extents}) op.AddSegment(uses);
  } else {
    for (const Uses& uses : {ranges[0], ranges[1], ranges[2], result_sizes}) op.AddSegment(uses);
  }
}

// head (`(` typed-uses `)`)? `{` (access use `[` offset `for` length `]` `:` type size)* `}`
void ParseCommandDispatch(OpParser& p, OpDraft& op) {
  ParseDispatchHead(p, op);
  if (p.Accept('(')) {
    op.Add(p.ParseTypedUses());
    p.Expect(')');
  }
  op.EndSegment();
  Uses resources;
  Uses sizes;
  Uses offsets;
  Uses lengths;
  p.ParseList('{', '}', [&] {
    p.ParseWord("'ro', 'wo' or 'rw'");
    resources.push_back(p.ParseUse());
    p.Expect('[');
    offsets.push_back(p.ParseUse(p.index_type()));
    p.ExpectWord("for");
    lengths.push_back(p.ParseUse(p.index_type()));
    p.Expect(']');
    p.Expect(':');
    resources.back().type = ParseTypeWithExtents(p, sizes);
  });
  for (const Uses& uses : {resources, sizes, offsets, lengths}) op.AddSegment(uses);
  p.ParseKeywordAttributes(op);
}

// `once`? affinity await `with` `(` (use `as` argument `:` type size)* `)` (`->` resources)? region
// (`=>` type)?
void ParseExecute(OpParser& p, OpDraft& op) {
  p.AcceptWord("once");
  SkipAffinity(p);
  const Uses awaited = ParseAwait(p);
  p.ExpectWord("with");
  Uses operands;
  Uses sizes;
  Arguments arguments;
  p.ParseList('(', ')', [&] {
    operands.push_back(p.ParseUse());
    p.ExpectWord("as");
    arguments.push_back(p.ParseArgumentName());
    p.Expect(':');
    operands.back().type = arguments.back().type = ParseTypeWithExtents(p, sizes);
  });
  op.AddSegment(operands);
  op.AddSegment(sizes);
  if (p.Accept("->")) ParseResultResources(p, op, operands, op.operands, op.operands);
  if (op.name != "stream.cmd.execute") op.EndSegment();
  p.ParseRegion(op, arguments, "stream.yield");
  if (op.name != "stream.async.concurrent") {
    op.AddSegment(awaited);
    op.results.push_back(p.Accept("=>") ? p.ParseType()
                                        : p.make().Alike("stream.timepoint", {}, p.bool_type()));
  }
  p.ParseKeywordAttributes(op);
}

void ParseCommandGroup(OpParser& p, OpDraft& op) {
  p.ParseRegion(op, {}, "stream.yield");
  p.ParseKeywordAttributes(op);
}

// `:` (type size)*, for these operands, whose sizes follow them.
void ParseSizedTypes(OpParser& p, OpDraft& op) {
  p.Expect(':');
  Uses sizes;
  for (Use& use : op.operands) {
    if (&use != &op.operands.front()) p.Expect(',');
    use.type = ParseTypeWithExtents(p, sizes);
  }
  op.EndSegment();
  op.AddSegment(sizes);
}

void ParseStreamYield(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  if (!op.operands.empty()) ParseSizedTypes(p, op);
}

// Only the resources are yielded.
void UpgradeStreamYield(OpParser&, OpDraft& op) {
  op.operands.resize(op.operands.size() / 2);
  op.segments.clear();
}

// affinity `sync`? timepoint `=>` uses sized-types
void ParseTimepointAwait(OpParser& p, OpDraft& op) {
  SkipAffinity(p);
  p.AcceptWord("sync");
  const Use timepoint = p.ParseUse();
  p.Expect("=>");
  op.operands = p.ParseUses();
  const size_t count = op.operands.size();
  ParseSizedTypes(p, op);
  for (size_t i = 0; i < count; ++i) op.results.push_back(op.operands[i].type);
  op.AddSegment({&timepoint, 1});
  p.ParseKeywordAttributes(op);
}

// affinity (`offset` `(` use `)`)? `slices` `(` `{` (lifetime `=` size)* `}` `)` `:` type
void ParseResourcePack(OpParser& p, OpDraft& op) {
  SkipAffinity(p);
  op.AddSegment(p.AcceptWord("offset") ? p.ParseUses('(', ')') : Uses());
  p.ExpectWord("slices");
  p.Expect('(');
  p.ParseList('{', '}', [&] {
    p.ParseIntList();
    p.Expect('=');
    op.Add(p.ParseUse(p.index_type()));
  });
  op.EndSegment();
  p.Expect(')');
  op.results.assign(op.segments[1] + 1, p.ParseColonType());
  p.ParseKeywordAttributes(op);
}

// affinity `:` (type size `=` value)* `=>` type
void ParseResourceConstants(OpParser& p, OpDraft& op) {
  SkipAffinity(p);
  p.Expect(':');
  std::vector<ir::Attribute> values;
  p.ParseList([&] {
    op.results.push_back(ParseTypeWithExtents(p, op.operands));
    p.Expect('=');
    values.push_back(p.ParseAttribute());
  });
  op.Set("values", p.make().Array(values));
  p.Expect("=>");
  op.results.push_back(p.ParseType());
}

// Data is made up for an op. So of a list of constants, each that lacks its data gets an op of its
// own, in a region that yields them in order.
void UpgradeConstantList(OpParser& p, OpDraft& op) {
  const ir::Attribute list = op.Find("values") ? op.Find("values") : op.Find("value");
  if (!list.is(ir::AttributeKind::kArray)) return;
  std::vector<const ir::Op*> ops;
  OpDraft yield = {.name = "scf.yield", .offset = op.offset};
  for (const ir::Attribute part : list.AsArray()) {
    if (!part.is(ir::AttributeKind::kElements) || part.AsElements().data != nullptr) continue;
    OpDraft constant = {
        .name = "arith.constant", .offset = part.offset(), .results = {part.AsElements().type}};
    constant.Set("value", part);
    yield.Add(Use::Of(&ops.emplace_back(p.MakeOp(constant))->result()));
  }
  if (ops.empty()) return;
  ops.push_back(p.MakeOp(yield));
  op.regions = {p.MakeRegion({}, ops)};
}

void ParseResourceSize(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "$on %0 : :0");
  op.results = {p.index_type()};
}

void AddResourceSyntax(SyntaxTable& table) {
  const auto add = [&](std::string_view names, SyntaxStep parse) {
    table.Add("stream.", names, parse);
  };
  add("resource.alloc", Format<"$flag=uninitialized $on : $result {0}">);
  add("resource.alloca",
      Format<
          "$flag=uninitialized $flag=indeterminate $on $await=1 ?( : )? $result {0} => $result">);
  add("resource.dealloca", Format<"$flag=origin $on $await=2 %0 : :0 {1} => $result">);
  add("resource.size", ParseResourceSize);
  add("resource.subview", Format<"%0 [2] : :0 {1} -> $result {3}">);
  add("resource.try_map", Format<"$on %0 [1] : :0 -> $result , $result {2}">);
  add("resource.load async.load", Format<"%0 [2] : :0 {1} -> $result">);
  add("resource.store", Format<"%3 , %0 [2] : :3 -> :0 {1}">);
  add("resource.pack", ParseResourcePack);
  table.Add("stream.", "resource.constants", ParseResourceConstants, UpgradeConstantList);
  add("file.constant", Format<"$on %0 [ %2 for %3 ] : :0 {1} -> $result">);
  add("file.read", Format<"$on $await=6 %0 [ %1 ] , %2 [4] , %5 : :0 -> :2 {3} => $result">);
  add("binding.subspan", Format<"%0 [1] : :0 -> $result {2}">);
  add("return", ParseYield);
  table.Add("stream.", "yield", ParseStreamYield, UpgradeStreamYield);

  add("timepoint.immediate", Format<"=> $result">);
  add("timepoint.import", Format<"$on *0 : ( :0 ) => $result">);
  add("timepoint.chain_external", Format<"$on %0 => ( *1 : :1 )">);
  add("timepoint.join", Format<"max ( *0 ) => $result">);
  add("timepoint.barrier", Format<"$on %0 : :0 {1} $like=0 => $result">);
  add("timepoint.await", ParseTimepointAwait);
}

void AddStreamTensorSyntax(SyntaxTable& table) {
  const auto add = [&](std::string_view names, SyntaxStep parse) {
    table.Add("stream.tensor.", names, parse);
  };
  add("import", Format<"$on $flag=consume %0 : :0 -> $type=result_encoding {1} in $result {2}">);
  add("export", Format<"$on %0 : $type=source_encoding {1} in :0 {2} -> $result">);
  add("sizeof", Format<"$on $type=encoding {0} : $result">);
  add("empty", Format<"$on : $type=result_encoding {0} in $result {1}">);
  add("constant", Format<"$on : $type=result_encoding {0} in $result = $value=value">);
  add("splat", Format<"$on %0 : :0 -> $type=result_encoding {1} in $result {2}">);
  add("clone encode",
      Format<"$on %0 ?( encoding_dims $skip )? : $type=source_encoding {1} in :0 {2} -> "
             "$type=result_encoding {3} in $result {4}">);
  add("slice", Format<"$on %0 [ *3 for *4 ] : $type=source_encoding {1} in :0 {2} -> "
                      "$type=result_encoding {5} in $result {6}">);
  add("fill", Format<"$on %5 , %0 [ *3 for *4 ] : :5 -> $type=target_encoding {1} in $tied {2}">);
  add("update", Format<"$on %4 , %0 [3] : $type=update_encoding {5} in :4 {6} -> "
                       "$type=target_encoding {1} in $tied {2}">);
  add("load", Format<"%0 ?( [3] )? : $type=source_encoding {1} in :0 {2} -> $result">);
  add("store", Format<"%4 , %0 ?( [3] )? : :4 -> $type=target_encoding {1} in $tied {2}">);
  table.Add("stream.tensor.", "dispatch", ParseValueDispatch, UpgradeDispatch);
}

void AddAsyncAndCommandSyntax(SyntaxTable& table) {
  const auto add = [&](std::string_view names, SyntaxStep parse) {
    table.Add("stream.", names, parse);
  };
  add("async.alloca", Format<"$on : $result {0}">);
  table.Add("stream.", "async.constant", Format<"$on : $result {0} = $value=value">,
            UpgradeConstantList);
  add("async.splat", Format<"$on %0 : :0 -> $result {1}">);
  add("async.clone async.cast", Format<"$on %0 : :0 {1} -> $result {2}">);
  add("async.barrier", Format<"$on %0 : :0 {1} $like=0">);
  add("async.transfer", Format<"%0 : :0 {1} ?( from $skip )? -> ?( to $skip )? $result {2}">);
  add("async.slice", Format<"$on %0 [ %2 to %3 ] : :0 {1} -> $result {4}">);
  add("async.fill", Format<"$on %5 , %0 [ %2 to %3 for %4 ] : :5 -> $tied {1}">);
  add("async.update", Format<"$on %4 , %0 [ %2 to %3 ] : :4 {5} -> $tied {1}">);
  add("async.copy", Format<"$on %4 [ %6 to %7 ] , %0 [ %2 to %3 ] , %8 : :4 {5} -> $tied {1}">);
  add("async.store", Format<"%3 , %0 [2] : :3 -> $tied {1}">);
  table.Add("stream.", "async.dispatch", ParseValueDispatch, UpgradeDispatch);

  add("cmd.flush cmd.invalidate cmd.discard",
      Format<"?( to $skip )? ?( from $skip )? %0 [ %2 for %3 ] : :0 {1}">);
  add("cmd.fill", Format<"%4 , %0 [ %2 for %3 ] : :4 -> :0 {1}">);
  add("cmd.copy", Format<"%0 [2] , %3 [5] , %6 : :0 {1} -> :3 {4}">);
  table.Add("stream.", "cmd.dispatch", ParseCommandDispatch, UpgradeDispatch);
  for (const char* name : {"async.execute", "async.concurrent", "cmd.execute"}) {
    table.Add("stream.", name, ParseExecute).Holds("stream.yield");
  }
  for (const char* name : {"cmd.serial", "cmd.concurrent"}) {
    table.Add("stream.", name, ParseCommandGroup).Holds("stream.yield");
  }
}

}  // namespace

void AddStreamSyntax(SyntaxTable& table) {
  AddResourceSyntax(table);
  AddStreamTensorSyntax(table);
  AddAsyncAndCommandSyntax(table);
  table.AllowGuesses("stream.");

  // What the stream level uses of other dialects.
  table.Add("util.", "buffer.constant", Format<": $result = $value=value">, UpgradeConstantList)
      .may_be_guessed = true;
  table.Add("hal.", "element_type", Format<"< $type=type > : $result">);
  table.Add("hal.", "encoding_type", Format<"< $word=encoding > : $result">);
  table
      .Add(
          "hal.", "buffer_view.assert",
          Format<"< %0 : :0 > message ( $word=message ) shape ( [3] ) type ( %1 ) encoding ( %2 )">)
      .may_be_guessed = true;
}

}  // namespace runir::parser
