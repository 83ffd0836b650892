#include "runir/diff.h"

#include "src/tools/diff/conclusion.h"
#include "src/tools/diff/repeats.h"
#include "src/tools/invocation.h"
#include "src/tools/staged_folder.h"

namespace runir::tools {
namespace {

// A module of a thousand functions would otherwise bury its table under their notes.
constexpr size_t kMostFunctionsNoted = 3;

class Differ {
 public:
  Differ(Subjects subjects, const DiffOptions& settings)
      : subjects_(std::move(subjects)),
        settings_(settings),
        examiner_(subjects_, settings),
        repeats_(subjects_, examiner_),
        diff_{subjects_.is_log() ? Diff::Kind::kLog : Diff::Kind::kFiles} {}

  Diff Run() {
    if (!settings_.extract_to.empty()) RequireNoFiles(settings_.extract_to);
    for (int subject = 0; subject < subjects_.size(); ++subject) {
      Visit(subject);
      if (settings_.on_progress) settings_.on_progress(subject + 1, subjects_.size());
    }
    examiner_.RetryEarlyFaults(diff_.verdicts);
    for (const Track& track : examiner_.tracks()) {
      if (diff_.calls.size() < kMostFunctionsNoted) {
        for (const std::string& note : track.baseline().notes()) Note(settings_.options, note);
      }
      diff_.calls.push_back(track.baseline().data());
    }
    const std::optional<Difference>& first = examiner_.first_difference();
    first ? ConcludeDifference(*first, subjects_, settings_, diff_)
          : ConcludeAgreement(examiner_.tracks(), coverage_, diff_);
    return std::move(diff_);
  }

 private:
  void Visit(int subject) {
    const DumpInfo& dump = subjects_.dump(subject);
    Verdict& verdict = diff_.verdicts.emplace_back(Verdict{
        subjects_.is_log() ? dump.number : subject + 1, subjects_.document(subject).name(), dump});
    const std::string& symbol = subjects_.SymbolOf(subject);
    const std::string executable = subjects_.ExecutableOf(subject);
    const std::optional<Repeats::Latest> repeated = repeats_.Find(subject);
    Findings findings = repeated ? Repeat(subject, *repeated) : examiner_.Examine(subject);
    if (!executable.empty()) {
      if (!repeated) coverage_.AccountExecutable(subject, executable, findings);
    } else if (!repeated || symbol.empty()) {
      // One function's text says nothing of the others, which may have changed since it was run.
      for (Track* gone : coverage_.Account(subject, symbol, findings)) {
        findings.push_back({gone->name(), gone,
                            Outcome::Of(Outcome::Kind::kSkipped, "the public function is gone")});
      }
    }
    Summarise(findings, verdict);
    const bool is_same = verdict.status == Verdict::Status::kSame;
    if (is_same) examiner_.NoteSame(subject);
    repeats_.Remember(subject, std::move(findings), repeated.has_value(), is_same);
  }

  Findings Repeat(int subject, const Repeats::Latest& latest) {
    if (latest.is_valid) examiner_.NoteValid(subject);
    Findings findings = latest.findings;
    for (Finding& finding : findings) {
      if (!finding.outcome.is_accepted() || finding.track == nullptr) continue;
      finding.outcome = {Outcome::Kind::kSame};
      if (subjects_.SymbolOf(subject).empty() || coverage_.IsChecked(*finding.track))
        finding.track->Repeat(subject);
    }
    return findings;
  }

  Subjects subjects_;
  const DiffOptions& settings_;
  Examiner examiner_;
  Repeats repeats_;
  Coverage coverage_;
  Diff diff_;
};

DiffOptions SettingsFor(DiffOptions options) {
  options.options.allow_random_ops = false;  // A right lowering draws other numbers.
  return WithPool(std::move(options));
}

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<Diff> DiffLog(const Document& log, const DiffOptions& options) {
  return tools::Attempt([&] {
    const DiffOptions settings = tools::SettingsFor(options);
    return tools::Differ(tools::Subjects::OfLog(log, settings), settings).Run();
  });
}

absl::StatusOr<Diff> DiffFiles(const Document& first, const Document& second,
                               const DiffOptions& options) {
  return tools::Attempt([&] {
    const DiffOptions settings = tools::SettingsFor(options);
    return tools::Differ(tools::Subjects::OfFiles(first, second, settings), settings).Run();
  });
}

}  // namespace runir
