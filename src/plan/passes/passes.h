// The passes over a trace, in the order in which they run. See docs/plans.md.
#pragma once

#include "src/plan/kernels/compiler.h"
#include "src/plan/record/trace.h"

namespace runir::plan {

// Applies replacements, and removes ops and carried values that nothing needs.
void RemoveDeadCode(Trace& trace);

// Turns while loops that count to a known bound into for loops. Needs a trace without dead code,
// and leaves one.
void CountLoops(Trace& trace);

// Turns loops over affine accesses into nests. Needs a trace without dead code, and leaves
// one. The log is told why each other loop stays.
void RaiseLoops(Trace& trace, PassLog& log);

// Turns updates of a part of a value, which is then put back, into updates of the whole. Needs a
// trace without dead code, and leaves one.
void UpdateInWhole(Trace& trace);

// Reorders each block so that its nests form as few stretches as their dependencies allow. A region
// whose only nests are small fills is left with none.
void Schedule(Trace& trace);

// Replaces each stretch of nests by kernels and copies. `pool` may be null.
void CompileStretches(Trace& trace, GraphCompiler& compiler, ThreadPool* pool, PassLog& log);

// Turns inserts and carried tensors into copies and stores, which ends the SSA form.
void Bufferize(Trace& trace);

}  // namespace runir::plan
