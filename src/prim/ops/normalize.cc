#include "src/prim/ops/normalize.h"

#include "src/prim/ops/constants.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/views.h"

namespace runir::prim {

View InverseDeviation(Builder& b, const View& variance, const Scalar& epsilon) {
  const ElementType type = ComputeType(variance.type);
  return Compute(b, {variance}, type, [&](Scalars e) { return Rsqrt(e[0] + Cast(epsilon, type)); });
}

Moments MeasureMoments(Builder& b, const View& x, const Dims& axes, const Scalar& epsilon,
                       bool centers) {
  Moments moments;
  Views inputs = {x};
  if (centers) {
    moments.mean = Mean(b, x, axes);
    inputs.push_back(*moments.mean);
  }
  moments.variance =
      MeanOf(b, inputs, axes, [&](Scalars e) { return Square(centers ? e[0] - e[1] : e[0]); });
  moments.rstd = InverseDeviation(b, moments.variance, epsilon);
  return moments;
}

View Normalize(Builder& b, const View& x, const std::optional<View>& mean, const View& rstd,
               const GainAndBias& affine, ElementType type) {
  Views inputs = {x};
  for (const std::optional<View>& input : {mean, std::optional(rstd), affine.gain, affine.bias}) {
    if (input) inputs.push_back(Broadcast(*input, x.shape()));
  }
  return Compute(b, inputs, type, [&](Scalars e) {
    size_t next = 1;
    Scalar y = mean ? e[0] - e[next++] : e[0];
    y = y * e[next++];
    if (affine.gain && affine.bias) return MultiplyAdd(y, e[next], e[next + 1]);
    return affine.gain ? y * e[next] : affine.bias ? y + e[next] : y;
  });
}

View NormalizeByConstants(Builder& b, const View& x, const View& mean, const View& variance,
                          const Scalar& epsilon, const GainAndBias& affine) {
  const ElementType type = ComputeType(x.type);
  View scale = InverseDeviation(b, To(b, variance, type), epsilon);
  if (affine.gain)
    scale = Compute(b, {scale, *affine.gain}, type, [](Scalars e) { return e[0] * e[1]; });
  const View shift = Compute(b, {affine.bias.value_or(Zeros(b, type, {})), mean, scale}, type,
                             [](Scalars e) { return e[0] - e[1] * e[2]; });
  return Compute(b, {x, scale, shift}, x.type,
                 [](Scalars e) { return MultiplyAdd(e[0], e[1], e[2]); });
}

}  // namespace runir::prim
