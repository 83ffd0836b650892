// The inner kernel of matmuls and convolutions: a block of rows times panels of columns.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "jit/code.h"
#include "jit/target.h"
#include "runtime/dims.h"
#include "runtime/float_format.h"
#include "src/prim/body.h"

namespace runir::jit {

// A tile of 6 rows by 2 vectors holds 12 of 16 registers, and has 8 loads for 12 multiply-adds. So
// that no tile is a single vector wide, one may also have 3 vectors, and with AVX2 then 4 rows.
// AVX-512 has the registers for 4 vectors, whose 10 loads for 24 keep two multipliers fed.
inline constexpr int kTileRows = 6;
inline constexpr int kMostVectors = 4;
inline constexpr int kPanelColumns = 16;
inline constexpr int kMaxEpilogueOperands = 6;
// A tile that decodes its rhs needs two more registers for each vector.
inline constexpr int kMostDecodingRows = 4;

// A row of a panel is as long as a cache line, unless it is narrowed.
constexpr int PanelColumns(ElementType type) {
  return type.bits > 32 ? kPanelColumns / 2 : kPanelColumns;
}

// The floats that a tile widens as it loads its rhs, at no more than two instructions a vector.
inline constexpr ElementType kNarrowPanelTypes[] = {kBF16, kF16};

// The narrowest type of panel that holds the values of a float of up to 32 bits.
inline ElementType PanelTypeFor(ElementType type) {
  for (const ElementType panel : kNarrowPanelTypes) {
    if (FormatOf(panel).Holds(FormatOf(type))) return panel;
  }
  return kF32;
}

// A single tile takes its rhs as fast as memory gives it, and prefetches so many streams of it.
enum class Streams : uint8_t { kNone, kOne, kSeveral };

// Each row has its own offset, so rows can be the pixels of a padded, strided image. All offsets
// and strides count elements.
struct ContractionKernel {
  struct DepthAxis {
    int64_t extent;
    int64_t lhs_stride;
    int64_t rhs_stride;

    friend bool operator==(const DepthAxis&, const DepthAxis&) = default;
  };
  // An operand of the epilogue.
  struct Operand {
    ElementType type;
    Dims row_offsets;
    bool repeats_along_row = false;  // Otherwise its columns are contiguous.
    bool prefetch = false;           // For one that is unlikely to be in the cache.

    bool is_shared_by_rows() const {
      return std::ranges::count(row_offsets, 0) == std::ssize(row_offsets);
    }

    friend bool operator==(const Operand&, const Operand&) = default;
  };
  // The panels of a quantised rhs' offsets or scales, with a row for each run of the last depth
  // axis.
  struct Parameter {
    ElementType type;  // f32, or one of kNarrowPanelTypes.
    int64_t panel_stride;

    friend bool operator==(const Parameter&, const Parameter&) = default;
  };
  // Each i32 of the rhs holds unsigned codes for several steps, the first in its lowest bits. A
  // weight is (code - centre - offset) * scale, and the scale multiplies the sum of a whole run.
  struct Codes {
    int bits;
    float centre;
    std::optional<Parameter> offsets;
    std::optional<Parameter> scales;

    friend bool operator==(const Codes&, const Codes&) = default;
  };

  // Of the sums and the lhs: f32, f64 or i32. Each i32 of a factor is a pair of i16, and a step
  // adds the products of both. That takes a register, so AVX2 then has room for only two vectors.
  ElementType type = kF32;
  Dims lhs_rows;
  // The elements of an AVX2 vector or of an AVX-512 one, which gives the same results. A
  // strip is as wide as a tile: whole panels, unless it is the only one.
  int lanes = 8;
  int64_t strips = 1;
  int columns = kPanelColumns;   // Of each strip. Those of a panel are contiguous in the rhs.
  std::vector<DepthAxis> depth;  // Outermost first. Sums run in this order.
  // `type`, or for f32 one of kNarrowPanelTypes, whose panels must be padded to whole vectors.
  ElementType rhs_type = kF32;
  int64_t panel_stride = 0;
  // Only for a single tile, which keeps its totals in the partial sums: up to kMostDecodingRows by
  // 4 vectors, or with AVX2 and several rows by 2.
  std::optional<Codes> codes;
  // Whether each lane has an element of the lhs of its own, from 8 in a row, rather than all the
  // same.
  bool lhs_fills_lanes = false;
  // Whether each tile of rows goes through all the strips, rather than each strip through all the
  // tiles. The epilogue then walks along its operands' rows, which memory serves best.
  bool rows_outer = false;
  // Each turn of the outer loop prefetches `prefetch_bytes` of the factor that it walks, starting
  // `prefetch_distance` bytes past each of its panels, or past its tile's last row.
  int64_t prefetch_distance = 0;
  int64_t prefetch_bytes = 0;
  Streams streams = Streams::kNone;

  bool starts_at_minus_zero = false;
  // A long sum is done in parts, which meet in ContractionArguments::partial_sums. Not with
  // `rows_outer`.
  bool resumes = false;
  bool suspends = false;

  // Runs on the sums, its accumulator 0, while they are in registers. See FitsInTile.
  prim::Body epilogue;
  std::vector<Operand> operands;  // Its inputs, and then its outputs.

  const VectorUnit& unit() const {
    return lanes * type.bytes() > kNarrowUnit.bytes() ? kWideUnit : kNarrowUnit;
  }

  friend bool operator==(const ContractionKernel&, const ContractionKernel&) = default;
};

// The kernel advances the pointers as it goes.
struct ContractionArguments {
  const void* lhs;
  const void* rhs;
  void* partial_sums;  // For each strip, its vectors for each row, on a cache line.
  void* operands[kMaxEpilogueOperands + 2];  // Then the codes' offsets and scales, if any.
};

using ContractionFunction = void (*)(ContractionArguments*);

// Whether an epilogue is short, cannot fail, and reads no table and no coordinate.
bool FitsInTile(const prim::Body& epilogue);

Code Compile(const ContractionKernel& kernel);

}  // namespace runir::jit
