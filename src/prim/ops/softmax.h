// Softmax and its kin, on floats. The results are in their ComputeType.
#pragma once

#include "src/prim/builder.h"

namespace runir::prim {

enum class SoftmaxKind {
  kPlain,
  kGuarded,  // A row that is all minus infinity gives zeros, and not NaN.
  kLog,
};

View Softmax(Builder& b, const View& x, const Dims& axes, SoftmaxKind kind = SoftmaxKind::kPlain);

// The reduced axes stay, with extent 1.
View LogSumExp(Builder& b, const View& x, const Dims& axes);

}  // namespace runir::prim
