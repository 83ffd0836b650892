#pragma once

#include "src/dialects/support.h"
#include "src/ir/affine.h"

namespace runir::dialects {

// The map's results. `operands` are its dimensions and then its symbols, all of type index. Faults
// if a divisor is zero, or a modulus is not positive.
ScalarList ApplyMap(Builder& b, const ir::AffineMap& map, Scalars operands);

}  // namespace runir::dialects
