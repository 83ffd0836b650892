// Where the values of a program are needed. Positions are those in Program::schedule.
#pragma once

#include <absl/functional/function_ref.h>

#include <limits>
#include <span>
#include <vector>

#include "jit/vector/program.h"

namespace runir::jit::vec {

class Liveness {
 public:
  static constexpr int kNever = std::numeric_limits<int>::max();

  explicit Liveness(const Program& program);

  // The first use after `position`, without going round a loop.
  int NextUse(Reg reg, int position) const;
  // The last position at which the value must exist: for one that a loop reads, the loop's end.
  int LastUse(Reg reg) const { return values_[reg].last_use; }
  // Whether it is a load that can wait for its only user, perhaps to become a memory operand.
  bool IsDeferred(Reg reg) const { return values_[reg].is_deferred; }
  // The number of the carried value whose register it would best have, or -1.
  int PreferredHome(Reg reg) const { return values_[reg].home; }

  // The positions between a loop's beginning and its end.
  std::span<const Reg> Body(int loop) const;
  // The most vector registers, or mask registers, that an innermost loop needs at once for its own
  // temporary values.
  int Pressure(int loop, bool of_masks) const;
  // The values from outside an innermost loop, those that most need a register first. `cost_of`
  // tells what a node loses by having one of its operands in memory.
  std::vector<Reg> Invariants(int loop,
                              absl::FunctionRef<int(const Node& user, int operand)> cost_of) const;

 private:
  struct ValueInfo {
    int definition = -1;
    int last_use = -1;
    int first_entry = 0;  // In uses_.
    int use_count = 0;
    int home = -1;
    bool is_deferred = false;
  };
  struct Range {
    int begin;
    int end;
  };

  void FindDefinitions();
  void FindUses();
  void FindDeferredLoads();
  void FindHomes(const Loop& loop);

  const Program& program_;
  std::vector<ValueInfo> values_;
  std::vector<int> uses_;
  std::vector<Range> loops_;
};

}  // namespace runir::jit::vec
