#include "parser/syntax/common.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "parser/line_kinds.h"

namespace runir::parser {

void ParseYield(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  op.operands = p.ParseUses();
  if (op.operands.empty()) return;
  p.ParseAttributes(op);
  p.Expect(':');
  p.ParseTypesOf(op.operands);
  p.ParseAttributes(op);
}

void ParseForwarding(OpParser& p, OpDraft& op) {
  ParseYield(p, op);
  for (const Use& use : op.operands) op.results.push_back(use.type);
}

void ParseSameType(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  op.results = {ParseTrailingType(p, op)};
  for (Use& use : op.operands) use.type = op.results[0];
}

void ParseConversion(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  p.ParseAttributes(op);
  p.Expect(':');
  p.ParseTypesOf(op.operands);
  ExpectArrow(p);
  op.results = p.ParseTypes();
  p.ParseAttributes(op);
}

void ParseFunctional(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUses());
  p.ParseAttributes(op);
  p.ParseSignature(op);
}

void ParseResultOnly(OpParser& p, OpDraft& op) { op.results = {ParseTrailingType(p, op)}; }

void ParseShapeQuery(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  op.operands = p.ParseUses(p.index_type());
  op.operand(0).type = ParseTrailingType(p, op);
  op.results = {p.index_type()};
}

void ParseConstant(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  const int64_t start = p.offset();
  const ir::Attribute value = p.ParseAttribute();
  if (!value.type() || value.is(ir::AttributeKind::kType)) {
    Lexer::Fail(start, "expected a constant and its type");
  }
  op.Set("value", value);
  op.results = {value.type()};
  p.ParseAttributes(op);
}

ir::Attribute ParseAssertion(OpParser& p, OpDraft& op, ir::Type condition) {
  op.Add(p.ParseUse(condition));
  p.Expect(',');
  const ir::Attribute message = p.make().String(p.ParseString());
  p.ParseAttributes(op);
  return message;
}

bool AtKeywordClause(OpParser& p) {
  const std::string_view word = p.PeekWord();
  return !word.empty() && word != "ins" && word != "outs" && word != "loc" &&
         !Contains(word, ".") && !StartsSentence(word) && FindSyntax(word).parse == nullptr;
}

ir::Type ParseTrailingType(OpParser& p, OpDraft& op) {
  if (p.At(':')) return p.ParseColonType();
  for (p.ParseAttributes(op); AtKeywordClause(p) && !p.AtNewLine(); p.ParseAttributes(op)) {
    p.ParseKeywordClause(op);
  }
  return p.ParseColonType();
}

void ParseTypesAt(OpParser& p, OpDraft& op, std::span<const int64_t> positions) {
  p.ParseAttributes(op);
  char separator = ':';
  for (const int64_t position : positions) {
    p.Expect(separator);
    op.operand(position).type = p.ParseType();
    separator = ',';
  }
}

void ExpectArrow(OpParser& p) {
  if (!p.AcceptWord("to") && !p.AcceptWord("into") && !p.Accept("->")) {
    p.FailExpected("'to' or '->'");
  }
}

ir::Type ElementOf(const OpDraft& op, ir::Type shaped) {
  if (!shaped.is_shaped() || !shaped.element()) {
    Lexer::Fail(op.offset, "'{}' needs a tensor or a memref, but has {}", op.name, shaped.text());
  }
  return shaped.element();
}

ir::Type BoolLike(OpParser& p, ir::Type type) {
  return type.is_shaped() ? p.make().ShapedLike(type, type.kind(), p.bool_type()) : p.bool_type();
}

void ParseVisibility(OpParser& p, OpDraft& op) {
  const std::string_view word = p.PeekWord();
  if (p.At('"') || word == "private" || word == "public" || word == "nested") {
    op.Set("sym_visibility", p.make().String(p.ParseKeyword("a visibility")));
  }
}

void ParseSymbol(OpParser& p, OpDraft& op, std::string_view attribute) {
  if (!p.At('@')) p.FailExpected("a symbol, such as @main");
  op.Set(attribute, p.ParseAttributeOfType({}));
}

void ParseDefinedSymbol(OpParser& p, OpDraft& op) {
  op.Set("sym_name", p.make().String(p.ParseSymbolName()));
}

void ParseSlice(OpParser& p, OpDraft& op) {
  for (const char* attribute : {"static_offsets", "static_sizes", "static_strides"}) {
    p.Accept(',');
    if (!p.PeekWord().empty()) {
      p.ParseWord("a label");
      if (!p.Accept('=')) p.Expect(':');
    }
    op.Set(attribute, p.ParseMixedList('[', ']', op.operands));
    op.EndSegment();
  }
}

void UpgradeMixedList(OpParser& p, OpDraft& op, std::string_view attribute, int64_t dynamic_count) {
  const ir::Attribute list = op.Find(attribute);
  if (!op.is_generic || !list) return;
  std::vector<int64_t> entries = list.AsInts();
  if (std::ranges::count(entries, ir::kDynamic) < dynamic_count) {
    std::ranges::replace(entries, int64_t{-1}, ir::kDynamic);
  }
  op.Set(attribute, p.make().Ints(entries));
}

void UpgradeSlice(OpParser& p, OpDraft& op) {
  if (op.segments.size() < 3) return;
  UpgradeMixedList(p, op, "static_offsets", 0);
  UpgradeMixedList(p, op, "static_sizes", op.segments[op.segments.size() - 2]);
  UpgradeMixedList(p, op, "static_strides", 0);
}

ir::Attribute AllDynamic(OpParser& p, int64_t count) {
  return p.make().Ints(Ints(count, ir::kDynamic));
}

Arguments ParseCounters(OpParser& p) {
  Arguments counters;
  p.ParseList('(', ')', [&] { counters.push_back(p.ParseArgumentName(p.index_type())); });
  return counters;
}

Uses ParseCarriedValues(OpParser& p, OpDraft& op, std::string_view keyword, Arguments& arguments) {
  Uses initial;
  const size_t first = arguments.size();
  if (p.AcceptWord(keyword)) p.ParseAssignments(arguments, initial);
  const int64_t start = p.offset();
  op.results = p.ParseArrowTypes();
  if (initial.empty()) return initial;
  p.SetTypes(initial, op.results, start);
  for (size_t i = 0; i < initial.size(); ++i) arguments[first + i].type = initial[i].type;
  return initial;
}

void ParseAlternatives(OpParser& p, OpDraft& op, std::string_view terminator) {
  op.results = p.ParseArrowTypes();
  p.ParseRegion(op, {}, terminator);
  p.AcceptWord("else") ? p.ParseRegion(op, {}, terminator) : p.AddEmptyRegion(op);
  p.ParseAttributes(op);
}

void ParseWhile(OpParser& p, OpDraft& op) {
  Arguments arguments;
  if (p.At('(')) p.ParseAssignments(arguments, op.operands);
  p.ParseSignature(op);
  for (size_t i = 0; i < arguments.size(); ++i) arguments[i].type = op.operands[i].type;
  p.ParseRegion(op, arguments);
  p.ExpectWord("do");
  p.ParseRegion(op);
  p.ParseKeywordAttributes(op);
}

ir::Attribute ParseAtomicKind(OpParser& p) {
  const int64_t start = p.offset();
  const std::string_view keyword = p.ParseKeyword("a kind of update, such as addf");
  const std::optional<int> kind = AtomicKinds::FromKeyword(keyword);
  if (!kind) Lexer::Fail(start, "'{}' is not a kind of update, such as addf", keyword);
  return p.make().Int(*kind);
}

void SkipPrefetchHints(OpParser& p) {
  while (p.Accept(',')) {
    p.ParseWord("a hint");
    if (p.At('<')) p.SkipBrackets();
  }
}

void ParseExtents(OpParser& p, Uses& extents) {
  if (!p.At("{%") && !(p.At("{}") && p.IsAdjacent())) return;
  p.ParseList('{', '}', [&] { extents.push_back(p.ParseUse(p.index_type())); });
}

ir::Type ParseTypeWithExtents(OpParser& p, Uses& extents) {
  const ir::Type type = p.ParseType();
  ParseExtents(p, extents);
  return type;
}

Types ParseTiedResults(OpParser& p, OpDraft& op, std::span<const Use> tieable, Uses& extents) {
  Types types;
  Ints ties;
  const auto parse_result = [&] {
    ties.push_back(-1);
    if (p.At('%')) {
      const Use use = p.ParseUse();
      const auto tied = std::ranges::find_if(tieable, [&](const Use& operand) {
        return operand.name == use.name && operand.number == use.number;
      });
      if (tied == tieable.end()) Lexer::Fail(use.offset, "%{} is not an operand", use.name);
      ties.back() = tied - tieable.begin();
      types.push_back(p.AcceptWord("as") ? p.ParseType() : tied->type);
    } else {
      types.push_back(p.ParseType());
    }
    ParseExtents(p, extents);
  };
  if (p.At('(')) {
    p.ParseList('(', ')', parse_result);
  } else {
    p.ParseList(parse_result);
  }
  if (std::ranges::count(ties, -1) != ties.size()) op.Set("tied_operands", p.make().Ints(ties));
  return types;
}

void ParseCountRegion(OpParser& p, OpDraft& op, std::string_view keyword) {
  if (!p.AcceptWord(keyword)) return p.AddEmptyRegion(op);
  const Arguments arguments = p.ParseArguments();
  p.ParseArrowTypes();
  p.ParseRegion(op, arguments);
}

void ParseEntryPoint(OpParser& p, OpDraft& op) {
  const auto parse_entry = [&] { ParseSymbol(p, op, "entry_point"); };
  p.At('{') ? p.ParseList('{', '}', parse_entry) : parse_entry();
}

void UpgradeDispatch(OpParser&, OpDraft& op) {
  const ir::Attribute entries = op.Remove("entry_points");
  if (entries && !entries.AsArray().empty()) op.Set("entry_point", entries.AsArray().back());
}

}  // namespace runir::parser
