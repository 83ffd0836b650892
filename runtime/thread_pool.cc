#include "runtime/thread_pool.h"

#include <immintrin.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <fstream>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "runtime/dims.h"
#include "runtime/memory.h"

namespace runir {
namespace {

// Long enough to bridge the gaps inside a call, and between back-to-back calls.
constexpr auto kSpinTime = std::chrono::milliseconds(1);
constexpr int kSpinsBetweenYields = 256;
constexpr int64_t kMaxTasks = INT32_MAX;

// One worker's unclaimed tasks. Both ends sit in one word, so a claim is one exchange.
class alignas(kCacheLine) Share {
 public:
  void Assign(uint64_t begin, uint64_t end) { range_.store(begin << 32 | end); }

  std::optional<int64_t> Claim(bool from_front) {
    uint64_t range = range_.load();
    while (true) {
      const int64_t begin = static_cast<int64_t>(range >> 32);
      const int64_t end = static_cast<int64_t>(range & UINT32_MAX);
      if (begin >= end) return std::nullopt;
      const uint64_t rest = from_front ? range + (uint64_t{1} << 32) : range - 1;
      if (range_.compare_exchange_weak(range, rest)) return from_front ? begin : end - 1;
    }
  }

 private:
  std::atomic<uint64_t> range_ = 0;
};

// Yields now and then, since the thread being waited for may need this core.
template <typename Condition>
bool SpinUntil(Condition done) {
  std::optional<std::chrono::steady_clock::time_point> deadline;
  while (true) {
    for (int spin = 0; spin < kSpinsBetweenYields; ++spin) {
      if (done()) return true;
      _mm_pause();
    }
    const auto now = std::chrono::steady_clock::now();
    if (!deadline) deadline = now + kSpinTime;
    if (now > *deadline) return false;
    std::this_thread::yield();
  }
}

// The scheduler can leave a worker on its caller's CPU for many milliseconds. This moves it off,
// and then leaves it free again.
void LeaveCpu(int cpu, int threads) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < threads) return;
  cpu_set_t others = allowed;
  CPU_CLR(cpu, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) {
    sched_setaffinity(0, sizeof allowed, &allowed);
  }
}

}  // namespace

// A loop ends when its tasks are done, not when every worker has seen it, so a worker that is
// asleep or descheduled delays nobody. A claimed task keeps its loop, and so `task`, alive.
struct ThreadPool::State {
  explicit State(int threads) : shares(threads) {}

  void RunTask(int64_t index, int worker) {
    try {
      (*task)(index, worker);
    } catch (...) {
      const std::lock_guard lock(error_mutex);
      if (!error || index < error_task) {
        error = std::current_exception();
        error_task = index;
      }
    }
  }

  void Drain(int worker) {
    int32_t done = 0;
    for (size_t step = 0; step < shares.size(); ++step) {
      Share& share = shares[(worker + step) % shares.size()];
      while (const std::optional<int64_t> index = share.Claim(step == 0)) {
        RunTask(*index, worker);
        ++done;
      }
    }
    if (done > 0 && unfinished.fetch_sub(done) == done) unfinished.notify_one();
  }

  void Work(int worker) {
    uint32_t seen = 0;
    while (true) {
      if (!SpinUntil([&] { return loops.load() != seen; })) {
        ++sleepers;
        loops.wait(seen);
        --sleepers;
      }
      seen = loops.load();
      if (stopping) return;
      if (const int cpu = caller_cpu.load(std::memory_order_relaxed); cpu == sched_getcpu()) {
        LeaveCpu(cpu, static_cast<int>(shares.size()));
      }
      Drain(worker);
    }
  }

  std::vector<Share> shares;
  std::vector<std::thread> workers;
  std::atomic<bool> busy = false;
  std::mutex error_mutex;
  std::exception_ptr error;
  int64_t error_task = 0;
  alignas(kCacheLine) std::atomic<uint32_t> loops = 0;
  const ParallelTask* task = nullptr;
  std::atomic<int> caller_cpu = 0;
  std::atomic<int> sleepers = 0;
  std::atomic<bool> stopping = false;
  alignas(kCacheLine) std::atomic<int32_t> unfinished = 0;
};

ThreadPool::ThreadPool(int threads)
    : threads_(std::max(threads, 1)), state_(std::make_unique<State>(threads_)) {
  try {
    for (int worker = 1; worker < threads_; ++worker) {
      state_->workers.emplace_back([state = state_.get(), worker] { state->Work(worker); });
    }
  } catch (const std::system_error&) {
    return;  // The threads that did start take over the other shares.
  }
}

ThreadPool::~ThreadPool() {
  state_->stopping = true;
  ++state_->loops;
  state_->loops.notify_all();
  for (std::thread& worker : state_->workers) worker.join();
}

int ThreadPool::AvailableCpus() {
  cpu_set_t allowed;
  int64_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : std::thread::hardware_concurrency();
  int64_t quota = 0;
  int64_t period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cpus = std::min(cpus, CeilDiv(quota, period));
  }
  return static_cast<int>(std::max<int64_t>(cpus, 1));
}

void ThreadPool::ParallelFor(int64_t count, ParallelTask task) {
  State& state = *state_;
  if (count <= 1 || count > kMaxTasks || threads_ == 1 || state.busy.exchange(true)) {
    return runir::ParallelFor(nullptr, count, task);
  }
  state.task = &task;
  state.caller_cpu.store(sched_getcpu(), std::memory_order_relaxed);
  state.unfinished = static_cast<int32_t>(count);
  for (int worker = 0; worker < threads_; ++worker) {
    state.shares[worker].Assign(CeilDiv(count * worker, threads_),
                                CeilDiv(count * (worker + 1), threads_));
  }
  ++state.loops;
  if (state.sleepers > 0) state.loops.notify_all();

  state.Drain(0);
  if (!SpinUntil([&] { return state.unfinished.load() == 0; })) {
    while (const int32_t left = state.unfinished.load()) state.unfinished.wait(left);
  }
  const std::exception_ptr error = std::exchange(state.error, nullptr);
  state.busy = false;
  if (error) std::rethrow_exception(error);
}

void ParallelFor(ThreadPool* pool, int64_t count, ParallelTask task) {
  if (pool != nullptr) return pool->ParallelFor(count, task);
  for (int64_t index = 0; index < count; ++index) task(index, 0);
}

}  // namespace runir
