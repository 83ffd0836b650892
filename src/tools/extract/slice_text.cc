#include "src/tools/extract/slice_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"

namespace runir::tools {
namespace {

bool IsNameLetter(char letter) {
  return absl::ascii_isalnum(letter) || letter == '_' || letter == '$' || letter == '.';
}

// Where the string, comment or name at `start` ends. Anything else is one character long.
size_t TokenEnd(std::string_view text, size_t start) {
  size_t end = start + 1;
  if (text[start] == '"') {
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  if (text.substr(start).starts_with("//")) return std::min(text.find('\n', start), text.size());
  const bool is_value = text[start] == '%';
  if (IsNameLetter(text[start]) || std::string_view("%#!@^").find(text[start]) != text.npos) {
    while (end < text.size() && (IsNameLetter(text[end]) || (is_value && text[end] == '#'))) ++end;
  }
  return end;
}

// Past the bracket that closes the one at `start`. With `to_line_end`, on to the end of the first
// line on which all brackets are closed.
size_t BalancedEnd(std::string_view text, size_t start, bool to_line_end) {
  int depth = 0;
  for (size_t at = start; at < text.size(); at = TokenEnd(text, at)) {
    if (text[at] == '\n' && depth == 0) return at;
    depth += std::string_view("([{").find(text[at]) != text.npos;
    if (std::string_view(")]}").find(text[at]) == text.npos) continue;
    if (--depth == 0 && !to_line_end) return at + 1;
  }
  return text.size();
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
    while (std::ranges::count(slice_.callees, name, &ir::Function::name) > 0) name += "_cut";
    const ir::Function* around = FunctionAround(module_, *slice_.result->op);
    const bool is_old = around != nullptr && !around->is_fragment &&
                        (around->op->spelling == "func" || around->op->spelling == "builtin.func");
    std::string parameters;
    for (const ir::Value* argument : slice_.arguments) {
      parameters += fmt::format("{}{}: {}", parameters.empty() ? "" : ", ",
                                Renamed(fmt::format("%{}", argument->name)), argument->type.text());
    }
    const ir::Value& result = *slice_.result;
    std::string body = fmt::format("{} @{}({}) -> {} {{\n", is_old ? "func" : "func.func", name,
                                   parameters, result.type.text());
    for (const ir::Op* op : slice_.ops) body += Copy(*op, "  ");
    body += fmt::format("  return %{} : {}\n}}\n", result.name, result.type.text());
    renamed_.clear();
    for (const ir::Function* callee : slice_.callees) body += Copy(*callee->op, "");
    return {name, aliases_ + body};
  }

 private:
  std::string Renamed(std::string_view token) const {
    const auto found = renamed_.find(token);
    return std::string(found == renamed_.end() ? token : found->second);
  }

  std::string Copy(const ir::Op& op, std::string_view indent) {
    const std::string old_break = "\n" + std::string(source_.Locate(op.begin).column - 1, ' ');
    const std::string_view text = source_.text({op.begin, op.end});
    std::string copy(indent);
    for (size_t at = 0, end = 0; at < text.size(); at = end) {
      end = TokenEnd(text, at);
      const std::string_view token = text.substr(at, end - at);
      if (token == "loc" && text.substr(end).starts_with('(')) {
        end = BalancedEnd(text, end, /*to_line_end=*/false);
        if (copy.ends_with(' ')) copy.pop_back();
      } else if (token == "\n") {
        if (text.substr(at).starts_with(old_break)) end = at + old_break.size();
        copy += fmt::format("\n{}", indent);
      } else if (token != "\r") {
        DefineIfAlias(token, op.begin);
        copy += Renamed(token);
      }
    }
    return copy + "\n";
  }

  // A log defines the same alias anew in each dump, so the nearest before the use counts.
  void DefineIfAlias(std::string_view token, int64_t used_at) {
    if (token.size() < 2 || (token[0] != '#' && token[0] != '!') || token.find('.') != token.npos ||
        !defined_.emplace(token).second) {
      return;
    }
    const std::string_view definition = FindDefinition(token, used_at);
    if (definition.empty()) return;
    for (size_t at = token.size(); at < definition.size(); at = TokenEnd(definition, at)) {
      DefineIfAlias(definition.substr(at, TokenEnd(definition, at) - at),
                    definition.data() - source_.text().data());
    }
    aliases_ += fmt::format("{}\n", definition.substr(0, definition.find_last_not_of(" \r") + 1));
  }

  std::string_view FindDefinition(std::string_view alias, int64_t used_at) const {
    const std::string_view text = source_.text();
    for (size_t at = used_at; at > 0 && (at = text.rfind(alias, at - 1)) != text.npos;) {
      const size_t next = text.find_first_not_of(" \t", at + alias.size());
      if (next != text.npos && text[next] == '=' && text[next + 1] != '=') {
        return text.substr(at, BalancedEnd(text, at, /*to_line_end=*/true) - at);
      }
    }
    return {};
  }

  const ir::Module& module_;
  const ir::Source& source_;
  const Slice& slice_;
  std::map<std::string, std::string, std::less<>> renamed_;
  std::set<std::string, std::less<>> defined_;
  std::string aliases_;
};

}  // namespace

SliceText PrintSlice(const ir::Module& module, const Slice& slice) {
  return SlicePrinter(module, slice).Print();
}

}  // namespace runir::tools
