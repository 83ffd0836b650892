// Generates tokens greedily with the model that export.py wrote.
//
//   generate_example FOLDER THREADS COUNT ROUNDS TOKEN...
//
// For each round it prints a line of the COUNT new tokens, and a line of the seconds until the
// first and until the last. The first round starts cold, and the others find everything compiled.
#include <runir/runir.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <numeric>

using Clock = std::chrono::steady_clock;
using Tokens = std::vector<int64_t>;

constexpr int kTokenInputs = 3;  // The caches follow them.

runir::Tensor AsTensor(std::span<int64_t> numbers) {
  return runir::Tensor::Wrap(runir::kI64, {std::ssize(numbers)}, numbers.data());
}

absl::Status Generate(const runir::Function& step, Tokens tokens, int count,
                      Clock::time_point start) {
  // The function writes its caches, so they are also its last results. Giving the same tensor for
  // both has each updated in place.
  std::vector<runir::Tensor> inputs(kTokenInputs);
  std::vector<runir::Tensor> results(1);
  for (const runir::ValueInfo& cache : std::span(step.info().arguments).subspan(kTokenInputs)) {
    const auto zeros = runir::Tensor::Zeros(*cache.element_type, *cache.shape);
    if (!zeros.ok()) return zeros.status();
    inputs.push_back(*zeros);
    results.push_back(*zeros);
  }
  Tokens positions(tokens.size() + count);
  std::iota(positions.begin(), positions.end(), 0);

  std::chrono::duration<double> first{};
  for (size_t known = 0; tokens.size() < positions.size();) {
    const std::span<int64_t> seen = std::span(positions).first(tokens.size());
    inputs[0] = AsTensor(std::span(tokens).subspan(known));
    inputs[1] = AsTensor(seen.subspan(known));
    inputs[2] = AsTensor(seen);
    if (absl::Status status = step.CallInto(inputs, results); !status.ok()) return status;
    if (known == 0) first = Clock::now() - start;
    known = tokens.size();
    const std::span<float> scores = results[0].elements<float>();
    tokens.push_back(std::ranges::find(scores, std::ranges::max(scores)) - scores.begin());
    std::cout << tokens.back() << " ";
  }
  const std::chrono::duration<double> all = Clock::now() - start;
  std::cout << "\n" << first.count() << " " << all.count() << "\n";
  return absl::OkStatus();
}

absl::Status Run(const std::string& folder, std::span<char*> numbers) {
  if (numbers.size() < 4) {
    return absl::InvalidArgumentError(
        "usage: generate_example FOLDER THREADS COUNT ROUNDS TOKEN...");
  }
  const int count = std::atoi(numbers[1]);
  const int rounds = std::atoi(numbers[2]);
  Tokens prompt;
  for (const char* token : numbers.subspan(3)) prompt.push_back(std::atoll(token));

  Clock::time_point start = Clock::now();
  runir::Options options = {.threads = std::atoi(numbers[0]),
                            .parameter_files = {folder + "/model.safetensors"}};
  // Later rounds find every length compiled, with room for those that were planned ahead.
  if (rounds > 1) options.max_cached_plans = 2 * count;
  const auto program = runir::Program::Load(folder + "/model.mlir", options);
  if (!program.ok()) return program.status();
  const auto step = program->GetFunction();
  if (!step.ok()) return step.status();
  for (int round = 0; round < rounds; ++round, start = Clock::now()) {
    if (absl::Status status = Generate(*step, prompt, count, start); !status.ok()) return status;
  }
  return absl::OkStatus();
}

int main(int argc, char** argv) {
  const absl::Status status = argc > 1 ? Run(argv[1], {argv + 2, argv + argc}) : Run("", {});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
