#pragma once

#include <sys/mman.h>

#include <cstring>
#include <memory>
#include <new>

#include "runtime/dims.h"
#include "runtime/memory.h"

namespace runir {

// Memory next to a page that faults, either just after it or just before it. It is full of junk,
// unless it holds a read-only copy of `contents`.
inline std::shared_ptr<void> GuardedBytes(size_t bytes, bool guard_after,
                                          const void* contents = nullptr) {
  const size_t inside = RoundUp(static_cast<int64_t>(bytes), kPageBytes);
  const size_t total = inside + 2 * kPageBytes;
  void* mapping = mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  char* start = static_cast<char*>(mapping) + kPageBytes;
  char* data = guard_after ? start + inside - bytes : start;
  mprotect(start, inside, PROT_READ | PROT_WRITE);
  std::memset(start, 0x7b, inside);
  if (contents != nullptr) {
    std::memcpy(data, contents, bytes);
    mprotect(start, inside, PROT_READ);
  }
  return {data, [=](void*) { munmap(mapping, total); }};
}

}  // namespace runir
