// What a compiled plan holds, for reports.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "src/plan/kernels/step.h"

namespace runir::plan {

struct ArrayDescription {
  // An input is an argument, or a value from the plan before.
  enum class Home : uint8_t { kConstant, kInput, kResult, kArena };

  ElementType type;
  int64_t count = 0;
  Home home = Home::kArena;
  int64_t arena_offset = 0;
  // The positions in PlanDescription::steps between which it is live.
  int first_step = 0;
  int last_step = 0;
};

struct StepDescription {
  Kernel::Info info;
  std::vector<Origin> origins;
  int depth = 0;           // Within control flow.
  std::vector<int> reads;  // Positions in PlanDescription::arrays.
  std::vector<int> writes;
  // Totals over the profiled runs. Control flow has calls, but its time is that of its steps.
  int64_t calls = 0;
  double seconds = 0;
};

struct PlanDescription {
  // Such as "2x3xf32, i64". A plan that goes on from another adds the values read: "...; read 7".
  std::string signature;
  std::vector<StepDescription> steps;
  std::vector<ArrayDescription> arrays;
  int64_t arena_bytes = 0;
  int64_t scratch_bytes = 0;  // For each worker.
};

}  // namespace runir::plan
