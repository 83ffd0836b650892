#include "src/plan/fuse/patterns.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "jit/tile/kernel.h"
#include "src/plan/fuse/axes.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

constexpr int64_t kMostTaps = 4;
constexpr int64_t kLeastSplitRow = 24;
constexpr int64_t kLeastSplitColumn = 256;
// A column is summed in up to this many parts, for threads to share.
constexpr int64_t kMostColumnParts = 16;
// Below these, copying integer factors costs more than the tiles save.
constexpr int64_t kLeastFactorReuse = 4;
constexpr int64_t kLeastIntegerDepth = 8;
constexpr int64_t kFewColumns = jit::kPanelColumns / 2;

// The number of the input that `id` is, or widens from a narrow float; else -1.
int AsFactor(const Body& body, int32_t id) {
  const Instruction* factor = &body.instructions[id];
  if (IsWidening(body, *factor)) factor = &body.instructions[factor->operands[0]];
  return factor->kind == Kind::kInput ? static_cast<int>(factor->immediate) : -1;
}

// A map over the nest's axes, with no output yet, that computes value `id` of the update from one
// input, as it does to subtract a zero point. Nothing unless the value always fits in an i16.
std::optional<Nest> SmallFactor(const Nest& nest, int32_t id) {
  Body factor = nest.update;
  factor.results = {id};
  BodyBuilder builder;
  const std::vector<BodyBuilder::Id> results = builder.Append(factor);
  const prim::Range range = builder.RangeOf(results[0]);
  Nest map;
  map.extents = nest.extents;
  map.inputs = nest.inputs;
  map.body = builder.Finish(results);
  map.DropUnusedOperands();
  const bool is_plain = std::ranges::all_of(map.body.instructions, [](const Instruction& i) {
    return i.kind == Kind::kInput || i.kind == Kind::kConstant || i.kind == Kind::kApply;
  });
  if (!is_plain || range.low < INT16_MIN || range.high > INT16_MAX || map.inputs.size() != 1 ||
      map.inputs[0].shift != kNoArray) {
    return std::nullopt;
  }
  return map;
}

// The best axis for the lanes, of those along which `rhs` alone varies; else -1.
int ChooseColumnAxis(const Nest& nest, int lhs, int rhs) {
  int best = -1;
  double best_score = 0;
  for (int axis = 0; axis < nest.parallel_rank(); ++axis) {
    if (nest.inputs[lhs].layout.strides[axis] != 0 || nest.inputs[rhs].layout.strides[axis] == 0) {
      continue;
    }
    const bool stores_whole_vectors = nest.outputs[0].window.layout.strides[axis] == 1;
    const double score = LaneUse(nest.extents[axis]) * (stores_whole_vectors ? 1.25 : 1);
    if (score > best_score) best = axis;
    best_score = std::max(best_score, score);
  }
  return best;
}

// Packing a constant is free, and packing a convolution's windows would multiply its size.
int FitnessAsRhs(const Graph& graph, const Nest& nest, int lhs, int rhs) {
  const Access& access = nest.inputs[rhs];
  const int axis = ChooseColumnAxis(nest, lhs, rhs);
  return 16 * graph.is_constant(access) + 8 * !access.layout.MayOverlap() +
         (axis < 0 ? 0
                   : 4 + 2 * (LaneUse(nest.extents[axis]) >= 0.5) +
                         (nest.outputs[0].window.layout.strides[axis] == 1));
}

// If constant weights have few columns, and the other factor's rows lie side by side in memory,
// those fill the lanes better.
Contraction SwapIfNarrow(const Graph& graph, const Nest& nest, const Contraction& roles) {
  const Access& data = nest.inputs[roles.lhs];
  const Access& weights = nest.inputs[roles.rhs];
  if (!graph.is_constant(weights) || graph.is_constant(data) || graph.type(data) != kF32 ||
      SumType(nest) != kF32 || nest.extents[roles.column_axis] > kFewColumns) {
    return roles;
  }
  for (int axis = 0; axis < nest.parallel_rank(); ++axis) {
    if (data.layout.strides[axis] == 1 && weights.layout.strides[axis] == 0 &&
        nest.extents[axis] >= jit::kPanelColumns) {
      return {roles.rhs, roles.lhs, axis};
    }
  }
  return roles;
}

bool IsAssociative(ScalarOp op, ElementType type) {
  switch (op) {
    case ScalarOp::kAddF:
    case ScalarOp::kMulF:
      return type.bits > 16;  // In 16 bits, the order changes the result too much.
    case ScalarOp::kMaximumF:
    case ScalarOp::kMinimumF:
    case ScalarOp::kMaxNumF:
    case ScalarOp::kMinNumF:
    case ScalarOp::kPickGreaterF:
    case ScalarOp::kPickLessF:
    case ScalarOp::kAddI:
    case ScalarOp::kMulI:
    case ScalarOp::kAnd:
    case ScalarOp::kOr:
    case ScalarOp::kXor:
    case ScalarOp::kMaxS:
    case ScalarOp::kMaxU:
    case ScalarOp::kMinS:
    case ScalarOp::kMinU:
      return true;
    default:
      return false;
  }
}

// If update k is `op(element, accumulator k)` for an associative op, the element.
std::optional<int32_t> ReducedElement(const Body& update, int64_t k) {
  const Instruction& result = update.instructions[update.results[k]];
  if (result.kind != Kind::kApply || !IsAssociative(result.op, result.type)) return std::nullopt;
  const auto is_own = [&](int32_t id) {
    return update.instructions[id].kind == Kind::kAccumulator &&
           update.instructions[id].immediate == k;
  };
  const auto [a, b, c] = result.operands;
  if (is_own(b)) return a;
  if (is_own(a) && prim::IsCommutative(result.op)) return b;
  return std::nullopt;
}

// Whether the update can load whole vectors, or single elements, along an axis.
bool IsContiguousAlong(const Nest& nest, int axis) {
  for (int input = 0; input < std::ssize(nest.inputs); ++input) {
    const int64_t stride = nest.inputs[input].layout.strides[axis];
    if (stride != 0 && stride != 1 && Contains(nest.update, Kind::kInput, input)) return false;
  }
  return true;
}

// The input of the update that has the most elements, or null.
const Access* LargestTerm(const Nest& nest) {
  const Access* largest = nullptr;
  for (int input = 0; input < std::ssize(nest.inputs); ++input) {
    const Access& access = nest.inputs[input];
    if (!Contains(nest.update, Kind::kInput, input)) continue;
    if (largest == nullptr || access.layout.Footprint() > largest->layout.Footprint()) {
      largest = &access;
    }
  }
  return largest;
}

// Whether lanes along the last reduction axis beat lanes along a parallel one.
bool PrefersRows(const Nest& nest) {
  // The taps of an interpolation, whose gathers are contiguous along the channels, if at all.
  if (Contains(nest.update, Kind::kLoad) && nest.extents.back() <= kMostTaps &&
      ElementCount(nest.parallel_extents()) >= jit::kPanelColumns) {
    return false;
  }
  if (!IsContiguousAlong(nest, nest.rank() - 1)) {
    for (int axis = 0; axis < nest.parallel_rank(); ++axis) {
      if (nest.extents[axis] >= jit::kNarrowUnit.lanes && IsContiguousAlong(nest, axis))
        return false;
    }
  }
  const Access* largest = LargestTerm(nest);
  if (largest == nullptr) return true;
  const int across = InnermostAxis(largest->layout, nest.parallel_rank());
  const int64_t along = std::abs(largest->layout.strides.back());
  if (across < 0 || ElementCount({nest.extents.begin(), nest.extents.end() - 1}) < 4) return true;
  return along != 0 && along < std::abs(largest->layout.strides[across]);
}

}  // namespace

ElementType SumType(const Nest& nest) {
  return nest.update.instructions[nest.update.results[0]].type;
}

std::optional<Body> ReducedElements(const Body& update) {
  Body elements = update;
  for (size_t k = 0; k < elements.results.size(); ++k) {
    const std::optional<int32_t> element = ReducedElement(update, static_cast<int64_t>(k));
    if (!element) return std::nullopt;
    elements.results[k] = *element;
  }
  const std::vector<bool> live = LiveInstructions(elements, elements.results);
  for (size_t id = 0; id < live.size(); ++id) {
    if (live[id] && elements.instructions[id].kind == Kind::kAccumulator) return std::nullopt;
  }
  return elements;
}

std::optional<std::pair<int32_t, int32_t>> MatchProduct(const Nest& nest) {
  const Body& update = nest.update;
  if (!nest.is_reduction() || update.results.size() != 1 || !update.checks.empty() ||
      nest.outputs.empty()) {
    return std::nullopt;
  }
  const Instruction& sum = update.instructions[update.results[0]];
  const Instruction* product = nullptr;
  if (sum.applies(ScalarOp::kFma)) {
    if (update.instructions[sum.operands[2]].kind == Kind::kAccumulator) product = &sum;
  } else if (const std::optional<int32_t> element = ReducedElement(update, 0)) {
    const Instruction& term = update.instructions[*element];
    if ((sum.op == ScalarOp::kAddF && term.applies(ScalarOp::kMulF)) ||
        (sum.op == ScalarOp::kAddI && term.applies(ScalarOp::kMulI))) {
      product = &term;
    }
  }
  if (product == nullptr) return std::nullopt;
  return std::pair(product->operands[0], product->operands[1]);
}

std::optional<std::pair<int, int>> MatchSumOfProducts(const Nest& nest) {
  const std::optional<std::pair<int32_t, int32_t>> product = MatchProduct(nest);
  if (!product || (SumType(nest) != kF32 && SumType(nest) != kF64)) return std::nullopt;
  const int a = AsFactor(nest.update, product->first);
  const int b = AsFactor(nest.update, product->second);
  if (a < 0 || b < 0 || a == b) return std::nullopt;
  return std::pair(a, b);
}

std::vector<Nest> MatchSmallFactors(const Nest& nest) {
  const std::optional<std::pair<int32_t, int32_t>> product = MatchProduct(nest);
  if (!product || SumType(nest) != kI32 ||
      ElementCount(nest.reduction_extents()) < kLeastIntegerDepth)
    return {};
  std::vector<Nest> factors;
  for (const int32_t id : {product->first, product->second}) {
    std::optional<Nest> factor = SmallFactor(nest, id);
    if (!factor ||
        ElementCount(nest.extents) / factor->inputs[0].layout.Footprint() < kLeastFactorReuse)
      return {};
    factors.push_back(*std::move(factor));
  }
  return factors;
}

std::optional<Contraction> MatchContraction(const Graph& graph, const Nest& nest) {
  const std::optional<std::pair<int, int>> product = MatchSumOfProducts(nest);
  return product ? ChooseRoles(graph, nest, product->first, product->second) : std::nullopt;
}

std::optional<Contraction> ChooseRoles(const Graph& graph, const Nest& nest, int a, int b) {
  int lhs = a;
  int rhs = b;
  if (FitnessAsRhs(graph, nest, rhs, lhs) > FitnessAsRhs(graph, nest, lhs, rhs)) {
    std::swap(lhs, rhs);
  }
  const int column_axis = ChooseColumnAxis(nest, lhs, rhs);
  if (column_axis < 0) return std::nullopt;
  // A matrix times a vector gains only if the matrix can be packed ahead of time.
  if (!graph.is_constant(nest.inputs[rhs]) && ChooseColumnAxis(nest, rhs, lhs) < 0) {
    return std::nullopt;
  }
  return SwapIfNarrow(graph, nest, {lhs, rhs, column_axis});
}

double LaneUse(int64_t columns) {
  return static_cast<double>(columns) / static_cast<double>(RoundUp(columns, jit::kPanelColumns));
}

std::optional<Nest> SplitOffRows(Graph& graph, Nest& nest) {
  if (nest.reduction_rank < 2 || nest.extents.back() < kLeastSplitRow || nest.sequential ||
      !PrefersRows(nest)) {
    return std::nullopt;
  }
  const std::optional<Body> elements = ReducedElements(nest.update);
  if (!elements) return std::nullopt;

  Nest rows;
  rows.extents = nest.extents;
  rows.inputs = nest.inputs;
  rows.tables = nest.tables;
  rows.origins = nest.origins;
  Dims outer = nest.extents;
  outer.pop_back();
  const prim::Layout per_row =
      prim::Layout::RowMajor(outer).InsertAxis(nest.rank() - 1, nest.extents.back());
  BodyBuilder row_body;
  BodyBuilder update;
  std::vector<BodyBuilder::Id> totals = row_body.Append(*elements);
  std::vector<BodyBuilder::Id> combined;
  for (int64_t k = 0; k < std::ssize(totals); ++k) {
    const Instruction& combine = nest.update.instructions[nest.update.results[k]];
    const Access partial = {graph.AddArray({combine.type, ElementCount(outer)}), per_row};
    totals[k] = row_body.Reduce(combine.op, totals[k]);
    rows.outputs.push_back({.window = partial});
    const BodyBuilder::Id term = update.Input(combine.type, std::ssize(nest.inputs));
    combined.push_back(update.Apply(combine.op, term, update.Accumulator(combine.type, k)));
    nest.inputs.push_back(partial);
  }
  rows.body = row_body.Finish(totals);
  nest.update = update.Finish(combined);
  std::vector<int> kept(outer.size());
  std::iota(kept.begin(), kept.end(), 0);
  ReorderAxes(nest, kept, nest.parallel_rank());
  for (Nest* part : {&rows, &nest}) {
    SimplifyBodies(graph, *part);
    Normalize(*part);
  }
  return rows;
}

std::optional<Nest> SplitOffColumns(Graph& graph, Nest& nest) {
  const Access* largest = LargestTerm(nest);
  if (nest.reduction_rank < 2 || nest.update.results.size() != 1 || largest == nullptr ||
      !nest.update.instructions[nest.update.results[0]].applies(ScalarOp::kAddF) ||
      nest.extents.back() < kLeastSplitColumn || largest->layout.MayOverlap()) {
    return std::nullopt;
  }
  const int lanes = InnermostAxis(largest->layout, nest.rank() - 1);
  const std::optional<Body> elements = ReducedElements(nest.update);
  if (!elements || lanes < nest.parallel_rank() || largest->layout.strides[lanes] != 1)
    return std::nullopt;
  int64_t parts = kMostColumnParts;
  while (nest.extents.back() % parts != 0) --parts;
  SplitAxis(nest, nest.rank() - 1, nest.extents.back() / parts);

  // The sums lie as the elements do, so that the lanes can take in the axes around theirs.
  const ElementType type = SumType(nest);
  Nest columns = nest;
  columns.reduction_rank = 1;
  std::vector<int> outer(nest.rank() - 1);
  std::iota(outer.begin(), outer.end(), 0);
  std::vector<int> order = outer;
  const Dims strides = LargestTerm(nest)->layout.strides;
  std::ranges::stable_sort(order, {}, [&](int axis) { return std::abs(strides[axis]); });
  Access sums = {.layout = {nest.extents, Dims(nest.rank())}};
  int64_t count = 1;
  for (const int axis : order)
    sums.layout.strides[axis] = std::exchange(count, count * nest.extents[axis]);
  sums.array = graph.AddArray({type, count});
  columns.outputs = {{.window = sums}};
  BodyBuilder start;
  columns.start = start.Finish({{start.Float(type, -0.0)}});
  columns.body = prim::AccumulatorBody(type);

  BodyBuilder update;
  const BodyBuilder::Id term = update.Input(type, std::ssize(nest.inputs));
  nest.update = update.Finish({{update.Apply(ScalarOp::kAddF, term, update.Accumulator(type, 0))}});
  nest.inputs.push_back(std::move(sums));
  ReorderAxes(nest, outer, nest.parallel_rank());
  for (Nest* part : {&columns, &nest}) {
    SimplifyBodies(graph, *part);
    Normalize(*part);
  }
  return columns;
}

void ConvertToRow(Nest& nest) {
  if (nest.reduction_rank != 1 || !PrefersRows(nest)) return;
  const std::optional<Body> elements = ReducedElements(nest.update);
  if (!elements) return;

  BodyBuilder builder;

  std::vector<BodyBuilder::Id> totals = builder.Append(nest.start);
  const std::vector<BodyBuilder::Id> terms = builder.Append(*elements);
  for (size_t k = 0; k < totals.size(); ++k) {
    const Instruction& combine = nest.update.instructions[nest.update.results[k]];
    totals[k] = builder.Apply(combine.op, builder.Reduce(combine.op, terms[k]), totals[k]);
  }
  nest.body = builder.Finish(builder.Append(nest.body, [&](const Instruction& instruction) {
    return instruction.kind == Kind::kAccumulator ? totals[instruction.immediate]
                                                  : BodyBuilder::kNone;
  }));
  nest.start = {};
  nest.update = {};
  nest.reduction_rank = 0;
}

}  // namespace runir::plan
