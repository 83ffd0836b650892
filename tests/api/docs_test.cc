#include <fstream>
#include <sstream>
#include <string>

#include "tests/support/catch.h"

namespace {

std::string Read(const std::string& path) {
  return (std::stringstream() << std::ifstream(path).rdbuf()).str();
}

TEST_CASE("the code in the embedding guide is that of the examples") {
  const std::string guide = Read("docs/embedding.md");
  const std::string opening = " -->\n```cpp\n";
  int blocks = 0;
  for (size_t at = guide.find("```cpp"); at != guide.npos; at = guide.find("```cpp", at + 1)) {
    const size_t name = guide.rfind("<!-- ", at) + 5;
    const size_t name_end = guide.find(opening, name);
    const size_t code = name_end + opening.size();
    const std::string block = guide.substr(code, guide.find("```", code) - code);
    CAPTURE(block);
    CHECK(code == at + 7);
    CHECK(Read(guide.substr(name, name_end - name)).find(block) != std::string::npos);
    ++blocks;
  }
  CHECK(blocks > 0);
}

}  // namespace
