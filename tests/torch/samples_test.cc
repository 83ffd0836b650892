// Runs samples.mlir, whose comments hold each function's inputs and PyTorch's results.
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "tests/api/support.h"

namespace runir {
namespace {

struct Sample {
  std::string text;
  std::vector<Tensor> inputs;
  std::vector<Tensor> expected;
};

std::vector<Sample> ReadSamples(const std::string& path) {
  constexpr std::string_view kInput = "// input: ";
  constexpr std::string_view kExpected = "// expected: ";
  std::vector<Sample> samples;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line == "// -----") {
      samples.emplace_back();
    } else if (!samples.empty()) {
      Sample& sample = samples.back();
      sample.text += line + "\n";
      if (line.starts_with(kInput)) sample.inputs.push_back(Value(line.substr(kInput.size())));
      if (line.starts_with(kExpected))
        sample.expected.push_back(Value(line.substr(kExpected.size())));
    }
  }
  return samples;
}

TEST_CASE("each torch op gives PyTorch's results") {
  const Options options = {.engine = EachEngine(), .threads = 1};
  const std::vector<Sample> samples = ReadSamples("tests/torch/samples.mlir");
  REQUIRE(samples.size() > 300);
  for (const Sample& sample : samples) {
    INFO(sample.text);
    const std::vector<Tensor> results = Ok(Compile(sample.text, options).Call(sample.inputs));
    REQUIRE(results.size() == sample.expected.size());
    for (size_t i = 0; i < results.size(); ++i) {
      CHECK(Compare(results[i], sample.expected[i], {.atol = 1e-5, .rtol = 1e-4}).explanation ==
            "");
    }
  }
}

}  // namespace
}  // namespace runir
