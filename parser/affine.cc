#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "parser/attribute_parser.h"

namespace runir::parser {
namespace {

using ir::AffineExpr;
using Kind = AffineExpr::Kind;

// Expressions are walked recursively, and a long sum is a deep tree.
constexpr int kMaxExprDepth = 1000;

// The `(d0, d1)[s0]` that heads a map or a set.
class AffineOperands {
 public:
  explicit AffineOperands(AttributeParser& parser) : parser_(parser) {
    parser.ParseList('(', ')', [this] { Declare(Kind::kDim, dim_count_); });
    if (parser.At('['))
      parser.ParseList('[', ']', [this] { Declare(Kind::kSymbol, symbol_count_); });
  }

  const AffineExpr* ParseExpr() {
    return parser_.ParseAffineExpr([this] {
      const auto found = operands_.find(parser_.PeekWord());
      if (found == operands_.end()) parser_.FailExpected("a dimension, a symbol or a constant");
      parser_.Take(found->first.size());
      return found->second;
    });
  }

  const ir::AffineMap* MakeMap(std::span<const AffineExpr* const> results) {
    return parser_.make().NewMap(dim_count_, symbol_count_, results);
  }

 private:
  void Declare(Kind kind, int& count) {
    const int64_t start = parser_.offset();
    const std::string_view name = parser_.ParseWord("a name");
    if (!operands_.try_emplace(name, parser_.make().Leaf(kind, count++)).second) {
      Lexer::Fail(start, "'{}' is declared twice", name);
    }
  }

  AttributeParser& parser_;
  absl::flat_hash_map<std::string_view, const AffineExpr*> operands_;
  int dim_count_ = 0;
  int symbol_count_ = 0;
};

}  // namespace

const AffineExpr* AttributeParser::Combine(Kind kind, const AffineExpr* lhs,
                                           const AffineExpr* rhs) {
  if (std::max(lhs->depth, rhs->depth) >= kMaxExprDepth) {
    FailAt(ErrorKind::kLimit, {offset()}, "an affine expression may be at most {} operations deep",
           kMaxExprDepth);
  }
  return factory_.Binary(kind, lhs, rhs);
}

const AffineExpr* AttributeParser::Negate(const AffineExpr* expr) {
  return Combine(Kind::kMul, expr, factory_.Leaf(Kind::kConstant, -1));
}

// product ((`+` | `-`) product)*
const AffineExpr* AttributeParser::ParseAffineExpr(AffineOperandParser parse_operand) {
  const AffineExpr* sum = ParseAffineProduct(parse_operand);
  while (At('+') || At('-')) {
    const bool is_subtracted = Take(1) == "-";
    const AffineExpr* term = ParseAffineProduct(parse_operand);
    sum = Combine(Kind::kAdd, sum, is_subtracted ? Negate(term) : term);
  }
  return sum;
}

// factor ((`*` | `mod` | `floordiv` | `ceildiv`) factor)*
const AffineExpr* AttributeParser::ParseAffineProduct(AffineOperandParser parse_operand) {
  const AffineExpr* product = ParseAffineFactor(parse_operand);
  while (true) {
    const Kind kind = Accept('*')              ? Kind::kMul
                      : AcceptWord("mod")      ? Kind::kMod
                      : AcceptWord("floordiv") ? Kind::kFloorDiv
                      : AcceptWord("ceildiv")  ? Kind::kCeilDiv
                                               : Kind::kConstant;
    if (kind == Kind::kConstant) return product;
    product = Combine(kind, product, ParseAffineFactor(parse_operand));
  }
}

// integer | `-` factor | `(` expression `)` | operand
const AffineExpr* AttributeParser::ParseAffineFactor(AffineOperandParser parse_operand) {
  const Nested nested(*this);
  if (AtInteger()) return factory_.Leaf(Kind::kConstant, ParseInteger());
  if (Accept('-')) return Negate(ParseAffineFactor(parse_operand));
  if (!Accept('(')) return parse_operand();
  const AffineExpr* inner = ParseAffineExpr(parse_operand);
  Expect(')');
  return inner;
}

const ir::AffineMap* AttributeParser::ParseAffineMapBody() {
  AffineOperands operands(*this);
  Expect("->");
  std::vector<const AffineExpr*> results;
  ParseList('(', ')', [&] { results.push_back(operands.ParseExpr()); });
  return operands.MakeMap(results);
}

// `<` map `>`
const ir::AffineMap* AttributeParser::ParseAffineMapAttribute() {
  std::string_view text = rest().substr(0, 400);
  const size_t close = text.find(")>");
  text = text.substr(0, close == std::string_view::npos ? 0 : close + 2);
  if (const auto found = maps_by_text_.find(text); found != maps_by_text_.end()) {
    Take(text.size());
    return found->second;
  }
  const int64_t start = offset();
  Expect('<');
  const ir::AffineMap* map = ParseAffineMapBody();
  Expect('>');
  if (token_end() - start == text.size()) maps_by_text_[text] = map;
  return map;
}

// operands `:` `(` (expression (`>=` | `<=` | `==`) expression)* `)`
const ir::IntegerSet* AttributeParser::ParseIntegerSetBody() {
  AffineOperands operands(*this);
  Expect(':');
  std::vector<const AffineExpr*> constraints;
  absl::InlinedVector<bool, 8> is_equality;
  ParseList('(', ')', [&] {
    const AffineExpr* greater = operands.ParseExpr();
    if (!At(">=") && !At("<=") && !At("==")) FailExpected("'>=', '<=' or '=='");
    const std::string_view relation = Take(2);
    const AffineExpr* lesser = operands.ParseExpr();
    if (relation == "<=") std::swap(greater, lesser);
    const bool is_zero = lesser->kind == Kind::kConstant && lesser->value == 0;
    constraints.push_back(is_zero ? greater : Combine(Kind::kAdd, greater, Negate(lesser)));
    is_equality.push_back(relation == "==");
  });
  return arena().New(ir::IntegerSet{*operands.MakeMap(constraints), arena().Copy(is_equality)});
}

}  // namespace runir::parser
