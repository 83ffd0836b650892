// Checks models against stored results, from inside a Catch2 test.
#include <runir/golden.h>

#include "tests/support/catch.h"

TEST_CASE("the models compute what PyTorch did") {
  const auto cases = runir::FindGoldenCases("examples/golden");
  REQUIRE(cases.status() == absl::OkStatus());
  const runir::Engine engine = GENERATE(runir::Engine::kJit, runir::Engine::kInterpreter);
  for (const std::string& folder : *cases) {
    CHECK(runir::RunGoldenCase(folder, {.engine = engine}) == absl::OkStatus());
  }
}
