#pragma once

#include <optional>

#include "src/plan/fuse/nest.h"

namespace runir::plan {

// A row that gives power / (sum(power) + sum_start), where power = exp(x - max(max(x), floor)).
struct Softmax {
  float floor;  // Minus infinity, or the lowest float.
  float sum_start;

  // Gives the power, and then the reciprocal of what it is to be divided by.
  Body UndividedBody() const;
};

// Whether the row is an f32 softmax of its one input. It may give zeros for a row that is all minus
// infinity.
std::optional<Softmax> MatchSoftmax(const Nest& row);

}  // namespace runir::plan
