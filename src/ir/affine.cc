#include "src/ir/affine.h"

#include <algorithm>

#include "runtime/error.h"

namespace runir::ir {
namespace {

using Kind = AffineExpr::Kind;

int64_t WrappingAdd(int64_t a, int64_t b) { return static_cast<uint64_t>(a) + b; }
int64_t WrappingMul(int64_t a, int64_t b) { return static_cast<uint64_t>(a) * b; }

int64_t Divide(Kind kind, int64_t a, int64_t b) {
  if (b == 0 || (kind == Kind::kMod && b < 0)) {
    FailAt(ErrorKind::kFault, {}, "an affine expression divides by {}", b);
  }
  if (b == -1) return WrappingMul(a, b);
  const int64_t remainder = a % b;
  if (kind == Kind::kMod) return remainder < 0 ? remainder + b : remainder;
  if (remainder == 0) return a / b;
  const bool is_negative = (remainder < 0) != (b < 0);
  return kind == Kind::kFloorDiv ? a / b - is_negative : a / b + !is_negative;
}

// Adds `scale` times `expr` to `form`.
bool Accumulate(const AffineExpr& expr, int64_t scale, int dim_count, LinearForm& form) {
  switch (expr.kind) {
    case Kind::kConstant:
      form.constant = WrappingAdd(form.constant, WrappingMul(scale, expr.value));
      return true;
    case Kind::kDim:
    case Kind::kSymbol: {
      int64_t& sum = form.coefficients[expr.value + (expr.kind == Kind::kDim ? 0 : dim_count)];
      sum = WrappingAdd(sum, scale);
      return true;
    }
    case Kind::kAdd:
      return Accumulate(*expr.lhs, scale, dim_count, form) &&
             Accumulate(*expr.rhs, scale, dim_count, form);
    case Kind::kMul: {
      const bool is_swapped = expr.lhs->kind == Kind::kConstant;
      const AffineExpr& factor = is_swapped ? *expr.lhs : *expr.rhs;
      return factor.kind == Kind::kConstant &&
             Accumulate(is_swapped ? *expr.rhs : *expr.lhs, WrappingMul(scale, factor.value),
                        dim_count, form);
    }
    default:
      return false;
  }
}

std::string OperandText(const AffineExpr& expr) {
  return expr.lhs == nullptr ? expr.ToString() : '(' + expr.ToString() + ')';
}

std::string NameList(char letter, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format("{}{}{}", i == 0 ? "" : ", ", letter, i);
  return text;
}

std::string OperandsText(const AffineMap& map) {
  const std::string dims = '(' + NameList('d', map.dim_count) + ')';
  return map.symbol_count == 0 ? dims : dims + '[' + NameList('s', map.symbol_count) + ']';
}

}  // namespace

int64_t AffineExpr::Evaluate(std::span<const int64_t> dims,
                             std::span<const int64_t> symbols) const {
  if (kind == Kind::kConstant) return value;
  if (kind == Kind::kDim || kind == Kind::kSymbol) {
    const std::span<const int64_t> operands = kind == Kind::kDim ? dims : symbols;
    if (value >= operands.size()) FailInvalid("an affine map has no operand for {}", ToString());
    return operands[value];
  }
  const int64_t a = lhs->Evaluate(dims, symbols);
  const int64_t b = rhs->Evaluate(dims, symbols);
  if (kind == Kind::kAdd) return WrappingAdd(a, b);
  return kind == Kind::kMul ? WrappingMul(a, b) : Divide(kind, a, b);
}

std::string AffineExpr::ToString() const {
  constexpr const char* kSpellings[] = {"",    "d",     "s",          " + ",
                                        " * ", " mod ", " floordiv ", " ceildiv "};
  const char* spelling = kSpellings[static_cast<int>(kind)];
  if (lhs == nullptr) return spelling + std::to_string(value);
  if (kind != Kind::kAdd) return OperandText(*lhs) + spelling + OperandText(*rhs);
  return lhs->ToString() + spelling + rhs->ToString();
}

std::optional<LinearForm> AffineMap::Linear(int result) const {
  LinearForm form = {.coefficients = std::vector<int64_t>(operand_count())};
  if (!Accumulate(*results[result], 1, dim_count, form)) return std::nullopt;
  return form;
}

std::string AffineMap::ToString() const {
  std::string list;
  for (const AffineExpr* result : results) list += (list.empty() ? "" : ", ") + result->ToString();
  return OperandsText(*this) + " -> (" + list + ')';
}

std::string IntegerSet::ToString() const {
  std::string list;
  for (size_t i = 0; i < is_equality.size(); ++i) {
    list += fmt::format("{}{} {} 0", i == 0 ? "" : ", ", constraints.results[i]->ToString(),
                        is_equality[i] ? "==" : ">=");
  }
  return OperandsText(constraints) + " : (" + list + ')';
}

}  // namespace runir::ir
