#include "parser/find/lines.h"

#include <algorithm>
#include <initializer_list>

#include "parser/characters.h"
#include "parser/find/text.h"
#include "parser/line_kinds.h"

namespace runir::parser {
namespace {

// No prefix, pass header or function name is longer. This bounds the work on one line.
constexpr size_t kLongestPrefix = 256;
constexpr size_t kLongestHeader = 8192;

using Words = std::initializer_list<std::string_view>;

bool IsOneOf(std::string_view word, Words words) {
  return std::ranges::find(words, word) != words.end();
}

bool StartsWithAny(std::string_view text, Words starts) {
  return std::ranges::any_of(starts, [&](std::string_view s) { return text.starts_with(s); });
}

bool EndsWithAny(std::string_view text, Words ends) {
  return std::ranges::any_of(ends, [&](std::string_view s) { return text.ends_with(s); });
}

bool Consume(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text = SkipSpaces(text.substr(start.size()));
  return true;
}

// A file's name looks much like an op's.
bool IsOpName(std::string_view word) {
  return Contains(word, ".") && !word.ends_with('.') &&
         !EndsWithAny(word, {".mlir", ".txt", ".py", ".exe", ".cpp", ".vmfb"});
}

ItemKind KindOfOp(std::string_view name) {
  if (name == "module" || name == "builtin.module") return ItemKind::kModule;
  return name == "func" || name.ends_with(".func") ? ItemKind::kFunction : ItemKind::kOp;
}

// What follows the `=` of `%a, %b:2 = ...`.
std::optional<std::string_view> SkipResults(std::string_view text) {
  while (text.starts_with('%')) {
    const std::string_view name = LeadingName(text.substr(1));
    if (name.empty()) break;
    text = SkipSpaces(text.substr(1 + name.size()));
    if (Consume(text, ":")) text = SkipSpaces(text.substr(LeadingRun(text, IsDigit).size()));
    if (Consume(text, "=")) return text;
    if (!Consume(text, ",")) break;
  }
  return std::nullopt;
}

ItemKind ClassifyGenericOp(std::string_view text) {
  const std::string_view name = LeadingWord(text.substr(1));
  if (name.empty() || !text.substr(1 + name.size()).starts_with("\"(")) return ItemKind::kNone;
  return KindOfOp(name);
}

ItemKind ClassifyCustomOp(std::string_view text, bool follows_ir) {
  const std::string_view name = LeadingWord(text);
  const std::string_view after = text.substr(name.size());
  std::string_view rest = SkipSpaces(after);
  const bool has_signature =
      rest.starts_with('@') && Contains(rest.substr(0, kLongestPrefix), "(%");
  if (name.empty() || (StartsSentence(text) && !(has_signature && TrimEnd(rest).ends_with('{')))) {
    return ItemKind::kNone;
  }
  const ItemKind kind = KindOfOp(name);
  if (kind == ItemKind::kModule) {
    return StartsWithAny(rest, {"{", "@", "attributes"}) ? kind : ItemKind::kNone;
  }
  while (IsOneOf(LeadingWord(rest), {"private", "public", "nested", "mutable", "constant"})) {
    Consume(rest, LeadingWord(rest));
  }
  if (kind == ItemKind::kFunction && rest.starts_with('@')) return kind;
  if (StartsWithAny(rest, {"=", "@ "})) return ItemKind::kNone;  // Python.
  bool is_op = false;
  if (IsOpName(name)) {
    const bool is_spaced = after.starts_with(' ') || after.starts_with('\t');
    is_op = StartsWithAny(rest, {"%", "@", "{", "(%", "[%", "ins(", "outs(", "\"private\""}) ||
            (is_spaced && (TrimEnd(rest).ends_with('{') || Contains(rest, " @"))) ||
            (is_spaced && (follows_ir || kind == ItemKind::kFunction) && !rest.empty()) ||
            (rest.empty() && (kind == ItemKind::kFunction || name.ends_with(".return")));
  } else if (follows_ir) {
    is_op = StartsWithAny(rest, {"%", "@", "^"}) || (name == "return" && rest.empty());
  } else {
    is_op = has_signature;
  }
  return is_op ? kind : ItemKind::kNone;
}

bool IsCertainlyIr(std::string_view text) {
  switch (text[0]) {
    case '%': {
      const std::optional<std::string_view> op = SkipResults(text);
      return op && (op->starts_with('"') || Contains(LeadingWord(*op), "."));
    }
    case '#':
    case '!':
      return ClassifyItem(text) == ItemKind::kAlias;
    case '/':
      return ParsePassHeader(text).has_value();
    case '"':
    case 'b':
    case 'f':
    case 'm':
    case 'u': {
      const ItemKind kind = ClassifyItem(text);
      return (kind == ItemKind::kModule && Contains(text, "{")) ||
             (kind == ItemKind::kFunction && Contains(text, "("));
    }
    default:
      return false;
  }
}

// `text` lies between "Before" or "After" and the header's closing mark.
void ParsePassName(std::string_view text, PassHeader& header) {
  for (const std::string_view suffix : {" ('", ": ", " Failed"}) {
    const size_t start = text.find(suffix);
    if (start == kNowhere) continue;
    header.failed = suffix == " Failed";
    text = text.substr(0, start);
  }
  // The pass's flag is in parentheses, but so is a part of "(anonymous namespace)::Pass".
  text = TrimEnd(text);
  if (text.ends_with(')')) text = text.substr(0, text.rfind(" ("));
  header.pass = text;
}

}  // namespace

ItemKind ClassifyItem(std::string_view text, bool follows_ir) {
  if (text.empty()) return ItemKind::kNone;
  switch (text[0]) {
    case '%':
      return follows_ir || SkipResults(text) ? ItemKind::kOp : ItemKind::kNone;
    case '#':
    case '!': {
      const std::string_view name = LeadingName(text.substr(1));
      return !name.empty() && !IsDigit(name[0]) &&
                     SkipSpaces(text.substr(1 + name.size())).starts_with('=')
                 ? ItemKind::kAlias
                 : ItemKind::kNone;
    }
    case '{':
      return text.starts_with("{-#") ? ItemKind::kResources : ItemKind::kNone;
    case '"':
      return ClassifyGenericOp(text);
    default:
      return ClassifyCustomOp(text, follows_ir);
  }
}

size_t FindItemInLine(std::string_view line) {
  line = line.substr(0, kLongestHeader);
  for (size_t i = 1; i < std::min(line.size(), kLongestPrefix); ++i) {
    if (IsWordCharacter(line[i - 1]) && line[i] != '/') continue;
    if (IsCertainlyIr(line.substr(i))) return i;
    if (line.substr(i).starts_with("//")) break;
  }
  return kNowhere;
}

std::string_view SymbolInLine(std::string_view line) {
  constexpr std::string_view kGeneric = "sym_name = ";
  const bool is_generic = line.starts_with('"') || line.starts_with('}');
  const size_t start = line.find(is_generic ? kGeneric : "@");
  if (start == kNowhere) return {};
  line.remove_prefix(start + (is_generic ? kGeneric.size() : 1));
  if (line.starts_with('"')) return line.substr(1, line.find('"', 1) - 1);
  return LeadingWord(line);
}

std::optional<PassHeader> ParsePassHeader(std::string_view text) {
  text = text.substr(0, kLongestHeader);
  std::string_view rest = text;
  Consume(rest, "//");
  const bool has_stars = Consume(rest, "***");
  if (!has_stars && !Consume(rest, "-----//")) return std::nullopt;
  if (!Consume(rest, "IR Dump")) return std::nullopt;

  PassHeader header;
  if (Consume(rest, "Before")) header.when = Dump::When::kBefore;
  if (Consume(rest, "After")) header.when = Dump::When::kAfter;
  const std::string_view closer = has_stars ? "***" : "//-----";
  const size_t end = std::min(rest.find(closer), rest.size());
  ParsePassName(rest.substr(0, end), header);
  rest.remove_prefix(end);
  Consume(rest, closer);
  Consume(rest, "//");
  if (rest.starts_with("('")) rest.remove_prefix(std::min(rest.find(')'), rest.size() - 1) + 1);
  header.size = text.size() - rest.size();
  return header;
}

bool IsLitSeparator(std::string_view line) {
  return Consume(line, "//") && Consume(line, "-----") && line.empty();
}

bool IsDiagnostic(std::string_view line) {
  for (size_t colon = line.find(':'); colon != kNowhere; colon = line.find(':', colon + 1)) {
    if (EndsWithAny(line.substr(0, colon), {"error", "warning", "note", "remark"})) return true;
  }
  return false;
}

bool ReportsError(std::string_view line) {
  return StartsWithAny(line, {"error:", "LLVM ERROR:", "Stack dump:"}) ||
         Contains(line, ": error:");
}

bool IsCaretLine(std::string_view line) {
  return Contains(line, "^") && line.find_first_not_of("^~| \t\r") == kNowhere;
}

bool IsProse(std::string_view line) {
  if (line.empty()) return false;
  if (static_cast<unsigned char>(line[0]) >= 0x80) return true;
  const std::string_view token = LeadingRun(line, [](char c) { return !IsSpace(c); });
  const std::string_view rest = SkipSpaces(line.substr(token.size()));
  if (IsUpper(line[0])) {
    return StartsSentence(line) && token.find_first_of("=]>}") == kNowhere &&
           !token.ends_with(',') && !StartsWithAny(rest, {"=", ":", "}"});
  }
  if (line[0] == '#') return rest.starts_with("0x") || token.find_first_not_of('#') == kNowhere;
  return StartsWithAny(token, {"...", "</", "[...", "$", "**"}) ||
         (token.ends_with(':') && IsDiagnostic(line));
}

bool EndsInsideName(std::string_view line) {
  line = TrimEnd(line);
  const std::string_view last = line.substr(line.rfind(' ') + 1);
  if (last.starts_with('!'))
    return std::string_view("!torch.vtenso").starts_with(last) ||
           (last == "!torch.vtensor" && Contains(line, "vtensor<"));
  return line.starts_with('%') && SkipResults(line) == LeadingWord(last);
}

size_t FenceSize(std::string_view text) {
  if (!StartsWithAny(text, {"```", "~~~", "\"\"\"", "'''"})) return 0;
  return LeadingRun(text, [&](char c) { return c == text[0]; }).size();
}

}  // namespace runir::parser
