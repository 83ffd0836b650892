// A matmul or a convolution on its way to the tile kernel.
#pragma once

#include "src/plan/fuse/patterns.h"
#include "src/plan/kernels/step_builder.h"

namespace runir::plan {

struct Product {
  enum class Rhs : uint8_t {
    kInPlace,
    kPacked,
    kPackedInBox,  // Each box packs its own part first.
  };

  // Its finish includes its start, so that the sums can begin at zero.
  Node node;
  Contraction roles;
  Rhs rhs = Rhs::kInPlace;
  bool starts_at_minus_zero = false;
  bool rows_outer = false;  // See ContractionKernel, for this and the next.
  bool lhs_fills_lanes = false;

  const Access& lhs_access() const { return node.inputs[roles.lhs]; }
  const Access& rhs_access() const { return node.inputs[roles.rhs]; }
  bool is_row_axis(int axis) const { return rhs_access().layout.strides[axis] == 0; }
  int64_t depth() const;
  int64_t columns() const { return node.extents[roles.column_axis]; }
};

// Orders the sum, and gives both factors inputs of their own.
Product MakeProduct(Node node, Contraction roles);

// Whether the rhs is not constant, and is best read from a packed copy.
bool NeedsPackingOnEachCall(const Graph& graph, const Product& product);

// Adds the step for a map that copies a factor of `user`.
void LowerPacking(Target& target, Node copy, const Node& user);

// Adds any steps that copy the factors to better layouts. `row_blocks` boxes will read each part of
// the rhs.
void PrepareLhs(Target& target, Product& product);
void PrepareRhs(Target& target, Product& product, int64_t row_blocks);

// Adds the calls for one box, `box` being product.node over it. Only its rows and its columns may
// have more than one point.
void AddProduct(StepBuilder& builder, const Product& product, Node box);

// The width of its tiles, for boxes of this many rows.
int64_t StripColumns(const Target& target, const Product& product, int64_t rows);
// The same, or twice that where the registers and the cache allow it.
int64_t WidestStripColumns(const Target& target, const Product& product, int64_t rows);

// Whether a strip is so long that it is summed in parts. A box then has only one.
bool SumsInParts(const Target& target, const Product& product, int64_t rows);

// With few columns most lanes would idle, so they run along the sum instead, and are added up last.
bool PrefersDots(const Product& product, int64_t rows);
// `chunks` cuts the parallel axes, whose last is the columns.
void LowerDots(Target& target, Product product, const Dims& chunks);

void LowerContraction(Target& target, Node node, Contraction roles);

}  // namespace runir::plan
