#include "runtime/memory.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <set>

#include "runtime/error.h"
#include "runtime/memory_limit.h"
#include "tests/support/catch.h"

namespace runir {
namespace {

constexpr size_t kMiB = 1 << 20;

TEST_CASE("the memory limit counts what is live, and only within its scope") {
  {
    const auto limit = std::make_shared<MemoryLimit>(4 * kMiB);
    const MemoryLimit::Scope scope(limit);
    std::shared_ptr<void> first = AllocateBytes(3 * kMiB);
    CHECK_THROWS_AS(AllocateBytes(2 * kMiB), Error);
    first.reset();
    CHECK(AllocateBytes(4 * kMiB) != nullptr);
  }
  CHECK(AllocateBytes(8 * kMiB) != nullptr);
}

TEST_CASE("large blocks are whole, and start on different cache lines of a page") {
  constexpr size_t kBlocks = 8;
  std::set<uintptr_t> places;
  for (size_t k = 0; k < kBlocks; ++k) {
    const std::shared_ptr<void> block = AllocateBytes(2 * kMiB);
    std::memset(block.get(), 1, 2 * kMiB);
    const auto address = reinterpret_cast<uintptr_t>(block.get());
    CHECK(address % kCacheLine == 0);
    places.insert(address % 4096);
  }
  CHECK(places.size() == kBlocks);
}

TEST_CASE("the default memory limit is no more than the machine has") {
  const auto limit = std::make_shared<MemoryLimit>(0);
  const MemoryLimit::Scope scope(limit);
  CHECK_NOTHROW(MemoryLimit::CheckCurrent(kMiB));
  CHECK_THROWS_AS(MemoryLimit::CheckCurrent(size_t{1} << 46), Error);
}

TEST_CASE("zeros are zero, even in memory that was just used") {
  for (const int64_t count : {100, 50'000, 3'000'000}) {
    std::ranges::fill(AllocateTensor(kI8, {{count}}).elements<int8_t>(), 1);
    const Tensor zeros = AllocateZeros(kI8, {{count}});
    CHECK(std::ranges::count(zeros.elements<int8_t>(), 0) == count);
  }
}

}  // namespace
}  // namespace runir
