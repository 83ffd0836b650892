// What is known of a float value before the program runs: its range, and how far a correct engine
// may be from the ideal result. This gives each result a tolerance of its own, which is often zero,
// and keeps rounding noise away from comparisons, `floor` and conversions, which would magnify it.
#pragma once

#include <cstdint>

#include "runir/element_type.h"

namespace runir::random {

// It says nothing about elements that are NaN.
struct Bounds {
  double low = 0;
  double high = 0;
  // If not zero, every element is a multiple of this power of two. Sums and products of such values
  // are exact in any order while they fit the significand.
  double unit = 0;
  // An element x is within absolute + relative * |x| of the ideal.
  double absolute = 0;
  double relative = 0;

  static Bounds Of(double value);

  double magnitude() const;
  double error() const { return absolute + relative * magnitude(); }
  bool exact() const { return absolute == 0 && relative == 0; }
  bool has_one_sign() const { return low >= 0 || high <= 0; }
  // The same error, for a range that is known by other means.
  Bounds Within(double new_low, double new_high) const;
};

// Half the distance from 1 to the next value.
double RoundoffOf(ElementType type);

Bounds Union(const Bounds& a, const Bounds& b);
Bounds Negated(const Bounds& x);
Bounds Absolute(const Bounds& x);
Bounds Greater(const Bounds& a, const Bounds& b);
Bounds Lesser(const Bounds& a, const Bounds& b);

// These round to `type`, and allow for reassociation and fused multiply-adds.
Bounds Rounded(Bounds x, ElementType type);
Bounds Sum(const Bounds& a, const Bounds& b, ElementType type);
Bounds Product(const Bounds& a, const Bounds& b, ElementType type);
Bounds Square(const Bounds& x, ElementType type);
// The range of `b` must exclude zero.
Bounds Quotient(const Bounds& a, const Bounds& b, ElementType type);
// The sum of `start` and `count` terms.
Bounds Total(const Bounds& start, const Bounds& term, int64_t count, ElementType type);
Bounds Exponential(const Bounds& x, ElementType type);
// A function whose values lie in [low, high], and whose slope is at most `slope`.
Bounds Smooth(const Bounds& x, double low, double high, double slope, ElementType type);

// Along an axis of `count` elements.
Bounds Softmax(const Bounds& x, int64_t count, ElementType type);
Bounds Normalized(const Bounds& x, int64_t count, double epsilon, ElementType type);
Bounds Gelu(const Bounds& x, ElementType type);

}  // namespace runir::random
