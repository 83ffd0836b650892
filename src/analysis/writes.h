// What ops may write, judged without running them.
#pragma once

#include "src/analysis/module_facts.h"
#include "src/lower/writes.h"

namespace runir::analysis {

// Follows each write back through views, regions, branches and calls, to arguments and globals.
lower::Writes FindWrites(const ModuleFacts& facts);

// The buffers from outside the op that it, or an op inside it, may write. A call counts as writing
// every buffer that it passes.
ValueList BuffersWrittenBy(const ModuleFacts& facts, const ir::Op& outer);

}  // namespace runir::analysis
