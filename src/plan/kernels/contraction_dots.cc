// Contractions with few columns, as dot products whose lanes run along the sum.
#include <numeric>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/lanes.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/kernels/contraction.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

// The same on every CPU, since it decides the order of the sums.
constexpr int64_t kDotLanes = 8;
constexpr int64_t kMostColumns = 12;
// These repay adding up the lanes, and copying the rhs.
constexpr int64_t kLeastDepth = 96;
constexpr int64_t kLeastRows = 24;

// Keeps the first `count` axes, and then the last if `keeps_last`.
void KeepAxes(Nest& nest, int count, bool keeps_last) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (keeps_last) order.push_back(nest.rank() - 1);
  ReorderAxes(nest, order, nest.parallel_rank());
}

// The box as a product with a column for each lane of each of its own. Gives where the sums go.
Access AddLaneSums(StepBuilder& builder, Gemm gemm, Nest box) {
  const int column_axis = box.parallel_rank() - 1;
  KeepAxes(box, box.rank() - 1, false);
  box.extents[column_axis] *= kDotLanes;
  for (Access& input : box.inputs) input.layout.shape = box.extents;
  box.inputs[gemm.roles.rhs].layout.strides[column_axis] = 1;

  const auto points = box.parallel_extents();
  Access sums = {builder.AddScratch(kF32, ElementCount(points)),
                 {box.extents, RowMajorStrides(points)}};
  sums.layout.strides.resize(box.rank());
  box.outputs = {{.window = sums}};
  box.body = prim::AccumulatorBody(kF32);
  gemm.nest = box;
  gemm.lhs_fills_lanes = true;
  AddGemm(builder, gemm, std::move(box));
  return sums;
}

void AddTotals(StepBuilder& builder, const Gemm& gemm, Nest box, Access sums) {
  KeepAxes(box, box.parallel_rank(), true);
  sums.layout.shape = box.extents;
  sums.layout.strides.resize(box.rank());
  sums.layout.strides[box.parallel_rank() - 1] = kDotLanes;
  sums.layout.strides.back() = 1;

  BodyBuilder update;
  const BodyBuilder::Id lane = update.Input(kF32, std::ssize(box.inputs));
  const BodyBuilder::Id so_far = update.Accumulator(kF32, 0);
  box.update = update.Finish({{update.Apply(ScalarOp::kAddF, so_far, lane)}});
  BodyBuilder start;
  box.start = start.Finish({{start.Constant(kF32, gemm.starts_at_minus_zero ? 1U << 31 : 0)}});
  box.inputs.push_back(std::move(sums));
  box.DropUnusedOperands();
  ArrangeLanes(box, builder.grid().rank());
  builder.AddVector(std::move(box));
}

}  // namespace

bool PrefersDots(const Gemm& gemm, int64_t rows) {
  return gemm.type() == kF32 && gemm.columns() <= kMostColumns && gemm.depth() >= kLeastDepth &&
         rows >= kLeastRows && gemm.nest.extents.back() % kDotLanes == 0 &&
         gemm.lhs_access().layout.strides.back() == 1;
}

void AddDotSteps(Codegen& codegen, Gemm gemm, const Dims& chunks) {
  const Nest described = gemm.nest;
  Nest& nest = gemm.nest;
  SplitAxis(nest, nest.rank() - 1, kDotLanes);
  const int innermost[] = {nest.rank() - 1, gemm.roles.column_axis};
  AddPackingStep(codegen,
                 RedirectToDenseCopy(codegen.graph, nest.inputs[gemm.roles.rhs], kF32, innermost),
                 nest);

  StepBuilder builder(codegen, Grid(nest.extents, chunks));
  builder.ForEachVariant([&](int variant) {
    const Nest box = builder.grid().Box(nest, variant);
    AddTotals(builder, gemm, box, AddLaneSums(builder, gemm, box));
  });
  const Nest* const nests[] = {&described};
  codegen.steps.push_back(std::move(builder).Finish(StepKind::kContraction, nests));
}

}  // namespace runir::plan
