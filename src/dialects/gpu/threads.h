// Runs a grid of GPU threads on the CPU: one block after another, and one thread at a time.
#pragma once

#include <array>

#include "src/dialects/support.h"

namespace runir::dialects {

inline constexpr int64_t kDefaultSubgroupSize = 32;

// Along x, y and z.
using GridIndex = std::array<Scalar, 3>;

// Where a thread stands in its grid.
struct ThreadPlace {
  GridIndex block_id;
  GridIndex thread_id;
  GridIndex grid_size;
  GridIndex block_size;
  int64_t subgroup_size = kDefaultSubgroupSize;

  // In its block, with x fastest.
  Scalar LinearId() const;
  Scalar ThreadCount() const { return block_size[0] * block_size[1] * block_size[2]; }
};

// Whether the threads that run `code` may meet, or allocate memory that they share.
bool ThreadsCooperate(const ir::Op& code);

// Runs `thread` at each place of the grid whose sizes `grid` has. `block` runs before the threads
// of each block, and gives values for them to share. Threads that `cooperate` take turns, each in a
// fork of `c`. Others are a loop.
void RunGrid(OpContext& c, const ThreadPlace& grid, bool cooperate,
             absl::FunctionRef<Values()> block,
             absl::FunctionRef<void(OpContext& c, const Values& shared)> thread);

// Null outside RunGrid.
const ThreadPlace* FindPlace(const OpContext& c);
// The same, but throws.
const ThreadPlace& PlaceOf(const OpContext& c);

// Waits until each thread of the block, or each of the subgroup that is going to, reaches this op.
// Gives the value of each thread there, in order, and None for those that are elsewhere.
enum class Peers { kBlock, kSubgroup };
std::shared_ptr<const Values> Meet(OpContext& c, Peers peers, Value value = {});

// What `make` gives for the first thread of the block to reach this op.
Value OncePerBlock(OpContext& c, absl::FunctionRef<Value()> make);

// Whether a memref of this type is shared by the threads of a block.
bool IsInWorkgroupMemory(ir::Type type);

}  // namespace runir::dialects
