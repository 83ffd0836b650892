#include "jit/vector/scalar_call.h"

#include <optional>
#include <utility>

#include "jit/vector/program.h"
#include "runtime/element_bits.h"

namespace runir::jit::vec {

void EvaluateLanes(void* vectors, uint32_t lanes, uint32_t encoded_call) noexcept {
  const auto call = std::bit_cast<ScalarCall>(encoded_call);
  const int count = kMostVectorBytes / call.lane_bytes;
  std::optional<std::pair<uint64_t, uint64_t>> previous;  // Often every lane holds the same.
  uint64_t result = 0;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const std::pair operands(LoadBits(vectors, lane, call.lane_bytes),
                             LoadBits(vectors, count + lane, call.lane_bytes));
    if (std::exchange(previous, operands) != operands) {
      result = prim::Evaluate(call.op, call.type, call.type, operands.first, operands.second);
    }
    StoreBits(vectors, 2 * count + lane, call.lane_bytes, result);
  }
}

}  // namespace runir::jit::vec
