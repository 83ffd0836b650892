// Runs the body of a nest over plain memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/call_environment.h"
#include "src/prim/body.h"
#include "src/prim/layout.h"

namespace runir::interp {

// A view of memory that holds `capacity` elements.
struct Array {
  ElementType type;
  void* data = nullptr;
  int64_t capacity = 0;
  prim::Layout layout;
};

// The operands of a prim::Nest. The outputs overlap nothing else.
struct Operands {
  std::vector<Array> inputs;
  std::vector<Array> tables;
  std::vector<Array> outputs;
};

struct Poison {
  int instruction = 0;
  std::string description;
};

// Throws the error of the check that fails first in source order. If the environment takes notes,
// gives the first poison that each instruction yielded.
std::vector<Poison> RunLoops(Dims extents, Operands operands, const prim::Body& body,
                             const CallEnvironment& environment);

// Copies the elements to `out`, in row-major order.
void CopyOut(const Array& from, void* out, const CallEnvironment& environment);

}  // namespace runir::interp
