// The one way to build a Body: from an op's meaning, from fused nests, from raised loops, and when
// rewriting for vector code.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "src/prim/body.h"
#include "src/prim/range.h"

namespace runir::prim {

// Computes equal instructions once (CSE), and tracks the range of each integer. Except in
// AddAsWritten it also simplifies, never changing a value: it folds constants, drops the ops and
// checks that the ranges show to do nothing, and applies rewrite_rules.h.
class BodyBuilder {
 public:
  using Id = int32_t;
  static constexpr Id kNone = -1;

  // `extents`, if given, bound each kIndex. They must outlive the builder.
  explicit BodyBuilder(std::span<const int64_t> extents = {}) : extents_(extents) {}

  // The reference lasts until the next instruction is added.
  const Instruction& operator[](Id id) const { return body_.instructions[id]; }
  const Body& body() const { return body_; }
  Range RangeOf(Id id) const { return ranges_[id]; }

  // Gives what stands for the instruction, whose operands are ids of this builder.
  Id Add(Instruction instruction);
  // The same for a kAssert or a kCheckIndex.
  Id AddCheck(Instruction instruction, const Check& check);
  // With CSE alone. The interpreter's bodies are built so, which lets it judge the rewrite rules.
  // The caller may know a tighter `range`.
  Id AddAsWritten(const Instruction& instruction, std::optional<Range> range = std::nullopt);

  Id Constant(ElementType type, uint64_t bits);
  Id Float(ElementType type, double value);
  Id Input(ElementType type, int64_t number);
  Id Accumulator(ElementType type, int64_t number);
  Id Index(int axis);
  // Any op but a conversion. The result has the last operand's type, or is an i1.
  Id Apply(ScalarOp op, Id a, Id b = kNone, Id c = kNone);
  Id Convert(ScalarOp op, Id a, ElementType to);
  Id Reduce(ScalarOp op, Id a);

  // Copies `body` in, and returns the id of each of its results. `replace` sees each instruction,
  // with its operands renumbered, and gives what stands for it, or kNone to keep it.
  std::vector<Id> Append(const Body& body, absl::FunctionRef<Id(Instruction&)> replace);
  std::vector<Id> Append(const Body& body);

  // Uses up the builder, and drops whatever neither the results nor a check need. `kept` gets the
  // id that each remaining instruction had.
  Body Finish(std::span<const Id> results, std::vector<Id>* kept = nullptr);

 private:
  Range InferRange(const Instruction& instruction) const;
  OperandRanges RangesOfOperands(const Instruction& instruction) const;
  ElementType TypeOfLastOperand(const Instruction& instruction) const;
  void PutConstantLast(Instruction& instruction) const;
  Id SimplifyApply(const Instruction& instruction);

  std::span<const int64_t> extents_;
  Body body_;
  std::vector<Range> ranges_;
  absl::flat_hash_map<Instruction, Id> ids_;  // Keyed without checks, and with constants last.
};

}  // namespace runir::prim
