// The tools call the public API, and unwind its statuses like any other Error.
#pragma once

#include <string>
#include <utility>

#include "src/api/guard.h"

namespace runir::tools {

inline void Check(const absl::Status& status) { api::ThrowIfError(status); }

template <typename T>
T Take(absl::StatusOr<T> result) {
  Check(result.status());
  return *std::move(result);
}

// Runs `body`, and gives its result or whatever it throws as a Status or a StatusOr.
template <typename Body>
auto Attempt(Body body) {
  return api::Guard(nullptr, body);
}

// The same, but a deadline or a cancellation ends the whole tool.
template <typename Body>
absl::Status Try(Body body) {
  absl::Status status = Attempt(body);
  if (absl::IsDeadlineExceeded(status) || absl::IsCancelled(status)) Check(status);
  return status;
}

inline std::string Message(const absl::Status& status) { return std::string(status.message()); }

}  // namespace runir::tools
