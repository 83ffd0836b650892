#include "src/plan/fuse/patterns.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "jit/tile/kernel.h"
#include "src/plan/fuse/axes.h"

namespace runir::plan {
namespace {

constexpr int64_t kLeastSplitRow = 24;
constexpr int64_t kFewColumns = jit::kPanelColumns / 2;

// The number of the input that `id` is, or widens from 16 bits; else -1.
int AsFactor(const Body& body, int32_t id) {
  const Instruction* factor = &body.instructions[id];
  if (IsWidening(body, *factor)) factor = &body.instructions[factor->operands[0]];
  return factor->kind == Kind::kInput ? static_cast<int>(factor->immediate) : -1;
}

// The best axis for the lanes, of those along which `rhs` alone varies; else -1.
int ChooseColumnAxis(const Node& node, int lhs, int rhs) {
  int best = -1;
  double best_score = 0;
  for (int axis = 0; axis < node.parallel_rank; ++axis) {
    if (node.inputs[lhs].layout.strides[axis] != 0 || node.inputs[rhs].layout.strides[axis] == 0) {
      continue;
    }
    const bool stores_whole_vectors = node.outputs[0].window.layout.strides[axis] == 1;
    const double score = LaneUse(node.extents[axis]) * (stores_whole_vectors ? 1.25 : 1);
    if (score > best_score) best = axis;
    best_score = std::max(best_score, score);
  }
  return best;
}

// Packing a constant is free, and packing a convolution's windows would multiply its size.
int FitnessAsRhs(const Graph& graph, const Node& node, int lhs, int rhs) {
  const Access& access = node.inputs[rhs];
  const int axis = ChooseColumnAxis(node, lhs, rhs);
  return 16 * graph.is_constant(access) + 8 * IsInjective(access.layout) +
         (axis < 0 ? 0
                   : 4 + 2 * (LaneUse(node.extents[axis]) >= 0.5) +
                         (node.outputs[0].window.layout.strides[axis] == 1));
}

// If constant weights have few columns, and the other factor's rows lie side by side in memory,
// those fill the lanes better.
Contraction SwapIfNarrow(const Graph& graph, const Node& node, const Contraction& roles) {
  const Access& data = node.inputs[roles.lhs];
  const Access& weights = node.inputs[roles.rhs];
  if (!graph.is_constant(weights) || graph.is_constant(data) || graph.type(data) != kF32 ||
      node.extents[roles.column_axis] > kFewColumns) {
    return roles;
  }
  for (int axis = 0; axis < node.parallel_rank; ++axis) {
    if (data.layout.strides[axis] == 1 && weights.layout.strides[axis] == 0 &&
        node.extents[axis] >= jit::kPanelColumns) {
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

// If step k is `op(element, accumulator k)` for an associative op, the element.
std::optional<int32_t> ReducedElement(const Body& step, int64_t k) {
  const Instruction& result = step.instructions[step.results[k]];
  if (result.kind != Kind::kApply || !IsAssociative(result.op, result.type)) return std::nullopt;
  const auto is_own = [&](int32_t id) {
    return step.instructions[id].kind == Kind::kAccumulator && step.instructions[id].immediate == k;
  };
  const auto [a, b, c] = result.operands;
  if (is_own(b)) return a;
  if (is_own(a) && prim::IsCommutative(result.op)) return b;
  return std::nullopt;
}

// The step, giving the element that each accumulator takes in, if all are associative reductions.
std::optional<Body> ReducedElements(const Body& step) {
  Body elements = step;
  for (size_t k = 0; k < elements.results.size(); ++k) {
    const std::optional<int32_t> element = ReducedElement(step, static_cast<int64_t>(k));
    if (!element) return std::nullopt;
    elements.results[k] = *element;
  }
  const std::vector<bool> live = LiveInstructions(elements, elements.results);
  for (size_t id = 0; id < live.size(); ++id) {
    if (live[id] && elements.instructions[id].kind == Kind::kAccumulator) return std::nullopt;
  }
  return elements;
}

// Whether the step can load whole vectors, or single elements, along an axis.
bool IsContiguousAlong(const Node& node, int axis) {
  for (int input = 0; input < std::ssize(node.inputs); ++input) {
    const int64_t stride = node.inputs[input].layout.strides[axis];
    if (stride != 0 && stride != 1 && Contains(node.step, Kind::kInput, input)) return false;
  }
  return true;
}

// Whether lanes along the last folded axis beat lanes along a parallel one.
bool PrefersRows(const Node& node) {
  if (!IsContiguousAlong(node, node.rank() - 1)) {
    for (int axis = 0; axis < node.parallel_rank; ++axis) {
      if (node.extents[axis] >= 8 && IsContiguousAlong(node, axis)) return false;
    }
  }
  const Access* largest = nullptr;
  for (int input = 0; input < std::ssize(node.inputs); ++input) {
    const Access& access = node.inputs[input];
    if (!Contains(node.step, Kind::kInput, input)) continue;
    if (largest == nullptr || Footprint(access.layout) > Footprint(largest->layout)) {
      largest = &access;
    }
  }
  if (largest == nullptr) return true;
  const int across = InnermostAxis(largest->layout, node.parallel_rank);
  const int64_t along = std::abs(largest->layout.strides.back());
  if (across < 0 || ElementCount({node.extents.begin(), node.extents.end() - 1}) < 4) return true;
  return along != 0 && along < std::abs(largest->layout.strides[across]);
}

}  // namespace

std::optional<std::pair<int, int>> MatchProduct(const Node& node) {
  const Body& step = node.step;
  if (!node.is_fold() || step.results.size() != 1 || !step.checks.empty() || node.outputs.empty()) {
    return std::nullopt;
  }
  const Instruction& sum = step.instructions[step.results[0]];
  const Instruction* product = nullptr;
  if (sum.type != kF32) return std::nullopt;
  if (Applies(sum, ScalarOp::kFma)) {
    if (step.instructions[sum.operands[2]].kind == Kind::kAccumulator) product = &sum;
  } else if (const auto element = ReducedElement(step, 0); element && sum.op == ScalarOp::kAddF) {
    if (Applies(step.instructions[*element], ScalarOp::kMulF)) {
      product = &step.instructions[*element];
    }
  }
  if (product == nullptr) return std::nullopt;
  const int a = AsFactor(step, product->operands[0]);
  const int b = AsFactor(step, product->operands[1]);
  if (a < 0 || b < 0 || a == b) return std::nullopt;
  return std::pair(a, b);
}

std::optional<Contraction> MatchContraction(const Graph& graph, const Node& node) {
  const std::optional<std::pair<int, int>> product = MatchProduct(node);
  if (!product) return std::nullopt;
  auto [lhs, rhs] = *product;
  if (FitnessAsRhs(graph, node, rhs, lhs) > FitnessAsRhs(graph, node, lhs, rhs)) {
    std::swap(lhs, rhs);
  }
  const int column_axis = ChooseColumnAxis(node, lhs, rhs);
  if (column_axis < 0) return std::nullopt;
  // A matrix times a vector gains only if the matrix can be packed ahead of time.
  if (!graph.is_constant(node.inputs[rhs]) && ChooseColumnAxis(node, rhs, lhs) < 0) {
    return std::nullopt;
  }
  return SwapIfNarrow(graph, node, {lhs, rhs, column_axis});
}

double LaneUse(int64_t columns) {
  return static_cast<double>(columns) / static_cast<double>(RoundUp(columns, jit::kPanelColumns));
}

std::optional<Node> SplitOffRows(Graph& graph, Node& node) {
  if (node.rank() < node.parallel_rank + 2 || node.extents.back() < kLeastSplitRow ||
      node.sequential || !PrefersRows(node)) {
    return std::nullopt;
  }
  const std::optional<Body> elements = ReducedElements(node.step);
  if (!elements) return std::nullopt;

  Node rows = {node.extents, node.rank(), node.inputs, node.tables};
  rows.origins = node.origins;
  Dims outer = node.extents;
  outer.pop_back();
  const prim::Layout per_row =
      prim::Layout::RowMajor(outer).InsertAxis(node.rank() - 1, node.extents.back());
  BodyBuilder row_body;
  BodyBuilder step;
  std::vector<BodyBuilder::Id> totals =
      row_body.Append(*elements, [](Instruction&) { return BodyBuilder::kNone; });
  std::vector<BodyBuilder::Id> combined;
  for (int64_t k = 0; k < std::ssize(totals); ++k) {
    const Instruction& combine = node.step.instructions[node.step.results[k]];
    const Access partial = {graph.AddArray({combine.type, ElementCount(outer)}), per_row};
    totals[k] = row_body.Reduce(combine.op, totals[k]);
    rows.outputs.push_back({.window = partial});
    const BodyBuilder::Id term = step.Leaf(Kind::kInput, combine.type, std::ssize(node.inputs));
    combined.push_back(
        step.Apply(combine.op, combine.type, term, step.Leaf(Kind::kAccumulator, combine.type, k)));
    node.inputs.push_back(partial);
  }
  rows.finish = row_body.Finish(totals);
  node.step = step.Finish(combined);
  std::vector<int> kept(outer.size());
  std::iota(kept.begin(), kept.end(), 0);
  ReorderAxes(node, kept, node.parallel_rank);
  for (Node* part : {&rows, &node}) {
    Tidy(graph, *part);
    Normalize(*part);
  }
  return rows;
}

void ConvertToRow(Node& node) {
  if (node.rank() != node.parallel_rank + 1 || !PrefersRows(node)) return;
  const std::optional<Body> elements = ReducedElements(node.step);
  if (!elements) return;

  BodyBuilder builder;
  const auto keep = [](Instruction&) { return BodyBuilder::kNone; };
  std::vector<BodyBuilder::Id> totals = builder.Append(node.start, keep);
  const std::vector<BodyBuilder::Id> terms = builder.Append(*elements, keep);
  for (size_t k = 0; k < totals.size(); ++k) {
    const Instruction& combine = node.step.instructions[node.step.results[k]];
    totals[k] =
        builder.Apply(combine.op, combine.type, builder.Reduce(combine.op, terms[k]), totals[k]);
  }
  node.finish = builder.Finish(builder.Append(node.finish, [&](const Instruction& instruction) {
    return instruction.kind == Kind::kAccumulator ? totals[instruction.immediate]
                                                  : BodyBuilder::kNone;
  }));
  node.start = {};
  node.step = {};
  node.parallel_rank = node.rank();
}

}  // namespace runir::plan
