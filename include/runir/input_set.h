#pragma once

#include <cstdint>
#include <string_view>

namespace runir {

// The kinds of inputs that can be made up. In each, indices stay in range, divisors are not zero,
// and variances are positive. docs/made-up-data.md has the rules.
enum class InputSet : uint8_t {
  kTame,    // Small values and extents, on which nearly every program runs.
  kSigned,  // Both signs, and wider magnitudes. Each `?` is another size, beyond a tile.
  kEdges,   // The ends of each type, zeros, ties and the program's own thresholds. Larger sizes.
};

inline constexpr InputSet kInputSets[] = {InputSet::kTame, InputSet::kSigned, InputSet::kEdges};

// "tame", "signed" or "edges".
constexpr std::string_view InputSetName(InputSet set) {
  return set == InputSet::kTame ? "tame" : set == InputSet::kSigned ? "signed" : "edges";
}

}  // namespace runir
