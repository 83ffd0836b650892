#include "src/cli/output_paths.h"

#include <filesystem>
#include <fstream>

#include "absl/strings/match.h"
#include "src/cli/console.h"

namespace runir::cli {

void CheckResultPath(const std::string& path, const std::vector<std::string>& inputs) {
  namespace fs = std::filesystem;
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return;
  for (const std::string& input : inputs) {
    if (fs::equivalent(path, input == "-" ? "/dev/stdin" : input, absent)) {
      FailUsage("cannot write a result to '{}', which this command reads", path);
    }
  }
  if (fs::canonical(path).extension() == ".mlir") {
    FailUsage("cannot write a result to '{}', which is a program", path);
  }
}

void CheckReportPath(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return;
  std::string word;
  std::ifstream file(path);
  file.width(16);
  if (!(file >> word)) return;
  for (const char* start : {"<?xml", "<!doctype", "<html", "<testsuite"}) {
    if (absl::StartsWithIgnoreCase(word, start)) return;
  }
  FailUsage("cannot write a report to '{}', which exists and is not a report", path);
}

}  // namespace runir::cli
