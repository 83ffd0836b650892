#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace runir::jit {

// Machine code, in pages that are never writable and executable at once. A change of protection
// interrupts every core that runs the process, so the kernels that a thread makes in a row share
// their pages, which become executable when one of them is first called.
class Code {
 public:
  Code() = default;
  // Copies position-independent code to the start of a cache line.
  explicit Code(std::span<const uint8_t> bytes);

  // Whether the system lets this process run any. A sandbox or SELinux may not.
  static bool IsAllowed();

  // That sanitizer would look for a type tag before the code.
  template <typename Function, typename... Arguments>
#ifdef __clang__
  [[clang::no_sanitize("function")]]
#endif
  auto Call(Arguments... arguments) const {
    return reinterpret_cast<Function>(Entry())(arguments...);
  }
  std::span<const uint8_t> bytes() const { return bytes_; }

 private:
  class Pages;

  void* Entry() const;

  std::shared_ptr<Pages> pages_;
  std::span<uint8_t> bytes_;
};

}  // namespace runir::jit
