// Giving a program's functions their inputs, as flags and golden cases ask for them.
#pragma once

#include <string_view>
#include <vector>

#include "runir/requests.h"
#include "src/tools/status.h"

namespace runir::tools {

// `options` are those that `program` was loaded with.
Invocation Prepare(const Program& program, const CallRequest& request, const Options& options);
// Runs all the requests but the last, and prepares that one.
Invocation RunUpToLast(const Program& program, const std::vector<CallRequest>& requests,
                       const Options& options, const CallOptions& call_options);

// The same, with one pool for all the programs that a tool will load.
template <typename Settings>
Settings WithPool(Settings settings) {
  Options& options = settings.options;
  if (options.pool == nullptr) options.pool = Take(MakeThreadPool(options.threads));
  return settings;
}

// Those that it was loaded with.
const Options& OptionsOf(const Program& program);

void Note(const Options& options, std::string_view text);

}  // namespace runir::tools
