#include "runtime/memory.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>

#include "runtime/dims.h"
#include "runtime/error.h"
#include "runtime/memory_limit.h"

namespace runir {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

std::shared_ptr<void> MapHugePages(size_t bytes, const std::shared_ptr<void>& charge) {
  static std::atomic<int64_t> blocks = 0;
  const int64_t stagger = StaggerInPage(blocks.fetch_add(1, std::memory_order_relaxed));
  bytes = RoundUp(static_cast<int64_t>(stagger + bytes), kPageBytes);
  const size_t mapped = bytes + kHugePage;
  void* base = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (base == MAP_FAILED) return nullptr;
  void* start = base;
  size_t space = mapped;
  std::align(kHugePage, bytes, start, space);
  madvise(start, bytes, MADV_HUGEPAGE);
  return {static_cast<char*>(start) + stagger,
          [base, mapped, charge](void*) { munmap(base, mapped); }};
}

std::shared_ptr<void> Allocate(size_t bytes, bool zeroed) {
  // Counting the smallest blocks would cost more than it could ever catch.
  const std::shared_ptr<void> charge =
      bytes < kPageBytes ? nullptr : MemoryLimit::ChargeCurrent(bytes);
  std::shared_ptr<void> block;
  if (bytes >= kHugePage) {
    block = MapHugePages(bytes, charge);
  } else if (void* base =
                 zeroed ? std::calloc(1, bytes + kCacheLine) : std::malloc(bytes + kCacheLine)) {
    // glibc's own aligned blocks cannot be reused at the same size, so its heap would only grow.
    void* start = base;
    size_t space = bytes + kCacheLine;
    block = {std::align(kCacheLine, bytes, start, space),
             [base, charge](void*) { std::free(base); }};
  }
  if (!block) FailAt(ErrorKind::kLimit, {}, "out of memory: could not allocate {} bytes", bytes);
  return block;
}

Tensor NewTensor(ElementType type, std::span<const int64_t> shape, bool zeroed) {
  std::shared_ptr<void> block = Allocate(ElementCount(shape) * type.bytes(), zeroed);
  void* data = block.get();
  return Tensor::Wrap(type, {shape.begin(), shape.end()}, data, std::move(block));
}

}  // namespace

std::shared_ptr<void> AllocateBytes(size_t bytes) { return Allocate(bytes, false); }

Tensor AllocateTensor(ElementType type, std::span<const int64_t> shape) {
  return NewTensor(type, shape, false);
}

Tensor AllocateZeros(ElementType type, std::span<const int64_t> shape) {
  return NewTensor(type, shape, true);
}

}  // namespace runir
