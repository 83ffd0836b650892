// What one function does on several sets of inputs, which other versions of it must do too.
#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "runir/diff.h"
#include "src/made_up/landmarks.h"
#include "src/tools/compare/judge.h"
#include "src/tools/compare/probes.h"

namespace runir::tools {

using VersionPtr = std::shared_ptr<FunctionVersion>;

// Everything here throws an Error.
class Baseline {
 public:
  // Runs the function, and throws its fault if it has one. The references must outlive it.
  Baseline(VersionPtr reference, const DiffOptions& settings, Patience& patience, Engine engine);

  const CallData& data() const { return data_; }
  // What the user should know of the inputs and the results.
  const std::vector<std::string>& notes() const { return notes_; }
  // A difference if the reference is wrong by itself.
  const Judgement& flaw() const { return flaw_; }
  // Why giving the same results would show nothing. Empty if it would show something.
  const std::string& weakness() const { return weakness_; }
  bool has_outputs() const { return has_outputs_; }
  // It is so small that even its slowest form can take every round of inputs.
  bool is_tiny() const { return is_tiny_; }
  // Those of the last good version to which a slow one is held, under both fills of unset memory.
  std::vector<TrialRun> Runs() const;

  // Makes up the inputs anew, so that they also fit `version` and probe its tiles and thresholds.
  // Fails if it takes other inputs than the reference does.
  absl::Status FitTo(const FunctionVersion& version);
  // Compares with the last good version. A probe that is beyond either version is left out.
  Judgement Judge(const VersionPtr& version, Engine engine);
  // From now on a version need not fail where an assert stopped the one before.
  void AllowDroppedAsserts() { holds_asserts_ = false; }
  // Makes it the last good version, so that small changes of rounding do not add up to an alarm.
  void Accept(VersionPtr version, Engine engine);

 private:
  struct Entry {
    TrialPtr trial;
    bool is_void = false;
  };

  // All of a version that its inputs are fitted to.
  struct Needs {
    static Needs Of(const FunctionVersion& version);
    friend bool operator==(const Needs&, const Needs&) = default;

    std::vector<std::optional<std::vector<int64_t>>> shapes;
    made_up::Landmarks landmarks;
  };

  void Add(const TrialPtr& trial);
  void Replace(InputSet set, const std::vector<TrialPtr>& trials);
  std::vector<TrialPtr> Trials() const;
  bool IsSlow(const FunctionVersion& version) const;
  int CallCountOf(const FunctionVersion& version) const;
  TrialRun RunOf(const VersionPtr& version, const TrialPtr& trial) const;
  Judgement JudgeTrial(TrialRun good, const VersionPtr& version, Engine engine);
  bool Suits(const Entry& entry, const FunctionVersion& version) const;
  std::optional<Judgement> JudgeRefusal(const TrialRun& good, const VersionPtr& version,
                                        Engine engine) const;
  std::optional<Judgement> JudgeFurther(Entry& entry, const VersionPtr& version, Engine engine);
  std::vector<bool> OutputsThatVary(const TrialRun& run,
                                    const std::vector<OutputPair>& outputs) const;
  void FindWeakness(const TrialRun& run);

  const DiffOptions* settings_;
  Patience* patience_;
  Engine engine_;  // Of the last good version.
  std::vector<std::string> notes_;
  Probes probes_;
  bool is_small_ = false;  // Many more calls of it cost next to nothing.
  bool is_tiny_ = false;
  VersionPtr good_;
  std::vector<InputSet> sets_;  // Of the probes.
  std::vector<Entry> entries_;  // The first is the one that was asked for.
  CallData data_;
  Judgement flaw_;
  std::string weakness_;
  bool has_outputs_ = false;
  std::list<Judgement> differences_;                  // The latest few from the last good version.
  std::optional<std::pair<Needs, Needs>> fitted_to_;  // The last good version, and another.
  bool was_endless_ = false;
  bool holds_asserts_ = true;
};

}  // namespace runir::tools
