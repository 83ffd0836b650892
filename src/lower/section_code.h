// Some of the ops of a function's entry block, as a computation of their own.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "src/lower/layers.h"

namespace runir::lower {

struct SectionCode {
  std::vector<int> ops;  // Their places in the block, in order.
  ir::ValueList inputs;  // Tensors and scalars, as are the outputs.
  ir::ValueList outputs;
  // The integers among those that pass as the first extent of an empty tensor, so that they are
  // known when planning.
  ir::ValueList sizes;
  // What the section loads after storing it: the load's result, and then the stored value.
  std::vector<std::array<const ir::Value*, 2>> reloads;

  // Equal for sections that compute the same from the same inputs and weights.
  std::vector<int64_t> Key(const FunctionCode& function, const OpClasses& classes) const;
};

// The computation of sections with one key. Where their weights differ, it has a ConstantFamily,
// with a member for each section in turn.
prim::Computation ShareComputation(std::shared_ptr<const Linker> linker,
                                   const FunctionCode& function, const OpClasses& classes,
                                   std::span<const SectionCode* const> sections);

}  // namespace runir::lower
