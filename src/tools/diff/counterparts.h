// Matching the values of two calls by their contents.
#pragma once

#include <vector>

#include "src/tools/compare/history.h"

namespace runir::tools {

// One call's side of the matching.
struct Side {
  const History::Node& operator[](int node) const { return history.nodes[node]; }
  int size() const { return static_cast<int>(history.nodes.size()); }
  bool is_matched(int node) const { return kinds[node] >= 0; }

  const History& history;
  // For each node, a number that it shares with the nodes of both calls that have its contents, in
  // whatever arrangement. -1 if the other call has none.
  std::vector<int> kinds;
  // Whether the other call has them in the same order too.
  std::vector<bool> in_order;
};

struct Counterparts {
  Side good;
  Side bad;
};

// `share` is the part of a value's size by which rounding may change it.
Counterparts FindCounterparts(const History& good, const History& bad, double share);

}  // namespace runir::tools
