#include "src/plan/kernels/attention.h"

#include <algorithm>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/attention_mask.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;
using jit::kTileRows;

constexpr int64_t kLeastBlockQueries = 4 * kTileRows;
constexpr int64_t kMostBlockQueries = 8 * kTileRows;
constexpr int64_t kMostHeadRows = 32 * kTileRows;
// A longer softmax is taken in runs of keys. These decide the order of the sums, so they are the
// same on every CPU.
constexpr int64_t kMostWholeKeys = 2048;
constexpr int64_t kMostWholeKeysOfFewQueries = 768;  // They pack the keys that they meet.
constexpr int64_t kLongestKeyRun = 512;
constexpr int64_t kKeyRunUnit = 64;
// Each length of a run has kernels of its own.
constexpr int64_t kMostKeyRunLengths = 8;
// A few queries of so few heads leave threads idle, unless those share the keys.
constexpr int64_t kMostHeadsWithSharedKeys = 16;
// Their scores for the longest run take 192 KiB.
constexpr int64_t kMostWalkingQueries = 16 * kTileRows;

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

// Has `producer` write `block`, and `consumer` read it, in place of `array`.
void Connect(ArrayId array, const Access& block, Nest& producer, Nest& consumer) {
  *std::ranges::find(consumer.inputs, array, &Access::array) =
      InQueryBlock(block, consumer, consumer.rank() - 1);
  for (Output& output : producer.outputs) {
    if (output.window.array != array) continue;
    output.window = InQueryBlock(block, producer, producer.parallel_rank() - 1);
  }
}

// There are fewer sums than weights to divide, and the row then takes one sweep less.
void ScaleSums(Nest& values, const Access& scales) {
  BodyBuilder b;
  const auto sum = b.Accumulator(kF32, 0);
  const auto scaled = b.Apply(ScalarOp::kMulF, sum, b.Input(kF32, std::ssize(values.inputs)));
  values.body = b.Finish(b.Append(values.body, [&](const Instruction& instruction) {
    return instruction.kind == Kind::kAccumulator ? scaled : BodyBuilder::kNone;
  }));
  values.inputs.push_back(InQueryBlock(scales, values));
}

// The three nests over one box, and over the keys from the grid's cursor on, if it has one.
struct KeyRun {
  KeyRun(StepBuilder& builder, Attention whole, int variant, int64_t most_keys = INT64_MAX)
      : attention(std::move(whole)) {
    const auto box = [&](Nest& nest, int axis) {
      KeepRange(nest, axis, 0, std::min(nest.extents[axis], most_keys));
      Nest part = builder.grid().Box(nest, variant, axis);
      KeepRange(nest, axis, 0, part.extents[builder.grid().rank() + axis]);
      return part;
    };
    scores = box(attention.scores.nest, attention.shared_rank);
    row = box(attention.weights, attention.shared_rank);
    values = box(attention.values.nest, attention.shared_rank + 1);
    const int64_t pitch = OddLinesOfFloats(attention.keys());
    Access block;
    if (attention.private_scores != kNoArray) {
      block = AddQueryBlock(builder, row, pitch);
      Connect(attention.private_scores, block, scores, row);
    }
    if (attention.private_weights != kNoArray) {
      if (!attention.softmax) block = AddQueryBlock(builder, row, pitch);
      Connect(attention.private_weights, block, row, values);
    }
  }

  void AddCalls(StepBuilder& builder) && {
    AddGemm(builder, attention.scores, std::move(scores));
    builder.AddVector(std::move(row));
    AddGemm(builder, attention.values, std::move(values));
  }

  Attention attention;
  Nest scores;
  Nest row;
  Nest values;
};

void AddWholeRows(StepBuilder& builder, const Attention& attention, int variant) {
  KeyRun run(builder, attention, variant);
  if (attention.softmax) {
    const Access scales = AddQueryBlock(builder, run.row, 1);
    run.row.body = attention.softmax->UndividedBody();
    run.row.outputs.push_back({.window = InQueryBlock(scales, run.row)});
    ScaleSums(run.values, scales);
  }
  std::move(run).AddCalls(builder);
}

// What a box keeps for each query from one run of keys to the next. See Softmax::RunningBody.
struct RunningSoftmax {
  Access scales;
  Access maxima;
  Access totals;
  Access factors;
};

void ClearRunningSums(StepBuilder& builder, const RunningSoftmax& running, const Access& sums) {
  Nest clear;
  clear.extents = sums.layout.shape;
  clear.outputs = {{.window = sums},
                   {.window = InQueryBlock(running.totals, clear)},
                   {.window = InQueryBlock(running.maxima, clear)}};
  BodyBuilder b;
  const auto zero = b.Float(kF32, 0);
  clear.body = b.Finish({{zero, zero, b.Float(kF32, Softmax::kFirstMaximum)}});
  builder.AddVector(std::move(clear));
}

// The sums so far are scaled to the new maximum, and the run's are added to them.
void AddToRunningSums(StepBuilder& builder, KeyRun run, const RunningSoftmax& running,
                      const Access& sums) {
  Nest& row = run.row;
  row.body = run.attention.softmax->RunningBody();
  for (const Access& state : {running.maxima, running.totals}) {
    row.inputs.push_back(InQueryBlock(state, row));
  }
  for (const Access& state : {running.scales, running.maxima, running.totals, running.factors}) {
    row.outputs.push_back({.window = InQueryBlock(state, row)});
  }

  Nest& values = run.values;
  BodyBuilder b;
  const auto add_input = [&](const Access& block) {
    values.inputs.push_back(InQueryBlock(block, values));
    return b.Input(kF32, std::ssize(values.inputs) - 1);
  };
  const auto so_far = add_input(sums);
  const auto factor = add_input(running.factors);
  values.body = b.Finish({{b.Apply(ScalarOp::kFma, so_far, factor, b.Accumulator(kF32, 0))}});
  values.outputs = {{.window = InQueryBlock(sums, values)}};
  std::move(run).AddCalls(builder);
}

// Each run's keys and values stay in the cache while all the box's queries meet them.
void AddKeyWalk(StepBuilder& builder, const Attention& attention, int variant, const Walk& walk,
                ArrayId selector) {
  const Nest row = builder.grid().Box(attention.weights, variant);
  const auto add_state = [&] { return AddQueryBlock(builder, row, 1); };
  const RunningSoftmax running = {add_state(), add_state(), add_state(), add_state()};
  Nest values = builder.grid().Box(attention.values.nest, variant);
  ScaleSums(values, running.scales);
  AddEpilogue(builder, attention.values, std::move(values), [&](const Access& sums) {
    ClearRunningSums(builder, running, sums);
    builder.AddWalk(walk, selector, [&](int64_t keys) {
      AddToRunningSums(builder, KeyRun(builder, attention, variant, keys), running, sums);
    });
  });
}

void FinishAttention(StepBuilder builder, const Attention& attention) {
  const Nest* const nests[] = {&attention.scores.nest, &attention.weights, &attention.values.nest};
  std::vector<Step>& steps = builder.codegen().steps;
  steps.push_back(std::move(builder).Finish(StepKind::kAttention, nests));
}

// What each run of keys leaves behind, over the shared axes and then the runs. The sums then have
// the columns.
struct RunResults {
  Access maxima;
  Access totals;
  Access sums;
};

void AddLoneRun(StepBuilder& builder, Attention attention, int variant, const RunResults& results) {
  const int run_axis = attention.shared_rank;
  const auto for_first_run = [&](const Nest& nest, Access access) {
    access.layout = access.layout.Select(run_axis, 0).InsertAxis(nest.rank() - 1, attention.keys());
    return Output{.window = std::move(access)};
  };
  attention.weights.body = attention.softmax->PieceBody();
  for (const Access& access : {results.maxima, results.totals}) {
    attention.weights.outputs.push_back(for_first_run(attention.weights, access));
  }
  Nest& values = attention.values.nest;
  values.body = prim::AccumulatorBody(kF32);
  values.outputs = {for_first_run(values, results.sums)};

  KeyRun run(builder, std::move(attention), variant);
  const auto follow_cursor = [&](Output& output, const Access& access) {
    output.window.layout.strides[builder.grid().rank() - 1] = access.layout.strides[run_axis];
  };
  follow_cursor(run.row.outputs[1], results.maxima);
  follow_cursor(run.row.outputs[2], results.totals);
  follow_cursor(run.values.outputs[0], results.sums);
  std::move(run).AddCalls(builder);
}

// Adds up the runs' sums, each by its share of the softmax, and goes on to the epilogue.
void JoinRuns(Codegen& codegen, const Attention& attention, const RunResults& results) {
  const prim::Layout& layout = results.maxima.layout;
  const Access shares = {codegen.graph.AddArray({kF32, layout.count()}), layout};
  Nest row;
  row.extents = layout.shape;
  row.inputs = {results.maxima, results.totals};
  row.outputs = {{.window = shares}};
  row.body = attention.softmax->JoiningBody();
  row.origins = attention.weights.origins;
  AddVectorStep(codegen, std::move(row));

  const int column_axis = attention.shared_rank;
  Nest sum = attention.values.nest;
  KeepRange(sum, column_axis + 1, 0, layout.shape.back());
  BodyBuilder update;
  const auto share = update.Input(kF32, std::ssize(sum.inputs));
  sum.inputs.push_back({shares.array, layout.InsertAxis(column_axis, attention.values.columns())});
  const auto term = update.Input(kF32, std::ssize(sum.inputs));
  Access& terms = sum.inputs.emplace_back(results.sums);
  terms.layout.shape = sum.extents;
  std::swap(terms.layout.strides[column_axis], terms.layout.strides.back());
  sum.update =
      update.Finish({{update.Apply(ScalarOp::kFma, share, term, update.Accumulator(kF32, 0))}});
  BodyBuilder start;
  sum.start = start.Finish({{start.Float(kF32, 0)}});
  sum.DropUnusedOperands();
  AddVectorStep(codegen, std::move(sum));
}

// Each run of keys is a box of its own, so that threads share a head.
void AddSharedKeySteps(Codegen& codegen, const Attention& attention, Grid grid, int64_t run_keys) {
  Dims extents = attention.shared_extents();
  const auto add_array = [&] {
    return Access{codegen.graph.AddArray({kF32, ElementCount(extents)}),
                  prim::Layout::RowMajor(extents)};
  };
  extents.push_back(CeilDiv(attention.keys(), run_keys));
  RunResults results = {add_array(), add_array()};
  extents.push_back(attention.values.columns());
  results.sums = add_array();

  grid.AddCursor(attention.keys(), run_keys);
  StepBuilder builder(codegen, std::move(grid));
  builder.ForEachVariant([&](int variant) { AddLoneRun(builder, attention, variant, results); });
  FinishAttention(std::move(builder), attention);
  JoinRuns(codegen, attention, results);
}

std::optional<Walk> PlanWalk(const Attention& attention, const std::optional<KeyParts>& parts) {
  const int64_t keys = attention.keys();
  if (parts) {
    const int64_t unit = std::min(parts->keys, kLongestKeyRun);
    return Walk{keys, parts->keys, unit, std::min(kLongestKeyRun / unit, kMostKeyRunLengths)};
  }
  const int64_t most = attention.has_few_queries() ? kMostWholeKeysOfFewQueries : kMostWholeKeys;
  if (!attention.softmax || keys <= most) return std::nullopt;
  const int64_t run = EvenChunk(keys, kLongestKeyRun, kKeyRunUnit);
  return Walk{keys, keys, run};
}

int64_t BlockQueries(const Codegen& codegen, const Attention& attention) {
  const int64_t length = attention.keys();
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

bool SharesKeys(const Attention& attention) {
  return attention.has_few_queries() &&
         ElementCount(attention.shared_extents()) <= kMostHeadsWithSharedKeys * attention.queries();
}

int64_t WalkingQueries(const Codegen& codegen, const Attention& attention) {
  if (attention.has_few_queries()) return attention.queries();
  return std::clamp(ElementCount(attention.shared_extents()) / (2 * codegen.threads),
                    kLeastBlockQueries, kMostWalkingQueries);
}

}  // namespace

void AddAttentionSteps(Codegen& codegen, Attention attention) {
  const std::optional<KeyParts> parts = PlanKeyParts(codegen, attention);
  TabulateCoordinates(codegen.graph, attention.scores.nest);
  const std::optional<Walk> walk = PlanWalk(attention, parts);
  const Dims shared = attention.shared_extents();
  const auto row_extents = std::span(shared).subspan(attention.first_row);
  // Where keys are left out, a query's block decides the order of its sums.
  const int64_t queries = parts  ? kMostBlockQueries
                          : walk ? WalkingQueries(codegen, attention)
                                 : BlockQueries(codegen, attention);
  const Dims row_chunks = ContiguousChunks(row_extents, queries, kTileRows);
  const int64_t row_blocks = Grid(row_extents, row_chunks).boxes();
  PrepareLhs(codegen, attention.scores);
  PrepareRhs(codegen, attention.scores, row_blocks);
  PrepareRhs(codegen, attention.values, row_blocks);

  Dims chunks(attention.first_row, 1);
  chunks.insert(chunks.end(), row_chunks.begin(), row_chunks.end());
  Grid grid(shared, chunks);
  if (walk && !parts && SharesKeys(attention)) {
    return AddSharedKeySteps(codegen, attention, std::move(grid), walk->unit);
  }
  if (walk) grid.AddCursor();
  StepBuilder builder(codegen, std::move(grid));
  builder.ForEachVariant([&](int variant) {
    if (!walk) return AddWholeRows(builder, attention, variant);
    const ArrayId needed =
        parts ? builder.AddSelector(builder.grid().Box(parts->needed, variant)) : kNoArray;
    AddKeyWalk(builder, attention, variant, *walk, needed);
  });
  FinishAttention(std::move(builder), attention);
}

}  // namespace runir::plan
