// Gives a meaning to an op of a dialect that run-ir does not know.
#include <runir/runir.h>

#include <algorithm>
#include <iostream>

constexpr char kModule[] = R"(
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %squares = arith.mulf %x, %x : tensor<4xf32>
  %rotated = "mine.rotate"(%squares) {places = 1} : (tensor<4xf32>) -> tensor<4xf32>
  return %rotated : tensor<4xf32>
})";

absl::Status Rotate(std::span<const runir::Tensor> inputs, std::span<const runir::Tensor> outputs,
                    const runir::CustomOp::Attributes& attributes) {
  const std::span<float> from = inputs[0].elements<float>();
  const int64_t places = std::get<int64_t>(attributes.at("places"));
  if (places < 0 || places > std::ssize(from)) return absl::OutOfRangeError("too many places");
  std::ranges::rotate_copy(from, from.begin() + places, outputs[0].elements<float>().begin());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<runir::Tensor>> Run(const runir::Tensor& input) {
  runir::Options options;
  options.custom_ops["mine.rotate"].run = Rotate;
  const auto program = runir::Program::FromText(kModule, options);
  if (!program.ok()) return program.status();
  const auto function = program->GetFunction();
  if (!function.ok()) return function.status();
  return function->Call({input});
}

int main() {
  float values[] = {1, 2, 3, 4};
  const auto results = Run(runir::Tensor::Wrap(runir::kF32, {4}, values));
  if (!results.ok()) {
    std::cerr << results.status().message() << "\n";
    return 1;
  }
  std::cout << runir::FormatTensor(results->front()) << "\n";  // 4xf32=4 9 16 1
}
