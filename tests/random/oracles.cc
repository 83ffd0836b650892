// Both engines share the ops' meanings, so only another implementation can see a fault in those.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <optional>

#include "runtime/element_bits.h"
#include "tests/random/check.h"
#include "tests/random/expressions.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

// No pass lowers these two ops.
constexpr char kDecompositions[] = R"(
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.decompose_interface %softmax
        : (!transform.any_op) -> !transform.any_op
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.decompose_concat
    } : !transform.any_op
    transform.yield
  }
})";

constexpr char kLowering[] =
    "--transform-interpreter --test-transform-dialect-erase-schedule "
    "--convert-elementwise-to-linalg --convert-tensor-to-linalg "
    "--one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops "
    "copy-before-write "
    "function-boundary-type-conversion=identity-layout-map' "
    "--convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf "
    "--convert-math-to-llvm --convert-math-to-libm --convert-arith-to-llvm --convert-index-to-llvm "
    "--finalize-memref-to-llvm --convert-func-to-llvm --convert-cf-to-llvm "
    "--reconcile-unrealized-casts";

std::string ScratchPath(std::string_view suffix) {
  return std::filesystem::temp_directory_path() /
         fmt::format("runir-random-{}.{}", getpid(), suffix);
}

// A function that calls @main, and prints the bits of each element of each result on a line.
std::string Caller(const RandomProgram& program, const std::vector<Tensor>& arguments) {
  std::string text =
      "func.func private @printI64(i64)\nfunc.func private @printNewline()\nfunc.func @run() {\n";
  Values inputs;
  Values results;
  for (const DataSpec& spec : program.arguments) {
    const Value& input = inputs.emplace_back(fmt::format("%in{}", inputs.size()), spec.type);
    const Type tensor = {spec.type.element, spec.type.shape};
    text += fmt::format("{}{} = arith.constant {} : {}\n", input, spec.type.is_tensor ? "" : "t",
                        DenseAttribute(arguments[inputs.size() - 1]), tensor);
    if (!spec.type.is_tensor)
      text += fmt::format("{0} = tensor.extract {0}t[] : {1}\n", input, tensor);
  }
  for (const Result& result : program.results)
    results.emplace_back(fmt::format("%out{}", results.size()), result.type);
  text += fmt::format("{} = call @main({}) : ({}) -> ({})\n", Names(results), Names(inputs),
                      Types(inputs), Types(results));
  text += "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index\n";
  for (const Value& result : results) {
    std::vector<std::string> indices;
    for (const int64_t extent : result.shape()) {
      indices.push_back(fmt::format("{}i{}", result, indices.size()));
      text += fmt::format(
          "{0}n = arith.constant {1} : index\nscf.for {0} = %zero to {0}n step %one {{\n",
          indices.back(), extent);
    }
    const int bits = result.element().bits;
    text += fmt::format(
        "{0}e = tensor.extract {0}[{1}] : {2}\n{0}b = arith.bitcast {0}e : {3} to i{4}\n"
        "{0}w = arith.{5} {0}b : i{4} to i64\n"
        "func.call @printI64({0}w) : (i64) -> ()\nfunc.call @printNewline() : () -> ()\n{6}\n",
        result, fmt::join(indices, ", "), result.type, result.element().ToString(), bits,
        bits == 64 ? "bitcast" : "extui", std::string(result.rank(), '}'));
  }
  return text + "return\n}\n";
}

absl::StatusOr<std::vector<Tensor>> RunWithMlir(const RandomProgram& program,
                                                const std::vector<Tensor>& arguments,
                                                const std::string& suffix) {
  const std::string path = ScratchPath("mlir");
  if (const absl::Status status =
          WriteFile(path, program.text + Caller(program, arguments) + kDecompositions);
      !status.ok()) {
    return status;
  }
  const std::string command = fmt::format(
      "bin=$(dirname \"$(realpath \"$(command -v mlir-opt{})\")\") && \"$bin/mlir-opt\" '{}' {} | "
      "\"$bin\"/mlir-*runner -O0 -e run --entry-point-result=void "
      "--shared-libs=\"$(ls \"$bin\"/../lib/libmlir_c_runner_utils.so* | head -n 1)\"",
      suffix, path, kLowering);
  FILE* output = popen(command.c_str(), "r");
  if (output == nullptr) return absl::UnavailableError("cannot start a shell");
  std::vector<Tensor> results;
  bool is_whole = true;
  for (const Result& result : program.results) {
    const Tensor& tensor =
        results.emplace_back(Tensor::Zeros(result.type.element, result.type.shape).value());
    for (int64_t i = 0; i < tensor.element_count(); ++i) {
      int64_t bits = 0;
      is_whole &= std::fscanf(output, "%" SCNd64, &bits) == 1;
      StoreBits(tensor.data(), i, tensor.type().bytes(), bits);
    }
  }
  const bool succeeded = pclose(output) == 0 && is_whole;
  std::filesystem::remove(path);
  if (!succeeded) return absl::UnknownError("MLIR's tools failed");
  return results;
}

// Importing JAX takes far longer than a program does, so one Python serves them all. It reads its
// requests from a pipe, and replies through a FIFO.
class JaxProcess {
 public:
  explicit JaxProcess(const std::string& python) {
    const std::string fifo = ScratchPath("fifo");
    if (mkfifo(fifo.c_str(), S_IRUSR | S_IWUSR) != 0) return;
    const std::string command = fmt::format("'{}' tests/random/run_with_jax.py '{}' '{}' > '{}'",
                                            python, text_, arrays_, fifo);
    requests_ = popen(command.c_str(), "w");
    if (requests_ != nullptr) replies_.open(fifo);
    std::filesystem::remove(fifo);
    std::signal(SIGPIPE, SIG_IGN);
  }
  JaxProcess(const JaxProcess&) = delete;
  ~JaxProcess() {
    if (requests_ != nullptr) pclose(requests_);
  }

  bool has_ended() const { return !replies_.good(); }

  absl::StatusOr<std::vector<Tensor>> Run(const RandomProgram& program,
                                          const std::vector<Tensor>& arguments) {
    if (requests_ == nullptr) return absl::UnavailableError("cannot start a shell");
    absl::Status status = WriteFile(text_, program.text);
    status.Update(WriteNpy(arrays_, arguments));
    if (status.ok()) {
      std::fputc('\n', requests_);
      std::fflush(requests_);
      std::string reply;
      if (!std::getline(replies_, reply)) reply = "Python has ended";
      if (reply != "ok") status = absl::UnknownError("JAX failed: " + reply);
    }
    absl::StatusOr<std::vector<Tensor>> results = status.ok() ? ReadNpy(arrays_) : status;
    std::filesystem::remove(text_);
    std::filesystem::remove(arrays_);
    return results;
  }

 private:
  const std::string text_ = ScratchPath("mlir");
  const std::string arrays_ = ScratchPath("npz");
  FILE* requests_ = nullptr;
  std::ifstream replies_;
};

std::string CheckAgainst(std::string_view oracle, const RandomProgram& program,
                         const std::vector<Tensor>& arguments,
                         const absl::StatusOr<std::vector<Tensor>>& expected, Tally& tally) {
  ++tally.programs;
  if (!expected.ok()) return expected.status().ToString();
  for (const Engine engine : {Engine::kInterpreter, Engine::kJit}) {
    const absl::StatusOr<Program> loaded =
        Program::FromText(program.text, {.engine = engine, .threads = 1});
    const absl::StatusOr<Function> function = loaded.ok() ? loaded->GetFunction() : loaded.status();
    const auto actual = function.ok() ? function->Call(arguments) : function.status();
    const std::string problem = actual.ok() ? CompareResults(program, *actual, *expected, tally)
                                            : actual.status().ToString();
    if (!problem.empty()) {
      return fmt::format("{} against {}: {}",
                         engine == Engine::kJit ? "the JIT" : "the interpreter", oracle, problem);
    }
  }
  return {};
}

}  // namespace

bool MlirCanJudge(const RandomProgram& program) {
  // LLVM rounds to bf16 with an instruction that flushes denormals, where the CPU has it.
  const auto has_bf16_denormals = [](const DataSpec& spec) {
    return spec.kind == DataSpec::Kind::kSpecial && spec.type.element == kBF16;
  };
  return !program.uses_torch && !program.uses_hlo && !program.may_fault &&
         std::ranges::none_of(program.arguments, has_bf16_denormals);
}

std::string CheckWithMlir(const RandomProgram& program, uint64_t seed, const std::string& suffix,
                          Tally& tally) {
  const std::vector<Tensor> arguments = MakeArguments(program, 2 * seed);
  return CheckAgainst("MLIR", program, arguments, RunWithMlir(program, arguments, suffix), tally);
}

std::string CheckWithJax(const RandomProgram& program, uint64_t seed, const std::string& python,
                         Tally& tally) {
  const std::vector<Tensor> arguments = MakeArguments(program, 2 * seed);
  static std::optional<JaxProcess> jax;
  if (!jax || jax->has_ended()) jax.emplace(python);  // XLA aborts on a few valid programs.
  return CheckAgainst("JAX", program, arguments, jax->Run(program, arguments), tally);
}

}  // namespace runir::random
