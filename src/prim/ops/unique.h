// Finding the distinct slices of a tensor.
#pragma once

#include "src/prim/builder.h"

namespace runir::prim {

// Groups of equal slices. All three are lists of i64, and the data decide how many groups there
// are.
struct SliceGroups {
  View firsts;  // For each group, the position of its earliest slice,
  View counts;  // and how many it has.
  View groups;  // For each slice, its group.
};

struct Grouping {
  bool sorts = true;  // The groups are sorted as words are. Otherwise only neighbours group.
  bool equates_nans = false;
};

SliceGroups GroupSlices(Builder& b, const View& x, int axis, Grouping grouping);

}  // namespace runir::prim
