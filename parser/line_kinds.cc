#include "parser/line_kinds.h"

#include <algorithm>

#include "parser/characters.h"
#include "parser/syntax/syntax.h"
#include "runtime/text.h"

namespace runir::parser {
namespace {

std::string_view SkipBlanks(std::string_view text) {
  return text.substr(LeadingRun(text, [](char c) { return c != '\n' && IsSpace(c); }).size());
}

std::string_view AfterName(std::string_view text) {
  return SkipBlanks(text.substr(1 + LeadingName(text.substr(1)).size()));
}

bool StartsWithAny(std::string_view text, std::string_view characters) {
  return !text.empty() && Contains(characters, text.substr(0, 1));
}

// Whether an unknown op of that name is likely to have no more text.
bool MayStandAlone(std::string_view name) {
  return name.ends_with("return") || name.ends_with("yield") || name.ends_with("terminator") ||
         name.ends_with("_end") || name.ends_with("barrier");
}

bool StartsWithCustomOp(std::string_view text) {
  const std::string_view name = LeadingWord(text);
  if (name.empty() || StartsSentence(name)) return false;
  const std::string_view after = SkipBlanks(text.substr(name.size()));
  if (StartsWithAny(after, "=,")) return false;
  const bool is_known = FindSyntax(name).parse != nullptr;
  const bool has_dialect = Contains(name.substr(0, name.size() - 1), ".");
  if (is_known && has_dialect) return true;
  if (!is_known && !has_dialect) return false;
  const std::string_view word = LeadingWord(after);
  if (word == "private" || word == "public" || word == "attributes" || word == "loc") return true;
  if (after.empty() || after[0] == '\n') return is_known || MayStandAlone(name);
  // The name of a file may come before words, but not before these.
  return StartsWithAny(after, is_known ? "%@{(^" : "%@{(^<[\"") ||
         (!word.empty() && !is_known &&
          StartsWithAny(SkipBlanks(after.substr(word.size())), "%@(<=["));
}

std::string_view RestOfLine(const Lexer& lexer, int64_t offset) {
  return lexer.source().LineFrom(offset).substr(0, lexer.range_end() - offset);
}

bool IrEndsOnLineOf(const Lexer& lexer, int64_t offset) {
  return NextIrLine(lexer, offset) == lexer.range_end();
}

}  // namespace

bool StartsWithResults(std::string_view text) {
  while (text.starts_with('%')) {
    text = AfterName(text);
    if (text.starts_with(':')) text = AfterName(text);
    if (!text.starts_with(',')) return text.starts_with('=');
    text = SkipSpaces(text.substr(1));
  }
  return false;
}

bool StartsSentence(std::string_view text) {
  if (text.empty() || text[0] < 'A' || text[0] > 'Z') return false;
  // A dialect's name may have capitals too, as in `ACME.kernel {`.
  const std::string_view name = LeadingWord(text);
  const size_t dot = name.find('.');
  if (dot == name.npos || name.ends_with('.')) return true;
  const std::string_view after = SkipBlanks(text.substr(name.size()));
  if (after.empty() || after[0] == '\n') return !MayStandAlone(name);
  const std::string_view word = LeadingWord(after);
  return !StartsWithAny(after, "%@{^") && !after.starts_with("(%") && !after.starts_with("[%") &&
         !(!word.empty() && StartsWithAny(SkipBlanks(after.substr(word.size())), "%@"));
}

bool LooksLikeIr(std::string_view text) {
  text = SkipBlanks(text);
  if (text.empty()) return false;
  switch (text[0]) {
    case '%':
      return StartsWithResults(text);
    case '}':
      return true;
    case '{':
      return text.starts_with("{-#");
    case '^':
      return !LeadingName(text.substr(1)).empty() && StartsWithAny(AfterName(text), "(:");
    case '#':
    case '!':
      return !LeadingName(text.substr(1)).empty() && AfterName(text).starts_with('=');
    case '"':
      return AfterName(text).starts_with("\"(");
    default:
      return StartsWithCustomOp(text);
  }
}

int64_t NextIrLine(const Lexer& lexer, int64_t offset) {
  do {
    offset = lexer.source().NextLine(offset);
  } while (offset < lexer.range_end() && !LooksLikeIr(RestOfLine(lexer, offset)));
  return std::min(offset, lexer.range_end());
}

bool IsCutInsideBraces(const Lexer& lexer) {
  if (lexer.AtEnd()) return true;
  const std::string_view line = RestOfLine(lexer, lexer.offset());
  if (Contains(line, "}") || (lexer.AtNewLine() && LooksLikeIr(line))) return false;
  return IrEndsOnLineOf(lexer, lexer.offset());
}

bool IsBeforeCut(const Lexer& lexer, int64_t offset) {
  const std::string_view rest = lexer.source().text({offset, std::max(offset, lexer.range_end())});
  const size_t newline = rest.find('\n');
  if (newline == rest.npos || Contains(rest.substr(0, newline), "...")) return false;
  const size_t line_start = lexer.source().text({0, offset}).rfind('\n') + 1;
  if (!LooksLikeIr(RestOfLine(lexer, static_cast<int64_t>(line_start)))) return false;
  const WordList words = SplitWords(rest.substr(0, newline), " \t\r");
  return words.size() > 1 || (words.size() == 1 && words[0].ends_with('>'));
}

bool IsCutAt(const Lexer& lexer, int64_t offset) {
  if (!IsCutInsideBraces(lexer)) return false;
  if (lexer.ran_out() || (lexer.AtNewLine() && offset >= lexer.offset())) return true;
  const std::string_view line = RestOfLine(lexer, std::min(offset, lexer.range_end()));
  return offset >= lexer.offset() - std::ssize(line) &&
         SkipSpaces(line.substr(LeadingRun(line, [](char c) { return !IsSpace(c); }).size()))
             .empty();
}

}  // namespace runir::parser
