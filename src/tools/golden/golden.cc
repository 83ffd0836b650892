#include "runir/golden.h"

#include <algorithm>
#include <filesystem>

#include "src/tools/failure.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/golden/test_runner.h"

namespace runir {

absl::StatusOr<std::vector<std::string>> FindGoldenCases(const std::string& folder) {
  std::vector<std::string> cases;
  const absl::Status status = tools::Attempt([&] {
    for (const tools::TestGroup& group : tools::FindTests({folder}, {}).groups) {
      if (std::filesystem::is_directory(group.path)) cases.push_back(group.path);
    }
    if (cases.empty()) tools::FailUsage("there is no golden case under '{}'", folder);
  });
  if (!status.ok()) return status;
  return cases;
}

absl::Status RunGoldenCase(const std::string& folder, const Options& options,
                           const CallOptions& call_options) {
  return tools::Attempt([&] {
    const std::vector<Engine> engines = tools::ReadManifest(folder).engines;
    const Engine engine = std::ranges::count(engines, options.engine) ? options.engine : engines[0];
    const std::vector<std::string> forms = tools::FilesIn(folder, ".mlir");
    if (forms.empty()) tools::FailUsage("the case '{}' holds no .mlir file", folder);
    for (const std::string& form : forms) {
      const tools::TestOutcome outcome =
          tools::RunTest({tools::Test::Kind::kCase, form, engine}, {options, call_options});
      for (const std::string& warning : outcome.warnings) tools::Note(options, warning);
      if (outcome.status.ok()) continue;
      throw tools::Failure{
          {outcome.status.code(), outcome.name + ": " + std::string(outcome.status.message())}};
    }
  });
}

}  // namespace runir
