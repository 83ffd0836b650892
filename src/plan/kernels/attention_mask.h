// Finds the keys that a mask hides from a block of queries, so that attention can leave them out.
#pragma once

#include <optional>

#include "src/plan/kernels/attention.h"

namespace runir::plan {

// A block of queries takes only some of the keys, in whole parts.
struct KeyParts {
  int64_t keys = 0;  // In each part: a power of two.
  // Over the attention's shared axes. Its update sets a bit for each part that is needed.
  Nest needed;
};

// Adds the steps that `needed` reads. Nothing, and no step, unless the weights are a softmax
// of scores that a mask may hide enough of.
std::optional<KeyParts> PlanKeyParts(Codegen& codegen, const Attention& attention);

// A tile knows no coordinates. Where a mask compares two, as a causal one does, this has it read
// them from a table, so that it can run on the sums in their registers.
void TabulateCoordinates(Graph& graph, Nest& scores);

}  // namespace runir::plan
