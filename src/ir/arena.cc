#include "src/ir/arena.h"

#include <algorithm>

#include "runtime/memory.h"

namespace runir::ir {

// Blocks double until each is a huge page, which saves most of a large module's page faults.
void Arena::Grow(size_t least_bytes) {
  constexpr size_t kFirstBytes = size_t{16} << 10;
  constexpr size_t kDoublings = 7;
  const size_t bytes = std::max(least_bytes, kFirstBytes << std::min(blocks_.size(), kDoublings));
  free_ = {static_cast<std::byte*>(blocks_.emplace_back(AllocateBytes(bytes)).get()), bytes};
}

}  // namespace runir::ir
