// Integers that are affine functions of a nest's indices, and so can become strides.
#pragma once

#include <optional>

#include "src/prim/layout.h"
#include "src/prim/scalar_op.h"

namespace runir::prim {

// The coordinate that is simply `axis`.
Layout::Affine AxisCoordinate(int axis);

// Nothing if the result is not affine, or overflows an i64. A conversion ignores `b`. The caller
// must see that the values fit the op's type.
std::optional<Layout::Affine> ApplyToAffine(ScalarOp op, const Layout::Affine& a,
                                            const Layout::Affine& b);

}  // namespace runir::prim
