// Walks the parallel axes of a kernel in tiles of a few rows by a few vectors.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <vector>

#include "jit/vector/program.h"
#include "jit/vector/site.h"

namespace runir::jit::vec {

// Wide vectors are of no use to a row that fits a narrow one.
VectorUnit UnitForRows(int64_t extent, const VectorUnit& widest);

// The innermost axis before `lane_axis` that has more than one point, or -1.
int FindRowAxis(const Dims& extents, int lane_axis);

// Loops over the axes before `lane_axis`, and gives `body` the starts of up to `rows` rows at once.
void ForEachRowGroup(Builder& builder, const Dims& extents, int lane_axis, int rows,
                     absl::FunctionRef<void(std::span<const Point>)> body);

// A row cut into a loop over equal groups of vectors, and the vectors that are left.
struct RowSplit {
  RowSplit(const Domain& domain, const VectorUnit& unit, int vectors_per_iteration);

  Loop::Level level() const { return {axis, iterations, vectors * lanes}; }
  // For each vector of one iteration, or of the rest, its point in each of the rows.
  std::vector<Point> LoopPoints(std::span<const Point> rows) const;
  std::vector<Point> RestPoints(std::span<const Point> rows) const;

  int axis;
  int64_t extent;
  int lanes;
  int vectors;
  int64_t iterations;  // Never 1: such a loop is left to the rest.
};

// The greatest power of two up to both `value` and `most`, or else 1.
int PowerOfTwoWithin(int64_t value, int most);

// How many strands to interleave, if each needs `pressure` of the `free_registers`.
int InterleaveWidth(int pressure, int free_registers);

}  // namespace runir::jit::vec
