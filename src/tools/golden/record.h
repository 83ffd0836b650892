// Writing golden cases. Everything here throws an Error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "src/tools/golden/manifest.h"
#include "src/tools/golden/test_runner.h"
#include "src/tools/invocation.h"
#include "src/tools/staged_folder.h"

namespace runir::tools {

// Writes the inputs, the results and the manifest, whose tolerances it fills in to suit the
// results. `share` is as RoundingShare gives it.
void WriteAnswers(const std::string& folder, Manifest manifest, const std::vector<Tensor>& inputs,
                  const std::vector<Tensor>& results, double share,
                  const ToleranceOverride& override);

// Such as "run-ir 0.1.0, interp".
std::string RecordedBy(Engine engine);

}  // namespace runir::tools
