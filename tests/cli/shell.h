#pragma once

#include <sys/wait.h>

#include <string>

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace runir {

struct Outcome {
  int exit_code;
  std::string out;
  std::string err;

  bool Says(const std::string& text) const {
    UNSCOPED_INFO(out << err);
    return (out + err).find(text) != std::string::npos;
  }
};

// Runs the command as a user would, in a scratch folder.
class Shell : public ScratchFolder {
 public:
  // `arguments` are in the shell's syntax, and may go on with a pipe.
  Outcome Run(const std::string& arguments) const {
    const std::string line =
        "cd '" + path() + "' && ('" RUNIR_COMMAND "' " + arguments + ") >.out 2>.err </dev/null";
    const int status = std::system(line.c_str());
    const Outcome outcome = {WEXITSTATUS(status), Read(".out"), Read(".err")};
    UNSCOPED_INFO(arguments << "\n" << outcome.err);
    return outcome;
  }
};

}  // namespace runir
