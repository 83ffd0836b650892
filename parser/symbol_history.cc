#include "parser/symbol_history.h"

#include <algorithm>

namespace runir::parser {

SymbolHistory::SymbolHistory(std::span<const FoundDump> dumps) : dumps_(dumps) {
  for (const FoundDump& found : dumps) {
    if (!found.is_one_symbol()) continue;
    std::vector<const FoundDump*>& versions = versions_[found.symbol];
    if (found.is_sound()) versions.push_back(&found);
  }
}

const FoundDump* SymbolHistory::Latest(const Symbol& symbol, const FoundDump& now) const {
  if (symbol == now.symbol) return &now;
  const auto versions = versions_.find(symbol);
  if (versions == versions_.end()) return nullptr;
  const auto later = std::ranges::upper_bound(versions->second, &now);
  return later == versions->second.begin() ? nullptr : later[-1];
}

std::vector<const FoundDump*> SymbolHistory::AllLatest(const FoundDump& now) const {
  std::vector<const FoundDump*> latest;
  for (const auto& [symbol, versions] : versions_) {
    if (const FoundDump* found = Latest(symbol, now)) latest.push_back(found);
  }
  std::ranges::sort(latest);
  return latest;
}

}  // namespace runir::parser
