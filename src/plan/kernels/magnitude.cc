#include "src/plan/kernels/magnitude.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;

// Reduces the longest axis but the innermost. As integers, magnitudes keep their order, and NaN is
// above them all.
Nest LargestOfColumns(Graph& graph, const Access& floats) {
  Nest nest;
  nest.extents = floats.layout.shape;
  nest.inputs = {floats};
  SortAxesByStride(nest, 0, 0, nest.rank());
  const Dims& strides = nest.inputs[0].layout.strides;
  std::vector<int> order(std::max<int64_t>(nest.rank() - std::ranges::count(strides, 0), 1));
  std::iota(order.begin(), order.end(), 0);
  const auto longest = std::max_element(order.begin(), order.end() - 1, [&](int a, int b) {
    return nest.extents[a] < nest.extents[b];
  });
  std::rotate(longest, longest + 1, order.end());
  ReorderAxes(nest, order, static_cast<int>(order.size()) - 1);

  const Dims columns(nest.extents.begin(), nest.extents.end() - 1);
  nest.outputs = {{.window = {graph.AddArray({kI32, ElementCount(columns)}),
                              prim::Layout::RowMajor(columns).InsertAxis(nest.parallel_rank(),
                                                                         nest.extents.back())}}};
  BodyBuilder start;
  nest.start = start.Finish({{start.Constant(kI32, 0)}});
  BodyBuilder update;
  const auto element =
      update.Convert(ScalarOp::kConvertF, update.Input(graph.type(floats), 0), kF32);
  const auto size = update.Apply(ScalarOp::kAnd, update.Convert(ScalarOp::kBitcast, element, kI32),
                                 update.Constant(kI32, INT32_MAX));
  nest.update = update.Finish({{update.Apply(ScalarOp::kMaxS, size, update.Accumulator(kI32, 0))}});
  nest.body = prim::AccumulatorBody(kI32);
  return nest;
}

}  // namespace

ArrayId AddMagnitudeSteps(Codegen& codegen, const Access& floats, float limit, Origin origin) {
  Graph& graph = codegen.graph;
  Nest columns = LargestOfColumns(graph, floats);
  const ArrayId sizes = columns.outputs[0].window.array;
  const ArrayId flag = graph.AddArray({kI32, 1});
  Nest all;
  all.extents = {graph.arrays[sizes].count};
  all.inputs = {{sizes, {all.extents, {1}}}};
  all.outputs = {{.window = {flag, {all.extents, {0}}}}};
  BodyBuilder body;
  const auto largest = body.Reduce(ScalarOp::kMaxS, body.Input(kI32, 0));
  const auto exceeds =
      body.Apply(ScalarOp::kLtS, body.Constant(kI32, std::bit_cast<uint32_t>(limit)), largest);
  all.body = body.Finish({{body.Convert(ScalarOp::kExtU, exceeds, kI32)}});
  for (Nest* nest : {&columns, &all}) {
    nest->origins = {origin};
    AddVectorStep(codegen, std::move(*nest));
  }
  return flag;
}

}  // namespace runir::plan
