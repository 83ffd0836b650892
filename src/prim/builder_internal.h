// What the builder's source files share.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "src/prim/builder.h"

namespace runir::prim {

class NestBuilder;

struct Builder::State {
  NestBuilder* body = nullptr;                 // Set while the body of a nest is being built.
  std::vector<std::weak_ptr<Buffer>> buffers;  // Listed only if the backend records.
};

// Unwinds a body that straight-line code cannot express, up to Builder::BuildNest.
struct NeedsLoops {};

// Call before anything that the body of a nest cannot do.
inline void LeaveBody(const Builder& builder) {
  if (builder.in_body()) throw NeedsLoops{};
}

inline ElementType TypeOf(const Value& value) {
  const Scalar* scalar = std::get_if<Scalar>(&value);
  return scalar ? scalar->type() : std::get<View>(value).type;
}

// Checks the operands of an op that is not a conversion.
ElementType ResultType(ScalarOp op, std::span<const Scalar> operands);
void CheckConversion(ScalarOp op, ElementType from, ElementType to);
void CheckCondition(const Scalar& condition);
void CheckElementType(const Scalar& element, ElementType expected);

// The operands are known.
Scalar FoldConstants(ScalarOp op, ElementType type, std::span<const Scalar> operands);

// Any integer as an index, extended by its type's sign.
Scalar ToIndex(const Scalar& integer);

// Moves a known shift into the offset, and checks that the layout stays inside its storage.
void Settle(Layout& layout, Scalar& shift, int64_t storage_count);

// The one element that a view of a constant repeats, if it has only one.
std::optional<Scalar> SoleElement(const View& view);

}  // namespace runir::prim
