#include "src/tools/report/diff_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "absl/strings/str_join.h"
#include "runir/words.h"
#include "src/tools/report/text.h"

namespace runir::tools {
namespace {

using Verdicts = std::span<const Verdict>;
using VerdictStatus = Verdict::Status;

constexpr size_t kMostUnfoldedRows = 12;
constexpr size_t kMostRows = 36;
constexpr size_t kMostReasonsCounted = 8;

// What neighbours must have in common to share a row.
enum class Folding : uint8_t { kNone, kReason, kStatus, kSideOfDifference };

// Without the place, which is another in each dump.
std::string CauseOf(const Verdict& verdict) {
  std::string cause = Headline(verdict.reason);
  constexpr std::string_view kAfterPlace = ": error: ";
  if (const size_t place = cause.find(kAfterPlace); place != cause.npos)
    cause.erase(0, place + kAfterPlace.size());
  constexpr std::string_view kBeforeList = "the function cannot run: ";
  if (const size_t list = cause.find(kBeforeList); list != cause.npos)
    cause.erase(0, list + kBeforeList.size());
  if (const size_t uses = cause.rfind(" (");
      uses != cause.npos && cause.find("first on line", uses) != cause.npos)
    cause.erase(uses);
  return cause;
}

std::string Agreement(double error) {
  return error == 0 ? "exactly" : fmt::format("within {:.1e}", error);
}

std::string RemarkOf(const Verdict& verdict) {
  const std::string reason = Headline(verdict.reason);
  if (verdict.status != VerdictStatus::kSame) return reason;
  const std::string remark =
      verdict.is_reference ? "the reference" : Agreement(verdict.error.value_or(0));
  return reason.empty() ? remark : remark + "; " + reason;
}

Report::Row RowOf(const Verdict& verdict, bool is_log) {
  using Kind = Report::Row::Kind;
  std::string name = is_log ? DescribeDump(verdict.dump) : verdict.file;
  if (!verdict.function.empty() && (is_log || verdict.function != verdict.dump.symbol)) {
    name += ", @" + verdict.function;
  }
  return {.group = std::to_string(verdict.number),
          .name = name,
          .kind = verdict.status == VerdictStatus::kSame      ? Kind::kGood
                  : verdict.status == VerdictStatus::kDiffers ? Kind::kMismatch
                                                              : Kind::kSkipped,
          .status = StatusName(verdict.status),
          .remark = RemarkOf(verdict),
          .details = verdict.reason,
          .mismatches = verdict.mismatches};
}

Report::Row RowOf(Verdicts run, bool is_log) {
  Report::Row row = RowOf(run.front(), is_log);
  if (run.size() == 1) return row;
  std::set<std::string> functions;
  std::set<std::string> causes;
  std::map<VerdictStatus, size_t> counts;
  double error = 0;
  for (const Verdict& verdict : run) {
    functions.insert(verdict.function);
    causes.insert(CauseOf(verdict));
    ++counts[verdict.status];
    error = std::max(error, verdict.error.value_or(0));
  }
  row.group += fmt::format("-{}", run.back().number);
  row.name = fmt::format("{} dumps", run.size());
  if (!run.back().dump.pass.empty()) row.name += ", up to " + run.back().dump.pass;
  functions.erase("");
  if (!functions.empty())
    row.name += ", " + (functions.size() == 1 ? "@" + *functions.begin()
                                              : Counted(functions.size(), "function"));
  if (counts.size() > 1) {
    std::vector<std::string> parts;
    for (const auto& [status, count] : counts)
      parts.push_back(fmt::format("{} {}", count, StatusName(status)));
    row = {row.group, row.name, Report::Row::Kind::kSkipped, "mixed", absl::StrJoin(parts, ", ")};
  } else if (run.front().status == VerdictStatus::kSame) {
    row.remark = Agreement(error) +
                 (causes.size() == 1 && !causes.begin()->empty() ? "; " + *causes.begin() : "");
  } else {
    row.remark = causes.size() == 1 ? *causes.begin()
                                    : fmt::format("in {} ways; the first: {}", causes.size(),
                                                  CauseOf(run.front()));
  }
  return row;
}

std::vector<Verdicts> Fold(const Diff& diff, Folding folding) {
  const auto reference = std::ranges::find(diff.verdicts, true, &Verdict::is_reference);
  const auto stands_alone = [&](const Verdict& verdict) {
    return folding == Folding::kNone ||
           (reference != diff.verdicts.end() && &verdict == &*reference) ||
           verdict.number == diff.first_difference || verdict.number == diff.unchecked_from;
  };
  const auto say_the_same = [&](const Verdict& a, const Verdict& b) {
    if (stands_alone(a) || stands_alone(b)) return false;
    if (folding == Folding::kSideOfDifference) return true;
    return a.status == b.status && (folding == Folding::kStatus || CauseOf(a) == CauseOf(b));
  };
  std::vector<Verdicts> runs;
  for (const Verdict& verdict : diff.verdicts) {
    if (!runs.empty() && say_the_same(runs.back().back(), verdict)) {
      runs.back() = {runs.back().data(), runs.back().size() + 1};
    } else {
      runs.emplace_back(&verdict, 1);
    }
  }
  return runs;
}

}  // namespace

std::vector<Report::Row> FoldedRows(const Diff& diff) {
  std::vector<Verdicts> runs =
      Fold(diff, diff.verdicts.size() > kMostUnfoldedRows ? Folding::kReason : Folding::kNone);
  for (const Folding folding : {Folding::kStatus, Folding::kSideOfDifference}) {
    if (runs.size() > kMostRows) runs = Fold(diff, folding);
  }
  std::vector<Report::Row> rows;
  for (const Verdicts run : runs) rows.push_back(RowOf(run, diff.kind == Diff::Kind::kLog));
  return rows;
}

std::string CountSkips(const Diff& diff) {
  if (diff.verdicts.size() <= kMostUnfoldedRows) return "";
  std::map<std::string, size_t> counts;
  for (const Verdict& verdict : diff.verdicts) {
    if (verdict.status == VerdictStatus::kSkipped) ++counts[CauseOf(verdict)];
  }
  std::vector<std::pair<std::string, size_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
  std::string text = sorted.empty() ? "" : "Skipped:\n";
  size_t rest = 0;
  for (size_t index = 0; index < sorted.size(); ++index) {
    const auto& [cause, count] = sorted[index];
    index < kMostReasonsCounted ? void(text += fmt::format("{:>7}  {}\n", count, cause))
                                : void(rest += count);
  }
  return rest == 0 ? text : text + fmt::format("{:>7}  for other reasons\n", rest);
}

}  // namespace runir::tools
