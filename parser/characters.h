// The character classes of MLIR's grammar.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace runir::parser {

constexpr bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool IsHexDigit(char c) { return IsDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

inline constexpr auto kWordCharacters = [] {
  std::array<bool, 256> table = {};
  for (char c = 0; c < 127; ++c) table[c] = IsLetter(c) || IsDigit(c);
  table['_'] = table['$'] = table['.'] = true;
  return table;
}();

constexpr bool IsWordCharacter(char c) { return kWordCharacters[static_cast<unsigned char>(c)]; }

template <typename Predicate>
constexpr std::string_view LeadingRun(std::string_view text, Predicate belongs) {
  size_t size = 0;
  while (size < text.size() && belongs(text[size])) ++size;
  return {text.data(), size};
}

// The bare identifier that `text` starts with, if any.
constexpr std::string_view LeadingWord(std::string_view text) {
  if (text.empty() || !(IsLetter(text[0]) || text[0] == '_')) return {};
  return LeadingRun(text, [](char c) { return IsWordCharacter(c); });
}

// The same for what follows `%`, `^`, `#` or `!`: digits alone, or a word that may hold `-`.
constexpr std::string_view LeadingName(std::string_view text) {
  if (!text.empty() && IsDigit(text[0])) return LeadingRun(text, [](char c) { return IsDigit(c); });
  return LeadingRun(text, [](char c) { return IsWordCharacter(c) || c == '-'; });
}

constexpr std::string_view SkipSpaces(std::string_view text) {
  return text.substr(LeadingRun(text, [](char c) { return IsSpace(c); }).size());
}

constexpr bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace runir::parser
