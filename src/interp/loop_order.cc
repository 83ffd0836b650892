#include "src/interp/loop_order.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace runir::interp {
namespace {

using Role = Cursor::Role;

constexpr int64_t kMaxGatheredElements = int64_t{1} << 26;
constexpr int64_t kStridedWidth = 64;  // Few enough cache lines to stay close between rows.

// Whether two points that differ along `axis` always have different offsets. They do if the finer
// axes together move less than one of its steps, and it and they less than any coarser step.
bool Separates(const Dims& extents, const Dims& strides, size_t axis) {
  const int64_t step = std::abs(strides[axis]);
  int64_t finer_reach = 0;
  int64_t coarser_unit = 0;
  for (size_t other = 0; other < extents.size(); ++other) {
    const int64_t stride = std::abs(strides[other]);
    if (other == axis) continue;
    if (stride <= step) {
      finer_reach += stride * (extents[other] - 1);
    } else {
      coarser_unit = std::gcd(coarser_unit, stride);
    }
  }
  return finer_reach < step &&
         (coarser_unit == 0 || finer_reach + step * (extents[axis] - 1) < coarser_unit);
}

bool IsParallel(const Dims& extents, std::span<const Cursor> cursors, size_t axis) {
  return std::ranges::all_of(cursors, [&](const Cursor& cursor) {
    return cursor.role != Role::kWritten || Separates(extents, cursor.strides, axis);
  });
}

bool IsStrided(const Cursor& cursor, int axis) {
  return cursor.role != Role::kCounter && cursor.strides[axis] != 0 && cursor.strides[axis] != 1;
}

// How many points share each of the cursor's elements.
int64_t ReuseOf(const Dims& extents, const Cursor& cursor) {
  int64_t reuse = 1;
  for (size_t axis = 0; axis < extents.size(); ++axis) {
    if (cursor.strides[axis] == 0) reuse *= extents[axis];
  }
  return reuse;
}

// Roughly, in nanoseconds for each point.
double CostOfRow(const Dims& extents, std::span<const Cursor> cursors, int axis) {
  constexpr double kPerRow = 20;
  constexpr double kPerStridedElement = 2;
  double cost = kPerRow / static_cast<double>(std::min<int64_t>(extents[axis], 512));
  for (const Cursor& cursor : cursors) {
    if (!IsStrided(cursor, axis)) continue;
    const bool once = cursor.role == Role::kWritten || IsWorthGathering(extents, cursor, axis);
    cost += kPerStridedElement / static_cast<double>(once ? ReuseOf(extents, cursor) : 1);
  }
  return cost;
}

Loop LoopOf(const Dims& extents, std::span<const Cursor> cursors, int axis) {
  Loop loop{extents[axis]};
  for (const Cursor& cursor : cursors) loop.strides.push_back(cursor.strides[axis]);
  return loop;
}

}  // namespace

void MergeAxes(Dims& extents, std::span<Cursor> cursors) {
  size_t kept = 0;
  for (size_t axis = 0; axis < extents.size(); ++axis) {
    if (extents[axis] == 1) continue;
    const bool joins = kept > 0 && std::ranges::all_of(cursors, [&](const Cursor& cursor) {
                         return cursor.strides[kept - 1] == cursor.strides[axis] * extents[axis];
                       });
    const int64_t extent = extents[axis] * (joins ? extents[--kept] : 1);
    for (Cursor& cursor : cursors) cursor.strides[kept] = cursor.strides[axis];
    extents[kept++] = extent;
  }
  extents.resize(kept);
  for (Cursor& cursor : cursors) cursor.strides.resize(kept);
}

int ChooseRowAxis(const Dims& extents, std::span<const Cursor> cursors) {
  int best = -1;
  for (int axis = 0; axis < std::ssize(extents); ++axis) {
    if (IsParallel(extents, cursors, axis) &&
        (best < 0 || CostOfRow(extents, cursors, axis) <= CostOfRow(extents, cursors, best))) {
      best = axis;
    }
  }
  return best;
}

bool IsWorthGathering(const Dims& extents, const Cursor& cursor, int row_axis) {
  if (cursor.role != Role::kRead || row_axis < 0 || !IsStrided(cursor, row_axis)) return false;
  const int64_t points = ElementCount(extents);
  const int64_t reuse = ReuseOf(extents, cursor);
  return reuse >= 3 && points >= 4096 && points / reuse <= kMaxGatheredElements;
}

LoopOrder OrderLoops(const Dims& extents, std::span<const Cursor> cursors, int row_axis,
                     int64_t max_width) {
  LoopOrder order{.row = {1, Dims(cursors.size())}};
  std::vector<Loop> serial;
  for (int axis = 0; axis < std::ssize(extents); ++axis) {
    if (axis == row_axis) continue;
    (IsParallel(extents, cursors, axis) ? order.loops : serial)
        .push_back(LoopOf(extents, cursors, axis));
  }

  if (row_axis >= 0) {
    const bool strided = std::ranges::any_of(cursors, [&](const Cursor& cursor) {
      return IsStrided(cursor, row_axis) && (cursor.role == Role::kRead || serial.empty());
    });
    order.row = LoopOf(extents, cursors, row_axis);
    const int64_t limit = strided ? std::min(max_width, kStridedWidth) : max_width;
    Loop pieces{CeilDiv(order.row.extent, limit), order.row.strides};
    order.width = std::min(order.row.extent, RoundUp(CeilDiv(order.row.extent, pieces.extent), 16));
    pieces.extent = CeilDiv(order.row.extent, order.width);
    if (pieces.extent > 1) {
      // Streaming wants the pieces in order. Anything else is reusing what one piece has touched.
      for (int64_t& stride : pieces.strides) stride *= order.width;
      order.piece_loop = strided || !serial.empty() ? 0 : static_cast<int>(order.loops.size());
      order.loops.insert(order.loops.begin() + order.piece_loop, std::move(pieces));
    }
  }
  order.parallel_count = static_cast<int>(order.loops.size());
  order.loops.insert(order.loops.end(), serial.begin(), serial.end());
  return order;
}

}  // namespace runir::interp
