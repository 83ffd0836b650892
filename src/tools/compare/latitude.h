// What a right pass may change about NaNs, zeros and the like, going by the ops before and after
// it. docs/debugging.md gives the rules.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "src/made_up/extremes.h"
#include "src/tools/graph.h"

namespace runir::tools {

// Of one version of a function, or of one of its results. The module must outlive it.
class Latitude {
 public:
  Latitude(const analysis::ModuleFacts& facts, const OpList& ops);

  // Whether a right pass may make `later` give other results than this on such inputs.
  bool Excuses(made_up::Oddity oddity, const Latitude& later) const;
  bool ExcusesSignOfZero(const Latitude& later) const;
  // Whether a kind of function that this computes, such as GELU, is gone, as after a lowering.
  bool LosesFunctionsIn(const Latitude& later) const;
  // Whether `later` must do what this does even if two arguments are one buffer.
  bool FixesOrderFor(const Latitude& later) const {
    return is_sequential_ && !later.promises_apart_;
  }
  bool HasAssertAt(int64_t offset) const { return asserts_.contains(offset); }

 private:
  // By executable, since a log takes those through their passes one at a time, and then by op.
  using Counts = std::map<std::pair<std::string_view, std::string_view>, int64_t>;

  void AddFloatOp(const analysis::ModuleFacts& facts, const ir::Op& op);
  static bool AreReplaced(const Counts& before, const Counts& after);
  bool Rewrites(const Latitude& later) const;

  Counts framework_ops_;
  Counts functions_;
  Counts zero_losers_;  // Maxima, minima and roundings to whole numbers.
  std::set<std::string_view> computing_kinds_;
  std::set<std::string_view> approximable_kinds_;  // Those of a framework too.
  std::set<int64_t> asserts_;
  int64_t products_ = 0;
  bool has_sums_ = false;
  bool assumes_finite_ = false;
  bool ignores_sign_of_zero_ = false;
  bool reassociates_ = false;
  bool reduces_ = false;
  bool reduces_by_comparing_ = false;  // Then what a NaN does depends on the order.
  bool is_sequential_ = true;          // It uses buffers only an element at a time, and in order.
  bool promises_apart_ = false;
};

}  // namespace runir::tools
