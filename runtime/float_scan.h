// Facts about all the elements of a constant, which is read in pieces and not kept.
#pragma once

#include <span>

#include "runtime/constant.h"

namespace runir {

// For a float of up to 32 bits.
bool IsFinite(const Constant& constant, ThreadPool* pool);

// The first of the narrow floats that holds all the elements of an f32 constant exactly, as one
// does when the model was trained in it. Otherwise the constant's own type.
ElementType NarrowestExactType(const Constant& constant, std::span<const ElementType> candidates,
                               ThreadPool* pool);

}  // namespace runir
