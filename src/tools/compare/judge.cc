#include "src/tools/compare/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "runir/errors.h"
#include "runtime/float_format.h"
#include "src/tools/compare/op_census.h"
#include "src/tools/compare/printed.h"
#include "src/tools/compare/results.h"
#include "src/tools/compare/rounding.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

using JudgementKind = Judgement::Kind;

// Floats this near, in steps of f32 or f64, are the same without measuring. Two versions that mean
// the same and hold the same constants are far nearer once they are widened.
constexpr double kPlainlySameEpsilons = 32;

// A version that means the same may still round too badly: this many times worse than before, and
// by more than a pass that reorders a long sum would.
constexpr double kWorseRounding = 8;
constexpr double kReorderingShare = 1e-3;

// A lowering spells an op with constants of its own choosing. torch-mlir's GELU has sqrt(2 / pi) to
// three digits, which moves a transformer's f32 results by up to half of this.
constexpr double kLoweringShare = 4e-4;

// Zeros in place of a typical element are half off, so with more allowed than this they would pass.
constexpr double kMostTellingShare = 0.4;

// No order of f32 steps explains an error this large, unless the function is all rounding.
constexpr double kLeastSuspectShare = 1e-2;

// Integers that are computed from floats flip where a float lies at a boundary.
constexpr int64_t kMoreFlips = 4;
constexpr int64_t kElementsPerChanceFlip = 10'000;

bool Any(const ElementMask& mask) { return std::ranges::find(mask, true) != mask.end(); }

// Two tensors that stand for one output.
class OutputJudge {
 public:
  OutputJudge(const TrialRun& good, const TrialRun& bad, const OutputPair& pair,
              Judgement& judgement)
      : good_(good),
        bad_(bad),
        pair_(pair),
        judgement_(judgement),
        actual_(bad.Read(pair.bad)),
        expected_(WithIntegerTypeOf(actual_, good.Read(pair.good))),
        type_(expected_.type()) {}

  void Weigh(const ToleranceOverride& override) {
    if (HaveSameBits(actual_, expected_) || ExcusesOddity()) return;
    // In the LLVM dialect, nothing tells the type of no elements.
    if (actual_.shape() == expected_.shape() && actual_.element_count() == 0) return;
    if (actual_.shape() != expected_.shape() || actual_.type().is_float() != type_.is_float()) {
      return Reject({});
    }
    if (!type_.is_float()) return WeighSteps();

    const Yardstick plain(expected_);
    const double least = prim::IsRetyped(type_) ? LeastShare() : 0;
    disputed_ = plain.Beyond(least, actual_, expected_);
    ElementMask counted;
    if (is_probe()) {
      KeepFinite(expected_, counted);
      ExcuseExtremes(least);
    }
    judgement_.error = std::max(judgement_.error, plain.Distance(actual_, expected_, counted));

    if (const Tolerance asked = override ? override(type_, {-1, -1}) : Tolerance{-1, -1};
        asked.atol >= 0 || asked.rtol >= 0) {
      const bool is_whole = asked.atol >= 0 && asked.rtol >= 0;
      return HoldTo(is_whole ? asked : override(type_, MeasureTolerance(good_, pair_.good)));
    }
    if (!prim::IsRetyped(type_) || !prim::IsRetyped(actual_.type())) return WeighSteps();
    if (is_printed() && !ComputesFloats()) return HoldTo({});
    if (Any(disputed_)) WeighFloats(plain);
    if (!judgement_.differs()) WeighZeros();
  }

 private:
  bool is_probe() const { return good_.trial->is_probe(); }
  bool is_one_version() const { return good_.version == bad_.version; }
  bool is_printed() const { return pair_.good.kind == Output::Kind::kPrintedNumbers; }

  bool counts_non_finite() const { return good_.trial->oddity == made_up::Oddity::kNonFinite; }

  // What a pass may do to one result excuses no other.
  bool Allows(absl::FunctionRef<bool(const Latitude&, const Latitude&)> liberty) const {
    const FunctionVersion& good = *good_.version;
    const FunctionVersion& bad = *bad_.version;
    if (is_one_version() || !liberty(good.latitude(), bad.latitude())) return false;
    return pair_.good.kind != Output::Kind::kResult || pair_.bad.kind != Output::Kind::kResult ||
           !good.has_separate_results() || !bad.has_separate_results() ||
           liberty(good.LatitudeOf(pair_.good.index), bad.LatitudeOf(pair_.bad.index));
  }

  bool ExcusesOddity() const {
    return Allows([&](const Latitude& before, const Latitude& after) {
      return before.Excuses(good_.trial->oddity, after);
    });
  }

  bool ExcusesSignOfZero() const {
    return Allows([](const Latitude& before, const Latitude& after) {
      return before.ExcusesSignOfZero(after);
    });
  }

  bool ReplacesFunctions() const {
    return Allows([](const Latitude& before, const Latitude& after) {
      return before.LosesFunctionsIn(after);
    });
  }

  double LeastShare() const {
    if (good_.is_coarse)
      return std::max(AssumedShare(good_.version->function()),
                      is_printed() ? kPrintedPrecision : 0);
    if (is_printed()) return kPrintedPrecision;
    return kPlainlySameEpsilons * std::min(FormatOf(type_).epsilon(), FormatOf(kF32).epsilon());
  }

  bool ComputesFloats() const { return good_.In(kF64).observation().roundings.epsilon > 0; }

  // A probe drives functions to where they saturate or are undefined. There, a NaN says nothing,
  // unless the probe is of NaNs, and neither do the digits of what is all but zero.
  void ExcuseExtremes(double least) {
    const bool may_flip = counts_non_finite() && ExcusesSignOfZero();
    double largest = 0;
    for (int64_t position = 0; position < expected_.element_count(); ++position) {
      const double size = std::abs(expected_.GetDouble(position));
      if (std::isfinite(size)) largest = std::max(largest, std::min(size, 1.0));
    }
    for (int64_t position = 0; position < expected_.element_count(); ++position) {
      const double actual = actual_.GetDouble(position);
      const double expected = expected_.GetDouble(position);
      // (a + b) * c may be infinite where a * c + b * c is a NaN, and 1 / 0 has the zero's sign.
      const bool is_undefined =
          (std::isnan(expected) && (!counts_non_finite() || std::isinf(actual))) ||
          (std::isinf(expected) && (std::isnan(actual) || (may_flip && std::isinf(actual))));
      if (is_undefined || std::abs(actual - expected) <= least * largest) {
        disputed_[position] = false;
      }
    }
  }

  // Nor does an infinity that is only an overflow, which the widened run does not have.
  void ExcuseOverflows(const Tensor& exact) {
    for (int64_t position = 0; position < exact.element_count(); ++position) {
      const double expected = expected_.GetDouble(position);
      const double wide = exact.GetDouble(position);
      if (std::isnan(expected) && std::isnan(wide)) continue;
      if ((!std::isfinite(expected) || !std::isfinite(wide)) && expected != wide)
        disputed_[position] = false;
    }
  }

  // The user's tolerance, or one that is assumed.
  void HoldTo(Tolerance tolerance) {
    for (int64_t position = 0; position < actual_.element_count(); ++position) {
      if (is_probe() && !std::isfinite(expected_.GetDouble(position)) &&
          !(counts_non_finite() && disputed_[position]))
        continue;
      if (!api::ElementMatches(actual_, expected_, position, tolerance)) return Reject(tolerance);
    }
  }

  void WeighFloats(const Yardstick& plain) {
    const std::optional<Rounding> before = Rounding::Of(good_, pair_.good);
    if (before && is_probe()) ExcuseOverflows(before->exact());
    if (before && is_one_version()) return WeighEngines(*before);
    if (before && FormatOf(actual_.type()).epsilon() > FormatOf(type_).epsilon()) {
      return WeighNarrowedResult(*before);
    }
    const std::optional<Rounding> after = before ? Rounding::Of(bad_, pair_.bad) : std::nullopt;
    if (!after) {
      return HoldTo(plain.At(std::max(AssumedShare(good_.version->function()), LeastShare())));
    }
    if (!HasSameMeaning(*before, *after) || good_.trial->has_odd_floats()) return;
    WeighAccuracy(*before, *after);
    WeighMeantRounding(*before, *after);
  }

  // A zero that only rounding made, which the widened runs lack, may have either sign.
  void WeighZeros() {
    const auto are_opposite = [](const Tensor& a, const Tensor& b, int64_t position) {
      const double first = a.GetDouble(position);
      const double second = b.GetDouble(position);
      return first == 0 && second == 0 && std::signbit(first) != std::signbit(second);
    };
    if (is_one_version() || ExcusesSignOfZero()) return;
    for (int64_t position = 0; position < actual_.element_count(); ++position) {
      if (!are_opposite(actual_, expected_, position)) continue;
      const Tensor before = good_.In(kF64).Read(pair_.good);
      const Tensor after = bad_.In(kF64).Read(pair_.bad);
      if (!before.has_value() || !after.has_value() || before.shape() != actual_.shape() ||
          after.shape() != actual_.shape())
        return;
      if (!are_opposite(after, before, position)) continue;
      judgement_.has_equal_values = true;
      return Record({.explanation = fmt::format(
                         "the sign of a zero differs: element {} is {}, but should be {}", position,
                         actual_.GetDouble(position), expected_.GetDouble(position))});
    }
  }

  // Widening also takes out the rounding that a program means, as when it quantises, or splits a
  // number into a high and a low part. Then the versions agree only widened, which proves nothing.
  void WeighMeantRounding(const Rounding& before, const Rounding& after) {
    const double usual =
        std::max(kLeastSuspectShare, kWorseRounding * AssumedShare(good_.version->function()));
    const double exact = Allowance(before, 0);
    if (Distance(before, actual_, expected_) > usual) {
      Unsettle(fmt::format("{} is far off, but only through rounding, which may be meant",
                           pair_.Label()));
    } else if (before.roundings().epsilon > FormatOf(type_).epsilon() && before.Noise() > exact &&
               after.Noise() <= exact) {
      Unsettle(fmt::format("{} no longer passes through a narrower type, which may be meant",
                           pair_.Label()));
    } else if (!HaveSameRoundingModes(good_.version->function(), bad_.version->function())) {
      Unsettle(fmt::format("{} is rounded in another mode", pair_.Label()));
    }
  }

  double Distance(const Rounding& before, const Tensor& actual, const Tensor& expected) const {
    return before.yardstick().Distance(actual, expected, disputed_);
  }

  double Allowance(const Rounding& before, double noise) const {
    return std::max(before.Allowance(noise, type_), LeastShare());
  }

  // The JIT need not be near the interpreter, but about as near to the exact result.
  void WeighEngines(const Rounding& before) {
    const double error = Distance(before, actual_, before.exact());
    if (error <= Allowance(before, before.Noise())) return;
    const double allowed = Allowance(before, before.NoiseAsWritten());
    if (error > allowed)
      Reject(before.yardstick().At(allowed), actual_, before.exact(),
             "against the interpreter in f64, ");
  }

  void WeighNarrowedResult(const Rounding& before) {
    const double allowed = before.Allowance(before.NoiseIn(actual_.type()), actual_.type());
    if (Distance(before, actual_, expected_) > allowed)
      return Reject(before.yardstick().At(allowed));
    Unsettle(fmt::format("{} is now {}, so it can be compared no more finely than that",
                         pair_.Label(), actual_.type().ToString()));
  }

  // Widened, the two show a change of meaning that their own rounding would drown. But a constant
  // that a pass has folded was rounded for good, and may shift the result as any rounding does.
  bool HasSameMeaning(const Rounding& before, const Rounding& after) {
    const double change = Distance(before, after.exact(), before.exact());
    const double least = LeastShare();
    if (change <= least) return true;
    const double noise = Allowance(before, before.Noise());
    double allowed = noise;
    if (type_ == kF64) {
      if (change > noise && change < FormatOf(kF32).epsilon())
        allowed = Allowance(before, before.NoiseAsWritten());
    } else if (before.roundings().fixed == after.roundings().fixed) {
      allowed = std::max(least, noise * FormatOf(kF64).epsilon() / FormatOf(kF32).epsilon());
    } else if (!std::ranges::includes(before.roundings().fixed.numbers,
                                      after.roundings().fixed.numbers) &&
               ReplacesFunctions()) {
      allowed = std::max(noise, kLoweringShare);
    }
    if (change <= allowed) {
      if (allowed > kMostTellingShare) Unsettle(fmt::format("rounding drowns {}", pair_.Label()));
      return true;
    }
    if (const double shown = std::max(noise, allowed);
        Distance(before, actual_, expected_) > shown) {
      Reject(before.yardstick().At(shown));
    } else {
      Reject(before.yardstick().At(allowed), after.exact(), before.exact(),
             "with both widened to f64, ");
    }
    return false;
  }

  void WeighAccuracy(const Rounding& before, const Rounding& after) {
    const double error = Distance(before, actual_, after.exact());
    const FloatFormat& format = FormatOf(type_);
    const bool is_coarser =
        after.roundings().epsilon > std::max(before.roundings().epsilon, format.epsilon());
    const auto allowed_by = [&](double noise) {
      if (is_coarser) return std::max(noise, Allowance(before, 0));
      return std::max({kWorseRounding * noise, kReorderingShare, format.scaled_tolerance});
    };
    if (error <= allowed_by(before.Noise())) return;
    // Where the good version overflows too, the bad one is no worse.
    KeepFinite(expected_, disputed_);
    const double allowed = allowed_by(is_coarser ? before.Noise() : before.NoiseAsWritten());
    if (Distance(before, actual_, after.exact()) <= allowed) return;
    Reject(before.yardstick().At(allowed), actual_, after.exact(),
           "it means the same, but rounds far worse; against f64, ");
  }

  // Integers, and floats of up to 8 bits, which only a float at a boundary may change.
  void WeighSteps() {
    const auto count_unlike = [&](const Tensor& a, const Tensor& b, bool only_disputed) {
      const Tensor wanted = WithIntegerTypeOf(a, b);
      int64_t count = 0;
      for (int64_t position = 0; position < a.element_count(); ++position) {
        count += !api::ElementMatches(a, wanted, position, {}) &&
                 !(only_disputed && api::ElementMatches(actual_, expected_, position, {}));
      }
      return count;
    };
    if (actual_.type().bytes() != type_.bytes() && !type_.is_float()) return Reject({});
    const int64_t disputed = count_unlike(actual_, expected_, false);
    if (disputed == 0) return;
    const std::optional<Rounding> before = Rounding::Of(good_, pair_.good);
    if (!before || before->roundings().epsilon == 0) return Reject({});
    const int64_t flips = kMoreFlips * count_unlike(expected_, before->exact(), false) +
                          actual_.element_count() / kElementsPerChanceFlip;
    if (is_one_version()) return disputed > flips ? Reject({}) : void();
    const std::optional<Rounding> after = Rounding::Of(bad_, pair_.bad);
    if (!after) return Reject({});
    const bool has_same_constants = before->roundings().fixed == after->roundings().fixed;
    const bool is_coarser = after->roundings().epsilon > before->roundings().epsilon;
    if (count_unlike(after->exact(), before->exact(), true) > (has_same_constants ? 0 : flips) ||
        (is_coarser && disputed > flips)) {
      Reject({});
    }
  }

  void Reject(Tolerance tolerance) { Reject(tolerance, actual_, expected_, ""); }

  void Reject(Tolerance tolerance, const Tensor& actual, const Tensor& expected,
              std::string_view lead) {
    std::vector<ResultMismatch> found = CompareResults({actual}, {expected}, {tolerance});
    if (found.empty()) return;
    ResultMismatch& mismatch = found.front();
    mismatch.explanation.insert(0, lead);
    if (is_printed()) {
      const auto text = [&](const TrialRun& run) -> const std::string& {
        return run.observation().calls[pair_.good.call].effects.printed;
      };
      mismatch = {.explanation = ExplainPrinted(text(bad_), text(good_))};
    }
    Record(std::move(mismatch));
  }

  void Record(ResultMismatch mismatch) {
    mismatch.index = pair_.index;
    mismatch.name = pair_.name;
    judgement_.mismatches.push_back(std::move(mismatch));
    judgement_.wrong_outputs.push_back(pair_);
    judgement_.kind = JudgementKind::kDiffers;
  }

  void Unsettle(std::string reason) {
    if (judgement_.kind != JudgementKind::kSame) return;
    judgement_.kind = JudgementKind::kUnsettled;
    judgement_.reason = std::move(reason);
  }

  const TrialRun& good_;
  const TrialRun& bad_;
  const OutputPair& pair_;
  Judgement& judgement_;
  Tensor actual_;
  Tensor expected_;
  ElementType type_;
  ElementMask disputed_;  // The elements that are not plainly the same.
};

// Shapes that do not agree are found only as the ops run.
bool IsOwnFault(const absl::Status& status) {
  return absl::IsAborted(status) || absl::IsDeadlineExceeded(status) ||
         (absl::IsInvalidArgument(status) && PlaceOfError(status));
}

std::vector<OutputPair> UnlikeOutputs(const TrialRun& a, const TrialRun& b,
                                      std::vector<OutputPair> pairs) {
  std::erase_if(pairs, [&](const OutputPair& pair) {
    const Tensor first = a.Read(pair.good);
    const Tensor second = b.Read(pair.bad);
    return HaveSameBits(first, second) || Yardstick(first).Distance(second, first) == 0;
  });
  return pairs;
}

Judgement JudgeFills(const TrialRun& run, const TrialRun& other) {
  const OutputPairs outputs = PairOutputs(run, other);
  Judgement judgement = {.kind = JudgementKind::kDiffers,
                         .good = other,
                         .bad = run,
                         .wrong_outputs = UnlikeOutputs(run, other, outputs.pairs),
                         .reads_unset_memory = true};
  std::string what;
  if (!judgement.wrong_outputs.empty()) {
    what = judgement.wrong_outputs.front().Label();
  } else if (!outputs.difference.empty()) {
    what = "what it prints or returns";
  } else if (run.observation().calls.size() != other.observation().calls.size()) {
    what = "whether it ends well";
  } else {
    return {};
  }
  judgement.reason = what + " depends on memory that nothing wrote";
  return judgement;
}

}  // namespace

bool IsExcused(const Trial& trial, const FunctionVersion& good, const FunctionVersion& bad) {
  return good.latitude().Excuses(trial.oddity, bad.latitude()) &&
         !(trial.has_odd_floats() && good.has_separate_results() && bad.has_separate_results());
}

Judgement Judge(const TrialRun& good, const TrialRun& bad, const ToleranceOverride& override) {
  Judgement judgement = {.good = good, .bad = bad};
  const Observation& seen = bad.observation();
  const bool ends_early = seen.calls.size() < good.observation().calls.size();
  if (ends_early && !IsOwnFault(seen.end)) Check(seen.end);

  const OutputPairs outputs = PairOutputs(good, bad);
  for (const OutputPair& pair : outputs.pairs) {
    // Later calls would only repeat it.
    if (judgement.differs() && pair.good.call > judgement.wrong_outputs[0].good.call) break;
    OutputJudge(good, bad, pair, judgement).Weigh(override);
  }
  if (judgement.differs()) {
    judgement.reason = Describe(judgement.mismatches);
  } else if (good.version != bad.version &&
             good.version->latitude().Excuses(good.trial->oddity, bad.version->latitude())) {
    return judgement;  // The rest is no one result's, so any op may have caused it.
  } else if (!outputs.difference.empty()) {
    judgement.kind = JudgementKind::kDiffers;
    judgement.reason = outputs.difference;
  } else if (ends_early) {
    judgement.kind = JudgementKind::kDiffers;
    judgement.fault = seen.end;
    judgement.reason =
        absl::IsDeadlineExceeded(seen.end)
            ? fmt::format(
                  "it never ends: it was stopped after {:.0f} s, where {:.2g} s were enough before",
                  seen.seconds, good.observation().seconds)
            : Message(seen.end);
  } else if (!outputs.unpaired.empty()) {
    judgement.kind = JudgementKind::kUnsettled;
    judgement.reason = outputs.unpaired;
  }
  return judgement;
}

// The two infinities may both end as NaN, which zeros then do not.
Judgement JudgeUnsetMemory(const TrialRun& run) {
  TrialRun other = run.WithOtherFill();
  if (Judgement judgement = JudgeFills(run, other); judgement.differs()) return judgement;
  other.mode.unset_fill = prim::UnsetFill::kZero;
  return JudgeFills(run, other);
}

bool AreIdentical(const TrialRun& a, const TrialRun& b) {
  if (a.observation().calls.size() != b.observation().calls.size()) return false;
  const OutputPairs outputs = PairOutputs(a, b);
  return outputs.difference.empty() && outputs.unpaired.empty() &&
         UnlikeOutputs(a, b, outputs.pairs).empty();
}

}  // namespace runir::tools
