// Running versions of a program on the same data, to find the first that gives other results.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "src/tools/compare/baseline.h"
#include "src/tools/diff/culprit.h"

namespace runir::tools {

struct Verdict {
  enum class Status : uint8_t { kSame, kDiffers, kSkipped };

  int number = 0;  // From 1, among the versions.
  std::string file;
  DumpInfo dump;
  Status status = Status::kSkipped;
  bool is_reference = false;    // The first that runs, which the others are compared with.
  std::string reason;           // Why it was skipped, how it differs, or what was left out.
  std::optional<double> error;  // The largest, as a share of its result's scale.
  std::vector<ResultMismatch> mismatches;
};

struct Diff {
  std::vector<Verdict> verdicts;
  std::vector<CallData> calls;          // Of the first version of each function that ran.
  std::optional<int> first_difference;  // These two are numbers of verdicts.
  std::optional<int> last_good;
  std::optional<Culprit> culprit;
  std::vector<std::string> caveats;
  std::string shows_nothing;  // If not empty, why there was nothing to compare.
};

struct DiffRequest {
  std::vector<Subject> subjects;
  // Whether they are the dumps of one log, rather than separate files.
  bool is_log = true;
  bool finds_op = true;
  std::function<void(int done)> on_progress;
};

// Throws a Failure only if the deadline passes.
Diff RunDiff(const DiffRequest& request, const DiffSettings& settings);

}  // namespace runir::tools
