#include "src/tools/report/text.h"

#include <algorithm>

namespace runir::tools {
namespace {

// The length of the character that `text` starts with, or 0 if it is not UTF-8 or XML forbids it.
size_t CharacterLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' || lead == '\n' || lead == '\t' ? 1 : 0;
  const size_t length = lead >= 0xF8   ? 0
                        : lead >= 0xF0 ? 4
                        : lead >= 0xE0 ? 3
                        : lead >= 0xC0 ? 2
                                       : 0;
  if (length == 0 || length > text.size()) return 0;
  uint32_t code = lead & (0x7F >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (next & 0x3F);
  }
  constexpr uint32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_excluded = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF;
  return code >= kLeast[length] && code <= 0x10FFFF && !is_excluded ? length : 0;
}

}  // namespace

std::string Headline(std::string_view message) {
  std::string line(message.substr(0, message.find('\n')));
  const size_t next = message.find_first_not_of(" \n", line.size());
  if (!line.ends_with(':') || next == message.npos) return line;
  return line + " " + std::string(message.substr(next, message.find('\n', next) - next));
}

std::string EscapeMarkup(std::string_view text) {
  constexpr std::string_view kSpecial = "<>&\"'";
  constexpr std::string_view kEntities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
  std::string escaped;
  while (!text.empty()) {
    const size_t length = CharacterLength(text);
    if (const size_t special = kSpecial.find(text[0]); special != kSpecial.npos) {
      escaped += kEntities[special];
    } else if (text[0] != '\r') {
      escaped += length > 0 ? text.substr(0, length) : "\uFFFD";
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return escaped;
}

}  // namespace runir::tools
