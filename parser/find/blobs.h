#pragma once

#include <vector>

#include "src/ir/source.h"

namespace runir::parser {

// The digits of the long hex strings, for Source::set_blobs. They are most of a large file, so
// wherever a tensor type tells a string's length, its digits are not read at all.
std::vector<ir::TextRange> FindBlobs(const ir::Source& source);

}  // namespace runir::parser
