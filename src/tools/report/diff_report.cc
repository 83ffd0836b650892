// What a diff found, in words.
#include <algorithm>

#include "runir/report.h"
#include "runir/words.h"
#include "src/tools/diff/blame.h"
#include "src/tools/graph.h"
#include "src/tools/report/text.h"

namespace runir::tools {
namespace {

using Status = Verdict::Status;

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

std::string DescribeKernel(const WrongKernel& kernel) {
  const PlanInfo::Step& step = kernel.info;
  return fmt::format(
      "The first kernel that disagrees is step {}: {} {}, from lines {} to {}.\nIt gives "
      "{}:\n{}\n{}\n",
      kernel.step, step.kind, step.description, step.lines.front(), step.lines.back(),
      Describe(kernel.op), kernel.op.text, kernel.explanation);
}

std::string Findings(const Diff& diff, bool is_log) {
  std::string text = VerdictOf(diff, *diff.first_difference).reason + "\n";
  if (is_log) text += "\n" + diff.blame.text + "\n";
  if (diff.culprit && !diff.culprit->faults) {
    const std::string good = !diff.last_good ? "the other"
                             : is_log        ? fmt::format("dump {}", *diff.last_good)
                                             : VerdictOf(diff, *diff.last_good).file;
    text += "\n" + DescribeCulprit(*diff.culprit, good);
  }
  if (diff.kernel) text += "\n" + DescribeKernel(*diff.kernel);
  for (const std::string& caveat : diff.caveats) text += "\n" + caveat + "\n";
  return text;
}

std::string Conclusion(const Diff& diff, bool is_log) {
  if (diff.kind == Diff::Kind::kEngines && diff.shows_nothing.empty()) {
    return diff.first_difference ? "The engines disagree." : "The engines agree.";
  }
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
}  // namespace runir::tools

namespace runir {

const char* StatusName(Verdict::Status status) {
  using Status = Verdict::Status;
  return status == Status::kSame ? "same" : status == Status::kDiffers ? "differs" : "skipped";
}

Report Report::Of(const Diff& diff) {
  using Status = Verdict::Status;
  const bool is_log = diff.kind == Diff::Kind::kLog;
  const bool is_engines = diff.kind == Diff::Kind::kEngines;
  using Kind = Report::Row::Kind;
  Report report = {.title = "run-ir diff",
                   .summary = tools::Conclusion(diff, is_log),
                   .group_heading = is_log       ? "Dump"
                                    : is_engines ? "Run"
                                                 : "File",
                   .name_heading = is_log       ? "Pass"
                                   : is_engines ? "Engine"
                                                : "Name"};
  if (is_log) report.title += " " + diff.verdicts.front().file;
  if (diff.first_difference) report.findings = tools::Findings(diff, is_log);
  for (const Verdict& verdict : diff.verdicts) {
    report.rows.push_back({.group = std::to_string(verdict.number),
                           .name = is_log ? DescribeDump(verdict.dump) : verdict.file,
                           .kind = verdict.status == Status::kSame      ? Kind::kGood
                                   : verdict.status == Status::kDiffers ? Kind::kMismatch
                                                                        : Kind::kSkipped,
                           .status = StatusName(verdict.status),
                           .remark = tools::Remark(verdict),
                           .details = verdict.reason,
                           .mismatches = verdict.mismatches});
  }
  return report;
}

}  // namespace runir
