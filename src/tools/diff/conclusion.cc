#include "src/tools/diff/conclusion.h"

#include <algorithm>

#include "src/tools/diff/blame.h"
#include "src/tools/diff/explain.h"
#include "src/tools/diff/reproducer.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

// If the last good dump only repeats another, the lines to show are still its own.
std::optional<Divergence> DivergenceOf(const Difference& difference, const Subjects& subjects,
                                       const DiffOptions& settings) {
  const Judgement& judgement = difference.judgement;
  if (judgement.bad.version == nullptr || !difference.good) return std::nullopt;
  Divergence divergence = {judgement.reads_unset_memory ? judgement.bad : judgement.good,
                           judgement.bad};
  VersionPtr& good = divergence.good.version;
  if (judgement.reads_unset_memory ||
      (subjects.is_log() && good->program().dump() != subjects.dump(*difference.good).number)) {
    Try([&] { good = Transplant(*good, subjects.Load(*difference.good), settings); }).IgnoreError();
  }
  return good == judgement.bad.version ? std::nullopt : std::optional(divergence);
}

}  // namespace

void Summarise(const Findings& findings, Verdict& verdict) {
  using Status = Verdict::Status;
  const Finding& chief = *std::ranges::max_element(
      findings, {}, [](const Finding& each) { return each.outcome.kind; });
  const Outcome::Kind kind = chief.outcome.kind;
  const Judgement& judgement = chief.outcome.judgement;
  verdict.is_reference = kind == Outcome::Kind::kReference;
  verdict.status = kind == Outcome::Kind::kDiffers                        ? Status::kDiffers
                   : kind == Outcome::Kind::kSame || verdict.is_reference ? Status::kSame
                                                                          : Status::kSkipped;
  verdict.reason = judgement.reason;
  verdict.mismatches = judgement.mismatches;
  verdict.function =
      verdict.status != Status::kSame && findings.size() > 1 ? chief.function : verdict.dump.symbol;
  if (!verdict.mismatches.empty()) verdict.error = judgement.error;
  if (const TrialPtr& trial = judgement.bad.trial;
      trial != nullptr && !trial->made_up_inputs.empty()) {
    verdict.input_set = trial->set;
  }
  if (verdict.status != Status::kSame) return;
  for (const auto& [function, track, outcome, reached] : findings) {
    if (outcome.kind == Outcome::Kind::kSame) {
      verdict.error = std::max(verdict.error.value_or(0), outcome.judgement.error);
    } else if (outcome.kind == Outcome::Kind::kLeftOut) {
      verdict.reason = fmt::format("left out @{}: {}", function, outcome.judgement.reason);
    } else if (!verdict.is_reference && verdict.reason.empty()) {
      verdict.reason = fmt::format("@{} is new", function);
    }
  }
}

void ConcludeDifference(Difference difference, const Subjects& subjects,
                        const DiffOptions& settings, Diff& diff) {
  diff.first_difference = diff.verdicts[difference.bad].number;
  if (difference.good) diff.last_good = diff.verdicts[*difference.good].number;
  const std::optional<Divergence> divergence = DivergenceOf(difference, subjects, settings);
  if (divergence && !difference.judgement.reads_unset_memory)
    difference.judgement.good = divergence->good;
  Explain(difference.judgement, divergence, settings, diff);
  if (subjects.is_log()) diff.blame = BlamePass(diff);
  if (settings.extract_to.empty()) return;
  const absl::Status status = Try([&] {
    if (!divergence) FailInvalid("it needs a version that is right, and one that runs and is not");
    if (absl::IsDeadlineExceeded(difference.judgement.fault))
      FailInvalid("its test would never end");
    diff.extracted = WriteReproducer(*divergence, difference.calls, settings);
  });
  if (!status.ok()) diff.caveats.push_back("No case was extracted: " + Message(status));
}

void ConcludeAgreement(const std::list<Track>& tracks, const Coverage& coverage, Diff& diff) {
  const std::optional<int> unchecked = coverage.UncheckedFrom();
  const auto is_telling = [](const Track& track) { return track.baseline().weakness().empty(); };
  const auto reference = std::ranges::find(diff.verdicts, true, &Verdict::is_reference);
  const bool ends_unchecked = unchecked && std::ranges::any_of(tracks, is_telling) &&
                              reference - diff.verdicts.begin() < *unchecked;
  const bool has_compared = std::ranges::any_of(diff.verdicts, [](const Verdict& verdict) {
    return verdict.status == Verdict::Status::kSame && !verdict.is_reference;
  });
  if (has_compared || ends_unchecked) {
    if (unchecked) diff.unchecked_from = diff.verdicts[*unchecked].number;
    return;
  }
  const char* noun = diff.kind == Diff::Kind::kLog ? "dump" : "file";
  diff.shows_nothing = tracks.empty() ? fmt::format("no {} can run", noun)
                       : !is_telling(tracks.front())
                           ? tracks.front().baseline().weakness()
                           : fmt::format("no function runs in more than one {}", noun);
}

}  // namespace runir::tools
