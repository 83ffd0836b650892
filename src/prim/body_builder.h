#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/prim/builder.h"
#include "src/prim/range.h"

namespace runir::prim {

// Collects the body of one nest, with the inputs and tables that it turns out to read. The builder
// has checked the arguments, and has folded what it can.
class BodyBuilder {
 public:
  // The extents are positive.
  BodyBuilder(Builder& builder, Backend& backend, Dims extents);

  // `view` has the nest's extents as its shape.
  Scalar Input(const View& view);
  Scalar Accumulator(int output, ElementType type);
  Scalar Index(int axis);
  Scalar Apply(ScalarOp op, ElementType type, std::span<const Scalar> operands);
  // The element of `from` at `indices`, if they are affine in the nest's own and stay in range.
  std::optional<Scalar> StridedInput(const View& from, std::span<const Scalar> indices);
  Scalar Load(const View& table, const Scalar& offset);

  // These two can fail only at points where every enclosing condition holds.
  void Assert(const Scalar& holds, Check check, const Scalar& shown);
  Scalar CheckIndex(const Scalar& index, int64_t extent, Check check);

  // Builds `branch` for the points where `condition` holds.
  Values Where(const Scalar& condition, Values carried, Branch branch);
  // Counts one trip of an unrolled loop. Gives up on the body if there are too many.
  void CountTrip(int64_t trips_of_this_loop);

  Range RangeOf(const Scalar& scalar) const;

  // The nest without its outputs, and without what nothing uses.
  Nest Finish(std::span<const Scalar> results) &&;

 private:
  // What is known of an instruction's value.
  struct Facts {
    Range range;
    std::optional<Layout::Affine> affine;  // Of the nest's indices, with no wrapping.
  };

  int32_t Add(const Instruction& instruction, Facts facts);
  Scalar AddValue(Instruction instruction, ElementType type);
  Scalar AddValue(Instruction instruction, ElementType type, Facts facts);
  int32_t AddCheck(Instruction instruction, Check check, Range range);
  int32_t PositionOf(const Scalar& scalar);
  std::optional<Layout::Affine> AffineOf(const Scalar& scalar) const;
  std::vector<bool> FindLive() const;

  Builder& builder_;
  Backend& backend_;
  Nest nest_;
  std::vector<Facts> facts_;
  absl::flat_hash_map<Instruction, int32_t> positions_;  // Keyed without their checks.
  absl::flat_hash_map<std::shared_ptr<Storage>, int32_t> run_time_scalars_;
  Scalar reached_ = Scalar::Bool(true);
  int branch_depth_ = 0;
  int64_t unrolled_trips_ = 0;
};

}  // namespace runir::prim
