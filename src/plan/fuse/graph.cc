#include "src/plan/fuse/graph.h"

#include <algorithm>

#include "runtime/element_bits.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

// The accumulators that `body` or a check needs, directly or through other accumulators.
std::vector<bool> LiveAccumulators(const Nest& nest) {
  std::vector<bool> live(nest.update.results.size());
  std::vector<int32_t> roots;
  const auto mark = [&](const Body& body, const std::vector<bool>& needed) {
    const size_t before = roots.size();
    for (size_t id = 0; id < needed.size(); ++id) {
      const Instruction& instruction = body.instructions[id];
      if (needed[id] && instruction.kind == Kind::kAccumulator && !live[instruction.immediate]) {
        live[instruction.immediate] = true;
        roots.push_back(nest.update.results[instruction.immediate]);
      }
    }
    return roots.size() > before;
  };
  mark(nest.body, LiveInstructions(nest.body, nest.body.results));
  while (mark(nest.update, LiveInstructions(nest.update, roots))) {
  }
  if (roots.empty()) live.assign(live.size(), true);  // A reduction needs an accumulator.
  return live;
}

void DropDeadAccumulators(Nest& nest) {
  const std::vector<bool> live = LiveAccumulators(nest);
  std::vector<int64_t> numbers(live.size());
  size_t kept = 0;
  for (size_t k = 0; k < live.size(); ++k) {
    if (!live[k]) continue;
    nest.start.results[kept] = nest.start.results[k];
    nest.update.results[kept] = nest.update.results[k];
    numbers[k] = static_cast<int64_t>(kept++);
  }
  nest.start.results.resize(kept);
  nest.update.results.resize(kept);
  for (Body* body : nest.bodies()) {
    for (Instruction& instruction : body->instructions) {
      if (instruction.kind == Kind::kAccumulator) {
        instruction.immediate = numbers[instruction.immediate];
      }
    }
  }
}

int64_t FirstEqual(const std::vector<Access>& accesses, int64_t number) {
  return std::ranges::find(accesses, accesses[number]) - accesses.begin();
}

}  // namespace

ArrayId Graph::AddArray(Array array) {
  arrays.push_back(std::move(array));
  is_result.push_back(false);
  return static_cast<ArrayId>(arrays.size()) - 1;
}

Uses::Uses(const Graph& graph)
    : writer(graph.arrays.size(), kNoNest), readers(graph.arrays.size()) {
  for (int number = 0; number < std::ssize(graph.nests); ++number) {
    const Nest& nest = graph.nests[number];
    if (nest.removed) continue;
    AddReader(nest, number);
    for (const Output& output : nest.outputs) writer[output.window.array] = number;
  }
}

void Uses::AddReader(const Nest& nest, int number) {
  ForEachRead(nest, [&](ArrayId array, bool) {
    // Nobody asks who reads an array from outside, and such lists can be long.
    if (writer[array] == kNoNest) return;
    std::vector<int>& list = readers[array];
    if (list.empty() || list.back() != number) list.push_back(number);
  });
}

void Uses::RemoveReader(const Nest& nest, int number) {
  ForEachRead(nest, [&](ArrayId array, bool) { std::erase(readers[array], number); });
}

Nest MakeCopy(const Graph& graph, Access from, Access to, std::vector<Origin> origins) {
  Nest nest;
  nest.extents = to.layout.shape;

  nest.body = prim::CopyBody(graph.type(from));
  if (graph.type(from) != graph.type(to)) {
    nest.body.instructions.push_back(
        {Kind::kApply, ScalarOp::kConvertF, graph.type(to), {0, -1, -1}});
    nest.body.results = {1};
  }
  nest.inputs = {std::move(from)};
  nest.outputs = {{.window = std::move(to)}};
  nest.origins = std::move(origins);
  return nest;
}

void SimplifyBodies(const Graph& graph, Nest& nest) {
  if (nest.is_reduction()) DropDeadAccumulators(nest);
  for (Body* body : nest.bodies()) {
    if (body->instructions.empty()) continue;
    BodyBuilder builder(nest.extents);
    *body = builder.Finish(builder.Append(*body, [&](Instruction& instruction) {
      int64_t& number = instruction.immediate;
      if (instruction.kind == Kind::kLoad) number = FirstEqual(nest.tables, number);
      if (instruction.kind != Kind::kInput) return BodyBuilder::kNone;
      number = FirstEqual(nest.inputs, number);
      const Access& input = nest.inputs[number];
      if (!graph.is_constant(input) || !input.layout.IsSplat()) return BodyBuilder::kNone;
      uint64_t bits = 0;
      graph.arrays[input.array].constant->Read(input.layout.offset, 1, &bits);
      return builder.Constant(instruction.type, bits);
    }));
  }
  nest.DropUnusedOperands();
}

}  // namespace runir::plan
