// Loads and stores of up to a vector of elements, which touch no byte before the first or after
// the last.
#pragma once

#include <cstdint>

#include "jit/vector/program.h"
#include "jit/vector/vec.h"
#include "runir/element_type.h"

namespace runir::jit::vec {

// The elements for one vector's lanes.
struct Run {
  ElementType type;
  Place first;
  int64_t stride;  // In bytes.
  int count;
};

// The lanes from `count` on hold anything.
Value Load(Builder& builder, const Run& run);
// For a run of whole blocks of 4-byte elements that is number `row` of four, each of which starts
// just after the one before. The four share their loads, and are transposed in registers.
Value LoadTransposed(Builder& builder, const Run& run, int row);
// Loads the elements of the cursor's table at the first `count` of the i64 `offsets`.
Value Gather(ElementType type, int cursor, const Value& offsets, int count);

void Store(const Run& run, const Value& value);

}  // namespace runir::jit::vec
