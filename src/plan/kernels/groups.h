#pragma once

#include "src/plan/kernels/codegen.h"

namespace runir::plan {

// Joins nearby contractions of one lhs, such as the queries, keys and values, into one step. Each
// thread then takes its rows through all of them, and waits for the others once.
void GroupProjections(Codegen& codegen);

}  // namespace runir::plan
