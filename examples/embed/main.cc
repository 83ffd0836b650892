// Runs the module that the first argument names, and prints its results.
#include <runir/runir.h>

#include <iostream>

absl::Status Run(const std::string& path) {
  const auto program = runir::Program::Load(path, {.make_up_missing = true});
  if (!program.ok()) return program.status();
  const auto function = program->GetFunction();
  if (!function.ok()) return function.status();
  const auto inputs = function->MakeUpInputs();
  if (!inputs.ok()) return inputs.status();
  const auto results = function->Call(*inputs);
  if (!results.ok()) return results.status();
  for (const runir::Tensor& result : *results) std::cout << runir::FormatTensor(result) << "\n";
  return absl::OkStatus();
}

int main(int argc, char** argv) {
  const absl::Status status = argc == 2 ? Run(argv[1]) : absl::UnknownError("usage: embed FILE");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
