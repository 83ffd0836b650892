// Where a caller may have put the buffers that it passes.
#pragma once

#include <optional>
#include <utility>

#include "src/lower/module_lowering.h"

namespace runir::api {

// By default each has an allocation of its own, and is as dense as its type allows.
struct Placement {
  // For Hooks::on_inputs.
  void Apply(const lower::Signature& signature, lower::Values& inputs,
             prim::Builder& builder) const;
  friend bool operator==(const Placement&, const Placement&) = default;

  // Each stride and offset that a type leaves open steps over some unset memory.
  bool has_gaps = false;
  // The first of these inputs is passed for the second too.
  std::optional<std::pair<int, int>> shared;
};

// Whether gaps would change where its elements lie.
bool HasOpenLayout(const lower::TensorSpec& input);

}  // namespace runir::api
