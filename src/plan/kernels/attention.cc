#include "src/plan/kernels/attention.h"

#include <algorithm>
#include <utility>

#include "src/plan/fuse/merge.h"
#include "src/plan/kernels/attention_mask.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;
using jit::kTileRows;

constexpr int64_t kLeastBlockQueries = 4 * kTileRows;
constexpr int64_t kMostBlockQueries = 8 * kTileRows;
constexpr int64_t kMostHeadRows = 32 * kTileRows;

// The nest whose only output is what this input reads, each element once, and nothing else reads.
int SoleProducer(const Graph& graph, const Uses& uses, const Nest& consumer, int input) {
  const Access& access = consumer.inputs[input];
  const int writer = uses.writer[access.array];
  int mentions = 0;
  ForEachRead(consumer, [&](ArrayId array, bool) { mentions += array == access.array; });
  if (writer == Uses::kNoNest || mentions > 1 || access.shift != kNoArray ||
      graph.is_result[access.array] || uses.readers[access.array].size() != 1 ||
      !DenseAxesOf(access.layout, graph.arrays[access.array].count)) {
    return Uses::kNoNest;
  }
  const Nest& producer = graph.nests[writer];
  const bool is_simple = producer.can_be_inlined() && producer.outputs.size() == 1 &&
                         !producer.can_fail() && graph.type(access) == kF32;
  return is_simple ? writer : Uses::kNoNest;
}

// The row over the axes of `values`, which must have its columns as its last parallel axis, less
// those columns.
std::optional<Nest> AlignWeights(Nest& values, int lhs, const Nest& row) {
  const prim::Layout& written = row.outputs[0].window.layout;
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
  const int first_row = static_cast<int>(order.size());
  order.insert(order.end(), rows.begin(), rows.end());
  for (Nest* nest : {&scores, &weights, &values}) ReorderShared(*nest, order);
  value_roles.column_axis = shared_rank;
  return Attention{MakeGemm(std::move(scores), {queries, keys, shared_rank}), std::move(weights),
                   MakeGemm(std::move(values), value_roles), first_row, shared_rank};
}

// A block of the worker's scratch, with `pitch` floats for each of a box's queries.
Access AddQueryBlock(StepBuilder& builder, const Nest& row, int64_t pitch) {
  Dims strides(row.rank() - 1);
  for (size_t axis = strides.size(); axis-- > builder.grid().rank();) {
    strides[axis] = std::exchange(pitch, pitch * row.extents[axis]);
  }
  return {builder.AddScratch(kF32, pitch), {.strides = std::move(strides)}};
}

// The nest's access to such a block, whose keys run `along` one of its axes, or none.
Access InQueryBlock(Access block, const Nest& nest, int along = -1) {
  block.layout.shape = nest.extents;
  block.layout.strides.resize(nest.rank());
  if (along >= 0) block.layout.strides[along] = 1;
  return block;
}

// Makes `block` the array that `producer` writes and `consumer` reads.
void Connect(const Access& block, Nest& producer, Nest& consumer) {
  Access& written = producer.outputs[0].window;
  *std::ranges::find(consumer.inputs, written.array, &Access::array) =
      InQueryBlock(block, consumer, consumer.rank() - 1);
  written = InQueryBlock(block, producer, producer.parallel_rank() - 1);
}

// There are fewer sums than weights to divide, and the row then takes one sweep less.
void DeferDivision(StepBuilder& builder, const Softmax& softmax, Nest& row, Nest& values) {
  const Access scales = AddQueryBlock(builder, row, 1);
  row.body = softmax.UndividedBody();
  row.outputs.push_back({.window = InQueryBlock(scales, row)});
  prim::BodyBuilder b;
  const auto sum = b.Accumulator(kF32, 0);
  const auto scaled = b.Apply(ScalarOp::kMulF, sum, b.Input(kF32, std::ssize(values.inputs)));
  values.body = b.Finish(b.Append(values.body, [&](const Instruction& instruction) {
    return instruction.kind == Kind::kAccumulator ? scaled : prim::BodyBuilder::kNone;
  }));
  values.inputs.push_back(InQueryBlock(scales, values));
}

// The calls for one box, over the first `keys` keys.
void AddAttentionBox(StepBuilder& builder, Attention attention, int variant, int64_t keys) {
  auto& [scores, weights, values, first_row, shared_rank, absorbed, softmax] = attention;
  KeepRange(scores.nest, shared_rank, 0, keys);
  KeepRange(weights, shared_rank, 0, keys);
  KeepRange(values.nest, shared_rank + 1, 0, keys);
  Nest first = builder.grid().Box(scores.nest, variant);
  Nest row = builder.grid().Box(weights, variant);
  Nest last = builder.grid().Box(values.nest, variant);
  const Access block = AddQueryBlock(builder, row, OddLinesOfFloats(keys));
  Connect(block, first, row);
  Connect(softmax ? block : AddQueryBlock(builder, row, OddLinesOfFloats(keys)), row, last);
  if (softmax) DeferDivision(builder, *softmax, row, last);
  AddGemm(builder, scores, std::move(first));
  builder.AddVector(std::move(row));
  AddGemm(builder, values, std::move(last));
}

int64_t BlockQueries(const Codegen& codegen, const Attention& attention) {
  const int64_t length = attention.weights.extents.back();
  const int64_t queries = attention.queries();
  // A small head is one box, which packs its own keys and values.
  if (queries <= kMostHeadRows && 4 * queries * length <= codegen.target.l2_bytes / 8 &&
      ElementCount(attention.shared_extents()) / queries >= 4 * codegen.threads) {
    return queries;
  }
  // The scores stay in L2, and each block reads all the keys and values from wherever they are.
  return std::clamp(codegen.target.l2_bytes / 2 / (4 * length), kLeastBlockQueries,
                    kMostBlockQueries);
}

}  // namespace

std::optional<Attention> MatchAttention(const Graph& graph, const Uses& uses, int number) {
  const Nest& last = graph.nests[number];
  const std::optional<Contraction> roles = MatchContraction(graph, last);
  if (!roles || last.reduction_rank != 1 || graph.is_constant(last.inputs[roles->rhs]) ||
      Contains(last.body, Kind::kInput, roles->lhs) || !last.can_be_inlined()) {
    return std::nullopt;
  }
  const int row = SoleProducer(graph, uses, last, roles->lhs);
  if (row == Uses::kNoNest || !graph.nests[row].is_row()) return std::nullopt;

  Nest values = last;
  std::vector<int> order;
  for (int axis = 0; axis < last.parallel_rank(); ++axis) {
    if (axis != roles->column_axis) order.push_back(axis);
  }
  order.push_back(roles->column_axis);
  ReorderShared(values, order);
  const Nest& producer = graph.nests[row];
  for (int input = 0; input < std::ssize(producer.inputs); ++input) {
    const int first = SoleProducer(graph, uses, producer, input);
    if (first == Uses::kNoNest || !MatchSumOfProducts(graph.nests[first]) ||
        std::ranges::count(producer.inputs[input].layout.strides, 0) > 0) {
      continue;
    }
    // The shared axes must be as finely split as those of each of the three.
    Nest split = producer;
    const std::optional<DenseAxes> dense =
        DenseAxesOf(graph.nests[first].outputs[0].window.layout, ElementCount(producer.extents));
    if (!dense || !Locate(split, split.inputs[input].layout, *dense)) continue;
    const std::optional<Nest> weights = AlignWeights(values, roles->lhs, split);
    if (!weights) continue;
    Nest space = *weights;
    std::optional<Nest> scores = Align(graph, space, input, graph.nests[first]);
    if (!scores || space.parallel_rank() != weights->rank()) continue;
    std::optional<Attention> attention = Assemble(*std::move(scores), *weights, values, *roles);
    if (!attention) continue;
    attention->absorbed[0] = first;
    attention->absorbed[1] = row;
    attention->softmax = MatchSoftmax(attention->weights);
    return attention;
  }
  return std::nullopt;
}

void AddAttentionSteps(Codegen& codegen, Attention attention) {
  const std::optional<KeyParts> parts = PlanKeyParts(codegen, attention);
  const Dims shared = attention.shared_extents();
  const auto row_extents = std::span(shared).subspan(attention.first_row);
  // Where keys are left out, a query's block decides the order of its sums.
  const Dims row_chunks = ContiguousChunks(
      row_extents, parts ? kMostBlockQueries : BlockQueries(codegen, attention), kTileRows);
  const int64_t row_blocks = Grid(row_extents, row_chunks).boxes();
  PrepareLhs(codegen, attention.scores);
  PrepareRhs(codegen, attention.scores, row_blocks);
  PrepareRhs(codegen, attention.values, row_blocks);

  Dims chunks(attention.first_row, 1);
  chunks.insert(chunks.end(), row_chunks.begin(), row_chunks.end());
  StepBuilder builder(codegen, Grid(shared, chunks));
  const int64_t length = attention.weights.extents.back();
  builder.ForEachVariant([&](int variant) {
    // The other variant is the last queries', from which a causal mask hides little.
    if (!parts || variant > 0) return AddAttentionBox(builder, attention, variant, length);
    const ArrayId needed = builder.AddSelector(builder.grid().Box(parts->last_needed, variant));
    builder.AddSwitch(needed, parts->count, [&](int last) {
      AddAttentionBox(builder, attention, variant, std::min((last + 1) * parts->keys, length));
    });
  });
  const Nest* const nests[] = {&attention.scores.nest, &attention.weights, &attention.values.nest};
  codegen.steps.push_back(std::move(builder).Finish(StepKind::kAttention, nests));
}

}  // namespace runir::plan
