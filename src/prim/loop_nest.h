// The one form of a loop nest, from an op's meaning down to the generators of machine code. Only
// the way that operands are named changes: views in the builder, memory in the interpreter,
// numbered arrays in the planner, and types with strides in the JIT.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "runtime/dims.h"
#include "src/prim/body.h"

namespace runir::prim {

// At each point of the parallel axes, `body` gives one element of each output.
//
// The builder makes no reduction axes: a reduction is then an output that several points write, and
// that `body` reads as an accumulator. The planner finds such axes, and moves them last:
//
//   for each point of the parallel axes:
//     accumulators = start()
//     for each point of the reduction axes, in row-major order:
//       accumulators = update(accumulators)
//     outputs = body(accumulators)
template <typename Input, typename Output = Input>
struct LoopNest {
  Dims extents;
  int reduction_rank = 0;     // How many of the last axes are reduction axes.
  std::vector<Input> inputs;  // Strided along the axes. The three bodies number them alike.
  std::vector<Input> tables;  // Read at computed offsets, by kLoad.
  std::vector<Output> outputs;
  Body start;
  Body update;
  Body body;

  int rank() const { return static_cast<int>(extents.size()); }
  int parallel_rank() const { return rank() - reduction_rank; }
  bool is_reduction() const { return reduction_rank > 0; }
  std::span<const int64_t> parallel_extents() const {
    return std::span(extents).first(parallel_rank());
  }
  std::span<const int64_t> reduction_extents() const {
    return std::span(extents).last(reduction_rank);
  }

  std::array<Body*, 3> bodies() { return {&start, &update, &body}; }
  std::array<const Body*, 3> bodies() const { return {&start, &update, &body}; }

  // Keeps only the inputs and tables that some instruction reads, in order of first use.
  void DropUnusedOperands() {
    KeepUsed(Instruction::Kind::kInput, inputs);
    KeepUsed(Instruction::Kind::kLoad, tables);
  }

  friend bool operator==(const LoopNest&, const LoopNest&) = default;

 private:
  void KeepUsed(Instruction::Kind kind, std::vector<Input>& operands) {
    if (operands.empty()) return;
    std::vector<int64_t> numbers(operands.size(), -1);
    std::vector<Input> used;
    used.reserve(operands.size());
    for (Body* part : bodies()) {
      for (Instruction& instruction : part->instructions) {
        if (instruction.kind != kind) continue;
        int64_t& number = numbers[instruction.immediate];
        if (number < 0) {
          number = std::ssize(used);
          used.push_back(std::move(operands[instruction.immediate]));
        }
        instruction.immediate = number;
      }
    }
    operands = std::move(used);
  }
};

}  // namespace runir::prim
