#include "tests/random/guarded.h"

#include <sys/mman.h>

#include <cstring>
#include <memory>
#include <new>

#include "runtime/dims.h"

namespace runir::random {
namespace {

constexpr int64_t kPage = 4096;

Tensor Guarded(const Tensor& tensor, bool guard_before, bool is_input) {
  const size_t bytes = tensor.byte_count();
  const size_t usable = RoundUp(static_cast<int64_t>(bytes), kPage);
  const size_t total = usable + 2 * kPage;
  void* mapping = mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::shared_ptr<void> owner(mapping, [total](void* memory) { munmap(memory, total); });
  char* start = static_cast<char*>(mapping) + kPage;
  char* data = guard_before ? start : start + usable - bytes;
  mprotect(start, usable, PROT_READ | PROT_WRITE);
  std::memset(start, 0x7b, usable);
  if (is_input && bytes > 0) {
    std::memcpy(data, tensor.data(), bytes);
    mprotect(start, usable, PROT_READ);
  }
  return Tensor::Wrap(tensor.type(), tensor.shape(), data, owner);
}

}  // namespace

Tensor GuardedInput(const Tensor& tensor, bool guard_before) {
  return Guarded(tensor, guard_before, true);
}

Tensor GuardedOutput(const Tensor& like, bool guard_before) {
  return Guarded(like, guard_before, false);
}

}  // namespace runir::random
