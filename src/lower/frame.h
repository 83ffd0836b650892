// The state of one walk over a program.
#pragma once

#include <map>
#include <optional>
#include <typeindex>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/lower/code.h"
#include "src/lower/deep_stack.h"

namespace runir::lower {

inline constexpr int kMaxCallDepth = 110'000;
// Of calls and regions together, which bounds the memory of the stack.
inline constexpr int kMaxRegionDepth = 500'000;
inline constexpr int kTripsPerPoll = 256;

// Counts one level of nesting for as long as it lives.
class Nesting {
 public:
  explicit Nesting(int& depth) : depth_(depth) { ++depth_; }
  Nesting(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  int& depth_;
};

// What all the frames of one walk share.
struct Traversal {
  Traversal(const Linker& linker, prim::Builder& builder, const Hooks& hooks);

  Values Call(const ir::Function& function, Values arguments);
  // Gives the environment a chance to stop a loop. Cheap enough for every trip.
  void Poll() {
    if (++polls % kTripsPerPoll == 0) builder.environment().Poll();
  }

  const Linker& linker;
  prim::Builder& builder;
  const Hooks& hooks;
  std::vector<std::optional<MemRef>> globals;  // Set for state.
  std::vector<int> active_calls;               // For each function.
  int call_depth = 0;
  int region_depth = 0;
  int recording_depth = 0;     // Of the regions that were handed to the builder.
  int mapping_depth = 0;       // See OpContext::MapFunction.
  prim::BufferPtr draw_count;  // Set if any op may draw. As a buffer, it counts inside loops too.
  uint32_t polls = 0;
  DeepStack stack;
  bool runs_directly = false;                                 // No loop or branch is recorded.
  std::map<std::type_index, std::shared_ptr<Object>> states;  // See OpContext::State.
};

// The values of one call of a function.
class ValueFrame {
 public:
  ValueFrame(Traversal& traversal, const FunctionCode& code, bool is_recursive)
      : traversal_(traversal), slots_(code.function->value_count), is_recursive_(is_recursive) {}
  // For a part of a function, whose values all have ids below `slots`.
  ValueFrame(Traversal& traversal, Slot slots)
      : traversal_(traversal), slots_(slots), is_recursive_(false) {}
  // A copy of `other`, in another walk.
  ValueFrame(Traversal& traversal, const ValueFrame& other)
      : traversal_(traversal), slots_(other.slots_), is_recursive_(other.is_recursive_) {}

  Traversal& traversal() const { return traversal_; }
  prim::Builder& builder() const { return traversal_.builder; }
  // A backend would record a recursion without end.
  bool may_record() const {
    return !is_recursive_ && !traversal_.runs_directly && builder().records();
  }

  Value& operator[](Slot slot) { return slots_[slot]; }
  std::span<const prim::Scalar>& point() { return point_; }
  Value Take(Use use);
  Values TakeAll(const Slots& slots);
  void PutAll(const Slots& slots, Values values);
  void Drop(const Slots& slots) {
    for (const Slot slot : slots) slots_[slot] = Value();
  }

  Values RunRegion(const RegionCode& region, Values arguments);

  // The parts of a block.
  void Enter(const BlockCode& block, Values arguments);
  void RunOp(const Instruction& instruction);
  void RunOps(const BlockCode& block);
  // Runs the terminator of a block that leaves its region, and gives its operands.
  Values Leave(const BlockCode& block);
  // Runs the terminator of a block with successors, and gives its selector: see OpContext::Jump.
  prim::Scalar Choose(const BlockCode& block);
  void set_selector(prim::Scalar selector) { selector_ = std::move(selector); }

  // Builder::If. Each arm finds the `lent` slots filled, and may consume them.
  Values RecordBranch(const prim::Scalar& condition, const Slots& lent,
                      absl::FunctionRef<Values()> then, absl::FunctionRef<Values()> otherwise);

 private:
  void Execute(const Instruction& instruction);

  Traversal& traversal_;
  Values slots_;
  prim::Scalar selector_;
  std::span<const prim::Scalar> point_;
  bool is_recursive_;
};

// Runs a region with branches, whose entry block has its arguments.
Values RunGraph(ValueFrame& frame, const RegionCode& region);

}  // namespace runir::lower
