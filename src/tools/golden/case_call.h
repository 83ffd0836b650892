// The call that tests one form of a case on one set of inputs. Everything here throws an Error.
#pragma once

#include <vector>

#include "src/tools/compare/version.h"
#include "src/tools/golden/case_folder.h"

namespace runir::tools {

class CaseCall {
 public:
  // `setup` has the set's inputs. The manifest and the expected results must outlive it.
  CaseCall(const Program& program, Setup setup, const Manifest& manifest,
           const std::vector<Tensor>& expected, const CallOptions& options);

  const TrialRun& run() const { return run_; }
  // Those of the first call. Throws its fault, if it had one.
  std::vector<Tensor> Results() const;
  // In the order of the expected ones, however the form hands them over.
  std::vector<Tensor> ResultsIn(const Observation::Call& call) const;

 private:
  const Manifest& manifest_;
  const std::vector<Tensor>& expected_;
  // For each argument that bufferizing has made of a result, the place of that result.
  std::vector<size_t> passed_results_;
  std::vector<Invocation> calls_;
  TrialRun run_;
};

}  // namespace runir::tools
