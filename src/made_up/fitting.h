// Finds extents and integers on which a function runs, by trying it.
//
// No op states what it needs. Where a trial fails, the numbers near the failure are tried in the
// inputs that lead to it, and a change that gets further is kept. Take a loop that stores to a[0]
// through a[9] of a memref<?xf32>: with 2 elements it fails on its third trip, the error names 2
// and the loop names 10, and of the extents 3, 4 and 10 the last one passes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "runtime/dims.h"
#include "src/analysis/module_facts.h"

namespace runir::made_up {

// What may be changed of one input.
struct InputFreedom {
  const ir::Value* value = nullptr;
  Dims axes;                 // Those whose extents are open.
  bool rank = false;         // Then all its axes are open.
  bool integers = false;     // Its elements are integers that are made up.
  bool is_size = false;      // They are extents or bounds of loops.
  bool can_be_wild = false;  // It has other elements in the sets beyond the tame one.
};

// What is chosen for one input.
struct InputChoice {
  ElementType type;
  Dims shape;
  Dims elements;      // Bits, which repeat. If it is empty, the elements are drawn at random.
  int64_t bound = 0;  // If not zero, random integers are from 0 to below this.
  bool is_wild = false;
  int round = 0;                 // As in WildSpec.
  std::optional<uint64_t> spot;  // The bits of one element, in place of what it would have.

  friend bool operator==(const InputChoice&, const InputChoice&) = default;
};
using InputChoices = std::vector<InputChoice>;

// It may be more than any integer holds.
double CountElements(std::span<const InputChoice> choices);

// How a function fared on some inputs.
struct Trial {
  enum class End : uint8_t { kPassed, kFailed, kTooLong };

  End end = End::kPassed;
  std::string error;
  int64_t offset = -1;                           // Of the op that failed.
  absl::flat_hash_map<int64_t, int64_t> visits;  // How often each op ran, by its offset.
  double work = 0;                               // About how many scalar ops a real call takes.
  int64_t cost = 0;                              // Of the trial itself, in ops.
};

class Fitter {
 public:
  using Try = absl::FunctionRef<Trial(const InputChoices&)>;

  // Tries the function on `choices`. All the arguments must outlive the fitter.
  Fitter(const analysis::ModuleFacts& facts, const ir::Function& function,
         std::span<const InputFreedom> freedoms, Try attempt, InputChoices choices);

  const InputChoices& choices() const { return current_.choices; }
  double work() const { return current_.trial.work; }

  // Changes the choices until the function does not fail. If it cannot, they stay as they were.
  bool Fit();
  // Makes open sizes distinct primes above `goal`, as far as the function runs and stays quick.
  void Enlarge(int64_t goal);
  // Makes wild the elements of each input, unless the function then fails or is slow.
  void MakeWild();

 private:
  // One number of the choices.
  struct Slot {
    enum class Kind : uint8_t { kExtent, kElement, kBound };

    int64_t& In(InputChoices& choices) const;
    int64_t In(const InputChoices& choices) const;

    size_t input;
    Kind kind;
    size_t index;

    friend bool operator==(const Slot&, const Slot&) = default;
  };
  using Slots = std::vector<Slot>;

  struct State {
    InputChoices choices;
    Trial trial;
  };

  struct Detours;
  class Step;

  State Run(InputChoices choices);
  Slots SlotsOf(size_t input, const InputChoices& choices) const;
  // With `raised`, that slot stays, and the others may only grow to suit it.
  bool Repair(State& state, const Slot* raised);
  bool Raise(const Slots& slots, int64_t size, double most_work);
  bool IsSize(const Slot& slot) const;

  const analysis::ModuleFacts& facts_;
  const ir::Function& function_;
  std::span<const InputFreedom> freedoms_;
  Try try_;
  int64_t budget_;  // What further trials may cost. It counts ops, so all machines choose alike.
  InputChoices usual_;
  State current_;
};

}  // namespace runir::made_up
