// The ops that compute a value.
#pragma once

#include <vector>

#include "src/tools/graph.h"

namespace runir::tools {

struct Slice {
  const ir::Value* result = nullptr;
  ValueList arguments;
  std::vector<const ir::Op*> ops;  // In the order of the text.
  // The functions that the ops call, or the executables and modules that hold those.
  std::vector<const ir::Op*> definitions;
};

// Goes back from `value` as far as `from`, which become the first arguments. So that the slice is
// small and stands alone, these become arguments too: weights whose data is not in the op itself,
// globals, values from outside the block, and, if `from` is given, whatever depends on the
// function's arguments but not on `from`. Throws an Error.
Slice SliceOf(const analysis::ModuleFacts& facts, const ir::Value& value, const ValueList& from,
              const std::vector<ConstantInfo>& made_up);

}  // namespace runir::tools
