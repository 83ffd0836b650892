#pragma once

#include <string>
#include <vector>

#include "src/tools/golden/test_runner.h"
#include "src/tools/invocation.h"

namespace runir::tools {

struct Extraction {
  size_t ops = 0;
  std::vector<std::string> arguments;  // Their names in the source.
  std::string result_type;
};

// Fills `folder` with a golden case: the ops that compute `value` from the `from` values, and what
// they took and gave when `call` first ran them. Throws a Failure.
Extraction Extract(const std::string& folder, const Program& program, const Invocation& call,
                   const std::string& value, const std::vector<std::string>& from,
                   const TestSettings& settings);

}  // namespace runir::tools
