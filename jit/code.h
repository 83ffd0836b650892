#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace runir::jit {

// Machine code in pages of its own, which are never writable and executable at once.
class Code {
 public:
  Code() = default;
  // Copies position-independent code to the start of a page.
  explicit Code(std::span<const uint8_t> bytes);

  // Whether the system lets this process make any. A sandbox or SELinux may not.
  static bool IsAllowed();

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
