#pragma once

#include "runir/diff.h"

namespace runir::tools {

// Names the passes that ran between a log's last good dump and its first wrong one.
Blame BlamePass(const Diff& diff);

const Verdict& VerdictOf(const Diff& diff, int number);

}  // namespace runir::tools
