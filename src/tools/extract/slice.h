// Some ops of one block, with what they need to stand alone. Everything here throws an Error.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "src/tools/graph.h"

namespace runir::tools {

struct Slice {
  const ir::Block* block = nullptr;
  ValueList arguments;
  ValueList results;
  OpList ops;  // In the order of the text.
  // The functions that the ops call, or the executables and modules that hold those.
  OpList definitions;
};

// Whether a slice can begin or end at a value of this type.
bool IsPassable(ir::Type type);

// Whether it makes a tensor out of extents and numbers alone, as an empty or a fill does.
bool IsBlank(const analysis::ModuleFacts& facts, const ir::Op& op);

// The `roots`, which are in `block`, and the ops that they use, back to the passable values for
// which `ends_at` holds. It has no results yet. So that it stands alone, these become arguments in
// any case: weights whose data is not in the text, globals, and values that were computed outside
// the block.
Slice SliceBackFrom(const analysis::ModuleFacts& facts, const ir::Block& block, const OpList& roots,
                    absl::FunctionRef<bool(const ir::Value&)> ends_at,
                    const std::vector<ConstantInfo>& made_up);

// Goes back from `value` as far as `from`, which become the first arguments. So that the slice is
// small, these become arguments too: weights whose data is in a resource, and, if `from` is given,
// whatever depends on the function's arguments but not on `from`.
Slice SliceOf(const analysis::ModuleFacts& facts, const ir::Value& value, const ValueList& from,
              const std::vector<ConstantInfo>& made_up);

}  // namespace runir::tools
