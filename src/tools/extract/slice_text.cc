#include "src/tools/extract/slice_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "src/analysis/graph.h"
#include "src/api/spelling.h"

namespace runir::tools {
namespace {

// The spans that start inside `range`, of a list in the order of the text.
std::span<const ir::TextRange> SpansIn(const std::vector<ir::TextRange>& spans,
                                       ir::TextRange range) {
  return {std::ranges::lower_bound(spans, range.begin, {}, &ir::TextRange::begin),
          std::ranges::lower_bound(spans, range.end, {}, &ir::TextRange::begin)};
}

// The parser keeps some dialects' attributes as text, so an alias is looked for in the text too. A
// false find, as in a comment, only adds a definition that nothing uses.
bool MentionsAlias(std::string_view text, std::string_view alias) {
  for (size_t at = 0; (at = text.find(alias, at)) != text.npos;) {
    at += alias.size();
    if (at == text.size() || !(absl::ascii_isalnum(text[at]) || text[at] == '_' || text[at] == '.'))
      return true;
  }
  return false;
}

// A fragment may only name a constant, which then has no text to copy.
std::string ImpliedConstantText(const ir::Op& op) {
  const ir::Attribute value = op.Find("value");
  std::string text = value ? value.ToString() : "";
  // MLIR reads neither "1" nor "inf" as a float.
  if (value.is(ir::AttributeKind::kFloat)) {
    text = fmt::format("0x{:016X} : {}", value.AsBits(), value.type().text());
  }
  return fmt::format("%{} = \"{}\"() {}: () -> {}\n", op.result().name, op.name,
                     value ? fmt::format("{{value = {}}} ", text) : "", op.result().type.text());
}

class SlicePrinter {
 public:
  SlicePrinter(const ir::Module& module, const Slice& slice)
      : module_(module), source_(module.source()), slice_(slice) {
    // One of several results has no name that an argument could take.
    for (const ir::Value* argument : slice.arguments) {
      if (argument->op == nullptr || argument->op->results.size() == 1) continue;
      std::string name = fmt::format("%from_{}", argument->name);
      std::ranges::replace(name, '#', '_');
      renamed_[fmt::format("%{}", argument->name)] = name;
      if (argument->name.ends_with("#0")) {
        renamed_[fmt::format("%{}", argument->name.substr(0, argument->name.size() - 2))] = name;
      }
    }
  }

  SliceText Print() {
    std::string name = "main";
    while (std::ranges::count(slice_.definitions, module_.FindSymbol(name, slice_.result->op)) > 0)
      name += "_cut";
    const std::string_view keyword =
        api::FunctionKeywordLike(analysis::FunctionAround(module_, *slice_.result->op));
    std::string parameters;
    for (const ir::Value* argument : slice_.arguments) {
      parameters += fmt::format("{}{}: {}", parameters.empty() ? "" : ", ",
                                Renamed(fmt::format("%{}", argument->name)), argument->type.text());
    }
    const ir::Value& result = *slice_.result;
    std::string body =
        fmt::format("{} @{}({}) -> {} {{\n", keyword, name, parameters, result.type.text());
    for (const ir::Op* op : slice_.ops) body += Copy(*op, "  ");
    body += fmt::format("  return %{} : {}\n}}\n", result.name, result.type.text());
    renamed_.clear();
    for (const ir::Op* definition : slice_.definitions) body += Copy(*definition, "");
    return {name, aliases_ + body};
  }

 private:
  std::string Renamed(std::string_view use) const {
    const auto found = renamed_.find(use);
    return std::string(found == renamed_.end() ? use : found->second);
  }

  std::string Copy(const ir::Op& op, const std::string& indent) {
    if (op.begin == op.end) return indent + ImpliedConstantText(op);
    const ir::TextRange whole = {op.begin, op.end};
    std::string text;
    int64_t next = op.begin;
    for (const ir::TextRange location : SpansIn(module_.spans().locations, whole)) {
      text += WithUsesRenamed({next, location.begin});
      next = location.end;
    }
    text += WithUsesRenamed({next, op.end});
    DefineAliasesIn(text, op.begin);
    const std::string old_break = "\n" + std::string(source_.Locate(op.begin).column - 1, ' ');
    return indent + absl::StrReplaceAll(text, {{old_break, "\n" + indent}, {"\r", ""}}) + "\n";
  }

  std::string WithUsesRenamed(ir::TextRange range) const {
    std::string text;
    int64_t next = range.begin;
    for (const ir::TextRange use : SpansIn(module_.spans().uses, range)) {
      text.append(source_.text({next, use.begin})).append(Renamed(source_.text(use)));
      next = use.end;
    }
    return text.append(source_.text({next, range.end}));
  }

  // A log defines the same alias anew in each dump, so the nearest before the use counts.
  void DefineAliasesIn(std::string_view text, int64_t used_at) {
    for (const ir::Spans::Alias& alias : std::views::reverse(module_.spans().aliases)) {
      if (alias.definition.begin >= used_at || defined_.contains(alias.name) ||
          !MentionsAlias(text, alias.name))
        continue;
      defined_.insert(alias.name);
      const std::string_view definition = source_.text(alias.definition);
      DefineAliasesIn(definition, alias.definition.begin);
      aliases_ += fmt::format("{}\n", definition);
    }
  }

  const ir::Module& module_;
  const ir::Source& source_;
  const Slice& slice_;
  std::map<std::string, std::string, std::less<>> renamed_;
  std::set<std::string_view> defined_;
  std::string aliases_;
};

}  // namespace

SliceText PrintSlice(const ir::Module& module, const Slice& slice) {
  return SlicePrinter(module, slice).Print();
}

}  // namespace runir::tools
