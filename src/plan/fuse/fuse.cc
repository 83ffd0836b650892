#include "src/plan/fuse/fuse.h"

#include <algorithm>
#include <utility>

#include "src/plan/fuse/merge.h"
#include "src/plan/fuse/patterns.h"

namespace runir::plan {
namespace {

// Beyond these a kernel spills, and growing it further only slows compiling.
constexpr size_t kMaxInstructions = 256;
constexpr size_t kMaxOperands = 24;

size_t InstructionCount(const Nest& nest) {
  return nest.update.instructions.size() + nest.body.instructions.size();
}

// How a consumer's points relate to the elements that one of its inputs reads.
enum class Coverage {
  kEachOnce,        // Every element, once.
  kEachOncePerRow,  // Every element, at all the points of one row.
  kSomeOnce,        // Not all elements, none twice.
  kOther,
};

Coverage CoverageOf(const Graph& graph, const Nest& consumer, int input) {
  const prim::Layout& layout = consumer.inputs[input].layout;
  if (layout.MayOverlap() || Contains(consumer.start, Kind::kInput, input)) return Coverage::kOther;
  const bool in_step = Contains(consumer.update, Kind::kInput, input);
  const auto end = layout.strides.begin() + (in_step ? consumer.rank() : consumer.parallel_rank());
  const auto repeating_axes = std::count(layout.strides.begin(), end, 0);
  const bool whole = layout.Footprint() == graph.arrays[consumer.inputs[input].array].count;
  if (repeating_axes == 0) return whole ? Coverage::kEachOnce : Coverage::kSomeOnce;
  const bool per_row =
      repeating_axes == 1 && !consumer.is_reduction() && layout.strides.back() == 0;
  return whole && per_row ? Coverage::kEachOncePerRow : Coverage::kOther;
}

bool Writes(const Nest& nest, ArrayId array) {
  return std::ranges::any_of(nest.outputs,
                             [&](const Output& o) { return o.window.array == array; });
}

int FirstInputFrom(const Nest& consumer, const Nest& producer) {
  for (int input = 0; input < std::ssize(consumer.inputs); ++input) {
    if (Writes(producer, consumer.inputs[input].array)) return input;
  }
  return -1;
}

// Reading an array while updating it would stop the update from being done in place.
bool ReadsUpdatedArray(const Nest& producer, const Nest& consumer) {
  bool reads = false;
  for (const Output& output : consumer.outputs) {
    if (!output.is_partial() || output.init.layout.IsSplat()) continue;
    ForEachRead(producer, [&](ArrayId array, bool) { reads |= array == output.init.array; });
  }
  return reads;
}

class Fuser {
 public:
  explicit Fuser(Graph& graph) : graph_(graph), uses_(graph) {}

  void Run() {
    const int count = static_cast<int>(graph_.nests.size());
    // A product spelled as a map and then a sum must be whole before it can be recognised.
    for (int number = count; number-- > 0;) {
      if (!nest(number).is_reduction()) continue;
      PullAll(number, [&](int from) { return nest(from).is_map() && HasOneReader(from); });
      if (!MatchContraction(graph_, nest(number))) ConvertToRow(nest(number));
    }
    // Epilogues have first claim, or the layer norm after a matmul would take its bias and
    // residual.
    for (int number = 0; number < count; ++number) {
      PullAll(number, [&](int from) { return nest(from).is_reduction() && HasOneReader(from); });
    }
    for (int number = count; number-- > 0;) PullAll(number, [](int) { return true; });
    std::erase_if(graph_.nests, [](const Nest& nest) { return nest.removed; });
  }

 private:
  Nest& nest(int number) { return graph_.nests[number]; }

  bool HasOneReader(int number) {
    int reader = Uses::kNoNest;
    for (const Output& output : nest(number).outputs) {
      for (const int other : uses_.readers[output.window.array]) {
        if (reader != Uses::kNoNest && other != reader) return false;
        reader = other;
      }
    }
    return true;
  }

  // Latest first, so that a producer's other readers have been merged by the time it is tried.
  void PullAll(int consumer, absl::FunctionRef<bool(int producer)> wanted) {
    if (nest(consumer).removed || nest(consumer).sequential) return;
    for (int below = consumer;;) {
      int latest = Uses::kNoNest;
      for (const Access& input : nest(consumer).inputs) {
        if (const int writer = uses_.writer[input.array]; writer < below) {
          latest = std::max(latest, writer);
        }
      }
      if (latest == Uses::kNoNest) return;
      if (wanted(latest)) Pull(consumer, latest);
      below = latest;
    }
  }

  // Which of the producer's outputs must still be stored. Nothing if it cannot move to the
  // consumer's place, because an earlier nest reads it too.
  std::optional<std::vector<bool>> OutputsToKeep(int consumer, int producer) {
    std::vector<bool> keep;
    for (const Output& output : nest(producer).outputs) {
      const std::vector<int>& readers = uses_.readers[output.window.array];
      if (std::ranges::any_of(readers, [&](int r) { return r < consumer; })) return std::nullopt;
      keep.push_back(graph_.is_result[output.window.array] ||
                     std::ranges::any_of(readers, [&](int r) { return r > consumer; }));
    }
    return keep;
  }

  bool MayMerge(const Nest& consumer, const Nest& producer) const {
    bool reads_plainly = true;
    ForEachRead(consumer, [&](ArrayId array, bool is_plain) {
      reads_plainly &= is_plain || !Writes(producer, array);
    });
    return reads_plainly && producer.can_be_inlined() && !ReadsUpdatedArray(producer, consumer) &&
           InstructionCount(consumer) + InstructionCount(producer) <= kMaxInstructions &&
           consumer.inputs.size() + consumer.outputs.size() + producer.inputs.size() <=
               kMaxOperands;
  }

  void Pull(int consumer, int producer) {
    if (!MayMerge(nest(consumer), nest(producer))) return;
    const std::optional<std::vector<bool>> keep = OutputsToKeep(consumer, producer);
    if (!keep) return;
    std::optional<Nest> merged = Merged(nest(consumer), nest(producer), *keep);
    if (!merged) return;

    uses_.RemoveReader(nest(consumer), consumer);
    uses_.RemoveReader(nest(producer), producer);
    nest(producer) = {.removed = true};
    nest(consumer) = *std::move(merged);
    uses_.AddReader(nest(consumer), consumer);
    for (const Output& output : nest(consumer).outputs) {
      uses_.writer[output.window.array] = consumer;
    }
  }

  bool IsWorthMerging(const Nest& consumer, int input, const Nest& producer, bool keeps) const {
    const Coverage coverage = CoverageOf(graph_, consumer, input);
    if (producer.is_reduction()) return coverage == Coverage::kEachOnce && consumer.is_map();
    if (producer.is_row()) {
      if (coverage == Coverage::kEachOnce) return consumer.is_map();
      return coverage == Coverage::kEachOncePerRow &&
             consumer.extents.back() == producer.extents.back();
    }
    if (Contains(consumer.update, Kind::kInput, input) &&
        (keeps || MatchContraction(graph_, consumer))) {
      return false;
    }
    if (coverage == Coverage::kSomeOnce) return !keeps && !producer.can_fail();
    return coverage != Coverage::kOther;
  }

  std::optional<Nest> Merged(const Nest& original, const Nest& producer,
                             const std::vector<bool>& keep) const {
    const bool keeps = std::ranges::count(keep, true) > 0;
    int input = FirstInputFrom(original, producer);
    if (!IsWorthMerging(original, input, producer, keeps)) return std::nullopt;

    Nest consumer = original;
    int64_t points = 0;  // A map that is read in disjoint pieces is computed once for each.
    while (true) {
      points += consumer.inputs[input].layout.Footprint();
      const bool append_row =
          producer.is_row() && CoverageOf(graph_, consumer, input) == Coverage::kEachOnce;
      std::optional<Nest> aligned = Align(graph_, consumer, input, producer, append_row);
      if (!aligned || !FitsRows(consumer, *aligned, append_row)) return std::nullopt;
      Merge(graph_, consumer, *std::move(aligned), keep);
      input = FirstInputFrom(consumer, producer);
      if (input < 0) break;
      if (keeps || !producer.is_map() || !IsWorthMerging(consumer, input, producer, keeps) ||
          points + consumer.inputs[input].layout.Footprint() > ElementCount(producer.extents)) {
        return std::nullopt;
      }
    }
    Normalize(consumer);
    if (SpoilsContraction(producer, consumer)) return std::nullopt;
    return consumer;
  }

  // Aligning may split the consumer's axes, after which an output can repeat along more than its
  // last one.
  static bool FitsRows(const Nest& consumer, const Nest& aligned, bool append_row) {
    if (consumer.is_reduction() || append_row || consumer.rank() == 0) return true;
    return std::ranges::all_of(aligned.outputs, [](const Output& output) {
      const Dims& strides = output.window.layout.strides;
      return std::count(strides.begin(), strides.end() - 1, 0) == 0;
    });
  }

  // An epilogue that cuts the columns into short runs costs more than it saves.
  bool SpoilsContraction(const Nest& producer, const Nest& merged) const {
    const std::optional<Contraction> before = MatchContraction(graph_, producer);
    if (!before) return false;
    const std::optional<Contraction> after = MatchContraction(graph_, merged);
    return !after || LaneUse(merged.extents[after->column_axis]) <
                         0.9 * LaneUse(producer.extents[before->column_axis]);
  }

  Graph& graph_;
  Uses uses_;
};

}  // namespace

void Fuse(Graph& graph) {
  Fuser(graph).Run();
  for (Nest& nest : std::exchange(graph.nests, {})) {
    if (nest.is_reduction() && !MatchContraction(graph, nest)) {
      if (std::optional<Nest> rows = SplitOffRows(graph, nest)) {
        graph.nests.push_back(*std::move(rows));
      }
    }
    graph.nests.push_back(std::move(nest));
  }
}

}  // namespace runir::plan
