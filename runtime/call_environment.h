#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "runtime/error.h"

namespace runir {

class ThreadPool;

// What one call of a function may use of the world outside it. Any member may be unset.
struct CallEnvironment {
  ThreadPool* pool = nullptr;
  const std::atomic<bool>* cancelled = nullptr;
  std::optional<std::chrono::steady_clock::time_point> deadline;

  // Text that the program itself prints.
  std::function<void(std::string_view text)> print;
  // Something the user should know, such as where a poison value arose.
  std::function<void(Origin origin, std::string_view text)> note;
  // The outcome of a `check.*` op: `failure` is empty if it held. If unset, a failure is a fault.
  std::function<void(Origin origin, std::string_view failure)> checked;

  // Throws if the call was cancelled, or is past its deadline.
  void Poll() const {
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) {
      throw Error(ErrorKind::kCancelled, "the call was cancelled");
    }
    if (deadline && std::chrono::steady_clock::now() > *deadline) {
      throw Error(ErrorKind::kLimit, "the time limit was reached");
    }
  }
};

}  // namespace runir
