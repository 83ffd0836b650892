// The steps that run on vector kernels: maps, rows, reductions, scans and sequential nests.
#pragma once

#include <optional>
#include "src/plan/kernels/codegen.h"

namespace runir::plan {

// These ignore the inits of partial outputs.
void AddVectorStep(Codegen& codegen, Nest nest, std::optional<StepKind> kind = std::nullopt);
void AddSequentialStep(Codegen& codegen, Nest nest);

}  // namespace runir::plan
