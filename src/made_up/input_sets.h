// The elements of inputs in the sets beyond the tame one.
#pragma once

#include <span>
#include <vector>

#include "runir/input_set.h"
#include "runtime/random.h"
#include "src/made_up/needs.h"

namespace runir::made_up {

struct WildSpec {
  InputSet set;
  ElementType type;
  int64_t count;
  int position;         // Of the input, among the function's.
  uint64_t key;         // Of this input alone.
  uint64_t shared_key;  // The same for all the inputs, so that their elements can tie.
  Need need;
  int round = 0;  // Below RoundCount, but among the extremes.
};

// A set has further rounds, for what its first leaves out. Those of the signed set are negative
// throughout, and large enough to overflow an exponential. Those of the edges go on through the
// list, of which an input of `count` elements holds only the start.
int RoundCount(InputSet set, int64_t count);

// The bits of the most telling edges, for an input without a role.
std::vector<uint64_t> EdgesOf(ElementType type, std::span<const double> thresholds);

// Makes nothing until it is read.
ConstantPtr WildConstant(const WildSpec& spec, std::span<const double> thresholds);

}  // namespace runir::made_up
