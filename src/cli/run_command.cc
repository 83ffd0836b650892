#include <algorithm>
#include <cmath>
#include <filesystem>

#include "src/cli/console.h"
#include "src/cli/session.h"
#include "src/cli/tolerance_flags.h"
#include "src/golden/values.h"

namespace runir::cli {
namespace {

using golden::GivenValue;
using golden::ReadValues;

// JSON has no NaN or infinity, and its readers may round large integers, so those are strings.
Json ElementToJson(const Tensor& tensor, int64_t position) {
  const double value = tensor.GetDouble(position);
  if (tensor.type().is_float())
    return std::isfinite(value) ? Json(value) : FormatElement(tensor, position);
  if (std::abs(value) < 0x1p53) return static_cast<int64_t>(value);
  return FormatElement(tensor, position);
}

// Does what one --output asks for, unless that is to print.
void WriteOutput(const std::string& destination, const Tensor& tensor) {
  if (destination.empty() || destination == "-") return;
  const WriteMode mode = destination.starts_with('+') ? WriteMode::kAppend : WriteMode::kReplace;
  const std::string path = destination.substr(1);
  Check(
      path.ends_with(".npy")
          ? WriteNpy(path, {tensor}, mode)
          : WriteFile(path, {static_cast<const char*>(tensor.data()), tensor.byte_count()}, mode));
}

class RunCommand final : public Command {
 public:
  Flags MakeFlags() override {
    using Text = const std::string&;
    Flags flags = session_.CallFlags();
    const Flags own = {
        {"--output", "TO", "Once per result: @f.npy, +f.npy, @raw.bin, - to print, or empty",
         [this](Text v) {
           if (!v.empty() && v != "-" && (v.size() == 1 || v.find_first_of("@+") != 0)) {
             FailUsage("'{}' is not @FILE, +FILE, - or empty", v);
           }
           outputs_.push_back(v);
         }},
        TextFlag("--output_dir", "DIR", output_dir_, "Writes each result as DIR/result_N.npy"),
        {"--output_max_element_count", "N", "Shortens larger results. Default: 1024",
         [this](Text v) { max_elements_ = ParseInteger(v, 0, INT64_MAX); }},
        {"--expected_output", "VALUE", "Once per result: as for --input, or (ignored)",
         [this](Text v) { expected_.push_back(v); }},
    };
    for (const Flags& more : {own, tolerances_.MakeFlags()}) {
      flags.insert(flags.end(), more.begin(), more.end());
    }
    return flags;
  }

  int Run(const std::vector<std::string>& operands) override {
    session_.Load(operands);
    const Invocation& call = session_.RunUpToLast();
    const FunctionInfo& info = call.function.info();
    const std::vector<GivenValue> expected =
        ReadValues("--expected_output", expected_, info.results);
    Check(call.function.CallInto(call.inputs, results_, session_.call_options()));
    CheckCount("--output", outputs_.size(), info);
    CheckCount("--expected_output", expected.size(), info);

    WriteFiles();
    std::vector<std::string> mismatches;
    for (size_t index = 0; index < expected.size(); ++index) {
      mismatches.push_back(FindMismatch(index, expected[index]));
    }
    const bool matches = std::ranges::all_of(mismatches, &std::string::empty);
    session_.wants_json() ? PrintJson(info, mismatches, matches) : PrintResults();
    for (size_t index = 0; index < mismatches.size(); ++index) {
      if (mismatches[index].empty()) continue;
      PrintError(fmt::format("result[{}] does not match: {}", index, mismatches[index]));
    }
    if (matches && !expected.empty()) PrintNote("the results match what was expected");
    return matches ? kExitSuccess : kExitMismatch;
  }

 private:
  void CheckCount(std::string_view flag, size_t count, const FunctionInfo& info) const {
    if (count == 0 || count == results_.size()) return;
    FailUsage("@{} has {}, but there {} for {}", info.name, Counted(results_.size(), "result"),
              (count == 1 ? "is " : "are ") + Counted(count, "value"), flag);
  }

  void WriteFiles() const {
    for (size_t index = 0; index < outputs_.size(); ++index) {
      WriteOutput(outputs_[index], results_[index]);
    }
    if (output_dir_.empty()) return;
    std::error_code error;
    std::filesystem::create_directories(output_dir_, error);
    if (error) FailUsage("cannot create '{}': {}", output_dir_, error.message());
    for (size_t index = 0; index < results_.size(); ++index) {
      Check(WriteNpy(fmt::format("{}/result_{}.npy", output_dir_, index), {results_[index]}));
    }
  }

  // Empty if there is none.
  std::string FindMismatch(size_t index, const GivenValue& given) {
    if (given.kind == GivenValue::Kind::kIgnored) return "";
    if (given.kind == GivenValue::Kind::kRandom) FailUsage("an expected output cannot be random");
    const Tensor& actual = results_[index];
    Tensor expected = given.tensor;
    if (given.kind == GivenValue::Kind::kArray && !expected.type().is_float()) {
      expected = ConvertTensor(expected, actual.type()).value_or(expected);
    } else if (actual.type().is_float() && given.kind == GivenValue::Kind::kText &&
               actual.type() != expected.type()) {
      return fmt::format("got {}, but expected {}", actual.TypeString(), expected.TypeString());
    }
    const Comparison comparison =
        Compare(actual, expected, tolerances_.For(actual.type(), Tolerance::For(actual.type())));
    if (comparison.zeros_would_match) {
      session_.Note(fmt::format("all zeros would match result[{}] too: lower --atol", index));
    }
    return comparison.explanation;
  }

  void PrintResults() {
    if (results_.empty()) session_.Note("the function ran, and has no results");
    for (size_t index = 0; index < results_.size(); ++index) {
      if (!outputs_.empty() && outputs_[index] != "-") continue;
      PrintLine("result[{}]: {}", index, FormatTensor(results_[index], max_elements_));
    }
  }

  void PrintJson(const FunctionInfo& info, const std::vector<std::string>& mismatches,
                 bool matches) const {
    Json results = Json::Array();
    for (size_t index = 0; index < results_.size(); ++index) {
      const Tensor& tensor = results_[index];
      Json result =
          Json::Object({{"name", index < info.results.size() ? info.results[index].name : ""},
                        {"type", tensor.TypeString()},
                        {"shape", tensor.shape()},
                        {"element_type", tensor.type().ToString()},
                        {"text", FormatTensor(tensor, max_elements_)}});
      if (tensor.element_count() <= max_elements_) {
        Json values = Json::Array();
        for (int64_t at = 0; at < tensor.element_count(); ++at)
          values.Push(ElementToJson(tensor, at));
        result.Set("values", values);
      }
      if (!mismatches.empty() && !mismatches[index].empty())
        result.Set("mismatch", mismatches[index]);
      results.Push(result);
    }
    session_.Summary()
        .Set("results", results)
        .Set("matches", mismatches.empty() ? Json() : matches)
        .Print();
  }

  Session session_;
  ToleranceFlags tolerances_;
  std::vector<std::string> outputs_;
  std::vector<std::string> expected_;
  std::string output_dir_;
  int64_t max_elements_ = 1024;
  std::vector<Tensor> results_;
};

}  // namespace

Subcommand RunSubcommand() {
  return {"", "FILE", "Runs a function of an MLIR file or log, and prints its results",
          "  run-ir model.mlir                      makes up whatever data is missing\n"
          "  run-ir model.mlir --input=@x.npy --parameters=weights.safetensors --output=@y.npy\n"
          "  run-ir add.mlir --input='2xf32=1 2' --input=2xf32=3 --expected_output='2xf32=4 5'\n"
          "  run-ir passes.log --dump=last --engine=interp",
          MakeCommand<RunCommand>};
}

}  // namespace runir::cli
