// What the command says, and how it ends.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "runir/words.h"

namespace runir::cli {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitMismatch = 1;
inline constexpr int kExitInvalid = 2;
inline constexpr int kExitFault = 3;
inline constexpr int kExitUnsupported = 4;
inline constexpr int kExitUnchecked = 5;

int ExitCodeOf(const absl::Status& status);

// It unwinds to main, which reports its status and exits.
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

// To stdout. Here and in notes and errors, control characters are escaped, since they can only
// have come from the user's files.
void Write(std::string_view text);
// What the program itself prints. It is escaped only for a terminal.
void WriteProgramOutput(std::string_view text, std::FILE* stream);

template <typename... Args>
void PrintLine(fmt::format_string<Args...> format, Args&&... args) {
  Write(fmt::vformat(format, fmt::make_format_args(args...)) + "\n");
}

// To stderr, in colour on a terminal.
void PrintNote(std::string_view text);
void PrintError(std::string_view text);

// Such as "1.5 MiB".
std::string FormatBytes(double bytes);

// A line on a terminal, which the next output replaces. Any thread may call these.
void ShowProgress(std::string_view text);
void EraseProgress();

// Whether stdout can no longer be written, as when its reader has gone.
bool OutputHasFailed();

// Flushes, and reports a failed write unless it was to a closed pipe. Local objects are not
// destroyed: the system reclaims large models faster than their destructors do.
[[noreturn]] void Exit(int code);

}  // namespace runir::cli
