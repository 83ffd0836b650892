// The bodies of dialect attributes. Each dialect has its own grammar, but most follow this one:
//
//   body      ::= (parameter (`,` parameter)*)?
//   parameter ::= keyword? (keyword `=`)? value
//   value     ::= keyword | `?` | `[` values `]` | `<` body `>` | attribute
//
// What does not is kept as text, so that an attribute that nothing reads is never an error.
#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "parser/attribute_parser.h"

namespace runir::parser {

ir::Attribute AttributeParser::ParseDialectAttribute(std::string_view name) {
  const int64_t start = offset();
  const ir::DialectBody* body = ParseDialectBody();
  factory_.set_offset(start);
  return factory_.Dialect(name, body);
}

const ir::DialectBody* AttributeParser::ParseDialectBody() {
  const Nested nested(*this);
  const int64_t begin = offset() + 1;
  const std::string_view text = SkipBrackets();
  if (const auto found = bodies_by_text_.find(text); found != bodies_by_text_.end())
    return found->second;

  const absl::Cleanup go_on = [this, after = mark(), end = range_end()] {
    SetRange({end, end});
    Rewind(after);
  };
  SetRange({begin, begin + std::ssize(text)});
  NamedAttributes parameters;
  while (!AtEnd()) {
    ParseParameter(parameters);
    Accept(',');
  }
  return bodies_by_text_[text] = arena().New(ir::DialectBody{text, arena().Copy(parameters)});
}

// Leaves the cursor at a comma or at the end.
void AttributeParser::ParseParameter(NamedAttributes& parameters) {
  const auto after_word = [this] { return SkipSpaces(rest().substr(PeekWord().size())); };
  // Such as the first word of `raw input_batch_dimension = 0`, or of `comparison_direction EQ`.
  if (!PeekWord().empty() && !LeadingWord(after_word()).empty()) {
    parameters.push_back({{}, make().String(PeekWord())});
    Take(PeekWord().size());
  }
  std::string_view key;
  if (!PeekWord().empty() && after_word().starts_with('=')) {
    key = Take(PeekWord().size());
    Take(1);
  }
  const Mark start = mark();
  try {
    const ir::Attribute value = ParseParameterValue(key);
    if (AtEnd() || At(',')) return parameters.push_back({key, value});
  } catch (const Error&) {
    // It is in the dialect's own grammar.
  }
  Rewind(start);
  ir::Factory& factory = make();
  parameters.push_back({key, factory.Opaque({}, SkipParameter())});
}

ir::Attribute AttributeParser::ParseParameterValue(std::string_view key) {
  const Nested nested(*this);
  const int64_t start = offset();
  if (At('<')) return ParseDialectAttribute(key);
  if (At('[')) {
    absl::InlinedVector<ir::Attribute, 8> elements;
    ParseList('[', ']', [&] { elements.push_back(ParseParameterValue(key)); });
    factory_.set_offset(start);
    return factory_.Array(elements);
  }
  ir::Factory& factory = make();
  if (Accept('?')) return factory.Int(ir::kDynamic);
  return AtKeyword() ? factory.String(Take(PeekWord().size())) : ParseAttribute();
}

bool AttributeParser::AtKeyword() const {
  const std::string_view word = PeekWord();
  return !word.empty() && word != "true" && word != "false" &&
         !rest().substr(word.size()).starts_with('<') && !ElementType::Parse(word);
}

// Up to the next comma that no brackets or quotes enclose. The body's own are known to match.
std::string_view AttributeParser::SkipParameter() {
  const std::string_view from = rest();
  const int64_t start = offset();
  int depth = 0;
  while (!AtEnd() && (depth > 0 || !At(','))) {
    if (At('"')) {
      ParseRawString();
    } else if (!Accept("->") && !Accept(">=") && !Accept("<=")) {
      depth += Contains("([{<", {rest().data(), 1})   ? 1
               : Contains(")]}>", {rest().data(), 1}) ? -1
                                                      : 0;
      Take(1);
    }
  }
  return from.substr(0, std::max<int64_t>(token_end() - start, 0));
}

}  // namespace runir::parser
