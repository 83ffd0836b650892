#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/prim/body_builder.h"
#include "src/prim/builder.h"

namespace runir::prim {

// Takes what an op's meaning does to scalars inside one nest, and finds the inputs and tables that
// it turns out to read. The Builder has checked the arguments, and has folded constants.
class NestBuilder {
 public:
  // The extents are positive.
  NestBuilder(Builder& builder, Backend& backend, Dims extents);

  // `view` has the nest's extents as its shape.
  Scalar Input(const View& view);
  Scalar Accumulator(int output, ElementType type);
  Scalar Index(int axis);
  Scalar Apply(ScalarOp op, ElementType type, std::span<const Scalar> operands,
               bool allows_fma = false);
  // The element of `from` at `indices`, if they are affine in the nest's own and stay in range.
  std::optional<Scalar> StridedInput(const View& from, std::span<const Scalar> indices);
  Scalar Load(const View& table, const Scalar& offset);

  // These two can fail only at points where every enclosing condition holds.
  void Assert(const Scalar& holds, const Check& check, const Scalar& shown);
  Scalar CheckIndex(const Scalar& index, int64_t extent, const Check& check);

  // Builds `branch` for the points where `condition` holds.
  Values Where(const Scalar& condition, Values carried, Branch branch);
  // Counts one trip of an unrolled loop. Gives up on the body if there are too many.
  void CountTrip(int64_t trips_of_this_loop);

  Range RangeOf(const Scalar& scalar) const;

  // The nest without its outputs, and without what nothing uses.
  Nest Finish(std::span<const Scalar> results) &&;

 private:
  using Id = BodyBuilder::Id;

  // What is known of an instruction besides its range.
  struct Facts {
    Origin origin;
    std::optional<Layout::Affine> affine;  // Of the nest's indices, with no wrapping.
  };

  // Notes the facts of `id` if it is new.
  Scalar ScalarOf(Id id, ElementType type, std::optional<Layout::Affine> affine = std::nullopt);
  Id IdOf(const Scalar& scalar);
  std::optional<Layout::Affine> AffineOf(const Scalar& scalar) const;

  Builder& builder_;
  Backend& backend_;
  Nest nest_;
  BodyBuilder body_;
  std::vector<Facts> facts_;

  absl::flat_hash_map<std::shared_ptr<Storage>, Id> run_time_scalars_;
  Scalar reached_ = Scalar::Bool(true);
  int branch_depth_ = 0;
  int64_t unrolled_trips_ = 0;
};

}  // namespace runir::prim
