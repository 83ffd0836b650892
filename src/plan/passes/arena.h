#pragma once

#include <cstdint>
#include <span>

namespace runir::plan {

struct ArenaRequest {
  int64_t bytes = 0;
  int32_t first_step = 0;
  int32_t last_step = 0;  // Inclusive.
  int64_t offset = 0;     // The answer, on a cache line.
};

// Places the requests so that those live in the same step do not overlap. Gives the arena's size.
int64_t PlanArena(std::span<ArenaRequest> requests);

// Throws if two of them do overlap.
void VerifyArena(std::span<const ArenaRequest> requests);

}  // namespace runir::plan
