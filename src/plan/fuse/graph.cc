#include "src/plan/fuse/graph.h"

#include <algorithm>

#include "runtime/element_bits.h"

namespace runir::plan {
namespace {

// The accumulators that `finish` or a check needs, directly or through other accumulators.
std::vector<bool> LiveAccumulators(const Node& node) {
  std::vector<bool> live(node.step.results.size());
  std::vector<int32_t> roots;
  const auto mark = [&](const Body& body, const std::vector<bool>& needed) {
    const size_t before = roots.size();
    for (size_t id = 0; id < needed.size(); ++id) {
      const Instruction& instruction = body.instructions[id];
      if (needed[id] && instruction.kind == Kind::kAccumulator && !live[instruction.immediate]) {
        live[instruction.immediate] = true;
        roots.push_back(node.step.results[instruction.immediate]);
      }
    }
    return roots.size() > before;
  };
  mark(node.finish, LiveInstructions(node.finish, node.finish.results));
  while (mark(node.step, LiveInstructions(node.step, roots))) {
  }
  if (roots.empty()) live.assign(live.size(), true);  // A fold keeps something to fold.
  return live;
}

void DropDeadAccumulators(Node& node) {
  const std::vector<bool> live = LiveAccumulators(node);
  std::vector<int64_t> numbers(live.size());
  size_t kept = 0;
  for (size_t k = 0; k < live.size(); ++k) {
    if (!live[k]) continue;
    node.start.results[kept] = node.start.results[k];
    node.step.results[kept] = node.step.results[k];
    numbers[k] = static_cast<int64_t>(kept++);
  }
  node.start.results.resize(kept);
  node.step.results.resize(kept);
  for (Body* body : node.bodies()) {
    for (Instruction& instruction : body->instructions) {
      if (instruction.kind == Kind::kAccumulator) {
        instruction.immediate = numbers[instruction.immediate];
      }
    }
  }
}

// Keeps the accesses that instructions of `kind` name, in order of first use.
void KeepUsed(Node& node, Kind kind, std::vector<Access>& accesses) {
  std::vector<int64_t> numbers(accesses.size(), -1);
  std::vector<Access> used;
  for (Body* body : node.bodies()) {
    for (Instruction& instruction : body->instructions) {
      if (instruction.kind != kind) continue;
      int64_t& number = numbers[instruction.immediate];
      if (number < 0) {
        number = std::ssize(used);
        used.push_back(std::move(accesses[instruction.immediate]));
      }
      instruction.immediate = number;
    }
  }
  accesses = std::move(used);
}

int64_t FirstEqual(const std::vector<Access>& accesses, int64_t number) {
  return std::ranges::find(accesses, accesses[number]) - accesses.begin();
}

}  // namespace

bool Node::is_row() const {
  if (sequential || is_fold() || extents.empty()) return false;
  const auto is_per_row = [](const Output& o) { return o.window.layout.strides.back() == 0; };
  return Contains(finish, Kind::kReduce) ||
         (extents.back() > 1 && std::ranges::any_of(outputs, is_per_row));
}

bool Node::is_copy() const {
  return is_map() && outputs.size() == 1 && finish.instructions.size() == 1 &&
         (finish.instructions[0].kind == Kind::kInput ||
          finish.instructions[0].kind == Kind::kConstant);
}

bool Node::can_fail() const {
  return !start.checks.empty() || !step.checks.empty() || !finish.checks.empty();
}

bool Node::can_be_inlined() const {
  return !sequential && std::ranges::none_of(outputs, &Output::is_partial);
}

bool Node::uses_index(int axis) const {
  return std::ranges::any_of(bodies(),
                             [&](const Body* body) { return Contains(*body, Kind::kIndex, axis); });
}

ArrayId Graph::AddArray(Array array) {
  arrays.push_back(std::move(array));
  is_result.push_back(false);
  return static_cast<ArrayId>(arrays.size()) - 1;
}

Uses::Uses(const Graph& graph)
    : writer(graph.arrays.size(), kNoNode), readers(graph.arrays.size()) {
  for (int number = 0; number < std::ssize(graph.nodes); ++number) {
    const Node& node = graph.nodes[number];
    if (node.removed) continue;
    AddReader(node, number);
    for (const Node::Output& output : node.outputs) writer[output.window.array] = number;
  }
}

void Uses::AddReader(const Node& node, int number) {
  ForEachRead(node, [&](ArrayId array, bool) {
    // Nobody asks who reads an array from outside, and such lists can be long.
    if (writer[array] == kNoNode) return;
    std::vector<int>& list = readers[array];
    if (list.empty() || list.back() != number) list.push_back(number);
  });
}

void Uses::RemoveReader(const Node& node, int number) {
  ForEachRead(node, [&](ArrayId array, bool) { std::erase(readers[array], number); });
}

bool IsSplat(const prim::Layout& layout) {
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (layout.strides[axis] != 0 && layout.shape[axis] > 1) return false;
  }
  return true;
}

Node MakeCopy(const Graph& graph, Access from, Access to, std::vector<Origin> origins) {
  Node node;
  node.extents = to.layout.shape;
  node.parallel_rank = node.rank();
  node.finish = CopyBody(graph.type(from));
  node.inputs = {std::move(from)};
  node.outputs = {{.window = std::move(to)}};
  node.origins = std::move(origins);
  return node;
}

void Tidy(const Graph& graph, Node& node) {
  if (node.is_fold()) DropDeadAccumulators(node);
  for (Body* body : node.bodies()) {
    if (body->instructions.empty()) continue;
    BodyBuilder builder;
    *body = builder.Finish(builder.Append(*body, [&](Instruction& instruction) {
      int64_t& number = instruction.immediate;
      if (instruction.kind == Kind::kLoad) number = FirstEqual(node.tables, number);
      if (instruction.kind != Kind::kInput) return BodyBuilder::kNone;
      number = FirstEqual(node.inputs, number);
      const Access& input = node.inputs[number];
      if (!graph.is_constant(input) || !IsSplat(input.layout)) return BodyBuilder::kNone;
      uint64_t bits = 0;
      graph.arrays[input.array].constant->Read(input.layout.offset, 1, &bits);
      return builder.Constant(instruction.type, bits);
    }));
  }
  DropUnusedOperands(node);
}

void DropUnusedOperands(Node& node) {
  KeepUsed(node, Kind::kInput, node.inputs);
  KeepUsed(node, Kind::kLoad, node.tables);
}

}  // namespace runir::plan
