// Finding a change by the form of the ops, where their values cannot tell.
#pragma once

#include "src/tools/diff/counterparts.h"

namespace runir::tools {

// The first op in the regions of a bad node's op that computes what no op of the good call does.
// Expressions are compared by their form, back to the values that the calls share, so fusing or
// renaming changes nothing. Null if there is none.
const ir::Op* FindNewStep(const Counterparts& counterparts, int bad_node);

// If `good` and `bad` hold as many ops as each other, the first in `bad` that is not as in `good`,
// names apart. Else null.
const ir::Op* FirstEditedOp(const ir::Op& good, const ir::Op& bad);

}  // namespace runir::tools
