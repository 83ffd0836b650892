// The wording that run-ir's own messages use, for front ends that add theirs.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "runir/info.h"
#include "runir/options.h"

namespace runir {

// Such as "1 input" or "2 inputs".
std::string Counted(size_t count, std::string_view noun);

// The candidate that is fewest edits from `word`. Empty if none is within `max_edits`.
std::string NearestName(std::string_view word, std::span<const std::string> candidates,
                        size_t max_edits = std::string::npos);

// Spells each control character that is not among the `kept` as JSON would, such as \u001b, so that
// a terminal shows it and does not obey it. A kept newline keeps the carriage return before it.
std::string EscapeControlCharacters(std::string_view text, std::string_view kept = "\n\t");

// "jit" or "interp".
const char* EngineName(Engine engine);

// Such as "before Canonicalizer, line 16".
std::string DescribeDump(const DumpInfo& dump);

}  // namespace runir
