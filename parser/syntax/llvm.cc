// The LLVM dialect. An op that another dialect has too is read as that one.
#include "parser/syntax/format.h"
#include "parser/syntax/table.h"
#include "parser/verifier.h"
#include "runtime/text.h"

namespace runir::parser {
namespace {

// Skips linkages, conventions and the like, up to a symbol or a value. Gives whether one was
// `word`.
bool SkipQualifiers(OpParser& p, std::string_view word = {}) {
  bool found = false;
  while (!p.PeekWord().empty()) {
    found |= p.ParseWord("a qualifier") == word;
    if (p.At('<') && p.IsAdjacent()) p.SkipBrackets();
    p.Accept('|');
  }
  return found;
}

// These only promise something, or advise a compiler.
void DropLlvmHints(OpParser&, OpDraft& op) {
  if (const ir::Attribute flags = op.Remove("fastmathFlags");
      flags.is(ir::AttributeKind::kDialect) && !flags.HasFlag("none"))
    op.Set("fastmath", flags);
  for (const std::string_view name : SplitWords(
           "CConv TailCallKind isDisjoint loop_annotation noWrapFlags inbounds op_bundle_sizes "
           "op_bundle_tags access_groups alias_scopes noalias_scopes tbaa isVolatile "
           "volatile_ ordering is_zero_poison is_int_min_poison")) {
    op.Remove(name);
  }
}

void ParseLlvmFunction(OpParser& p, OpDraft& op) {
  if (SkipQualifiers(p, "internal")) op.Set("sym_visibility", p.make().String("private"));
  FindSyntax("func.func").parse(p, op);
}

// The generic form has an LLVM type, which the body repeats.
void UpgradeLlvmFunction(OpParser& p, OpDraft& op) {
  FindSyntax("func.func").upgrade(p, op);
  if (!op.is_generic) return;
  Types inputs;
  Types results;
  for (const ir::Block* block : op.regions[0]->blocks) {
    if (block == op.regions[0]->blocks[0]) inputs = TypesOfValues(block->arguments);
    if (!block->ops.empty() && block->ops.back()->name == "func.return") {
      results = TypesOfValues(block->ops.back()->operands);
    }
  }
  op.Set("function_type", p.make().OfType(p.make().FunctionType(inputs, results)));
}

void ParseLlvmCall(OpParser& p, OpDraft& op) {
  SkipQualifiers(p);
  FindSyntax("func.call").parse(p, op);
}

void UpgradeLlvmCall(OpParser& p, OpDraft& op) {
  DropLlvmHints(p, op);
  op.segments.clear();
}

// qualifiers symbol `(` value? `)` attributes (`:` type)? region?
void ParseLlvmGlobal(OpParser& p, OpDraft& op) {
  SkipQualifiers(p);
  ParseDefinedSymbol(p, op);
  p.Expect('(');
  if (!p.At(')')) op.Set("value", p.ParseAttribute());
  p.Expect(')');
  p.ParseAttributes(op);
  if (p.Accept(':')) op.Set("global_type", p.make().OfType(p.ParseType()));
  if (p.At('{') && !p.At("{-#")) p.ParseRegion(op);
}

// One that holds numbers is a util.global of their type.
void UpgradeLlvmGlobal(OpParser& p, OpDraft& op) {
  const ir::Attribute value = op.Find("value");
  if (!value || !value.type() || !value.type().scalar()) return;
  op.name = "util.global";
  op.regions.clear();
  op.Rename("value", "initial_value");
  op.Set("type", p.make().OfType(value.type()));
}

// uses flags attributes `:` type (`to` type)?
void ParseLlvmArithmetic(OpParser& p, OpDraft& op) {
  SkipQualifiers(p);
  op.operands = p.ParseUses();
  if (p.AcceptWord("fastmath")) op.Set("fastmath", p.ParseDialectAttribute("llvm.fastmath"));
  SkipQualifiers(p);
  const ir::Type type = ParseTrailingType(p, op);
  for (Use& use : op.operands) use.type = type;
  op.results = {p.AcceptWord("to") ? p.ParseType() : type};
}

void ParseLlvmComparison(OpParser& p, OpDraft& op) {
  op.Set("predicate", ParsePredicate(p, op.name == "arith.cmpf"));
  ParseLlvmArithmetic(p, op);
  op.results = {BoolLike(p, op.results[0])};
}

// `(` uses `)` flags attributes `:` function-type, or the same without the brackets.
void ParseIntrinsic(OpParser& p, OpDraft& op) {
  op.operands = p.At('(') ? p.ParseUses('(', ')') : p.ParseUses();
  while (p.Accept(',') || AtKeywordClause(p)) p.ParseKeywordClause(op);
  p.ParseAttributes(op);
  p.ParseSignature(op);
}

// The name ends in the kind. Any start value comes first, where vector.reduction has it last.
void SetReductionKind(OpParser& p, OpDraft& op) {
  constexpr std::pair<std::string_view, std::string_view> kRenamed[] = {
      {"fadd", "add"},          {"fmul", "mul"},         {"smax", "maxsi"},   {"smin", "minsi"},
      {"umax", "maxui"},        {"umin", "minui"},       {"fmax", "maxnumf"}, {"fmin", "minnumf"},
      {"fmaximum", "maximumf"}, {"fminimum", "minimumf"}};
  std::string_view kind = op.name.substr(op.name.rfind('.') + 1);
  for (const auto& [llvm, vector] : kRenamed) {
    if (kind == llvm) kind = vector;
  }
  DropLlvmHints(p, op);
  op.Set("kind", p.make().String(kind));
  op.name = Contains(op.name, ".vp.") ? "llvm.intr.vp.reduce" : "vector.reduction";
  if (op.operands.size() > 1) std::swap(op.operands[0], op.operands[1]);
}

// The type at `position` in the aggregate that is operand 0.
ir::Type MemberAt(const OpDraft& op) {
  ir::Type type = op.operands[0].type;
  for (const int64_t position : op.Find("position").AsInts()) {
    const size_t member = type.name() == "llvm.array" ? 0 : position;
    if (member >= type.parameters().size()) {
      Lexer::Fail(op.offset, "{} has no member {}", type.text(), position);
    }
    type = type.parameters()[member];
  }
  return type;
}

void ParseExtractValue(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "%0 $ints=position : :0");
  op.results = {MemberAt(op)};
}

void ParseInsertValue(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "%1 , %0 $ints=position : :0 $like=0");
  op.operands[1].type = MemberAt(op);
}

void UpgradeInsertElement(OpParser&, OpDraft& op) { std::swap(op.operand(0), op.operand(1)); }

void ParseShuffleVector(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "%0 , %1 $ints=mask : :0");
  const ir::Type type = op.operands[1].type = op.operands[0].type;
  op.results = {p.make().Shaped(ir::TypeKind::kVector, Ints{std::ssize(op.Find("mask").AsInts())},
                                ElementOf(op, type))};
}

// flags use `[` indices `]` attributes `:` `(` types `)` `->` type `,` type
void ParseElementPointer(OpParser& p, OpDraft& op) {
  SkipQualifiers(p);
  op.Add(p.ParseUse());
  Uses indices;
  op.Set("rawConstantIndices", p.ParseMixedList('[', ']', indices));
  op.Add(indices);
  p.ParseAttributes(op);
  p.Expect(':');
  p.Expect('(');
  p.ParseTypesOf(op.operands);
  ParseFormat(p, op, ") -> $result , $type=elem_type");
}

// The generic form's mark for an operand is the least i32.
void UpgradeElementPointer(OpParser& p, OpDraft& op) {
  DropLlvmHints(p, op);
  const ir::Attribute list = op.Find("rawConstantIndices");
  if (!op.is_generic || !list) return;
  std::vector<int64_t> indices = list.AsInts();
  std::ranges::replace(indices, int64_t{INT32_MIN}, ir::kDynamic);
  op.Set("rawConstantIndices", p.make().Ints(indices));
}

// Its bundles, such as of alignments, are dropped.
void ParseLlvmAssume(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  if (p.At('[')) p.SkipBrackets();
  op.operands[0].type = ParseTrailingType(p, op);
}

// A cast to or from LLVM's aggregates or pointers has a meaning of its own.
void UpgradeUnrealizedCast(OpParser&, OpDraft& op) {
  const auto is_llvm = [](ir::Type type) { return type.name().starts_with("llvm."); };
  if (std::ranges::any_of(op.results, is_llvm) ||
      std::ranges::any_of(op.operands, is_llvm, &Use::type)) {
    op.name = "llvm.unrealized_conversion_cast";
  }
}

// Each pair is a name after `prefix`, and the op that it is read as.
void AddLlvmAliases(SyntaxTable& table, std::string_view prefix, std::string_view pairs,
                    SyntaxStep parse) {
  const WordList words = SplitWords(pairs, " =");
  for (size_t i = 0; i < words.size(); i += 2) {
    table.Alias(table.Keep(prefix, words[i]), words[i + 1], parse, DropLlvmHints);
  }
}

void AddLlvmArithmetic(SyntaxTable& table) {
  AddLlvmAliases(
      table, "llvm.",
      "add=arith.addi sub=arith.subi mul=arith.muli sdiv=arith.divsi udiv=arith.divui "
      "srem=arith.remsi urem=arith.remui and=arith.andi or=arith.ori xor=arith.xori shl=arith.shli "
      "ashr=arith.shrsi lshr=arith.shrui fadd=arith.addf fsub=arith.subf fmul=arith.mulf "
      "fdiv=arith.divf frem=arith.remf fneg=arith.negf sext=arith.extsi zext=arith.extui "
      "trunc=arith.trunci fpext=arith.extf fptrunc=arith.truncf sitofp=arith.sitofp "
      "uitofp=arith.uitofp fptosi=arith.fptosi fptoui=arith.fptoui",
      ParseLlvmArithmetic);
  table.Add("llvm.", "bitcast ptrtoint inttoptr addrspacecast freeze", ParseLlvmArithmetic);
  AddLlvmAliases(table, "llvm.", "icmp=arith.cmpi fcmp=arith.cmpf", ParseLlvmComparison);
  AddLlvmAliases(table, "llvm.", "select=arith.select",
                 Format<"%0 , %1 , %2 ?( fastmath $flags=fastmath )? : :0 , :1 $like=1">);

  AddLlvmAliases(
      table, "llvm.intr.",
      "fabs=math.absf abs=math.absi pow=math.powf powi=math.fpowi fmuladd=math.fma "
      "rint=math.roundeven nearbyint=math.roundeven maximum=arith.maximumf minimum=arith.minimumf "
      "maxnum=arith.maxnumf minnum=arith.minnumf smax=arith.maxsi smin=arith.minsi "
      "umax=arith.maxui umin=arith.minui",
      ParseIntrinsic);
  for (const std::string_view name : SplitWords(
           "acos asin atan atan2 ceil copysign cos cosh ctlz ctpop cttz exp exp2 floor fma log "
           "log10 log2 round roundeven sin sinh sqrt tan tanh trunc")) {
    table.Alias(table.Keep("llvm.intr.", name), table.Keep("math.", name), ParseIntrinsic,
                DropLlvmHints);
  }
  for (const char* prefix : {"llvm.intr.vector.reduce.", "llvm.intr.vp.reduce."}) {
    table.Add(prefix,
              "add mul and or xor smax smin umax umin fadd fmul fmax fmin fmaximum fminimum",
              ParseIntrinsic, SetReductionKind);
  }
}

}  // namespace

void AddLlvmSyntax(SyntaxTable& table) {
  table.Alias("llvm.func", "func.func", ParseLlvmFunction, UpgradeLlvmFunction);
  table.Alias("llvm.return", "func.return");
  table.Alias("llvm.call", "func.call", ParseLlvmCall, UpgradeLlvmCall);
  table.Alias("llvm.unreachable", "ub.unreachable");
  table.Alias("llvm.br", "cf.br", nullptr, DropLlvmHints);
  table.Alias("llvm.cond_br", "cf.cond_br", nullptr, DropLlvmHints);
  AddLlvmArithmetic(table);

  const auto add = [&](std::string_view names, SyntaxStep parse,
                       SyntaxStep upgrade = DropLlvmHints) {
    table.Add("llvm.", names, parse, upgrade);
  };
  add("mlir.constant", Format<"( $value=value ) : $result">);
  add("mlir.undef mlir.poison mlir.zero intr.stacksave", ParseResultOnly);
  add("extractvalue", ParseExtractValue);
  add("insertvalue", ParseInsertValue);
  add("inline_asm",
      Format<"$flag=has_side_effects ?( asm_dialect = $word=asm_dialect )? $word=asm_string , "
             "$word=constraints *0 : ( :0 ) -> $result">);
  table.Alias("llvm.intr.stepvector", "vector.step");
  table.Alias("llvm.shufflevector", "vector.shuffle", ParseShuffleVector);
  table.Alias("llvm.extractelement", "vector.extractelement");
  table.Alias("llvm.insertelement", "vector.insertelement",
              Format<"%1 , %0 [ %2 : :2 ] : :0 $like=0">, UpgradeInsertElement);

  add("mlir.global", ParseLlvmGlobal, UpgradeLlvmGlobal);
  add("mlir.addressof", Format<"$symbol=global_name : $result">);
  add("getelementptr", ParseElementPointer, UpgradeElementPointer);
  add("alloca", Format<"%0 x $type=elem_type : ( :0 ) -> $result">);
  add("load", Format<"$flag=volatile %0 $flag=invariant : :0 -> $result">);
  add("store", Format<"$flag=volatile %0 , %1 : :0 , :1">);
  add("intr.masked.load intr.masked.gather intr.memcpy intr.memmove intr.memset", ParseIntrinsic);
  add("intr.masked.store intr.masked.scatter",
      Format<"?( ( )? %0 , %1 , %2 ?( ) )? ?( , alignment $skip )? : :0 , :2 into :1">);
  add("intr.stackrestore intr.lifetime.start intr.lifetime.end", Format<"%0 : :0">);
  add("intr.assume", ParseLlvmAssume);
  table.AllowGuesses("llvm.");

  for (const char* name : {"builtin.unrealized_conversion_cast", "unrealized_conversion_cast"}) {
    table.Alias(name, "builtin.unrealized_conversion_cast", nullptr, UpgradeUnrealizedCast);
  }
}

}  // namespace runir::parser
