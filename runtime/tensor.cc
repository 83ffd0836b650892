#include "runir/tensor.h"

#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "runtime/memory.h"

namespace runir {

absl::StatusOr<Tensor> Tensor::Zeros(ElementType type, std::span<const int64_t> shape) {
  try {
    return AllocateZeros(type, shape);
  } catch (const Error& error) {
    return error.kind() == ErrorKind::kLimit ? absl::ResourceExhaustedError(error.message())
                                             : absl::InvalidArgumentError(error.message());
  }
}

Tensor Tensor::Wrap(ElementType type, std::vector<int64_t> shape, void* data,
                    std::shared_ptr<const void> owner) {
  Tensor tensor;
  tensor.count_ = 1;
  for (const int64_t extent : shape) {
    if (extent < 0 || __builtin_mul_overflow(tensor.count_, extent, &tensor.count_)) return {};
  }
  tensor.type_ = type;
  tensor.shape_ = std::move(shape);
  tensor.data_ = data;
  tensor.owner_ = std::move(owner);
  return tensor;
}

double Tensor::GetDouble(int64_t position) const {
  return BitsToDouble(type_, LoadBits(data_, position, type_.bytes()));
}

std::string Tensor::TypeString() const {
  std::string text;
  for (const int64_t extent : std::span(shape_).first(shape_.size() - (is_complex_ ? 1 : 0)))
    text += std::to_string(extent) + "x";
  return text + (is_complex_ ? "complex<" + type_.ToString() + ">" : type_.ToString());
}

}  // namespace runir
