// Showing, replacing, trapping and saving the values inside a call. docs/debugging.md describes
// each. To see every value in a callback, use CallOptions::observer.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "runir/requests.h"

namespace runir {

struct Watch {
  bool empty() const {
    return prints.empty() && sets.empty() && !trap_nan && !trap_inf && trace_folder.empty();
  }

  std::vector<std::string> prints;  // Each "%N" or "@f:%N".
  std::vector<std::string> sets;    // Each a name, "=", and a value in the syntax of --input.
  bool trap_nan = false;
  bool trap_inf = false;
  std::string trace_folder;
  // Gets each of `prints` under the name that was given.
  std::function<void(const std::string& name, int64_t line, const Tensor& value)> on_print;
};

// Makes the call on the interpreter. A trap is a fault. The trace is written even after a fault.
absl::StatusOr<std::vector<Tensor>> CallWatching(const Invocation& call, const Watch& watch,
                                                 const CallOptions& options = {});

}  // namespace runir
