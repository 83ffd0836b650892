// Layer, group, instance, batch and RMS norms, which differ only in their axes.
#pragma once

#include <optional>

#include "src/prim/builder.h"

namespace runir::prim {

// What follows the scaling to a variance of 1. Each broadcasts against the input.
struct GainAndBias {
  std::optional<View> gain;
  std::optional<View> bias;
};

// These are in the input's ComputeType, and keep the measured axes with extent 1.
struct Moments {
  std::optional<View> mean;  // An RMS norm has none,
  View variance;             // and then this is the mean square.
  View rstd;                 // 1 / sqrt(variance + epsilon)
};

View InverseDeviation(Builder& b, const View& variance, const Scalar& epsilon);

// Without `centers`, those of an RMS norm.
Moments MeasureMoments(Builder& b, const View& x, const Dims& axes, const Scalar& epsilon,
                       bool centers = true);

// (x - mean) * rstd * gain + bias, without the parts that are absent.
View Normalize(Builder& b, const View& x, const std::optional<View>& mean, const View& rstd,
               const GainAndBias& affine, ElementType type);

// The same for statistics that do not come from `x`, in its type. It takes one multiplication and
// one addition for each element, which can fold into a convolution.
View NormalizeByConstants(Builder& b, const View& x, const View& mean, const View& variance,
                          const Scalar& epsilon, const GainAndBias& affine);

}  // namespace runir::prim
