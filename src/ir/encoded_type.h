// Tensors whose numbers are encoded in elements of another type. A complex tensor is held as its
// parts, in a last axis of extent 2, and a quantised one as its stored integers. Type::scalar()
// gives nothing for either, so code that does not know of them refuses them.
#pragma once

#include <optional>
#include <vector>

#include "runtime/dims.h"
#include "src/ir/type.h"

namespace runir::ir {

// Of a tensor's elements.
bool IsComplex(Type type);
bool IsQuantized(Type type);
inline bool IsEncoded(Type type) { return IsComplex(type) || IsQuantized(type); }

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
