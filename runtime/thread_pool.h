#pragma once

#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"

namespace runir {

// `worker` is below the pool's thread count, and no two tasks of one loop hold the same at once.
using ParallelTask = absl::FunctionRef<void(int64_t task, int worker)>;

// Workers that spin briefly between loops and then sleep. Many callers may share one pool.
class ThreadPool {
 public:
  // `threads` counts the calling thread.
  explicit ThreadPool(int threads);
  ~ThreadPool();

  // The number of CPUs that this process may use, under its affinity mask and cgroup quota.
  static int AvailableCpus();

  int threads() const { return threads_; }

  // Runs tasks [0, count) and returns when all are done, without allocating. Each worker starts on
  // its own contiguous share, so successive loops keep the same rows on the same core, and then
  // takes from the far end of slower workers' shares. It calls no more workers than it has tasks.
  // If the pool is busy the caller does it all.
  // Rethrows the exception of the lowest task that threw.
  void ParallelFor(int64_t count, ParallelTask task);

 private:
  struct State;

  int threads_;
  std::unique_ptr<State> state_;
};

inline int ThreadCount(const ThreadPool* pool) { return pool != nullptr ? pool->threads() : 1; }

// ThreadPool::ParallelFor, on the calling thread alone if `pool` is null.
void ParallelFor(ThreadPool* pool, int64_t count, ParallelTask task);

}  // namespace runir
