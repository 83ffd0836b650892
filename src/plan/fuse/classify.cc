#include "src/plan/fuse/classify.h"

#include <algorithm>
#include <utility>

#include "src/plan/fuse/axes.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

constexpr int64_t kMostReducedPointsWithoutData = int64_t{1} << 28;

class Classifier {
 public:
  explicit Classifier(Graph& graph) : graph_(graph) {}

  void Add(Nest nest) {
    nest.sequential = false;
    if (ElementCount(nest.extents) == 0) return KeepInits(nest);
    DropUnitAxes(nest);
    Classify(std::move(nest));
  }

 private:
  static void DropUnitAxes(Nest& nest) {
    std::vector<int> order;
    for (int axis = 0; axis < nest.rank(); ++axis) {
      if (nest.extents[axis] > 1) order.push_back(axis);
    }
    if (std::ssize(order) < nest.rank()) ReorderAxes(nest, order, static_cast<int>(order.size()));
  }

  static bool OutputsReduceSameAxes(const Nest& nest) {
    const auto is_zero = [](int64_t stride) { return stride == 0; };
    return std::ranges::all_of(nest.outputs, [&](const Output& output) {
      return !output.window.layout.MayOverlap() &&
             std::ranges::equal(output.window.layout.strides, nest.outputs[0].window.layout.strides,
                                {}, is_zero, is_zero);
    });
  }

  // Whether no output's value depends on another's accumulator.
  static bool OutputsAreIndependent(const Nest& nest) {
    const Body& body = nest.body;
    for (size_t k = 0; k < body.results.size(); ++k) {
      const std::vector<bool> live = LiveInstructions(body, {&body.results[k], 1});
      for (size_t id = 0; id < live.size(); ++id) {
        const Instruction& instruction = body.instructions[id];
        if (live[id] && instruction.kind == Kind::kAccumulator && instruction.immediate != k) {
          return false;
        }
      }
    }
    return true;
  }

  // A reduction kernel cannot be interrupted, so its length must be bounded by the data that it
  // reads.
  bool ReductionIsTooLong(const Nest& nest) const {
    int64_t longest = kMostReducedPointsWithoutData;
    for (const Access& input : nest.inputs) {
      longest = std::max(longest, graph_.arrays[input.array].count);
    }
    return !nest.outputs.empty() &&
           ElementCount(nest.extents) / nest.outputs[0].window.layout.Footprint() > longest;
  }

  void Classify(Nest nest) {
    if (OutputsReduceSameAxes(nest) && !ReductionIsTooLong(nest))
      return AddMapOrReduction(std::move(nest));
    if (nest.outputs.size() == 1 || !OutputsAreIndependent(nest)) {
      nest.sequential = true;
      for (int k = 0; k < std::ssize(nest.outputs); ++k) {
        if (!Contains(nest.body, Kind::kAccumulator, k)) DropInitIfOverwritten(nest.outputs[k]);
      }
      graph_.nests.push_back(std::move(nest));
      return;
    }
    for (size_t k = 0; k < nest.outputs.size(); ++k) {
      Nest part = nest;
      part.outputs = {nest.outputs[k]};
      part.body.results = {nest.body.results[k]};
      SimplifyBodies(graph_, part);
      for (Instruction& instruction : part.body.instructions) {
        if (instruction.kind == Kind::kAccumulator) instruction.immediate = 0;
      }
      Classify(std::move(part));
    }
  }

  void AddMapOrReduction(Nest nest) {
    std::vector<int> order;
    std::vector<int> reduced;
    for (int axis = 0; axis < nest.rank(); ++axis) {
      const bool reduces =
          !nest.outputs.empty() && nest.outputs[0].window.layout.strides[axis] == 0;
      (reduces ? reduced : order).push_back(axis);
    }
    if (reduced.empty()) {
      for (Instruction& instruction : nest.body.instructions) {
        if (instruction.kind != Kind::kAccumulator) continue;
        instruction.kind = Kind::kInput;
        instruction.immediate = AddInitAsInput(nest, instruction.immediate);
      }
    } else {
      const int parallel_rank = static_cast<int>(order.size());
      order.insert(order.end(), reduced.begin(), reduced.end());
      ReorderAxes(nest, order, parallel_rank);
      MakeReduction(nest);
    }
    for (Output& output : nest.outputs) DropInitIfOverwritten(output);
    graph_.nests.push_back(std::move(nest));
  }

  void DropInitIfOverwritten(Output& output) const {
    const Access& window = output.window;
    if (window.shift == kNoArray && DenseAxesOf(window.layout, graph_.arrays[window.array].count)) {
      output.init = {};
    }
  }

  void MakeReduction(Nest& nest) {
    nest.update = std::exchange(nest.body, {});
    for (int32_t k = 0; k < std::ssize(nest.outputs); ++k) {
      const ElementType type = graph_.type(nest.outputs[k].window);
      nest.start.instructions.push_back(
          {.kind = Kind::kInput, .type = type, .immediate = AddInitAsInput(nest, k)});
      nest.start.results.push_back(k);
      nest.body.instructions.push_back({.kind = Kind::kAccumulator, .type = type, .immediate = k});
      nest.body.results.push_back(k);
    }
  }

  // Adds the input that reads output k's first value at each point, and returns its number.
  int64_t AddInitAsInput(Nest& nest, int64_t k) {
    const Access& init = nest.outputs[k].init;
    Access input = nest.outputs[k].window;
    if (init.layout.IsSplat()) {
      input = {init.array, {nest.extents, Dims(nest.rank()), init.layout.offset}, init.shift};
    } else if (init.layout.IsContiguous() && init.shift == kNoArray) {
      input.array = init.array;
      input.layout.offset += init.layout.offset;
    } else {  // Simplify reads through this copy, where strides allow.
      input.array = graph_.AddArray({graph_.type(init), init.layout.count()});
      CopyInit(nest, init, input.array);
    }
    nest.inputs.push_back(std::move(input));
    return std::ssize(nest.inputs) - 1;
  }

  void CopyInit(const Nest& nest, const Access& init, ArrayId to) {
    if (init.layout.count() == 0) return;
    const Access whole = {to, prim::Layout::RowMajor(init.layout.shape)};
    graph_.nests.push_back(MakeCopy(graph_, init, whole, nest.origins));
  }

  void KeepInits(const Nest& nest) {
    for (const Output& output : nest.outputs) {
      CopyInit(nest, output.init, output.window.array);
    }
  }

  Graph& graph_;
};

}  // namespace

void ClassifyNests(Graph& graph) {
  std::vector<Nest> nests = std::exchange(graph.nests, {});
  graph.nests.reserve(nests.size());
  Classifier classifier(graph);
  for (Nest& nest : nests) classifier.Add(std::move(nest));
}

}  // namespace runir::plan
