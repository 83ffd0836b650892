// Emits a vector program in line, as a whole kernel's body or as a part of a tile.
#pragma once

#include <span>

#include "jit/vector/program.h"
#include "jit/x86/assembler.h"
#include "jit/x86/cursors.h"
#include "jit/x86/stack_frame.h"

namespace runir::jit::vec {

// The code overwrites every vector and mask register, rax, rcx, r11, and as many of the first
// `gprs` as this returns. It leaves the status in eax. If it can fail, rdi must hold the
// KernelArguments.
int EmitProgram(Assembler& a, StackFrame& frame, const Program& program,
                std::span<const Xbyak::Reg64> gprs, CursorStarter start);

}  // namespace runir::jit::vec
