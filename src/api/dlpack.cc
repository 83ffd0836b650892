#include "runir/dlpack.h"

#include <dlpack/dlpack.h>

#include "runtime/dims.h"
#include "runtime/float_format.h"
#include "src/api/guard.h"

namespace runir {
namespace {

constexpr uint8_t kBoolCode = 6;  // kDLBool, which DLPack gained in 0.8.

ElementType FromDataType(DLDataType type) {
  const bool is_whole = type.bits == 8 || type.bits == 16 || type.bits == 32 || type.bits == 64;
  if (type.lanes == 1 && is_whole) {
    if (type.code == kDLInt) return ElementType::Int(type.bits);
    if (type.code == kDLUInt) return ElementType::Unsigned(type.bits);
    for (const FloatFormat& format : kFloatFormats) {
      if (type.code == format.dlpack && type.bits == format.type.bits) return format.type;
    }
    if (type.code == kBoolCode && type.bits == 8) return kI1;
  }
  FailUnsupported("DLPack's type of code {}, {} bits and {} lanes is not supported", type.code,
                  type.bits, type.lanes);
}

DLDataType ToDataType(ElementType type) {
  if (type.is_bool()) return {kBoolCode, 8, 1};
  if (type.bits != 8 * type.bytes()) FailUnsupported("DLPack cannot hold {}", type.ToString());
  if (type.is_float()) return {FormatOf(type).dlpack, type.bits, 1};
  return {static_cast<uint8_t>(type.is_unsigned() ? kDLUInt : kDLInt), type.bits, 1};
}

struct Export {
  Tensor tensor;
  Dims shape;
  Dims strides;
  DLManagedTensor managed;
};

}  // namespace

absl::StatusOr<Tensor> FromDLPack(DLManagedTensor* managed) {
  return api::Guard(nullptr, [&] {
    if (managed == nullptr || managed->dl_tensor.ndim < 0) FailInvalid("there is no DLPack tensor");
    const DLTensor& source = managed->dl_tensor;
    if (source.device.device_type != kDLCPU) FailInvalid("the DLPack tensor is not in CPU memory");
    const ElementType type = FromDataType(source.dtype);
    Dims shape(source.shape, source.shape + source.ndim);
    const bool has_strides = ElementCount(shape) > 0 && source.strides != nullptr;
    const Dims strides = RowMajorStrides(shape);
    for (int axis = 0; has_strides && axis < source.ndim; ++axis) {
      if (shape[axis] > 1 && source.strides[axis] != strides[axis]) {
        FailInvalid("the DLPack tensor is not contiguous and row-major");
      }
    }
    const std::shared_ptr<void> owner(managed, [](DLManagedTensor* owned) {
      if (owned->deleter != nullptr) owned->deleter(owned);
    });
    return Tensor::Wrap(type, std::move(shape),
                        static_cast<char*>(source.data) + source.byte_offset, owner);
  });
}

absl::StatusOr<DLManagedTensor*> ToDLPack(const Tensor& tensor) {
  return api::Guard(nullptr, [&] {
    if (!tensor.has_value()) FailInvalid("there is no tensor to export");
    const DLDataType type = ToDataType(tensor.type());
    auto* held = new Export{tensor, tensor.shape(), RowMajorStrides(tensor.shape()), {}};
    held->managed.dl_tensor = {.data = tensor.data(),
                               .device = {kDLCPU, 0},
                               .ndim = static_cast<int>(held->shape.size()),
                               .dtype = type,
                               .shape = held->shape.data(),
                               .strides = held->strides.data()};
    held->managed.manager_ctx = held;
    held->managed.deleter = [](DLManagedTensor* self) {
      delete static_cast<Export*>(self->manager_ctx);
    };
    return &held->managed;
  });
}

}  // namespace runir
