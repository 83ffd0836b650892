#include "src/lower/declared.h"

#include <algorithm>

#include "src/ir/encoded_type.h"

namespace runir::lower {
namespace {

using ir::TypeKind;
using Kind = Value::Kind;

std::optional<ElementType> TorchScalarType(std::string_view name) {
  if (name == "torch.int") return kI64;
  if (name == "torch.float") return kF64;
  if (name == "torch.bool") return kI1;
  return std::nullopt;
}

void SetElementType(Value& value, ElementType type) {
  if (value.is_scalar()) {
    value = value.scalar().WithType(type);
  } else if (value.is_tensor()) {
    prim::View view = std::move(value).TakeTensor();
    view.type = type;
    value = std::move(view);
  } else {
    MemRef memref = value.memref();
    memref.type = type;
    value = std::move(memref);
  }
}

}  // namespace

Declared Declared::Of(ir::Type type) {
  if (!type) return {};
  if (ir::IsTorchQuantized(type)) return {type};
  switch (type.kind()) {
    case TypeKind::kScalar:
      return {type, Kind::kScalar, type.scalar()};
    case TypeKind::kTensor:
    case TypeKind::kVector:
    case TypeKind::kTorchValueTensor:
      return {type, Kind::kTensor, ir::StoredType(type)};
    case TypeKind::kMemRef:
    case TypeKind::kTorchTensor:
      return {type, Kind::kMemRef, ir::StoredType(type)};
    case TypeKind::kSecret:
      return Of(type.element());
    case TypeKind::kDispatchTensor: {
      const Declared inner = Of(type.element());
      return {inner.type, Kind::kMemRef, inner.element};
    }
    case TypeKind::kTorch:
      if (const auto element = TorchScalarType(type.name())) return {type, Kind::kScalar, element};
      return {type};
    default:
      return {type};
  }
}

bool Declared::is_primitive() const { return element && kind != Kind::kMemRef; }

bool Declared::is_reference() const { return !kind || kind == Kind::kMemRef; }

void Declared::ConformSlowly(Value& value, bool checks_shape) const {
  // In a region that computes on elements, a scalar stands for a tensor of rank 0.
  const bool is_element = value.is_scalar() && type.is(TypeKind::kTensor) && type.has_rank() &&
                          type.rank() == 0 && !ir::IsComplex(type);
  const bool fits = (value.kind() == kind || is_element) &&
                    (!element || element->signless() == value.element_type().signless()) &&
                    (value.is_scalar() || !checks_shape || ShapeFits(value.shape(), type));
  if (!fits) FailInvalid("the declared type is {}, but got {}", type.text(), value.Describe());
  if (element && element != value.element_type()) SetElementType(value, *element);
}

bool ShapeFits(std::span<const int64_t> shape, ir::Type type) {
  if (!type.scalar() && ir::IsComplex(type)) {
    if (shape.empty() || shape.back() != 2) return false;
    shape = shape.first(shape.size() - 1);
  }
  return !type.has_rank() || ir::AreCompatible(shape, type.shape());
}

ir::Type FindUnsupportedType(ir::Type type) {
  if (!type || type.scalar()) return {};
  if (type.is(TypeKind::kOtherScalar)) return type;
  if (type.is_shaped()) return type.element();
  if (type.is(TypeKind::kSecret) || type.is(TypeKind::kDispatchTensor)) {
    return FindUnsupportedType(type.element());
  }
  return {};
}

}  // namespace runir::lower
