#include <fmt/core.h>

#include <algorithm>

#include "runir/report.h"
#include "src/tools/report/text.h"

namespace runir::tools {
namespace {

using Kind = Report::Row::Kind;

std::string TestCase(const Report::Row& row) {
  std::string xml = fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">",
                                EscapeMarkup(row.group), EscapeMarkup(row.name), row.seconds);
  if (row.kind != Kind::kGood) {
    const char* tag = row.kind == Kind::kSkipped    ? "skipped"
                      : row.kind == Kind::kMismatch ? "failure"
                                                    : "error";
    xml += fmt::format("<{0} message=\"{1}\">{2}</{0}>", tag, EscapeMarkup(row.remark),
                       EscapeMarkup(row.details));
  }
  if (!row.output.empty()) {
    xml += fmt::format("<system-out>{}</system-out>", EscapeMarkup(row.output));
  }
  return xml + "</testcase>\n";
}

std::string WriteJUnit(const Report& report) {
  const auto count = [&](Kind kind) {
    return std::ranges::count(report.rows, kind, &Report::Row::kind);
  };
  double seconds = 0;
  std::string cases;
  for (const Report::Row& row : report.rows) {
    seconds += row.seconds;
    cases += TestCase(row);
  }
  const std::string totals = fmt::format(
      R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")", EscapeMarkup(report.title),
      report.rows.size(), count(Kind::kMismatch), count(Kind::kError), seconds);
  // Jenkins's schema, junit-10.xsd, allows `skipped` on a suite, but not on the list of suites.
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
      "  <testsuite {0} skipped=\"{1}\">\n{2}  </testsuite>\n</testsuites>\n",
      totals, count(Kind::kSkipped), cases);
}

}  // namespace
}  // namespace runir::tools

namespace runir {

std::string Report::ToJUnit() const { return tools::WriteJUnit(*this); }

}  // namespace runir
