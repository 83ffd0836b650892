// Most of an IREE log shows one dispatch at a time. Running the whole program for each would take
// time that is quadratic in its size, so the dispatch first runs alone, on the bytes that it really
// gets. If it leaves the same bytes as a version that has been judged, the program does the same.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "src/api/dispatch_call.h"
#include "src/made_up/landmarks.h"
#include "src/tools/diff/coverage.h"

namespace runir::tools {

// Everything here throws an Error.
class Dispatches {
 public:
  // Both must outlive it.
  Dispatches(const DiffOptions& settings, Patience& patience)
      : settings_(&settings), patience_(&patience) {}

  // The findings of an earlier version of the executable `name` that did just what this one does.
  // `load` gives it alone. With none, run the whole and call Remember.
  std::optional<Findings> Recall(const std::string& name, absl::FunctionRef<Program()> load);
  // What the whole program gave with that executable. They cover each function that is compared.
  void Remember(const std::string& name, const Findings& findings);
  // Those that have been kept of an executable.
  std::vector<api::DispatchCall> CallsOf(const std::string& name) const;
  // The host code has changed, and with it what the dispatches get.
  void Forget();

 private:
  using Buffers = std::vector<std::vector<Tensor>>;  // After each call.

  // Which are kept of the calls that differ only in their buffers.
  enum class Sample : uint8_t { kFirst, kLast, kAll };

  struct Judged {
    Buffers buffers;
    Findings findings;
  };

  struct Executable {
    std::vector<api::DispatchCall> calls;
    made_up::Landmarks landmarks;  // Those that the inputs have been fitted to.
    std::optional<Judged> good;
    std::optional<Judged> bad;
    // Of the version that ran last.
    std::optional<Program> program;
    std::optional<Buffers> buffers;
    // What its calls last took on each engine.
    double interpreted_seconds = 0;
    double compiled_seconds = 0;
    bool is_too_slow = false;  // As slow code.
  };

  void Record(const Findings& findings);
  // False if the run did not end as it should.
  bool RecordRun(const TrialRun& run, Sample sample, const Findings& findings);
  bool NeedsOtherInputs(Executable& executable, const Program& program) const;
  bool IsSlow(const Executable& executable, const Program& program) const;
  static std::optional<Findings> Judge(Executable& executable, const Program& program,
                                       Buffers buffers);
  Buffers Run(Executable& executable, const Program& program, double time_limit) const;

  const DiffOptions* settings_;
  Patience* patience_;
  std::map<std::string, Executable, std::less<>> executables_;
  bool is_recorded_ = false;
  double whole_seconds_ = 0;
  bool is_tiny_ = true;
  // Whether the made-up inputs follow a version's tiles, and its thresholds.
  bool follows_tiles_ = false;
  bool follows_thresholds_ = false;
};

}  // namespace runir::tools
