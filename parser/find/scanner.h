#pragma once

#include <vector>

#include "parser/find/found_dump.h"
#include "src/ir/source.h"

namespace runir::parser {

// The dumps of a clean text, in order and numbered. Nothing is parsed.
std::vector<FoundDump> FindDumps(const ir::Source& source);

}  // namespace runir::parser
