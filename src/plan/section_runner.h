// Runs a computation section by section, each with plans of its own.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "src/plan/jit_executable.h"

namespace runir::plan {

// Its methods are those of JitExecutable. Many threads may use it at once.
class SectionRunner {
 public:
  SectionRunner(std::shared_ptr<const prim::Sections> cut, size_t argument_count,
                const std::shared_ptr<GraphCompiler>& compiler, JitOptions options);

  const prim::Sections& cut() const { return *cut_; }
  const std::vector<std::unique_ptr<JitExecutable>>& executables() const { return executables_; }

  void Run(std::span<const Tensor> arguments, const std::vector<bool>& donated,
           std::vector<Tensor>& results, const CallEnvironment& environment) const;
  void Prepare(std::span<const Tensor> arguments, const CallEnvironment& environment) const;

 private:
  struct Member {
    int number = 0;  // Among the sections that share its computation.
    JitExecutable* alone = nullptr;
  };
  struct Life {
    int last_read = -1;  // A section, or -1 if it must not be overwritten there.
    int last_use = -1;
    int result = -1;  // The first result that it is.
  };

  // Calls `use(executable, member)` with the plans that serve the section.
  void WithPlans(int section, absl::FunctionRef<void(JitExecutable&, int)> use) const;
  // The section's own op, for that of the first section like it.
  Origin Relocate(Origin origin, const prim::Sections::Section& section) const;

  std::shared_ptr<const prim::Sections> cut_;
  size_t argument_count_;
  // For each computation, and then for each section that shares one, in case it cannot share plans.
  std::vector<std::unique_ptr<JitExecutable>> executables_;
  mutable std::vector<std::atomic<bool>> needs_members_;  // For each computation.
  std::vector<Member> members_;                           // For each section.
  std::vector<Life> lives_;                               // For each value.
};

}  // namespace runir::plan
