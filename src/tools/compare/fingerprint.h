// A few numbers that stand for a tensor, so that a whole model's values can be matched by their
// contents without being kept.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runir/tensor.h"
#include "runtime/dims.h"

namespace runir::tools {

struct Fingerprint {
  static Fingerprint Of(const Tensor& tensor);

  bool is_finite() const { return special == decltype(special)(); }
  bool is_uniform() const {
    return least == most && (is_finite() || std::ranges::count(special, 1) == 1);
  }
  // Whether nearly all elements are near the least or the most, as in a mask.
  bool is_two_valued() const;

  // Whether the tensors hold the same numbers in the same proportions, as they do after any
  // transpose or broadcast. `share` is the part of their size by which floats may differ.
  bool HasValuesOf(const Fingerprint& other, double share) const;
  // Whether they also hold them in the same order.
  bool HasOrderOf(const Fingerprint& other, double share) const;
  // About the norm of their difference over the larger of their norms. The counts are equal.
  double DistanceFrom(const Fingerprint& other) const;

  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;

  Dims shape;  // Without the axes of extent 1.
  int64_t count = 0;
  bool is_float = false;
  // The shares of NaNs, of minus infinity and of infinity, with the huge numbers that stand in for
  // those. They count as zeros below, where they would hide all else.
  std::array<double, 3> special = {};
  double least = 0;
  double most = 0;
  double mean = 0;
  double mean_magnitude = 0;
  double root_mean_square = 0;
  // Sums of random subsets of the elements, under random signs. They keep distances.
  std::array<double, 16> sketch = {};
  uint64_t special_places = 0;  // A hash.
};

}  // namespace runir::tools
