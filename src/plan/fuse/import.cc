#include "src/plan/fuse/import.h"

#include <algorithm>
#include <utility>

#include "src/plan/fuse/axes.h"

namespace runir::plan {
namespace {

constexpr int64_t kMostFoldedPointsWithoutData = int64_t{1} << 28;

class Importer {
 public:
  explicit Importer(Graph& graph) : graph_(graph) {}

  void Add(Nest nest) {
    Node node;
    node.extents = std::move(nest.extents);
    node.parallel_rank = node.rank();
    node.inputs = std::move(nest.inputs);
    node.tables = std::move(nest.tables);
    node.finish = std::move(nest.body);
    node.origins = {nest.origin};
    for (Nest::Output& output : nest.outputs) {
      node.outputs.push_back({std::move(output.window), std::move(output.init)});
    }
    if (ElementCount(node.extents) == 0) return KeepInits(node);
    DropUnitAxes(node);
    Classify(std::move(node));
  }

 private:
  static void DropUnitAxes(Node& node) {
    std::vector<int> order;
    for (int axis = 0; axis < node.rank(); ++axis) {
      if (node.extents[axis] > 1) order.push_back(axis);
    }
    if (std::ssize(order) < node.rank()) ReorderAxes(node, order, static_cast<int>(order.size()));
  }

  static bool FoldsOneWay(const Node& node) {
    const auto is_zero = [](int64_t stride) { return stride == 0; };
    return std::ranges::all_of(node.outputs, [&](const Node::Output& output) {
      return IsInjective(output.window.layout) &&
             std::ranges::equal(output.window.layout.strides, node.outputs[0].window.layout.strides,
                                {}, is_zero, is_zero);
    });
  }

  // Whether no output's value depends on another's accumulator.
  static bool OutputsAreIndependent(const Node& node) {
    const Body& body = node.finish;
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

  // A fold cannot be interrupted, so its length must be bounded by the data that it reads.
  bool FoldsForAges(const Node& node) const {
    int64_t longest = kMostFoldedPointsWithoutData;
    for (const Access& input : node.inputs) {
      longest = std::max(longest, graph_.arrays[input.array].count);
    }
    return !node.outputs.empty() &&
           ElementCount(node.extents) / Footprint(node.outputs[0].window.layout) > longest;
  }

  void Classify(Node node) {
    if (FoldsOneWay(node) && !FoldsForAges(node)) return AddMapOrFold(std::move(node));
    if (node.outputs.size() == 1 || !OutputsAreIndependent(node)) {
      node.sequential = true;
      graph_.nodes.push_back(std::move(node));
      return;
    }
    for (size_t k = 0; k < node.outputs.size(); ++k) {
      Node part = node;
      part.outputs = {node.outputs[k]};
      part.finish.results = {node.finish.results[k]};
      Tidy(graph_, part);
      for (Instruction& instruction : part.finish.instructions) {
        if (instruction.kind == Kind::kAccumulator) instruction.immediate = 0;
      }
      Classify(std::move(part));
    }
  }

  void AddMapOrFold(Node node) {
    std::vector<int> order;
    std::vector<int> folded;
    for (int axis = 0; axis < node.rank(); ++axis) {
      const bool folds = !node.outputs.empty() && node.outputs[0].window.layout.strides[axis] == 0;
      (folds ? folded : order).push_back(axis);
    }
    if (folded.empty()) {
      for (Instruction& instruction : node.finish.instructions) {
        if (instruction.kind != Kind::kAccumulator) continue;
        instruction.kind = Kind::kInput;
        instruction.immediate = AddInitAsInput(node, instruction.immediate);
      }
    } else {
      const int parallel_rank = static_cast<int>(order.size());
      order.insert(order.end(), folded.begin(), folded.end());
      ReorderAxes(node, order, parallel_rank);
      MakeFold(node);
    }
    for (Node::Output& output : node.outputs) {
      const Access& window = output.window;
      if (window.shift == kNoArray && FrameOf(window.layout, graph_.arrays[window.array].count)) {
        output.background = {};
      }
    }
    graph_.nodes.push_back(std::move(node));
  }

  void MakeFold(Node& node) {
    node.step = std::exchange(node.finish, {});
    for (int32_t k = 0; k < std::ssize(node.outputs); ++k) {
      const ElementType type = graph_.type(node.outputs[k].window);
      node.start.instructions.push_back(
          {.kind = Kind::kInput, .type = type, .immediate = AddInitAsInput(node, k)});
      node.start.results.push_back(k);
      node.finish.instructions.push_back(
          {.kind = Kind::kAccumulator, .type = type, .immediate = k});
      node.finish.results.push_back(k);
    }
  }

  // Adds the input that reads output k's first value at each point, and returns its number.
  int64_t AddInitAsInput(Node& node, int64_t k) {
    const Access& init = node.outputs[k].background;
    Access input = node.outputs[k].window;
    if (IsSplat(init.layout)) {
      input = {init.array, {node.extents, Dims(node.rank()), init.layout.offset}, init.shift};
    } else if (init.layout.IsContiguous() && init.shift == kNoArray) {
      input.array = init.array;
      input.layout.offset += init.layout.offset;
    } else {  // Simplifying folds this copy away again, where strides allow.
      input.array = graph_.AddArray({graph_.type(init), init.layout.count()});
      CopyInit(node, init, input.array);
    }
    node.inputs.push_back(std::move(input));
    return std::ssize(node.inputs) - 1;
  }

  void CopyInit(const Node& node, const Access& init, ArrayId to) {
    if (init.layout.count() == 0) return;
    const Access whole = {to, prim::Layout::RowMajor(init.layout.shape)};
    graph_.nodes.push_back(MakeCopy(graph_, init, whole, node.origins));
  }

  void KeepInits(const Node& node) {
    for (const Node::Output& output : node.outputs) {
      CopyInit(node, output.background, output.window.array);
    }
  }

  Graph& graph_;
};

}  // namespace

Graph Import(Dataflow dataflow) {
  Graph graph;
  graph.arrays = std::move(dataflow.arrays);
  graph.is_result.resize(graph.arrays.size());
  for (const ArrayId result : dataflow.results) graph.is_result[result] = true;
  graph.nodes.reserve(dataflow.nests.size());
  Importer importer(graph);
  for (Nest& nest : dataflow.nests) importer.Add(std::move(nest));
  return graph;
}

}  // namespace runir::plan
