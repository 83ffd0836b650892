#pragma once

#include <string_view>

namespace runir::parser {

// Throws if `bytes` is one of the files that get mistaken for MLIR text, saying which it is and
// what to do instead.
void RefuseOtherFormats(std::string_view name, std::string_view bytes);

}  // namespace runir::parser
