// Above the public API, a status that is not OK unwinds as a Failure.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace runir::tools {

struct Failure {
  absl::Status status;
};

inline void Check(const absl::Status& status) {
  if (!status.ok()) throw Failure{status};
}

template <typename T>
T Take(absl::StatusOr<T> result) {
  Check(result.status());
  return *std::move(result);
}

template <typename... Args>
[[noreturn]] void FailUsage(fmt::format_string<Args...> format, Args&&... args) {
  throw Failure{absl::InvalidArgumentError(fmt::vformat(format, fmt::make_format_args(args...)))};
}

// Runs `body`, and gives whatever it throws as a status.
absl::Status Attempt(absl::FunctionRef<void()> body);

// Such as "1 input" or "2 inputs".
std::string Counted(size_t count, std::string_view noun);

}  // namespace runir::tools
