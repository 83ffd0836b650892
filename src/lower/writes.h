// Which mutable tensors a module may write, judged without running it, so that a function has the
// same results whatever its inputs and its engine.
#pragma once

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "src/ir/module.h"

namespace runir::lower {

class Linker;

struct Writes {
  // The values through which, or through an alias of which, something may be written.
  absl::flat_hash_set<const ir::Value*> values;
  // A function, and a global that it stores to, or takes an address of that is written through.
  absl::flat_hash_set<std::pair<const ir::Function*, int>> globals;
};

Writes FindWrites(const Linker& linker);

}  // namespace runir::lower
