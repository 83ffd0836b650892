#include <fstream>
#include <sstream>
#include <string>

#include "tests/api/support.h"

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

TEST_CASE("the walkthrough shows what the passes really print") {
  const std::string page = Read("docs/walkthrough.md");
  const size_t code = page.find("func.func");
  int shown = 0;
  runir::Options options;
  options.on_pass = [&](std::string_view pass, std::string_view text) {
    const std::string heading = "==== after " + std::string(pass) + "\n";
    const size_t at = page.find(heading);
    if (at == page.npos) return;
    CHECK(page.substr(at, page.find("```", at) - at) == heading + std::string(text));
    ++shown;
  };
  const runir::Function function =
      runir::Compile(page.substr(code, page.find("```", code) - code), options);
  CHECK(function.Call({runir::Value("3x16xf32=1")}).ok());
  CHECK(shown == 5);
}

}  // namespace
