#include "parser/find/blobs.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "parser/characters.h"
#include "parser/find/bytes.h"
#include "parser/find/text.h"

namespace runir::parser {
namespace {

constexpr int64_t kLeastDigits = 1024;
constexpr int64_t kChunkBytes = int64_t{64} * 1024;
constexpr int64_t kAlignmentDigits = 8;
constexpr int64_t kLongestType = 128;
constexpr size_t kMostKnownLengths = 32;

// How many hex digits fill the type in `> : tensor<2x3xf32>`. Zero if that is not what `text` is.
int64_t DigitsOfType(std::string_view text) {
  if (!TakePrefix(text, "> : tensor<")) return 0;
  int64_t digits = 2;
  const auto multiply = [&digits](int64_t factor) {
    if (__builtin_mul_overflow(digits, factor, &digits)) digits = 0;
  };
  while (const std::optional<int64_t> extent = TakeNumber(text)) {
    multiply(*extent);
    if (!TakePrefix(text, "x")) return 0;
  }
  text.remove_prefix(LeadingRun(text, IsLetter).size());
  const int64_t bits = TakeNumber(text).value_or(0);
  multiply(bits == 0 ? 0 : (bits - 1) / 8 + 1);
  return digits;
}

class BlobFinder {
 public:
  explicit BlobFinder(const ir::Source& source)
      : source_(source), text_(source.text()), size_(std::ssize(text_)) {}

  std::vector<ir::TextRange> Find() {
    std::vector<ir::TextRange> blobs;
    int64_t previous_end = 0;
    for (size_t quote = text_.find("\"0x"); quote != std::string_view::npos;) {
      const auto begin = static_cast<int64_t>(quote + 3);
      int64_t end = begin + CountDigits(text_.substr(begin, kLeastDigits));
      if (end - begin == kLeastDigits) {
        end = FindEnd(source_.text({previous_end, begin - 3}), begin);
        blobs.push_back({begin, end});
        previous_end = end;
      }
      quote = text_.find("\"0x", end);
    }
    return blobs;
  }

 private:
  static int64_t CountDigits(std::string_view text) {
    return FindAny<'"', '\n'>(text.data(), text.data() + text.size()) - text.data();
  }

  // `before` is the text since the last blob.
  int64_t FindEnd(std::string_view before, int64_t begin) {
    NoteResourceTypes(before);
    const bool is_inline = before.ends_with('<');
    const std::optional<int64_t> told =
        is_inline ? KnownLength(begin) : ResourceLength(before, begin);
    if (told) return begin + *told;
    const int64_t end = ReadToEnd(begin);
    if (is_inline && end - begin > kChunkBytes && known_lengths_.size() < kMostKnownLengths) {
      known_lengths_.push_back(end - begin);
    }
    return end;
  }

  void NoteResourceTypes(std::string_view text) {
    constexpr std::string_view kUse = "_resource<";
    for (size_t use = text.find(kUse); use != std::string_view::npos; use = text.find(kUse)) {
      text.remove_prefix(use + kUse.size());
      const std::string_view key = LeadingWord(text);
      resource_digits_[key] = DigitsOfType(text.substr(key.size(), kLongestType));
    }
  }

  // A resource's use comes before its data.
  std::optional<int64_t> ResourceLength(std::string_view before, int64_t begin) {
    if (!before.ends_with(": ")) return std::nullopt;
    before.remove_suffix(2);
    const auto found = resource_digits_.find(before.substr(before.find_last_of(" \t\n") + 1));
    if (found == resource_digits_.end() || found->second > size_) return std::nullopt;
    const int64_t length = kAlignmentDigits + found->second;
    if (length < kLeastDigits || !TextAfterDigits(begin + length)) return std::nullopt;
    return length;
  }

  // An inline constant's type comes after its data, but a model's layers repeat their sizes. If
  // the type at that distance needs just that many digits, it is this constant's.
  std::optional<int64_t> KnownLength(int64_t begin) {
    for (const int64_t length : known_lengths_) {
      const std::optional<std::string_view> after = TextAfterDigits(begin + length);
      if (after && DigitsOfType(*after) == length) return length;
    }
    return std::nullopt;
  }

  // If a hex string's closing quote is at `end`, the text that follows it.
  std::optional<std::string_view> TextAfterDigits(int64_t end) {
    constexpr int64_t kCheckedDigits = 64;
    if (end >= size_) return std::nullopt;
    const std::string_view text = Peek(end - kCheckedDigits, kCheckedDigits + kLongestType);
    if (LeadingRun(text, IsHexDigit).size() != kCheckedDigits || text[kCheckedDigits] != '"') {
      return std::nullopt;
    }
    return text.substr(kCheckedDigits + 1);
  }

  int64_t ReadToEnd(int64_t offset) {
    for (int64_t chunk = 4 * kLeastDigits;; chunk = std::min(2 * chunk, kChunkBytes)) {
      const int64_t count = CountDigits(Peek(offset, chunk));
      offset += count;
      if (count < chunk) return offset;
    }
  }

  std::string_view Peek(int64_t begin, int64_t count) {
    buffer_.resize(kChunkBytes);
    return source_.Peek({begin, std::min(size_, begin + count)}, buffer_.data());
  }

  const ir::Source& source_;
  const std::string_view text_;
  const int64_t size_;
  std::string buffer_;
  absl::flat_hash_map<std::string_view, int64_t> resource_digits_;
  std::vector<int64_t> known_lengths_;
};

}  // namespace

std::vector<ir::TextRange> FindBlobs(const ir::Source& source) { return BlobFinder(source).Find(); }

}  // namespace runir::parser
