// Shapes and lists of axes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/dims.h"
#include "src/prim/value.h"

namespace runir::prim {

using Views = std::vector<View>;

// first, first + 1, ... up to `end`.
Dims AxisRange(int64_t first, int64_t end);
// These two throw if `dims` is too short.
Dims Part(const Dims& dims, int first, int end);
Dims Last(const Dims& dims, int count);
Dims Join(Dims first, const Dims& second);
Dims Replaced(Dims dims, int axis, int64_t extent);

// The product of the extents along `axes`.
int64_t CountAlong(const View& x, const Dims& axes);

// Works out a -1. Nothing unless the shape can then hold exactly `count` elements.
std::optional<Dims> ResolveShape(Dims shape, int64_t count);

// The shape that both broadcast to, by NumPy's rules.
Dims BroadcastShapes(const Dims& a, const Dims& b);
Dims CommonShape(std::span<const View> views);

// Throws, naming `what`, unless the shapes are equal.
void CheckShape(std::string_view what, const Dims& shape, const Dims& wanted);
void CheckAxis(const Dims& shape, int64_t axis);

}  // namespace runir::prim
