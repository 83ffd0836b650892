#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runir/tensor.h"
#include "runtime/call_environment.h"
#include "src/prim/builder.h"

namespace runir::prim {

// A whole program, as a pure function from tensors to tensors: it builds its primitives, and gives
// the same ones whenever it gets the same shapes and reads the same values. Scalar arguments and
// results are 0-d, and globals are further arguments and results. It may be called again at any
// time, from any thread.
using Computation = std::function<std::vector<View>(Builder& builder, std::vector<View> arguments)>;

// A computation, ready to run on one engine. Many threads may call it at once.
class Executable {
 public:
  virtual ~Executable() = default;

  // Arguments are only read. Where results[i] already holds a tensor, which shares no memory with
  // an argument, the result is written into it; a wrong shape or width is an error. The others are
  // set to new tensors, and `results` grows if it must. Throws an Error.
  virtual void Run(std::span<const Tensor> arguments, std::vector<Tensor>& results,
                   const CallEnvironment& environment) = 0;
};

}  // namespace runir::prim
