// Writing golden cases. Everything here throws an Error.
#pragma once

#include <string>
#include <vector>

#include "runir/compare.h"
#include "src/tools/compare/version.h"
#include "src/tools/golden/manifest.h"

namespace runir::tools {

// Writes STEM_0.npy and on.
void WriteNumbered(const std::string& folder, std::string_view stem,
                   const std::vector<Tensor>& tensors);

// What the rounding of `run` asks for, as a case stores it.
Tolerance ChooseTolerance(const TrialRun& run, const Output& output,
                          const ToleranceOverride& override);

// Writes the inputs and the results of one set, and puts the tolerances that the rounding of `run`
// asks for into the manifest. The sets come in order.
void WriteSet(const std::string& folder, Manifest& manifest, int set, const TrialRun& run,
              const std::vector<Tensor>& inputs, const std::vector<Tensor>& results,
              const ToleranceOverride& override);

// Writes a case's only set, and its manifest.
void WriteAnswers(const std::string& folder, Manifest manifest, const TrialRun& run,
                  const std::vector<Tensor>& inputs, const std::vector<Tensor>& results,
                  const ToleranceOverride& override);

}  // namespace runir::tools
