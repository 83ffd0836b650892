#pragma once

#include <chrono>

namespace runir::plan {

// Adds its lifetime, in seconds, to a total.
class Stopwatch {
 public:
  explicit Stopwatch(double& total) : total_(total) {}
  Stopwatch(const Stopwatch&) = delete;
  ~Stopwatch() { total_ += std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  double& total_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace runir::plan
