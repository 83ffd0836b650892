// The body of a nest as instructions over rows, each placed in the outermost loop that it can be.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "src/interp/loop_order.h"
#include "src/interp/row_functions.h"
#include "src/prim/body.h"

namespace runir::interp {

// Which cursor of the nest serves what.
struct CursorNumbers {
  int first_output = 0;  // The inputs come before the outputs.
  Dims of_axis;          // For kIndex.
  int point = -1;        // Counts the points in source order.
};

// Computes one value: a row of elements, or a single one if it is the same along the row.
struct RowInstruction {
  enum class Kind : uint8_t {
    kConstant,
    kPointAt,  // Uses a cursor's elements where they are.
    kGather,   // Copies a cursor's elements.
    kIndex,
    kApply,
    kCopy,
    kRepeat,  // Fills a row with a single element.
    kLoad,
    kCheckIndex,
    kAssert,
    kFindPoison,  // Looks at the operand that decides it.
  };

  Kind kind = Kind::kConstant;
  bool is_row = false;
  int bytes = 0;  // Of one element.
  int value = 0;  // What it computes. Values are numbered in the order of their making.
  std::array<int, 3> operands = {0, 0, 0};
  int level = 0;   // It runs when one of the first `level` loops steps.
  int source = 0;  // The position in the body that it serves.
  // A cursor, table, extent or constant, or whether an assert shows a value.
  int64_t immediate = 0;
  RowOp op = {};
  RowFunction function = nullptr;
};

struct RowProgram {
  struct Result {
    int value = 0;  // Always a row.
    int cursor = 0;
    int bytes = 0;
    // Whether the inner loops stay on the same elements, so that only their last values are stored.
    bool stays = false;
    int accumulator = -1;  // The value that it replaces meanwhile, if any.
  };

  std::vector<RowInstruction> instructions;  // By level.
  std::vector<int> first_of_level;           // Positions in `instructions`.
  std::vector<Result> results;
};

RowProgram MakeRowProgram(const prim::Body& body, const LoopOrder& order,
                          const CursorNumbers& cursors, bool find_poison);

}  // namespace runir::interp
