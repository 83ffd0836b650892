// Cuts a nest's space into boxes, which are the tasks that threads take.
#pragma once

#include <span>
#include <vector>

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// The last box along an axis may be short. Each mix of full and short sides is a variant, with code
// of its own, so that no kernel has a run-time extent.
class Grid {
 public:
  // A space has fewer than 2^63 points, so no more axes than this can be cut.
  static constexpr int kMaxRank = 63;
  static constexpr int kNoAxis = -1;

  // `chunks` has the sides of a full box along the first axes. The others are not cut. Boxes
  // follow each other in row-major order, but with the axis `outermost` first.
  Grid(std::span<const int64_t> extents, std::span<const int64_t> chunks, int outermost = 0);

  // Adds a last coordinate, the cursor, for an axis that has a number of its own in each nest. It
  // cuts `extent` as any other does, or by default is left for each box to move: see Walk.
  void AddCursor(int64_t extent = 1, int64_t chunk = 1);

  // The number of coordinates.
  int rank() const { return static_cast<int>(axes_.size()); }
  int64_t boxes() const { return boxes_; }
  int variants() const { return variants_; }

  // Finds a box's coordinates, and returns its variant.
  int Locate(int64_t box, int64_t* coordinates) const {
    int variant = 0;
    for (int k = rank(); k-- > 0;) {
      const Axis& axis = axes_[k];
      coordinates[k] = box % axis.count;
      box /= axis.count;
      if (coordinates[k] + 1 == axis.count) variant |= axis.variant_bit;
    }
    return variant;
  }

  // The nest over one box. It gains rank() leading axes, of extent 1, which stand for the box's
  // coordinates: their strides move from box to box. The axis `cursor_axis` follows the cursor.
  Nest Box(Nest nest, int variant, int cursor_axis = kNoAxis) const;

 private:
  struct Axis {
    int number;
    int64_t count;
    int64_t chunk;
    int variant_bit;  // Zero if the last box is full.
  };

  Axis Cut(int number, int64_t extent, int64_t chunk);

  std::vector<Axis> axes_;
  int64_t boxes_ = 1;
  int variants_ = 1;
};

// The side, a multiple of `unit` unless it is the whole, that cuts an extent evenly into pieces of
// about `most`.
int64_t EvenChunk(int64_t extent, int64_t most, int64_t unit = 1);

// The sides of a box of about `points` points that is contiguous in row-major order.
Dims ContiguousChunks(std::span<const int64_t> extents, int64_t points, int64_t last_unit = 1);

}  // namespace runir::plan
