// How a region with branches becomes nested Ifs and Whiles, which a backend can record.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "src/lower/code.h"

namespace runir::lower {

struct GraphStep;
using GraphSteps = std::vector<GraphStep>;

// Each step starts and ends on entry to a block, whose arguments have their values.
struct GraphStep {
  enum class Kind : uint8_t {
    kBlock,   // Runs `block`, which has at most one successor.
    kBranch,  // Runs `block`, and then one of `arms` for each successor, until they meet.
    kLoop,    // Runs arms[0], then `block`, and either leaves or runs arms[1] and repeats.
  };

  Kind kind = Kind::kBlock;
  int block = 0;
  std::vector<GraphSteps> arms;
  bool can_record = true;

  // Of a branch: the values that its arms may consume, and those that they give, unless they leave
  // the region. Of a loop: the values that one trip gives the next, and those that cross its test.
  Slots inputs;
  Slots outputs;
  bool returns = false;  // Whether the arms of a branch leave the region.
  int staying_edge = 0;  // The edge of a loop's `block` that stays in the loop.
};

// For graphs with no such structure: one loop, whose state says which block runs next.
struct StateMachine {
  std::vector<Definition> variables;  // The values that pass between blocks other than the entry.
  std::vector<Declared> results;
};

// If neither is set, each condition must be read.
struct GraphPlan {
  std::optional<GraphSteps> steps;
  std::optional<StateMachine> machine;
};

// `region` has its edges and live sets.
std::shared_ptr<const GraphPlan> PlanGraph(const RegionCode& region);

}  // namespace runir::lower
