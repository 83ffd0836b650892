#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "parser/find/found_dump.h"
#include "src/ir/source.h"

namespace runir::parser {

// The dumps that make up the program as it stood at dumps[index], in order and ending with it.
// For a dump of one symbol, that is the last whole module and the latest dump of each symbol
// since. With no whole module, it is the latest dumps of the symbols connected to this one by uses.
std::vector<const FoundDump*> FindLayers(const ir::Source& source, std::span<const FoundDump> dumps,
                                         size_t index);

// A dump of one symbol is printed without the resources that it uses. Gives the resource section of
// the next whole module, which has them, or an empty range.
ir::TextRange FindLaterResources(std::span<const FoundDump> dumps, size_t index);

}  // namespace runir::parser
