// Compiles scalar expressions over strided operands into AVX2 loops.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "jit/code.h"
#include "runtime/dims.h"
#include "src/prim/body.h"

namespace runir::jit {

// Memory that a kernel reads or writes. Strides count elements, one for each axis, and may be zero
// or negative. A kernel touches no byte beyond the elements that they address.
struct Operand {
  ElementType type;
  Dims strides;
};

// Runs `body` at each point of `extents`, which are all positive, with the lanes along the last
// axis. A map is a row kernel with no kReduce.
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
struct RowKernel {
  Dims extents;
  std::vector<Operand> inputs;
  std::vector<ElementType> tables;
  std::vector<Operand> outputs;
  prim::Body body;  // Has no kAccumulator.
};

// Any reduction, in its exact order: pools, column sums, argmax, depthwise convolutions, integer
// and f64 contractions. The lanes run along the last of the first `parallel_rank` axes (there is
// one lane if that is 0), and the other axes are folded in row-major order, in registers.
//
// `start` gives the accumulators' first values, `step` their next values, and `finish` the outputs.
// `start` has no kAccumulator. It and `finish` use only the parallel axes.
struct FoldKernel {
  Dims extents;
  int parallel_rank = 0;
  std::vector<Operand> inputs;  // Shared by the three bodies, as are the tables.
  std::vector<ElementType> tables;
  std::vector<Operand> outputs;
  prim::Body start;
  prim::Body step;
  prim::Body finish;
};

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
  // A fold numbers the checks of `start`, then those of `step`, then those of `finish`.
  using Function = int (*)(KernelArguments*);

  Code code;
  int64_t scratch_bytes = 0;
  bool vectorized = true;  // False if most of its work is done one lane at a time.

  int Run(KernelArguments& arguments) const { return code.Call<Function>(&arguments); }
};

// These take every op and every element type.
VectorKernel Compile(const RowKernel& kernel);
VectorKernel Compile(const FoldKernel& kernel);

}  // namespace runir::jit
