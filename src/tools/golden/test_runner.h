#pragma once

#include "runir/golden.h"

namespace runir::tools {

// The settings of one test that starts now.
ToolOptions StartClock(const TestOptions& settings);

TestOutcome RunTest(const GoldenTest& test, const ToolOptions& settings);

}  // namespace runir::tools
