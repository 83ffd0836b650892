// Constants that read their elements from the text, or from a short description, when asked.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "src/ir/attribute.h"
#include "src/ir/source.h"

namespace runir::parser {

// Each sets the data of `elements`, whose type has a static shape and an ElementType.

void SetSplat(ir::Elements& elements, uint64_t bits);

// Pairs of a row-major position and its bits. Of several for one position, the first counts.
void SetSparse(ir::Elements& elements, std::vector<std::pair<int64_t, uint64_t>> entries);

void SetBytes(ir::Elements& elements, std::vector<uint8_t> bytes);

// The digits of `dense<"0x...">`, which may be a splat, or hold i1 elements as bits.
void SetDenseHex(ir::Elements& elements, const ir::SourcePtr& source, ir::TextRange digits);

// The digits of a resource's blob, which begin with its alignment.
void SetResourceHex(ir::Elements& elements, const ir::SourcePtr& source, ir::TextRange digits);

// The parts of one complex number, over and over.
ConstantPtr RepeatPair(const ConstantPtr& pair, int64_t times);

}  // namespace runir::parser
