// A contraction on its way to the tile kernel, which sees every matmul and convolution as a GEMM:
// rows by columns, summed over a depth.
#pragma once

#include "src/plan/fuse/patterns.h"
#include "src/plan/kernels/quantised.h"
#include "src/plan/kernels/step_builder.h"

namespace runir::plan {

struct Gemm {
  enum class Rhs : uint8_t {
    kInPlace,
    kPacked,
    kPackedInBox,  // Each box packs its own part first.
  };

  // Its body adds the starting value, so that the sums can begin at zero.
  Nest nest;
  Contraction roles;
  Rhs rhs = Rhs::kInPlace;
  bool starts_at_minus_zero = false;
  bool rows_outer = false;  // See ContractionKernel, for this and the next.
  bool lhs_fills_lanes = false;
  // Set if the rhs is codes. With few rows the tiles decode them, and else each box does so first.
  std::optional<Decoding> decoding;
  bool decodes_in_tile = false;
  // Set if the rhs is still to go through a map of one input, which packing it then applies.
  std::optional<Body> rhs_map;

  bool decodes_in_box() const { return decoding && !decodes_in_tile; }
  const Access& lhs_access() const { return nest.inputs[roles.lhs]; }
  const Access& rhs_access() const { return nest.inputs[roles.rhs]; }
  bool is_row_axis(int axis) const { return rhs_access().layout.strides[axis] == 0; }
  // Of the sums, and of the factors once they are prepared. See ContractionKernel::type.
  ElementType type() const { return SumType(nest); }
  int64_t panel_columns() const { return jit::PanelColumns(type()); }
  int64_t depth() const;
  int64_t columns() const { return nest.extents[roles.column_axis]; }
};

// Orders the sum, and gives both factors inputs of their own.
Gemm MakeGemm(Nest nest, Contraction roles);

// Whether the rhs is not constant, and is best read from a packed copy.
bool NeedsPackingOnEachCall(const Graph& graph, const Gemm& gemm);

// The map from the rhs, or a box's part of it, to its packed copy.
Nest RhsCopy(const Graph& graph, const Gemm& gemm, const Access& rhs, const Access& packed);

// Adds the step for a map that copies a factor of `user`.
void AddPackingStep(Codegen& codegen, Nest copy, const Nest& user);

// Adds any steps that copy the factors to better layouts. `row_blocks` boxes will read each part of
// the rhs.
void PrepareLhs(Codegen& codegen, Gemm& gemm);
void PrepareRhs(Codegen& codegen, Gemm& gemm, int64_t row_blocks);

// Adds the calls for one box, `box` being gemm.nest over it. Only its rows and its columns may
// have more than one point.
void AddGemm(StepBuilder& builder, const Gemm& gemm, Nest box);

// The same for a box whose sums `add_sums` computes, into scratch that is over its parallel axes.
void AddEpilogue(StepBuilder& builder, const Gemm& gemm, Nest box,
                 absl::FunctionRef<void(const Access& sums)> add_sums);

// With few columns most lanes would idle, so they run along the sum instead, and are added up last.
bool PrefersDots(const Gemm& gemm, int64_t rows);
// `chunks` cuts the parallel axes, whose last is the columns.
void AddDotSteps(Codegen& codegen, Gemm gemm, const Dims& chunks);

void AddContractionSteps(Codegen& codegen, Nest nest, Contraction roles);
// Returns false, with no step added, unless the nest is a contraction of integers of up to 16 bits
// into an i32.
bool AddIntegerContractionSteps(Codegen& codegen, const Nest& whole);

}  // namespace runir::plan
