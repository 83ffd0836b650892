#include "parser/find/overlay.h"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "parser/find/lines.h"

namespace runir::parser {
namespace {

bool IsOneSymbol(const FoundDump& found) {
  return found.setting == FoundDump::Setting::kUnderPass && !found.has_module &&
         !found.symbol.empty();
}

void ForEachSymbolUse(const ir::Source& source, const FoundDump& found,
                      absl::FunctionRef<void(std::string_view)> visit) {
  for (const ir::TextRange range : found.ranges) {
    for (int64_t begin = range.begin; begin < range.end;) {
      const ir::TextRange blob = source.NextBlob(begin);
      const std::string_view text = source.text({begin, std::clamp(blob.begin, begin, range.end)});
      for (size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
        visit(SymbolInLine(text.substr(at)));
      }
      begin = blob.end;
    }
  }
}

using IndexBySymbol = absl::flat_hash_map<std::string_view, size_t>;

// Keeps layers[0], its callers and theirs, and whatever all of those use.
void KeepConnected(const ir::Source& source, const IndexBySymbol& indices,
                   std::vector<const FoundDump*>& layers) {
  std::vector<std::vector<size_t>> uses(layers.size());
  std::vector<std::vector<size_t>> users(layers.size());
  for (size_t user = 0; user < layers.size(); ++user) {
    ForEachSymbolUse(source, *layers[user], [&](std::string_view symbol) {
      const auto used = indices.find(symbol);
      if (used == indices.end()) return;
      uses[user].push_back(used->second);
      users[used->second].push_back(user);
    });
  }
  std::vector<size_t> kept = {0};
  std::vector<bool> is_kept(layers.size());
  is_kept[0] = true;
  for (const auto* edges : {&users, &uses}) {
    for (size_t next = 0; next < kept.size(); ++next) {
      for (const size_t other : (*edges)[kept[next]]) {
        if (!is_kept[other]) kept.push_back(other);
        is_kept[other] = true;
      }
    }
  }
  for (size_t i = 0; i < layers.size(); ++i) {
    if (!is_kept[i]) layers[i] = nullptr;
  }
  std::erase(layers, nullptr);
}

}  // namespace

std::vector<const FoundDump*> FindLayers(const ir::Source& source, std::span<const FoundDump> dumps,
                                         size_t index) {
  std::vector<const FoundDump*> layers = {&dumps[index]};
  if (!IsOneSymbol(dumps[index])) return layers;
  IndexBySymbol indices = {{dumps[index].symbol, 0}};
  while (index-- > 0) {
    const FoundDump& earlier = dumps[index];
    if (earlier.dump.failed || earlier.dump.is_cut) continue;
    if (earlier.has_module) {
      layers.push_back(&earlier);
      break;
    }
    if (IsOneSymbol(earlier) && indices.emplace(earlier.symbol, layers.size()).second) {
      layers.push_back(&earlier);
    }
  }
  if (layers.size() > 1 && !layers.back()->has_module) KeepConnected(source, indices, layers);
  std::ranges::reverse(layers);
  return layers;
}

ir::TextRange FindLaterResources(std::span<const FoundDump> dumps, size_t index) {
  if (!IsOneSymbol(dumps[index])) return {};
  const auto later = dumps.subspan(index);
  const auto whole = std::ranges::find_if(later, &FoundDump::has_module);
  return whole == later.end() ? ir::TextRange() : whole->resources;
}

}  // namespace runir::parser
