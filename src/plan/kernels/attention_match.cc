// Finds the three nests of an attention, and brings them to the same axes.
#include <algorithm>
#include <utility>

#include "src/plan/fuse/merge.h"
#include "src/plan/kernels/attention.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

// How a nest of the chain gets its input from the one before.
struct Link {
  int writer;
  ArrayId private_array;  // The array between them, unless something else reads it.
  bool stores;            // Whether the writer has an output that something else reads.
};

// Nothing unless nest `reader` reads each element once, and its writer can move to nest `last`.
std::optional<Link> FindLink(const Graph& graph, const Uses& uses, int reader, const Access& access,
                             int last) {
  const int writer = uses.writer[access.array];
  if (writer == Uses::kNoNest || access.shift != kNoArray || graph.type(access) != kF32 ||
      !DenseAxesOf(access.layout, graph.arrays[access.array].count)) {
    return std::nullopt;
  }
  const Nest& producer = graph.nests[writer];
  if (!producer.can_be_inlined() || producer.can_fail()) return std::nullopt;
  for (const Output& output : producer.outputs) {
    const auto is_too_early = [&](int other) { return other != reader && other <= last; };
    const ArrayId array = output.window.array;
    if (std::ranges::any_of(uses.readers[array], is_too_early) ||
        graph.nests[reader].Mentions(array) > (array == access.array)) {
      return std::nullopt;
    }
  }
  const bool is_shared = graph.is_result[access.array] || uses.readers[access.array].size() > 1;
  return Link{writer, is_shared ? kNoArray : access.array,
              is_shared || producer.outputs.size() > 1};
}

// The row over the axes of `values`, which must have its columns as its last parallel axis, less
// those columns.
std::optional<Nest> AlignWeights(Nest& values, int lhs, const Nest& row) {
  const prim::Layout& written = row.WindowOf(values.inputs[lhs].array).layout;
  const std::optional<DenseAxes> dense = DenseAxesOf(written, ElementCount(row.extents));
  if (!dense || row.extents.back() != values.extents.back() ||
      written.strides.back() != values.inputs[lhs].layout.strides.back()) {
    return std::nullopt;
  }
  const std::optional<Coordinates> coordinates = Locate(values, values.inputs[lhs].layout, *dense);
  if (!coordinates || values.reduction_rank != 1) return std::nullopt;
  Nest weights = row;
  Reindex(weights, values.extents, values.rank(), *coordinates);
  std::vector<int> order;
  for (int axis = 0; axis < values.rank(); ++axis) {
    if (axis != values.parallel_rank() - 1) order.push_back(axis);
  }
  ReorderAxes(weights, order, values.rank() - 1);
  return weights;
}

// Puts `order` first, and leaves the nest's other axes after it.
void ReorderShared(Nest& nest, std::vector<int> order) {
  for (int axis = static_cast<int>(order.size()); axis < nest.rank(); ++axis) order.push_back(axis);
  ReorderAxes(nest, order, nest.parallel_rank());
}

std::optional<Attention> Assemble(Nest scores, Nest weights, Nest values, Contraction value_roles) {
  const int shared_rank = weights.rank() - 1;
  const std::optional<std::pair<int, int>> factors = MatchSumOfProducts(scores);
  if (!factors || SumType(scores) != kF32 || SumType(values) != kF32) return std::nullopt;
  const auto stride = [](const Nest& nest, int input, int axis) {
    return nest.inputs[input].layout.strides[axis];
  };
  auto [queries, keys] = *factors;
  if (stride(scores, queries, shared_rank) != 0) std::swap(queries, keys);
  if (stride(scores, queries, shared_rank) != 0 || stride(scores, keys, shared_rank) == 0) {
    return std::nullopt;
  }
  std::vector<int> order;
  std::vector<int> rows;
  for (int axis = 0; axis < shared_rank; ++axis) {
    if (stride(values, value_roles.lhs, axis) == 0) return std::nullopt;
    const bool is_row =
        stride(scores, keys, axis) == 0 && stride(values, value_roles.rhs, axis) == 0;
    (is_row ? rows : order).push_back(axis);
  }
  if (rows.empty()) return std::nullopt;
  // Heads that share their keys and their mask go in one block, which then spans fewer queries.
  std::ranges::stable_partition(rows, [&, queries = queries](int axis) {
    const auto moves = [&](const Access& input) { return input.layout.strides[axis] != 0; };
    return scores.uses_index(axis) ||
           std::ranges::count_if(scores.inputs, moves) > moves(scores.inputs[queries]);
  });
  const int first_row = static_cast<int>(order.size());
  order.insert(order.end(), rows.begin(), rows.end());
  for (Nest* nest : {&scores, &weights, &values}) ReorderShared(*nest, order);
  value_roles.column_axis = shared_rank;
  return Attention{MakeGemm(std::move(scores), {queries, keys, shared_rank}), std::move(weights),
                   MakeGemm(std::move(values), value_roles), first_row, shared_rank};
}

// If the matrices between are stored anyway, blocks of queries pay only where those matrices, and
// not the keys and values, are what fills the cache. A norm between two matmuls is not so.
bool GainsWhileStoring(const Attention& attention) {
  return attention.first_row > 0 ||
         attention.scores.columns() >
             std::max(attention.scores.depth(), attention.values.columns());
}

// With few queries, a sweep over the keys takes as long as their products. So a map of them, such
// as their scale, is left for the copy that packs them anyway.
void AbsorbKeyMap(const Graph& graph, const Uses& uses, int number, Attention& attention) {
  Gemm& scores = attention.scores;
  if (!attention.has_few_queries() || !NeedsPackingOnEachCall(graph, scores)) return;
  const int reader = attention.absorbed.front();
  const std::optional<Link> link = FindLink(graph, uses, reader, scores.rhs_access(), number);
  if (!link || link->stores) return;
  const Nest& map = graph.nests[link->writer];
  if (!map.is_map() || map.inputs.size() != 1 || !map.tables.empty() ||
      graph.is_constant(map.inputs[0]) || Contains(map.body, Kind::kIndex) ||
      std::ranges::count(map.inputs[0].layout.strides, 0) > 0 ||
      scores.nest.Mentions(link->private_array) > 1) {
    return;
  }
  Nest space = scores.nest;
  const std::optional<Nest> aligned = Align(graph, space, scores.roles.rhs, map);
  if (!aligned || space.rank() != scores.nest.rank()) return;
  scores.nest.inputs[scores.roles.rhs] = aligned->inputs[0];
  scores.nest.origins.insert(scores.nest.origins.end(), map.origins.begin(), map.origins.end());
  scores.rhs_map = map.body;
  attention.absorbed.push_back(link->writer);
}

}  // namespace

std::optional<Attention> MatchAttention(const Graph& graph, const Uses& uses, int number) {
  const Nest& last = graph.nests[number];
  const std::optional<Contraction> roles = MatchContraction(graph, last);
  if (!roles || last.reduction_rank != 1 || graph.is_constant(last.inputs[roles->rhs]) ||
      Contains(last.body, Kind::kInput, roles->lhs) || !last.can_be_inlined()) {
    return std::nullopt;
  }
  const std::optional<Link> row = FindLink(graph, uses, number, last.inputs[roles->lhs], number);
  if (!row || !graph.nests[row->writer].is_row()) return std::nullopt;

  Nest values = last;
  std::vector<int> order;
  for (int axis = 0; axis < last.parallel_rank(); ++axis) {
    if (axis != roles->column_axis) order.push_back(axis);
  }
  order.push_back(roles->column_axis);
  ReorderShared(values, order);
  const Nest& producer = graph.nests[row->writer];
  for (int input = 0; input < std::ssize(producer.inputs); ++input) {
    const std::optional<Link> link =
        FindLink(graph, uses, row->writer, producer.inputs[input], number);
    if (!link) continue;
    const Nest& first = graph.nests[link->writer];
    if (!MatchSumOfProducts(first) ||
        std::ranges::count(producer.inputs[input].layout.strides, 0) > 0) {
      continue;
    }
    // The shared axes must be as finely split as those of each of the three.
    Nest split = producer;
    const std::optional<DenseAxes> dense = DenseAxesOf(
        first.WindowOf(split.inputs[input].array).layout, ElementCount(producer.extents));
    if (!dense || !Locate(split, split.inputs[input].layout, *dense)) continue;
    const std::optional<Nest> weights = AlignWeights(values, roles->lhs, split);
    if (!weights) continue;
    Nest space = *weights;
    std::optional<Nest> scores = Align(graph, space, input, first);
    if (!scores || space.parallel_rank() != weights->rank()) continue;
    std::optional<Attention> attention = Assemble(*std::move(scores), *weights, values, *roles);
    const bool stores = link->stores || row->stores;
    if (!attention || (stores && !GainsWhileStoring(*attention))) continue;
    attention->absorbed = {link->writer, row->writer};
    attention->private_scores = link->private_array;
    attention->private_weights = row->private_array;
    if (!stores) attention->softmax = MatchSoftmax(attention->weights);
    AbsorbKeyMap(graph, uses, number, *attention);
    return attention;
  }
  return std::nullopt;
}

}  // namespace runir::plan
