// IREE's hal.executable, and the ops that only the code in one uses.
#include "parser/syntax/format.h"
#include "parser/syntax/table.h"

namespace runir::parser {
namespace {

// visibility? symbol, and then `word(...)` clauses or `, target = attribute`, up to any `count`.
void ParseExecutableHead(OpParser& p, OpDraft& op) {
  ParseVisibility(p, op);
  ParseDefinedSymbol(p, op);
  if (p.Accept(',')) p.ParseAttributes(op);
  for (const char* clause : {"target", "objects", "sources", "ordinal", "layout"}) {
    if (p.AcceptWord(clause)) p.SkipBrackets();
  }
  p.ParseKeywordAttributes(op);
}

void ParseHalExecutable(OpParser& p, OpDraft& op) {
  ParseExecutableHead(p, op);
  p.ParseRegion(op);
}

// Until 2025 the region followed without a keyword.
void ParseHalExport(OpParser& p, OpDraft& op) {
  ParseExecutableHead(p, op);
  p.At('{') ? p.ParseRegion(op) : ParseCountRegion(p, op);
  p.ParseKeywordAttributes(op);
  p.ParseAttributes(op);
}

// It stands for the function of its own name. The generic form has a second region, of conditions.
void UpgradeHalExport(OpParser& p, OpDraft& op) {
  if (const ir::Attribute name = op.Find("sym_name")) {
    op.Set("function_ref", p.make().Symbol(name.AsString()));
  }
  if (op.regions.size() > 1) op.regions.resize(1);
}

// symbol (name `=` value)* (`attributes` dictionary)? region
void ParseDispatchConfig(OpParser& p, OpDraft& op) {
  ParseSymbol(p, op, "function_ref");
  p.ParseAttributes(op);
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op);
  p.ParseAttributes(op);
}

// Any clauses, of which only `binding(N)`, `offset(use)` and `flags(...)` matter, and the type.
void ParseSubspan(OpParser& p, OpDraft& op) {
  while (!p.PeekWord().empty()) {
    const std::string_view clause = p.ParseWord("a clause");
    if (!p.At('(')) p.FailExpected("'('");
    if (clause == "offset") {
      op.Add(p.ParseUses('(', ')', p.index_type()));
    } else if (clause == "binding") {
      p.Expect('(');
      op.Set("binding", p.make().Int(p.ParseInteger(), kIndex));
      p.Expect(')');
    } else if (const std::string_view text = p.SkipBrackets(); clause == "flags") {
      op.Set("descriptor_flags", p.make().Int(Contains(text, "ReadOnly"), kI32));
    } else if (clause == "set" && text != "0") {
      p.FailExpected("the bindings of one set");
    }
  }
  op.EndSegment();
  ParseResultOnly(p, op);
  ParseExtents(p, op.operands);
  op.EndSegment();
  p.ParseAttributes(op);
}

void UpgradeConstantLoad(OpParser&, OpDraft& op) { op.Rename("index", "ordinal"); }

// `(` sizes `)`, of which some may be operands.
void ParseCountHint(OpParser& p, OpDraft& op) {
  p.AcceptWord("sizes");
  op.Set("static_sizes", p.ParseMixedList('(', ')', op.operands));
  p.ParseAttributes(op);
}

// name ins outs `(` typed-uses `)` (`fn_def_attrs` dictionary)? (word `(`...`)`)? `->` types
void ParseMicrokernel(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  op.Set("u_kernel_fn_name", p.make().String(p.ParseString()));
  op.AddSegment(p.ParseClause("ins"));
  op.AddSegment(p.ParseClause("outs"));
  if (p.Accept('(')) {
    op.Add(p.ParseTypedUses());
    p.Expect(')');
  }
  op.EndSegment();
  for (const char* clause : {"fn_def_attrs", "strided_dims", "strided_outer_dims"}) {
    if (p.AcceptWord(clause)) p.SkipBrackets();
  }
  op.results = p.ParseArrowTypes();
}

}  // namespace

void AddExecutableSyntax(SyntaxTable& table) {
  table.Add("hal.", "executable executable.variant", ParseHalExecutable);
  table.Add("hal.", "executable.export", ParseHalExport, UpgradeHalExport);
  table.Add("hal.", "return", ParseYield);
  table.Add("hal.interface.", "binding.subspan", ParseSubspan);
  table.Add("hal.interface.", "constant.load",
            Format<"?( layout $skip ordinal ( $int=ordinal ) )? ?( [ $int=ordinal ] )? "
                   "?( alignment $skip )? ?( values $skip )? : $result">,
            UpgradeConstantLoad);
  table.Add("hal.interface.workgroup.", "id count size",
            Format<"[ $int=dimension ] ?( upper_bound $int=upper_bound )? : $result">);
  table.Move("stream.dispatch.workgroup.", "hal.interface.workgroup.", "id count size");
  table.AllowGuesses("hal.executable");
  table.AllowGuesses("hal.interface.");

  table.Add("iree_codegen.", "dispatch_config", ParseDispatchConfig);
  table.Add("iree_codegen.", "workgroup_count_hint", ParseCountHint);
  table.Add("iree_codegen.", "yield", ParseYield);
  table.Add("iree_codegen.", "load_from_buffer", ParseConversion);
  table.Add("iree_codegen.", "store_to_buffer", Format<"%0 , %1 : :0 into :1">);
  table.Add("iree_codegen.", "ukernel.generic", ParseMicrokernel);
  table.Alias("iree_codegen.extract_strided_metadata", "memref.extract_strided_metadata");
  table.AllowGuesses("iree_codegen.");
}

}  // namespace runir::parser
