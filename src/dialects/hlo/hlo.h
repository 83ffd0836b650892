// What the files of StableHLO share.
#pragma once

#include "src/dialects/tensor_call.h"
#include "src/ir/encoded_type.h"
#include "src/prim/ops/complex.h"
#include "src/prim/ops/window.h"

namespace runir::dialects::hlo {

using prim::AxisRange;
using prim::Join;

inline constexpr std::string_view kAnyTensors = "encoded... -> encoded...";
inline constexpr int kAny = TensorOpRow::kAny;

// Adding rows. In each kind, an op on quantised tensors sees and gives the numbers that they stand
// for. The kinds differ in what they do with complex ones.

// They refuse them.
void AddRealOps(OpTable& table, std::string_view prefix, std::span<const TensorOpRow> rows);
// They only move elements, so they run once for each part.
void AddMovingOps(OpTable& table, std::span<const TensorOpRow> rows);
// They see and give pairs.
void AddOpsOnPairs(OpTable& table, std::span<const TensorOpRow> rows);

// Runs `meaning` as AddOpsOnPairs does, and sets the results.
void RunOnPairs(TensorCall& c, absl::FunctionRef<TensorResults(TensorCall&)> meaning);

bool IsComplexOperand(const TensorCall& c, int index);
// Some operands, each complex one as its two parts.
Views PartsOf(const TensorCall& c, int first, int count);
// Runs a region whose arguments and results have rank 0. Each complex one is two scalars.
ScalarList RunOnElements(const TensorCall& c, int region, Scalars parts);

// A list among the dimension numbers of a gather, a scatter, a dot or a convolution.
Dims ListIn(ir::Attribute numbers, std::string_view name);
// Puts `interior` copies of `padding` between neighbours, and then pads as prim::Pad does.
View PadInside(Builder& b, const View& x, const Dims& low, const Dims& high, const Dims& interior,
               const Scalar& padding);
// As Window::Counts, but none if the window does not fit.
Dims WindowCounts(const prim::Window& window, const Dims& shape);
// A signed integer that sorts as the float does when -NaN < -inf < -0 < +0 < +inf < NaN.
Scalar TotalOrderKey(const Scalar& x);

// One of a custom call's options, which are in a dictionary.
ir::Attribute SettingOf(const ir::Op& call, std::string_view name);
// The meanings of custom calls. The first is null unless the target is a factorisation.
const TensorOpRow* FindFactorCall(std::string_view target);
TensorResults ApproximateTopK(TensorCall& c);

void AddCollectiveOps(OpTable& table);
void AddControlOps(OpTable& table);
void AddCustomCalls(OpTable& table);
void AddElementwiseOps(OpTable& table);
void AddFactorOps(OpTable& table);
void AddIndexingOps(OpTable& table);
void AddLinearOps(OpTable& table);
void AddRandomOps(OpTable& table);
void AddReductionOps(OpTable& table);
void AddShapeDialectOps(OpTable& table);
void AddShapeOps(OpTable& table);

}  // namespace runir::dialects::hlo
