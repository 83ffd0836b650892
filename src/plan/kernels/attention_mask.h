// Finds the keys that a mask hides from a block of queries, so that attention can leave them out.
#pragma once

#include <optional>

#include "src/plan/kernels/attention.h"

namespace runir::plan {

// A block of queries takes only the first of the keys, in whole parts.
struct KeyParts {
  int64_t count = 0;
  int64_t keys = 0;  // In each part.
  // Over the attention's shared axes. Its update gives the number of the last part that it needs.
  Nest last_needed;
};

// Adds the steps that `last_needed` reads. Nothing, and no step, unless the weights are a softmax
// of scores that a mask may hide enough of.
std::optional<KeyParts> PlanKeyParts(Codegen& codegen, const Attention& attention);

}  // namespace runir::plan
