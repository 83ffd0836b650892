#include "src/plan/kernels/vector_steps.h"

#include <algorithm>
#include <numeric>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/describe.h"
#include "src/plan/fuse/lanes.h"
#include "src/plan/fuse/long_scans.h"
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

// A scan whose lines lie apart loads and stores each lane alone, so a few lines make a task.
constexpr int64_t kScannedLineUnit = 4;

Dims ChooseChunks(const Nest& nest, int threads, bool transposes, int64_t lane_unit = kLaneUnit) {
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
  Dims chunks = ContiguousChunks(extents, wanted, is_row ? 4 : lane_unit);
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

// A sequential nest as a reduction that stores as it goes, if some of its outputs reduce along the
// same axes, and the others have an element for each point.
std::optional<Nest> AsScan(const Nest& nest) {
  std::vector<int> numbers(nest.outputs.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto layout = [&](int k) -> const prim::Layout& { return nest.outputs[k].window.layout; };
  const auto is_state = [&](int k) { return !layout(k).IsInjective(); };
  const auto states = std::ranges::stable_partition(numbers, is_state).begin() - numbers.begin();
  if (states == 0 || states == std::ssize(numbers)) return std::nullopt;
  const Dims& strides = layout(numbers[0]).strides;
  const auto is_zero = [](int64_t stride) { return stride == 0; };
  for (const int k : std::span(numbers).first(states)) {
    if (layout(k).MayOverlap() ||
        !std::ranges::equal(layout(k).strides, strides, {}, is_zero, is_zero)) {
      return std::nullopt;
    }
  }

  Nest scan = nest;
  scan.sequential = false;
  scan.update = std::exchange(scan.body, {});
  for (int32_t k = 0; k < std::ssize(numbers); ++k) {
    scan.outputs[k] = nest.outputs[numbers[k]];
    scan.update.results[k] = nest.body.results[numbers[k]];
    scan.inputs.push_back(scan.outputs[k].window);
    if (k >= states) continue;
    const ElementType type = nest.body.instructions[scan.update.results[k]].type;
    scan.start.instructions.push_back(
        {.kind = Kind::kInput, .type = type, .immediate = std::ssize(scan.inputs) - 1});
    scan.body.instructions.push_back({.kind = Kind::kAccumulator, .type = type, .immediate = k});
    scan.start.results.push_back(k);
    scan.body.results.push_back(k);
  }
  for (Instruction& instruction : scan.update.instructions) {
    if (instruction.kind != Kind::kAccumulator) continue;
    instruction.immediate = std::ranges::find(numbers, instruction.immediate) - numbers.begin();
    if (instruction.immediate < states) continue;
    instruction.kind = Kind::kInput;
    instruction.immediate += std::ssize(nest.inputs);
  }
  scan.DropUnusedOperands();
  std::vector<int> order(nest.rank());
  std::iota(order.begin(), order.end(), 0);
  const auto along =
      std::ranges::stable_partition(order, [&](int axis) { return strides[axis] != 0; });
  ReorderAxes(scan, order, static_cast<int>(along.begin() - order.begin()));
  return scan;
}

void AddScanStep(Codegen& codegen, Nest scan) {
  ArrangeLanes(scan);
  const Dims& strides = scan.outputs.back().window.layout.strides;
  const bool is_dense = scan.parallel_rank() > 0 && strides[scan.parallel_rank() - 1] == 1;
  AddStep(codegen, scan,
          ChooseChunks(scan, codegen.threads, false, is_dense ? kLaneUnit : kScannedLineUnit),
          StepKind::kScan);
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

// Unless it is a scan, it runs a row at a time, or an element at a time if the points of a row
// meet.
void AddSequentialStep(Codegen& codegen, Nest nest) {
  if (std::optional<Nest> scan = AsScan(nest)) {
    for (Nest& part : SplitLongScan(codegen.graph, *std::move(scan))) {
      AddScanStep(codegen, std::move(part));
    }
    return;
  }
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
