// Steps that need no generated code.
#pragma once

#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/plan/record/trace.h"

namespace runir::plan {

// The kind of a step that the interpreter runs.
inline constexpr std::string_view kFallbackKind = "interpreter";

Step CopyStep(const Trace& trace, const TraceOp& copy);

// Its operands, which the caller adds, are the inputs and then the outputs.
Step HostStep(prim::HostCall call, std::vector<TensorType> input_types);

Step InterpreterStep(const Trace& trace, const Nest& nest);

// Runs a nest on the interpreter. `elements` gives each array that it reads, shifts included.
std::vector<Tensor> InterpretNest(const Nest& nest,
                                  absl::FunctionRef<ConstantPtr(ArrayId)> elements,
                                  const CallEnvironment& environment);

}  // namespace runir::plan
