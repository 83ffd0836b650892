// Small string helpers. Abseil's do not take std::string_view in the version that Debian 12 has.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>

#include "parser/characters.h"

namespace runir::parser {

inline constexpr size_t kNowhere = std::string_view::npos;

constexpr bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }

constexpr std::string_view TrimEnd(std::string_view text) {
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

constexpr bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline std::optional<int64_t> TakeNumber(std::string_view& text) {
  const std::string_view digits = LeadingRun(text, IsDigit);
  int64_t number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc()) {
    return std::nullopt;
  }
  text.remove_prefix(digits.size());
  return number;
}

}  // namespace runir::parser
