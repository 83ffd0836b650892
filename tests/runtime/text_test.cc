#include "runtime/text.h"

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace runir {
namespace {

using std::string_literals::operator""s;

TEST_CASE("a file's text is the same under each byte-order mark") {
  const std::string bytes = GENERATE(
      "a\u20AC\U0001F600"s, "\uFEFFa\u20AC\U0001F600"s, "\xFF\xFE\x61\0\xAC\x20\x3D\xD8\0\xDE"s,
      "\xFE\xFF\0\x61\x20\xAC\xD8\x3D\xDE\0"s, "\xFF\xFE\0\0\x61\0\0\0\xAC\x20\0\0\0\xF6\x01\0"s);
  const ScratchFolder folder;
  CHECK(ReadTextFile(folder.Write("file", bytes)) == "a\u20AC\U0001F600");
}

TEST_CASE("wide text that is cut is read, and text that is damaged is refused") {
  CHECK(WideToUtf8("log", "\xFF\xFEx\0y"s) == "x");
  CHECK(WideToUtf8("log", "\xFF\xFE"s) == "");
  CHECK_THROWS_WITH(WideToUtf8("log", "\xFF\xFEx\0\n\0\0\xDEy\0"s),
                    "'log' starts as UTF-16, but line 2 holds bytes that are not");
}

TEST_CASE("no word is empty") {
  CHECK(SplitWords(" a, b  c,", ", ") == WordList{"a", "b", "c"});
  CHECK(SplitWords("").empty());
}

}  // namespace
}  // namespace runir
