// The values of constant ops, which in canonical form all hold the attribute `value`.
#pragma once

#include <cstdint>
#include <optional>

#include "src/ir/op.h"

namespace runir::analysis {

// The value of an integer or a torch integer that a constant op defines.
std::optional<int64_t> ConstantInt(const ir::Value& value);
// The same for any number, or for a tensor that repeats one.
std::optional<double> ConstantNumber(const ir::Value& value);

}  // namespace runir::analysis
