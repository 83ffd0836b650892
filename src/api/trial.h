// Trial runs, which tell cheaply whether a function would fail on some inputs.
#pragma once

#include <vector>

#include "src/lower/module_lowering.h"
#include "src/made_up/fitting.h"

namespace runir::api {

// A trial starts as a run on the interpreter. Once that has taken a few milliseconds, large nests
// give zeros without running, and loops take only their first and last trips. So shapes are always
// checked, and most indices are. It prints nothing, calls no custom op and changes no global.
class TrialRunner {
 public:
  // The lowering must outlive it.
  TrialRunner(const lower::ModuleLowering& lowering, const ir::Function& function);
  TrialRunner(const TrialRunner&) = delete;

  made_up::Trial Run(std::vector<prim::View> inputs);

 private:
  class Backend;

  const lower::ModuleLowering& lowering_;
  std::vector<int> globals_read_;
  Backend* backend_ = nullptr;  // Of the trial that is running.
  prim::Computation computation_;
};

}  // namespace runir::api
