// A compiled trace. A call runs one segment, or several if run-time values decide what follows.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "src/plan/kernels/compiler.h"
#include "src/plan/record/trace.h"
#include "src/plan/run/description.h"

namespace runir::plan {

// Immutable, but for its profile. It holds no address that belongs to a call.
struct Segment {
  // Positions in a call's table of base addresses. Those of `externals` follow.
  static constexpr int32_t kAbsoluteBase = 0;
  static constexpr int32_t kArenaBase = 1;
  static constexpr int32_t kFirstExternalBase = 2;

  struct Address {
    int32_t base = kAbsoluteBase;
    intptr_t offset = 0;
  };

  // Gives one operand's pointer.
  struct Binding {
    Address address;
    Address shift;            // Of an i64.
    int32_t shift_bytes = 0;  // For each unit of the shift. Zero if there is none.
  };

  struct Instruction {
    enum class Kind : uint8_t {
      kKernel,
      kStartLoop,   // (counter, end): sets the counter, and jumps if the loop has no trips.
      kRepeatLoop,  // (counter, end): counts, and jumps back if there is another trip.
      kJumpUnless,  // (an i1)
      kJump,
    };

    Kind kind = Kind::kKernel;
    std::shared_ptr<const Kernel> kernel;
    int32_t first_binding = 0;
    int32_t binding_count = 0;
    int32_t target = 0;
    int64_t counter_start = 0;
    int32_t described_as = -1;  // A position in `description.steps`.
  };

  struct External {
    enum class Kind : uint8_t { kSlot, kResult, kFamily };

    Kind kind;
    int32_t number;
  };

  struct Output {
    SlotId slot;
    int64_t bytes;
    SlotId takes_over;  // The spent slot whose memory it has, if any.
  };

  // A result whose memory must start with the elements of an input.
  struct Update {
    SlotId slot;
    int32_t result;
  };

  struct Totals {
    std::atomic<int64_t> calls = 0;
    std::atomic<int64_t> nanoseconds = 0;
  };

  std::vector<Instruction> instructions;
  std::vector<Binding> bindings;
  int32_t max_bindings = 0;
  std::vector<ConstantPtr> constants;              // Those that the bindings point into.
  std::vector<std::vector<const void*>> families;  // The data of each member of such a constant.
  std::vector<External> externals;
  std::vector<Output> outputs;
  std::vector<Update> updates;

  // As in Trace.
  Trace::Ending ending = Trace::Ending::kCut;
  SlotId read_slot = kNoSlot;
  ElementType read_type;
  std::vector<SlotId> spent_slots;
  std::vector<TensorType> results;

  PlanDescription description;          // Lacks the signature, the kernels' Info and the profile.
  mutable std::vector<Totals> profile;  // For each instruction.
  double decoding_seconds = 0;          // Spent on `constants`.
};

// `pool` may be null.
Segment CompileSegment(Trace trace, GraphCompiler& compiler, ThreadPool* pool,
                       const PassObserver& observer);

// With an empty signature.
PlanDescription DescribeSegment(const Segment& segment);

}  // namespace runir::plan
