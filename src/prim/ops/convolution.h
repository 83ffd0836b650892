// Convolutions, each as one contraction over sliding windows. Images are [N, C, spatial...]:
// permute those of another layout, which moves no data.
#pragma once

#include <optional>

#include "src/prim/builder.h"
#include "src/prim/ops/window.h"

namespace runir::prim {

struct Convolution {
  Window window;
  int64_t groups = 1;
  ElementType type;  // The results are in its ComputeType.
};

// `weight` is [F, C / groups, kernel...], and `bias` is [F]. Gives [N, F, extents...], where the
// extents are usually Window::Counts.
View Convolve(Builder& b, const View& input, const View& weight, const std::optional<View>& bias,
              const Convolution& convolution, const Dims& extents);

// Its adjoint, which spreads the input out by the strides. `weight` is [C, F / groups, kernel...].
View ConvolveTransposed(Builder& b, const View& input, const View& weight,
                        const std::optional<View>& bias, const Convolution& convolution,
                        const Dims& extents);

// For a convolution that reads `wide` and gives `narrow`, or is the transpose of one.
View WeightGradient(Builder& b, const View& wide, const View& narrow,
                    const Convolution& convolution);

}  // namespace runir::prim
