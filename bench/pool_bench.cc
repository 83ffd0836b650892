// What it costs to start and finish a parallel step that does nothing, by the pool's size.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

#include "runtime/thread_pool.h"

namespace {

double MedianNanoseconds(runir::ThreadPool& pool, int tasks) {
  constexpr int kSteps = 200;
  std::this_thread::sleep_for(std::chrono::milliseconds(100));  // Idle workers fall asleep.
  std::vector<double> times;
  for (int round = 0; round < 101; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int step = 0; step < kSteps; ++step) pool.ParallelFor(tasks, [](int64_t, int) {});
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    times.push_back(time.count() / kSteps);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace

int main() {
  fmt::print("| Threads | 2 tasks, ns | A task for each thread, ns |\n|--:|--:|--:|\n");
  for (const int threads : {2, 8, 32, 128}) {
    runir::ThreadPool pool(threads);
    const double small = MedianNanoseconds(pool, 2);
    fmt::print("| {} | {:.0f} | {:.0f} |\n", threads, small, MedianNanoseconds(pool, threads));
  }
}
