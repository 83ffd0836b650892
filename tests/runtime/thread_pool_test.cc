#include "runtime/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "tests/support/catch.h"

namespace runir {
namespace {

TEST_CASE("a pool of any size runs each task once, on a worker that nobody shares") {
  const int threads = GENERATE(2, 5, 19);
  ThreadPool pool(threads);
  std::vector<std::atomic<int>> holders(threads);
  std::atomic<bool> was_shared = false;
  for (int loop = 0; loop < 300; ++loop) {
    std::vector<std::atomic<int>> runs(loop * 7 % 45);
    pool.ParallelFor(std::ssize(runs), [&](int64_t task, int worker) {
      if (holders.at(worker)++ != 0) was_shared = true;
      ++runs[task];
      --holders[worker];
    });
    REQUIRE(std::ranges::all_of(runs, [](int count) { return count == 1; }));
  }
  CHECK_FALSE(was_shared);
}

TEST_CASE("a loop wakes as many sleeping workers as it has tasks") {
  ThreadPool pool(12);
  const int tasks = GENERATE(2, 7, 12);
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  std::atomic<int> started = 0;
  std::atomic<int> met = 0;
  pool.ParallelFor(tasks, [&](int64_t, int) {
    ++started;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    while (started < tasks && std::chrono::steady_clock::now() < deadline)
      std::this_thread::yield();
    met += started == tasks;
  });
  CHECK(met == tasks);
}

}  // namespace
}  // namespace runir
