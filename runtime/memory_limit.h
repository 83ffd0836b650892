#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace runir {

// A cap on the bytes that AllocateBytes has handed out and not yet got back.
class MemoryLimit {
 public:
  // While it lives, this thread's allocations count against a limit.
  class Scope {
   public:
    explicit Scope(const std::shared_ptr<MemoryLimit>& limit);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    const std::shared_ptr<MemoryLimit>* outer_;
  };

  // Zero means what the machine, or this process's cgroup, has.
  explicit MemoryLimit(size_t bytes);

  // The limit in scope, for a task on another thread to take over. Null if there is none.
  static std::shared_ptr<MemoryLimit> Current();

  // Counts `bytes` against the limit in scope, if there is one, until the result is destroyed.
  // Throws if they do not fit.
  static std::shared_ptr<void> ChargeCurrent(size_t bytes);
  static void CheckCurrent(size_t bytes) { ChargeCurrent(bytes); }

 private:
  size_t limit_;
  std::atomic<size_t> used_ = 0;
};

}  // namespace runir
