// Sums of products of small integers, which the tile kernel takes two steps at a time. Each factor
// is first copied to an array of i32, whose halves hold the i16 of two neighbouring steps.
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/contraction.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

// The longest axis of the sum whose steps pair up, or -1.
int ChoosePairedAxis(const Nest& nest) {
  int best = -1;
  for (int axis = nest.parallel_rank(); axis < nest.rank(); ++axis) {
    if (nest.extents[axis] % 2 == 0 && (best < 0 || nest.extents[axis] > nest.extents[best])) {
      best = axis;
    }
  }
  return best;
}

// Makes `factor` write its pairs, and returns the contraction's access to them. With no `axis`, the
// upper halves are zero.
Access PairUp(Graph& graph, Nest& factor, int axis) {
  const int64_t distance = axis < 0 ? 0 : factor.inputs[0].layout.strides[axis];
  if (axis >= 0) KeepEvery(factor, axis, 0, 2);
  prim::Layout& read = factor.inputs[0].layout;
  prim::Layout pairs = {read.shape, Dims(read.rank())};
  int64_t count = 1;
  if (read.MayOverlap()) {  // A convolution's windows stay windows, over all that they span.
    const auto [first, last] = read.Span();
    count = last - first + 1;
    pairs = {read.shape, read.strides, read.offset - first};
    factor.extents = {count};
    read = {{count}, {1}, first};
  } else {
    std::vector<int> order(read.rank());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int k) { return std::abs(read.strides[k]); });
    for (const int k : order) {
      if (read.strides[k] != 0) pairs.strides[k] = std::exchange(count, count * read.shape[k]);
    }
  }
  const ArrayId array = graph.AddArray({kI32, count});
  factor.outputs = {{.window = {array, read.shape == pairs.shape ? pairs : read}}};
  factor.outputs[0].window.layout.offset = 0;

  BodyBuilder builder;
  BodyBuilder::Id pair =
      builder.Apply(ScalarOp::kAnd, builder.Append(factor.body)[0], builder.Constant(kI32, 0xFFFF));
  if (axis >= 0) {
    factor.inputs.push_back(factor.inputs[0]);
    factor.inputs[1].layout.offset += distance;
    const BodyBuilder::Id next = builder.Append(factor.body, [&](Instruction& instruction) {
      if (instruction.kind == Kind::kInput) instruction.immediate = 1;
      return BodyBuilder::kNone;
    })[0];
    pair = builder.Apply(ScalarOp::kOr, pair,
                         builder.Apply(ScalarOp::kShl, next, builder.Constant(kI32, 16)));
  }
  factor.body = builder.Finish({{pair}});
  DropRepeats(factor, 0);
  Normalize(factor);
  return {array, std::move(pairs)};
}

}  // namespace

bool AddIntegerContractionSteps(Codegen& codegen, const Nest& whole) {
  std::vector<Nest> factors = MatchSmallFactors(whole);
  if (factors.empty()) return false;
  Nest nest = whole;
  const int axis = ChoosePairedAxis(nest);
  if (axis >= 0) KeepEvery(nest, axis, 0, 2);
  const int first = static_cast<int>(nest.inputs.size());
  for (Nest& factor : factors) nest.inputs.push_back(PairUp(codegen.graph, factor, axis));
  std::erase_if(factors, [&](const Nest& factor) {
    return codegen.graph.is_constant(factor.inputs[0]) && codegen.fold(factor);
  });
  const std::optional<Contraction> roles = ChooseRoles(codegen.graph, nest, first, first + 1);
  if (!roles) return false;
  for (Nest& factor : factors) AddPackingStep(codegen, std::move(factor), whole);
  AddContractionSteps(codegen, std::move(nest), *roles);
  return true;
}

}  // namespace runir::plan
