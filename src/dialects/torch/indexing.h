// PyTorch's advanced indexing.
#pragma once

#include "src/dialects/torch/tensor_math.h"

namespace runir::torch {

// NumPy's advanced indexing: x[indices...], where None keeps an axis and a mask covers several.
struct AdvancedIndex {
  AdvancedIndex(Builder& b, const View& x, const Argument& list);

  Dims axes;
  Views indices;  // One for each of `axes`, all of one shape, with none negative.
  int first = 0;  // Where that shape lies in `result_shape`.
  Dims result_shape;
};

}  // namespace runir::torch
