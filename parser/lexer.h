#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "parser/characters.h"
#include "runtime/error.h"
#include "src/ir/module.h"

namespace runir::parser {

// Regions, types, attributes and brackets may nest this deep, all counted together.
inline constexpr int kMaxNesting = 256;

// A cursor that always rests on the next token, past spaces and comments. There is no token stream:
// what a token is depends on where it stands (`4x4xf32`), so the grammar asks for what it expects.
class Lexer {
 public:
  struct Mark {
    const char* position;
    const char* token_end;
  };

  // Counts one level of nesting while it lives.
  class Nested {
   public:
    explicit Nested(Lexer& lexer);
    Nested(const Nested&) = delete;
    ~Nested() { --lexer_.nesting_; }

   private:
    Lexer& lexer_;
  };

  explicit Lexer(const ir::Source& source);

  const ir::Source& source() const { return source_; }
  // Of all that has been read.
  ir::Spans& spans() { return spans_; }
  // Reads from here on, and takes the end of the range for the end of the text.
  void SetRange(ir::TextRange range);
  Mark mark() const { return {position_, token_end_}; }
  void Rewind(Mark mark);

  int64_t offset() const { return position_ - base_; }
  int64_t token_end() const { return token_end_ - base_; }  // Of the last token taken.
  std::string_view rest() const { return {position_, static_cast<size_t>(end_ - position_)}; }
  int64_t range_end() const { return end_ - base_; }
  // Whether an error was that the range, or the line of a string, ended too soon.
  bool ran_out() const { return ran_out_; }
  bool AtEnd() const { return position_ == end_; }
  // Whether nothing, or a line break, lies between the last token and the next.
  bool IsAdjacent() const { return position_ == token_end_; }
  bool AtNewLine() const;

  char Peek() const { return AtEnd() ? '\0' : *position_; }
  bool At(char c) const { return Peek() == c; }
  bool At(std::string_view text) const { return rest().starts_with(text); }
  // Takes that many characters as a token.
  std::string_view Take(size_t count) {
    const std::string_view token(position_, count);
    token_end_ = position_ += count;
    if (At(' ')) ++position_;
    if (!AtEnd() && (IsSpace(*position_) || *position_ == '/')) SkipSpace();
    return token;
  }

  bool Accept(char c) { return At(c) && (Take(1), true); }
  bool Accept(std::string_view text) { return At(text) && (Take(text.size()), true); }
  void Expect(char c) {
    if (!Accept(c)) FailMissing({&c, 1});
  }
  void Expect(std::string_view text);

  // A bare identifier, such as `arith.addf`. Empty if there is none.
  std::string_view PeekWord() const { return LeadingWord(rest()); }
  bool AcceptWord(std::string_view word) { return At(word[0]) && AcceptWholeWord(word); }
  void ExpectWord(std::string_view word);
  std::string_view ParseWord(std::string_view what);
  // The name after `%`, `^`, `#` or `!`, which is the next character.
  std::string_view ParsePrefixedName();

  // The text between the quotes, with its escapes.
  std::string_view ParseRawString();
  bool AtInteger() const;
  int64_t ParseInteger();

  // Skips from the opening bracket that is next to its partner, and gives what lies between.
  std::string_view SkipBrackets();
  // Skips a location, if one is next.
  void SkipLocation();

  // item (`,` item)*
  void ParseList(absl::FunctionRef<void()> parse_item);
  // open (item (`,` item)*)? close
  void ParseList(char open, char close, absl::FunctionRef<void()> parse_item);

  [[noreturn]] void FailExpected(std::string_view what) const;
  template <typename... Args>
  [[noreturn]] static void Fail(int64_t offset, fmt::format_string<Args...> format,
                                Args&&... args) {
    Throw(ErrorKind::kInvalid, {offset}, format, fmt::make_format_args(args...));
  }

 private:
  void SkipSpace();
  bool AcceptWholeWord(std::string_view word);
  // From an opening quote to its partner. Fails, at the end of the line, if there is none.
  const char* FindStringEnd(const char* quote);
  bool SkipPrettyLocation();
  [[noreturn]] void FailMissing(std::string_view token) const;

  const ir::Source& source_;
  ir::Spans spans_;
  const char* base_;
  const char* position_;
  const char* token_end_;
  const char* end_;
  int nesting_ = 0;
  mutable bool ran_out_ = false;
};

}  // namespace runir::parser
