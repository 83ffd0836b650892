#include "src/plan/fuse/simplify.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "src/plan/fuse/merge.h"

namespace runir::plan {
namespace {

// A constant may grow to this many elements by folding. Beyond it, it is cheaper to recompute.
constexpr int64_t kMaxFoldedGrowth = int64_t{1} << 22;

void RemoveDeadWork(Graph& graph) {
  std::vector<bool> live = graph.is_result;
  for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node) {
    const auto is_live = [&](const Node::Output& output) { return live[output.window.array]; };
    if (std::ranges::none_of(node->outputs, is_live) && !node->can_fail()) {
      node->removed = true;
      continue;
    }
    if (!node->sequential && !std::ranges::all_of(node->outputs, is_live)) {
      for (size_t k = node->outputs.size(); k-- > 0;) {
        if (is_live(node->outputs[k])) continue;
        node->outputs.erase(node->outputs.begin() + k);
        node->finish.results.erase(node->finish.results.begin() + k);
      }
      Tidy(graph, *node);
    }
    ForEachRead(*node, [&](ArrayId array, bool) { live[array] = true; });
  }
  std::erase_if(graph.nodes, [](const Node& node) { return node.removed; });
}

bool IsUniform(const Constant& constant) {
  const char* data = static_cast<const char*>(constant.Data());
  const int bytes = constant.type().bytes();
  return std::memcmp(data, data + bytes, (constant.count() - 1) * bytes) == 0;
}

bool IsFoldable(const Graph& graph, const Node& node) {
  bool reads_only_constants = true;
  int64_t limit = kMaxFoldedGrowth;
  ForEachRead(node, [&](ArrayId array, bool) {
    reads_only_constants &= graph.arrays[array].constant != nullptr;
    limit = std::max(limit, 8 * graph.arrays[array].count);  // Packed weights unpack to more.
  });
  return reads_only_constants && std::ranges::all_of(node.outputs, [&](const Node::Output& o) {
           return graph.arrays[o.window.array].count <= limit;
         });
}

// Kernels read 16-bit weights as they are stored, so such a value is never folded.
bool WidensStoredInput(const Body& body, const Instruction& instruction) {
  if (!IsWidening(body, instruction)) return false;
  const Instruction& source = body.instructions[instruction.operands[0]];
  return source.kind == Kind::kInput && source.type.bits == 16;
}

// The last value that is computed from constants alone, repeats along some axis, and is not all
// that the map computes.
std::optional<int32_t> ConstantPart(const Graph& graph, const Node& node) {
  const auto is_constant = [&](const Access& input) { return graph.is_constant(input); };
  if (node.can_fail() || node.rank() >= 64 || std::ranges::all_of(node.inputs, is_constant)) {
    return std::nullopt;
  }
  const uint64_t all_axes = (uint64_t{1} << node.rank()) - 1;
  std::vector<uint64_t> varying;  // For each value, its axes; all of them unless it is constant.
  std::optional<int32_t> last;
  for (const Instruction& instruction : node.finish.instructions) {
    uint64_t axes = instruction.kind == Kind::kConstant ? 0 : all_axes;
    if (instruction.kind == Kind::kInput && is_constant(node.inputs[instruction.immediate])) {
      const Dims& strides = node.inputs[instruction.immediate].layout.strides;
      for (int axis = 0; axis < node.rank(); ++axis) axes ^= uint64_t{strides[axis] == 0} << axis;
    } else if (instruction.kind == Kind::kApply) {
      axes = 0;
      for (const int32_t operand : instruction.operands) axes |= operand < 0 ? 0 : varying[operand];
      if (axes != all_axes && !WidensStoredInput(node.finish, instruction)) {
        last = static_cast<int32_t>(varying.size());
      }
    }
    varying.push_back(axes);
  }
  return last;
}

class Simplifier {
 public:
  Simplifier(Graph& graph, ConstantFolder fold) : graph_(graph), fold_(fold) {}

  void Run() {
    std::vector<Node> nodes = std::exchange(graph_.nodes, {});
    graph_.nodes.reserve(nodes.size());
    for (Node& node : nodes) Add(std::move(node));
  }

 private:
  void Add(Node node) {
    ForEachRead(node, [&](ArrayId& array, bool) {
      if (const auto found = renamed_.find(array); found != renamed_.end()) array = found->second;
    });
    if (!node.sequential) ReadThroughViews(node);
    Tidy(graph_, node);
    Normalize(node);
    if (!IsView(node) &&
        (ComputeBroadcastOnce(node) || Fold(node) || SplitOffConstantPart(node) || Share(node))) {
      return;
    }
    Keep(std::move(node));
  }

  void Keep(Node node) {
    if (IsView(node)) views_[node.outputs[0].window.array] = graph_.nodes.size();
    graph_.nodes.push_back(std::move(node));
  }

  bool IsView(const Node& node) const { return node.can_be_inlined() && OnlyMoves(node); }

  // Copies, and widenings of weights.
  bool OnlyMoves(const Node& node) const {
    if (!node.is_map() || node.outputs.size() != 1) return false;
    const std::vector<Instruction>& code = node.finish.instructions;
    return node.is_copy() || (code.size() == 2 && WidensStoredInput(node.finish, code[1]) &&
                              graph_.is_constant(node.inputs[0]) && node.rank() > 0);
  }

  void ReadThroughViews(Node& node) {
    for (int input = 0; input < std::ssize(node.inputs); ++input) {
      const auto view = views_.find(node.inputs[input].array);
      if (view == views_.end() || node.inputs[input].shift != kNoArray) continue;
      if (std::optional<Node> aligned = Align(graph_, node, input, graph_.nodes[view->second])) {
        aligned->origins.clear();
        if (aligned->outputs[0].window != node.inputs[input]) continue;
        Merge(graph_, node, *std::move(aligned));
        input = -1;  // Merging renumbers the inputs.
      }
    }
  }

  // Splits a node that repeats itself along some axes into a smaller node and a view of it.
  bool ComputeBroadcastOnce(Node& node) {
    if (node.sequential || OnlyMoves(node) || node.outputs.size() != 1) return false;
    std::vector<int> varying;
    for (int axis = 0; axis < node.parallel_rank; ++axis) {
      const auto moves = [&](const Access& input) { return input.layout.strides[axis] != 0; };
      if (std::ranges::any_of(node.inputs, moves) || node.uses_index(axis)) varying.push_back(axis);
    }
    if (std::ssize(varying) == node.parallel_rank) return false;

    Node::Output whole = node.outputs[0];
    whole.window.layout.shape.resize(node.parallel_rank);
    whole.window.layout.strides.resize(node.parallel_rank);
    std::vector<int> kept = varying;
    for (int axis = node.parallel_rank; axis < node.rank(); ++axis) kept.push_back(axis);
    ReorderAxes(node, kept, static_cast<int>(varying.size()));
    const auto extents = std::span(node.extents).first(node.parallel_rank);
    const ArrayId small = graph_.AddArray({graph_.type(whole.window), ElementCount(extents)});
    Dims strides = RowMajorStrides(extents);
    Access repeated = {small, {whole.window.layout.shape, Dims(whole.window.layout.rank())}};
    for (size_t axis = 0; axis < varying.size(); ++axis) {
      repeated.layout.strides[varying[axis]] = strides[axis];
    }
    strides.resize(node.rank());
    node.outputs[0] = {.window = {small, {node.extents, std::move(strides)}}};
    Node view = MakeCopy(graph_, std::move(repeated), whole.window, node.origins);
    view.outputs[0] = std::move(whole);
    Add(std::move(node));
    Add(std::move(view));
    return true;
  }

  // Folds a value that a map computes from broadcast constants, such as a batch norm's deviation.
  bool SplitOffConstantPart(Node& node) {
    const std::optional<int32_t> value = node.is_map() ? ConstantPart(graph_, node) : std::nullopt;
    if (!value) return false;
    const ElementType type = node.finish.instructions[*value].type;
    const Access whole = {graph_.AddArray({type, ElementCount(node.extents)}),
                          prim::Layout::RowMajor(node.extents)};
    Node part = node;
    part.outputs = {{.window = whole}};
    part.finish.results = {*value};
    node.finish.instructions[*value] = {
        .kind = Kind::kInput, .type = type, .immediate = std::ssize(node.inputs)};
    node.inputs.push_back(whole);
    Add(std::move(part));
    Add(std::move(node));
    return true;
  }

  bool Fold(const Node& node) {
    if (!IsFoldable(graph_, node) || !fold_(node)) return false;
    for (const Node::Output& output : node.outputs) ReadAsSplatIfUniform(output.window.array);
    return true;
  }

  // A mask that turns out to be all true then vanishes from the bodies that read it.
  void ReadAsSplatIfUniform(ArrayId array) {
    const Array folded = graph_.arrays[array];
    if (folded.count == 1 || !IsUniform(*folded.constant)) return;
    Node view =
        MakeCopy(graph_, {array, {{folded.count}, {0}}}, {array, {{folded.count}, {1}}}, {});
    Tidy(graph_, view);
    view.removed = true;  // Readers that cannot see through it still have the constant.
    Keep(std::move(view));
  }

  bool Share(const Node& node) {
    const auto is_result = [&](const Node::Output& o) { return graph_.is_result[o.window.array]; };
    const auto [earlier, is_new] = known_.try_emplace(
        KeyOf(graph_, node, [](ArrayId array) { return array; }).bytes(), graph_.nodes.size());
    if (is_new || std::ranges::any_of(node.outputs, is_result)) return false;
    for (size_t k = 0; k < node.outputs.size(); ++k) {
      renamed_[node.outputs[k].window.array] =
          graph_.nodes[earlier->second].outputs[k].window.array;
    }
    return true;
  }

  Graph& graph_;
  ConstantFolder fold_;
  absl::flat_hash_map<ArrayId, ArrayId> renamed_;
  absl::flat_hash_map<ArrayId, size_t> views_;  // The node that writes each.
  absl::flat_hash_map<std::string, size_t> known_;
};

}  // namespace

void Simplify(Graph& graph, ConstantFolder fold) {
  RemoveDeadWork(graph);
  Simplifier(graph, fold).Run();
  std::erase_if(graph.nodes, [](const Node& node) { return node.removed; });
  RemoveDeadWork(graph);
  // The views of constants that some reader could not see through.
  std::erase_if(graph.nodes, [&](const Node& node) {
    return !node.inputs.empty() && IsFoldable(graph, node) && fold(node);
  });
}

Key KeyOf(const Graph& graph, const Node& node, absl::FunctionRef<int64_t(ArrayId)> identify) {
  Key key;
  key << node.extents << node.parallel_rank << node.sequential << node.start << node.step
      << node.finish << std::ssize(node.inputs) << std::ssize(node.tables);
  const auto add = [&](const Access& access) {
    key << access.layout << (access.shift != kNoArray);
  };
  ForEachStrided(node, add);
  std::ranges::for_each(node.tables, add);
  for (const Node::Output& output : node.outputs) {
    key << graph.arrays[output.window.array].count << output.is_partial();
    add(output.background);
  }
  ForEachRead(node, [&](ArrayId array, bool) { key << identify(array); });
  return key;
}

}  // namespace runir::plan
