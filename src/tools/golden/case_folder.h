// Reading a golden case folder. docs/golden-cases.md describes it. Everything here throws an
// Error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runir/program.h"
#include "src/made_up/matching.h"
#include "src/tools/compare/results.h"
#include "src/tools/golden/manifest.h"
#include "src/tools/invocation.h"

namespace runir::tools {

// The paths of a folder's files with that extension, sorted.
std::vector<std::string> FilesIn(const std::string& folder, std::string_view extension);

// "FOLDER/STEM_INDEX.npy".
std::string NumberedPath(const std::string& folder, std::string_view stem, size_t index);
// The arrays of STEM_0.npy and on, which must have no gaps.
std::vector<Tensor> ReadNumbered(const std::string& folder, std::string_view stem);

// The stem of the files of one set of inputs: "input" for the first, and then "set1_input".
std::string StemOfSet(std::string_view stem, int set);
// The set after the first that a file's name puts it in, or 0.
int SetOfFile(std::string_view name);
int CountSets(const std::string& folder, const Manifest& manifest);

// How to run a file.
struct Setup {
  Options options;
  std::vector<CallRequest> requests = {{}};
};

// From the flag file beside `form`, if there is one. The dump and the seed of `base` do not count.
Setup SetUpFile(const std::string& form, const Options& base);
// From that, the manifest, and the folder's inputs and parameters.
Setup SetUpCase(const std::string& form, const Manifest& manifest, const Options& base);
// The same for a program that is tested in place of `form`. The dump of `base` counts, and so do
// its parameters, in place of the case's.
Setup SetUpStandIn(const std::string& form, const Manifest& manifest, const Options& base);
// `setup`, with the inputs of one of the case's sets.
Setup WithSet(Setup setup, const std::string& folder, int set);

// What a pass would show under each way to tell which nameless weight is which. Never empty.
using Agreements = std::vector<made_up::Reading::Agreement>;

// Gives `program`, which was just loaded from `form`, the made-up weights that the case was
// recorded with, by one of those readings. `base` is as for SetUpCase.
Agreements GiveRecordedWeights(const Program& program, const std::string& form,
                               const Manifest& manifest, const Options& base, size_t reading = 0);
// The same for a program that was loaded from any other text.
Agreements CarryRecordedWeights(const Program& program, const std::string& folder,
                                const Manifest& manifest, const Options& base, size_t reading);

std::vector<Invocation> PrepareRequests(const Program& program, const Setup& setup);

// One for each of `actual`.
std::vector<Tolerance> TolerancesOf(const Manifest& manifest, const std::vector<Tensor>& actual,
                                    const ToleranceOverride& override, int set = 0);

std::string FolderOf(const std::string& file);

}  // namespace runir::tools
