// What a case expects besides the results of its call: the printed text, the globals, and the
// results of a later call. Everything here throws an Error.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/tools/compare/version.h"
#include "src/tools/golden/manifest.h"

namespace runir::tools {

// Writes those of one set, and adds them to the manifest. The first call of `run` ended well.
void WriteEffects(const std::string& folder, Manifest& manifest, int set, const TrialRun& run,
                  const ToleranceOverride& override);

// How the run departs from them. `results_of` gives a call's results as the case lists them.
std::vector<ResultMismatch> CompareEffects(
    const std::string& folder, const Manifest& manifest, int set, const TrialRun& run,
    const ToleranceOverride& override,
    absl::FunctionRef<std::vector<Tensor>(const Observation::Call&)> results_of);

}  // namespace runir::tools
