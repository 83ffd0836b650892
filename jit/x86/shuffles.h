// Finds the cheapest instructions for a kShuffle.
#pragma once

#include "jit/vector/program.h"
#include "jit/x86/assembler.h"
#include "jit/x86/stack_frame.h"

namespace runir::jit::vec {

// `pattern` has the source of each 32-bit lane. `to` must be neither `first` nor `second`.
void EmitShuffle(Assembler& a, StackFrame& frame, const VectorBits& pattern, const Xbyak::Xmm& to,
                 const Xbyak::Xmm& first, const Xbyak::Xmm& second);

}  // namespace runir::jit::vec
