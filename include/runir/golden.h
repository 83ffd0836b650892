// Golden cases: folders that hold a program, its inputs and the results that it must give.
// `run-ir record` writes them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "runir/options.h"

namespace runir {

// The case folders at or under `folder`, sorted. Finding none is an error.
absl::StatusOr<std::vector<std::string>> FindGoldenCases(const std::string& folder);

// Runs each form of the case in `folder` on options.engine, or on the other engine if the case
// allows only that. A wrong result is kFailedPrecondition, whose message says what is wrong, where
// and by how much. The case chooses the dump and the seed.
absl::Status RunGoldenCase(const std::string& folder, const Options& options = {},
                           const CallOptions& call_options = {});

}  // namespace runir
