// The JIT engine: records a computation into plans, compiles them, and runs them.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "runir/info.h"
#include "src/plan/kernels/compiler.h"
#include "src/plan/kernels/plain_steps.h"
#include "src/plan/run/description.h"
#include "src/prim/engine.h"

namespace runir::plan {

class SectionRunner;

struct JitOptions {
  // The size of the pool that calls are expected to bring. A larger one works too.
  int threads = 1;
  // The least recently used plan goes first.
  int max_cached_plans = 64;
  // Appends each kernel's address and name to /tmp/perf-PID.map.
  bool name_kernels_for_perf = false;
  PassObserver passes;

  // The rest are for sections. How often one call of the function runs it.
  int64_t runs_in_call = 1;
  // Whether the other threads plan for the next lengths while one plans for a length that grew
  // by 1.
  bool plans_ahead = false;
  // If set, the plans serve only this member of each ConstantFamily.
  std::optional<int> only_member;
};

// Many threads may use it at once. Check jit::HostTarget().is_supported first.
class JitExecutable final : public prim::Executable {
 public:
  JitExecutable(prim::Computation computation, std::shared_ptr<GraphCompiler> compiler,
                JitOptions options = {}, std::unique_ptr<prim::Sectioner> sectioner = nullptr);
  ~JitExecutable() override;

  void Run(std::span<const Tensor> arguments, std::vector<Tensor>& results,
           const CallEnvironment& environment) override;
  void RunDonating(std::span<const Tensor> arguments, const std::vector<bool>& donated,
                   std::vector<Tensor>& results, const CallEnvironment& environment) override;
  // Runs it whole, with that member of each ConstantFamily. If it throws NeedsMember, it has
  // changed nothing.
  void RunMember(int member, std::span<const Tensor> arguments, const std::vector<bool>& donated,
                 std::vector<Tensor>& results, const CallEnvironment& environment);

  // Builds the plan for these arguments' types and shapes, and runs nothing. Their data may be
  // null. It stops where a run-time value decides what follows, which only Run can plan.
  // Otherwise, unless it is cut into sections, it gives the results' types.
  std::optional<std::vector<TensorType>> Prepare(std::span<const Tensor> arguments,
                                                 const CallEnvironment& environment);

  // While this is on, runs add each step's time and calls to what Describe gives. Turning it on
  // clears the totals.
  void SetProfiling(bool on);

  // Totals over every plan built so far, including those no longer cached.
  CompileStatistics statistics() const;
  // The cached plans, oldest first.
  std::vector<PlanDescription> Describe() const;

 private:
  class State;

  // Null if the computation runs whole.
  const SectionRunner* RunnerFor(std::span<const Tensor> arguments,
                                 const CallEnvironment& environment);
  void ForEachSection(absl::FunctionRef<void(JitExecutable&)> visit) const;

  std::unique_ptr<State> state_;
  std::unique_ptr<prim::Sectioner> sectioner_;
  mutable std::mutex runners_mutex_;
  std::vector<std::unique_ptr<SectionRunner>> runners_;
};

}  // namespace runir::plan
