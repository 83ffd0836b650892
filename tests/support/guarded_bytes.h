#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

#include "runtime/dims.h"

namespace runir {

// Memory next to a page that faults, either just after it or just before it.
inline std::shared_ptr<void> GuardedBytes(size_t bytes, bool guard_after) {
  const size_t page = sysconf(_SC_PAGESIZE);
  const size_t inside = RoundUp(bytes, page);
  const size_t total = inside + 2 * page;
  char* pages =
      static_cast<char*>(mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(pages + page, inside, PROT_READ | PROT_WRITE);
  return {pages + page + (guard_after ? inside - bytes : 0), [=](void*) { munmap(pages, total); }};
}

}  // namespace runir
