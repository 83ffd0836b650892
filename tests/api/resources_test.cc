#include <atomic>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>

#include "tests/api/support.h"

// A sanitizer has its own operator new, and holds on to freed memory.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define RUNIR_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define RUNIR_SANITIZED
#endif
#endif

#ifndef RUNIR_SANITIZED
namespace {
std::atomic<int64_t> allocations = 0;
}

void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(bytes);
}
void* operator new(size_t bytes) {
  if (void* block = operator new(bytes, std::nothrow)) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t) noexcept { std::free(block); }
#endif

namespace runir {
namespace {

constexpr char kLayer[] = R"(
func.func @main(%x: tensor<?x48xf32>) -> tensor<?x40xf32> {
  %w = arith.constant dense_resource<w> : tensor<48x40xf32>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x48xf32>
  %empty = tensor.empty(%rows) : tensor<?x40xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x40xf32>) -> tensor<?x40xf32>
  %y = linalg.matmul ins(%x, %w : tensor<?x48xf32>, tensor<48x40xf32>)
                     outs(%zeros : tensor<?x40xf32>) -> tensor<?x40xf32>
  %p = linalg.softmax dimension(1) ins(%y : tensor<?x40xf32>)
                      outs(%empty : tensor<?x40xf32>) -> tensor<?x40xf32>
  return %p : tensor<?x40xf32>
})";

Tensor Rows(const Function& layer, int64_t rows) { return Ok(layer.MakeUpInput(0, {{rows, 48}})); }

struct Footprint {
  int64_t resident_pages = 0;
  int64_t executable_mappings = 0;
};

Footprint MeasureFootprint() {
  Footprint footprint;
  std::ifstream("/proc/self/statm") >> footprint.resident_pages >> footprint.resident_pages;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    footprint.executable_mappings += line.find(" r-xp ") != std::string::npos;
  }
  return footprint;
}

#ifndef RUNIR_SANITIZED
int64_t AllocationsOfRepeatedCalls(const Function& function, const Tensor& input) {
  std::vector<Tensor> results;
  bool ok = true;
  const auto call_often = [&] {
    for (int call = 0; call < 5; ++call) ok = ok && function.CallInto({&input, 1}, results).ok();
  };
  call_often();
  const int64_t before = allocations;
  call_often();
  const int64_t made = allocations - before;
  CHECK(ok);
  return made;
}

TEST_CASE("a repeated call allocates nothing") {
  const Options options = {
      .threads = 2, .make_up_missing = true, .on_note = [](auto) {}, .on_print = [](auto) {}};
  const Function layer = Compile(kLayer, options);
  CHECK(AllocationsOfRepeatedCalls(layer, Rows(layer, 3)) == 0);
  CHECK(AllocationsOfRepeatedCalls(layer, Rows(layer, 2000)) == 0);
  CHECK(AllocationsOfRepeatedCalls(Compile(kCounter, options), Value("2xi32=1")) == 0);
}
#endif

TEST_CASE("8 threads at mixed shapes get a single thread's results") {
  const Function alone = Compile(kLayer, {.threads = 1, .make_up_missing = true});
  std::vector<Tensor> inputs;
  std::vector<Tensor> expected;
  for (const int64_t rows : {1, 2, 7, 16, 33, 200}) {
    inputs.push_back(Rows(alone, rows));
    expected.push_back(Ok(alone.Call({inputs.back()})).at(0));
  }
  // With fewer cached plans than shapes, plans are dropped while other threads run them.
  const auto [plans, calls] = GENERATE(std::pair(64, 1000), std::pair(2, 30));
  const Function shared = Compile(
      kLayer, {.pool = Ok(MakeThreadPool(3)), .make_up_missing = true, .max_cached_plans = plans});
  std::atomic<int> wrong = 0;
  std::vector<std::thread> threads;
  for (int thread = 0; thread < 8; ++thread) {
    threads.emplace_back([&, thread, calls = calls] {
      for (int call = 0; call < calls; ++call) {
        const size_t which = (thread + call) % inputs.size();
        const auto results = shared.Call({inputs[which]});
        wrong += !results.ok() || std::memcmp(results->at(0).data(), expected[which].data(),
                                              expected[which].byte_count()) != 0;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(wrong == 0);
}

TEST_CASE("loading, running and dropping a program 1,000 times leaks nothing") {
  const auto cycle = [](int times) {
    for (int time = 0; time < times; ++time) {
      const Function layer = Compile(kLayer, {.threads = 2, .make_up_missing = true});
      Ok(layer.Call({Rows(layer, 20)}));
    }
    return MeasureFootprint();
  };
  const Footprint warm = cycle(20);
  const Footprint after = cycle(1000);
  CHECK(after.executable_mappings == warm.executable_mappings);
#ifndef RUNIR_SANITIZED
  CHECK(after.resident_pages < warm.resident_pages + 128);
#endif
}

}  // namespace
}  // namespace runir
