// Measures what no kernel can pass on this machine: multiply-adds, and reads from memory.
#include <fmt/core.h>
#include <immintrin.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "runtime/memory.h"
#include "runtime/thread_pool.h"

namespace {

constexpr int kSums = 12;
constexpr int64_t kRounds = 10'000'000;
constexpr int kStreams = 4;
constexpr int64_t kFloatsPerThread = int64_t{64} << 20;

volatile float sink;

__attribute__((target("avx2,fma"))) void MultiplyAdd() {
  const __m256 factor = _mm256_set1_ps(sink);
  __m256 sums[kSums];
  for (__m256& sum : sums) sum = _mm256_set1_ps(sink);
  for (int64_t round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
    for (__m256& sum : sums) sum = _mm256_fmadd_ps(sum, factor, factor);
  }
#pragma GCC unroll 12
  for (const __m256& sum : sums) sink = sum[0];
}

__attribute__((target("avx512f"))) void MultiplyAddWide() {
  const __m512 factor = _mm512_set1_ps(sink);
  __m512 sums[kSums];
  for (__m512& sum : sums) sum = _mm512_set1_ps(sink);
  for (int64_t round = 0; round < kRounds / 2; ++round) {
#pragma GCC unroll 12
    for (__m512& sum : sums) sum = _mm512_fmadd_ps(sum, factor, factor);
  }
#pragma GCC unroll 12
  for (const __m512& sum : sums) sink = sum[0];
}

__attribute__((target("avx2"))) void Read(const float* data) {
  constexpr int64_t kLength = kFloatsPerThread / kStreams;
  __m256 seen = _mm256_setzero_ps();
  for (int64_t at = 0; at < kLength; at += runir::kCacheLine / sizeof(float)) {
#pragma GCC unroll 4
    for (int stream = 0; stream < kStreams; ++stream) {
      seen = _mm256_or_ps(seen, _mm256_load_ps(data + stream * kLength + at));
    }
  }
  sink = seen[0];
}

// In billions a second, for the best of several turns.
double Rate(runir::ThreadPool& pool, double amount_per_thread, runir::ParallelTask work) {
  double best = 0;
  for (int turn = 0; turn < 20; ++turn) {
    const auto start = std::chrono::steady_clock::now();
    pool.ParallelFor(pool.threads(), work);
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    best = std::max(best, amount_per_thread * pool.threads() / time.count());
  }
  return best;
}

}  // namespace

int main(int argc, char** argv) {
  runir::ThreadPool pool(argc > 1 ? std::atoi(argv[1]) : runir::ThreadPool::AvailableCpus());
  const size_t bytes = kFloatsPerThread * sizeof(float);
  const std::shared_ptr<void> block = runir::AllocateBytes(bytes * pool.threads());
  std::memset(block.get(), 1, bytes * pool.threads());
  const float* data = static_cast<const float*>(block.get());
  const double flops = Rate(pool, 16.0 * kSums * kRounds, [](int64_t, int) {
    __builtin_cpu_supports("avx512f") ? MultiplyAddWide() : MultiplyAdd();
  });
  const double reads = Rate(pool, static_cast<double>(bytes),
                            [&](int64_t task, int) { Read(data + task * kFloatsPerThread); });
  fmt::print("On {} threads: {:.0f} GFLOP/s of multiply-adds, and {:.0f} GB/s from memory.\n",
             pool.threads(), flops, reads);
}
