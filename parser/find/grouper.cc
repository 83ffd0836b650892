#include "parser/find/grouper.h"

#include <utility>

namespace runir::parser {

using Setting = FoundDump::Setting;

void Grouper::StartPass(const Dump& dump) {
  Finish();
  current_.dump = dump;
  current_.setting = Setting::kUnderPass;
}

void Grouper::Add(const Item& item) {
  if (item.kind == ItemKind::kAlias) {
    if (std::exchange(aliases_are_fenced_off_, false)) aliases_.clear();
    Append(aliases_, item.range);
  } else if (item.kind == ItemKind::kResources) {
    TakeAliases();
    Append(current_.ranges, item.range);
    if (!item.is_cut) current_.resources = item.range;
    current_.dump.is_cut |= item.is_cut;
  } else {
    if (StartsNewDump(item)) {
      Emit();
      // Modules side by side share the aliases at the top of their file.
      if (aliases_.empty() && first_prose_ < 0 && leading_aliases_.size() > 0) {
        current_.ranges.push_back(leading_aliases_);
      }
    }
    if (!current_.has_ops()) {
      if (!aliases_.empty()) leading_aliases_ = aliases_.front();
      if (current_.setting == Setting::kAlone) {
        current_.dump.offset = aliases_.empty() ? item.range.begin : aliases_.front().begin;
      }
      current_.symbol = item.symbol;
    } else if (current_.first_gap < 0) {
      current_.first_gap = first_prose_;
    }
    TakeAliases();
    Append(current_.ranges, item.range);
    if (!item.name.empty() || item.kind == ItemKind::kModule) names_.insert(item.name);
    current_.symbol_count += !item.symbol.name.empty();
    current_.has_module |= item.kind == ItemKind::kModule;
    current_.has_function |= item.kind == ItemKind::kFunction;
    current_.has_loose_op |= item.kind == ItemKind::kOp;
    current_.dump.is_cut |= item.is_cut;
    first_prose_ = -1;
  }
  follows_ir_ = true;
  previous_end_ = item.range.end;
}

bool Grouper::StartsNewDump(const Item& item) const {
  if (!current_.has_ops()) return false;
  if (current_.dump.is_cut) return true;
  const bool is_apart = first_prose_ >= 0;
  const bool is_repeated = names_.contains(item.name);
  const bool is_under_pass = current_.setting == Setting::kUnderPass;
  if (item.kind == ItemKind::kModule) {
    return is_apart || is_under_pass || is_repeated || (current_.has_module && !aliases_.empty());
  }
  if (is_under_pass) return is_apart || is_repeated || current_.has_module;
  if (!is_apart) return false;
  if (is_repeated || current_.has_module || !aliases_.empty()) return true;
  if (item.kind == ItemKind::kFunction)
    return current_.is_fragment() && current_.symbol.name.empty();
  return current_.has_function && item.name.starts_with('%');
}

void Grouper::AddProse(int64_t offset) {
  if (first_prose_ < 0) first_prose_ = offset;
  has_seen_prose_ = true;
  follows_ir_ = false;
  previous_end_ = -1;
}

void Grouper::AddStrayBrace(ir::TextRange line) {
  if (follows_ir_ && current_.has_function && current_.has_loose_op) {
    // A function was closed too soon, and the parser will say so.
    Add({ItemKind::kOp, line});
    return;
  }
  // The text began inside a region, and its ops do not belong with those that follow.
  if (current_.is_fragment()) Pause();
  AddProse(line.begin);
}

void Grouper::Pause() {
  if (current_.has_ops() || (current_.dump.failed && first_prose_ >= 0)) Emit();
  leading_aliases_ = {};
  aliases_are_fenced_off_ = true;
  follows_ir_ = false;
  previous_end_ = -1;
}

void Grouper::Finish() {
  // Only a few kinds of alias may follow their use, but a broken one is still an error.
  if (current_.has_ops() && first_prose_ < 0) TakeAliases();
  Emit();
  aliases_.clear();
  first_prose_ = -1;
  Pause();
}

void Grouper::Append(std::vector<ir::TextRange>& ranges, ir::TextRange range) const {
  if (!ranges.empty() && ranges.back().end == previous_end_) {
    ranges.back().end = range.end;
  } else {
    ranges.push_back(range);
  }
}

void Grouper::TakeAliases() {
  current_.ranges.insert(current_.ranges.end(), aliases_.begin(), aliases_.end());
  aliases_.clear();
}

void Grouper::Emit() {
  if (current_.has_ops() || current_.setting == Setting::kUnderPass) {
    current_.is_amid_prose = has_seen_prose_;
    dumps_.push_back(std::move(current_));
  }
  current_ = {};
  names_.clear();
}

}  // namespace runir::parser
