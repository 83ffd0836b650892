// Inside the library, bad input unwinds as an Error. The public API turns it into a status.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace runir {

// The place in the source text that something came from.
struct Origin {
  int64_t offset = -1;  // In bytes.
  std::string_view op;  // The op's name, if there is one. The module or the error owns it.

  bool known() const { return offset >= 0; }

  friend bool operator==(const Origin&, const Origin&) = default;
};

enum class ErrorKind : uint8_t {
  kInvalid,      // Bad input or usage.
  kLimit,        // A stated limit on memory, time or depth was passed.
  kCancelled,    // The caller asked to stop.
  kFault,        // The program failed while running.
  kUnsupported,  // The input may be valid, but run-ir does not implement it.
  kInternal,     // A bug in run-ir.
};

class Error : public std::exception {
 public:
  Error(ErrorKind kind, std::string message, Origin origin = {})
      : kind_(kind), message_(std::move(message)), offset_(origin.offset), op_(origin.op) {}

  const char* what() const noexcept override { return message_.c_str(); }
  ErrorKind kind() const { return kind_; }
  const std::string& message() const { return message_; }
  Origin origin() const { return {offset_, op_}; }

  // The innermost place wins, so callers may locate an error as it passes through them.
  void LocateAt(Origin place) {
    if (origin().known()) return;
    offset_ = place.offset;
    op_ = place.op;
  }

 private:
  ErrorKind kind_;
  std::string message_;
  int64_t offset_;
  std::string op_;  // A copy, since the error may outlive the module.
};

[[noreturn]] void Throw(ErrorKind kind, Origin origin, fmt::string_view format,
                        fmt::format_args args);

template <typename... Args>
[[noreturn]] void FailAt(ErrorKind kind, Origin origin, fmt::format_string<Args...> format,
                         Args&&... args) {
  Throw(kind, origin, format, fmt::make_format_args(args...));
}

template <typename... Args>
[[noreturn]] void FailInvalid(fmt::format_string<Args...> format, Args&&... args) {
  Throw(ErrorKind::kInvalid, {}, format, fmt::make_format_args(args...));
}

template <typename... Args>
[[noreturn]] void FailUnsupported(fmt::format_string<Args...> format, Args&&... args) {
  Throw(ErrorKind::kUnsupported, {}, format, fmt::make_format_args(args...));
}

template <typename... Args>
[[noreturn]] void FailInternal(fmt::format_string<Args...> format, Args&&... args) {
  Throw(ErrorKind::kInternal, {}, format, fmt::make_format_args(args...));
}

}  // namespace runir
