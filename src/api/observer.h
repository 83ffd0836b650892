#pragma once

#include "runir/options.h"
#include "src/eval/program.h"

namespace runir::api {

// A scalar, a tensor or a memref's contents, on the interpreter.
Tensor Snapshot(const eval::Value& value, prim::Builder& builder);
// `tensor` has the type and the shape of the value's snapshot.
void Replace(eval::Value& value, const Tensor& tensor, prim::Builder& builder);

// Hooks that show values to options.observer, on the interpreter. Both arguments must outlive them.
eval::Hooks MakeObserverHooks(const ir::Module& module, const CallOptions& options);

}  // namespace runir::api
