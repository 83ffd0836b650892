// Running a computation with all its floats in one type, which shows how much of its results is
// rounding. Floats of up to 8 bits stay as they are: rounding to those is quantisation.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <vector>

#include "src/prim/engine.h"

namespace runir::prim {

// The roundings that no wider type can take out of a computation: those made before its constants
// were written down, and those made through its floats' bits. Two computations that have the same
// ones, and the same meaning, agree in f64 to the last few bits.
struct FixedRoundings {
  std::set<double> numbers;    // Magnitudes, but for 0 and the powers of two, which are exact.
  std::set<uint64_t> tensors;  // For each large constant, a hash that ignores the elements' order.
  int64_t bitcasts = 0;

  friend bool operator==(const FixedRoundings&, const FixedRoundings&) = default;
};

// What a computation was seen to round.
struct Roundings {
  FixedRoundings fixed;
  double epsilon = 0;  // Of the coarsest type that it declares a computed float to have.
};

inline bool IsRetyped(ElementType type) { return type.is_float() && type.bits >= 16; }

// Its float results have the type `to`. Its last arguments are state, which `computation` takes as
// `state_types`, and which may come back as an earlier call gave it. `found` gains what the
// computation is seen to hold, so only one thread may call it at a time.
Computation Retype(Computation computation, ElementType to, std::vector<ElementType> state_types,
                   std::shared_ptr<Roundings> found);

}  // namespace runir::prim
