#pragma once

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "parser/find/found_dump.h"
#include "parser/find/symbols.h"

namespace runir::parser {

// The dumps of single symbols that lie between two whole modules of a log.
class SymbolHistory {
 public:
  // `dumps` must outlive it. Those of other kinds are ignored.
  explicit SymbolHistory(std::span<const FoundDump> dumps);

  std::span<const FoundDump> dumps() const { return dumps_; }

  // The dump that shows `symbol` as it stood at `now`, or null. A dump that is cut, or whose pass
  // failed, counts only at its own time.
  const FoundDump* Latest(const Symbol& symbol, const FoundDump& now) const;
  // The same of every symbol, in the order of the log.
  std::vector<const FoundDump*> AllLatest(const FoundDump& now) const;

 private:
  std::span<const FoundDump> dumps_;
  absl::flat_hash_map<Symbol, std::vector<const FoundDump*>> versions_;
};

}  // namespace runir::parser
