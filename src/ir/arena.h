#pragma once

#include <deque>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

#include "src/ir/attribute.h"

namespace runir::ir {

// The memory of one module, which is freed all at once.
class Arena {
 public:
  template <typename T>
  T* New(const T& value = {}) {
    return Copy(std::span(&value, 1)).data();
  }

  template <typename Range>
  auto Copy(const Range& values) -> std::span<std::remove_cvref_t<decltype(*values.data())>> {
    using T = std::remove_cvref_t<decltype(*values.data())>;
    static_assert(std::is_trivially_destructible_v<T>);
    if (values.empty()) return {};
    T* copy = std::pmr::polymorphic_allocator<T>(&memory_).allocate(values.size());
    std::uninitialized_copy_n(values.data(), values.size(), copy);
    return {copy, values.size()};
  }

  template <typename T>
  std::span<T> NewArray(size_t size) {
    static_assert(std::is_trivial_v<T>);
    if (size == 0) return {};
    return {std::pmr::polymorphic_allocator<T>(&memory_).allocate(size), size};
  }

  std::string_view CopyText(std::string_view text) { return {Copy(text).data(), text.size()}; }

  Elements* NewElements() { return &elements_.emplace_back(); }

 private:
  std::pmr::monotonic_buffer_resource memory_{size_t{1} << 14};
  std::deque<Elements> elements_;
};

}  // namespace runir::ir
