// In the LLVM dialect, the code of a dispatch takes pointers to three structs of IREE's runtime.
#pragma once

#include "src/dialects/executable/dispatch.h"
#include "src/dialects/gpu/threads.h"

namespace runir::dialects {

bool IsLlvmDispatch(const ir::Function& code);

// The code is the op's callee. Faults unless that returns 0.
void RunLlvmWorkgroup(OpContext& c, const Dispatch& dispatch, const ThreadPlace& place);

}  // namespace runir::dialects
