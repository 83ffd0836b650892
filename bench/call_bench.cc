// Measures what the library costs an embedder.
//
//   call_bench         the time of one call of a one-op function
//   call_bench FILE    calls a second, from one caller and from two that share FILE's function
#include <fmt/core.h>
#include <runir/runir.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <future>

#include "bench/status.h"

namespace {

using runir::bench::Check;
using runir::bench::Take;
using Clock = std::chrono::steady_clock;

constexpr int kRounds = 5;

constexpr char kOneOp[] = R"(
func.func @add(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = arith.addf %a, %b : tensor<4xf32>
  return %sum : tensor<4xf32>
})";

// The clock is read once for each `batch` of calls.
double CallsPerSecond(const runir::Function& function, int batch, double seconds) {
  const std::vector<runir::Tensor> inputs = Take(function.MakeUpInputs());
  std::vector<runir::Tensor> results;
  Check(function.CallInto(inputs, results));
  const Clock::time_point start = Clock::now();
  for (int64_t calls = batch;; calls += batch) {
    for (int call = 0; call < batch; ++call) Check(function.CallInto(inputs, results));
    const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    if (elapsed >= seconds) return calls / elapsed;
  }
}

int64_t PeakMebibytes() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

void MeasureOverhead() {
  const runir::Function add = Take(Take(runir::Program::FromText(kOneOp)).GetFunction());
  double best = 0;
  for (int round = 0; round < kRounds; ++round)
    best = std::max(best, CallsPerSecond(add, 1000, 0.1));
  fmt::print("one-op call: {:.0f} ns\n", 1e9 / best);
}

void MeasureThroughput(const std::string& path) {
  const runir::Function function =
      Take(Take(runir::Program::Load(path, {.threads = 1, .make_up_missing = true})).GetFunction());
  const auto caller = [&] { return CallsPerSecond(function, 1, 1); };
  double one = caller();
  const int64_t peak_of_one = PeakMebibytes();
  double two = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::future<double> other = std::async(std::launch::async, caller);
    const double own = caller();
    two = std::max(two, own + other.get());
    one = std::max(one, caller());
  }
  fmt::print("one caller:  {:.2f} calls/s, peak {} MiB\n", one, peak_of_one);
  fmt::print("two callers: {:.2f} calls/s, peak {} MiB, {:.2f} times\n", two, PeakMebibytes(),
             two / one);
}

}  // namespace

int main(int argc, char** argv) { argc > 1 ? MeasureThroughput(argv[1]) : MeasureOverhead(); }
