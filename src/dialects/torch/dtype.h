// PyTorch's element types, and its rules for combining them.
#pragma once

#include <cstdint>
#include <optional>

#include "runir/element_type.h"

namespace runir::torch {

inline constexpr ElementType kBool = kI1;
inline constexpr ElementType kInt = ElementType::Signed(32);
inline constexpr ElementType kLong = ElementType::Signed(64);

// To and from torch-mlir's dtype numbers. Nothing for the types that run-ir lacks.
std::optional<ElementType> DtypeFromCode(int64_t code);
int64_t CodeOfDtype(ElementType type);

// Signless integers are signed in PyTorch.
ElementType WithSign(ElementType type);

// torch.promote_types.
ElementType PromoteTypes(ElementType a, ElementType b);

// torch.result_type: an operand of a lower tier counts only if it is of a higher category.
class Promotion {
 public:
  enum Tier { kTensor, kZeroDim, kNumber };

  void Add(ElementType type, Tier tier);
  ElementType Result() const;

 private:
  std::optional<ElementType> tiers_[3];
};

// The type of a function such as sin: f32 for integers.
inline ElementType FloatType(ElementType type) { return type.is_float() ? type : kF32; }

// The type of a sum or a product: i64 for integers.
inline ElementType SumType(ElementType type) { return type.is_float() ? type : kLong; }

// torch.finfo.
double LargestFinite(ElementType type);
double Epsilon(ElementType type);

}  // namespace runir::torch
