// What `test` and `diff` found, as files for people and for CI.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "src/tools/compare/results.h"

namespace runir::tools {

struct Report {
  struct Row {
    enum class Kind : uint8_t { kGood, kMismatch, kError, kSkipped };

    std::string group;  // A case's folder, or a dump's number.
    std::string name;
    Kind kind = Kind::kGood;
    std::string status;  // The word for the kind, such as "passed" or "same".
    std::string remark;  // One line.
    std::string details;
    std::vector<ResultMismatch> mismatches;
    std::string output;
    double seconds = 0;
  };

  std::string title;
  std::string summary;
  std::string findings;  // Shown above the table, as preformatted text.
  std::string group_heading;
  std::string name_heading;
  std::vector<Row> rows;
};

// The first line of a message, and the second if the first only leads up to it.
std::string Headline(std::string_view message);

// One page that needs no other file and no script.
std::string ToHtml(const Report& report);
std::string ToJUnit(const Report& report);

// Makes any bytes safe as text or as an attribute's value, in HTML and in XML.
std::string EscapeMarkup(std::string_view text);

}  // namespace runir::tools
