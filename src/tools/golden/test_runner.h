#pragma once

#include "runir/golden.h"

namespace runir::tools {

TestOutcome RunTest(const GoldenTest& test, const ToolOptions& settings);

}  // namespace runir::tools
