#include "src/interp/poison.h"

#include <fmt/core.h>

#include <cmath>

#include "runtime/element_bits.h"

namespace runir::interp {

using enum prim::ScalarOp;

int PoisonOperand(prim::ScalarOp op) {
  if (op == kShl || op == kShrS || op == kShrU) return 1;
  return op == kFToS || op == kFToU ? 0 : -1;
}

bool YieldsPoison(prim::ScalarOp op, ElementType result, ElementType operand, uint64_t bits) {
  if (operand.is_integer()) return bits >= operand.bits;
  const double whole = std::trunc(BitsToDouble(operand, bits));
  const auto half = static_cast<double>(uint64_t{1} << (result.bits - 1));
  return op == kFToS ? !(whole >= -half && whole < half) : !(whole >= 0 && whole < 2 * half);
}

std::string DescribePoison(prim::ScalarOp op, ElementType result, ElementType operand,
                           uint64_t bits) {
  if (operand.is_integer()) {
    return fmt::format("shifting {} bits by {} gives poison: run-ir shifts every bit out",
                       operand.bits, bits);
  }
  return fmt::format(
      "{} does not fit {} integer of {} bits, which gives poison: run-ir saturates, and takes NaN "
      "to 0",
      BitsToDouble(operand, bits), op == kFToS ? "a signed" : "an unsigned", result.bits);
}

}  // namespace runir::interp
