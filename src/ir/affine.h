// Affine expressions, maps and sets. The module owns them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace runir::ir {

// As written, but for `a - b`, which is `a + b * -1`, and operations on two constants, which are
// folded. The right side of a product or a division may be any expression.
struct AffineExpr {
  enum class Kind : uint8_t { kConstant, kDim, kSymbol, kAdd, kMul, kMod, kFloorDiv, kCeilDiv };

  Kind kind = Kind::kConstant;
  uint16_t depth = 0;
  int64_t value = 0;  // The constant, or the position of the dimension or symbol.
  const AffineExpr* lhs = nullptr;
  const AffineExpr* rhs = nullptr;

  // Throws a fault if a divisor is zero, or a modulus is not positive.
  int64_t Evaluate(std::span<const int64_t> dims, std::span<const int64_t> symbols = {}) const;
  std::string ToString() const;
};

// constant + the sum of coefficients[i] * operand i, where dimensions come before symbols.
struct LinearForm {
  std::vector<int64_t> coefficients;
  int64_t constant = 0;
};

struct AffineMap {
  int dim_count = 0;
  int symbol_count = 0;
  std::span<const AffineExpr* const> results;

  int operand_count() const { return dim_count + symbol_count; }
  // Nothing if that result divides an operand, or multiplies two.
  std::optional<LinearForm> Linear(int result) const;
  // Such as "(d0, d1) -> (d1)".
  std::string ToString() const;
};

// Holds where each result of `constraints` is zero (if an equality) or at least zero (if not).
struct IntegerSet {
  AffineMap constraints;
  std::span<const bool> is_equality;

  std::string ToString() const;
};

}  // namespace runir::ir
