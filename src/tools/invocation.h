// Giving a program's functions their inputs, as flags and golden cases ask for them.
#pragma once

#include <string_view>
#include <vector>

#include "runir/requests.h"
#include "src/made_up/inputs.h"
#include "src/tools/status.h"

namespace runir::tools {

// `options` are those that `program` was loaded with.
Invocation Prepare(const Program& program, const CallRequest& request, const Options& options);
// The inputs of such a call of `function`, for the rounds of the request's set.
std::vector<made_up::Round> PrepareRounds(const Function& function, const CallRequest& request,
                                          made_up::Rounds wanted);

// Adds to the error of a call that its made-up inputs may be the cause, if they may.
absl::Status MentionMadeUpInputs(const Invocation& call, const absl::Status& status);

// The same, with one pool for all the programs that a tool will load.
template <typename Settings>
Settings WithPool(Settings settings) {
  Options& options = settings.options;
  if (options.pool == nullptr) options.pool = Take(MakeThreadPool(options.threads));
  return settings;
}

// Those that it was loaded with.
const Options& OptionsOf(const Program& program);

// The same for text that was cut from that program, which stands alone and runs quietly.
Options OptionsForCut(Options options);

void Note(const Options& options, std::string_view text);

}  // namespace runir::tools
