#include "runir/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace runir {
namespace {

constexpr size_t kLongestCompared = 256;

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column <= b.size(); ++column) {
      const size_t best =
          std::min({diagonal + (letter != b[column - 1]), row[column] + 1, row[column - 1] + 1});
      diagonal = std::exchange(row[column], best);
    }
  }
  return row.back();
}

}  // namespace

std::string EscapeControlCharacters(std::string_view text, std::string_view kept) {
  std::string escaped;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<uint8_t>(text[at]);
    const auto next = static_cast<uint8_t>(at + 1 < text.size() ? text[at + 1] : 0);
    const bool is_kept = kept.find(byte == '\r' && next == '\n' ? '\n' : text[at]) != kept.npos;
    if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // U+0080 to U+009F, in UTF-8.
      escaped += fmt::format("\\u{:04x}", next);
      ++at;
    } else if ((byte < ' ' || byte == 0x7F) && !is_kept) {
      escaped += fmt::format("\\u{:04x}", byte);
    } else {
      escaped += text[at];
    }
  }
  return escaped;
}

std::string NearestName(std::string_view word, std::span<const std::string> candidates,
                        size_t max_edits) {
  std::string nearest;
  for (const std::string_view candidate : candidates) {
    const size_t edits =
        EditDistance(word.substr(0, kLongestCompared), candidate.substr(0, kLongestCompared));
    if (edits > max_edits || (edits == max_edits && !nearest.empty())) continue;
    max_edits = edits;
    nearest = candidate;
  }
  return nearest;
}

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

const char* EngineName(Engine engine) { return engine == Engine::kJit ? "jit" : "interp"; }

std::string DescribeDump(const DumpInfo& dump) {
  const char* when = dump.when == DumpInfo::When::kBeforePass  ? "before "
                     : dump.when == DumpInfo::When::kAfterPass ? "after "
                                                               : "";
  return fmt::format("{}{}{}line {}{}", when, dump.pass,
                     dump.pass_failed    ? " failed, "
                     : dump.pass.empty() ? ""
                                         : ", ",
                     dump.line, dump.is_cut ? ", cut short" : "");
}

}  // namespace runir
