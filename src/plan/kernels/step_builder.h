// Gathers the calls that make up one step.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "jit/tile/kernel.h"
#include "runtime/memory.h"
#include "src/plan/kernels/codegen.h"
#include "src/plan/kernels/tiled_kernel.h"

namespace runir::plan {

// The pitch, of at least `count` floats, that keeps rows in different sets of a cache.
constexpr int64_t OddLinesOfFloats(int64_t count) {
  constexpr int64_t kPerLine = kCacheLine / sizeof(float);
  return (CeilDiv(count, kPerLine) | 1) * kPerLine;
}

// The nests and accesses that it takes are those of a box: see Grid::Box.
class StepBuilder {
 public:
  StepBuilder(Codegen& codegen, Grid grid) : codegen_(codegen), grid_(std::move(grid)) {}

  Codegen& codegen() const { return codegen_; }
  const Grid& grid() const { return grid_; }

  // Has `add_calls` say what to do in a box of each variant.
  void ForEachVariant(absl::FunctionRef<void(int variant)> add_calls);

  // An array of the worker's own, which lasts for one box.
  ArrayId AddScratch(ElementType type, int64_t count);
  bool IsScratch(ArrayId array) const { return scratch_offsets_.contains(array); }

  // A map, a row or a reduction, with its lanes along its last parallel axis.
  void AddVector(Nest box);
  // `operands` are those of the epilogue, and then any parameters of the codes.
  void AddTiles(const jit::ContractionKernel& kernel, const Access& lhs, const Access& rhs,
                ArrayId partial_sums, std::span<const Access> operands);
  // Decodes the part of a constant that `from` spans, and returns the same access to that copy.
  Access AddRead(const Access& from);
  // Reduces the whole of a small box to an i32 in scratch, which it returns.
  ArrayId AddSelector(Nest box);
  // Has `add_case` say what to do for each value, below `count`, of the i32 `selector`.
  void AddSwitch(ArrayId selector, int64_t count, absl::FunctionRef<void(int number)> add_case);
  // Has `add_run` say what to do in a run of each length. With no selector, the walk has one part.
  void AddWalk(const Walk& walk, ArrayId selector, absl::FunctionRef<void(int64_t length)> add_run);

  // `nests`, which are whole, say what the step computes.
  Step Finish(StepKind kind, std::span<const Nest* const> nests) &&;

 private:
  int64_t Reserve(int64_t bytes);
  // The address of an access from the start of its array, as the box moves.
  Pointer Follow(const Access& access) const;
  Pointer PointerTo(const Access& access, bool written, bool moves = true);
  Call& AddCall(Call::Kind kind, const jit::Code& code);
  Call& AddCases(Call::Kind kind, ArrayId selector, int64_t count,
                 absl::FunctionRef<void(int number)> add_case);

  Codegen& codegen_;
  Grid grid_;
  std::vector<std::vector<Call>> variants_;
  std::vector<Call> calls_;  // Of the variant or the case that is being added.
  std::vector<Step::Operand> operands_;
  absl::flat_hash_map<ArrayId, int64_t> scratch_offsets_;
  int64_t scratch_used_ = 0;
  Kernel::Info info_;
};

}  // namespace runir::plan
