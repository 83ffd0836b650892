#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "runir/report.h"
#include "src/tools/report/text.h"

namespace runir {
namespace {

Report::Row RowOf(const TestOutcome& outcome) {
  using Kind = Report::Row::Kind;
  const std::string message = outcome.is_skipped ? "the case does not list this engine"
                                                 : std::string(outcome.status.message());
  const std::filesystem::path name = outcome.name;
  return {.group = name.has_parent_path() ? name.parent_path() : ".",
          .name = name.filename(),
          .kind = outcome.is_skipped                           ? Kind::kSkipped
                  : outcome.status.ok()                        ? Kind::kGood
                  : absl::IsFailedPrecondition(outcome.status) ? Kind::kMismatch
                                                               : Kind::kError,
          .status = StatusName(outcome),
          .remark = tools::Headline(message),
          .details = message,
          .mismatches = outcome.mismatches,
          .output = outcome.output,
          .seconds = outcome.seconds};
}

}  // namespace

const char* StatusName(const TestOutcome& outcome) {
  return outcome.is_skipped ? "skipped" : outcome.status.ok() ? "passed" : "failed";
}

Report Report::Of(const std::vector<TestOutcome>& outcomes) {
  Report report = {.title = "run-ir test", .group_heading = "Case", .name_heading = "Test"};
  for (const TestOutcome& outcome : outcomes) report.rows.push_back(RowOf(outcome));
  const auto count = [&](std::string_view status) {
    return std::ranges::count(report.rows, status, &Row::status);
  };
  report.summary = fmt::format("{} passed, {} failed, {} skipped", count("passed"), count("failed"),
                               count("skipped"));
  return report;
}

}  // namespace runir
