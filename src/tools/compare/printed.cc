#include "src/tools/compare/printed.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "absl/strings/ascii.h"
#include "runir/compare.h"
#include "runtime/convert.h"

namespace runir::tools {
namespace {

constexpr int kMostDigitsOfFloat = 6;
constexpr size_t kLongestQuote = 200;

std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace

Printed SplitPrinted(std::string_view text) {
  std::string words;
  std::vector<float> numbers;
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next < end;) {
    const bool is_in_word = next > text.data() && absl::ascii_isalnum(next[-1]);
    float number = 0;
    const auto [after, error] = std::from_chars(next, end, number);
    const std::string_view token(next, after);
    const bool is_long_integer =
        token.find_first_of(".e") == token.npos &&
        std::ranges::count_if(token, absl::ascii_isdigit) > kMostDigitsOfFloat;
    if (is_in_word || error != std::errc() || is_long_integer) {
      words += *next++;
    } else {
      words += '\0';
      numbers.push_back(number);
      next = after;
    }
  }
  const std::string_view bytes(reinterpret_cast<const char*>(numbers.data()),
                               numbers.size() * sizeof(float));
  return {words, TensorFromBytes(kF32, Dims{std::ssize(numbers)}, bytes)};
}

std::string ExplainPrinted(std::string_view actual, std::string_view expected) {
  for (int number = 1; !actual.empty() || !expected.empty(); ++number) {
    const bool has_both = !actual.empty() && !expected.empty();
    const std::string_view got = TakeLine(actual);
    const std::string_view wanted = TakeLine(expected);
    const Printed a = SplitPrinted(got);
    const Printed b = SplitPrinted(wanted);
    if (has_both && a.words == b.words &&
        Compare(a.numbers, b.numbers, {.rtol = kPrintedPrecision}).matches) {
      continue;
    }
    return fmt::format("line {} is '{}', but should be '{}'", number, got.substr(0, kLongestQuote),
                       wanted.substr(0, kLongestQuote));
  }
  return "its lines end otherwise";
}

}  // namespace runir::tools
