// A step: a kernel, and the arrays that it runs on. A plan is a list of steps.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "jit/code.h"
#include "runtime/call_environment.h"
#include "src/plan/fuse/nest.h"

namespace runir::plan {

// docs/fusion.md describes the kernels. The last kinds are control flow: such a step only heads the
// steps that it runs.
// clang-format off
enum class StepKind : uint8_t {
  kMap, kRow, kReduction, kScan, kSequential, kContraction, kWinograd, kAttention, kPack, kSort,
  kScalar, kCopy, kHost, kInterpreter,
  kFor, kWhile, kDo, kIf, kElse,
};
// clang-format on

std::string_view NameOf(StepKind kind);
constexpr bool IsControl(StepKind kind) { return kind >= StepKind::kFor; }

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
    StepKind kind = StepKind::kMap;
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
  // If it is a TiledKernel that multiplies one array by constant weights, that array.
  ArrayId projected = kNoArray;
};

}  // namespace runir::plan
