// The mask is whatever the scores' epilogue does, so it is found by running that on a sum of zero.
// A key is hidden where the score is then hugely negative, as minus infinity and the lowest float
// are. Its weight is exactly zero if another key of the row has an ordinary score, and if the real
// sums are far too small to close the gap. Its term is then zero if its value is finite. Where the
// queries, keys or values are too large for that, every key is taken.
#include "src/plan/kernels/attention_mask.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/magnitude.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

// A sum then moves its score by at most 2^80.
constexpr float kLargestFactor = 0x1p24;
constexpr double kSteepestScore = 0x1p32;  // The epilogue's slope, times the depth.
constexpr double kHiddenScore = -0x1p100;
constexpr double kOrdinaryScore = -0x1p90;

// Each length of a run of parts has kernels of its own, which shorter rows would not repay.
constexpr int64_t kLeastMaskedKeys = 256;
constexpr int64_t kMostMaskedKeys = 1 << 20;
constexpr int64_t kLeastMaskedQueries = 48;
constexpr int64_t kLeastPartKeys = 32;
constexpr uint32_t kAllParts = UINT32_MAX;
constexpr double kMostVisibleShare = 0.85;
// A mask that is not constant is searched on each call, which pays only if heads share it.
constexpr int64_t kLeastMaskReuse = 2;

// A bound on how fast the result changes with the accumulator. Infinite if none is known.
double SlopeOf(const Body& body) {
  std::vector<double> slopes;
  const auto size_of = [&](int32_t id) {
    const Instruction& factor = body.instructions[id];
    return factor.kind == Kind::kConstant ? std::abs(BitsToDouble(factor.type, factor.immediate))
                                          : NAN;
  };
  for (const Instruction& instruction : body.instructions) {
    const auto [a, b, c] = instruction.operands;
    const auto at = [&](int32_t id) { return id < 0 ? 0 : slopes[id]; };
    const auto product = [&, a = a, b = b] {
      return (at(a) == 0 ? 0 : at(a) * size_of(b)) + (at(b) == 0 ? 0 : at(b) * size_of(a));
    };
    double slope = at(a) + at(b) + at(c);
    if (instruction.kind == Kind::kAccumulator) {
      slope = 1;
    } else if (instruction.applies(ScalarOp::kMulF) || instruction.applies(ScalarOp::kFma)) {
      slope = product() + at(c);
    } else if (instruction.applies(ScalarOp::kDivF) && slope != 0) {
      slope /= size_of(b);
    } else if (slope != 0 && !instruction.applies(ScalarOp::kAddF) &&
               !instruction.applies(ScalarOp::kSubF) && !instruction.applies(ScalarOp::kTanh) &&
               !(instruction.applies(ScalarOp::kSelect) && at(a) == 0)) {
      slope = INFINITY;
    }
    slopes.push_back(std::isnan(slope) ? INFINITY : slope);
  }
  return slopes[body.results[0]];
}

// A row over the shared axes and the keys, with no output yet, that gives a bit for each part with
// a key that is not hidden.
Nest VisibleParts(const Graph& graph, const Attention& attention, int64_t part_keys) {
  Nest row = EpilogueOf(attention.scores.nest);
  row.outputs.clear();

  BodyBuilder b;
  const auto score = b.Append(row.body, [&](const Instruction& instruction) {
    return instruction.kind == Kind::kAccumulator ? b.Float(kF32, 0) : BodyBuilder::kNone;
  })[0];
  const auto key = b.Convert(ScalarOp::kTruncI, b.Index(attention.shared_rank), kI32);
  const auto is_hidden = b.Apply(ScalarOp::kLeF, score, b.Float(kF32, kHiddenScore));
  const auto part =
      b.Apply(ScalarOp::kShrU, key, b.Constant(kI32, std::countr_zero<uint64_t>(part_keys)));
  const auto bit = b.Apply(ScalarOp::kShl, b.Constant(kI32, 1), part);
  const auto visible =
      b.Reduce(ScalarOp::kOr, b.Apply(ScalarOp::kSelect, is_hidden, b.Constant(kI32, 0), bit));
  const auto has_ordinary =
      b.Reduce(ScalarOp::kOr, b.Apply(ScalarOp::kLeF, b.Float(kF32, kOrdinaryScore), score));
  row.body =
      b.Finish({{b.Apply(ScalarOp::kSelect, has_ordinary, visible, b.Constant(kI32, kAllParts))}});
  SimplifyBodies(graph, row);
  return row;
}

double VisibleShare(const Constant& visible, int64_t parts) {
  int64_t count = 0;
  for (const uint32_t bits :
       std::span(static_cast<const uint32_t*>(visible.Data()), visible.count())) {
    count += std::min<int64_t>(std::popcount(bits), parts);
  }
  return static_cast<double>(count) / static_cast<double>(visible.count() * parts);
}

// Computes VisibleParts, now or in a step, and gives it over the shared axes.
std::optional<Access> FindVisibleParts(Codegen& codegen, const Attention& attention,
                                       int64_t part_keys) {
  Graph& graph = codegen.graph;
  Nest row = VisibleParts(graph, attention, part_keys);
  const int key_axis = attention.shared_rank;
  const auto moves = [&](int axis) {
    return row.uses_index(axis) || std::ranges::any_of(row.inputs, [&](const Access& in) {
             return in.layout.strides[axis] != 0;
           });
  };
  Access visible = {.layout = {Dims(row.extents.begin(), row.extents.end() - 1), Dims(key_axis)}};
  std::vector<int> order = {key_axis};
  int64_t count = 1;
  for (int axis = key_axis; axis-- > 0;) {
    if (!moves(axis)) continue;
    visible.layout.strides[axis] = std::exchange(count, count * row.extents[axis]);
    order.insert(order.begin(), axis);
  }
  const bool is_constant =
      std::ranges::all_of(row.inputs, [&](const Access& in) { return graph.is_constant(in); });
  const bool is_like_causal =
      moves(attention.first_row) && visible.layout.count() >= kLeastMaskReuse * count;
  if (!row.tables.empty() || !moves(key_axis) || (!is_constant && !is_like_causal)) {
    return std::nullopt;
  }

  visible.array = graph.AddArray({kI32, count});
  row.outputs = {
      {.window = {visible.array, visible.layout.InsertAxis(key_axis, row.extents.back())}}};
  ReorderAxes(row, order, static_cast<int>(order.size()));
  if (!is_constant) {
    AddVectorStep(codegen, std::move(row));
  } else if (!codegen.fold(row) ||
             VisibleShare(*graph.arrays[visible.array].constant,
                          CeilDiv(attention.keys(), part_keys)) > kMostVisibleShare) {
    return std::nullopt;
  }
  return visible;
}

}  // namespace

std::optional<KeyParts> PlanKeyParts(Codegen& codegen, const Attention& attention) {
  const Gemm& scores = attention.scores;
  const int64_t length = scores.columns();
  if (!attention.softmax || scores.rhs_map || length < kLeastMaskedKeys ||
      length > kMostMaskedKeys || attention.queries() < kLeastMaskedQueries ||
      SlopeOf(scores.nest.body) * static_cast<double>(scores.depth()) > kSteepestScore) {
    return std::nullopt;
  }
  KeyParts parts = {.keys = static_cast<int64_t>(std::bit_ceil<uint64_t>(
                        std::max(CeilDiv(length, Walk::kMostParts), kLeastPartKeys)))};
  const std::optional<Access> visible = FindVisibleParts(codegen, attention, parts.keys);
  if (!visible) return std::nullopt;

  Nest& nest = parts.needed;
  nest.extents = visible->layout.shape;
  nest.inputs = {*visible};
  BodyBuilder start;
  BodyBuilder::Id too_large = start.Constant(kI32, 0);
  for (const Access* factor :
       {&scores.lhs_access(), &scores.rhs_access(), &attention.values.rhs_access()}) {
    too_large = start.Apply(ScalarOp::kOr, too_large, start.Input(kI32, std::ssize(nest.inputs)));
    nest.inputs.push_back(
        {AddMagnitudeSteps(codegen, *factor, kLargestFactor, scores.nest.origins.front()),
         {nest.extents, Dims(nest.rank())}});
  }
  nest.start =
      start.Finish({{start.Apply(ScalarOp::kMulI, too_large, start.Constant(kI32, kAllParts))}});
  BodyBuilder update;
  const BodyBuilder::Id own = update.Input(kI32, 0);
  nest.update = update.Finish({{update.Apply(ScalarOp::kOr, own, update.Accumulator(kI32, 0))}});
  nest.body = prim::AccumulatorBody(kI32);
  return parts;
}

void TabulateCoordinates(Graph& graph, Nest& scores) {
  const int64_t count = std::ranges::max(scores.parallel_extents());
  if (count > kMostMaskedKeys) return;
  ArrayId table = kNoArray;
  BodyBuilder b;
  const auto read = [&](BodyBuilder::Id index) {
    if (table == kNoArray) {
      const Tensor numbers = AllocateTensor(kI32, {{count}});
      std::iota(numbers.elements<int32_t>().begin(), numbers.elements<int32_t>().end(), 0);
      table = graph.AddArray({kI32, count, std::make_shared<Constant>(numbers)});
    }
    Dims strides(scores.rank());
    strides[b[index].immediate] = 1;
    scores.inputs.push_back({table, {scores.extents, std::move(strides)}});
    return b.Input(kI32, std::ssize(scores.inputs) - 1);
  };
  scores.body = b.Finish(b.Append(scores.body, [&](const Instruction& instruction) {
    const auto [x, y, unused] = instruction.operands;
    const bool compares = instruction.kind == Kind::kApply && prim::IsComparison(instruction.op) &&
                          b[x].kind == Kind::kIndex && b[y].kind == Kind::kIndex;
    if (!compares) return BodyBuilder::kNone;
    const BodyBuilder::Id first = read(x);
    return b.Apply(instruction.op, first, read(y));
  }));
}

}  // namespace runir::plan
