#include "runir/golden.h"

#include <algorithm>
#include <filesystem>

#include "src/golden/case_folder.h"
#include "src/golden/failure.h"
#include "src/golden/test_runner.h"

namespace runir {

absl::StatusOr<std::vector<std::string>> FindGoldenCases(const std::string& folder) {
  std::vector<std::string> cases;
  const absl::Status status = golden::Attempt([&] {
    for (const golden::TestGroup& group : golden::FindTests({folder}, {}).groups) {
      if (std::filesystem::is_directory(group.path)) cases.push_back(group.path);
    }
    if (cases.empty()) golden::FailUsage("there is no golden case under '{}'", folder);
  });
  if (!status.ok()) return status;
  return cases;
}

absl::Status RunGoldenCase(const std::string& folder, const Options& options,
                           const CallOptions& call_options) {
  return golden::Attempt([&] {
    const std::vector<Engine> engines = golden::ReadManifest(folder).engines;
    const Engine engine = std::ranges::count(engines, options.engine) ? options.engine : engines[0];
    const std::vector<std::string> forms = golden::FilesIn(folder, ".mlir");
    if (forms.empty()) golden::FailUsage("the case '{}' holds no .mlir file", folder);
    for (const std::string& form : forms) {
      const golden::TestOutcome outcome =
          golden::RunTest({golden::Test::Kind::kCase, form, engine}, {options, call_options});
      for (const std::string& warning : outcome.warnings) golden::Note(options, warning);
      if (outcome.status.ok()) continue;
      throw golden::Failure{
          {outcome.status.code(), outcome.name + ": " + std::string(outcome.status.message())}};
    }
  });
}

}  // namespace runir
