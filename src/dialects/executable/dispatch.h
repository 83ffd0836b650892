// Runs the code of one of IREE's dispatches, at any level from linalg to the LLVM dialect.
#pragma once

#include <vector>

#include "src/dialects/support.h"

namespace runir::dialects {

struct Dispatch {
  ScalarList workload;           // What the number of workgroups is computed from.
  std::vector<MemRef> bindings;  // Of bytes.
  ScalarList constants;
};

// The code gets its operands as bytes, so no value flows into it as it is.
inline constexpr OpFacts kDispatches = {
    .role = Role::kCompute, .callee = "entry_point", .bindings = [](const ir::Op&) {
      return lower::DispatchBindings();
    }};

// The code is the op's callee.
void RunDispatch(OpContext& c, const Dispatch& dispatch);

}  // namespace runir::dialects
