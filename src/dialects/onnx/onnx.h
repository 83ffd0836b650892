// What the files of ONNX share. The parser gives `torch.operator "onnx.Add"` the name onnx.Add, and
// drops `torch.onnx.` from its attributes. Where an opset made an attribute an operand, an op takes
// either.
#pragma once

#include "src/dialects/tensor_call.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/window.h"

namespace runir::dialects::onnx {

using prim::AxisRange;
using prim::Join;
using prim::kSignedI64;
using prim::Last;
using prim::Part;
using prim::Replaced;

inline constexpr int kAny = TensorOpRow::kAny;

// A meaning may give optional results that the op lacks. Each is converted to its declared type.
void AddOps(OpTable& table, std::span<const TensorOpRow> rows);

// That of the function around the op, or else the newest.
int64_t OpsetOf(const ir::Op& op);
// These count negative axes from the end.
int WrapAxis(int64_t axis, int rank);
Dims WrapAxes(Dims axes, int rank);
// The attribute `axis` of the first operand.
int AxisOf(const TensorCall& c, int64_t fallback);
// The operand if there is one, else the attribute, else nothing.
std::optional<Dims> ListAt(const TensorCall& c, int operand, std::string_view name);
// The same for floats, but empty if there is neither.
std::vector<double> FloatsAt(const TensorCall& c, int operand, std::string_view name);
View ListTensor(Builder& b, const Dims& values);

// The window of a convolution or a pool over the last axes of `shape`.
prim::Window WindowOf(const TensorCall& c, const Dims& shape, Dims kernel);

void AddControlOps(OpTable& table);
void AddDetectionOps(OpTable& table);
void AddElementwiseOps(OpTable& table);
void AddImageOps(OpTable& table);
void AddIndexingOps(OpTable& table);
void AddLayerOps(OpTable& table);
void AddRecurrentOps(OpTable& table);
void AddReductionOps(OpTable& table);
void AddShapeOps(OpTable& table);
void AddSignalOps(OpTable& table);

}  // namespace runir::dialects::onnx
