#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "parser/find/found_dump.h"
#include "src/ir/source.h"

namespace runir::parser {

// Gathers the ops of a --debug log, which shows each as a driver comes to it. Values are numbered
// afresh whenever the IR changes, so only the records between two changes make one dump.
class RecordGrouper {
 public:
  RecordGrouper(const ir::Source& source, std::vector<FoundDump>& dumps)
      : source_(source), dumps_(dumps) {}

  // Offers a line without its indentation. False if it is not part of a record.
  bool Take(std::string_view line, int64_t offset);
  void Finish();

 private:
  void AddOp(std::string_view title, std::string_view line, int64_t offset);

  const ir::Source& source_;
  std::vector<FoundDump>& dumps_;
  std::string_view title_;  // Of a record whose op is due.
  std::vector<ir::TextRange> ops_;
  absl::flat_hash_set<std::pair<std::string_view, std::string_view>> seen_;
  absl::flat_hash_set<std::string_view> results_;
};

}  // namespace runir::parser
