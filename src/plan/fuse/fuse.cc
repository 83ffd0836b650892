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

size_t InstructionCount(const Node& node) {
  return node.step.instructions.size() + node.finish.instructions.size();
}

// How a consumer's points relate to the elements that one of its inputs reads.
enum class Reach {
  kEachOnce,        // Every element, once.
  kEachOncePerRow,  // Every element, at all the points of one row.
  kSomeOnce,        // Not all elements, none twice.
  kOther,
};

Reach ReachOf(const Graph& graph, const Node& consumer, int input) {
  const prim::Layout& layout = consumer.inputs[input].layout;
  if (!IsInjective(layout) || Contains(consumer.start, Kind::kInput, input)) return Reach::kOther;
  const bool in_step = Contains(consumer.step, Kind::kInput, input);
  const auto end = layout.strides.begin() + (in_step ? consumer.rank() : consumer.parallel_rank);
  const auto repeating_axes = std::count(layout.strides.begin(), end, 0);
  const bool whole = Footprint(layout) == graph.arrays[consumer.inputs[input].array].count;
  if (repeating_axes == 0) return whole ? Reach::kEachOnce : Reach::kSomeOnce;
  const bool per_row = repeating_axes == 1 && !consumer.is_fold() && layout.strides.back() == 0;
  return whole && per_row ? Reach::kEachOncePerRow : Reach::kOther;
}

bool Writes(const Node& node, ArrayId array) {
  return std::ranges::any_of(node.outputs,
                             [&](const Node::Output& o) { return o.window.array == array; });
}

int FirstInputFrom(const Node& consumer, const Node& producer) {
  for (int input = 0; input < std::ssize(consumer.inputs); ++input) {
    if (Writes(producer, consumer.inputs[input].array)) return input;
  }
  return -1;
}

// Reading an array while updating it would stop the update from being done in place.
bool ReadsUpdatedArray(const Node& producer, const Node& consumer) {
  bool reads = false;
  for (const Node::Output& output : consumer.outputs) {
    if (!output.is_partial() || IsSplat(output.background.layout)) continue;
    ForEachRead(producer, [&](ArrayId array, bool) { reads |= array == output.background.array; });
  }
  return reads;
}

class Fuser {
 public:
  explicit Fuser(Graph& graph) : graph_(graph), uses_(graph) {}

  void Run() {
    const int count = static_cast<int>(graph_.nodes.size());
    // A product spelled as a map and then a sum must be whole before it can be recognised.
    for (int number = count; number-- > 0;) {
      if (!node(number).is_fold()) continue;
      PullAll(number, [&](int from) { return node(from).is_map() && HasOneReader(from); });
      if (!MatchContraction(graph_, node(number))) ConvertToRow(node(number));
    }
    // Epilogues have first claim, or the layer norm after a matmul would take its bias and
    // residual.
    for (int number = 0; number < count; ++number) {
      PullAll(number, [&](int from) { return node(from).is_fold() && HasOneReader(from); });
    }
    for (int number = count; number-- > 0;) PullAll(number, [](int) { return true; });
    std::erase_if(graph_.nodes, [](const Node& node) { return node.removed; });
  }

 private:
  Node& node(int number) { return graph_.nodes[number]; }

  bool HasOneReader(int number) {
    int reader = Uses::kNoNode;
    for (const Node::Output& output : node(number).outputs) {
      for (const int other : uses_.readers[output.window.array]) {
        if (reader != Uses::kNoNode && other != reader) return false;
        reader = other;
      }
    }
    return true;
  }

  // Latest first, so that a producer's other readers have been merged by the time it is tried.
  void PullAll(int consumer, absl::FunctionRef<bool(int producer)> wanted) {
    if (node(consumer).removed || node(consumer).sequential) return;
    for (int below = consumer;;) {
      int latest = Uses::kNoNode;
      for (const Access& input : node(consumer).inputs) {
        if (const int writer = uses_.writer[input.array]; writer < below) {
          latest = std::max(latest, writer);
        }
      }
      if (latest == Uses::kNoNode) return;
      if (wanted(latest)) Pull(consumer, latest);
      below = latest;
    }
  }

  // Which of the producer's outputs must still be stored. Nothing if it cannot move to the
  // consumer's place, because an earlier node reads it too.
  std::optional<std::vector<bool>> OutputsToKeep(int consumer, int producer) {
    std::vector<bool> keep;
    for (const Node::Output& output : node(producer).outputs) {
      const std::vector<int>& readers = uses_.readers[output.window.array];
      if (std::ranges::any_of(readers, [&](int r) { return r < consumer; })) return std::nullopt;
      keep.push_back(graph_.is_result[output.window.array] ||
                     std::ranges::any_of(readers, [&](int r) { return r > consumer; }));
    }
    return keep;
  }

  bool MayMerge(const Node& consumer, const Node& producer) const {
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
    if (!MayMerge(node(consumer), node(producer))) return;
    const std::optional<std::vector<bool>> keep = OutputsToKeep(consumer, producer);
    if (!keep) return;
    std::optional<Node> merged = Merged(node(consumer), node(producer), *keep);
    if (!merged) return;

    uses_.RemoveReader(node(consumer), consumer);
    uses_.RemoveReader(node(producer), producer);
    node(producer) = {.removed = true};
    node(consumer) = *std::move(merged);
    uses_.AddReader(node(consumer), consumer);
    for (const Node::Output& output : node(consumer).outputs) {
      uses_.writer[output.window.array] = consumer;
    }
  }

  bool IsWorthMerging(const Node& consumer, int input, const Node& producer, bool keeps) const {
    const Reach reach = ReachOf(graph_, consumer, input);
    if (producer.is_fold()) return reach == Reach::kEachOnce && consumer.is_map();
    if (producer.is_row()) {
      if (reach == Reach::kEachOnce) return consumer.is_map();
      return reach == Reach::kEachOncePerRow && consumer.extents.back() == producer.extents.back();
    }
    if (Contains(consumer.step, Kind::kInput, input) &&
        (keeps || MatchContraction(graph_, consumer))) {
      return false;
    }
    if (reach == Reach::kSomeOnce) return !keeps && !producer.can_fail();
    return reach != Reach::kOther;
  }

  std::optional<Node> Merged(const Node& original, const Node& producer,
                             const std::vector<bool>& keep) const {
    const bool keeps = std::ranges::count(keep, true) > 0;
    int input = FirstInputFrom(original, producer);
    if (!IsWorthMerging(original, input, producer, keeps)) return std::nullopt;

    Node consumer = original;
    int64_t points = 0;  // A map that is read in disjoint pieces is computed once for each.
    while (true) {
      points += Footprint(consumer.inputs[input].layout);
      const bool append_row =
          producer.is_row() && ReachOf(graph_, consumer, input) == Reach::kEachOnce;
      std::optional<Node> aligned = Align(graph_, consumer, input, producer, append_row);
      if (!aligned || !FitsRows(consumer, *aligned, append_row)) return std::nullopt;
      Merge(graph_, consumer, *std::move(aligned), keep);
      input = FirstInputFrom(consumer, producer);
      if (input < 0) break;
      if (keeps || !producer.is_map() || !IsWorthMerging(consumer, input, producer, keeps) ||
          points + Footprint(consumer.inputs[input].layout) > ElementCount(producer.extents)) {
        return std::nullopt;
      }
    }
    Normalize(consumer);
    if (SpoilsContraction(producer, consumer)) return std::nullopt;
    return consumer;
  }

  // Aligning may split the consumer's axes, after which an output can repeat along more than its
  // last one.
  static bool FitsRows(const Node& consumer, const Node& aligned, bool append_row) {
    if (consumer.is_fold() || append_row || consumer.rank() == 0) return true;
    return std::ranges::all_of(aligned.outputs, [](const Node::Output& output) {
      const Dims& strides = output.window.layout.strides;
      return std::count(strides.begin(), strides.end() - 1, 0) == 0;
    });
  }

  // An epilogue that cuts the columns into short runs costs more than it saves.
  bool SpoilsContraction(const Node& producer, const Node& merged) const {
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
  for (Node& node : std::exchange(graph.nodes, {})) {
    if (node.is_fold() && !MatchContraction(graph, node)) {
      if (std::optional<Node> rows = SplitOffRows(graph, node)) {
        graph.nodes.push_back(*std::move(rows));
      }
    }
    graph.nodes.push_back(std::move(node));
  }
}

}  // namespace runir::plan
