#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "src/ir/attribute.h"

namespace runir::ir {

// The memory of one module, which is freed all at once.
class Arena {
 public:
  template <typename T>
  T* New(const T& value = {}) {
    return std::construct_at(NewArray<T>(1).data(), value);
  }

  template <typename Range>
  auto Copy(const Range& values) -> std::span<std::remove_cvref_t<decltype(*values.data())>> {
    const auto copy = NewArray<std::remove_cvref_t<decltype(*values.data())>>(values.size());
    std::uninitialized_copy_n(values.data(), values.size(), copy.data());
    return copy;
  }

  // Uninitialised.
  template <typename T>
  std::span<T> NewArray(size_t size) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    if (size == 0) return {};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    const size_t bytes = (size * sizeof(T) + kAlignment - 1) / kAlignment * kAlignment;
    if (bytes > free_.size()) Grow(bytes);
    void* start = free_.data();
    free_ = free_.subspan(bytes);
    return {static_cast<T*>(start), size};
  }

  std::string_view CopyText(std::string_view text) { return {Copy(text).data(), text.size()}; }

  Elements* NewElements() { return &elements_.emplace_back(); }

 private:
  static constexpr size_t kAlignment = 8;

  void Grow(size_t least_bytes);

  std::vector<std::shared_ptr<void>> blocks_;
  std::span<std::byte> free_;  // Of the last block.
  std::deque<Elements> elements_;
};

}  // namespace runir::ir
