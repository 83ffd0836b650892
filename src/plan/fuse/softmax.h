#pragma once

#include <limits>
#include <optional>

#include "src/plan/fuse/nest.h"

namespace runir::plan {

// A row that gives power / (sum(power) + sum_start), where power = exp(x - max(max(x), floor)).
struct Softmax {
  float floor;  // Minus infinity, or the lowest float.
  float sum_start;
  // What the powers of a row's pieces are multiplied by, so that no sum of them times values can
  // overflow: a piece that a mask hides has powers of one, and must come to nothing later.
  float piece_unit = 1;

  // Gives the power, and then the reciprocal of what it is to be divided by.
  Body UndividedBody() const;
  // The same for a row that comes in pieces, as in online softmax. Its second and third inputs are
  // the maximum and the sum of the pieces before, which start as kFirstMaximum and zero. It goes on
  // to give those two anew, and then the factor that brings the earlier powers to the new maximum.
  Body RunningBody() const;
  // For a piece on its own, gives the power, the maximum and the sum.
  Body PieceBody() const;
  // Over the maxima and the sums of a row's pieces, gives the factor that makes weights of each
  // one's powers.
  Body JoiningBody() const;
  // Finite, so that a piece that is all minus infinity gives powers of zero.
  static constexpr float kFirstMaximum = std::numeric_limits<float>::lowest();
};

// Whether the row is an f32 softmax of its one input. It may give zeros for a row that is all minus
// infinity.
std::optional<Softmax> MatchSoftmax(const Nest& row);

}  // namespace runir::plan
