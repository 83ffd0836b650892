// The reference engine. It runs each primitive at once and plainly: no fusion, libm for functions,
// every op rounded to its type, and every reduction in source order.
#pragma once

#include <memory>
#include <vector>

#include "runir/tensor.h"
#include "runtime/call_environment.h"
#include "src/prim/engine.h"
#include "src/prim/nest.h"

namespace runir::interp {

std::unique_ptr<prim::Executable> MakeExecutable(prim::Computation computation);

// The backend of one run. The environment must outlive it.
std::unique_ptr<prim::Backend> MakeBackend(const CallEnvironment& environment);

// Runs one nest whose views are all of constants (see View::Of, which can wrap any memory), with
// known shifts. Gives a new tensor for each output, shaped like its init. Throws if a check fails.
std::vector<Tensor> Evaluate(prim::Nest nest, const CallEnvironment& environment);

// The elements of a view of a constant, or of one that the interpreter made. The tensor may share
// the view's memory, which then stays as it is for as long as the tensor lives. Only read it.
Tensor ToTensor(const prim::View& view, ThreadPool* pool = nullptr);

// The other way round: a view that any backend accepts, sharing the tensor's memory.
prim::View ViewOf(const Tensor& tensor);

}  // namespace runir::interp
