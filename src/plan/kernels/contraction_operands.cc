// Brings a contraction's factors into the form that the tile kernel reads.
#include <cstdlib>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/kernels/contraction.h"
#include "src/plan/kernels/packing.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/plan/kernels/weights.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

// Steps of this many elements or more use a cache line, and soon a cache set, each.
constexpr int64_t kFarStride = 64;
// A copy pays only if it is read several times.
constexpr int64_t kLeastReuse = 24;

void MoveStartToEpilogue(Gemm& gemm) {
  Nest& nest = gemm.nest;
  const Instruction& first = nest.start.instructions[nest.start.results[0]];
  const bool is_zero = first.kind == Kind::kConstant && first.immediate == 0;
  const bool is_float = gemm.type().is_float();
  gemm.starts_at_minus_zero = is_float && !is_zero;

  BodyBuilder builder;
  BodyBuilder::Id total = builder.Accumulator(gemm.type(), 0);
  const auto start = builder.Append(nest.start);
  if (!is_zero)
    total = builder.Apply(is_float ? ScalarOp::kAddF : ScalarOp::kAddI, total, start[0]);
  nest.body = builder.Finish(builder.Append(nest.body, [&](const Instruction& instruction) {
    return instruction.kind == Kind::kAccumulator ? total : BodyBuilder::kNone;
  }));
  nest.start = {};
}

int64_t RowCount(const Gemm& gemm) {
  int64_t rows = 1;
  for (int axis = 0; axis < gemm.nest.parallel_rank(); ++axis) {
    if (gemm.is_row_axis(axis)) rows *= gemm.nest.extents[axis];
  }
  return rows;
}

}  // namespace

Nest RhsCopy(const Graph& graph, const Gemm& gemm, const Access& rhs, const Access& packed) {
  Nest copy = MakeCopy(graph, rhs, packed, {});
  if (gemm.rhs_map) copy.body = *gemm.rhs_map;
  return copy;
}

void AddPackingStep(Codegen& codegen, Nest copy, const Nest& user) {
  copy.origins = {user.origins.front()};
  AddVectorStep(codegen, std::move(copy), StepKind::kPack);
}

int64_t Gemm::depth() const { return ElementCount(nest.reduction_extents()); }

Gemm MakeGemm(Nest nest, Contraction roles) {
  for (int* factor : {&roles.lhs, &roles.rhs}) {
    if (!Contains(nest.body, Kind::kInput, *factor) &&
        !Contains(nest.start, Kind::kInput, *factor)) {
      continue;
    }
    nest.inputs.push_back(nest.inputs[*factor]);
    *factor = static_cast<int>(nest.inputs.size()) - 1;
  }
  // With the lhs' nearest elements innermost, a convolution's window merges with its channels.
  SortAxesByStride(nest, roles.lhs, nest.parallel_rank(), nest.rank());
  Gemm gemm = {std::move(nest), roles};
  MoveStartToEpilogue(gemm);
  return gemm;
}

bool NeedsPackingOnEachCall(const Graph& graph, const Gemm& gemm) {
  const Access& rhs = gemm.rhs_access();
  if (graph.is_constant(rhs)) return false;
  if (gemm.rhs_map || graph.type(rhs) != gemm.type() ||
      rhs.layout.strides[gemm.roles.column_axis] != 1)
    return true;
  return std::abs(rhs.layout.strides.back()) >= kFarStride && gemm.depth() > 8 &&
         RowCount(gemm) >= kLeastReuse;
}

void PrepareLhs(Codegen& codegen, Gemm& gemm) {
  const Nest& nest = gemm.nest;
  Access& lhs = gemm.nest.inputs[gemm.roles.lhs];
  const bool is_far = std::abs(lhs.layout.strides.back()) >= kFarStride &&
                      !lhs.layout.MayOverlap() && gemm.columns() >= 2 * kLeastReuse;
  if (is_far || codegen.graph.type(lhs) != gemm.type()) {
    AddPackingStep(codegen, RedirectToDenseCopy(codegen.graph, lhs, gemm.type()), nest);
  }
}

void PrepareRhs(Codegen& codegen, Gemm& gemm, int64_t row_blocks) {
  const Nest& nest = gemm.nest;
  const int column_axis = gemm.roles.column_axis;
  Access& rhs = gemm.nest.inputs[gemm.roles.rhs];
  if (gemm.decoding) {
    rhs = codegen.weights.RequestCodes(codegen, nest, rhs, column_axis, gemm.decoding->format);
    for (const Decoding::Stage& stage : gemm.decoding->stages) {
      if (stage.parameter < 0) continue;
      Access& parameter = gemm.nest.inputs[stage.parameter];
      parameter = codegen.weights.RequestParameter(codegen, nest, parameter, column_axis);
    }
    gemm.rhs = Gemm::Rhs::kPacked;
    return;
  }
  if (codegen.graph.is_constant(rhs)) {
    rhs = codegen.weights.Request(codegen, nest, rhs, column_axis, RowCount(gemm));
    gemm.rhs = Gemm::Rhs::kPacked;
    return;
  }
  if (!NeedsPackingOnEachCall(codegen.graph, gemm)) return;
  if (row_blocks == 1) {
    gemm.rhs = Gemm::Rhs::kPackedInBox;
    return;
  }
  const Packing packing = PlanPacking(nest, rhs, column_axis);
  const Access packed = {codegen.graph.AddArray({gemm.type(), packing.count}), packing.layout};
  for (Nest& map :
       PackingMaps(codegen.graph, RhsCopy(codegen.graph, gemm, rhs, packed), column_axis)) {
    AddPackingStep(codegen, std::move(map), nest);
  }
  rhs = packed;
  gemm.rhs = Gemm::Rhs::kPacked;
}

}  // namespace runir::plan
