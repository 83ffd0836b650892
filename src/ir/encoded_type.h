// Values whose numbers are encoded in elements of another type. Type::scalar() gives nothing for
// them, so code that does not know of them refuses them.
//
//   tensor<3xcomplex<f32>>           Its parts, in a last axis of extent 2. So is a memref.
//   tensor<3x!quant.uniform<...>>    Its stored integers.
//   complex<f32>                     A list of its two parts.
//   !torch.vtensor<[3],!torch.qint8> A list of its stored integers, its scales and its zero points.
#pragma once

#include <optional>
#include <vector>

#include "runtime/dims.h"
#include "src/ir/op.h"

namespace runir::ir {

// Of a tensor's elements.
bool IsComplex(Type type);
bool IsQuantized(Type type);

bool IsComplexScalar(Type type);
bool IsTorchQuantized(Type type);

inline bool HasParts(Type type) { return IsComplex(type) || IsComplexScalar(type); }
inline bool IsHeldAsList(Type type) { return IsComplexScalar(type) || IsTorchQuantized(type); }
inline bool IsEncoded(Type type) {
  return IsComplex(type) || IsQuantized(type) || IsHeldAsList(type);
}

// Whether `test` holds for the type of an operand or a result.
bool Touches(const Op& op, bool (*test)(Type));

// The type and the shape of what holds the values of `type`, whether or not it is encoded.
std::optional<ElementType> StoredType(Type type);
ElementType StoredTypeOrThrow(Type type);
Dims StoredShape(Type type);

// What !quant.uniform says: a number is (stored - zero point) * scale.
struct Quantization {
  // `type` is a quantised tensor. Throws if its text is malformed.
  static Quantization Of(Type type);

  ElementType stored;
  ElementType expressed;
  std::optional<std::pair<int64_t, int64_t>> range;  // If narrower than that of `stored`.
  // Each axis along which the parameters vary, and how many elements in a row share them.
  std::vector<std::pair<int64_t, int64_t>> blocks;
  std::vector<double> scales;  // These two are row-major.
  std::vector<double> zero_points;
};

}  // namespace runir::ir
