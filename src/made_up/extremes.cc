#include "src/made_up/extremes.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "src/made_up/input_sets.h"

namespace runir::made_up {
namespace {

// Of each kind, this many inputs get rounds of their own.
constexpr size_t kMostInputsSingledOut = 6;
// An input of more elements than this meets its whole range in the other sets.
constexpr int64_t kMostElementsWalked = 8;
constexpr int64_t kLargestSizeTried = 4096;
constexpr int64_t kMostElementsOfResized = 1 << 22;

// Their number is a prime.
constexpr double kSpecialFloats[] = {NAN, 1.5, INFINITY, 0.0, -INFINITY, -2.5, -0.0};
constexpr int64_t kSpecialCount = std::size(kSpecialFloats);

int64_t FloatAsBits(ElementType type, double value) {
  return static_cast<int64_t>(DoubleToBits(type, value));
}

class ExtremeFinder {
 public:
  ExtremeFinder(const InputChoices& usual, std::span<const InputFreedom> freedoms,
                std::span<const Need> needs, const Landmarks& landmarks, bool is_model)
      : usual_(usual),
        freedoms_(freedoms),
        needs_(needs),
        landmarks_(landmarks),
        is_model_(is_model) {}

  std::vector<RoundChoice> Find() && {
    std::vector<size_t> floats;
    std::vector<size_t> integers;
    for (size_t input = 0; input < usual_.size(); ++input) {
      if (ElementCount(usual_[input].shape) == 0) continue;
      if (freedoms_[input].integers) {
        integers.push_back(input);
      } else if (freedoms_[input].can_be_wild) {
        floats.push_back(input);
      }
    }
    AddSpecialPairs(floats);
    for (const size_t input : Foremost(integers)) AddInteger(input);
    AddExtents();
    AddSpots(floats);
    for (const size_t input : Foremost(floats)) AddFloat(input);
    return InTurns();
  }

 private:
  using Series = std::vector<RoundChoice>;

  static std::span<const size_t> Foremost(std::span<const size_t> inputs) {
    return inputs.first(std::min(inputs.size(), kMostInputsSingledOut));
  }

  int64_t CountOf(size_t input) const { return ElementCount(usual_[input].shape); }

  std::vector<RoundChoice> InTurns() {
    std::vector<RoundChoice> rounds;
    for (size_t turn = 0; !series_.empty(); ++turn) {
      std::erase_if(series_, [turn](const Series& each) { return each.size() <= turn; });
      for (Series& each : series_) rounds.push_back(std::move(each[turn]));
    }
    return rounds;
  }

  // The other inputs of few elements change from round to round, so that each value meets both
  // signs.
  InputChoices& AddRound(Series& series, Oddity oddity) const {
    InputChoices choices = usual_;
    for (size_t input = 0; input < choices.size(); ++input) {
      if (CountOf(input) <= kMostElementsWalked) choices[input].round = std::ssize(series);
    }
    return series.emplace_back(RoundChoice{std::move(choices), oddity}).choices;
  }

  // As many rounds as it takes for the input to have held each of the values.
  void Walk(size_t input, Dims values, Oddity oddity) {
    std::set<uint64_t> seen;
    const uint64_t mask = WidthMask(usual_[input].type.bits);
    std::erase_if(values, [&](int64_t value) { return !seen.insert(value & mask).second; });
    Series& series = series_.emplace_back();
    for (int64_t first = 0; first < std::ssize(values); first += CountOf(input)) {
      Dims& elements = AddRound(series, oddity)[input].elements;
      elements = values;
      std::ranges::rotate(elements, elements.begin() + first);
    }
  }

  // At step t, the k-th input holds the special value (t + k * (t / n)) mod n. As n is a prime, any
  // two inputs meet in each of the n * n pairs.
  void AddSpecialPairs(std::span<const size_t> floats) {
    if (floats.empty()) return;
    const int64_t steps = floats.size() > 1 ? kSpecialCount * kSpecialCount : kSpecialCount;
    const int64_t fewest =
        CountOf(std::ranges::min(floats, {}, [&](size_t each) { return CountOf(each); }));
    Series& series = series_.emplace_back();
    for (int64_t first = 0; first < steps; first += fewest) {
      InputChoices& choices = AddRound(series, Oddity::kNonFinite);
      for (int64_t place = 0; place < std::ssize(floats); ++place) {
        InputChoice& choice = choices[floats[place]];
        for (int64_t step = first; step < first + steps; ++step) {
          const int64_t special = (step + place * (step / kSpecialCount)) % kSpecialCount;
          choice.elements.push_back(FloatAsBits(choice.type, kSpecialFloats[special]));
        }
      }
    }
  }

  // Among many special values, a sum or a maximum would show only the NaN. Each input has its own
  // turn with that, which would hide another's.
  void AddSpots(std::vector<size_t> floats) {
    std::erase_if(floats, [&](size_t input) { return CountOf(input) == 1; });
    Series& series = series_.emplace_back();
    const auto add = [&](std::span<const size_t> inputs, double special) {
      InputChoices& choices = AddRound(series, Oddity::kNonFinite);
      for (const size_t input : inputs)
        choices[input].spot = FloatAsBits(choices[input].type, special);
    };
    if (floats.empty()) return;
    for (const size_t& input : Foremost(floats)) add({&input, 1}, NAN);
    for (const double infinity : {INFINITY, -INFINITY}) add(Foremost(floats), infinity);
  }

  void AddFloat(size_t input) {
    const ElementType type = usual_[input].type;
    // The values of one round are of one magnitude, so none drowns another.
    const FloatFormat& format = FormatOf(type);
    for (const double limit : landmarks_.huge_limits) {
      Dims values;
      for (const double factor : {1.5, 1.0, 0.9375, 1 + format.epsilon(), 1 - format.epsilon()}) {
        if (std::abs(limit * factor) <= format.largest())
          values.push_back(FloatAsBits(type, limit * factor));
      }
      Walk(input, values, Oddity::kHuge);
    }
    AddRefused(input);
  }

  void AddRefused(size_t input) {
    if (!landmarks_.has_asserts) return;
    const std::vector<uint64_t> edges = EdgesOf(usual_[input].type, landmarks_.thresholds);
    Walk(input, {edges.begin(), edges.end()}, Oddity::kRefused);
  }

  // `more`, and then each selector with its neighbours, as far as they are in that range.
  Dims WithSelectors(Dims more, int64_t least, int64_t greatest) const {
    for (const int64_t selector : landmarks_.selectors) {
      if (selector > INT64_MIN && selector < INT64_MAX)
        more.insert(more.end(), {selector, selector + 1, selector - 1});
    }
    std::erase_if(more, [&](int64_t value) { return value < least || value > greatest; });
    return more;
  }

  void AddInteger(size_t input) {
    const Need& need = needs_[input];
    const int bits = usual_[input].type.bits;
    const bool has_few = CountOf(input) <= kMostElementsWalked;
    if (bits == 1) return Walk(input, has_few ? Dims{0, 1} : Dims(), Oddity::kNone);
    const auto greatest = static_cast<int64_t>(WidthMask(bits - 1));
    if (freedoms_[input].is_size && need.bound == 0) {
      if (!has_few) return;
      return Walk(input,
                  WithSelectors({0, 1, 2, 3, landmarks_.largest_tile}, 0,
                                std::min(greatest, kLargestSizeTried)),
                  Oddity::kBounds);
    }
    if (need.bound != 0 || need.index_arithmetic) {
      // Without their asserts, so many wild indices would still fault.
      if (!has_few) return AddManyIndices(input);
      AddFewIndices(input, greatest);
    } else if (need.divisor) {
      // A count of the width or more makes a shift poison, which would hide all the others.
      Walk(input, {bits - 1, bits / 2, bits / 2 + 1, bits / 4, bits / 4 + 1, bits - 2},
           Oddity::kNone);
      Dims divisors =
          WithSelectors({-2, -3, -7, -8, -5, -100, 100, 127, 1000, greatest, -greatest - 1},
                        -greatest - 1, greatest);
      // The least integer divided by -1 is undefined too.
      std::erase_if(divisors, [](int64_t divisor) { return divisor == 0 || divisor == -1; });
      Walk(input, divisors, Oddity::kNone);
    } else if (!landmarks_.selectors.empty() && !(is_model_ && need.mask)) {
      Walk(input, WithSelectors({0, 1, 2, 3, 4, 5, 6, 7}, -greatest - 1, greatest), Oddity::kNone);
    }
    AddRefused(input);
  }

  void AddFewIndices(size_t input, int64_t greatest) {
    Dims values = {needs_[input].bound - 1, 0, 1, 2, 3, 4, 5, 6, 7};
    for (const int power : {3, 4, 5, 6, 7, 8, 10, 16, 31, 32})
      values.insert(values.end(), {(int64_t{1} << power) - 1, (int64_t{1} << power) + 1});
    Walk(input, WithSelectors(values, 0, greatest), Oddity::kBounds);
  }

  // In the other sets, those that an index is only computed from are all 1.
  void AddManyIndices(size_t input) {
    if (!needs_[input].index_arithmetic) return;
    Series& series = series_.emplace_back();
    for (const int64_t bound : {4, 32, 256, 1 << 16}) {
      if (bound >> (usual_[input].type.bits - 1) == 0)
        AddRound(series, Oddity::kBounds)[input].bound = bound;
    }
  }

  // Open extents are distinct wherever the program allows, so those that are equal change together.
  void AddExtents() {
    std::vector<std::pair<size_t, int64_t>> axes;
    std::set<int64_t> sizes;
    for (size_t input = 0; input < usual_.size(); ++input) {
      for (const int64_t axis : freedoms_[input].axes) {
        axes.emplace_back(input, axis);
        if (sizes.size() < (is_model_ ? 1 : kMostInputsSingledOut))
          sizes.insert(usual_[input].shape[axis]);
      }
    }
    Series& series = series_.emplace_back();
    for (const int64_t size : sizes) Resize(AddRound(series, Oddity::kBounds), size, 0);
    if (is_model_) return;
    if (const int64_t beyond = std::ranges::max(WithSelectors({0}, 0, kLargestSizeTried))) {
      for (const int64_t size : sizes) {
        if (beyond > size) Resize(AddRound(series, Oddity::kBounds), size, beyond);
      }
    }
    axes.resize(landmarks_.has_asserts ? std::min(axes.size(), kMostInputsSingledOut) : 0);
    for (const auto& [input, axis] : axes) ++AddRound(series, Oddity::kRefused)[input].shape[axis];
    std::erase_if(series, [](const RoundChoice& round) {
      return CountElements(round.choices) > kMostElementsOfResized;
    });
  }

  void Resize(InputChoices& choices, int64_t from, int64_t to) const {
    for (size_t input = 0; input < choices.size(); ++input) {
      InputChoice& choice = choices[input];
      for (const int64_t axis : freedoms_[input].axes) {
        if (choice.shape[axis] == from) choice.shape[axis] = to;
      }
      if (freedoms_[input].is_size) std::ranges::replace(choice.elements, from, to);
    }
  }

  const InputChoices& usual_;
  std::span<const InputFreedom> freedoms_;
  std::span<const Need> needs_;
  const Landmarks& landmarks_;
  bool is_model_;
  std::vector<Series> series_;
};

}  // namespace

std::vector<RoundChoice> ExtremeRounds(const InputChoices& usual,
                                       std::span<const InputFreedom> freedoms,
                                       std::span<const Need> needs, const Landmarks& landmarks,
                                       bool is_model) {
  return ExtremeFinder(usual, freedoms, needs, landmarks, is_model).Find();
}

}  // namespace runir::made_up
