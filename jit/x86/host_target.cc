#include <unistd.h>
#include <xbyak/xbyak_util.h>

#include <cstdlib>

#include "jit/target.h"

namespace runir::jit {

std::vector<Target> HostTargets() {
  using Xbyak::util::Cpu;
  static const Cpu cpu;  // It reports only the registers that the operating system saves.
  Target target;
  target.is_supported = cpu.has(Cpu::tAVX2) && cpu.has(Cpu::tFMA) && cpu.has(Cpu::tF16C) &&
                        cpu.has(Cpu::tBMI1) && cpu.has(Cpu::tBMI2) && cpu.has(Cpu::tLZCNT) &&
                        cpu.has(Cpu::tPOPCNT);
  target.prefers_several_streams = cpu.has(Cpu::tINTEL) || !cpu.has(Cpu::tAVX512F);
  // The caches come from the C library, since the xbyak of Debian 12 reports only Intel's.
  static const int64_t l1_bytes = sysconf(_SC_LEVEL1_DCACHE_SIZE);
  static const int64_t l2_bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
  if (l1_bytes > 0) target.l1_bytes = l1_bytes;
  if (l2_bytes > 0) target.l2_bytes = l2_bytes;
  std::vector<Target> targets = {target};
  if (cpu.has(Cpu::tAVX512F) && cpu.has(Cpu::tAVX512DQ) && cpu.has(Cpu::tAVX512BW) &&
      cpu.has(Cpu::tAVX512VL)) {
    targets.emplace_back(target).unit = kWideUnit;
  }
  return targets;
}

Target HostTarget() {
  const std::vector<Target> targets = HostTargets();
  return std::getenv("RUNIR_NO_AVX512") == nullptr ? targets.back() : targets.front();
}

}  // namespace runir::jit
