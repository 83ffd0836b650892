// What src/tools knows of ops by name, until it asks ModuleFacts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "src/analysis/module_facts.h"

namespace runir::analysis {

Role RoleOf(std::string_view op_name);

// The name of a torch op without its namespace and overload, such as "add". Empty for other ops.
std::string_view TorchStem(std::string_view op_name);

// Whether the op's block has an argument for each operand, that stands for one of its elements.
bool MapsElements(const ir::Op& op);

// The name of the global that a load or a store refers to. Empty for other ops.
std::string_view GlobalNamedBy(const ir::Op& op);

}  // namespace runir::analysis
