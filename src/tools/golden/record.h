// Writing golden cases. Everything here throws a Failure.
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

// Fills `folder` with a case in which the `calls` are made in order, and the last gives `results`.
// `settings.options` are those that `program` was loaded with.
void Record(const std::string& folder, const Document& document, const Program& program,
            const std::vector<Invocation>& calls, const std::vector<Tensor>& results,
            const TestSettings& settings);

// Unless the form of a case matches its expected results on that engine, makes its results the
// expected ones. Gives whether it did.
bool UpdateCase(const std::string& form, Engine engine, const TestSettings& settings);

}  // namespace runir::tools
