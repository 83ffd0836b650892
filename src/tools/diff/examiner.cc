#include "src/tools/diff/examiner.h"

#include <algorithm>

#include "runir/errors.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/api/function_choice.h"
#include "src/api/loaded_program.h"
#include "src/tools/diff/conclusion.h"
#include "src/tools/diff/entry_points.h"
#include "src/tools/diff/levels.h"
#include "src/tools/graph.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

Findings WholeDump(Outcome::Kind kind, std::string reason) {
  return {{.outcome = Outcome::Of(kind, std::move(reason))}};
}

bool HasMadeUpIntegers(const CallData& call) {
  return std::ranges::any_of(call.made_up_inputs,
                             [&](int index) { return call.inputs[index].type().is_integer(); });
}

bool HasRun(const Finding& finding) {
  return finding.outcome.is_accepted() || finding.outcome.kind == Outcome::Kind::kDiffers;
}

}  // namespace

Track* Examiner::TrackNamed(std::string_view name) const {
  const auto named = names_.find(name);
  return named != names_.end() ? named->second : nullptr;
}

// The parts of a module that is below the levels that run are not even parsed.
Findings Examiner::Examine(int subject) {
  if (subjects_.ExecutableOf(subject).empty()) dispatches_.Forget();
  const bool is_whole = subjects_.SymbolOf(subject).empty() && !subjects_.dump(subject).is_fragment;
  std::string_view level = is_whole ? "" : module_level_;
  Findings findings;
  if (level.empty()) {
    findings = ExamineAlone(subject);
    if (std::ranges::none_of(findings, HasRun))
      level = UnrunLevelOf(subjects_.document(subject), subjects_.dump(subject).number);
  }
  if (is_whole) module_level_ = level;
  if (findings.empty()) return WholeDump(Outcome::Kind::kSkipped, std::string(level));
  for (Finding& finding : findings) {
    if (!level.empty()) finding.outcome.judgement.reason = level;
  }
  return findings;
}

Findings Examiner::ExamineAlone(int subject) {
  const std::string executable = subjects_.ExecutableOf(subject);
  if (executable.empty() || subjects_.dump(subject).is_cut) return ExamineWhole(subject);
  std::optional<Findings> findings;
  Try([&] {
    findings = dispatches_.Recall(executable, [&] { return subjects_.LoadExecutable(subject); });
  }).IgnoreError();
  if (findings) {
    last_valid_ = subject;
    return *std::move(findings);
  }
  findings = ExamineWhole(subject);
  dispatches_.Remember(executable, *findings);
  return *std::move(findings);
}

Findings Examiner::ExamineWhole(int subject) {
  const DumpInfo& dump = subjects_.dump(subject);
  const bool is_last = dump.number == subjects_.document(subject).dump_count();
  const auto cut = [&] {
    return WholeDump(
        subjects_.is_log() && is_last ? Outcome::Kind::kIrrelevant : Outcome::Kind::kSkipped,
        "it is cut short");
  };
  if (subjects_.is_log() && dump.is_cut) return cut();
  std::optional<Program> program;
  absl::Status status = Try([&] { program = subjects_.Load(subject); });
  if (IsInvalidIr(status) && last_valid_) return Invalid(subject, status);
  last_valid_ = status.ok() ? std::optional(subject) : std::nullopt;
  if (!status.ok()) return WholeDump(Outcome::Kind::kSkipped, Message(status));
  if (api::Access::ModuleOf(*program).is_cut() && (subjects_.is_log() || dump.is_cut)) return cut();

  Findings findings;
  status = Try([&] { findings = ExamineProgram(subject, *program); });
  return status.ok() ? findings : WholeDump(Outcome::Kind::kSkipped, Message(status));
}

Findings Examiner::Invalid(int subject, const absl::Status& status) {
  Findings findings = WholeDump(Outcome::Kind::kDiffers, "it is invalid:\n" + Message(status));
  Offer({last_valid_, subject, findings[0].outcome.judgement});
  return findings;
}

Findings Examiner::ExamineProgram(int subject, const Program& program) {
  const analysis::ModuleFacts& facts = api::Access::FactsOf(program);
  const DumpInfo& dump = subjects_.dump(subject);
  const std::string& wanted = settings_.requests.back().function;
  if (!wanted.empty() && !subjects_.SymbolOf(subject).empty() &&
      facts.module().FindFunction(wanted) == nullptr) {
    return WholeDump(Outcome::Kind::kIrrelevant,
                     fmt::format("it shows nothing that @{} runs", wanted));
  }
  FunctionList entries = wanted.empty()
                             ? EntryPoints(facts)
                             : FunctionList{&api::ChooseFunction(facts.module(), wanted)};
  if (entries.empty()) FailInvalid("it defines no function to run");
  if (subjects_.is_log()) {
    if (entries[0]->is_fragment) {
      return WholeDump(dump.pass.empty() ? Outcome::Kind::kIrrelevant : Outcome::Kind::kSkipped,
                       "it is only a fragment");
    }
    const std::string_view name = entries[0]->name;
    const ir::TextRange range = api::Access::RangeOf(subjects_.document(subject), dump.number);
    // What each function gives an executable is kept for its later dumps.
    if (subjects_.ExecutableOf(subject).empty())
      std::erase_if(entries, [&](auto* entry) { return !RunsTextIn(facts, *entry, range); });
    if (entries.empty())
      return WholeDump(Outcome::Kind::kIrrelevant,
                       fmt::format("it shows nothing that @{} runs", name));
  }
  if (subjects_.LacksRealWeights(program))
    FailInvalid("it lacks the data of some weights, which are real in other dumps");

  Findings findings;
  for (const ir::Function* entry : entries) {
    Finding& finding = findings.emplace_back(
        Finding{std::string(entry->name), TrackOf(subject, facts, *entry, entries.size() == 1)});
    for (const ir::Function* reached : analysis::FunctionsReached(facts, *entry))
      finding.reached.emplace_back(reached->name);
    finding.outcome = finding.track != nullptr ? Compare(subject, program, *entry, *finding.track)
                                               : Start(subject, program, finding);
  }
  return findings;
}

// Passes rename a function, or wrap it in another that then takes its place.
Track* Examiner::TrackOf(int subject, const analysis::ModuleFacts& facts,
                         const ir::Function& function, bool is_alone) {
  if (Track* named = TrackNamed(function.name)) return named;
  if (!is_alone) return nullptr;
  if (const ir::Function* wrapped = WrappedBy(facts, function)) {
    if (Track* inner = TrackNamed(wrapped->name)) return inner;
  }
  return tracks_.size() == 1 && IsGone(subject, facts.module(), tracks_.front().name())
             ? &tracks_.front()
             : nullptr;
}

// A dump of one function lacks the others too, but the same pass or a later one shows them.
bool Examiner::IsGone(int subject, const ir::Module& module, const std::string& name) const {
  if (!subjects_.is_log()) return true;
  const DumpInfo& dump = subjects_.dump(subject);
  if (dump.pass.empty() || dump.pass == subjects_.dump(subject - 1).pass) return false;
  const Document& log = subjects_.document(subject);
  return module.FindFunction(name) == nullptr &&
         !Mentions(log, fmt::format("@{}(", name),
                   {api::Access::RangeOf(log, dump.number).begin, INT64_MAX});
}

Outcome Examiner::Start(int subject, const Program& program, Finding& finding) {
  const absl::Status status = Try([&] {
    tracks_.emplace_back(Take(program.GetFunction(finding.function)), subject, settings_,
                         patience_);
  });
  if (absl::IsAborted(status)) early_faults_.emplace_back(subject, finding.function);
  if (!status.ok()) return Outcome::Of(Outcome::Kind::kLeftOut, Message(status));
  const Baseline& baseline = tracks_.back().baseline();
  if (baseline.flaw().differs()) {
    Outcome outcome = {Outcome::Kind::kDiffers, baseline.flaw()};
    tracks_.pop_back();
    // A helper, or a function that the compiler has made, may give lanes that its callers ignore.
    const bool is_program = tracks_.empty() || tracks_.front().last_good() == subject;
    if (!is_program || !outcome.judgement.bad.version->info().is_public) {
      return Outcome::Of(Outcome::Kind::kLeftOut, outcome.judgement.reason);
    }
    Offer({std::nullopt, subject, outcome.judgement});
    return outcome;
  }
  finding.track = names_[finding.function] = &tracks_.back();
  return Outcome::Of(
      baseline.weakness().empty() ? Outcome::Kind::kReference : Outcome::Kind::kLeftOut,
      baseline.weakness());
}

Outcome Examiner::Compare(int subject, const Program& program, const ir::Function& entry,
                          Track& track) {
  const absl::StatusOr<Function> function = program.GetFunction(entry.name);
  // A dump of one function may call others that the log has not shown.
  const bool is_invalid =
      absl::IsInvalidArgument(function.status()) &&
      !api::Access::StateOf(program).lowering().FindProblems(&entry).empty() &&
      (subjects_.SymbolOf(subject).empty() || subjects_.NamesMissingSymbol(subject, program));
  const std::string old_name = track.name();
  Outcome outcome =
      Outcome::Of(Outcome::Kind::kDiffers, "it is invalid:\n" + Message(function.status()));
  if (!is_invalid) {
    if (subjects_.HasStrippedAsserts(subject)) track.AllowDroppedAsserts();
    const absl::Status status = Try([&] { outcome = track.Compare(Take(function), subject); });
    if (!status.ok()) return Outcome::Of(Outcome::Kind::kSkipped, Message(status));
  }
  if (old_name != track.name()) names_.erase(old_name);
  names_[std::string(entry.name)] = &track;
  const std::string& weakness = track.baseline().weakness();
  if (outcome.kind == Outcome::Kind::kSame && !weakness.empty())
    return Outcome::Of(Outcome::Kind::kLeftOut, weakness);
  if (outcome.kind == Outcome::Kind::kDiffers)
    Offer({LastGoodBefore(subject, track), subject, outcome.judgement});
  return outcome;
}

// The dumps of other executables have no bearing on one's own.
std::optional<int> Examiner::LastGoodBefore(int subject, const Track& track) const {
  const std::string executable = subjects_.ExecutableOf(subject);
  std::optional<int> last;
  for (const std::string& name : {executable, std::string()}) {
    const auto same = last_same_.find(name);
    if (!executable.empty() && same != last_same_.end()) last = std::max(last, {same->second});
  }
  return last || track.last_good() >= subject ? last : track.last_good();
}

void Examiner::Offer(Difference difference) {
  if (first_ && first_->bad <= difference.bad) return;
  difference.calls = dispatches_.CallsOf(subjects_.ExecutableOf(difference.bad));
  first_ = std::move(difference);
}

void Examiner::RetryEarlyFaults(std::vector<Verdict>& verdicts) {
  for (const auto& [subject, name] : early_faults_) {
    const Track* named = TrackNamed(name);
    if (named == nullptr && tracks_.size() != 1) continue;
    Track track = named != nullptr ? *named : tracks_.front();
    Verdict& verdict = verdicts[subject];
    if (HasMadeUpIntegers(track.baseline().data())) {
      verdict.reason =
          "it faults, perhaps because the made-up integers do not suit it: " + verdict.reason;
      continue;
    }
    Outcome outcome;
    Try([&] {
      outcome = track.Compare(Take(subjects_.Load(subject).GetFunction(name)), subject);
    }).IgnoreError();
    if (outcome.kind != Outcome::Kind::kDiffers) continue;
    Offer({std::nullopt, subject, outcome.judgement});
    Summarise({{name, nullptr, outcome}}, verdict);
  }
}

}  // namespace runir::tools
