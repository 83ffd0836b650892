#pragma once

#include <cstdint>

namespace runir::jit {

// What code generation and blocking need to know of a machine.
struct Target {
  // Whether the CPU and its operating system have the instructions of x86-64-v3, such as AVX2.
  bool is_supported = false;
  // The widest vectors that contractions may use, in f32 lanes: 8, or 16 with AVX-512.
  int lanes = 8;
  // The data caches of one core.
  int64_t l1_bytes = 32 << 10;
  int64_t l2_bytes = 256 << 10;
  // Ice Lake and Zen 3 read memory about a fifth faster in four streams than in one. Zen 4 is
  // fastest with one.
  bool prefers_several_streams = true;
};

// This machine, without its AVX-512 if the environment sets RUNIR_NO_AVX512.
Target HostTarget();

}  // namespace runir::jit
