#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

namespace runir::random {

// SplitMix64, since the standard's distributions differ between libraries.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) { state_ = Bits(); }

  uint64_t Bits() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  int64_t Below(int64_t count) { return static_cast<int64_t>(Bits() % count); }
  // Includes both ends.
  int64_t Between(int64_t low, int64_t high) { return low + Below(high - low + 1); }
  double Fraction() { return static_cast<double>(Bits() >> 11) * 0x1p-53; }
  bool Percent(int chance) { return Below(100) < chance; }

  template <typename T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

  template <typename List>
  const auto& From(const List& choices) {
    return choices[Below(std::size(choices))];
  }

  template <typename List>
  void Shuffle(List& list) {
    for (size_t i = list.size(); i > 1; --i) std::swap(list[i - 1], list[Below(i)]);
  }

  std::vector<int64_t> Permutation(int count) {
    std::vector<int64_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    Shuffle(order);
    return order;
  }

 private:
  uint64_t state_;
};

}  // namespace runir::random
