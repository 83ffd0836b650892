#include "src/tools/diff/track.h"

#include "src/tools/status.h"

namespace runir::tools {

Track::Track(const Function& function, int subject, const DiffOptions& settings, Patience& patience)
    : settings_(&settings),
      patience_(&patience),
      lineage_(Start(WithOwnWeights(function, settings), subject)) {}

Track::Lineage Track::Start(WeightedVersion version, int subject) const {
  Baseline baseline(version.version, *settings_, *patience_,
                    FasterEngineOf(version.version->function()));
  return {std::move(version), std::move(baseline), subject};
}

Outcome Track::StartAnew(WeightedVersion version, int subject, const std::string& reason) {
  std::optional<Lineage> next;
  if (!Try([&] { next = Start(std::move(version), subject); }).ok()) {
    return Outcome::Of(Outcome::Kind::kSkipped, reason);
  }
  if (next->baseline.flaw().differs()) return {Outcome::Kind::kDiffers, next->baseline.flaw()};
  next->broken_at = lineage_.broken_at.value_or(subject);
  lineage_ = *std::move(next);
  return Outcome::Of(Outcome::Kind::kUnsettled, reason);
}

Outcome Track::Compare(const Function& function, int subject) {
  using Agreement = made_up::Reading::Agreement;
  const FunctionVersion signature(function, {});
  if (earlier_ && earlier_->baseline.FitTo(signature).ok())
    lineage_ = *std::exchange(earlier_, std::nullopt);
  if (const absl::Status fit = lineage_.baseline.FitTo(signature); !fit.ok()) {
    if (!earlier_) earlier_ = lineage_;
    return StartAnew(WithOwnWeights(function, *settings_), subject, Message(fit));
  }

  const Inheritance inheritance(lineage_.good, function, *settings_);
  const Engine engine = FasterEngineOf(function);
  std::optional<WeightedVersion> likeliest;
  Judgement difference;
  for (const made_up::Reading& reading : inheritance.readings()) {
    WeightedVersion version = inheritance.Apply(reading);
    Judgement judgement = lineage_.baseline.Judge(version.version, engine);
    if (judgement.differs()) {
      if (judgement.reads_unset_memory || absl::IsDeadlineExceeded(judgement.fault)) {
        return {Outcome::Kind::kDiffers, std::move(judgement)};
      }
      if (likeliest) continue;
      likeliest = std::move(version);
      difference = std::move(judgement);
    } else if (judgement.kind == Judgement::Kind::kUnsettled) {
      return StartAnew(std::move(version), subject, judgement.reason);
    } else if (reading.agreement == Agreement::kIsSameness) {
      lineage_.baseline.Accept(version.version, engine);
      lineage_.good = std::move(version);
      lineage_.last_good = subject;
      return {Outcome::Kind::kSame, {.error = judgement.error}};
    } else if (reading.agreement == Agreement::kShowsSwap) {
      difference.reason += made_up::kChangedPlaces;
      return {Outcome::Kind::kDiffers, std::move(difference)};
    } else {
      return StartAnew(std::move(version), subject, made_up::kMovedOnPurpose);
    }
  }
  if (const std::string doubt = inheritance.Doubt(); !doubt.empty())
    return StartAnew(*std::move(likeliest), subject, doubt);
  return {Outcome::Kind::kDiffers, std::move(difference)};
}

}  // namespace runir::tools
