#include <algorithm>
#include <charconv>
#include <string>

#include "parser/attribute_parser.h"

namespace runir::parser {
namespace {

using ir::AffineExpr;
using ir::Type;
using ir::TypeKind;

constexpr size_t kMaxCachedTypeLength = 400;
constexpr size_t kMaxRank = 64;
constexpr std::string_view kByteBuffers[] = {"stream.resource", "stream.binding", "stream.file",
                                             "util.buffer"};

// A guess at the extent of the `name<...>` or `!name` that `text` starts with.
std::string_view GuessTypeText(std::string_view text) {
  text = text.substr(0, kMaxCachedTypeLength);
  size_t size = 1 + LeadingName(text.substr(1)).size();
  if (size == text.size()) return {};
  if (text[size] != '<') return text[0] == '!' ? text.substr(0, size) : std::string_view();
  for (int depth = 0; size < text.size(); ++size) {
    if (text[size] == '<') ++depth;
    if (text[size] == '>' && text[size - 1] != '-' && --depth == 0) return text.substr(0, size + 1);
  }
  return {};
}

bool IsOtherScalarName(std::string_view word) {
  if (word == "tf32") return true;
  if (word.starts_with("si") || word.starts_with("ui")) word.remove_prefix(1);
  if (word.size() < 2 || !IsDigit(word[1])) return false;
  if (word[0] == 'i') return std::ranges::all_of(word.substr(1), IsDigit);
  return word == "f80" || word == "f128" || (word[0] == 'f' && word.substr(2).starts_with('E'));
}

// Adds the terms of `expr` to the strides and the offset. False if it is not a strided layout.
bool AddStrideTerms(const AffineExpr& expr, Ints& strides, int64_t& offset) {
  using Kind = AffineExpr::Kind;
  if (expr.kind == Kind::kAdd) {
    return AddStrideTerms(*expr.lhs, strides, offset) && AddStrideTerms(*expr.rhs, strides, offset);
  }
  const AffineExpr one = {.value = 1};
  const AffineExpr* dim = expr.kind == Kind::kMul ? expr.lhs : &expr;
  const AffineExpr* factor = expr.kind == Kind::kMul ? expr.rhs : &one;
  if (factor->kind == Kind::kDim) std::swap(dim, factor);
  const auto is_amount = [](const AffineExpr* term) {
    return term->kind == Kind::kConstant || term->kind == Kind::kSymbol;
  };
  if (!is_amount(factor) || !(dim->kind == Kind::kDim || is_amount(dim))) return false;
  int64_t& sum = dim->kind == Kind::kDim ? strides[dim->value] : offset;
  const uint64_t scale = dim->kind == Kind::kConstant ? dim->value : 1;
  const bool is_dynamic =
      sum == ir::kDynamic || dim->kind == Kind::kSymbol || factor->kind == Kind::kSymbol;
  sum = is_dynamic ? ir::kDynamic : static_cast<int64_t>(sum + scale * factor->value);
  return true;
}

bool IsIdentity(const ir::AffineMap& map) {
  if (map.results.size() != map.dim_count) return false;
  for (int i = 0; i < map.dim_count; ++i) {
    if (map.results[i]->kind != AffineExpr::Kind::kDim || map.results[i]->value != i) return false;
  }
  return true;
}

}  // namespace

Type AttributeParser::ParseType() {
  const std::string_view text = AtEnd() ? std::string_view() : GuessTypeText(rest());
  if (text.empty()) return ParseUncachedType();
  if (const auto found = types_by_text_.find(text); found != types_by_text_.end()) {
    Take(text.size());
    return found->second;
  }
  const int64_t start = offset();
  const Type type = ParseUncachedType();
  if (token_end() - start == text.size()) types_by_text_[text] = type;
  return type;
}

Type AttributeParser::ParseColonType() {
  Expect(':');
  return ParseType();
}

Type AttributeParser::ParseShapedType() {
  const int64_t start = offset();
  const Type type = ParseType();
  if (!type.is_shaped() || !type.element()) {
    Fail(start, "expected a tensor or memref type, but found {}", type.text());
  }
  return type;
}

Types AttributeParser::ParseTypes() {
  Types types;
  do {
    types.push_back(ParseType());
  } while (Accept(','));
  return types;
}

Types AttributeParser::ParseArrowTypes() {
  Types types;
  if (!Accept("->")) return types;
  if (!At('(')) return ParseTypes();
  ParseList('(', ')', [&] { types.push_back(ParseType()); });
  return types;
}

// `(` types? `)` `->` (type | `(` types? `)`)
Type AttributeParser::ParseFunctionType() {
  const Nested nested(*this);
  Types inputs;
  Types results;
  ParseList('(', ')', [&] { inputs.push_back(ParseType()); });
  Expect("->");
  if (At('(')) {
    ParseList('(', ')', [&] { results.push_back(ParseType()); });
  } else {
    results.push_back(ParseType());
  }
  return factory_.FunctionType(inputs, results);
}

Type AttributeParser::ParseUncachedType() {
  if (At('(')) return ParseFunctionType();
  const Nested nested(*this);
  if (At('!')) return ParseDialectType();
  const std::string_view word = PeekWord();
  if (word == "tensor" || word == "memref" || word == "vector") {
    Take(word.size());
    Expect('<');
    const Type type = ParseShapedBody(word == "tensor"   ? TypeKind::kTensor
                                      : word == "memref" ? TypeKind::kMemRef
                                                         : TypeKind::kVector);
    Expect('>');
    return type;
  }
  if (AcceptWord("tuple")) {
    Types members;
    ParseList('<', '>', [&] { members.push_back(ParseType()); });
    return factory_.Container(TypeKind::kTuple, word, members);
  }
  if (AcceptWord("complex")) {
    Expect('<');
    const Type part = ParseType();
    Expect('>');
    return factory_.Named(TypeKind::kOtherScalar, word, part.text(), part);
  }
  return ParseScalarType(word);
}

Type AttributeParser::ParseScalarType(std::string_view word) {
  Type type;
  if (const std::optional<ElementType> scalar = ElementType::Parse(word)) {
    type = factory_.Scalar(*scalar);
  } else if (word == "none" || IsOtherScalarName(word)) {
    type = factory_.Named(word == "none" ? TypeKind::kNone : TypeKind::kOtherScalar, word);
  } else {
    FailExpected("a type");
  }
  Take(word.size());
  return type;
}

// `*x` | ((integer | `?` | `[` integer `]`) `x`)*
std::optional<Ints> AttributeParser::ParseDimensions() {
  if (Accept('*')) {
    Expect('x');
    return std::nullopt;
  }
  Ints shape;
  while (IsDigit(Peek()) || At('?') || At('[')) {
    if (shape.size() == kMaxRank) {
      FailAt(ErrorKind::kLimit, {offset()}, "a type may have at most {} dimensions", kMaxRank);
    }
    int64_t extent = ir::kDynamic;
    // A scalable vector is as on a machine whose vscale is 1.
    const bool is_scalable = Accept('[');
    if (!Accept('?')) {
      // Not ParseInteger, which would read `0x4` as hex.
      const std::string_view digits = LeadingRun(rest(), IsDigit);
      if (std::from_chars(digits.data(), digits.data() + digits.size(), extent).ec != std::errc()) {
        Fail(offset(), "this extent does not fit in 64 bits");
      }
      Take(digits.size());
    }
    if (is_scalable) Expect(']');
    shape.push_back(extent);
    Expect('x');
  }
  return shape;
}

Type AttributeParser::ParseShapedBody(TypeKind kind) {
  const int64_t start = offset();
  std::string suffix;
  const std::optional<Ints> shape = ParseDimensions();
  if (kind == TypeKind::kVector && (!shape || std::ranges::count(*shape, ir::kDynamic) > 0)) {
    Fail(start, "a vector needs a static shape");
  }
  const Type element = ParseType();
  ir::Attribute layout;
  if (kind == TypeKind::kMemRef) {
    layout = ParseMemRefLayout(suffix);
  } else if (Accept(',')) {
    layout = ParseAttribute();
  }
  if (layout.is(ir::AttributeKind::kStrided) &&
      (!shape || layout.AsStrided().strides.size() != shape->size())) {
    Fail(start, "this memref needs one stride for each dimension");
  }
  return factory_.Shaped(kind, shape, element, layout, suffix);
}

int64_t AttributeParser::ParseIntegerOrDynamic() {
  return Accept('?') ? ir::kDynamic : ParseInteger();
}

// (`,` layout)? (`,` memory-space)?
ir::Attribute AttributeParser::ParseMemRefLayout(std::string& suffix) {
  ir::Attribute layout;
  while (Accept(',')) {
    Ints strides;
    int64_t start = 0;
    if (AcceptWord("offset")) {
      Expect(':');
      start = ParseIntegerOrDynamic();
      Expect(',');
      ExpectWord("strides");
      Expect(':');
      ParseList('[', ']', [&] { strides.push_back(ParseIntegerOrDynamic()); });
      layout = make().Strided(strides, start);
      continue;
    }
    const ir::Attribute attribute = ParseAttribute();
    if (attribute.is(ir::AttributeKind::kStrided)) {
      layout = attribute;
    } else if (!attribute.is(ir::AttributeKind::kAffineMap)) {
      const bool is_default = attribute.is(ir::AttributeKind::kInteger) && !attribute.AsBool();
      if (!is_default) suffix += ", " + attribute.ToString();
    } else if (const ir::AffineMap& map = attribute.AsAffineMap(); !IsIdentity(map)) {
      strides.resize(map.dim_count);
      const bool is_strided =
          map.results.size() == 1 && AddStrideTerms(*map.results[0], strides, start);
      layout = is_strided ? make().Strided(strides, start) : attribute;
    }
  }
  return layout;
}

Type AttributeParser::ParseDialectType() {
  const int64_t start = offset();
  const std::string_view name = ParsePrefixedName();
  const bool has_body = At('<') && IsAdjacent();
  if (!has_body && !Contains(name, ".")) {
    const auto alias = type_aliases_.find(name);
    if (alias == type_aliases_.end()) Fail(start, "the type alias !{} is not defined", name);
    return alias->second;
  }
  if (name.starts_with("torch.")) return ParseTorchType(name);
  if (name.starts_with("llvm.")) return ParseLlvmType(name);
  if (has_body && name.ends_with(".dispatch.tensor")) return ParseDispatchTensorType();
  if (has_body && name == "secret.secret") {
    Expect('<');
    const Type held = ParseType();
    Expect('>');
    return factory_.Named(TypeKind::kSecret, name, held.text(), held);
  }
  const std::string_view body = has_body ? SkipBrackets() : std::string_view();
  if (name == "quant.uniform") {
    // The stored type comes first, with `u8` for ui8.
    std::string stored(LeadingWord(SkipSpaces(body)));
    if (stored.starts_with('u') && !stored.starts_with("ui")) stored.insert(1, "i");
    if (const std::optional<ElementType> scalar = ElementType::Parse(stored)) {
      return factory_.Named(TypeKind::kOpaque, name, body, factory_.Scalar(*scalar));
    }
  }
  if (name == "stream.timepoint") return factory_.Alike(name, body, bool_type());
  if (std::ranges::count(kByteBuffers, name) != 0) {
    return factory_.Alike(
        name, body, factory_.Shaped(TypeKind::kMemRef, Ints{ir::kDynamic}, factory_.Scalar(kI8)));
  }
  return factory_.Named(TypeKind::kOpaque,
                        name == "iree_input.buffer_view" ? "hal.buffer_view" : name, body);
}

// `<` access `:` type `>`, where older text has `4x4xf32` for a tensor type.
Type AttributeParser::ParseDispatchTensorType() {
  Expect('<');
  const std::string_view access = ParseWord("'readonly', 'writeonly' or 'readwrite'");
  Expect(':');
  const Type tensor = At("tensor<") || At('!') ? ParseType() : ParseShapedBody(TypeKind::kTensor);
  Expect('>');
  return factory_.Named(TypeKind::kDispatchTensor, "flow.dispatch.tensor",
                        fmt::format("{}:{}", access, tensor.text()), tensor);
}

// `ptr`, `array<` length `x` member `>`, or `struct<` (name `,`)? `(` members `)` `>`. Any other,
// a packed struct too, is opaque.
Type AttributeParser::ParseLlvmType(std::string_view name) {
  const bool has_body = At('<') && IsAdjacent();
  const Mark start = mark();
  if (has_body && name == "llvm.array") {
    Expect('<');
    const int64_t place = offset();
    const int64_t length = ParseInteger();
    if (length < 0) Fail(place, "the length of an array cannot be negative");
    Expect('x');
    const Type member = ParseLlvmMember();
    Expect('>');
    return factory_.Aggregate(name, fmt::format("{} x {}", length, member.text()), {&member, 1},
                              {&length, 1});
  }
  if (has_body && name == "llvm.struct") {
    Expect('<');
    std::string body = At('"') ? fmt::format("\"{}\", ", ParseRawString()) : "";
    Accept(',');
    if (At('(')) {
      Types members;
      body += '(';
      ParseList('(', ')', [&] {
        if (!members.empty()) body += ", ";
        body += members.emplace_back(ParseLlvmMember()).text();
      });
      Expect('>');
      return factory_.Aggregate(name, body + ')', members);
    }
    Rewind(start);
  }
  const std::string_view body = has_body ? SkipBrackets() : std::string_view();
  return name == "llvm.ptr" ? factory_.Alike(name, body, factory_.Scalar(kI64))
                            : factory_.Named(TypeKind::kOpaque, name, body);
}

// Inside an LLVM type, `!llvm.` may be left out.
Type AttributeParser::ParseLlvmMember() {
  const std::string_view word = PeekWord();
  if (word.empty() || word == "vector" || ElementType::Parse(word) || IsOtherScalarName(word)) {
    return ParseType();
  }
  const Nested nested(*this);
  Take(word.size());
  return ParseLlvmType(fmt::format("llvm.{}", word));
}

Type AttributeParser::ParseTorchType(std::string_view name) {
  if (name == "torch.vtensor") return ParseTorchTensorType(TypeKind::kTorchValueTensor);
  if (name == "torch.tensor") return ParseTorchTensorType(TypeKind::kTorchTensor);
  if (!At('<') || !IsAdjacent()) return factory_.Torch(name);
  if (name == "torch.nn.Module") return factory_.Named(TypeKind::kTorch, name, SkipBrackets());
  Types parameters;
  ParseList('<', '>', [&] { parameters.push_back(ParseTorchParameter()); });
  return factory_.Container(TypeKind::kTorch, name, parameters);
}

// Inside a torch type, `!torch.` may be left out.
Type AttributeParser::ParseTorchParameter() {
  const std::string_view word = PeekWord();
  if (word.empty() || ElementType::Parse(word)) return ParseType();
  const Nested nested(*this);
  Take(word.size());
  return ParseTorchType(fmt::format("torch.{}", word));
}

// (`<` (`*` | `[` extents `]`) `,` (`unk` | type) (`,` sparsity)? `>`)?
Type AttributeParser::ParseTorchTensorType(TypeKind kind) {
  if (!At('<') || !IsAdjacent()) return factory_.Shaped(kind, std::nullopt, {});
  Expect('<');
  std::optional<Ints> shape;
  if (!Accept('*')) {
    shape.emplace();
    ParseList('[', ']', [&] {
      const bool is_unknown = AcceptWord("-1");
      if (At('-') || shape->size() == kMaxRank) FailExpected("an extent");
      shape->push_back(is_unknown ? ir::kDynamic : ParseIntegerOrDynamic());
    });
  }
  Expect(',');
  const Type element = AcceptWord("unk") ? Type() : ParseType();
  const std::string suffix = Accept(',') ? ',' + ParseAttribute().ToString() : "";
  Expect('>');
  return factory_.Shaped(kind, shape, element, {}, suffix);
}

}  // namespace runir::parser
