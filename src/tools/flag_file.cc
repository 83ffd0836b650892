#include "absl/strings/ascii.h"
#include "runir/requests.h"
#include "runtime/text.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

constexpr int kMaxFlagFileDepth = 8;

std::vector<std::string> ReadFlagFile(const std::string& path) {
  const std::string text = ReadTextFile(path);
  std::vector<std::string> words;
  for (const std::string_view piece : SplitWords(text, "\r\n")) {
    std::string line(piece);
    absl::StripAsciiWhitespace(&line);
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    const size_t end = line.starts_with("--") ? line.find_first_of("= \t") : std::string::npos;
    if (end == std::string::npos) {
      words.push_back(line);
      continue;
    }
    // No shell has removed the quotes.
    std::string value(absl::StripAsciiWhitespace(line.substr(end + 1)));
    if (value.size() > 1 && value.find_first_of("\"'") == 0 && value.back() == value.front()) {
      value = value.substr(1, value.size() - 2);
    }
    words.push_back(line.substr(0, end) + "=" + value);
  }
  return words;
}

void Expand(const std::vector<std::string>& words, int depth, std::vector<std::string>& out) {
  if (depth > kMaxFlagFileDepth)
    FailInvalid("flag files nest more than {} deep", kMaxFlagFileDepth);
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    if (word.starts_with("--flagfile=")) {
      Expand(ReadFlagFile(word.substr(word.find('=') + 1)), depth + 1, out);
    } else if (word == "--flagfile" && index + 1 < words.size()) {
      Expand(ReadFlagFile(words[++index]), depth + 1, out);
    } else {
      out.push_back(word);
    }
  }
}

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<std::vector<std::string>> ExpandFlagFiles(const std::vector<std::string>& words) {
  return tools::Attempt([&] {
    std::vector<std::string> expanded;
    tools::Expand(words, 0, expanded);
    return expanded;
  });
}

}  // namespace runir
