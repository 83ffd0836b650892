#include "parser/find/extent.h"

#include <algorithm>

#include "parser/characters.h"
#include "parser/find/bytes.h"
#include "parser/find/lines.h"
#include "parser/find/text.h"

namespace runir::parser {
namespace {

bool IsBlank(char c) { return c != '\n' && IsSpace(c); }

// What a crashing compiler prints in the middle of the line that it was writing.
constexpr std::string_view kCrashTexts[] = {"PLEASE submit a bug", "Please report issues",
                                            "Stack dump",          "Segmentation fault",
                                            "LLVM ERROR",          "Aborted"};

}  // namespace

ExtentFinder::ExtentFinder(const ir::Source& source, int64_t limit)
    : source_(source), base_(source.text().data()), limit_(base_ + limit), searched_until_(base_) {}

Extent ExtentFinder::Find(int64_t begin, int64_t indent) {
  last_token_ = position_ = base_ + begin;
  braces_ = brackets_ = 0;
  const char* first_prose = nullptr;
  const char* end = position_;
  bool goes_on = ScanLine();
  for (end = position_; goes_on && position_ < limit_;) {
    const char* const line_start = position_;
    while (position_ < limit_ && IsBlank(*position_)) ++position_;
    if (position_ == limit_) break;
    const char first = *position_;
    if (braces_ == 0 || (first != '%' && first != '}' && first != '^')) {
      const std::string_view line = RestOfLine();
      if (FenceSize(line) > 0 || ParsePassHeader(line)) break;
      const bool is_separator = IsLitSeparator(line);
      if (line.empty() || (line.starts_with("//") && !is_separator)) {
        position_ = base_ + source_.NextLine(position_ - base_);
        continue;
      }
      // If a line that opens a region were passed over, the item would seem to end with that
      // region.
      const bool opens_region = braces_ > 0 && TrimEnd(line).ends_with('{') && !IsDiagnostic(line);
      if (is_separator || (IsProse(line) && !opens_region)) {
        // If the braces close after all, this is for the parser. If not, the text was cut here.
        if (braces_ == 0 || position_ < searched_until_) break;
        if (first_prose == nullptr) first_prose = end;
        position_ = base_ + source_.NextLine(position_ - base_);
        continue;
      }
      if (braces_ + brackets_ == 0 && !ContinuesItem(line, position_ - line_start > indent)) break;
    }
    goes_on = ScanLine();
    end = position_;
  }
  if (braces_ + brackets_ == 0) return {end - base_, false};
  if (first_prose == nullptr || braces_ == 0) return CutAt(base_ + begin, end);
  searched_until_ = position_;
  return CutAt(base_ + begin, first_prose);
}

bool ExtentFinder::ScanLine() {
  while (true) {
    if (braces_ > 0) position_ = FindAny<'\n', '{', '}', '"', '/', '`'>(position_, limit_);
    if (position_ == limit_) return false;
    switch (*position_) {
      case '\n':
        ++position_;
        return true;
      case '/':
        if (position_ + 1 < limit_ && position_[1] == '/') return SkipComment();
        break;
      case '`':
      case '\'':
        if (braces_ == 0 || FenceSize({position_, limit_}) > 0) return false;
        break;
      case '"':
        if (!SkipString()) return false;
        continue;
      case '{':
        ++braces_;
        break;
      case '}':
        if (braces_ == 0) return false;
        --braces_;
        break;
      case ')':
        if (brackets_ == 0 && *last_token_ == '}') return false;  // Of a C++ raw string.
        [[fallthrough]];
      default:
        CountBracket();
    }
    if (!IsSpace(*position_)) last_token_ = position_;
    ++position_;
  }
}

bool ExtentFinder::SkipComment() {
  if (ParsePassHeader(RestOfLine())) return false;
  position_ = base_ + source_.NextLine(position_ - base_);
  return true;
}

bool ExtentFinder::SkipString() {
  const std::string_view rest(position_, limit_);
  if (rest.starts_with("\"\"\"")) return false;
  last_token_ = position_++;
  if (rest.starts_with("\"0x")) {
    const ir::TextRange blob = source_.NextBlob(position_ - base_);
    if (base_ + blob.begin == position_ + 2) position_ = base_ + blob.end;
  }
  while (true) {
    position_ = FindAny<'"', '\\', '\n'>(position_, limit_);
    if (position_ == limit_ || *position_ == '\n') return true;
    if (*position_++ == '"') return true;
    if (position_ < limit_ && *position_ != '\n') ++position_;
  }
}

void ExtentFinder::CountBracket() {
  const char c = *position_;
  const bool is_comparison = position_ + 1 < limit_ && position_[1] == '=';
  if (c == '(' || c == '[' || (c == '<' && !is_comparison)) {
    ++brackets_;
  } else if (c == ')' || c == ']' || (c == '>' && !is_comparison && *last_token_ != '-')) {
    brackets_ = std::max<int64_t>(brackets_ - 1, 0);
  }
}

// People break long ops over lines, outside any bracket too.
bool ExtentFinder::ContinuesItem(std::string_view line, bool is_indented) const {
  const char last = *last_token_;
  if (last == '=' || last == ':' || last == ',' || (last == '>' && last_token_[-1] == '-')) {
    return true;
  }
  if (line[0] == '}' || ClassifyItem(line) != ItemKind::kNone) return false;
  if (Contains(":,{", line.substr(0, 1)) || line.starts_with("->")) return true;
  const std::string_view word = LeadingWord(line);
  const std::string_view after = SkipSpaces(line.substr(word.size()));
  if (word == "ins" || word == "outs" || word == "loc") return after.starts_with('(');
  if (!word.empty() && after.starts_with('{')) return true;  // As in `else {`.
  if (last == '}') return false;
  return is_indented ? !IsDiagnostic(line) : !word.empty() && after.starts_with("= [");
}

Extent ExtentFinder::CutAt(const char* begin, const char* end) const {
  constexpr int64_t kLongestCrashText = 512;
  std::string_view tail(end - std::min(kLongestCrashText, end - begin - 1), end);
  if (tail.size() > 1) tail.remove_prefix(tail.rfind('\n', tail.size() - 2) + 1);
  for (const std::string_view crash : kCrashTexts) tail = tail.substr(0, tail.find(crash));
  if (EndsInsideName(SkipSpaces(tail)) && tail.data()[-1] == '\n') tail = tail.substr(0, 0);
  return {tail.data() + tail.size() - base_, true};
}

std::string_view ExtentFinder::RestOfLine() const { return source_.LineFrom(position_ - base_); }

}  // namespace runir::parser
