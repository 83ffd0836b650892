// What other dialects do to vectors too.
#pragma once

#include <optional>

#include "src/dialects/control/loops.h"
#include "src/dialects/support.h"

namespace runir::dialects {

// The vector starts at `indices`, and lies along the memref's last axes. These fault if it does not
// fit. The operands are as for memref.load and memref.store.
void LoadVector(OpContext& c, Scalars indices);
void StoreVector(OpContext& c, Scalars indices);

// Combines `start`, in order, with the lanes along `axes` where the mask holds. Those axes stay.
View ReduceLanes(Builder& b, const View& source, const Dims& axes, const View& start,
                 const std::optional<View>& mask, const Combiner& combine);

}  // namespace runir::dialects
