#include "tests/fuzz/mutate.h"

#include <algorithm>
#include <iterator>
#include <random>
#include <vector>

#include "parser/characters.h"

namespace runir::fuzz {
namespace {

constexpr std::string_view kNumbers[] = {
    "0",  "0",  "1",  "1",  "2", "3",     "4",          "5",          "7",
    "17", "33", "-1", "-2", "?", "65536", "2147483647", "4294967296", "9223372036854775807"};
constexpr std::string_view kElementTypes[] = {
    "i1",  "i4",   "i8",  "i16", "i32",      "i64",  "ui8",  "ui32",  "ui64",
    "f16", "bf16", "f32", "f64", "f8E4M3FN", "si32", "si64", "index", "complex<f32>"};

using Pieces = std::vector<std::string_view>;

// The pieces of a text that may be changed, by kind.
struct Tokens {
  explicit Tokens(std::string_view text) {
    while (!text.empty()) text.remove_prefix(Take(text));
  }

  // Gives the number of characters that it has dealt with.
  size_t Take(std::string_view rest) {
    if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
    if (rest[0] == '%') return Add(values, rest, 1 + parser::LeadingName(rest.substr(1)).size());
    if (parser::IsDigit(rest[0])) {
      return Add(numbers, rest, parser::LeadingRun(rest, parser::IsDigit).size());
    }
    if (rest[0] == ',') Add(items, rest, rest.find_first_of(",)]}>:\n", 1));
    if (rest[0] == '[') Add(lists, rest, rest.find(']') + 1);
    // In a shape, an `x` runs into what follows it.
    const std::string_view word = rest[0] == 'x' ? "" : parser::LeadingWord(rest);
    if (word.ends_with("tensor") || word == "memref" || word == "vector") {
      Add(types, rest, rest.find('>') + 1);
    } else if (std::ranges::count(kElementTypes, word) > 0) {
      element_types.push_back(word);
    } else if (parser::Contains(word, ".")) {
      ops.push_back(word);
    }
    return std::max<size_t>(word.size(), 1);
  }

  static size_t Add(Pieces& pieces, std::string_view rest, size_t size) {
    pieces.push_back(rest.substr(0, size));
    return size;
  }

  Pieces numbers, element_types, types, values, items, lists, ops;
};

class Mutation {
 public:
  Mutation(std::string_view text, std::mt19937& random) : text_(text), random_(random) {}

  std::string Apply() {
    const Tokens tokens(text_);
    switch (random_() % 12) {
      case 0:
      case 1:
        return Replace(tokens.numbers, Pick(kNumbers), false);
      case 2:
      case 3:
        return Replace(tokens.numbers, Pick(kNumbers), true);
      case 4:
        return Replace(tokens.element_types, Pick(kElementTypes), true);
      case 5:
      case 6:
        return ChangeInside(tokens.types);
      case 7:
        return Replace(tokens.types, Pick(tokens.types), true);
      case 8:
        return Replace(tokens.values, Pick(tokens.values), false);
      case 9:
        return Replace(tokens.ops, Pick(tokens.ops), false);
      case 10:
        return Replace(tokens.lists, Toss() ? "[]" : Pick(tokens.lists), Toss());
      default:
        return Replace(tokens.items, Toss() ? "" : ", 1, 1", Toss());
    }
  }

 private:
  bool Toss() { return random_() % 2 == 0; }

  template <typename Range>
  std::string_view Pick(const Range& pieces) {
    return std::empty(pieces) ? std::string_view() : pieces[random_() % std::size(pieces)];
  }

  // A type must change wherever it stands, or its values no longer match their uses.
  std::string ChangeInside(const Pieces& types) {
    const std::string_view type = Pick(types);
    return ReplacePiece(types, type, Mutation(type, random_).ChangeType(), true);
  }

  std::string ChangeType() {
    const Tokens tokens(text_);
    switch (random_() % 4) {
      case 0:
        return Replace(tokens.element_types, Pick(kElementTypes), false);
      case 1:
        return Replace(tokens.numbers, tokens.lists.empty() ? "2x1" : "2,1", false);
      default:
        return Replace(tokens.numbers, Pick(kNumbers), false);
    }
  }

  std::string Replace(const Pieces& pieces, std::string_view with, bool everywhere) {
    return ReplacePiece(pieces, Pick(pieces), with, everywhere);
  }

  std::string ReplacePiece(const Pieces& pieces, std::string_view chosen, std::string_view with,
                           bool everywhere) const {
    std::string result;
    const char* copied = text_.data();
    for (const std::string_view piece : pieces) {
      if (piece.data() < copied || (everywhere ? piece != chosen : piece.data() != chosen.data())) {
        continue;
      }
      result.append(copied, piece.data()).append(with);
      copied = piece.data() + piece.size();
    }
    return result.append(copied, text_.data() + text_.size());
  }

  std::string_view text_;
  std::mt19937& random_;
};

}  // namespace

std::string MutateIr(std::string_view text, uint32_t seed) {
  std::mt19937 random(seed);
  std::string result(text);
  do {
    result = Mutation(result, random).Apply();
  } while (random() % 3 == 0);
  return result;
}

}  // namespace runir::fuzz
