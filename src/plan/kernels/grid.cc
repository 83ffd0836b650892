#include "src/plan/kernels/grid.h"

#include <algorithm>

#include "src/plan/fuse/axes.h"

namespace runir::plan {

Grid::Grid(std::span<const int64_t> extents, std::span<const int64_t> chunks, int outermost) {
  for (int number = 0; number < std::ssize(chunks); ++number) {
    if (CeilDiv(extents[number], chunks[number]) == 1) continue;
    axes_.insert(number == outermost ? axes_.begin() : axes_.end(),
                 Cut(number, extents[number], chunks[number]));
  }
}

void Grid::AddCursor(int64_t extent, int64_t chunk) {
  axes_.push_back(Cut(kNoAxis, extent, chunk));
}

Grid::Axis Grid::Cut(int number, int64_t extent, int64_t chunk) {
  const bool is_ragged = extent % chunk != 0;
  const Axis axis = {number, CeilDiv(extent, chunk), chunk, is_ragged ? variants_ : 0};
  boxes_ *= axis.count;
  variants_ <<= is_ragged;
  return axis;
}

Nest Grid::Box(Nest nest, int variant, int cursor_axis) const {
  if (axes_.empty()) return nest;
  Dims extents(rank(), 1);
  extents.insert(extents.end(), nest.extents.begin(), nest.extents.end());
  Coordinates coordinates;
  for (int axis = 0; axis < nest.rank(); ++axis) {
    coordinates.push_back(AxisCoordinate(rank() + axis));
  }
  for (int k = 0; k < rank(); ++k) {
    const Axis& axis = axes_[k];
    const int number = axis.number == kNoAxis ? cursor_axis : axis.number;
    if (number == kNoAxis) continue;
    int64_t& side = extents[rank() + number];
    if (axis.count > 1) side = (variant & axis.variant_bit) != 0 ? side % axis.chunk : axis.chunk;
    coordinates[number].coefficients[k] = axis.chunk;
  }
  Reindex(nest, extents, rank() + nest.parallel_rank(), coordinates);
  return nest;
}

int64_t EvenChunk(int64_t extent, int64_t most, int64_t unit) {
  const int64_t pieces = CeilDiv(extent, std::max(most, unit));
  return std::min(extent, RoundUp(CeilDiv(extent, pieces), unit));
}

Dims ContiguousChunks(std::span<const int64_t> extents, int64_t points, int64_t last_unit) {
  Dims chunks(extents.size(), 1);
  for (size_t axis = extents.size(); axis-- > 0;) {
    chunks[axis] = EvenChunk(extents[axis], points, axis + 1 == extents.size() ? last_unit : 1);
    if (chunks[axis] < extents[axis]) break;
    points /= extents[axis];
  }
  return chunks;
}

}  // namespace runir::plan
