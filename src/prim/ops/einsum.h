// The notation of Einstein summation, such as "...ij,jk->...ik".
#pragma once

#include <string_view>

#include "src/prim/ops/shapes.h"

namespace runir::prim {

// The labels that Einsum takes.
struct Equation {
  std::vector<Dims> inputs;
  Dims output;
};

Equation ParseEquation(std::string_view written, const Views& operands);

}  // namespace runir::prim
