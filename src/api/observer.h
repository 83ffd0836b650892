#pragma once

#include "runir/options.h"
#include "src/eval/program.h"

namespace runir::api {

// Hooks that show values to options.observer, on the interpreter. Both arguments must outlive them.
eval::Hooks MakeObserverHooks(const ir::Module& module, const CallOptions& options);

}  // namespace runir::api
