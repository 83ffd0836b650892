#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace runir::jit {

// Whether this CPU and its operating system can run generated code: AVX2, FMA, F16C and BMI2.
bool CpuIsSupported();

// The widest vectors, in f32 lanes, that contractions may use: 16 with AVX-512, unless the
// environment sets RUNIR_NO_AVX512, and otherwise 8.
int HostLanes();

// The data caches of one core, in bytes.
struct CacheSizes {
  int64_t l1;
  int64_t l2;
};
CacheSizes HostCacheSizes();

// Ice Lake and Zen 3 read memory about a fifth faster in four streams than in one. Zen 4 is fastest
// with one.
bool HostPrefersSeveralStreams();

// Machine code in pages of its own, which are never writable and executable at once.
class Code {
 public:
  Code() = default;
  // Copies position-independent code to the start of a page.
  explicit Code(std::span<const uint8_t> bytes);

  // That sanitizer would look for a type tag in the page before the code.
  template <typename Function, typename... Arguments>
#ifdef __clang__
  [[clang::no_sanitize("function")]]
#endif
  auto Call(Arguments... arguments) const {
    return reinterpret_cast<Function>(pages_.get())(arguments...);
  }
  std::span<const uint8_t> bytes() const {
    return {static_cast<const uint8_t*>(pages_.get()), size_};
  }

 private:
  std::shared_ptr<void> pages_;
  size_t size_ = 0;
};

}  // namespace runir::jit
