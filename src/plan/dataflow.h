// A stretch of nests with no control flow between them: the unit that is simplified, fused and
// compiled into kernels.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "jit/code.h"
#include "runtime/call_environment.h"
#include "runtime/constant.h"
#include "src/prim/body.h"
#include "src/prim/layout.h"

namespace runir::plan {

using ArrayId = int32_t;
inline constexpr ArrayId kNoArray = -1;

// Flat storage. A run-time scalar is an array of one element.
struct Array {
  ElementType type;  // Signless.
  int64_t count = 0;
  ConstantPtr constant;  // Set if the elements are known when planning.
};

struct Access {
  ArrayId array = kNoArray;
  prim::Layout layout;
  ArrayId shift = kNoArray;  // An i64 that is added to the offset at run time.

  friend bool operator==(const Access&, const Access&) = default;
};

// A prim::Nest over numbered arrays.
struct Nest {
  struct Output {
    Access window;  // Its array is the new one that this nest defines.
    Access init;
  };

  Dims extents;
  std::vector<Access> inputs;
  std::vector<Access> tables;
  std::vector<Output> outputs;
  prim::Body body;
  Origin origin;
};

struct Dataflow {
  std::vector<Array> arrays;     // Those that no nest defines are constants, or come from outside.
  std::vector<Nest> nests;       // Each after those that it reads. Dead ones are allowed.
  std::vector<ArrayId> results;  // The arrays defined here that are read afterwards.
};

// What a running kernel may use.
struct KernelContext {
  const CallEnvironment* environment = nullptr;
  ThreadPool* pool = nullptr;
  // Worker w has the bytes from scratch + w * scratch_stride, on a cache line.
  char* scratch = nullptr;
  int64_t scratch_stride = 0;
};

// Compiled work, with its way of splitting among threads. Immutable, and allocates nothing.
class Kernel {
 public:
  struct Info {
    std::string kind;    // Such as "map", "row", "contraction" or "attention".
    std::string detail;  // Its shape and what was fused into it.
    int64_t flops = 0;
    int64_t bytes = 0;          // Read and written.
    int64_t scratch_bytes = 0;  // For each worker.
    bool vectorized = true;
    std::vector<jit::Code> code;
  };

  virtual ~Kernel() = default;

  const Info& info() const { return info_; }

  // `pointers` has the address of each of the step's operands. Throws an Error if a check fails.
  virtual void Run(void* const* pointers, const KernelContext& context) const = 0;

 protected:
  Info info_;
};

struct Step {
  // Its address is that of element `offset`, plus the run-time `shift`, of the array.
  struct Operand {
    ArrayId array = kNoArray;
    int64_t offset = 0;
    ArrayId shift = kNoArray;
    bool written = false;  // Perhaps only in part, and perhaps read as well.
  };

  std::shared_ptr<const Kernel> kernel;
  std::vector<Operand> operands;
  std::vector<Origin> origins;  // Of the ops that it computes.
  // Whether it only copies all of operands[0] to all of operands[1], so that it can be dropped by
  // giving both the same memory, if the first is then dead.
  bool is_whole_copy = false;
};

struct CompiledDataflow {
  // The dataflow's arrays under the same numbers, then new ones: temporaries and packed weights. An
  // array that folded, a result included, now has a constant, and no step writes it. Arrays that no
  // step mentions need no memory. Each result is whole and in its original order.
  std::vector<Array> arrays;
  std::vector<Step> steps;
};

// Compiles for all the plans of one program, which thus share machine code and packed weights.
// Safe to use from many threads.
class DataflowCompiler {
 public:
  explicit DataflowCompiler(int lanes = jit::HostLanes());
  ~DataflowCompiler();

  // `pool`, which may be null, helps to decode and pack weights.
  CompiledDataflow Compile(Dataflow dataflow, ThreadPool* pool);

  // The time that Compile has spent so far on decoding, folding and packing weights.
  double packing_seconds() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace runir::plan
