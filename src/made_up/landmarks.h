#pragma once

#include <cstdint>
#include <vector>

#include "src/analysis/module_facts.h"

namespace runir::made_up {

// Larger thresholds may stand in for infinity, as a mask's does, and would drown every sum.
inline constexpr double kLargestFloatThreshold = 0x1p20;

// The numbers at which a program's behaviour changes, which inputs must pass to show a fault.
struct Landmarks {
  // Adds those of `function` and of all that it calls.
  void Add(const analysis::ModuleFacts& facts, const ir::Function& function);
  friend bool operator==(const Landmarks&, const Landmarks&) = default;

  // The constants that elements are compared with or clamped to. None repeats.
  std::vector<double> thresholds;
  // Of those, the floats that are surely compared, and are above kLargestFloatThreshold.
  std::vector<double> huge_limits;
  // The cases of switches, and the integers that something is compared with, of any type.
  Dims selectors;
  bool has_asserts = false;
  int64_t largest_tile = 1;  // Or step of a loop.
};

}  // namespace runir::made_up
