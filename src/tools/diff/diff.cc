#include "runir/diff.h"

#include <algorithm>
#include <list>

#include "runir/errors.h"
#include "runir/tensor_io.h"
#include "src/analysis/constants.h"
#include "src/api/access.h"
#include "src/tools/compare/baseline.h"
#include "src/tools/diff/blame.h"
#include "src/tools/diff/culprit.h"
#include "src/tools/diff/entry_points.h"
#include "src/tools/diff/new_step.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

using Status = Verdict::Status;

// One function, through the versions.
struct Track {
  // Where it ran, and under which name.
  struct Run {
    int subject = 0;
    std::string function;
  };

  Baseline baseline;
  std::string name;  // Its latest.
  Run last_good;
};

// What became of one function in one version.
struct Outcome {
  // The one that comes last here speaks for the version.
  enum class Kind : uint8_t { kLeftOut, kReference, kSame, kSkipped, kDiffers };

  Kind kind = Kind::kLeftOut;
  std::string reason;
  Baseline::Judgement judgement;
};

struct Difference {
  const Track* track = nullptr;
  Track::Run good;
  Track::Run bad;
  absl::Status fault;
};

// Only the deadline ends the whole comparison.
absl::Status Try(absl::FunctionRef<void()> body) {
  absl::Status status = Attempt(body);
  if (absl::IsDeadlineExceeded(status) || absl::IsCancelled(status)) Check(status);
  return status;
}

ir::TextRange RangeOf(const Document& document, int number) {
  const parser::Document& text = api::Access::DocumentOf(document);
  const std::span<const parser::Dump> dumps = text.dumps();
  return {dumps[number - 1].offset,
          number < std::ssize(dumps) ? dumps[number].offset : std::ssize(text.source().text())};
}

std::vector<std::string> SizesOf(const std::vector<ConstantInfo>& constants) {
  std::vector<std::string> sizes;
  for (const ConstantInfo& constant : constants) {
    const Tensor like = ParseTensorType(constant.type).value_or(Tensor());
    sizes.push_back(fmt::format("{}x{}", like.element_count(), like.type().signless().ToString()));
  }
  std::ranges::sort(sizes);
  return sizes;
}

bool HasMadeUpIntegers(const CallData& call) {
  return std::ranges::any_of(call.made_up_inputs,
                             [&](int index) { return call.inputs[index].type().is_integer(); });
}

bool LacksWeights(const Program& program) {
  return std::ranges::any_of(EntryPoints(api::Access::FactsOf(program)), [&](auto* entry) {
    const absl::StatusOr<Function> function = program.GetFunction(entry->name);
    return function.ok() && !function->made_up_constants().empty();
  });
}

bool UsesResources(const ir::Module& module) {
  bool uses = false;
  ir::Walk(module.root(),
           [&uses](const ir::Op& op) { uses = uses || analysis::NamesResource(op); });
  return uses;
}

class Differ {
 public:
  Differ(Diff::Kind kind, std::vector<Subject> subjects, const DiffOptions& settings)
      : is_log_(kind == Diff::Kind::kLog),
        subjects_(std::move(subjects)),
        settings_(WithPool(settings)),
        diff_{kind} {}

  Diff Run() {
    for (int index = 0; index < std::ssize(subjects_); ++index) {
      Visit(index);
      if (settings_.on_progress) settings_.on_progress(index + 1, std::ssize(subjects_));
    }
    RetryEarlyFaults();
    for (const Track& track : tracks_) diff_.calls.push_back(track.baseline.data());
    first_ ? Explain(*first_) : CheckThatSomethingShows();
    if (is_log_) diff_.blame = BlamePass(diff_);
    return std::move(diff_);
  }

 private:
  void Visit(int index) {
    Verdict& verdict = diff_.verdicts.emplace_back();
    Subject& subject = subjects_[index];
    verdict.number = is_log_ ? subject.dump : index + 1;
    verdict.file = subject.document.name();
    if (is_log_ && dumps_.empty()) dumps_ = subject.document.dumps();
    if (is_log_) verdict.dump = dumps_[subject.dump - 1];
    const absl::Status status = Try([&] {
      if (verdict.dump.is_cut) FailInvalid("it is cut short");
      const Program program = Load(subject, settings_);
      subject.dump = program.dump();
      if (!is_log_) verdict.dump = subject.document.dumps()[subject.dump - 1];
      const analysis::ModuleFacts& facts = api::Access::FactsOf(program);
      const FunctionList entries = ChooseFunctions(program, subject);
      std::vector<Outcome> outcomes;
      for (const ir::Function* function : entries) {
        outcomes.push_back(VisitFunction(index, facts, *function, entries.size() == 1));
      }
      Summarise(outcomes, verdict);
    });
    if (!status.ok()) verdict.reason = Message(status);
  }

  FunctionList ChooseFunctions(const Program& program, const Subject& subject) {
    const analysis::ModuleFacts& facts = api::Access::FactsOf(program);
    const std::string& wanted = settings_.requests.back().function;
    FunctionList entries = wanted.empty()
                               ? EntryPoints(facts)
                               : FunctionList{&GraphOf(program, Take(program.GetFunction(wanted)))};
    if (entries.empty()) FailInvalid("it defines no function to run");
    if (!is_log_) return entries;
    if (facts.module().is_cut()) FailInvalid("it is cut short");
    if (entries[0]->is_fragment) FailInvalid("it is only a fragment");
    const std::string_view name = entries[0]->name;
    const ir::TextRange range = RangeOf(subject.document, subject.dump);
    std::erase_if(entries, [&](auto* function) { return !RunsTextIn(facts, *function, range); });
    if (entries.empty()) FailInvalid("it shows nothing that @{} runs", name);
    if (LogHasRealResources() && LacksWeights(program)) {
      FailInvalid("it lacks the data of some weights, which are real in other dumps");
    }
    return entries;
  }

  // Made-up weights cannot be compared with real ones.
  bool LogHasRealResources() {
    if (!has_real_resources_) {
      has_real_resources_ = Mentions(subjects_.front().document, "dialect_resources") &&
                            std::ranges::any_of(subjects_, [this](const Subject& subject) {
                              bool is_complete = false;
                              Try([&] {
                                const Program program = Load(subject, settings_);
                                is_complete =
                                    Take(program.Inspect()).constants_without_data.empty() &&
                                    UsesResources(api::Access::ModuleOf(program));
                              }).IgnoreError();
                              return is_complete;
                            });
    }
    return *has_real_resources_;
  }

  // Passes rename a function, or wrap it in another that then takes its place.
  Track* TrackOf(int index, const analysis::ModuleFacts& facts, const ir::Function& function,
                 bool is_alone) {
    const auto named = std::ranges::find(tracks_, function.name, &Track::name);
    if (named != tracks_.end()) return &*named;
    if (!is_alone) return nullptr;
    if (const ir::Function* wrapped = WrappedBy(facts, function)) {
      const auto inner = std::ranges::find(tracks_, wrapped->name, &Track::name);
      if (inner != tracks_.end()) return &*inner;
    }
    return tracks_.size() == 1 && IsGone(index, facts.module(), tracks_.front().name)
               ? &tracks_.front()
               : nullptr;
  }

  // A dump of one function lacks the others too, but the same pass or a later one shows them.
  bool IsGone(int index, const ir::Module& module, const std::string& name) const {
    if (!is_log_) return true;
    const std::string& pass = diff_.verdicts[index].dump.pass;
    if (pass.empty() || pass == diff_.verdicts[index - 1].dump.pass) return false;
    const Subject& subject = subjects_[index];
    return module.FindFunction(name) == nullptr &&
           !Mentions(subject.document, fmt::format("@{}(", name),
                     RangeOf(subject.document, subject.dump).begin);
  }

  Outcome VisitFunction(int index, const analysis::ModuleFacts& facts, const ir::Function& function,
                        bool is_alone) {
    const Track::Run run = {index, std::string(function.name)};
    if (Track* track = TrackOf(index, facts, function, is_alone)) return Compare(*track, run);
    const absl::Status status = Try([&] {
      const auto later = std::span(subjects_).subspan(index + 1);
      tracks_.push_back({{subjects_[index], run.function, later, settings_}, run.function, run});
    });
    if (absl::IsAborted(status)) early_faults_.push_back(run);
    if (!status.ok()) return {Outcome::Kind::kLeftOut, Message(status)};
    const std::string& weakness = tracks_.back().baseline.weakness();
    if (!weakness.empty()) return {Outcome::Kind::kLeftOut, weakness};
    return {Outcome::Kind::kReference, tracks_.size() > 1 ? "the first with @" + run.function : ""};
  }

  Outcome Compare(Track& track, const Track::Run& run) {
    const Baseline& baseline = track.baseline;
    Outcome outcome = {Outcome::Kind::kDiffers};
    const absl::Status status = Try([&] {
      const ReadyCall ready = baseline.Prepare(subjects_[run.subject], run.function);
      outcome.judgement = baseline.Judge(ready.call.function.info(), ready.Run(settings_));
    });
    if (!status.ok() && !absl::IsAborted(status)) return {Outcome::Kind::kSkipped, Message(status)};
    track.name = run.function;
    if (status.ok() && !outcome.judgement.differs()) {
      if (!baseline.weakness().empty()) return {Outcome::Kind::kLeftOut, baseline.weakness()};
      track.last_good = run;
      outcome.kind = Outcome::Kind::kSame;
      return outcome;
    }
    outcome.reason = status.ok() ? outcome.judgement.Describe() : Message(status);
    if (tracks_.size() > 1 && status.ok()) {
      outcome.reason = fmt::format("@{}: {}", run.function, outcome.reason);
    }
    if (!first_ || run.subject < first_->bad.subject) {
      first_ = {&track, track.last_good, run, status};
    }
    return outcome;
  }

  static void Summarise(const std::vector<Outcome>& outcomes, Verdict& verdict) {
    using Kind = Outcome::Kind;
    const Outcome& chief = *std::ranges::max_element(outcomes, {}, &Outcome::kind);
    verdict.is_reference = chief.kind == Kind::kReference;
    verdict.status = chief.kind == Kind::kDiffers                        ? Status::kDiffers
                     : chief.kind == Kind::kSame || verdict.is_reference ? Status::kSame
                                                                         : Status::kSkipped;
    verdict.reason = chief.reason;
    verdict.mismatches = chief.judgement.mismatches;
    if (verdict.status == Status::kDiffers && !verdict.mismatches.empty()) {
      verdict.error = chief.judgement.error;
    }
    if (verdict.status != Status::kSame) return;
    for (const Outcome& outcome : outcomes) {
      if (outcome.kind == Kind::kSame) {
        verdict.error = std::max(verdict.error.value_or(0), outcome.judgement.error);
      }
      if (outcome.kind == Kind::kLeftOut) verdict.reason = "left out a function: " + outcome.reason;
      if (outcome.kind == Kind::kReference && !verdict.is_reference && verdict.reason.empty()) {
        verdict.reason = "left out a function that no earlier version runs";
      }
    }
  }

  // A version that faulted before any had run may have had unlucky inputs, or may be wrong.
  void RetryEarlyFaults() {
    for (const Track::Run& run : early_faults_) {
      auto track = std::ranges::find(tracks_, run.function, &Track::name);
      if (tracks_.size() == 1) track = tracks_.begin();
      if (track == tracks_.end()) continue;
      if (HasMadeUpIntegers(track->baseline.data())) {
        std::string& reason = diff_.verdicts[run.subject].reason;
        reason = "it faults, perhaps because the made-up integers do not suit it: " + reason;
        continue;
      }
      const Track::Run last_good = track->last_good;
      const Outcome outcome = Compare(*track, run);
      track->last_good = last_good;
      if (outcome.kind == Outcome::Kind::kDiffers)
        Summarise({outcome}, diff_.verdicts[run.subject]);
    }
  }

  void CheckThatSomethingShows() {
    const std::vector<Verdict>& verdicts = diff_.verdicts;
    const auto was_compared = [](const Verdict& verdict) {
      return verdict.status == Status::kSame && !verdict.is_reference;
    };
    if (std::ranges::any_of(verdicts, was_compared)) return;
    const char* noun = is_log_ ? "dump" : "file";
    diff_.shows_nothing = tracks_.empty() ? fmt::format("no {} can run", noun)
                          : !tracks_.front().baseline.weakness().empty()
                              ? tracks_.front().baseline.weakness()
                              : fmt::format("no function runs in more than one {}", noun);
  }

  void Explain(const Difference& difference) {
    const Verdict& verdict = diff_.verdicts[difference.bad.subject];
    diff_.first_difference = verdict.number;
    if (difference.good.subject < difference.bad.subject) {
      diff_.last_good = diff_.verdicts[difference.good.subject].number;
    }
    const absl::Status status = Try([&] {
      const Baseline& baseline = difference.track->baseline;
      const auto prepare = [&](const Track::Run& run) {
        return baseline.Prepare(subjects_[run.subject], run.function);
      };
      const ReadyCall good = prepare(difference.good);
      const ReadyCall bad = prepare(difference.bad);
      WarnOfOtherWeights(good.call.function, bad.call.function);
      if (!difference.fault.ok())
        return BlameFault(api::Access::ModuleOf(bad.program), difference.fault);
      if (settings_.finds_op) GoInside(baseline, good, bad);
    });
    if (!status.ok()) diff_.caveats.push_back("The op could not be found: " + Message(status));
  }

  void BlameFault(const ir::Module& module, const absl::Status& fault) {
    const std::optional<ErrorPlace> place = PlaceOfError(fault);
    ir::Walk(module.root(), [&](const ir::Op& op) {
      if (diff_.culprit || !place || op.offset != place->offset || op.begin == op.end) return;
      diff_.culprit = {.op = PlaceOf(module, op), .faults = true};
    });
  }

  void WarnOfOtherWeights(const Function& good, const Function& bad) {
    if (SizesOf(good.made_up_constants()) == SizesOf(bad.made_up_constants())) return;
    diff_.caveats.push_back(fmt::format(
        "The two differ in which constants lack data ({} against {}), so their made-up weights may "
        "not correspond, and the difference may not be real. Print them without eliding.",
        good.made_up_constants().size(), bad.made_up_constants().size()));
  }

  void GoInside(const Baseline& baseline, const ReadyCall& good, const ReadyCall& bad) {
    const History before = RecordHistory(good.program, good.call, settings_.call_options);
    const History after = RecordHistory(bad.program, bad.call, settings_.call_options);
    std::vector<int> wrong;
    for (int index = 0; index < std::min(std::ssize(before.results), std::ssize(after.results));
         ++index) {
      const Tensor& expected = before.results[index];
      const Tolerance tolerance = ScaledTolerance(expected, baseline.share(), settings_.tolerance);
      if (!CompareResults({after.results[index]}, {expected}, {tolerance}).empty()) {
        wrong.push_back(index);
      }
    }
    if (wrong.empty() && before.results.size() == after.results.size()) {
      diff_.caveats.emplace_back(
          "On the interpreter these two agree. So small differences have added up over several "
          "steps, or the engines disagree, which `run-ir diff --engines` shows.");
    }
    if (before.has_gaps || after.has_gaps) {
      const ir::Module& module = api::Access::ModuleOf(bad.program);
      const ir::Op* op = FirstEditedOp(*GraphOf(good.program, good.call.function).op,
                                       *GraphOf(bad.program, bad.call.function).op);
      if (op != nullptr) diff_.culprit = {PlaceOf(module, *op)};
      diff_.caveats.emplace_back(
          "Values cannot be followed through loops that are made of branches, so only the ops' "
          "text "
          "was compared, which finds an op only if no other has been added or removed.");
      return;
    }
    diff_.culprit =
        FindCulprit({api::Access::ModuleOf(good.program), before, wrong},
                    {api::Access::ModuleOf(bad.program), after, wrong}, baseline.share());
  }

  bool is_log_;
  std::vector<Subject> subjects_;
  DiffOptions settings_;
  std::vector<DumpInfo> dumps_;
  std::optional<bool> has_real_resources_;
  std::list<Track> tracks_;
  std::vector<Track::Run> early_faults_;
  std::optional<Difference> first_;
  Diff diff_;
};

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<Diff> DiffLog(const Document& log, const DiffOptions& options) {
  return tools::Attempt([&] {
    const int first = options.options.dump;
    const int count = log.dump_count();
    if (count == 1) {
      FailInvalid("nothing to compare: '{}' holds one dump; name a second file, or use --engines",
                  log.name());
    }
    if (first == Options::kLastDump || first >= count) {
      FailInvalid("nothing to compare: --dump is where to start, and the last is dump {}", count);
    }
    std::vector<tools::Subject> subjects;
    for (int dump = std::max(first, 1); dump <= count; ++dump) subjects.push_back({log, dump});
    return tools::Differ(Diff::Kind::kLog, std::move(subjects), options).Run();
  });
}

absl::StatusOr<Diff> DiffFiles(const Document& first, const Document& second,
                               const DiffOptions& options) {
  return tools::Attempt([&] {
    const int dump = options.options.dump;
    return tools::Differ(Diff::Kind::kFiles, {{first, dump}, {second, dump}}, options).Run();
  });
}

}  // namespace runir
