// Writing folders as run-ir's tools do, so that no failure leaves half of one.
#pragma once

#include <functional>
#include <string>

#include "absl/status/status.h"

namespace runir {

// Calls `fill` with a hidden folder. If that succeeds, its files move into `folder`, which is
// created if need be. They replace files of the same names, and no others.
absl::Status WriteFolder(const std::string& folder,
                         const std::function<absl::Status(const std::string& draft)>& fill);

// Removes the files and folders that the library is in the middle of writing. Call it once, just
// before the process ends, as after an interrupt: any thread that writes later waits for ever. It
// is not safe in a signal handler.
void DiscardPartialOutputs();

}  // namespace runir
