// What the files of TOSA share. A quantised tensor is its stored integers here: the ops repeat
// whatever they need of its scale and its zero point.
#pragma once

#include "src/dialects/tensor_call.h"

namespace runir::dialects::tosa {

void AddOps(OpTable& table, std::span<const TensorOpRow> rows);

// During 2025 attributes became operands, one op at a time. These two take either.
Dims ListAt(const TensorCall& c, int operand, std::string_view name);
// As an i64. It is 0 if there is none, as it must be for floats.
Scalar ZeroPoint(const TensorCall& c, int operand, std::string_view name, bool is_unsigned = false);

inline View ChannelsFirst(const View& x) { return MoveAxes(x, {x.rank() - 1}, {1}); }
inline View ChannelsLast(const View& x) { return MoveAxes(x, {1}, {x.rank() - 1}); }
// From [N, K, C], `count` rows from each of the [N, W] indices on.
View GatherRuns(Builder& b, const View& x, const View& indices, int64_t count);

bool IgnoresNan(const TensorCall& c);
// The specification's apply_scale, on i64: value * multiplier / 2^shift, rounded half up.
Scalar ApplyScale(const Scalar& value, const Scalar& multiplier, const Scalar& shift,
                  bool rounds_twice = false);
// From an i64.
Scalar Saturate(const Scalar& x, ElementType to);

void AddBlockScaledOps(OpTable& table);
void AddElementwiseOps(OpTable& table);
void AddImageOps(OpTable& table);
void AddShapeOps(OpTable& table);

}  // namespace runir::dialects::tosa
