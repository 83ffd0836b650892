// Compiles scalar expressions over strided operands into vector loops.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jit/code.h"
#include "jit/target.h"
#include "runtime/dims.h"
#include "src/prim/loop_nest.h"

namespace runir::jit {

// Memory that a kernel reads or writes. Strides count elements, one for each axis, and may be zero
// or negative. A kernel touches no byte beyond the elements that they address.
struct Operand {
  ElementType type;
  Dims strides;  // None for a table.

  friend bool operator==(const Operand&, const Operand&) = default;
};

// What a vector kernel computes. Its extents are all positive.
//
// With no update it is a *row kernel*: the body, which has no kAccumulator, runs with the lanes
// along the last axis. A map is a row kernel with no kReduce.
//
// A kReduce gives one value for each row, which later instructions may use: the kernel sweeps the
// row once for each level of reductions, and keeps costly values in scratch between the sweeps. Its
// op is kAddF, kMulF, a float maximum or minimum, kAddI, kMulI, kAnd, kOr, kXor, or an integer
// maximum or minimum. It starts from the op's identity, and may take the elements in any order that
// depends on the extent alone. kPickGreaterF and kPickLessF give exactly what op(element, so_far)
// gives in order, from minus or plus infinity.
//
// An output whose last stride is zero takes a value that is the same along the row. An output may
// be the very memory of an input with the same strides, if each row has elements of its own.
//
// With an update it is a *reduction kernel*, which keeps the exact order: pools, column sums,
// argmax, depthwise convolutions. The lanes run along the last parallel axis, and there is one lane
// if there is no such axis. The update of a scan has further results after its accumulators, which
// each step stores in the last outputs.
using VectorNest = prim::LoopNest<Operand>;

struct KernelArguments {
  // The inputs, the tables and then the outputs, each at its first point.
  void* const* pointers = nullptr;
  // One for each axis, added to every kIndex, since a kernel may run a part of a larger space.
  const int64_t* first_index = nullptr;
  void* scratch = nullptr;  // On a cache line.
  int64_t offending_value = 0;
};

struct VectorKernel {
  // Returns 0, or one more than the number of the check that failed, with `offending_value` set.
  // The checks of `start` are numbered first, then those of `update`, then those of `body`.
  using Function = int (*)(KernelArguments*);

  Code code;
  int64_t scratch_bytes = 0;
  bool vectorized = true;  // False if most of its work is done one lane at a time.

  int Run(KernelArguments& arguments) const { return code.Call<Function>(&arguments); }
};

// Takes every op and every element type. The results are the same bits on every unit.
VectorKernel Compile(const VectorNest& nest, const VectorUnit& unit);

}  // namespace runir::jit
