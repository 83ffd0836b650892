// Which output of one version stands for which of another.
#pragma once

#include <string>
#include <vector>

#include "src/tools/compare/version.h"

namespace runir::tools {

struct OutputPair {
  std::string Label() const;

  Output good;
  Output bad;
  int index = 0;  // These two are as in ResultMismatch.
  std::string name;
};

struct OutputPairs {
  std::vector<OutputPair> pairs;
  std::string difference;  // One that needs no comparing, such as the number of results.
  std::string unpaired;    // What the good version shows and the bad one cannot.
};

// Whether it has that global, and what is stored there can matter to a caller.
bool IsObservable(const FunctionVersion& version, std::string_view global);

// Of the calls that ended well in both: the results, the caller's buffers, the globals that both
// have, and what was printed.
OutputPairs PairOutputs(const TrialRun& good, const TrialRun& bad);

}  // namespace runir::tools
