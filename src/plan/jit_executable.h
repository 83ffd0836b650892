// The JIT engine: records a computation into plans, compiles them, and runs them.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "src/plan/dataflow.h"
#include "src/prim/engine.h"

namespace runir::plan {

struct JitOptions {
  // The size of the pool that calls are expected to bring. A larger one works too.
  int threads = 1;
  // The least recently used plan goes first.
  int max_cached_plans = 64;
  // Appends each kernel's address and name to /tmp/perf-PID.map.
  bool name_kernels_for_perf = false;
};

// Totals over every plan built so far, including those no longer cached.
struct JitStatistics {
  double compile_seconds = 0;  // Recording and compiling. Includes `packing_seconds`.
  double packing_seconds = 0;  // Decoding, folding and packing weights.
  int64_t plans = 0;
  int64_t steps = 0;
  int64_t fallback_steps = 0;  // Left to the interpreter.
  int64_t scalar_steps = 0;    // Compiled without vector instructions.
  int64_t arena_bytes = 0;     // Of the plan that needs most.
};

struct ArrayDescription {
  // An input is an argument, or a value from the plan before.
  enum class Home : uint8_t { kConstant, kInput, kResult, kArena };

  ElementType type;
  int64_t count = 0;
  Home home = Home::kArena;
  int64_t arena_offset = 0;
  // The positions in PlanDescription::steps between which it is live.
  int first_step = 0;
  int last_step = 0;
};

struct StepDescription {
  // Besides the dataflow compiler's kinds there are "scalar", "copy", "host" and "interpreter", and
  // for control flow "for", "while", "do", "if" and "else", whose steps follow at a greater depth.
  Kernel::Info info;
  std::vector<Origin> origins;
  int depth = 0;
  bool is_control = false;
  std::vector<int> reads;  // Positions in PlanDescription::arrays.
  std::vector<int> writes;
  // Totals over the profiled runs. Control flow has calls, but its time is that of its steps.
  int64_t calls = 0;
  double seconds = 0;
};

struct PlanDescription {
  // Such as "2x3xf32, i64". A plan that goes on from another adds the values read: "...; read 7".
  std::string signature;
  std::vector<StepDescription> steps;
  std::vector<ArrayDescription> arrays;
  int64_t arena_bytes = 0;
  int64_t scratch_bytes = 0;  // For each worker.
};

// Many threads may use it at once. Check jit::CpuIsSupported() first.
class JitExecutable final : public prim::Executable {
 public:
  JitExecutable(prim::Computation computation, std::shared_ptr<DataflowCompiler> compiler,
                JitOptions options = {});
  ~JitExecutable() override;

  void Run(std::span<const Tensor> arguments, std::vector<Tensor>& results,
           const CallEnvironment& environment) override;

  // Builds the plan for these arguments' types and shapes, and runs nothing. Their data may be
  // null. It stops where a run-time value decides what follows, which only Run can plan.
  void Prepare(std::span<const Tensor> arguments, const CallEnvironment& environment);

  // While this is on, runs add each step's time and calls to what Describe gives. Turning it on
  // clears the totals.
  void SetProfiling(bool on);

  JitStatistics statistics() const;
  // The cached plans, oldest first.
  std::vector<PlanDescription> Describe() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace runir::plan
