#include "parser/lexer.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "absl/strings/escaping.h"
#include "parser/invalid_ir.h"

namespace runir::parser {
namespace {

char CloserOf(char opener) {
  constexpr std::string_view kOpeners = "([{<";
  const size_t index = kOpeners.find(opener);
  return index == std::string_view::npos ? '\0' : ")]}>"[index];
}

// The length of the `file:line:column` that `text` starts with, or 0.
size_t FileLocationLength(std::string_view text) {
  const std::string_view token =
      LeadingRun(text, [](char c) { return !IsSpace(c) && !Contains("()[]{},\"%", {&c, 1}); });
  const size_t last = token.rfind(':');
  if (last == std::string_view::npos || last == 0 || last + 1 == token.size()) return 0;
  const bool has_numbers = IsDigit(token[last - 1]) && IsDigit(token.back());
  return has_numbers && token.find(':') < last ? token.size() : 0;
}

}  // namespace

Lexer::Nested::Nested(Lexer& lexer) : lexer_(lexer) {
  if (lexer.nesting_ == kMaxNesting) {
    FailAt(ErrorKind::kLimit, {lexer.offset()}, "the text nests more than {} levels deep",
           kMaxNesting);
  }
  ++lexer.nesting_;
}

Lexer::Lexer(const ir::Source& source)
    : source_(source),
      base_(source.text().data()),
      position_(base_),
      token_end_(base_),
      end_(base_) {}

void Lexer::SetRange(ir::TextRange range) {
  token_end_ = position_ = base_ + range.begin;
  end_ = base_ + range.end;
  ran_out_ = false;
  SkipSpace();
}

void Lexer::Rewind(Mark mark) {
  position_ = mark.position;
  token_end_ = mark.token_end;
}

void Lexer::SkipSpace() {
  while (true) {
    while (position_ < end_ && IsSpace(*position_)) ++position_;
    if (!At("//")) return;
    position_ = std::min(end_, base_ + source_.NextLine(offset()));
  }
}

bool Lexer::AtNewLine() const { return std::find(token_end_, position_, '\n') != position_; }

void Lexer::Expect(std::string_view text) {
  if (!Accept(text)) FailMissing(text);
}

bool Lexer::AcceptWholeWord(std::string_view word) {
  if (!At(word) || (rest().size() > word.size() && IsWordCharacter(position_[word.size()]))) {
    return false;
  }
  Take(word.size());
  return true;
}

void Lexer::ExpectWord(std::string_view word) {
  if (!AcceptWord(word)) FailMissing(word);
}

std::string_view Lexer::ParseWord(std::string_view what) {
  const std::string_view word = PeekWord();
  if (word.empty()) FailExpected(what);
  return Take(word.size());
}

std::string_view Lexer::ParsePrefixedName() {
  const std::string_view name = LeadingName(rest().substr(1));
  if (name.empty()) Fail(offset(), "expected a name after '{}'", Peek());
  Take(name.size() + 1);
  return name;
}

const char* Lexer::FindStringEnd(const char* quote) {
  const char* p = quote + 1;
  if (end_ - p > 2 && p[0] == '0' && p[1] == 'x') {
    const ir::TextRange blob = source_.NextBlob(p + 2 - base_);
    if (base_ + blob.begin == p + 2) p = std::min(end_, base_ + blob.end);
  }
  for (; p < end_ && *p != '\n'; ++p) {
    if (*p == '"') return p;
    if (*p == '\\' && p + 1 < end_ && p[1] != '\n') ++p;
  }
  token_end_ = position_ = p;
  ran_out_ = true;
  Fail(quote - base_, "this string has no closing quote");
}

std::string_view Lexer::ParseRawString() {
  if (!At('"')) FailExpected("a string");
  const std::string_view token = Take(FindStringEnd(position_) + 1 - position_);
  return token.substr(1, token.size() - 2);
}

bool Lexer::AtInteger() const {
  return IsDigit(Peek()) || (At('-') && rest().size() > 1 && IsDigit(position_[1]));
}

int64_t Lexer::ParseInteger() {
  if (!AtInteger()) FailExpected("an integer");
  const int64_t start = offset();
  const bool is_negative = Accept('-');
  const bool is_hex = At("0x") && rest().size() > 2 && IsHexDigit(position_[2]);
  uint64_t magnitude = 0;
  const auto [stop, error] =
      std::from_chars(position_ + (is_hex ? 2 : 0), end_, magnitude, is_hex ? 16 : 10);
  if (error != std::errc() || (is_negative && magnitude > uint64_t{1} << 63)) {
    Fail(start, "this integer does not fit in 64 bits");
  }
  Take(stop - position_);
  return is_negative ? 0 - magnitude : magnitude;
}

std::string_view Lexer::SkipBrackets() {
  std::string closers;
  for (const char* p = position_; p < end_; ++p) {
    if (*p == '"') {
      p = FindStringEnd(p);
    } else if (const char closer = CloserOf(*p)) {
      closers += closer;
    } else if (closers.empty()) {
      FailExpected("an opening bracket");
    } else if (*p == '>' && (p[-1] == '-' || closers.back() != '>')) {
      // An arrow or a comparison.
    } else if (*p == ')' || *p == ']' || *p == '}' || *p == '>') {
      while (*p != '>' && closers.size() > 1 && closers.back() == '>') closers.pop_back();
      if (closers.back() != *p) {
        token_end_ = position_ = p;
        FailMissing({&closers.back(), 1});
      }
      closers.pop_back();
      if (closers.empty()) {
        const std::string_view token = Take(p + 1 - position_);
        return token.substr(1, token.size() - 2);
      }
    }
  }
  const int64_t start = offset();
  Take(rest().substr(0, rest().find('\n')).size());
  ran_out_ = true;
  Fail(start, "this '{}' is never closed", base_[start]);
}

// --mlir-pretty-debuginfo prints locations without `loc(`, and file names without quotes.
bool Lexer::SkipPrettyLocation() {
  if (const size_t length = FileLocationLength(rest())) {
    Take(length);
  } else if (At("#loc")) {
    ParsePrefixedName();
  } else if (At("[unknown]") || At("[#loc") || At("[\"") || At("<\"") ||
             (At('[') && FileLocationLength(rest().substr(1)) > 0)) {
    if (At('<')) SkipBrackets();
    SkipBrackets();
  } else if (At('"')) {
    // A name, unless it begins a generic op on the same line.
    const std::string_view after(FindStringEnd(position_) + 1, end_);
    if (after.starts_with("(%") || after.starts_with("()")) return false;
    ParseRawString();
    if (At('(') && IsAdjacent()) SkipBrackets();
  } else {
    return false;
  }
  return true;
}

void Lexer::SkipLocation() {
  const int64_t before = token_end();
  if (At('l') && PeekWord() == "loc" && SkipSpaces(rest().substr(3)).starts_with('(')) {
    Take(3);
    SkipBrackets();
  } else if (!IsAdjacent() && !AtNewLine()) {
    while (SkipPrettyLocation() && AcceptWord("at")) {
    }
  }
  if (token_end() != before) spans_.locations.push_back({before, token_end()});
}

void Lexer::ParseList(absl::FunctionRef<void()> parse_item) {
  do {
    parse_item();
  } while (Accept(','));
}

void Lexer::ParseList(char open, char close, absl::FunctionRef<void()> parse_item) {
  Expect(open);
  if (Accept(close)) return;
  ParseList(parse_item);
  if (!Accept(close)) FailExpected(fmt::format("',' or '{}'", close));
}

void Lexer::FailMissing(std::string_view token) const { FailExpected(fmt::format("'{}'", token)); }

void Lexer::FailExpected(std::string_view what) const {
  ran_out_ = AtEnd();
  if (AtEnd()) Fail(token_end(), "expected {}, but the text ends here", what);
  if (At("<<") || At("@<<")) {
    const std::string_view marker = rest().substr(0, std::min<size_t>(rest().find(">>"), 40));
    FailInvalidIr(offset(),
                  "the IR was already broken when it was printed: it holds {}>> in place of {}",
                  marker, what);
  }
  const size_t size = 1 + LeadingRun(rest().substr(1, 40), IsWordCharacter).size();
  Fail(offset(), "expected {}, but found '{}'", what,
       absl::CHexEscape(std::string(rest().substr(0, size))));
}

}  // namespace runir::parser
