#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "src/ir/source.h"

namespace runir::parser {

// Writes one byte for each pair of digits. False if any character is not a hex digit.
bool DecodeHex(std::string_view digits, uint8_t* out);

// The same for a stretch of a source, whose pages it leaves as they are. Throws at a bad digit.
void DecodeHex(const ir::Source& source, ir::TextRange digits, uint8_t* out);

}  // namespace runir::parser
