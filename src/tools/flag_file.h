#pragma once

#include <string>
#include <vector>

namespace runir::tools {

// Replaces each --flagfile by the flags that it holds, one a line.
std::vector<std::string> ExpandFlagFiles(const std::vector<std::string>& words);

}  // namespace runir::tools
