#include "src/plan/fuse/verify.h"

#include <vector>

#include "src/plan/fuse/print.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

class NestVerifier {
 public:
  NestVerifier(const Nest& nest, absl::FunctionRef<Array(ArrayId)> array_of)
      : nest_(nest), array_of_(array_of) {}

  void Run() const {
    Expect(nest_.reduction_rank >= 0 && nest_.reduction_rank <= nest_.rank(), "has too few axes");
    ForEachStrided(nest_, [&](const Access& access) {
      Expect(access.layout.shape == nest_.extents, "has an access of another shape");
    });
    ForEachAccess(nest_, [&](const Access& access) { VerifyAccess(access); });
    for (const Output& output : nest_.outputs) VerifyOutput(output);
    VerifyBodies();
  }

 private:
  using Types = std::vector<ElementType>;

  void Expect(bool holds, std::string_view problem) const {
    if (!holds) FailInternal("a nest of {} {}", DimsToString(nest_.extents), problem);
  }

  void VerifyAccess(const Access& access) const {
    if (access.shift == kNoArray) {
      Expect(access.layout.IsWithin(array_of_(access.array).count), "leaves an array");
    } else {
      const Array shift = array_of_(access.shift);
      Expect(shift.type == kI64 && shift.count == 1, "has a shift that is not one i64");
    }
  }

  void VerifyOutput(const Output& output) const {
    const Array array = array_of_(output.window.array);
    const prim::Layout& window = output.window.layout;
    Expect((output.is_partial() ? output.init.layout.count() : window.Footprint()) == array.count,
           "leaves part of an output unset");
    if (nest_.sequential) return;
    Expect(!window.MayOverlap(), "writes an element twice");
    const int written_rank = nest_.parallel_rank() - nest_.is_row();
    for (int axis = 0; axis < nest_.rank(); ++axis) {
      const bool moves = window.strides[axis] != 0;
      if (nest_.extents[axis] == 1) continue;
      Expect(moves || axis >= written_rank, "writes an element twice");
      Expect(!moves || axis < nest_.parallel_rank(), "writes along a reduction axis");
    }
  }

  static Types ResultTypes(const Body& body) {
    Types types;
    for (const int32_t result : body.results) types.push_back(body.instructions[result].type);
    return types;
  }

  void VerifyBodies() const {
    for (const Body* body : nest_.bodies()) body->Verify();
    Types outputs;
    for (const Output& output : nest_.outputs)
      outputs.push_back(array_of_(output.window.array).type);
    const Types accumulators = ResultTypes(nest_.start);
    Expect(ResultTypes(nest_.body) == outputs, "yields the wrong types");
    Expect(ResultTypes(nest_.update) == accumulators, "updates the wrong accumulators");
    Expect(nest_.is_reduction() != accumulators.empty(), "needs accumulators just if it reduces");
    VerifyLeaves(nest_.start, {}, nest_.parallel_rank());
    VerifyLeaves(nest_.update, accumulators, nest_.rank());
    VerifyLeaves(nest_.body, nest_.sequential ? outputs : accumulators, nest_.parallel_rank());
  }

  // The body runs at the points of the first `rank` axes.
  void VerifyLeaves(const Body& body, const Types& accumulators, int rank) const {
    for (const Instruction& instruction : body.instructions) {
      const auto number = static_cast<size_t>(instruction.immediate);
      if (instruction.kind == Kind::kInput || instruction.kind == Kind::kLoad) {
        const auto& operands = instruction.kind == Kind::kInput ? nest_.inputs : nest_.tables;
        Expect(
            number < operands.size() && array_of_(operands[number].array).type == instruction.type,
            "reads an operand that it lacks");
      } else if (instruction.kind == Kind::kAccumulator) {
        Expect(number < accumulators.size() && accumulators[number] == instruction.type,
               "reads an accumulator that it lacks");
      } else if (instruction.kind == Kind::kIndex) {
        Expect(number < rank, "uses the index of an axis that it lacks");
      } else if (instruction.kind == Kind::kReduce) {
        Expect(nest_.is_row(), "reduces along a row, but is no row");
      }
    }
  }

  const Nest& nest_;
  absl::FunctionRef<Array(ArrayId)> array_of_;
};

}  // namespace

void Verify(const Nest& nest, absl::FunctionRef<Array(ArrayId)> array_of) {
  NestVerifier(nest, array_of).Run();
}

void Verify(const Graph& graph) {
  std::vector<bool> written(graph.arrays.size());
  std::vector<bool> read(graph.arrays.size());
  for (const Nest& nest : graph.nests) {
    Verify(nest, [&](ArrayId array) { return graph.arrays[array]; });
    ForEachRead(nest, [&](ArrayId array, bool) { read[array] = true; });
    for (const Output& output : nest.outputs) {
      const ArrayId array = output.window.array;
      if (written[array]) FailInternal("{} is written twice", NameInGraph(array));
      if (read[array]) FailInternal("{} is read before it is written", NameInGraph(array));
      written[array] = true;
    }
  }
  for (ArrayId id = 0; id < std::ssize(graph.arrays); ++id) {
    const Array& array = graph.arrays[id];
    if (graph.is_result[id] && !written[id] && !array.constant && array.count > 0) {
      FailInternal("nothing writes the result {}", NameInGraph(id));
    }
  }
}

}  // namespace runir::plan
