#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "runir/element_type.h"

namespace runir {

// A dense array in row-major order. Copies share their elements.
class Tensor {
 public:
  // No tensor: see has_value().
  Tensor() = default;

  // A new tensor of zeros.
  static absl::StatusOr<Tensor> Zeros(ElementType type, std::span<const int64_t> shape);

  // Uses the caller's memory with no copy. It must outlive the tensor and its copies, unless
  // `owner` keeps it alive.
  static Tensor Wrap(ElementType type, std::vector<int64_t> shape, void* data,
                     std::shared_ptr<const void> owner = nullptr);

  bool has_value() const { return count_ >= 0; }
  ElementType type() const { return type_; }
  const std::vector<int64_t>& shape() const { return shape_; }
  int64_t element_count() const { return count_; }
  size_t byte_count() const { return has_value() ? count_ * type_.bytes() : 0; }
  void* data() const { return data_; }
  const std::shared_ptr<const void>& owner() const { return owner_; }

  // The elements as T, or an empty span if T has another size than they do.
  template <typename T>
  std::span<T> elements() const {
    if (sizeof(T) != size_t(type_.bytes())) return {};
    return {static_cast<T*>(data_), byte_count() / sizeof(T)};
  }

  // The element at a row-major position, whatever its type.
  double GetDouble(int64_t position) const;

  // Such as "2x3xf32".
  std::string TypeString() const;

 private:
  ElementType type_;
  std::vector<int64_t> shape_;
  int64_t count_ = -1;
  void* data_ = nullptr;
  std::shared_ptr<const void> owner_;
};

}  // namespace runir
