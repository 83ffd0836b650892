#include "src/tools/compare/rounding.h"

#include <algorithm>

#include "runtime/float_format.h"
#include "src/tools/compare/op_census.h"

namespace runir::tools {
namespace {

// Two runs' errors add, and another order of the same steps may round some times worse. The largest
// of a few errors says less about the next run's than the largest of many.
constexpr double kNoiseFactor = 4;
constexpr double kNoiseFactorOfFew = 16;
constexpr int64_t kFewElements = 32;

// Even an exact run leaves room for the approximations that compilers put in place of functions
// such as tanh. For a 16-bit float, those are far below its last bit.
constexpr double kLeastEpsilons = 100;
constexpr double kLeastEpsilonsOfNarrowFloat = 2;

}  // namespace

std::optional<Rounding> Rounding::Of(const TrialRun& run, const Output& output) {
  const Tensor exact = run.In(kF64).Read(output);
  if (!exact.has_value() || exact.shape() != run.Read(output).shape()) return std::nullopt;
  return Rounding(run, output, exact);
}

Rounding::Rounding(TrialRun run, Output output, Tensor exact)
    : run_(std::move(run)),
      output_(std::move(output)),
      exact_(std::move(exact)),
      yardstick_(exact_, run_.Read(output_)) {}

const prim::Roundings& Rounding::roundings() const { return run_.In(kF64).observation().roundings; }

double Rounding::ErrorOf(const TrialRun& run) const {
  const Tensor rounded = run.Read(output_);
  if (!rounded.has_value() || rounded.shape() != exact_.shape()) return 0;
  ElementMask finite;
  KeepFinite(exact_, finite);
  KeepFinite(rounded, finite);
  return yardstick_.Distance(rounded, exact_, finite);
}

double Rounding::NoiseOn(Engine engine) const {
  const double error = ErrorOf(run_.On(engine));
  if (run_.Read(output_).type() != kF64) return error;
  const double scale = FormatOf(kF64).epsilon() / FormatOf(kF32).epsilon();
  return std::max(error, scale * std::min(ErrorOf(run_.On(engine).In(kF32)), 1.0));
}

double Rounding::Noise() const { return NoiseOn(run_.mode.engine); }

double Rounding::NoiseAsWritten() const {
  const bool is_f32 = run_.Read(output_).type() == kF32;
  return std::max(Noise(), is_f32 ? ErrorOf(run_.In(kF32).On(Engine::kInterpreter))
                                  : NoiseOn(Engine::kInterpreter));
}

double Rounding::NoiseIn(ElementType type) const { return ErrorOf(run_.In(type)); }

double Rounding::Allowance(double noise, ElementType type) const {
  const double epsilons = IsNarrowFloat(type) ? kLeastEpsilonsOfNarrowFloat : kLeastEpsilons;
  const double factor = exact_.element_count() < kFewElements ? kNoiseFactorOfFew : kNoiseFactor;
  return std::max(epsilons * FormatOf(type).epsilon(), factor * noise);
}

Tolerance MeasureTolerance(const TrialRun& run, const Output& output) {
  const Tensor result = run.Read(output);
  if (!result.has_value() || !prim::IsRetyped(result.type())) return {};
  const std::optional<Rounding> rounding = Rounding::Of(run, output);
  const double assumed = AssumedShare(run.version->function());
  if (!rounding) return Yardstick(result).At(assumed);
  // Rounding that is the same on both engines may be meant, as in x + 2^23 - 2^23, or may spoil
  // only a few elements. So it widens nothing beyond the usual.
  const Tensor interpreted = run.On(Engine::kInterpreter).Read(output);
  const double between =
      rounding->yardstick().Distance(run.On(Engine::kJit).Read(output), interpreted);
  const double most = std::max(assumed, rounding->Allowance(between, result.type()));
  return rounding->yardstick().At(
      std::min(most, rounding->Allowance(rounding->NoiseAsWritten(), result.type())));
}

}  // namespace runir::tools
