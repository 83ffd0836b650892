// Which buffers a module may write. analysis::FindWrites judges that without running it, so that a
// function has the same number of results whatever its inputs and its engine.
#pragma once

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "src/ir/module.h"

namespace runir::lower {

struct Writes {
  // The values through which, or through an alias of which, something may be written.
  absl::flat_hash_set<const ir::Value*> values;
  // A function, and a global that it stores to or writes through the address of. A global is a
  // position in Module::globals().
  absl::flat_hash_set<std::pair<const ir::Function*, int>> globals;
};

}  // namespace runir::lower
