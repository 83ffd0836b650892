#include "jit/code.h"

#include <sys/mman.h>

#include <cstring>

#include "runtime/error.h"

namespace runir::jit {

Code::Code(std::span<const uint8_t> bytes) : size_(bytes.size()) {
  void* pages = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) FailAt(ErrorKind::kLimit, {}, "out of memory for generated code");
  pages_ = {pages, [size = size_](void* start) { munmap(start, size); }};
  std::memcpy(pages, bytes.data(), size_);
  if (mprotect(pages, size_, PROT_READ | PROT_EXEC) != 0) {
    FailAt(ErrorKind::kLimit, {},
           "this system does not let generated code run: use the interpreter");
  }
}

bool Code::IsAllowed() {
  constexpr uint8_t kByte[] = {0};
  try {
    const Code probe(kByte);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace runir::jit
