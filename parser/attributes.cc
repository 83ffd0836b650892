#include <algorithm>
#include <bit>
#include <charconv>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "parser/attribute_parser.h"
#include "parser/constants.h"
#include "parser/hex.h"
#include "runtime/element_bits.h"

namespace runir::parser {
namespace {

using ir::Attribute;
using ir::AttributeKind;
using ir::Type;

// Names that stand in for a global's data.
constexpr std::string_view kDataPlaceholders[] = {"ml_program.extern", "util.byte_pattern",
                                                  "util.uninitialized"};

double ToDouble(std::string_view text) {
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) {
    // Out of range, which this rounds to zero or infinity.
    std::ignore = absl::SimpleAtod(std::string(text), &value);
  }
  return value;
}

bool Fits(uint64_t magnitude, bool is_negative, ElementType type) {
  const uint64_t half = uint64_t{1} << (type.bits - 1);
  if (is_negative) return magnitude <= (type.kind == ElementType::Kind::kUnsigned ? 0 : half);
  return magnitude <= (type.kind == ElementType::Kind::kSigned ? half - 1 : WidthMask(type.bits));
}

}  // namespace

AttributeParser::AttributeParser(ir::SourcePtr source, ir::Arena& arena)
    : Lexer(*source), shared_source_(std::move(source)), factory_(arena) {}

std::string_view AttributeParser::ParseString() {
  const int64_t start = offset() + 1;
  const std::string_view raw = ParseRawString();
  if (raw.starts_with("0x") || !Contains(raw, "\\")) return raw;
  std::string text;
  for (size_t i = 0; i < raw.size(); ++i) {
    uint8_t byte = raw[i];
    if (byte == '\\') {
      const size_t named = std::string_view("nt\"\\").find(raw[++i]);
      if (named != std::string_view::npos) {
        byte = "\n\t\"\\"[named];
      } else if (i + 1 == raw.size() || !DecodeHex(raw.substr(i++, 2), &byte)) {
        Fail(start + i - 1, "this string has an unknown escape");
      }
    }
    text += static_cast<char>(byte);
  }
  return arena().CopyText(text);
}

std::string_view AttributeParser::ParseSymbolName() {
  if (!At('@') || At("@<<")) FailExpected("a symbol, such as @main");
  Take(1);
  if (At('"')) return ParseString();
  const std::string_view name = LeadingRun(rest(), IsWordCharacter);
  if (name.empty() || !IsAdjacent()) FailExpected("a name after '@'");
  return Take(name.size());
}

std::string_view AttributeParser::ParseKeyword(std::string_view what) {
  return At('"') ? ParseString() : ParseWord(what);
}

Attribute AttributeParser::ParseAttribute() { return ParseAnyAttribute(std::nullopt); }

Attribute AttributeParser::ParseAttributeOfType(Type type) { return ParseAnyAttribute(type); }

Attribute AttributeParser::ParseAnyAttribute(std::optional<Type> type) {
  const Nested nested(*this);
  const int64_t start = offset();
  // What is inside an attribute is made first, and moves the factory's offset.
  const auto at_start = [&]() -> ir::Factory& {
    factory_.set_offset(start);
    return factory_;
  };
  at_start();
  if (At('#')) return ParseHashAttribute(type);
  if (At('@')) return ParseSymbolAttribute();
  if (IsDigit(Peek()) || At('-')) return ParseNumberAttribute(type);
  if (At('"')) {
    const std::string_view text = ParseString();
    if (!type && Accept(':')) ParseType();
    return at_start().String(text);
  }
  if (At('[')) {
    absl::InlinedVector<Attribute, 8> elements;
    ParseList('[', ']', [&] { elements.push_back(ParseAttribute()); });
    return at_start().Array(elements);
  }
  if (At('{')) {
    NamedAttributes entries;
    ParseDictionary(entries);
    return at_start().Dictionary(entries);
  }
  if (At('(') || At('!')) return factory_.OfType(ParseType());
  return ParseWordAttribute(type);
}

Attribute AttributeParser::ParseWordAttribute(std::optional<Type> type) {
  const std::string_view word = PeekWord();
  if (word.empty()) FailExpected("an attribute");
  if (AcceptWord("affine_map")) return factory_.Map(ParseAffineMapAttribute());
  if (AcceptWord("dense")) return ParseDense(type);
  if (AcceptWord("dense_resource")) return ParseDenseResource(type);
  if (AcceptWord("sparse")) return ParseSparse(type);
  if (AcceptWord("array")) return ParseDenseArray();
  if (AcceptWord("strided")) return ParseStridedLayout();
  if (AcceptWord("unit")) return factory_.Unit();
  if (word == "true" || word == "false") return factory_.Int(Take(word.size()) == "true", kI1);
  if (AcceptWord("loc")) return factory_.Opaque(word, SkipBrackets());
  if (AcceptWord("affine_set")) {
    Expect('<');
    const ir::IntegerSet* set = ParseIntegerSetBody();
    Expect('>');
    return factory_.Set(set);
  }
  if (AcceptWord("opaque")) {
    SkipBrackets();
    return factory_.OfElements(NewElements(type));
  }
  if (AcceptWord("distinct")) {
    SkipBrackets();
    return factory_.Opaque(word, SkipBrackets());
  }
  return factory_.OfType(ParseType());
}

// #alias | #dialect.name (`<` body `>`)? (`:` type)?
Attribute AttributeParser::ParseHashAttribute(std::optional<Type> type) {
  const int64_t start = offset();
  const std::string_view name = ParsePrefixedName();
  const bool has_body = At('<') && IsAdjacent();
  if (!has_body && !Contains(name, ".")) {
    const auto alias = attribute_aliases_.find(name);
    if (alias != attribute_aliases_.end()) return alias->second;
    if (name.starts_with("loc")) return factory_.Dialect("loc");
    Fail(start, "the alias #{0} is not defined: the text lacks its line '#{0} = ...'", name);
  }
  if (has_body && name.ends_with(".parameter.named")) return ParseNamedParameter(type);
  if (has_body && name == "util.composite") return ParseComposite();
  const ir::DialectBody* body = has_body ? ParseDialectBody() : nullptr;
  if (!type) type = Accept(':') ? ParseType() : Type();
  if (std::ranges::count(kDataPlaceholders, name) != 0) {
    // Some spell their type inside the brackets; the global then says what it is.
    if (!*type) return factory_.Dialect("util.uninitialized");
    if (type->has_static_shape()) {
      ir::Elements* elements = NewElements(type);
      // The other patterns mark globals whose data was stripped.
      const bool is_zeros = name == "util.byte_pattern" && body != nullptr && body->text == "0";
      if (is_zeros && type->scalar()) SetSplat(*elements, 0);
      return factory_.OfElements(elements);
    }
  }
  factory_.set_offset(start);
  return factory_.Dialect(name, body, *type);
}

Attribute AttributeParser::ParseSymbolAttribute() {
  const std::string_view root = ParseSymbolName();
  if (!At("::")) return factory_.Symbol(root);
  std::string path(root);
  while (Accept("::")) path.append("::").append(ParseSymbolName());
  return factory_.Symbol(arena().CopyText(path));
}

AttributeParser::Number AttributeParser::ParseNumber() {
  Number number = {.offset = offset(), .is_negative = Accept('-')};
  const std::string_view text = rest();
  size_t size = 0;
  const auto skip_digits = [&] {
    while (size < text.size() && IsDigit(text[size])) ++size;
  };
  if (text.starts_with("0x") && text.size() > 2 && IsHexDigit(text[2])) {
    size = 2 + LeadingRun(text.substr(2), IsHexDigit).size();
  } else {
    skip_digits();
    if (size == 0) FailExpected("a number");
    if (size < text.size() && text[size] == '.') {
      number.is_float = true;
      ++size;
      skip_digits();
    }
    if (size + 1 < text.size() && (text[size] | 0x20) == 'e') {
      const size_t digits = size + (text[size + 1] == '-' || text[size + 1] == '+' ? 2 : 1);
      if (digits < text.size() && IsDigit(text[digits])) {
        number.is_float = true;
        size = digits;
        skip_digits();
      }
    }
  }
  number.text = Take(size);
  return number;
}

uint64_t AttributeParser::BitsOf(const Number& number, ElementType type) {
  const bool is_hex = number.text.starts_with("0x");
  if (type.is_float() && !is_hex) {
    const double value = ToDouble(number.text);
    return DoubleToBits(type, number.is_negative ? -value : value);
  }
  if (number.is_float) Fail(number.offset, "expected an integer of type {}", type.ToString());
  uint64_t magnitude = 0;
  const std::string_view digits = number.text.substr(is_hex ? 2 : 0);
  const std::errc error =
      std::from_chars(digits.data(), digits.data() + digits.size(), magnitude, is_hex ? 16 : 10).ec;
  const ElementType range = type.is_float() ? ElementType::Unsigned(type.bits) : type;
  if (error != std::errc() || !Fits(magnitude, number.is_negative, range)) {
    Fail(number.offset, "this number does not fit in {}", type.ToString());
  }
  return (number.is_negative ? 0 - magnitude : magnitude) & WidthMask(type.bits);
}

Attribute AttributeParser::ParseNumberAttribute(std::optional<Type> given) {
  const Number number = ParseNumber();
  Type type = given ? *given : Accept(':') ? ParseType() : Type();
  if (!type) type = factory_.Scalar(number.is_float ? kF64 : kI64);
  if (type.is(ir::TypeKind::kOtherScalar)) {
    return factory_.Number(number.is_float ? AttributeKind::kFloat : AttributeKind::kInteger, type,
                           0);
  }
  if (!type.is(ir::TypeKind::kScalar)) {
    Fail(number.offset, "a number cannot have the type {}", type.text());
  }
  return factory_.Number(
      type.scalar()->is_float() ? AttributeKind::kFloat : AttributeKind::kInteger, type,
      BitsOf(number, *type.scalar()));
}

// `<` type (`:` numbers)? `>`
Attribute AttributeParser::ParseDenseArray() {
  Expect('<');
  const Type type = ParseType();
  absl::InlinedVector<Attribute, 8> floats;
  Ints integers;
  const bool holds_integers = type.is(ir::TypeKind::kScalar) && type.scalar()->is_integer();
  if (Accept(':')) {
    ParseList([&] {
      if (!holds_integers) return floats.push_back(ParseNumberAttribute(type));
      integers.push_back(AcceptWord("true") ? 1 : AcceptWord("false") ? 0 : ParseInteger());
    });
  }
  Expect('>');
  return holds_integers ? factory_.Ints(integers, *type.scalar()) : factory_.Array(floats);
}

// `<` `[` strides `]` (`,` `offset` `:` offset)? `>`
Attribute AttributeParser::ParseStridedLayout() {
  Expect('<');
  Ints strides;
  ParseList('[', ']', [&] { strides.push_back(ParseIntegerOrDynamic()); });
  int64_t start = 0;
  if (Accept(',')) {
    ExpectWord("offset");
    Expect(':');
    start = ParseIntegerOrDynamic();
  }
  Expect('>');
  return factory_.Strided(strides, start);
}

void AttributeParser::ParseDictionary(NamedAttributes& entries) {
  // Looking for a repeated name must not take quadratic time.
  constexpr size_t kMaxSearched = 64;
  ParseList('{', '}', [&] {
    const int64_t start = offset();
    const std::string_view name = ParseKeyword("an attribute's name");
    if (entries.size() < kMaxSearched && FindAttribute(entries, name)) {
      Fail(start, "the attribute '{}' is given twice", name);
    }
    entries.push_back({name, Accept('=') ? ParseAttribute() : make().Unit()});
  });
}

bool AttributeParser::AtDictionary() {
  if (!At('{') || At("{-#")) return false;
  const Mark start = mark();
  Take(1);
  if (At('"')) {
    ParseRawString();
  } else {
    Take(PeekWord().size());
  }
  const bool is_dictionary = At('=') || At(',') || At('}');
  Rewind(start);
  return is_dictionary;
}

void AttributeParser::ParseAliasDefinition() {
  const int64_t start = offset();
  make().set_offset(start);
  const bool is_type = At('!');
  const std::string_view name = ParsePrefixedName();
  const std::string_view spelling = source().text({start, token_end()});
  Expect('=');
  const bool is_location = PeekWord() == "loc";
  factory_.set_offset(offset());
  bool is_new = true;
  if (is_type) {
    AcceptWord("type");
    is_new = type_aliases_.insert_or_assign(name, ParseType()).second;
  } else {
    is_new = attribute_aliases_.insert_or_assign(name, ParseAttribute()).second;
  }
  if (!is_location) spans().aliases.push_back({spelling, {start, token_end()}});
  if (is_new) return;
  types_by_text_.clear();
  bodies_by_text_.clear();
}

}  // namespace runir::parser
