#include "runtime/text.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_split.h"
#include "runtime/error.h"
#include "runtime/file.h"
#include "runtime/memory_limit.h"

namespace runir {
namespace {

// The name by which iconv reads the mark, and takes the byte order from it. Null if there is none.
const char* MarkedEncoding(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? "UTF-16" : nullptr;
}

}  // namespace

std::optional<std::string> WideToUtf8(std::string_view name, std::string_view bytes) {
  const char* encoding = MarkedEncoding(bytes);
  if (encoding == nullptr) return std::nullopt;
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    FailUnsupported("'{}' is {}, which this system's iconv cannot read. Save it as UTF-8", name,
                    encoding);
  }
  const absl::Cleanup closer = [converter] { iconv_close(converter); };

  size_t room = bytes.size() / 2 * 3;  // Two bytes become at most three.
  MemoryLimit::CheckCurrent(room);
  std::string text(room, '\0');
  char* from = const_cast<char*>(bytes.data());
  size_t left = bytes.size();
  char* to = text.data();
  const bool is_invalid = iconv(converter, &from, &left, &to, &room) == SIZE_MAX && errno != EINVAL;
  text.resize(text.size() - room);
  if (is_invalid) {
    FailInvalid("'{}' starts as {}, but line {} holds bytes that are not", name, encoding,
                1 + std::ranges::count(text, '\n'));
  }
  text.shrink_to_fit();
  return text;
}

std::string ReadTextFile(const std::string& path) {
  const FileBytes file = MapFile(path);
  if (std::optional<std::string> text = WideToUtf8(path, file.bytes)) return *std::move(text);
  const bool is_marked = file.bytes.starts_with(kUtf8ByteOrderMark);
  return std::string(file.bytes.substr(is_marked ? kUtf8ByteOrderMark.size() : 0));
}

WordList SplitWords(std::string_view text, std::string_view separators) {
  WordList words;
  for (const absl::string_view word :
       absl::StrSplit(absl::string_view(text.data(), text.size()),
                      absl::ByAnyChar({separators.data(), separators.size()}), absl::SkipEmpty())) {
    words.emplace_back(word.data(), word.size());
  }
  return words;
}

}  // namespace runir
