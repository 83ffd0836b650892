// The interpreter against the JIT.
#pragma once

#include <optional>
#include <string>

#include "src/tools/diff/diff.h"

namespace runir::tools {

// The first kernel whose output is not what the interpreter computes.
struct WrongKernel {
  int step = 0;  // Its place in the plan, from 0.
  PlanInfo::Step info;
  OpPlace op;  // The op whose result that output is.
  std::string explanation;
};

struct EngineDiff {
  Diff diff;  // The interpreter's verdict, then the JIT's.
  std::optional<WrongKernel> kernel;
};

// Throws a Failure if the function cannot run on the interpreter.
EngineDiff DiffEngines(const Subject& subject, const DiffSettings& settings);

}  // namespace runir::tools
