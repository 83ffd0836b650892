// From what was found to what the user is told.
#pragma once

#include "src/tools/diff/examiner.h"

namespace runir::tools {

// The worst of the findings speaks for the version.
void Summarise(const Findings& findings, Verdict& verdict);

// Names the pass and the op, and extracts a case if that was asked for. Throws an Error.
void ConcludeDifference(Difference difference, const Subjects& subjects,
                        const DiffOptions& settings, Diff& diff);
// For a diff without a difference: says how far it is known to be right.
void ConcludeAgreement(const std::list<Track>& tracks, const Coverage& coverage, Diff& diff);

}  // namespace runir::tools
