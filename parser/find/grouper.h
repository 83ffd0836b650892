#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "parser/find/found_dump.h"
#include "parser/find/lines.h"
#include "src/ir/source.h"

namespace runir::parser {

struct Item {
  ItemKind kind = ItemKind::kNone;
  ir::TextRange range;
  // The alias, symbol or first result that it defines. A module with no name has its first
  // function's.
  std::string_view name;
  bool is_cut = false;
  Symbol symbol;
};

// Gathers top-level items, given in order, into dumps.
class Grouper {
 public:
  explicit Grouper(std::vector<FoundDump>& dumps) : dumps_(dumps) {}

  // Ends the current dump and starts one under a pass header.
  void StartPass(const Dump& dump);
  void Add(const Item& item);
  // Text that is not IR, a comment or blank.
  void AddProse(int64_t offset);
  // IR that is left out.
  void Skip() { previous_end_ = -1; }
  // The last line of a fragment, which ends too soon.
  void DropCutLine() { current_.dump.is_cut = current_.lacks_cut_line = true; }
  // A `}` that closes nothing.
  void AddStrayBrace(ir::TextRange line);
  // Ends the current dump at a fence. A header or aliases that have no op yet wait for one.
  void Pause();
  void Finish();

  // Whether the last thing given was an item.
  bool follows_ir() const { return follows_ir_; }

 private:
  bool StartsNewDump(const Item& item) const;
  void Append(std::vector<ir::TextRange>& ranges, ir::TextRange range) const;
  void TakeAliases();
  void Emit();

  std::vector<FoundDump>& dumps_;
  FoundDump current_;
  absl::flat_hash_set<std::string_view> names_;  // That `current_` defines.
  // Aliases belong to the op after them, which may start another dump.
  std::vector<ir::TextRange> aliases_;
  ir::TextRange leading_aliases_;
  bool aliases_are_fenced_off_ = false;  // They serve only if no others come.
  bool has_seen_prose_ = false;
  bool follows_ir_ = false;
  int64_t previous_end_ = -1;  // Of the last item, if it can be joined to the next.
  int64_t first_prose_ = -1;   // Since the last op.
};

}  // namespace runir::parser
