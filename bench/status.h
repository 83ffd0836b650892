// A benchmark ends at its first error.
#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "absl/status/statusor.h"

namespace runir::bench {

inline void Check(const absl::Status& status) {
  if (status.ok()) return;
  fmt::print(stderr, "{}\n", status.ToString());
  std::exit(1);
}

template <typename T>
T Take(absl::StatusOr<T> result) {
  Check(result.status());
  return *std::move(result);
}

}  // namespace runir::bench
