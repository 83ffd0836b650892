// Running the subjects of a diff, each function against its own earlier versions.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "src/tools/diff/dispatches.h"
#include "src/tools/diff/subjects.h"

namespace runir::tools {

struct Difference {
  std::optional<int> good;
  int bad = 0;
  Judgement judgement;
  std::vector<api::DispatchCall> calls;  // Of the executable that the bad dump shows.
};

// Subjects come in order. Everything here throws an Error.
class Examiner {
 public:
  // Both must outlive it.
  Examiner(Subjects& subjects, const DiffOptions& settings)
      : subjects_(subjects), settings_(settings), dispatches_(settings, patience_) {}

  const std::list<Track>& tracks() const { return tracks_; }
  // Null if no function has gone by that name.
  Track* TrackNamed(std::string_view name) const;
  const std::optional<Difference>& first_difference() const { return first_; }
  bool IsLastValid(int subject) const { return last_valid_ == subject; }

  Findings Examine(int subject);
  // These tell of a subject that was not examined, since it repeats a valid one, and of any that
  // was found to be the same.
  void NoteValid(int subject) { last_valid_ = subject; }
  void NoteSame(int subject) { last_same_[subjects_.ExecutableOf(subject)] = subject; }
  // A version that faulted before any had run may have had unlucky inputs, or may be wrong. Gives
  // such subjects new verdicts.
  void RetryEarlyFaults(std::vector<Verdict>& verdicts);

 private:
  Findings ExamineAlone(int subject);
  Findings ExamineWhole(int subject);
  Findings Invalid(int subject, const absl::Status& status);
  Findings ExamineProgram(int subject, const Program& program);
  Track* TrackOf(int subject, const analysis::ModuleFacts& facts, const ir::Function& function,
                 bool is_alone);
  bool IsGone(int subject, const ir::Module& module, const std::string& name) const;
  Outcome Start(int subject, const Program& program, Finding& finding);
  Outcome Compare(int subject, const Program& program, const ir::Function& entry, Track& track);
  std::optional<int> LastGoodBefore(int subject, const Track& track) const;
  void Offer(Difference difference);

  Subjects& subjects_;
  const DiffOptions& settings_;
  Patience patience_;
  Dispatches dispatches_;
  std::list<Track> tracks_;
  std::map<std::string, Track*, std::less<>> names_;
  std::map<std::string, int> last_same_;  // By executable. The host's goes by no name.
  std::string_view module_level_;         // Of the last whole module, if that is not run.
  std::optional<int> last_valid_;         // Unset after a subject that could not be read.
  std::vector<std::pair<int, std::string>> early_faults_;
  std::optional<Difference> first_;
};

}  // namespace runir::tools
