// Facts about all the elements of a constant, which is read in pieces and not kept.
#pragma once

#include "runtime/constant.h"

namespace runir {

// For f32, f16 and bf16.
bool IsFinite(const Constant& constant, ThreadPool* pool);

// bf16 or f16 if the constant is f32 and that type holds all its elements exactly, as it does when
// a model was trained in it. Otherwise the constant's own type.
ElementType NarrowestExactType(const Constant& constant, ThreadPool* pool);

}  // namespace runir
