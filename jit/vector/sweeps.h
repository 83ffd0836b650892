// Plans a row kernel: which terms run in which pass over the row.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "jit/vector/expression.h"
#include "jit/vector/kernel.h"

namespace runir::jit::vec {

struct Sweep {
  std::vector<int32_t> terms;       // The varying terms that it computes, in order.
  std::vector<int32_t> restored;    // Those that it takes from scratch instead.
  std::vector<int32_t> saved;       // Those that it leaves there for later sweeps.
  std::vector<int32_t> reductions;  // Those that it finishes.
  // Only the last sweep stores any, since an output may overwrite an input.
  std::vector<int> outputs;
  int cost = 0;  // For one vector.
  int pressure = 0;
  int partial_registers = 0;  // For one partial result of each reduction.
};

// Sweep number n may use the terms of level n and below.
std::vector<Sweep> PlanSweeps(const Expression& expression, const Domain& domain,
                              std::span<const Operand> outputs);

}  // namespace runir::jit::vec
