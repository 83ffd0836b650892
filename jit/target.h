#pragma once

#include <cstdint>
#include <vector>

namespace runir::jit {

// The registers that a kernel may use.
struct VectorUnit {
  int lanes;  // Of 32 bits.
  int registers;
  // Registers with a bit for each lane, which comparisons write and which select or skip lanes.
  int mask_registers;

  constexpr int bytes() const { return 4 * lanes; }
  constexpr bool has_masks() const { return mask_registers > 0; }
};

// AVX2 and AVX-512. A machine with the wide unit has the narrow one too. Whatever could change a
// result depends on these constants, and never on which unit a machine has.
inline constexpr VectorUnit kNarrowUnit = {.lanes = 8, .registers = 16, .mask_registers = 0};
inline constexpr VectorUnit kWideUnit = {.lanes = 16, .registers = 32, .mask_registers = 7};

// What code generation and blocking need to know of a machine.
struct Target {
  // Whether the CPU and its operating system have the instructions of x86-64-v3, such as AVX2.
  bool is_supported = false;
  VectorUnit unit = kNarrowUnit;
  // The data caches of one core.
  int64_t l1_bytes = 32 << 10;
  int64_t l2_bytes = 256 << 10;
  // Ice Lake and Zen 3 read memory about a fifth faster in four streams than in one. Zen 4 is
  // fastest with one.
  bool prefers_several_streams = true;
};

// This machine with each of its vector units, the narrowest first.
std::vector<Target> HostTargets();

// The widest of those, or the narrowest if the environment sets RUNIR_NO_AVX512.
Target HostTarget();

}  // namespace runir::jit
