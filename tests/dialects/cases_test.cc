// Runs the cases in tests/dialects/cases on both engines. docs/adding-an-op.md has their format.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runir/runir.h"
#include "tests/api/support.h"
#include "tests/support/catch.h"

namespace runir {
namespace {

struct ExpectedError {
  absl::StatusCode code;
  int line;
  std::string text;
};

struct Case {
  std::string place;
  std::string text;  // After blank lines, so that its lines are those of the file.
  std::vector<std::string> inputs;
  std::vector<std::string> results;
  std::string printed;
  std::optional<double> tolerance;
  std::optional<ExpectedError> error;
  bool interpreter_only = false;
};

void ReadDirective(const std::string& line, int number, Case& test) {
  constexpr std::pair<std::string_view, absl::StatusCode> kErrors[] = {
      {"invalid", absl::StatusCode::kInvalidArgument},
      {"fault", absl::StatusCode::kAborted},
      {"unsupported", absl::StatusCode::kUnimplemented},
      {"limit", absl::StatusCode::kResourceExhausted}};
  const size_t start = line.find("// ");
  const size_t colon = line.find(": ", start);
  if (colon == std::string::npos) return;
  const std::string key = line.substr(start + 3, colon - start - 3);
  const std::string value = line.substr(colon + 2);
  if (key == "input") test.inputs.push_back(value);
  if (key == "result") test.results.push_back(value);
  if (key == "prints") test.printed += value.substr(1, value.size() - 2) + "\n";
  if (key == "tolerance") test.tolerance = std::stod(value);
  if (key == "engine") test.interpreter_only = value == "interp";
  for (const auto& [name, code] : kErrors) {
    if (key == name) test.error = {code, number, value};
  }
}

std::vector<Case> ReadCases() {
  std::vector<std::filesystem::path> paths(
      std::filesystem::directory_iterator("tests/dialects/cases"), {});
  std::ranges::sort(paths);
  std::vector<Case> cases;
  for (const std::filesystem::path& path : paths) {
    std::ifstream file(path);
    cases.push_back({path.string() + ":1"});
    int number = 1;
    for (std::string line; std::getline(file, line); ++number) {
      if (line == "// -----") {
        cases.push_back({path.string() + ":" + std::to_string(number), std::string(number, '\n')});
      } else {
        cases.back().text += line + "\n";
        ReadDirective(line, number, cases.back());
      }
    }
  }
  return cases;
}

absl::StatusOr<std::vector<Tensor>> Run(const Case& test, Engine engine, std::string& printed) {
  Options options = {.engine = engine, .threads = 1};
  options.on_print = [&](std::string_view text) { printed += text; };
  const absl::StatusOr<Program> program = Program::FromText(test.text, options);
  if (!program.ok()) return program.status();
  const absl::StatusOr<Function> function = program->GetFunction();
  if (!function.ok()) return function.status();
  std::vector<Tensor> inputs;
  for (const std::string& input : test.inputs) inputs.push_back(Value(input));
  return function->Call(inputs);
}

void CheckError(const absl::Status& status, const ExpectedError& expected) {
  const std::string message = status.ToString();
  CAPTURE(message, expected.line, expected.text);
  CHECK(status.code() == expected.code);
  CHECK(message.find(":" + std::to_string(expected.line) + ":") != std::string::npos);
  // The message quotes the line, comment and all.
  CHECK(message.find(expected.text) < message.find('\n'));
}

void CheckResults(const std::vector<Tensor>& results, const Case& test) {
  REQUIRE(results.size() == test.results.size());
  for (size_t index = 0; index < results.size(); ++index) {
    CAPTURE(index);
    const Tensor expected = Value(test.results[index]);
    if (test.tolerance) {
      CHECK(Compare(results[index], expected, {*test.tolerance, *test.tolerance}).explanation ==
            "");
    } else {
      CHECK(FormatTensor(results[index]) == FormatTensor(expected));
    }
  }
}

TEST_CASE("each case gives its results or its error") {
  static const std::vector<Case> kCases = ReadCases();
  const Case& test = kCases[GENERATE(range(size_t{0}, kCases.size()))];
  const bool is_jit = GENERATE(false, true);
  if (is_jit && test.interpreter_only) return;
  CAPTURE(test.place, is_jit);
  REQUIRE((test.error || !test.results.empty() || !test.printed.empty()));

  std::string printed;
  const auto results = Run(test, is_jit ? Engine::kJit : Engine::kInterpreter, printed);
  CHECK(printed == test.printed);
  if (test.error) return CheckError(results.status(), *test.error);
  CheckResults(Ok(results), test);
}

TEST_CASE("one error lists all that cannot run, with counts and first lines") {
  const Program program = Ok(Program::FromText(R"(func.func @main(%x: f32) -> f32 {
    %0 = "acme.first"(%x) : (f32) -> f32
    %1 = "acme.second"(%0) : (f32) -> f32
    %2 = "acme.first"(%1) : (f32) -> f32
    %3 = arith.truncf %2 : f32 to tf32
    return %2 : f32
  })"));
  const absl::Status status = program.GetFunction().status();
  CHECK(status.code() == absl::StatusCode::kUnimplemented);
  const std::string message(status.message());
  CAPTURE(message);
  for (const char* part : {"'acme.first' is not supported (2 uses, first on line 2)",
                           "'acme.second' is not supported (1 use, first on line 3)",
                           "'tf32' is not supported (1 use, first on line 5)"}) {
    CHECK(message.find(part) != std::string::npos);
  }
}

TEST_CASE("a mutable global keeps its value from call to call") {
  const Function function = Compile(R"(
    ml_program.global private mutable @count(dense<[1, 10]> : tensor<2xi32>) : tensor<2xi32>
    func.func @main() -> tensor<2xi32> {
      %old = ml_program.global_load @count : tensor<2xi32>
      %new = arith.addi %old, %old : tensor<2xi32>
      ml_program.global_store @count = %new : tensor<2xi32>
      return %old : tensor<2xi32>
    })",
                                    {.engine = EachEngine()});
  for (const char* expected : {"2xi32=1 10", "2xi32=2 20", "2xi32=4 40"}) {
    CHECK(Show(function.Call({})) == expected);
  }
}

}  // namespace
}  // namespace runir
