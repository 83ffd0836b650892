// What ops do to the values that pass through them, as far as making up data needs to know.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "src/ir/module.h"

namespace runir::analysis {

enum class Role : uint8_t {
  kOther,
  // These three only rearrange their first operand.
  kReshape,
  kTranspose,
  kBroadcast,
  kPick,     // Gives some elements of its first operand, perhaps in another type.
  kJoin,     // Gives elements of any of its operands.
  kSelect,   // The same, but for the first operand, which is a condition.
  kMeasure,  // Looks only at a shape.
  kCompare,
  kSum,       // Positive operands give a positive result.
  kProduct,   // The same, but the product of a value with itself needs nothing.
  kQuotient,  // Like kSum, and its second operand must not be zero.
  kRoot,      // Its first operand must be positive.
  kPower,     // Its first operand must be positive if its second is a fraction.
  kBatchNorm,
};

Role RoleOf(std::string_view op_name);

// The name of a torch op without its namespace and overload, such as "add". Empty for other ops.
std::string_view TorchStem(std::string_view op_name);

// The operands that such an op adds or subtracts as they are, if it has that many.
std::vector<int> AddendsOf(std::string_view op_name);

// The function with a body that a call or a dispatch runs. Null for other ops.
const ir::Function* CalleeOf(const ir::Module& module, const ir::Op& op);

// The operands that a call or a dispatch passes to its code.
ir::ValueSpan PassedBy(const ir::Op& op);

// Whether the op's block has an argument for each operand, that stands for one of its elements.
bool MapsElements(const ir::Op& op);

// The value of an integer or a torch integer that a constant op defines.
std::optional<int64_t> ConstantInt(const ir::Value& value);
// The same for any number, or for a tensor that repeats one.
std::optional<double> ConstantNumber(const ir::Value& value);

// The operands of the list op that defines `list`. Empty if it is defined otherwise.
ir::ValueSpan ListItems(const ir::Value& list);

// The name of the global that a load or a store refers to. Empty for other ops.
std::string_view GlobalNamedBy(const ir::Op& op);

}  // namespace runir::analysis
