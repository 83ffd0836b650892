#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "src/analysis/value_flow.h"

namespace runir::made_up {

// What a `?` is made up as. It shows broadcast bugs that 1 would hide.
inline constexpr int64_t kDynamicExtent = 2;

// What the elements of a value must be like, for the ops that they reach to work.
struct Need {
  bool positive = false;          // It reaches a square root or a logarithm.
  bool addend = false;            // It is added or subtracted as it is, like a bias.
  bool shape = false;             // It feeds a shape or an axis.
  bool index_arithmetic = false;  // An index is computed from it.
  bool divisor = false;           // It divides, or is a shift count.
  bool mask = false;              // It is an integer that becomes a float.
  bool nonzero = false;           // It is, or is a factor of, what something is divided by.
  bool counts_trips = false;      // It is an integer that a loop's bounds come from.
  int64_t bound = 0;              // If not zero, it is an index into an axis of this extent.
  std::optional<std::pair<double, double>> usual;  // The bounds of a lower::UsualRange.

  void Add(const Need& more);

  friend bool operator==(const Need&, const Need&) = default;
};

// A value that needs nothing may be absent.
using Needs = absl::flat_hash_map<analysis::Holder, Need>;

Needs FindNeeds(const analysis::ModuleFacts& facts);

Need NeedOf(const Needs& needs, analysis::Holder holder);

// The operands that give the bounds and the steps of a loop. Empty for other ops.
ir::ValueSpan LoopBoundsOf(const analysis::ModuleFacts& facts, const ir::Op& op);

// What a model does with a float weight, as far as that decides its values.
enum class WeightKind : uint8_t { kMatrix, kPositiveMatrix, kGain, kVariance, kBias };

WeightKind KindOfWeight(const Need& need, std::span<const int64_t> shape);

}  // namespace runir::made_up
