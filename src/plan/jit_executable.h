// The JIT engine: records a computation into plans, compiles them, and runs them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runir/info.h"
#include "src/plan/kernels/compiler.h"
#include "src/plan/run/description.h"
#include "src/prim/engine.h"

namespace runir::plan {

struct JitOptions {
  // The size of the pool that calls are expected to bring. A larger one works too.
  int threads = 1;
  // The least recently used plan goes first.
  int max_cached_plans = 64;
  // Appends each kernel's address and name to /tmp/perf-PID.map.
  bool name_kernels_for_perf = false;
  PassObserver passes;
};

// Many threads may use it at once. Check jit::HostTarget().is_supported first.
class JitExecutable final : public prim::Executable {
 public:
  JitExecutable(prim::Computation computation, std::shared_ptr<GraphCompiler> compiler,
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

  // Totals over every plan built so far, including those no longer cached.
  CompileStatistics statistics() const;
  // The cached plans, oldest first.
  std::vector<PlanDescription> Describe() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace runir::plan
