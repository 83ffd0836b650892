#pragma once

#include <cstdint>
#include <string_view>

namespace runir {

// The kinds of inputs that can be made up. In all but the last, indices stay in range, divisors are
// not zero, and variances are positive. docs/made-up-data.md has the rules.
enum class InputSet : uint8_t {
  kTame,      // Small values and extents, on which nearly every program runs.
  kSigned,    // Both signs, and wider magnitudes. Each `?` is another size, beyond a tile.
  kEdges,     // The ends of each type, zeros, ties and the program's own thresholds. Larger sizes.
  kExtremes,  // NaNs, infinities, and whatever else a program may not be meant for.
};

inline constexpr InputSet kInputSets[] = {InputSet::kTame, InputSet::kSigned, InputSet::kEdges,
                                          InputSet::kExtremes};

constexpr std::string_view InputSetName(InputSet set) {
  constexpr std::string_view kNames[] = {"tame", "signed", "edges", "extremes"};
  return kNames[static_cast<int>(set)];
}

}  // namespace runir
