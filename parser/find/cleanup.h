// Undoes what terminals, logs, mail and web pages do to text. Every line stays the same line.
// Each function gives nothing if it has nothing to change, and reads a blob only to copy it.
#pragma once

#include <optional>
#include <string>

#include "src/ir/source.h"

namespace runir::parser {

// Drops colours and invisible characters, and makes odd spaces, quotes and line ends plain.
std::optional<std::string> CleanCharacters(const ir::Source& source);

// Blanks what stands before every line of the IR: a timestamp, a `>`, a line number, a tag.
std::optional<std::string> BlankLinePrefixes(const ir::Source& source);

// Undoes `\"` and `&lt;`, on the lines where they cannot be MLIR.
std::optional<std::string> UndoEscapes(const ir::Source& source);

}  // namespace runir::parser
