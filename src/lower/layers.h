// What repeats in a function: its ops in classes of those that do the same, whatever their weights.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "src/lower/code.h"

namespace runir::lower {

// Says, for each op of a function's entry block by its place there, which others are like it.
class OpClasses {
 public:
  // `walk` is used to find the weights, none of whose elements are read.
  OpClasses(const Linker& linker, const FunctionCode& code, prim::Sectioner::Walker walk);

  // Two ops have the same number if they compute the same from the same operands, or if both give
  // weights of one type and layout.
  const std::vector<int>& numbers() const { return numbers_; }
  // Set if the op only gives a constant, for which a ConstantFamily may stand.
  const std::optional<prim::View>& weights(int at) const { return weights_[at]; }

 private:
  void FindWeights(const Linker& linker, const FunctionCode& code, prim::Builder& b);

  std::vector<int> numbers_;
  std::vector<std::optional<prim::View>> weights_;
};

// A stretch of a list in which each item equals the one `period` before it, from the second period.
struct Repeats {
  int begin = 0;
  int end = 0;
  int period = 0;
};

// The stretches of three periods or more that each cover an eighth of `total` items, in order.
std::vector<Repeats> FindRepeats(std::span<const int> items, int total);

}  // namespace runir::lower
