// The form in which a stretch of nests, with no control flow between them, is simplified and fused.
#pragma once

#include <vector>

#include "src/plan/fuse/nest.h"

namespace runir::plan {

struct Graph {
  std::vector<Array> arrays;    // Those that no nest writes are constants, or come from outside.
  std::vector<bool> is_result;  // For each array, whether it is written here and read afterwards.
  std::vector<Nest> nests;      // Each after those that it reads.

  ArrayId AddArray(Array array);
  ElementType type(const Access& access) const { return arrays[access.array].type; }
  bool is_constant(const Access& access) const {
    return arrays[access.array].constant != nullptr && access.shift == kNoArray;
  }
};

// Who writes and who reads each array.
struct Uses {
  static constexpr int kNoNest = -1;

  explicit Uses(const Graph& graph);
  void AddReader(const Nest& nest, int number);
  void RemoveReader(const Nest& nest, int number);

  std::vector<int> writer;
  std::vector<std::vector<int>> readers;  // Each nest once.
};

// A nest that copies `from` to `to`, which have one shape. It converts floats to the type of `to`.
Nest MakeCopy(const Graph& graph, Access from, Access to, std::vector<Origin> origins);

// Simplifies the bodies, turns splat constants into literals, merges equal inputs, and drops the
// inputs, tables and accumulators that nothing needs.
void SimplifyBodies(const Graph& graph, Nest& nest);

}  // namespace runir::plan
