#pragma once

#include <optional>

#include "src/plan/fuse/axes.h"

namespace runir::plan {

// A copy of `producer` in the space of `consumer`, such that at each point it makes the element
// that the consumer's input number `input` reads there. The consumer's axes may be split, and gain
// the producer's reduction axes, or its row axis if `append_row`; otherwise a producer's row runs
// along the consumer's last axis.
std::optional<Nest> Align(const Graph& graph, Nest& consumer, int input, const Nest& producer,
                          bool append_row = false);

// Makes `consumer` compute in place whichever of its inputs are outputs of the aligned producer.
// It takes over the producer's outputs for which `keep` is set.
void Merge(const Graph& graph, Nest& consumer, Nest producer, const std::vector<bool>& keep = {});

}  // namespace runir::plan
