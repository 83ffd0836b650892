// The way out of vector code, for ops and operands that are too rare to deserve any.
#pragma once

#include <bit>
#include <cstdint>

#include "runir/element_type.h"
#include "src/prim/scalar_op.h"

namespace runir::jit::vec {

// An op of one or two operands, which have the result's type.
struct ScalarCall {
  prim::ScalarOp op;
  ElementType type;
  uint8_t lane_bytes;

  uint32_t Encode() const { return std::bit_cast<uint32_t>(*this); }
};

// `vectors` holds the two operands and then the result, kMostVectorBytes apart. This sets the lanes
// in `lanes` of the result.
void EvaluateLanes(void* vectors, uint32_t lanes, uint32_t encoded_call) noexcept;

}  // namespace runir::jit::vec
