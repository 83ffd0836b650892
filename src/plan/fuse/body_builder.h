#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "src/plan/fuse/nest.h"

namespace runir::plan {

using Kind = Instruction::Kind;

// Builds a body, folding constants, sharing repeats and applying the identities that are exact.
class BodyBuilder {
 public:
  using Id = int32_t;
  static constexpr Id kNone = -1;

  Id Constant(ElementType type, uint64_t bits);
  Id Leaf(Kind kind, ElementType type, int64_t number);
  Id Apply(ScalarOp op, ElementType type, Id a, Id b = kNone, Id c = kNone);
  Id Reduce(ScalarOp op, Id operand);

  // Copies `body` in, and returns the new id of each of its results. `replace` sees each
  // instruction, with its operands renumbered, and gives what stands for it, or kNone to keep it.
  std::vector<Id> Append(const Body& body, absl::FunctionRef<Id(Instruction&)> replace);

  // Drops whatever neither the results nor a check need.
  Body Finish(std::span<const Id> results) const;

 private:
  Id Add(const Instruction& instruction);
  Id Simplify(const Instruction& instruction);
  Id SimplifyFloatIdentity(const Instruction& instruction);
  Id SimplifyIntegerIdentity(const Instruction& instruction);
  Id SimplifySelect(const Instruction& select);
  Id NarrowComparison(const Instruction& comparison);

  const Instruction& at(Id id) const { return body_.instructions[id]; }
  std::optional<double> FloatConstant(Id id) const;

  Body body_;
  absl::flat_hash_map<Instruction, Id> ids_;
};

inline bool Applies(const Instruction& instruction, ScalarOp op) {
  return instruction.kind == Kind::kApply && instruction.op == op;
}

// Whether it converts a float to a type that holds every value of the old one.
bool IsWidening(const Body& body, const Instruction& instruction);

// Marks the instructions that `roots` and the checks need.
std::vector<bool> LiveInstructions(const Body& body, std::span<const int32_t> roots);

bool Contains(const Body& body, Kind kind);
bool Contains(const Body& body, Kind kind, int64_t number);

// A body that gives input 0.
Body CopyBody(ElementType type);
// A body that gives accumulator 0.
Body AccumulatorBody(ElementType type);

}  // namespace runir::plan
