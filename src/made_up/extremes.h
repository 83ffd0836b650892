// The rounds of the input set `extremes`. The other sets keep each input to its role. These leave
// it, mostly one input at a time, so that a round on which the program faults costs no other.
#pragma once

#include <span>
#include <vector>

#include "src/made_up/fitting.h"
#include "src/made_up/landmarks.h"
#include "src/made_up/needs.h"

namespace runir::made_up {

// What a round holds on which two right versions may yet differ.
enum class Oddity : uint8_t {
  kNone,
  kNonFinite,
  kHuge,     // Floats that would drown any sum.
  kBounds,   // An extent or a count such as 0, or an index that may be out of range.
  kRefused,  // It is only meant to fail an assert.
};

struct RoundChoice {
  InputChoices choices;
  Oddity oddity = Oddity::kNone;
};

// The function runs on `usual`. The spans have an item for each input. The first few rounds are of
// different kinds, for a function that gets no more.
std::vector<RoundChoice> ExtremeRounds(const InputChoices& usual,
                                       std::span<const InputFreedom> freedoms,
                                       std::span<const Need> needs, const Landmarks& landmarks,
                                       bool is_model);

}  // namespace runir::made_up
