#include "jit/x86/shuffles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>

#include "runtime/error.h"

namespace runir::jit::vec {
namespace {

using Sources = std::span<const uint32_t>;

// The immediate that picks the same four words in each block: the first two from the first operand,
// and the others from the lanes that start at `second`.
std::optional<uint8_t> WithinBlocks(Sources sources, uint32_t second) {
  uint32_t picks = 0;
  for (uint32_t lane = 0; lane < sources.size(); ++lane) {
    const uint32_t word = sources[lane % 4] % 4;
    if (sources[lane] != (lane % 4 < 2 ? 0 : second) + lane / 4 * 4 + word) return std::nullopt;
    picks |= word << 2 * (lane % 4);
  }
  return picks;
}

// The immediate that moves whole blocks of one operand, in fields of `bits` bits.
std::optional<uint8_t> OfWholeBlocks(Sources sources, int bits) {
  uint32_t picks = 0;
  for (uint32_t lane = 0; lane < sources.size(); ++lane) {
    const uint32_t block = sources[lane / 4 * 4] / 4;
    if (sources[lane] != 4 * block + lane % 4) return std::nullopt;
    picks |= block << bits * (lane / 4);
  }
  return picks;
}

// The immediate that has a bit for each lane of the second operand.
std::optional<uint8_t> InPlace(Sources sources) {
  uint32_t picks = 0;
  for (uint32_t lane = 0; lane < sources.size(); ++lane) {
    if (sources[lane] % sources.size() != lane) return std::nullopt;
    picks |= sources[lane] / sources.size() << lane;
  }
  return picks;
}

}  // namespace

void EmitShuffle(Assembler& a, StackFrame& frame, const VectorBits& pattern, const Xbyak::Xmm& to,
                 const Xbyak::Xmm& first, const Xbyak::Xmm& second) {
  auto words = std::bit_cast<std::array<uint32_t, kWideUnit.lanes>>(pattern);
  const uint32_t lanes = to.getBit() / 32;
  const Sources sources(words.data(), lanes);
  const bool has_two = std::ranges::max(sources) >= lanes;
  if (const auto picks = WithinBlocks(sources, has_two ? lanes : 0)) {
    return a.vshufps(to, first, has_two ? second : first, *picks);
  }
  // xbyak's type for a register of either width that has several blocks.
  const auto whole = [](const Xbyak::Xmm& x) {
    return Xbyak::Ymm(x.getIdx(), x.getKind(), x.getBit());
  };
  if (const auto picks = has_two ? std::nullopt : OfWholeBlocks(sources, to.isZMM() ? 2 : 4)) {
    if (to.isZMM()) return a.vshuff32x4(whole(to), whole(first), first, *picks);
    return a.vperm2f128(whole(to), whole(first), first, *picks);
  }
  if (!has_two || to.isZMM()) {
    a.vmovaps(to, a.ptr[frame.ConstantAddress(pattern)]);
    return has_two ? a.vpermi2ps(to, first, second) : a.vpermps(whole(to), whole(to), first);
  }
  if (const auto picks = InPlace(sources)) return a.vblendps(to, first, second, *picks);
  // Half of the vector from each operand is half of each block, with the middle quarters swapped.
  std::swap_ranges(&words[2], &words[4], &words[4]);
  const auto picks = WithinBlocks(sources, lanes);
  if (!picks) FailInternal("AVX2 has no such shuffle of two vectors");
  a.vshufps(to, first, second, *picks);
  a.vpermq(whole(to), to, 0b11'01'10'00);
}

}  // namespace runir::jit::vec
