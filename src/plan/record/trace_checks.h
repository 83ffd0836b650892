// The printer and the verifier of traces, as PassLog calls them.
#pragma once

#include <string>

#include "src/plan/fuse/pass_log.h"
#include "src/plan/record/trace.h"

namespace runir::plan {

// Such as "v3", or the number itself if it is a known scalar.
std::string NameOf(const Trace& trace, ValueId id);

// docs/walkthrough.md shows how to read it.
std::string Print(const Trace& trace, const PassLog& log);

// Throws unless each value is defined once and before its uses, each region yields values like
// those that it carries, and each nest is sound. After Bufferize, a variable may be assigned again.
void Verify(const Trace& trace);

}  // namespace runir::plan
