#pragma once

#include "src/eval/op_table.h"

namespace runir::torch {

// Adds the ops of the torch and torch_c dialects.
void RegisterOps(eval::OpTable& table);

}  // namespace runir::torch
