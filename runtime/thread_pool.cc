#include "runtime/thread_pool.h"

#include <immintrin.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "runtime/cgroup.h"
#include "runtime/dims.h"
#include "runtime/memory.h"

namespace runir {
namespace {

// Long enough to bridge the gaps inside a call, and between back-to-back calls.
constexpr auto kSpinTime = std::chrono::milliseconds(1);
constexpr int kSpinsBetweenYields = 256;
constexpr int64_t kMaxTasks = INT32_MAX;
// A worker stops looking for tasks after this many empty shares in a row. If each looked at all,
// a loop would cost the square of the threads.
constexpr int kMostEmptyShares = 3;

// Unclaimed tasks. Both ends sit in one word, so a claim is one exchange.
class Share {
 public:
  void Assign(uint64_t begin, uint64_t end) {
    range_.store(begin << 32 | end, std::memory_order_release);
  }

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

// What one worker watches, on a cache line of its own, so that a loop disturbs only those it needs.
struct alignas(kCacheLine) Mailbox {
  Share share;
  std::atomic<uint32_t> loops = 0;  // How many it has been called to.
  std::atomic<bool> asleep = false;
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
  explicit State(int threads) : mailboxes(threads) {}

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

  // Only the caller, who is worker 0, must see that every share is empty.
  void Drain(int worker) {
    const int count = participants.load(std::memory_order_relaxed);
    int32_t done = 0;
    for (int step = 0, empty = 0; step < count && (worker == 0 || empty < kMostEmptyShares);
         ++step) {
      Share& share = mailboxes[(worker + step) % count].share;
      ++empty;
      while (const std::optional<int64_t> index = share.Claim(step == 0)) {
        RunTask(*index, worker);
        ++done;
        empty = 0;
      }
    }
    if (done > 0 && unfinished.fetch_sub(done) == done) unfinished.notify_one();
  }

  // Sleepers are woken down a binary tree, so that no thread makes more than two system calls.
  void WakeChildren(int worker) {
    const int end = std::min(2 * worker + 3, participants.load(std::memory_order_relaxed));
    for (int child = 2 * worker + 1; child < end; ++child) {
      if (mailboxes[child].asleep) mailboxes[child].loops.notify_one();
    }
  }

  void Work(int worker) {
    Mailbox& mailbox = mailboxes[worker];
    uint32_t seen = 0;
    while (true) {
      if (!SpinUntil([&] { return mailbox.loops.load() != seen; })) {
        mailbox.asleep = true;
        mailbox.loops.wait(seen);
        mailbox.asleep = false;
      }
      seen = mailbox.loops.load();
      if (stopping) return;
      WakeChildren(worker);
      if (const int cpu = caller_cpu.load(std::memory_order_relaxed); cpu == sched_getcpu()) {
        LeaveCpu(cpu, static_cast<int>(mailboxes.size()));
      }
      Drain(worker);
    }
  }

  std::vector<Mailbox> mailboxes;
  std::vector<std::thread> workers;
  const pid_t process = getpid();
  alignas(kCacheLine) std::atomic<bool> busy = false;
  std::mutex error_mutex;
  std::exception_ptr error;
  int64_t error_task = 0;
  alignas(kCacheLine) std::atomic<int> participants = 1;  // The first workers, who have shares.
  const ParallelTask* task = nullptr;
  std::atomic<int> caller_cpu = 0;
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
  // The child of a fork has none of the workers, and could neither join nor detach them.
  if (state_->process != getpid()) {
    std::ignore = state_.release();
    return;
  }
  state_->stopping = true;
  for (Mailbox& mailbox : state_->mailboxes) {
    ++mailbox.loops;
    mailbox.loops.notify_one();
  }
  for (std::thread& worker : state_->workers) worker.join();
}

int ThreadPool::AvailableCpus() {
  cpu_set_t allowed;
  int64_t cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : std::thread::hardware_concurrency();
  cpus = std::min(cpus, ReadCgroupLimits().cpus);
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
  const int participants = static_cast<int>(std::min<int64_t>(count, threads_));
  state.participants.store(participants, std::memory_order_relaxed);
  for (int worker = participants;
       worker-- > 0;) {  // Children first, so that a parent can wake them.
    Mailbox& mailbox = state.mailboxes[worker];
    mailbox.share.Assign(CeilDiv(count * worker, participants),
                         CeilDiv(count * (worker + 1), participants));
    if (worker > 0) ++mailbox.loops;
  }
  state.WakeChildren(0);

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
