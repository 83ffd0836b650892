// Whether memrefs share elements. Where that is not clear, each answer is the cautious one.
#pragma once

#include <utility>

#include "src/dialects/support.h"

namespace runir::dialects {

// The least and the greatest position of a layout that is not empty. Throws if they overflow.
std::pair<int64_t, int64_t> ReachOf(const Layout& layout);

// Whether each point of one is the same element as that point of the other.
bool IsSameView(const MemRef& a, const MemRef& b);

bool MayOverlap(const MemRef& a, const MemRef& b);

}  // namespace runir::dialects
