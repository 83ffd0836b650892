// The constants that ops hold. In canonical form, a constant op has its own in the attribute
// `value`.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "src/ir/op.h"

namespace runir::analysis {

// The value of an integer or a torch integer that a constant op defines.
std::optional<int64_t> ConstantInt(const ir::Value& value);
// The same for any number, or for a tensor that repeats one.
std::optional<double> ConstantNumber(const ir::Value& value);
// The integers of a number, a list or an affine map. Empty for other attributes, and for null.
std::vector<int64_t> IntegersIn(ir::Attribute attribute);

// Whether the op holds a constant that the text gives no data for.
bool LacksData(const ir::Op& op);
// Whether it holds one that refers to a resource or a parameter by name.
bool NamesResource(const ir::Op& op);
// Null unless the op holds a constant without data, of a type that can be made up.
const ir::Elements* ElementsWithoutData(const ir::Op& op);

}  // namespace runir::analysis
