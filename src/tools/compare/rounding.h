// How much of a result is rounding, as a run with all its floats widened to f64 shows.
#pragma once

#include <optional>

#include "src/tools/compare/version.h"
#include "src/tools/compare/yardstick.h"

namespace runir::tools {

// Errors here are shares, as a Yardstick gives them.
class Rounding {
 public:
  // Nothing if the widened run fails, or gives another shape.
  static std::optional<Rounding> Of(const TrialRun& run, const Output& output);

  const Tensor& exact() const { return exact_; }
  const Yardstick& yardstick() const { return yardstick_; }
  const prim::Roundings& roundings() const;

  // The run's own error. An f64 result's is that of the same run in f32, scaled down.
  double Noise() const;
  // The same, or the error of the ops as they are written if that is larger: the JIT sums in lanes,
  // and a torch op in a wider type, which hides the rounding that another order would have.
  double NoiseAsWritten() const;
  // The error of the run with all its floats in `type`.
  double NoiseIn(ElementType type) const;

  // How far another run may lie from one with that noise.
  double Allowance(double noise, ElementType type) const;

 private:
  Rounding(TrialRun run, Output output, Tensor exact);

  double ErrorOf(const TrialRun& run) const;
  double NoiseOn(Engine engine) const;

  TrialRun run_;
  Output output_;
  Tensor exact_;
  Yardstick yardstick_;
};

// What a float result of a run may differ by on the other engine, or in another lowering.
Tolerance MeasureTolerance(const TrialRun& run, const Output& output);

}  // namespace runir::tools
