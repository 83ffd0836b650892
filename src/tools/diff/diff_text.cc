#include "src/tools/diff/diff_text.h"

#include <algorithm>

#include "src/tools/failure.h"

namespace runir::tools {
namespace {

using Status = Verdict::Status;
using When = DumpInfo::When;

const Verdict& VerdictOf(const Diff& diff, int number) {
  return *std::ranges::find(diff.verdicts, number, &Verdict::number);
}

std::string Join(const std::vector<std::string>& words) {
  std::string list;
  for (const std::string& word : words) list += (list.empty() ? "" : ", ") + word;
  return list;
}

std::string Label(const Verdict& verdict, bool is_log) {
  if (!is_log) return verdict.file;
  return fmt::format("dump {} ({})", verdict.number, DescribeDump(verdict.dump));
}

std::string Remark(const Verdict& verdict) {
  const std::string reason = Headline(verdict.reason);
  if (verdict.status != Status::kSame) return reason;
  const std::string remark = verdict.is_reference ? "the reference"
                             : verdict.error == 0.0
                                 ? "exactly"
                                 : fmt::format("within {:.1e} of the scale", *verdict.error);
  return reason.empty() ? remark : remark + "; " + reason;
}

std::string DescribeCulprit(const Culprit& culprit, const std::string& good) {
  std::string text = fmt::format("The earliest op with no counterpart in {} is {}:\n{}\n", good,
                                 Describe(culprit.op), culprit.op.text);
  if (culprit.step) {
    text += fmt::format("In it, the first step that is new is on line {}:\n{}\n",
                        culprit.step->line, culprit.step->text);
  }
  for (const OpPlace& operand : culprit.operands) {
    text += fmt::format("It depends on {}, which has none either.\n", Describe(operand));
  }
  if (culprit.lost) {
    text += fmt::format("The earliest value that is no longer computed is {}:\n{}\n",
                        Describe(*culprit.lost), culprit.lost->text);
  }
  if (culprit.last) {
    text += fmt::format(
        "The nearest to that is now {}, so the fault may be in any op from line {} to there.\n",
        Describe(*culprit.last), culprit.op.line);
  }
  return text;
}

std::string Findings(const Diff& diff, bool is_log) {
  std::string text = VerdictOf(diff, *diff.first_difference).reason + "\n";
  if (is_log) text += "\n" + BlamePass(diff).text + "\n";
  if (diff.culprit && !diff.culprit->faults) {
    const std::string good = !diff.last_good ? "the other"
                             : is_log        ? fmt::format("dump {}", *diff.last_good)
                                             : VerdictOf(diff, *diff.last_good).file;
    text += "\n" + DescribeCulprit(*diff.culprit, good);
  }
  for (const std::string& caveat : diff.caveats) text += "\n" + caveat + "\n";
  return text;
}

std::string Conclusion(const Diff& diff, bool is_log) {
  if (diff.first_difference) {
    const std::string label = Label(VerdictOf(diff, *diff.first_difference), is_log);
    return is_log ? fmt::format("The first difference is in {}.", label) : label + " differs.";
  }
  if (!diff.shows_nothing.empty()) {
    return fmt::format("The comparison shows nothing: {}.", diff.shows_nothing);
  }
  const int64_t skipped = std::ranges::count(diff.verdicts, Status::kSkipped, &Verdict::status);
  const std::string agreed = fmt::format(
      "No difference among {}", Counted(diff.verdicts.size() - skipped, is_log ? "dump" : "file"));
  if (skipped == 0) return agreed + ".";
  return fmt::format("{}. Nothing is known of the {} skipped.", agreed, skipped);
}

}  // namespace

Blame BlamePass(const Diff& diff) {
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
    const bool is_cleared = verdict.status == Status::kSame && dump.when == When::kAfterPass;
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
                          Join(blame.suspects), *diff.last_good));
  } else if (blame.suspects.size() == 1) {
    blame.pass = blame.suspects[0];
    blame.text =
        fmt::format("{} The culprit is {}, if the log shows every pass.", since, *blame.pass);
  } else if (!blame.suspects.empty()) {
    blame.text = fmt::format("{} The dumps since then were skipped, so the culprit is one of: {}.",
                             since, Join(blame.suspects));
  } else {
    blame.text = since + " The log names no passes.";
  }
  return blame;
}

const char* StatusName(Status status) {
  return status == Status::kSame ? "same" : status == Status::kDiffers ? "differs" : "skipped";
}

Report ReportOf(const Diff& diff, bool is_log) {
  using Kind = Report::Row::Kind;
  Report report = {.title = "run-ir diff",
                   .summary = Conclusion(diff, is_log),
                   .group_heading = is_log ? "Dump" : "File",
                   .name_heading = is_log ? "Pass" : "Name"};
  if (is_log) report.title += " " + diff.verdicts.front().file;
  if (diff.first_difference) report.findings = Findings(diff, is_log);
  for (const Verdict& verdict : diff.verdicts) {
    report.rows.push_back({.group = std::to_string(verdict.number),
                           .name = is_log ? DescribeDump(verdict.dump) : verdict.file,
                           .kind = verdict.status == Status::kSame      ? Kind::kGood
                                   : verdict.status == Status::kDiffers ? Kind::kMismatch
                                                                        : Kind::kSkipped,
                           .status = StatusName(verdict.status),
                           .remark = Remark(verdict),
                           .details = verdict.reason,
                           .mismatches = verdict.mismatches});
  }
  return report;
}

}  // namespace runir::tools
