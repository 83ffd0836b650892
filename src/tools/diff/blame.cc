#include "src/tools/diff/blame.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/str_join.h"

namespace runir::tools {

const Verdict& VerdictOf(const Diff& diff, int number) {
  return *std::ranges::find(diff.verdicts, number, &Verdict::number);
}

Blame BlamePass(const Diff& diff) {
  using When = DumpInfo::When;
  if (!diff.first_difference) return {};
  if (!diff.last_good)
    return {.text = "No dump before it runs, so no pass in the log is to blame."};
  const DumpInfo& bad = VerdictOf(diff, *diff.first_difference).dump;
  Blame blame;
  const DumpInfo* previous = nullptr;
  for (const Verdict& verdict : diff.verdicts) {
    const DumpInfo& dump = verdict.dump;
    if (verdict.number < *diff.last_good || verdict.number > *diff.first_difference) continue;
    const bool ran_between = verdict.number == *diff.last_good ? dump.when == When::kBeforePass
                             : &dump == &bad                   ? dump.when != When::kBeforePass
                                                               : true;
    const bool is_same_run = previous != nullptr && previous->when == When::kBeforePass &&
                             dump.when == When::kAfterPass && previous->pass == dump.pass;
    // A dump that was the same showed another function.
    const bool is_cleared =
        verdict.status == Verdict::Status::kSame && dump.when == When::kAfterPass;
    if (ran_between && !is_same_run && !is_cleared && !dump.pass.empty()) {
      blame.suspects.push_back(dump.pass);
    }
    previous = &dump;
  }
  const std::string since = fmt::format("Dump {} is the last good one.", *diff.last_good);
  if (bad.when == When::kBeforePass) {
    blame.text = fmt::format(
        "{} Dump {} was printed before {}, so the culprit ran earlier than that: {}.", since,
        bad.number, bad.pass,
        blame.suspects.empty()
            ? "it is not in the log"
            : fmt::format("it is the {} that followed dump {}, or a pass that is not in the log",
                          absl::StrJoin(blame.suspects, ", "), *diff.last_good));
  } else if (blame.suspects.size() == 1) {
    blame.pass = blame.suspects[0];
    blame.text =
        fmt::format("{} The culprit is {}, if the log shows every pass.", since, *blame.pass);
  } else if (!blame.suspects.empty()) {
    blame.text = fmt::format("{} The dumps since then were skipped, so the culprit is one of: {}.",
                             since, absl::StrJoin(blame.suspects, ", "));
  } else {
    blame.text = since + " The log names no passes.";
  }
  return blame;
}

}  // namespace runir::tools
