// A float of fewer than 32 bits lies in a register as the f32 of the same value. These move it
// between that form and its own bits, as runtime/float_format.h describes them.
#pragma once

#include "jit/vector/vec.h"
#include "runir/element_type.h"

namespace runir::jit::vec {

// Rounds an f32 to a narrow float. Values of f32 and f64 stay as they are.
Vec RoundTo(ElementType type, Vec value);

// The zero-extended bits of a value that the type holds, and the reverse.
Vec NarrowFloatToBits(ElementType type, Vec value);
Vec NarrowFloatFromBits(ElementType type, Vec bits);

}  // namespace runir::jit::vec
