// Chooses the order in which the interpreter visits a nest's points. Points that write the same
// element always keep their source order; others cannot affect each other, and may move.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/dims.h"

namespace runir::interp {

// An offset that moves with the point: into an array, or just an index.
struct Cursor {
  enum class Role : uint8_t { kRead, kWritten, kCounter };

  Role role;
  Dims strides;  // One for each axis.
};

struct Loop {
  int64_t extent = 1;
  Dims strides;  // One for each cursor.
};

struct LoopOrder {
  // The axis that is evaluated many points at a time, `width` at most. Its points are independent.
  Loop row;
  int64_t width = 1;

  // Outermost first. The first `parallel_count` may be split among threads.
  std::vector<Loop> loops;
  int parallel_count = 0;
  int piece_loop = -1;  // The one that steps along the row, if the row is longer than `width`.
};

// The axis for the row, or -1 if each axis has points that write the same element.
int ChooseRowAxis(const Dims& extents, std::span<const Cursor> cursors);

// Drops axes of extent 1, and joins neighbours that every cursor steps through evenly.
void MergeAxes(Dims& extents, std::span<Cursor> cursors);

// Whether a cursor is read often enough, and badly enough, to be worth copying into row order.
bool IsWorthGathering(const Dims& extents, const Cursor& cursor, int row_axis);

LoopOrder OrderLoops(const Dims& extents, std::span<const Cursor> cursors, int row_axis,
                     int64_t max_width);

}  // namespace runir::interp
