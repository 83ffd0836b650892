// What a diff found, in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/tools/diff/diff.h"
#include "src/tools/report/report.h"

namespace runir::tools {

// Which pass of a log made its first difference.
struct Blame {
  // The passes that the log shows to have run since the last good dump.
  std::vector<std::string> suspects;
  // Set if it can be no other pass of the log, and the first wrong dump is the one after it.
  std::optional<std::string> pass;
  std::string text;
};

Blame BlamePass(const Diff& diff);

// "same", "differs" or "skipped".
const char* StatusName(Verdict::Status status);

// A table of the versions, a conclusion, and the findings.
Report ReportOf(const Diff& diff, bool is_log);

}  // namespace runir::tools
