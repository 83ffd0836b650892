#include "parser/find/records.h"

#include "parser/characters.h"
#include "parser/find/lines.h"

namespace runir::parser {
namespace {

bool IsTitle(std::string_view line) {
  return line.starts_with("Legalizing operation") || line.starts_with("Processing operation");
}

bool ReportsChange(std::string_view line) {
  for (const std::string_view start :
       {"** Insert", "** Replace", "** Erase", "** Modified", "} -> success"}) {
    if (line.starts_with(start)) return true;
  }
  return false;
}

bool EndsRecord(std::string_view line) {
  return line.starts_with("} -> SUCCESS") || line.starts_with("} -> FAILURE") ||
         line.starts_with("} -> failure");
}

}  // namespace

bool RecordGrouper::Take(std::string_view line, int64_t offset) {
  const std::string_view title = std::exchange(title_, {});
  if (IsTitle(line)) {
    if (Contains(line, "func'")) Finish();
    title_ = line;
    return true;
  }
  if (!title.empty() && ClassifyItem(line, true) != ItemKind::kNone) {
    AddOp(title, line, offset);
    return true;
  }
  if (!ReportsChange(line)) return EndsRecord(line);
  Finish();
  return true;
}

void RecordGrouper::AddOp(std::string_view title, std::string_view line, int64_t offset) {
  // Regions are not shown, so neither an op that has one nor its terminator can run.
  if (Contains(line, "{...}") || Contains(title, "yield'")) return;
  if (seen_.contains({title, line})) return;
  if (line.starts_with('%')) {
    const std::string_view result = LeadingName(line.substr(1));
    if (results_.contains(result)) Finish();
    results_.insert(result);
  }
  seen_.insert({title, line});
  ops_.push_back({offset, source_.NextLine(offset)});
}

void RecordGrouper::Finish() {
  if (ops_.empty()) return;
  FoundDump found = {.dump = {.offset = ops_.front().begin},
                     .setting = FoundDump::Setting::kDebugRecords,
                     .ranges = std::exchange(ops_, {}),
                     .has_loose_op = true};
  dumps_.push_back(std::move(found));
  seen_.clear();
  results_.clear();
}

}  // namespace runir::parser
