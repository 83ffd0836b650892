#include "src/plan/fuse/fuse.h"

#include <algorithm>
#include <utility>

#include "src/plan/fuse/layouts.h"
#include "src/plan/fuse/merge.h"
#include "src/plan/fuse/patterns.h"
#include "src/plan/fuse/print.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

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
  return std::ranges::any_of(consumer.outputs, [&](const Output& output) {
    return output.is_partial() && !output.init.layout.IsSplat() &&
           producer.Mentions(output.init.array) > 0;
  });
}

bool TakesTiles(const Graph& graph, const Nest& nest) {
  return MatchContraction(graph, nest) || !MatchSmallFactors(nest).empty();
}

// Why two nests stay apart. Empty if nothing stands in the way.
using Obstacle = std::string_view;

class Fuser {
 public:
  Fuser(Graph& graph, PassLog& log) : graph_(graph), log_(log), uses_(graph) {}

  void Run() {
    const int count = static_cast<int>(graph_.nests.size());
    // A product spelled as a map and then a sum must be whole before it can be recognised.
    for (int number = count; number-- > 0;) {
      if (!nest(number).is_reduction()) continue;
      PullAll(number, [&](int from) { return nest(from).is_map() && HasOneReader(from); });
      if (!TakesTiles(graph_, nest(number))) ConvertToRow(nest(number));
    }
    // Epilogues have first claim, or the layer norm after a matmul would take its bias and
    // residual.
    for (int number = 0; number < count; ++number) {
      PullAll(number, [&](int from) { return nest(from).is_reduction() && HasOneReader(from); });
    }
    is_last_round_ = true;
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

  std::string Label(int number) {
    const std::vector<Output>& outputs = nest(number).outputs;
    return (outputs.empty() ? "a check" : NameInGraph(outputs[0].window.array)) +
           log_.LinesOf(nest(number).origins);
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
      const Obstacle obstacle = wanted(latest) ? Pull(consumer, latest) : "";
      if (!obstacle.empty() && is_last_round_ && log_.enabled()) {
        log_.Remark(
            fmt::format("{} is not fused into {}: {}", Label(latest), Label(consumer), obstacle));
      }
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

  static Obstacle ObstacleToInlining(const Nest& consumer, const Nest& producer) {
    bool reads_plainly = true;
    ForEachRead(consumer, [&](ArrayId array, bool is_plain) {
      reads_plainly &= is_plain || !Writes(producer, array);
    });
    if (!reads_plainly) return "it is gathered from, updated, or read at a run-time offset";
    if (!producer.can_be_inlined()) return "it runs in order, or writes only part of its array";
    if (ReadsUpdatedArray(producer, consumer)) return "it reads the array that its reader updates";
    if (InstructionCount(consumer) + InstructionCount(producer) > kMaxInstructions ||
        consumer.inputs.size() + consumer.outputs.size() + producer.inputs.size() > kMaxOperands) {
      return "the kernel would grow too large";
    }
    return "";
  }

  Obstacle Pull(int consumer, int producer) {
    Obstacle obstacle = ObstacleToInlining(nest(consumer), nest(producer));
    if (!obstacle.empty()) return obstacle;
    const std::optional<std::vector<bool>> keep = OutputsToKeep(consumer, producer);
    if (!keep) return "an earlier nest reads it too";
    Nest merged;
    obstacle = MergeInto(merged, nest(consumer), nest(producer), *keep);
    if (!obstacle.empty()) return obstacle;

    uses_.RemoveReader(nest(consumer), consumer);
    uses_.RemoveReader(nest(producer), producer);
    nest(producer) = {.removed = true};
    nest(consumer) = std::move(merged);
    uses_.AddReader(nest(consumer), consumer);
    for (const Output& output : nest(consumer).outputs) {
      uses_.writer[output.window.array] = consumer;
    }
    return "";
  }

  // `keeps` says whether some output of the producer must still be stored.
  Obstacle ObstacleToGain(const Nest& consumer, int input, const Nest& producer, bool keeps) const {
    const Coverage coverage = CoverageOf(graph_, consumer, input);
    if (coverage == Coverage::kOther) return "its elements would be computed more than once";
    if (coverage == Coverage::kSomeOnce && (!producer.is_map() || keeps || producer.can_fail())) {
      return "only some of its elements are read, and the others must be computed too";
    }
    if (producer.is_row() && coverage == Coverage::kEachOncePerRow) {
      return consumer.extents.back() == producer.extents.back() ? "" : "the rows differ in length";
    }
    if (!producer.is_map()) {
      const bool fits = coverage == Coverage::kEachOnce && consumer.is_map();
      return fits ? "" : "only a map that reads each element once can follow it in one kernel";
    }
    if (!Contains(consumer.update, Kind::kInput, input)) return "";
    if (keeps) return "it is needed elsewhere, and a reduction cannot store it";
    return MatchContraction(graph_, consumer) ? "a contraction reads its factors from memory" : "";
  }

  // Builds the merged nest in `consumer`, which is of no use if there is an obstacle.
  Obstacle MergeInto(Nest& consumer, const Nest& original, const Nest& producer,
                     const std::vector<bool>& keep) const {
    const bool keeps = std::ranges::count(keep, true) > 0;
    int input = FirstInputFrom(original, producer);
    if (const Obstacle obstacle = ObstacleToGain(original, input, producer, keeps);
        !obstacle.empty())
      return obstacle;

    consumer = original;
    int64_t points = 0;  // A map that is read in disjoint pieces is computed once for each.
    while (true) {
      points += consumer.inputs[input].layout.Footprint();
      const bool append_row =
          producer.is_row() && CoverageOf(graph_, consumer, input) == Coverage::kEachOnce;
      std::optional<Nest> aligned = Align(graph_, consumer, input, producer, append_row);
      if (!aligned || !FitsRows(consumer, *aligned, append_row))
        return "no split of the axes lines the two up";
      Merge(graph_, consumer, *std::move(aligned), keep);
      input = FirstInputFrom(consumer, producer);
      if (input < 0) break;
      if (keeps || !producer.is_map() ||
          !ObstacleToGain(consumer, input, producer, keeps).empty() ||
          points + consumer.inputs[input].layout.Footprint() > ElementCount(producer.extents)) {
        return "it is read in several ways";
      }
    }
    Normalize(consumer);
    return SpoilsContraction(producer, consumer) ? "its columns would be cut into short runs" : "";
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
  PassLog& log_;
  Uses uses_;
  bool is_last_round_ = false;  // An earlier round's refusal may not be final.
};

}  // namespace

void Fuse(Graph& graph, PassLog& log) {
  Fuser(graph, log).Run();
  const auto add = [&](Nest nest) {
    std::ranges::move(WidenShortRows(graph, nest), std::back_inserter(graph.nests));
    graph.nests.push_back(std::move(nest));
  };
  for (Nest& nest : std::exchange(graph.nests, {})) {
    if (TakesTiles(graph, nest)) {
      graph.nests.push_back(std::move(nest));
      continue;
    }
    std::optional<Nest> first = SplitOffRows(graph, nest);
    if (!first) first = SplitOffColumns(graph, nest);
    if (first) add(*std::move(first));
    add(std::move(nest));
  }
}

}  // namespace runir::plan
