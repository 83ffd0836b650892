#include "src/tools/compare/yardstick.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace runir::tools {
namespace {

// A gap of this many powers of two ends a cluster. The few smallest of many values lie far apart by
// chance, so after those it takes a wider one.
constexpr int kClusterGap = 8;
constexpr int kGapAfterStragglers = 12;
constexpr int64_t kMostStragglers = 3;

using Limits = std::numeric_limits<double>;
constexpr int kLeastExponent = Limits::min_exponent - Limits::digits;

// The elements whose magnitudes have one exponent.
struct Binade {
  int64_t count = 0;
  double mean = 0;
};

}  // namespace

Yardstick::Yardstick(const Tensor& exact, const Tensor& rounded) {
  std::vector<Binade> binades(Limits::max_exponent - kLeastExponent);
  const bool has_rounded = rounded.has_value() && rounded.shape() == exact.shape();
  bool has_zeros = false;
  double largest_noise = 0;
  for (int64_t position = 0; position < exact.element_count(); ++position) {
    const double value = exact.GetDouble(position);
    const double noise = has_rounded ? std::abs(rounded.GetDouble(position) - value) : 0;
    if (!std::isfinite(value) || !std::isfinite(noise)) continue;
    largest_noise = std::max(largest_noise, noise);
    has_zeros = has_zeros || value == 0;
    if (std::abs(value) <= 2 * noise) continue;
    Binade& binade = binades[std::ilogb(value) - kLeastExponent];
    binade.mean += (std::abs(value) - binade.mean) / static_cast<double>(++binade.count);
  }

  std::vector<Binade> cluster;
  int64_t count = 0;
  int gap = 0;
  for (const Binade& binade : binades) {
    if (binade.count > 0) cluster.push_back(binade);
    count += binade.count;
    gap = binade.count > 0 || count == 0 ? 0 : gap + 1;
    if (gap == (count > kMostStragglers ? kClusterGap : kGapAfterStragglers)) break;
  }
  typical_ = largest_noise;
  int64_t below = 0;
  for (const Binade& binade : cluster) {
    if (2 * below < count) typical_ = binade.mean;
    below += binade.count;
  }
  // Zeros beside one other value are a mask, whose zeros are the part that matters.
  if (has_zeros && cluster.size() == 1) typical_ = std::min(typical_, 1.0);
}

double Yardstick::ShareOf(double actual, double expected) const {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return 0;
  if (!std::isfinite(actual) || !std::isfinite(expected)) return INFINITY;
  return std::abs(actual - expected) / (typical_ + std::abs(expected));
}

double Yardstick::Distance(const Tensor& actual, const Tensor& expected,
                           const ElementMask& mask) const {
  if (!actual.has_value() || actual.shape() != expected.shape()) return INFINITY;
  double largest = 0;
  for (int64_t position = 0; position < actual.element_count(); ++position) {
    if (!mask.empty() && !mask[position]) continue;
    largest = std::max(largest, ShareOf(actual.GetDouble(position), expected.GetDouble(position)));
  }
  return largest;
}

ElementMask Yardstick::Beyond(double share, const Tensor& actual, const Tensor& expected) const {
  ElementMask mask(actual.element_count());
  for (int64_t position = 0; position < actual.element_count(); ++position) {
    mask[position] = ShareOf(actual.GetDouble(position), expected.GetDouble(position)) > share;
  }
  return mask;
}

void KeepFinite(const Tensor& tensor, ElementMask& mask) {
  mask.resize(tensor.element_count(), true);
  for (int64_t position = 0; position < tensor.element_count(); ++position) {
    if (!std::isfinite(tensor.GetDouble(position))) mask[position] = false;
  }
}

}  // namespace runir::tools
