#pragma once

#include "src/golden/counterparts.h"

namespace runir::golden {

// The first op in the regions of a bad node's op that computes what no op of the good call does.
// Expressions are compared by their form, back to the values that the calls share, so fusing or
// renaming changes nothing. Null if there is none.
const ir::Op* FindNewStep(const Counterparts& counterparts, int bad_node);

}  // namespace runir::golden
