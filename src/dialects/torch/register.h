#pragma once

#include "src/lower/op_table.h"

namespace runir::torch {

// Adds the ops of the torch and torch_c dialects.
void RegisterOps(lower::OpTable& table);

}  // namespace runir::torch
