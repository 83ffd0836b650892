// Giving a program's functions their inputs, as flags and golden cases ask for them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runir/program.h"

namespace runir::tools {

// One --function, with the inputs that follow it. With no inputs, all are made up.
struct Request {
  std::string function;             // Empty for the default one.
  std::vector<std::string> inputs;  // In the syntax of --input.
  std::vector<Tensor> arrays;       // Further inputs, which are converted as an npy file's are.
};

// A function with its inputs.
struct Invocation {
  Function function;
  std::vector<Tensor> inputs;
  std::vector<int> made_up_inputs;
};

// A function's inputs, and what was made up for it.
struct CallData {
  FunctionInfo function;
  std::vector<Tensor> inputs;
  std::vector<int> made_up_inputs;
  std::vector<ConstantInfo> made_up_constants;
};

CallData DataOf(const Invocation& call);

// Names the function of the last request, or starts another if that one has its name already.
void AddFunction(std::vector<Request>& requests, const std::string& name);

// `options` are those that `program` was loaded with.
Invocation Prepare(const Program& program, const Request& request, const Options& options);
// Runs all the requests but the last, and prepares that one.
Invocation RunUpToLast(const Program& program, const std::vector<Request>& requests,
                       const Options& options, const CallOptions& call_options);

void Note(const Options& options, std::string_view text);

// "jit" or "interp".
const char* EngineName(Engine engine);

// Such as "before Canonicalizer, line 16".
std::string DescribeDump(const DumpInfo& dump);

}  // namespace runir::tools
