#include "src/made_up/input_sets.h"

#include <algorithm>
#include <cmath>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "src/made_up/landmarks.h"

namespace runir::made_up {
namespace {

// What stands for the neighbours of zero. The reciprocals of the real ones overflow.
constexpr double kNearZero = 0x1p-10;
// Products of two signed integers of this width fit 32 bits.
constexpr int kWidestSignedMagnitude = 15;
// An input with no more elements than this spends them all on edges.
constexpr int64_t kFewElements = 8;
// The edges of a type and of a few thresholds are no more than this.
constexpr int64_t kMostTellingEdges = 32;

constexpr int kNegativeRound = 1;
constexpr int kLargeRound = 2;
constexpr double kLargeRoundFactor = 16;

using BitList = std::vector<uint64_t>;

// The nearest value that is finite, and that meets the need.
uint64_t FloatBits(const WildSpec& spec, double value) {
  const FloatFormat& format = FormatOf(spec.type);
  const bool is_positive = spec.need.positive || !format.has_sign();
  const double least = is_positive || spec.need.nonzero || !format.has_zero()
                           ? std::max(kNearZero, format.smallest_positive())
                           : 0;
  const double size = std::clamp(std::abs(value), least, format.largest());
  return DoubleToBits(spec.type, is_positive ? size : std::copysign(size, value));
}

// The most telling come first, for inputs that have few elements.
BitList FloatEdges(const WildSpec& spec, std::vector<double> thresholds) {
  std::erase_if(thresholds, [](double t) { return std::abs(t) > kLargestFloatThreshold; });
  std::ranges::stable_sort(thresholds, std::greater(), [](double t) { return std::abs(t); });
  const double reach = thresholds.empty() ? 0 : std::abs(thresholds.front());
  std::vector<double> values = {1.5 * reach + 1, -1.5 * reach - 1};
  values.insert(values.end(), thresholds.begin(), thresholds.end());
  values.insert(values.end(), {-0.0, 0.0, 2.5, -0.5, 1, -1, 0.5, -2.5, 1.5, -1.5});
  for (const double threshold : thresholds) {
    for (const double share : {FormatOf(spec.type).epsilon(), 0x1p-4}) {
      const double step = threshold == 0 ? std::max(share, kNearZero) : threshold * share;
      values.insert(values.end(), {threshold + step, threshold - step});
    }
  }
  BitList edges;
  for (const double value : values) edges.push_back(FloatBits(spec, value));
  return edges;
}

uint64_t IntegerBits(const WildSpec& spec, uint64_t value) {
  const uint64_t mask = WidthMask(spec.type.bits);
  if (spec.need.positive && !spec.type.is_unsigned()) value &= mask >> 1;
  value &= mask;
  return value == 0 && (spec.need.positive || spec.need.nonzero) ? 1 : value;
}

BitList IntegerEdges(const WildSpec& spec, std::span<const double> thresholds) {
  const uint64_t top = uint64_t{1} << (spec.type.bits - 1);
  BitList edges = {top, top - 1, ~uint64_t{0}, 0};
  const auto add_around = [&edges](uint64_t value) {
    edges.insert(edges.end(), {value, value + 1, value - 1});
  };
  for (const double threshold : thresholds) {
    if (std::abs(threshold) < 0x1p63) add_around(static_cast<int64_t>(threshold));
  }
  edges.insert(edges.end(), {1, top + 1, top - 2});
  // The widths of narrower integers, and of the significands of f32 and f64.
  for (const int power : {31, 32, 7, 8, 15, 16, 24, 53}) {
    if (power >= spec.type.bits - 1) continue;
    add_around(uint64_t{1} << power);
    add_around(-(uint64_t{1} << power));
  }
  for (uint64_t& edge : edges) edge = IntegerBits(spec, edge);
  return edges;
}

// Each power of two in the range is as likely as the next.
uint64_t SignedElement(const WildSpec& spec, int64_t position) {
  const uint64_t hash = RandomKey({spec.key, uint64_t(position)});
  // Even an input of one or two elements meets both signs, in itself or beside its neighbour.
  const int round = spec.set == InputSet::kSigned ? spec.round : 0;
  const int turn = spec.position + (spec.set == InputSet::kExtremes ? spec.round : 0);
  const bool is_negative =
      round == kNegativeRound || (position < 2 ? (position + turn) % 2 == 0 : hash >> 63 != 0);
  const uint64_t fraction = hash & WidthMask(23);
  const uint64_t scale = hash >> 32 & 0xFFFF;
  if (spec.type.is_float()) {
    // An f64 gets more digits than an f32 holds, so that passing through one shows.
    const double rest =
        spec.type == kF64 ? static_cast<double>(RandomKey({hash}) >> 35) * 0x1p-29 : 0;
    const double size =
        (static_cast<double>(fraction + (1 << 23)) + rest) * (1 << scale % 8) * 0x1p-27;
    return FloatBits(spec,
                     (is_negative ? -size : size) * (round == kLargeRound ? kLargeRoundFactor : 1));
  }
  const int widest = std::min(spec.type.bits - 1, kWidestSignedMagnitude);
  const uint64_t size = 1 + (fraction & WidthMask(std::min<int>(3 + scale % widest, widest)));
  return IntegerBits(spec, is_negative && !spec.need.positive ? -size : size);
}

int64_t EdgesHeldBy(int64_t count) { return count > kFewElements ? (count + 1) / 2 : count; }

// Half the elements go through the edges in turn, a quarter tie with those of the other inputs, and
// the rest are as in the signed set.
uint64_t EdgeElement(const WildSpec& spec, const BitList& edges, int64_t position) {
  if (spec.count > kFewElements && position % 2 == 1) {
    if (position % 4 == 3) return SignedElement(spec, position);
    return edges[RandomKey({spec.shared_key, uint64_t(position)}) % edges.size()];
  }
  const uint64_t turn = spec.count > kFewElements ? position / 2 : position;
  // Each lap starts elsewhere, so that two inputs meet in other pairs.
  const uint64_t lap = turn / edges.size();
  // In odd rounds, the inputs tie.
  const uint64_t first =
      spec.round / 2 * EdgesHeldBy(spec.count) + (spec.round % 2 == 0 ? spec.position : 0);
  const uint64_t start = lap == 0 ? first : RandomKey({spec.key, lap, 0}) % edges.size();
  return edges[(start + turn) % edges.size()];
}

BitList EdgesFor(const WildSpec& spec, std::span<const double> thresholds) {
  return spec.type.is_float() ? FloatEdges(spec, {thresholds.begin(), thresholds.end()})
                              : IntegerEdges(spec, thresholds);
}

}  // namespace

std::vector<uint64_t> EdgesOf(ElementType type, std::span<const double> thresholds) {
  BitList edges = EdgesFor({.type = type}, thresholds);
  edges.resize(std::min<size_t>(edges.size(), kMostTellingEdges));
  return edges;
}

int RoundCount(InputSet set, int64_t count) {
  if (set != InputSet::kEdges) return set == InputSet::kSigned ? kLargeRound + 1 : 1;
  const int64_t laps = CeilDiv(kMostTellingEdges, std::max<int64_t>(EdgesHeldBy(count), 1));
  return laps == 1 ? 1 : static_cast<int>(2 * laps);
}

ConstantPtr WildConstant(const WildSpec& spec, std::span<const double> thresholds) {
  const BitList edges = spec.set == InputSet::kEdges ? EdgesFor(spec, thresholds) : BitList();
  return std::make_shared<Constant>(
      spec.type, spec.count, [spec, edges](int64_t first, int64_t count, void* out) {
        for (int64_t at = 0; at < count; ++at) {
          StoreBits(out, at, spec.type.bytes(),
                    edges.empty() ? SignedElement(spec, first + at)
                                  : EdgeElement(spec, edges, first + at));
        }
      });
}

}  // namespace runir::made_up
