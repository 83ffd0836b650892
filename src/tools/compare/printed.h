// What a function printed, as words that must be equal and numbers that rounding may change.
#pragma once

#include <string>
#include <string_view>

#include "runir/tensor.h"

namespace runir::tools {

// Floats print with six digits, so two that are all but equal may print this far apart.
inline constexpr double kPrintedPrecision = 2e-5;

struct Printed {
  // With a mark for each number. A long integer is no float, and stays.
  std::string words;
  Tensor numbers;  // Of f32.
};

Printed SplitPrinted(std::string_view text);

// Quotes the first line that differs in its words, or by more than its digits explain.
std::string ExplainPrinted(std::string_view actual, std::string_view expected);

}  // namespace runir::tools
