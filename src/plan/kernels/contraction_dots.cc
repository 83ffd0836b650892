// Contractions with few columns, as dot products whose lanes run along the sum.
#include <numeric>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/contraction.h"
#include "src/plan/kernels/packing.h"
#include "src/plan/kernels/vector_steps.h"

namespace runir::plan {
namespace {

// The same on every CPU, since it decides the order of the sums.
constexpr int64_t kDotLanes = 8;
constexpr int64_t kMostColumns = 12;
// These repay adding up the lanes, and copying the rhs.
constexpr int64_t kLeastDepth = 96;
constexpr int64_t kLeastRows = 24;

// Keeps the first `count` axes, and then the last if `keeps_last`.
void KeepAxes(Node& node, int count, bool keeps_last) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (keeps_last) order.push_back(node.rank() - 1);
  ReorderAxes(node, order, node.parallel_rank);
}

// The box as a product with a column for each lane of each of its own. Gives where the sums go.
Access AddLaneSums(StepBuilder& builder, Product product, Node box) {
  const int column_axis = box.parallel_rank - 1;
  KeepAxes(box, box.rank() - 1, false);
  box.extents[column_axis] *= kDotLanes;
  for (Access& input : box.inputs) input.layout.shape = box.extents;
  box.inputs[product.roles.rhs].layout.strides[column_axis] = 1;

  const auto points = std::span(box.extents).first(box.parallel_rank);
  Access sums = {builder.AddScratch(kF32, ElementCount(points)),
                 {box.extents, RowMajorStrides(points)}};
  sums.layout.strides.resize(box.rank());
  box.outputs = {{.window = sums}};
  box.finish = AccumulatorBody(kF32);
  product.node = box;
  product.lhs_fills_lanes = true;
  AddProduct(builder, product, std::move(box));
  return sums;
}

void AddTotals(StepBuilder& builder, const Product& product, Node box, Access sums) {
  KeepAxes(box, box.parallel_rank, true);
  sums.layout.shape = box.extents;
  sums.layout.strides.resize(box.rank());
  sums.layout.strides[box.parallel_rank - 1] = kDotLanes;
  sums.layout.strides.back() = 1;

  BodyBuilder step;
  const BodyBuilder::Id lane = step.Leaf(Kind::kInput, kF32, std::ssize(box.inputs));
  const BodyBuilder::Id so_far = step.Leaf(Kind::kAccumulator, kF32, 0);
  box.step = step.Finish({{step.Apply(ScalarOp::kAddF, kF32, so_far, lane)}});
  BodyBuilder start;
  box.start = start.Finish({{start.Constant(kF32, product.starts_at_minus_zero ? 1U << 31 : 0)}});
  box.inputs.push_back(std::move(sums));
  DropUnusedOperands(box);
  ArrangeLanes(box, builder.grid().rank());
  builder.AddVector(std::move(box));
}

}  // namespace

bool PrefersDots(const Product& product, int64_t rows) {
  return product.columns() <= kMostColumns && product.depth() >= kLeastDepth &&
         rows >= kLeastRows && product.node.extents.back() % kDotLanes == 0 &&
         product.lhs_access().layout.strides.back() == 1;
}

void LowerDots(Target& target, Product product, const Dims& chunks) {
  const Node described = product.node;
  Node& node = product.node;
  SplitAxis(node, node.rank() - 1, kDotLanes);
  const int innermost[] = {node.rank() - 1, product.roles.column_axis};
  LowerPacking(target, SetAside(target.graph, node.inputs[product.roles.rhs], kF32, innermost),
               node);

  StepBuilder builder(target, Grid(node.extents, chunks));
  builder.ForEachVariant([&](int variant) {
    const Node box = builder.grid().Box(node, variant);
    AddTotals(builder, product, box, AddLaneSums(builder, product, box));
  });
  const Node* const nodes[] = {&described};
  target.steps.push_back(std::move(builder).Finish("contraction", nodes));
}

}  // namespace runir::plan
