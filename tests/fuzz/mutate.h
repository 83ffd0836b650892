#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace runir::fuzz {

// `text` with a few numbers, types, values or list items changed. Unlike changed bytes, these
// mostly still parse, and so reach the checks and the meanings of the ops.
std::string MutateIr(std::string_view text, uint32_t seed);

}  // namespace runir::fuzz
