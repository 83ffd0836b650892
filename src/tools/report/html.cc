#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runir/report.h"
#include "src/tools/compare/results.h"
#include "src/tools/report/text.h"

namespace runir::tools {
namespace {

using Kind = Report::Row::Kind;

constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; --line: #8884; --faint: #8881; --good: #1a7f37; --bad: #cf222e; }
@media (prefers-color-scheme: dark) { :root { --good: #3fb950; --bad: #ff7b72; } }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; } h2 { font-size: 1.1rem; margin-top: 2rem; } h3 { font-size: 1rem; }
h1, h2, td { overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid var(--line); }
th, td.good, td.bad, td.skipped { white-space: nowrap; }
.good { color: var(--good); } .bad, .bad a { color: var(--bad); font-weight: 600; } .skipped { color: #888; }
pre { background: var(--faint); padding: .8rem; overflow-x: auto; font-size: 13px; }
.figures { display: flex; flex-wrap: wrap; gap: 2rem; }
figure { margin: 0; width: 480px; max-width: 100%; } figcaption { font-size: 13px; color: #888; }
svg { width: 100%; } svg text { font-size: 11px; fill: currentColor; text-anchor: middle; }
svg.map { height: 240px; border: 1px solid var(--line); shape-rendering: crispEdges; }
)";
constexpr char kPassColour[] = "#9ecae1";
constexpr char kFailColour[] = "#cf222e";
constexpr char kNotFiniteColour[] = "#8250df";
// The colours of wrong cells span this many powers of ten below the largest error.
constexpr double kDecadesOfColour = 3;
// A run in which everything fails must still give a page that opens.
constexpr int kMostFigures = 60;

std::string ColourOf(const ErrorMap::Cell& cell, double largest) {
  if (cell.wrong == 0) return kPassColour;
  if (std::isinf(cell.largest)) return kNotFiniteColour;
  const double decades = cell.largest > 0 ? std::log10(largest / cell.largest) : 0;
  const double weakness = std::min(decades / kDecadesOfColour, 1.0);
  return fmt::format("hsl({:.0f} 90% {:.0f}%)", 50 * weakness, 38 + 27 * weakness);
}

std::string HeatMap(const ErrorMap& map) {
  double largest = 0;
  for (const ErrorMap::Cell& cell : map.cells) {
    if (std::isfinite(cell.largest)) largest = std::max(largest, cell.largest);
  }
  const int64_t rows = std::ssize(map.cells) / map.columns;
  std::string html =
      fmt::format(R"(<figure><svg class="map" role="img" aria-label="Heat map of the errors" )"
                  R"(viewBox="0 0 {} {}" preserveAspectRatio="none">)",
                  map.columns, rows);
  for (int64_t row = 0; row < rows; ++row) {
    const auto colour = [&](int64_t column) {
      return ColourOf(map.cells[row * map.columns + column], largest);
    };
    for (int64_t start = 0, end = 0; start < map.columns; start = end) {
      while (end < map.columns && colour(end) == colour(start)) ++end;
      html += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="1" fill="{}"/>)", start, row,
                          end - start, colour(start));
    }
  }
  return html + fmt::format(
                    "</svg><figcaption>Where the errors lie, as a {}&times;{} matrix with "
                    "{}&times;{} elements a cell. Blue passes; yellow to red is wrong, by up to "
                    "{:.3g}; purple is a wrong NaN or infinity.</figcaption></figure>",
                    map.matrix_rows, map.matrix_columns, map.rows_per_cell, map.columns_per_cell,
                    largest);
}

std::string Histogram(const ErrorMap& map) {
  constexpr double kWidth = 480;
  constexpr double kBaseline = 222;
  constexpr double kTallest = 200;
  int64_t most = 1;
  for (const auto& [decade, bin] : map.histogram) most = std::max(most, bin.elements);
  const double step = kWidth / std::max<double>(map.histogram.size(), 4);
  std::string html =
      R"(<figure><svg role="img" aria-label="Histogram of the errors" viewBox="0 0 480 242">)";
  double left = 0;
  for (const auto& [decade, bin] : map.histogram) {
    const double height = kTallest * std::log1p(bin.elements) / std::log1p(most);
    const double wrong = height * bin.wrong / bin.elements;
    for (const auto& [size, colour] : {std::pair(height, kPassColour), {wrong, kFailColour}}) {
      html +=
          fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)",
                      left + step * 0.1, kBaseline - size, step * 0.8, size, colour);
    }
    const std::string label = decade == ErrorMap::kExact       ? "0"
                              : decade == ErrorMap::kNotFinite ? "NaN, inf"
                                                               : fmt::format("1e{}", decade);
    html += fmt::format(
        R"(<text x="{0:.1f}" y="{1:.1f}">{2}</text><text x="{0:.1f}" y="237">{3}</text>)",
        left + step / 2, kBaseline - height - 4, bin.elements, label);
    left += step;
  }
  return html +
         "</svg><figcaption>Elements by absolute error, from each power of ten up to the next, on "
         "a "
         "log scale. Red is the share that is wrong.</figcaption></figure>";
}

std::string Preformatted(const std::string& text) {
  return text.empty() ? "" : fmt::format("<pre>{}</pre>\n", EscapeMarkup(text));
}

bool IsBad(const Report::Row& row) {
  return row.kind == Kind::kMismatch || row.kind == Kind::kError;
}

std::string TableRow(const Report& report, size_t index) {
  const Report::Row& row = report.rows[index];
  std::string status = EscapeMarkup(row.status);
  if (IsBad(row)) status = fmt::format(R"(<a href="#row{}">{}</a>)", index, status);
  return fmt::format("<tr><td>{}</td><td>{}</td><td class=\"{}\">{}</td><td>{}</td></tr>\n",
                     EscapeMarkup(row.group), EscapeMarkup(row.name),
                     IsBad(row)                   ? "bad"
                     : row.kind == Kind::kSkipped ? "skipped"
                                                  : "good",
                     status, EscapeMarkup(row.remark));
}

std::string Section(const Report& report, size_t index, int& figures) {
  const Report::Row& row = report.rows[index];
  std::string html =
      fmt::format("<h2 id=\"row{}\">{} {}: {}</h2>\n", index, EscapeMarkup(report.group_heading),
                  EscapeMarkup(row.group), EscapeMarkup(row.name));
  if (row.mismatches.empty()) html += Preformatted(row.details);
  for (const ResultMismatch& mismatch : row.mismatches) {
    html += fmt::format("<h3>{}</h3>\n{}", EscapeMarkup(LabelOf(mismatch)),
                        Preformatted(mismatch.explanation));
    if (mismatch.map.cells.empty() || ++figures > kMostFigures) continue;
    html += fmt::format("<div class=\"figures\">{}{}</div>\n", HeatMap(mismatch.map),
                        Histogram(mismatch.map));
  }
  return html + Preformatted(row.output);
}

std::string WriteHtml(const Report& report) {
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
      "style-src 'unsafe-inline'\">\n<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n"
      "<p>{2}</p>\n{3}<table>\n<tr><th>{4}</th><th>{5}</th><th>Status</th><th>Remark</th></tr>\n",
      EscapeMarkup(report.title), kStyle, EscapeMarkup(report.summary),
      Preformatted(report.findings), EscapeMarkup(report.group_heading),
      EscapeMarkup(report.name_heading));
  for (size_t index = 0; index < report.rows.size(); ++index) html += TableRow(report, index);
  html += "</table>\n";
  int figures = 0;
  for (size_t index = 0; index < report.rows.size(); ++index) {
    if (IsBad(report.rows[index])) html += Section(report, index, figures);
  }
  if (figures > kMostFigures) {
    html += fmt::format("<p>Only the first {} mismatches have figures.</p>\n", kMostFigures);
  }
  return html + "</html>\n";
}

}  // namespace
}  // namespace runir::tools

namespace runir {

std::string Report::ToHtml() const { return tools::WriteHtml(*this); }

}  // namespace runir
