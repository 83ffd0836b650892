#include "jit/code.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "runtime/error.h"

namespace runir::jit {

bool CpuIsSupported() {
  // The compiler's checks include the operating system's support for the wide registers.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("f16c") && __builtin_cpu_supports("bmi2");
}

int HostLanes() {
  const bool is_wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                       __builtin_cpu_supports("avx512vl");
  return is_wide && std::getenv("RUNIR_NO_AVX512") == nullptr ? 16 : 8;
}

CacheSizes HostCacheSizes() {
  const auto query = [](int name, int64_t otherwise) {
    const int64_t bytes = sysconf(name);
    return bytes > 0 ? bytes : otherwise;
  };
  static const CacheSizes sizes = {query(_SC_LEVEL1_DCACHE_SIZE, 32 << 10),
                                   query(_SC_LEVEL2_CACHE_SIZE, 256 << 10)};
  return sizes;
}

bool HostPrefersSeveralStreams() {
  return __builtin_cpu_is("intel") || !__builtin_cpu_supports("avx512f");
}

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

}  // namespace runir::jit
