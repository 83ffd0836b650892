// Serves requests of several sizes from several threads, with one copy of the code and weights.
#include <runir/runir.h>

#include <chrono>
#include <future>
#include <iostream>
#include <vector>

// Scores each row of features.
constexpr char kModel[] = R"(
func.func @score(%features: tensor<?x4xf32>) -> tensor<?xf32> {
  %weights = arith.constant dense<[0.5, -1.0, 2.0, 0.25]> : tensor<4xf32>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %features, %c0 : tensor<?x4xf32>
  %empty = tensor.empty(%rows) : tensor<?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %scores = linalg.matvec ins(%features, %weights : tensor<?x4xf32>, tensor<4xf32>)
                          outs(%zeros : tensor<?xf32>) -> tensor<?xf32>
  return %scores : tensor<?xf32>
})";

absl::Status Serve(const runir::Function& score, int64_t rows) {
  std::vector<float> features(rows * 4);
  std::vector<float> scores(rows);
  const runir::Tensor input = runir::Tensor::Wrap(runir::kF32, {rows, 4}, features.data());
  std::vector<runir::Tensor> outputs = {runir::Tensor::Wrap(runir::kF32, {rows}, scores.data())};

  for (int request = 0; request < 1000; ++request) {
    features.assign(features.size(), static_cast<float>(request));
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    const absl::Status status = score.CallInto({&input, 1}, outputs, {.deadline = deadline});
    if (!status.ok()) return status;
    if (scores.back() != 1.75 * request) return absl::InternalError("a score is wrong");
  }
  return absl::OkStatus();
}

absl::Status Run() {
  // The callers are the parallelism here, so each call stays on its own thread.
  const auto program = runir::Program::FromText(kModel, {.threads = 1});
  if (!program.ok()) return program.status();
  const auto score = program->GetFunction("score");
  if (!score.ok()) return score.status();

  std::vector<std::future<absl::Status>> workers;
  for (const int64_t rows : {1, 8, 8, 100}) {
    workers.push_back(std::async(std::launch::async, Serve, *score, rows));
  }
  absl::Status status;
  for (std::future<absl::Status>& worker : workers) status.Update(worker.get());
  return status;
}

int main() {
  const absl::Status status = Run();
  std::cout << (status.ok() ? "served 4000 requests" : status.message()) << "\n";
  return status.ok() ? 0 : 1;
}
