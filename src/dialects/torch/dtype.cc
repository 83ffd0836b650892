#include "src/dialects/torch/dtype.h"

#include "runtime/error.h"
#include "runtime/float_format.h"

namespace runir::torch {
namespace {

struct Dtype {
  int64_t code;
  ElementType type;
};

constexpr ElementType Named(std::string_view name) {
  return std::ranges::find(kFloatFormats, name, &FloatFormat::name)->type;
}

// The codes are torch-mlir's. They are PyTorch's too, but for two: 27 is qint16, not uint16, and 29
// is not uint64.
constexpr Dtype kDtypes[] = {
    {0, ElementType::Unsigned(8)},
    {1, ElementType::Signed(8)},
    {2, ElementType::Signed(16)},
    {3, kInt},
    {4, kLong},
    {5, kF16},
    {6, kF32},
    {7, kF64},
    {11, kBool},
    {15, kBF16},
    {23, Named("f8E5M2")},
    {24, Named("f8E4M3FN")},
    {25, Named("f8E5M2FNUZ")},
    {26, Named("f8E4M3FNUZ")},
    {28, ElementType::Unsigned(32)},
};

int Category(ElementType type) { return type.is_float() ? 2 : type.is_bool() ? 0 : 1; }

}  // namespace

std::optional<ElementType> DtypeFromCode(int64_t code) {
  for (const Dtype& dtype : kDtypes) {
    if (dtype.code == code) return dtype.type;
  }
  return std::nullopt;
}

int64_t CodeOfDtype(ElementType type) {
  for (const Dtype& dtype : kDtypes) {
    if (dtype.type == WithSign(type)) return dtype.code;
  }
  FailUnsupported("torch-mlir has no dtype number for {}", type.ToString());
}

ElementType WithSign(ElementType type) {
  if (type.is_bool()) return kBool;
  return type.is_float() || type.is_unsigned() ? type : ElementType::Signed(type.bits);
}

ElementType PromoteTypes(ElementType a, ElementType b) {
  if (a == b) return a;
  if (Category(a) != Category(b)) return Category(a) > Category(b) ? a : b;
  if (a.is_float() && a.bits == b.bits) return kF32;
  if (a.is_unsigned() == b.is_unsigned()) return a.bits > b.bits ? a : b;
  const ElementType with_sign = a.is_unsigned() ? b : a;
  const ElementType without = a.is_unsigned() ? a : b;
  if (with_sign.bits > without.bits) return with_sign;
  return without.bits > 32 ? kLong : ElementType::Signed(2 * without.bits);
}

void Promotion::Add(ElementType type, Tier tier) {
  if (tier == kNumber && type.is_float()) type = kF32;
  tiers_[tier] = PromoteTypes(tiers_[tier].value_or(WithSign(type)), WithSign(type));
}

ElementType Promotion::Result() const {
  std::optional<ElementType> result;
  for (const std::optional<ElementType>& tier : tiers_) {
    if (tier && (!result || Category(*tier) > Category(*result))) result = tier;
  }
  return result.value_or(kF32);
}

double LargestFinite(ElementType type) { return FormatOf(type).largest(); }

double Epsilon(ElementType type) { return FormatOf(type).epsilon(); }

}  // namespace runir::torch
