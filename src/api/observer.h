#pragma once

#include "runir/options.h"
#include "src/lower/program.h"

namespace runir::api {

// A scalar, a tensor or a memref's contents, on the interpreter.
Tensor Snapshot(const lower::Value& value, prim::Builder& builder);
// `tensor` has the type and the shape of the value's snapshot.
void Replace(lower::Value& value, const Tensor& tensor, prim::Builder& builder);

// Hooks that show values to options.observer, on the interpreter. Both arguments must outlive them.
lower::Hooks MakeObserverHooks(const ir::Module& module, const CallOptions& options);

}  // namespace runir::api
