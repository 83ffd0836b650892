// Runs the body of a nest over plain memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/call_environment.h"
#include "src/prim/layout.h"
#include "src/prim/loop_nest.h"

namespace runir::interp {

// A view of memory that holds `capacity` elements.
struct Array {
  ElementType type;
  void* data = nullptr;
  int64_t capacity = 0;
  prim::Layout layout;
};

// A prim::Nest over memory. The outputs overlap nothing else.
using MemoryNest = prim::LoopNest<Array>;

struct Poison {
  int instruction = 0;
  std::string description;
};

// Throws the error of the check that fails first in source order. If the environment takes notes,
// gives the first poison that each instruction yielded.
std::vector<Poison> RunLoops(MemoryNest nest, const CallEnvironment& environment);

// Copies the elements to `out`, in row-major order.
void CopyOut(const Array& from, void* out, const CallEnvironment& environment);

}  // namespace runir::interp
