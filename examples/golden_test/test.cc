// Checks a model against stored results, from inside a Catch2 test.
#include <runir/runir.h>

#include "tests/support/catch.h"

template <typename T>
T Require(absl::StatusOr<T> result) {
  INFO(result.status());
  REQUIRE(result.ok());
  return *std::move(result);
}

TEST_CASE("the encoder layer computes what PyTorch did") {
  const std::string folder = "examples/golden/encoder_layer/";
  const runir::Engine engine = GENERATE(runir::Engine::kJit, runir::Engine::kInterpreter);
  const auto program = Require(runir::Program::Load(folder + "torch.mlir", {.engine = engine}));
  const auto inputs = Require(runir::ReadNpy(folder + "input_0.npy"));
  const auto expected = Require(runir::ReadNpy(folder + "expected_0.npy"));

  const auto results = Require(Require(program.GetFunction()).Call(inputs));

  const auto comparison = runir::Compare(results[0], expected[0], {.atol = 1e-5, .rtol = 1e-4});
  INFO(comparison.explanation);
  CHECK(comparison.matches);
}
