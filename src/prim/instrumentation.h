// How a run that looks for faults departs from a plain one.
#pragma once

#include <cstdint>

namespace runir::prim {

// What memory holds before anything writes it. A result that is not the same under two fills
// depends on such memory. One fill would not do, since a maximum or a minimum can swallow it.
enum class UnsetFill : uint8_t {
  kZero,
  kHigh,  // Infinity, or the largest signed integer.
  kLow,   // Minus infinity, or the integer 0.
};

struct Instrumentation {
  UnsetFill unset_fill = UnsetFill::kZero;
  // Whether the JIT too faults on a buffer that has been freed. The interpreter always does.
  bool checks_buffers = false;
};

}  // namespace runir::prim
