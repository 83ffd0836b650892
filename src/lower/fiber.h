#pragma once

#include <ucontext.h>

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>

namespace runir::lower {

// A function with a stack of its own, so that it can pause, or go deeper than its caller could. It
// runs on the thread that resumes it.
class Fiber {
 public:
  static constexpr size_t kStackBytes = size_t{8} << 20;

  // A stack of which only the pages in use take memory.
  static std::shared_ptr<void> ReserveStack();
  // The one whose stack the caller is on, or null.
  static const Fiber* Running();

  // `stack` has kStackBytes.
  explicit Fiber(std::function<void()> body, std::shared_ptr<void> stack = ReserveStack());
  Fiber(const Fiber&) = delete;
  // Unwinds the body if it is paused.
  ~Fiber();

  // Runs until the body pauses or ends, and throws what it throws.
  void Resume();
  // For the body to call, even from another fiber that it has resumed.
  void Pause();
  bool has_ended() const { return has_ended_; }
  const void* stack_bottom() const { return stack_.get(); }

 private:
  struct Unwind {};
  // What is told of each change of stack, to Running() and to the sanitizers.
  struct Place {
    Fiber* fiber = nullptr;
    const void* bottom = nullptr;
    size_t size = 0;
    void* sanitizer_state = nullptr;
  };

  static void Start();
  static Place Announce(const Place& next, bool leaves_for_good);
  void Enter();

  std::function<void()> body_;
  std::shared_ptr<void> stack_;
  ucontext_t own_;
  ucontext_t resumer_;
  Place place_;  // Where the body goes on.
  std::exception_ptr error_;
  bool has_started_ = false;
  bool has_ended_ = false;
  bool must_unwind_ = false;
};

}  // namespace runir::lower
