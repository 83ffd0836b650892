#include "jit/vector/tiling.h"

#include <algorithm>
#include <bit>

namespace runir::jit::vec {
namespace {

std::vector<Point> PointsBetween(std::span<const Point> rows, int axis, int lanes, int64_t begin,
                                 int64_t end) {
  std::vector<Point> points;
  for (int64_t column = begin; column < end; column += lanes) {
    for (const Point& row : rows) {
      Point& point = points.emplace_back(row);
      point.offsets[axis] = column;
      point.lanes = static_cast<int>(std::min<int64_t>(lanes, end - column));
    }
  }
  return points;
}

}  // namespace

VectorUnit UnitForRows(int64_t extent, const VectorUnit& widest) {
  return extent <= kNarrowUnit.lanes ? kNarrowUnit : widest;
}

int FindRowAxis(const Dims& extents, int lane_axis) {
  int axis = lane_axis - 1;
  while (axis >= 0 && extents[axis] == 1) --axis;
  return axis;
}

void ForEachRowGroup(Builder& builder, const Dims& extents, int lane_axis, int rows,
                     absl::FunctionRef<void(std::span<const Point>)> body) {
  Point origin = {.offsets = Dims(extents.size())};
  const int row_axis = FindRowAxis(extents, lane_axis);
  if (row_axis < 0) return body({&origin, 1});

  const auto run_group = [&](int64_t first, int64_t count) {
    origin.offsets[row_axis] = first;
    std::vector<Point> starts;
    for (int64_t row = 0; row < count; ++row) starts.push_back(origin.Along(row_axis, row, count));
    body(starts);
  };
  std::vector<Loop::Level> outer;
  for (int axis = 0; axis < row_axis; ++axis) outer.push_back({axis, extents[axis]});
  const int64_t groups = extents[row_axis] / rows;
  const int64_t rest = extents[row_axis] % rows;
  builder.Repeat(std::move(outer), [&] {
    if (groups > 0) builder.Repeat({{row_axis, groups, rows}}, [&] { run_group(0, rows); });
    if (rest > 0) run_group(groups * rows, rest);
  });
}

RowSplit::RowSplit(const Domain& domain, const VectorUnit& unit, int vectors_per_iteration)
    : axis(domain.lane_axis),
      extent(domain.lane_extent),
      lanes(unit.lanes),
      vectors(vectors_per_iteration),
      iterations(extent / (vectors * lanes)) {
  if (iterations == 1) iterations = 0;
}

std::vector<Point> RowSplit::LoopPoints(std::span<const Point> rows) const {
  return PointsBetween(rows, axis, lanes, 0, vectors * lanes);
}

std::vector<Point> RowSplit::RestPoints(std::span<const Point> rows) const {
  return PointsBetween(rows, axis, lanes, iterations * vectors * lanes, extent);
}

int PowerOfTwoWithin(int64_t value, int most) {
  return std::bit_floor(static_cast<unsigned>(std::clamp<int64_t>(value, 1, most)));
}

int InterleaveWidth(int pressure, int free_registers) {
  return PowerOfTwoWithin(free_registers / pressure, 4);
}

}  // namespace runir::jit::vec
