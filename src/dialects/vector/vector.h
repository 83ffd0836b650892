// Loads and stores of whole vectors, which the affine dialect has too.
#pragma once

#include "src/dialects/support.h"

namespace runir::dialects {

// The vector starts at `indices`, and lies along the memref's last axes. These fault if it does not
// fit. The operands are as for memref.load and memref.store.
void LoadVector(OpContext& c, Scalars indices);
void StoreVector(OpContext& c, Scalars indices);

}  // namespace runir::dialects
