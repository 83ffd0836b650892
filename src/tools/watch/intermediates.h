// Showing, replacing, trapping and saving the values inside a call.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "src/tools/graph.h"
#include "src/tools/invocation.h"

namespace runir::tools {

struct Watch {
  bool empty() const {
    return prints.empty() && sets.empty() && !trap_nan && !trap_inf && trace_folder.empty();
  }

  std::vector<std::string> prints;  // Each "%N" or "@f:%N".
  std::vector<std::string> sets;    // Each a name, "=", and a value in the syntax of --input.
  bool trap_nan = false;
  bool trap_inf = false;
  std::string trace_folder;
  // Gets the name as it was given.
  std::function<void(const std::string& name, int64_t line, const Tensor& value)> on_print;
};

// Makes the call on the interpreter. A trap is a fault. The trace is written even if the call
// faults. Throws a Failure.
std::vector<Tensor> CallWatching(const Program& program, const Invocation& call, const Watch& watch,
                                 const Options& options, const CallOptions& call_options);

}  // namespace runir::tools
