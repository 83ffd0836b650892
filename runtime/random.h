// Made-up data. Each element is a hash of its counter, so any part can be made alone, on any
// thread. It uses no libm, and must never change: recorded golden cases depend on it.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "runir/element_type.h"
#include "runtime/constant.h"
#include "runtime/dims.h"

namespace runir {

// Mixes numbers into the key of a stream.
uint64_t RandomKey(std::initializer_list<uint64_t> parts);

struct RandomSpec {
  ElementType type;
  Dims shape;
  // The counter of the element at a point is sum(point[i] * strides[i]). Row-major if empty.
  Dims strides;
  uint64_t key = 0;
  // Floats are uniform within `radius` of `center`, and never zero or infinite. A type
  // without a sign takes their magnitudes.
  float center = 0;
  float radius = 1;
  // Integers are uniform over the `choices` values from `lowest`.
  int64_t lowest = 0;
  uint32_t choices = 1;
};

// Makes nothing until it is read.
ConstantPtr RandomConstant(RandomSpec spec);

}  // namespace runir
