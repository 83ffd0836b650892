// Plans the code that finishes one vector of a contraction's tile, in the few registers left over.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "src/prim/body.h"

namespace runir::jit {

// Register 0 starts with the sums.
inline constexpr int kEpilogueRegisters = 4;

struct EpilogueInstruction {
  enum class Kind : uint8_t {
    kLoad,      // Input number `immediate`.
    kConstant,  // `immediate` holds the bits.
    kStore,     // To output number `immediate`.
    kApply,     // Comparisons give masks, kAnd applies one, and kBitcast moves.
  };

  Kind kind;
  prim::ScalarOp op = prim::ScalarOp::kAddF;
  int result = 0;
  std::array<int, 3> operands = {};
  int64_t immediate = 0;
};

// Nothing if the body has an op that takes more than an instruction or two, or too many live
// values.
std::optional<std::vector<EpilogueInstruction>> PlanEpilogue(const prim::Body& body);

}  // namespace runir::jit
