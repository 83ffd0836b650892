#pragma once

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "src/plan/record/tracer.h"

namespace runir::plan {

// Evaluates nests over constants while recording, so that shapes computed through tensors are
// known. What it folds depends on the trace alone, so a second walk folds the same.
class NestFolder {
 public:
  NestFolder(Tracer& tracer, const CallEnvironment& environment);

  // Call for each nest once it is emitted. Says whether it is best folded at once.
  bool Note(const TraceOp& op);
  // Null unless the array derives from constants, at a moderate cost and with no fault.
  ConstantPtr Fold(ValueId id);
  // Call when a trace ends.
  void Forget() { entries_.clear(); }

 private:
  struct Entry {
    int64_t cost = 0;  // In elements, with that of the nests it reads.
    ConstantPtr folded;
  };

  int64_t CostOf(ValueId id) const;
  void Evaluate(const TraceOp& op);

  Tracer& tracer_;
  CallEnvironment environment_;
  absl::flat_hash_map<ValueId, Entry> entries_;
};

}  // namespace runir::plan
