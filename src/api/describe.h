// The public descriptions of programs and plans.
#pragma once

#include <vector>

#include "runir/info.h"
#include "src/api/loaded_program.h"

namespace runir::plan {
class JitExecutable;
}

namespace runir::api {

// Whether the function's results are the globals that it stores to, for want of any others.
bool ReportsGlobals(const lower::Signature& signature, const lower::Effects& effects);

FunctionInfo DescribeFunction(const LoadedProgram& program, const ir::Function& function);
ProgramInfo DescribeProgram(const LoadedProgram& program);
std::vector<PlanInfo> DescribePlans(const LoadedProgram& program, const plan::JitExecutable& jit);

}  // namespace runir::api
