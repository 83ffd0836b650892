// The phrases that custom syntaxes are made of.
#include <algorithm>

#include "parser/line_kinds.h"
#include "parser/op_parser.h"

namespace runir::parser {

bool OpParser::AtUse() { return At('%') && !(AtNewLine() && StartsWithResults(rest())); }

Use OpParser::ParseUse(ir::Type type) {
  if (!At('%')) FailExpected("a value, such as %0");
  Use use = {.offset = offset(), .type = type};
  use.name = ParsePrefixedName();
  if (At('#') && rest().size() > 1 && IsDigit(rest()[1])) {
    Take(1);
    use.number = std::min<uint64_t>(ParseInteger(), INT32_MAX);
  }
  spans().uses.push_back({use.offset, token_end()});
  return use;
}

Uses OpParser::ParseUses(ir::Type type) {
  Uses uses;
  if (At("<<")) FailExpected("a value");
  if (!AtUse()) return uses;
  while (true) {
    uses.push_back(ParseUse(type));
    const Mark comma = mark();
    if (!Accept(',')) return uses;
    if (!At('%') && !At("<<")) {
      Rewind(comma);
      return uses;
    }
  }
}

Uses OpParser::ParseUses(char open, char close, ir::Type type) {
  Uses uses;
  ParseList(open, close, [&] { uses.push_back(ParseUse(type)); });
  return uses;
}

Uses OpParser::ParseTypedUses() {
  Uses uses = ParseUses();
  if (uses.empty()) return uses;
  Expect(':');
  ParseTypesOf(uses);
  return uses;
}

Uses OpParser::ParseClause(std::string_view keyword) {
  if (!AcceptWord(keyword)) return {};
  Expect('(');
  Uses uses = ParseTypedUses();
  if (uses.empty()) Accept(':');
  Expect(')');
  return uses;
}

void OpParser::ParseTypesOf(std::span<Use> uses) {
  if (uses.empty()) return;
  const int64_t start = offset();
  SetTypes(uses, ParseTypes(), start);
}

void OpParser::SetTypes(std::span<Use> uses, std::span<const ir::Type> types, int64_t offset) {
  if (uses.size() != types.size()) {
    Fail(offset, "expected {} type{}, one for each operand, but found {}", uses.size(),
         uses.size() == 1 ? "" : "s", types.size());
  }
  for (size_t i = 0; i < uses.size(); ++i) uses[i].type = types[i];
}

void OpParser::ParseSignature(OpDraft& op) {
  Expect(':');
  const int64_t start = offset();
  Types inputs;
  if (At('!')) {
    const ir::Type alias = ParseType();
    if (!alias.is(ir::TypeKind::kFunction)) Fail(start, "expected a function type");
    inputs.assign(alias.inputs().begin(), alias.inputs().end());
    op.results.assign(alias.results().begin(), alias.results().end());
  } else {
    ParseList('(', ')', [&] { inputs.push_back(ParseType()); });
    if (!At("->")) FailExpected("'->'");
    op.results = ParseArrowTypes();
  }
  SetTypes(op.operands, inputs, start);
}

ir::Attribute OpParser::ParseMixedList(char open, char close, Uses& dynamic) {
  Ints entries;
  ParseList(open, close, [&] {
    if (!At('%') && !AtInteger()) FailExpected("an integer or a value");
    const bool is_dynamic = At('%');
    if (is_dynamic) dynamic.push_back(ParseUse(index_type()));
    entries.push_back(is_dynamic ? ir::kDynamic : ParseInteger());
  });
  return make().Ints(entries);
}

ir::Attribute OpParser::ParseIntList() {
  Ints entries;
  ParseList('[', ']', [&] { entries.push_back(ParseInteger()); });
  return make().Ints(entries);
}

Argument OpParser::ParseArgumentName(ir::Type type) {
  if (!At('%')) FailExpected("an argument, such as %arg0");
  const int64_t start = offset();
  const std::string_view name = ParsePrefixedName();
  SkipLocation();
  return {name, start, type};
}

Arguments OpParser::ParseArguments() {
  Arguments arguments;
  ParseList('(', ')', [&] {
    arguments.push_back(ParseArgumentName());
    arguments.back().type = ParseColonType();
    SkipLocation();
  });
  return arguments;
}

void OpParser::ParseAssignments(Arguments& arguments, Uses& values) {
  ParseList('(', ')', [&] {
    arguments.push_back(ParseArgumentName());
    Expect('=');
    values.push_back(ParseUse());
  });
}

bool OpParser::AtNamedValue() {
  const std::string_view word = PeekWord();
  return !word.empty() && SkipSpaces(rest().substr(word.size())).starts_with('=');
}

// An enum may be a bare keyword, or only its brackets. Unless the value `is_typed`, a colon after
// it belongs to the op.
ir::Attribute OpParser::ParsePropertyValue(std::string_view name, bool is_typed) {
  if (At('<')) return ParseDialectAttribute(name);
  if (AtKeyword()) return make().Enum(name, Take(PeekWord().size()));
  return is_typed ? ParseAttribute() : ParseAttributeOfType({});
}

void OpParser::ParseProperties(OpDraft& op) {
  const size_t first = op.attributes.size();
  Expect('<');
  if (At('{')) {
    ParseDictionary(op.attributes);
  } else {
    op.attributes.push_back({"properties", ParseAttribute()});
  }
  Expect('>');
  for (size_t i = first; i < op.attributes.size(); ++i) op.attributes[i].is_property = true;
}

void OpParser::ParseKeywordClause(OpDraft& op) {
  const std::string_view name = ParseWord("a keyword");
  if (Accept('(')) {
    op.Set(name, ParsePropertyValue(name, true));
    Expect(')');
  } else {
    op.Set(name, At('<') && IsAdjacent() ? ParsePropertyValue(name, false) : make().Unit());
  }
  op.attributes.back().is_property = true;
}

void OpParser::ParseAttributes(OpDraft& op) {
  const auto parse_named_value = [&](bool is_typed) {
    const std::string_view name = ParseWord("an attribute's name");
    op.Set(name, Accept('=') ? ParsePropertyValue(name, is_typed) : make().Unit());
    op.attributes.back().is_property = true;
  };
  while (true) {
    if (AtDictionary()) {
      ParseDictionary(op.attributes);
    } else if (At("<{")) {
      ParseProperties(op);
    } else if (At('<') && !LeadingWord(rest().substr(1)).empty()) {
      ParseList('<', '>', [&] { parse_named_value(true); });
    } else if (AtNamedValue()) {
      parse_named_value(false);
    } else {
      return;
    }
  }
}

void OpParser::ParseKeywordAttributes(OpDraft& op) {
  if (AcceptWord("attributes")) ParseDictionary(op.attributes);
}

bool OpParser::AcceptFlag(OpDraft& op, std::string_view keyword, std::string_view name) {
  if (!AcceptWord(keyword)) return false;
  op.Set(name.empty() ? keyword : name, make().Unit());
  return true;
}

ir::Attribute OpParser::ParseEnum(std::span<const std::string_view> keywords,
                                  std::string_view what) {
  const Mark start = mark();
  const auto found = std::ranges::find(keywords, ParseKeyword(what));
  if (found == keywords.end()) {
    Rewind(start);
    FailExpected(what);
  }
  return make().Int(found - keywords.begin());
}

}  // namespace runir::parser
