#include <filesystem>
#include <string>

#include "runtime/file.h"
#include "tests/fuzz/targets.h"
#include "tests/support/catch.h"

namespace runir::fuzz {
namespace {

TEST_CASE("every input kept for the fuzzers is read or refused") {
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/fuzz/findings")) {
    if (!entry.is_regular_file()) continue;
    CAPTURE(entry.path().string());
    const std::string target = entry.path().parent_path().filename();
    CHECK_NOTHROW(RunTarget(target, MapFile(entry.path()).bytes));
    ++count;
  }
  CHECK(count > 0);
}

}  // namespace
}  // namespace runir::fuzz
