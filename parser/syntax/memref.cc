// The memref and bufferization dialects.
#include "parser/syntax/common.h"
#include "parser/syntax/shaped.h"
#include "parser/verifier.h"

namespace runir::parser {
namespace {

// `(` extents `)` (`[` symbols `]`)? attributes `:` type
void ParseAlloc(OpParser& p, OpDraft& op) {
  op.AddSegment(p.ParseUses('(', ')', p.index_type()));
  op.AddSegment(p.At('[') ? p.ParseIndices() : Uses());
  ParseResultOnly(p, op);
}

// use (`(` extent `)`)? attributes `:` type `to` type
void ParseRealloc(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  if (p.At('(')) op.Add(p.ParseUses('(', ')', p.index_type()));
  op.operands[0].type = ParseTrailingType(p, op);
  p.ExpectWord("to");
  op.results = {p.ParseType()};
}

void ParseAllocaScope(OpParser& p, OpDraft& op) {
  op.results = p.ParseArrowTypes();
  p.ParseRegion(op, {}, "memref.alloca_scope.return");
  p.ParseAttributes(op);
}

// use `,` integer attributes `:` type
void ParseAssumeAlignment(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  p.Expect(',');
  op.Set("alignment", p.make().Int(p.ParseInteger(), kI32));
  op.operands[0].type = ParseTrailingType(p, op);
  if (op.names_results) op.results = {op.operands[0].type};
}

// value `,` use `[` indices `]` attributes `:` type
void ParseStore(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  op.Add(p.ParseIndices());
  op.operand(1).type = ParseTrailingType(p, op);
  op.operands[0].type = ElementOf(op, op.operands[1].type);
}

// An element that is a vector is loaded and stored as one.
void UpgradeElementAccess(OpParser&, OpDraft& op) {
  const bool is_store = op.name == "memref.store";
  const ir::Type element = op.operand(is_store ? 1 : 0).type.element();
  if (element && element.is(ir::TypeKind::kVector))
    op.name = is_store ? "vector.store" : "vector.load";
}

void ParseCopy(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  op.operand(0).type = ParseTrailingType(p, op);
  p.ExpectWord("to");
  op.operand(1).type = p.ParseType();
}

// kind value `,` use `[` indices `]` attributes `:` `(` type `,` type `)` `->` type
void ParseAtomicUpdate(OpParser& p, OpDraft& op) {
  op.Set("kind", ParseAtomicKind(p));
  op.operands = p.ParseUses();
  const Uses indices = p.ParseIndices();
  p.ParseAttributes(op);
  p.ParseSignature(op);
  op.Add(indices);
}

void UpgradeAtomicUpdate(OpParser& p, OpDraft& op) {
  if (!op.is_generic || !op.Find("kind")) return;
  op.Set("kind",
         p.atomic_kinds().Add(p.make(), op.Find("kind"), op.operand(0).type, op.has_properties));
}

void ParseGenericAtomicUpdate(OpParser& p, OpDraft& op) {
  ParseElementRead(p, op);
  p.ParseRegion(op);
  p.ParseAttributes(op);
}

// visibility? `constant`? symbol `:` type (`=` (`uninitialized` | value))? attributes
void ParseMemrefGlobal(OpParser& p, OpDraft& op) {
  ParseVisibility(p, op);
  p.AcceptFlag(op, "constant");
  ParseDefinedSymbol(p, op);
  p.Expect(':');
  const ir::Type type = p.ParseShapedType();
  op.Set("type", p.make().OfType(type));
  if (p.Accept('=') && !p.AcceptFlag(op, "uninitialized", "initial_value")) {
    const ir::Type tensor = p.make().ShapedLike(type, ir::TypeKind::kTensor, type.element());
    op.Set("initial_value", p.ParseAttributeOfType(tensor));
  }
  p.ParseAttributes(op);
}

void ParseGetGlobal(OpParser& p, OpDraft& op) {
  ParseSymbol(p, op, "name");
  ParseResultOnly(p, op);
  p.ParseAttributes(op);
}

// use map attributes `:` type `to` type
void ParseTranspose(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.Set("permutation", p.make().Map(p.ParseAffineMapBody()));
  op.operands[0].type = ParseTrailingType(p, op);
  p.ExpectWord("to");
  op.results = {p.ParseType()};
}

// use `[` shift `]` `[` extents `]` attributes `:` type `to` type
void ParseView(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.Add(p.ParseIndices());
  op.Add(p.ParseIndices());
  op.operands[0].type = ParseTrailingType(p, op);
  p.ExpectWord("to");
  op.results = {p.ParseType()};
}

// use `[` indices `]` hints attributes `:` type
void ParsePrefetch(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.Add(p.ParseIndices());
  SkipPrefetchHints(p);
  op.operands[0].type = ParseTrailingType(p, op);
}

// (use `[` indices `]` | count)+ attributes `:` types
void ParseDma(OpParser& p, OpDraft& op) {
  Ints memrefs;
  p.ParseList([&] {
    op.Add(p.ParseUse(p.index_type()));
    if (!p.At('[')) return;
    memrefs.push_back(std::ssize(op.operands) - 1);
    op.Add(p.ParseIndices());
  });
  ParseTypesAt(p, op, memrefs);
}

ir::Type TensorOf(OpParser& p, const OpDraft& op, ir::Type memref) {
  return p.make().ShapedLike(memref, ir::TypeKind::kTensor, ElementOf(op, memref));
}

void ParseTensorStore(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  op.operand(1).type = ParseTrailingType(p, op);
  op.operands[0].type = TensorOf(p, op, op.operands[1].type);
}

// use keywords attributes `:` type (`to` type)?. A lone type is the memref's.
void ParseBufferCast(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  while (p.AcceptFlag(op, "read_only") || p.AcceptFlag(op, "restrict") ||
         p.AcceptFlag(op, "writable")) {
  }
  const ir::Type type = ParseTrailingType(p, op);
  op.operands[0].type = type;
  if (p.AcceptWord("to")) {
    op.results = {p.ParseType()};
  } else if (op.name == "bufferization.to_tensor") {
    op.results = {TensorOf(p, op, type)};
  } else {
    op.operands[0].type = TensorOf(p, op, type);
    op.results = {type};
  }
}

// `(` extents `)` (`copy` `(` use `)`)? (`size_hint` `=` use)? attributes `:` type
void ParseAllocTensor(OpParser& p, OpDraft& op) {
  op.AddSegment(p.ParseUses('(', ')', p.index_type()));
  Uses copy = p.AcceptWord("copy") ? p.ParseUses('(', ')') : Uses();
  Uses hint;
  if (p.AcceptWord("size_hint")) {
    p.Expect('=');
    hint = {p.ParseUse(p.index_type())};
  }
  ParseResultOnly(p, op);
  for (Use& use : copy) use.type = op.results[0];
  op.AddSegment(copy);
  op.AddSegment(hint);
}

// use `in` keywords use attributes `:` (function-type | type)
void ParseMaterialize(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  p.ExpectWord("in");
  p.AcceptFlag(op, "restrict");
  p.AcceptFlag(op, "writable");
  op.Add(p.ParseUse());
  p.ParseAttributes(op);
  if (p.At(':') && SkipSpaces(p.rest().substr(1)).starts_with('(')) return p.ParseSignature(op);
  op.results = {p.ParseColonType()};
  for (Use& use : op.operands) use.type = op.results[0];
}

// (`(` typed-uses `)` `if` `(` uses `)`)? (`retain` `(` typed-uses `)`)?
void ParseConditionalDealloc(OpParser& p, OpDraft& op) {
  if (p.Accept('(')) {
    op.AddSegment(p.ParseTypedUses());
    p.Expect(')');
    p.ExpectWord("if");
    op.AddSegment(p.ParseUses('(', ')', p.bool_type()));
  }
  op.segments.resize(2);
  op.AddSegment(p.ParseClause("retain"));
  op.results.assign(op.segments.back(), p.bool_type());
  p.ParseAttributes(op);
}

void AddBufferizationSyntax(SyntaxTable& table) {
  table.Add("bufferization.", "to_buffer to_tensor", ParseBufferCast);
  table.Add("bufferization.", "alloc_tensor", ParseAllocTensor);
  table.Add("bufferization.", "clone", ParseConversion);
  table.Add("bufferization.", "dealloc", ParseConditionalDealloc);
  table.Add("bufferization.", "dealloc_tensor", ParseYield);
  table.Add("bufferization.", "materialize_in_destination", ParseMaterialize);
  table.Alias("bufferization.to_memref", "bufferization.to_buffer");
  table.Alias("memref.buffer_cast", "bufferization.to_buffer");
  table.Alias("tensor_to_memref", "bufferization.to_buffer");
  table.Alias("memref.tensor_load", "bufferization.to_tensor");
  table.Alias("tensor_load", "bufferization.to_tensor");
  table.Alias("memref.clone", "bufferization.clone");
}

}  // namespace

void AddMemRefSyntax(SyntaxTable& table) {
  table.Add("memref.", "alloc alloca", ParseAlloc);
  table.Add("memref.", "realloc", ParseRealloc);
  table.Add("memref.", "alloca_scope", ParseAllocaScope)
      .Holds("memref.alloca_scope.return", VerifyAlternatives);
  table.Add("memref.", "alloca_scope.return dealloc", ParseYield);
  table.Add("memref.", "atomic_yield", ParseYield).is_terminator = true;
  table.Add("memref.", "assume_alignment", ParseAssumeAlignment);
  table.Add("memref.", "distinct_objects", ParseForwarding);
  table.Add("memref.", "load", ParseElementRead, UpgradeElementAccess);
  table.Add("memref.", "store", ParseStore, UpgradeElementAccess);
  table.Add("memref.", "copy", ParseCopy);
  table.Add("memref.", "dma_start dma_wait", ParseDma);
  table.Add("memref.", "prefetch", ParsePrefetch);
  table.Add("memref.", "atomic_rmw", ParseAtomicUpdate, UpgradeAtomicUpdate);
  table.Add("memref.", "generic_atomic_rmw", ParseGenericAtomicUpdate).Holds("memref.atomic_yield");
  table.Add("memref.", "global", ParseMemrefGlobal);
  table.Add("memref.", "get_global", ParseGetGlobal);
  table.Add("memref.",
            "cast memory_space_cast extract_strided_metadata extract_aligned_pointer_as_index",
            ParseConversion);
  table.Add("memref.", "subview reinterpret_cast", ParseSliceRead, UpgradeSlice);
  table.Add("memref.", "expand_shape collapse_shape", ParseReassociation);
  table.Add("memref.", "reshape", ParseReshape);
  table.Add("memref.", "transpose", ParseTranspose);
  table.Add("memref.", "view", ParseView);
  table.Add("memref.", "tensor_store", ParseTensorStore);

  table.Move("", "memref.",
             "alloc alloca dealloc load store subview view tensor_store atomic_rmw "
             "generic_atomic_rmw atomic_yield");
  table.Move("linalg.", "memref.", "expand_shape collapse_shape");
  table.Alias("memref_cast", "memref.cast");
  table.Alias("global_memref", "memref.global");
  table.Alias("get_global_memref", "memref.get_global");
  table.Alias("linalg.reshape", "memref.collapse_shape", nullptr, UpgradeOldReshape);
  AddBufferizationSyntax(table);
}

}  // namespace runir::parser
