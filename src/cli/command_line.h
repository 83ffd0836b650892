#pragma once

#include <string>
#include <vector>

#include "src/cli/command.h"

namespace runir::cli {

struct Help {
  std::string name;  // Such as "run-ir bench".
  std::string operands;
  std::string summary;
  std::string footer;
};

// Sets the flags, and gives the other words. Answers --help and --version itself, and then exits.
std::vector<std::string> ParseCommandLine(const std::vector<std::string>& words, const Flags& flags,
                                          const Help& help);

}  // namespace runir::cli
