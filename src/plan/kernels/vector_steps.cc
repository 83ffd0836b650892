#include "src/plan/kernels/vector_steps.h"

#include <algorithm>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/describe.h"
#include "src/plan/fuse/lanes.h"
#include "src/plan/kernels/step_builder.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

// In the units of CostPerPoint. The least is a few times what handing out a task takes.
constexpr int64_t kLeastTaskCost = int64_t{1} << 15;
constexpr int64_t kMostTaskCost = int64_t{1} << 24;
constexpr int64_t kTasksPerThread = 8;
// Whole groups of vectors, and whole cache lines.
constexpr int64_t kLaneUnit = 64;
constexpr int64_t kTransposedRows = 32;
constexpr int64_t kTransposedColumns = 512;

Dims ChooseChunks(const Nest& nest, int threads, bool transposes) {
  const bool is_row = nest.is_row();
  const auto extents = std::span(nest.extents).first(nest.parallel_rank() - is_row);
  const int64_t cost = CostPerPoint(nest) * (is_row ? nest.extents.back() : 1);
  const int64_t points = ElementCount(extents);
  const int64_t per_task = threads == 1 ? points : CeilDiv(points, threads * kTasksPerThread);
  const int64_t wanted = std::clamp(per_task, kLeastTaskCost / cost, kMostTaskCost / cost);
  if (transposes && extents.back() > kTransposedColumns) {
    Dims chunks(extents.size(), 1);
    chunks.back() = kTransposedColumns;
    chunks[extents.size() - 2] = kTransposedRows;
    return chunks;
  }
  Dims chunks = ContiguousChunks(extents, wanted, is_row ? 4 : kLaneUnit);
  if (transposes) {
    chunks.back() = extents.back();
    chunks[extents.size() - 2] = RoundUp(chunks[extents.size() - 2], kTransposedRows / 2);
  }
  return chunks;
}

void AddStep(Codegen& codegen, const Nest& nest, const Dims& chunks, StepKind kind) {
  StepBuilder builder(codegen, Grid(nest.extents, chunks));
  builder.ForEachVariant(
      [&](int variant) { builder.AddVector(builder.grid().Box(nest, variant)); });
  const Nest* const nests[] = {&nest};
  codegen.steps.push_back(std::move(builder).Finish(kind, nests));
}

}  // namespace

void AddVectorStep(Codegen& codegen, Nest nest, std::optional<StepKind> kind) {
  if (!kind) {
    kind = nest.is_reduction() ? StepKind::kReduction
           : nest.is_row()     ? StepKind::kRow
                               : StepKind::kMap;
  }
  const bool transposes = ArrangeLanes(nest);
  AddStep(codegen, nest, ChooseChunks(nest, codegen.threads, transposes), *kind);
}

// Runs a row at a time, or an element at a time if the points of a row meet.
void AddSequentialStep(Codegen& codegen, Nest nest) {
  for (Instruction& instruction : nest.body.instructions) {
    if (instruction.kind != Kind::kAccumulator) continue;
    instruction.kind = Kind::kInput;
    nest.inputs.push_back(nest.outputs[instruction.immediate].window);
    instruction.immediate = std::ssize(nest.inputs) - 1;
  }
  const bool points_meet = std::ranges::any_of(
      nest.outputs, [](const Output& o) { return o.window.layout.strides.back() == 0; });
  AddStep(codegen, nest, Dims(nest.rank() - !points_meet, 1), StepKind::kSequential);
}

}  // namespace runir::plan
