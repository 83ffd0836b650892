// Checks that a flag's path is not a slip which would cost the user a file. They throw a Failure.
#pragma once

#include <string>
#include <vector>

namespace runir::cli {

// For results. `inputs` are the files that must survive the command; "-" is standard input. Any
// .mlir file must too.
void CheckResultPath(const std::string& path, const std::vector<std::string>& inputs);

// A report replaces only an HTML or XML file. An empty `path` asks for no report.
void CheckReportPath(const std::string& path);

}  // namespace runir::cli
