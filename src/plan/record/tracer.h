#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/plan/record/trace.h"

namespace runir::plan {

// The trace being written: its open regions, and the link between its values and the handles that
// the builder holds. Handles outlive a trace, and their values then pass to the next in slots.
class Tracer {
 public:
  // A block that is being written. The outermost is the trace's body.
  struct Scope {
    TraceBlock block;
    int32_t id = 0;
    // In the body of a for loop. The counter runs from `start`, and up to `end` if that is known.
    ValueId counter = kNoValue;
    ValueId trip_count = kNoValue;
    int64_t start = 0;
    std::optional<int64_t> end;
  };

  // With a `member`, that one stands for each ConstantFamily.
  explicit Tracer(std::optional<int> member);

  Trace& trace() { return trace_; }
  const TraceValue& value(ValueId id) const { return trace_.values[id]; }

  // Handles.

  // The storage of the next argument.
  std::shared_ptr<prim::Storage> AddArgument(ElementType type, int64_t count);
  ValueId Import(const std::shared_ptr<prim::Storage>& storage);
  ValueId Import(const prim::Scalar& scalar);
  // A plain constant's storage, if the value is known.
  std::shared_ptr<prim::Storage> Export(ValueId id);
  // Whether a handle to the value still exists.
  bool IsHeld(ValueId id) const { return !facts_[id].storage.expired(); }

  // Values and ops.

  // A value of the innermost scope.
  ValueId NewValue(ElementType type, int64_t count = 1);
  ValueId Immediate(ElementType type, uint64_t bits);
  ValueId ValueOf(ConstantPtr constant);
  // Appends to the innermost scope, to which what the op defines then belongs.
  void Emit(TraceOp op);
  // Null for inputs, constants and counters.
  const TraceOp* DefinitionOf(ValueId id) const;
  std::optional<uint64_t> BitsOf(ValueId id) const;

  // Scopes.

  // The number of open regions.
  int depth() const { return static_cast<int>(scopes_.size()) - 1; }
  int DepthOf(ValueId id) const { return facts_[id].depth; }
  Scope& scope(int depth) { return scopes_[depth]; }
  void Open() { Reopen({.id = ++last_scope_id_}); }
  void Reopen(Scope scope) { scopes_.push_back(std::move(scope)); }
  Scope Close();
  void DiscardScopesBeyond(int depth) { scopes_.resize(depth + 1); }

  // Ends of traces.

  // Copies each value that a handle still refers to into a slot.
  void SaveHeldValues();
  SlotId SlotOf(const prim::Storage& storage) const;
  // Gives up the trace, and starts the next.
  Trace Finish();
  // From now on the scalar in this storage, which is in a slot, is known.
  void Learn(prim::Storage& storage, uint64_t bits);

 private:
  class Handle;
  struct Facts {
    std::weak_ptr<Handle> storage;
    int32_t depth = 0;
    int32_t scope_id = 0;
    int32_t op = -1;  // A position in the scope's block.
  };

  ValueId AddOutermost(TraceValue value);
  SlotId NewSlot();

  std::optional<int> member_;
  Trace trace_;
  std::vector<Facts> facts_;
  std::vector<Scope> scopes_;
  absl::flat_hash_map<const Constant*, ValueId> constants_;
  absl::flat_hash_map<std::pair<int, uint64_t>, ValueId> immediates_;
  int32_t last_scope_id_ = 0;
  int64_t generation_ = 0;  // Counts traces.
  SlotId slot_count_ = 0;
  std::vector<SlotId> free_slots_;
  std::shared_ptr<std::vector<SlotId>> spent_slots_;  // Handles add theirs as they go.
};

}  // namespace runir::plan
