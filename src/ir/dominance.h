#pragma once

#include <vector>

#include "src/ir/module.h"

namespace runir::ir {

// A directed graph, as the successors of each node.
using Adjacency = std::vector<std::vector<int>>;

inline constexpr int kUnreached = -1;

Adjacency Reversed(const Adjacency& graph);

// For each node, the nearest other one that every path from `root` to it passes. That of `root` is
// itself, and that of a node with no such path is kUnreached.
std::vector<int> ImmediateDominators(const Adjacency& graph, int root);

// Throws a located error unless every value in `function` is defined on all paths to its uses.
void VerifyDominance(const Function& function);

}  // namespace runir::ir
