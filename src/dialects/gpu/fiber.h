#pragma once

#include <ucontext.h>

#include <exception>
#include <functional>

namespace runir::dialects {

// A function with a stack of its own, so that it can pause. It runs on the thread that resumes it.
class Fiber {
 public:
  explicit Fiber(std::function<void()> body);
  Fiber(const Fiber&) = delete;
  // Unwinds the body if it is paused.
  ~Fiber();

  // Runs until the body pauses or ends, and throws what it throws.
  void Resume();
  // For the body to call.
  void Pause();
  bool has_ended() const { return has_ended_; }

 private:
  struct Unwind {};

  static void Start(unsigned high, unsigned low);

  std::function<void()> body_;
  void* stack_;
  ucontext_t own_;
  ucontext_t resumer_;
  std::exception_ptr error_;
  bool has_started_ = false;
  bool has_ended_ = false;
  bool must_unwind_ = false;
};

}  // namespace runir::dialects
