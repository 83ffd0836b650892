// Finds where to cut one function, given the shapes that a walk through it saw. See sections.h.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "src/lower/layers.h"
#include "src/lower/linker.h"
#include "src/lower/module_lowering.h"

namespace runir::lower {

struct SeenShapes {
  std::vector<Dims> of_values;  // By id. For an integer, its value. Empty if none was seen.
  // From this op on nothing was looked at, and a result is taken to vary if an operand does.
  int end = INT32_MAX;
};

inline bool IsDynamic(ir::Type type) { return type.is_shaped() && !type.has_static_shape(); }

// Null if the function cannot be cut, or if that would not pay.
std::shared_ptr<const prim::Sections> CutFunction(std::shared_ptr<const Linker> linker,
                                                  const FunctionCode& code, const Effects& effects,
                                                  const OpClasses& classes, const SeenShapes& seen);

}  // namespace runir::lower
