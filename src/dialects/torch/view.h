// The parts of a tensor that view ops name, which the ops that write to such parts share.
#pragma once

#include "src/dialects/torch/tensor_math.h"

namespace runir::torch {

// By the arguments dim, start, end and step.
View SliceOf(Call& c, const View& x);
// By dim and index.
View SelectOf(Call& c, const View& x);
// By offset, dim1 and dim2.
View DiagonalOf(Call& c, const View& x);
// By size, stride and storage_offset, which address the storage of `x`.
View StridedPartOf(Call& c, const View& x);
// By dimension, size and step.
View WindowsOf(Call& c, const View& x);

}  // namespace runir::torch
