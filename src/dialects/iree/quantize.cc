// IREE's affine quantisation. The inputs are the values, their scale, and perhaps a zero point.
// Arithmetic is in the scale's type.
#include "src/dialects/dialects.h"
#include "src/dialects/linalg/structured.h"

namespace runir::dialects {
namespace {

constexpr std::string_view kQuantizeTypes = "any, any, any, any? -> tensor?";

StructuredOp QuantizationLoops(const ir::Op& op) {
  if (op.segment(1).size() != 1) FailInvalid("'{}' takes one output", op.name);
  StructuredOp structured = StructuredOp::Of(op, op.attribute("indexing_maps"));
  structured.overwrites = {true};
  return structured;
}

Scalar ZeroPointOf(OpContext& c, const Builder::Point& point, ElementType type) {
  if (point.inputs.size() < 3) return Scalar::Int(type, 0);
  return CastNumber(c.builder(), point.inputs[2], type, OptionalFlag(c.op(), "zp_unsigned"));
}

Handler PrepareQuantize(const ir::Op& op) {
  return [structured = QuantizationLoops(op), least = op.attribute("quant_min").AsInt(),
          most = op.attribute("quant_max").AsInt(),
          is_unsigned = OptionalFlag(op, "storage_unsigned")](OpContext& c) {
    Builder& b = c.builder();
    RunStructured(c, structured, [&](const Builder::Point& point) -> ScalarList {
      const Scalar& scale = point.inputs[1];
      const Scalar steps =
          prim::Apply(ScalarOp::kRoundEven, CastNumber(b, point.inputs[0], scale.type()) / scale);
      const Scalar code = Min(Max(steps + ZeroPointOf(c, point, scale.type()), least), most);
      return {CastNumber(b, code, point.accumulators[0].type(), is_unsigned)};
    });
  };
}

Handler PrepareDequantize(const ir::Op& op) {
  return [structured = QuantizationLoops(op),
          is_unsigned = OptionalFlag(op, "input_unsigned")](OpContext& c) {
    Builder& b = c.builder();
    RunStructured(c, structured, [&](const Builder::Point& point) -> ScalarList {
      const Scalar& scale = point.inputs[1];
      const ElementType wide = point.inputs[0].type().bits < 32 ? kI32 : kI64;
      const Scalar steps =
          CastNumber(b, point.inputs[0], wide, is_unsigned) - ZeroPointOf(c, point, wide);
      return {
          CastNumber(b, CastNumber(b, steps, scale.type()) * scale, point.accumulators[0].type())};
    });
  };
}

}  // namespace

void AddAffineQuantizationOps(OpTable& table) {
  table.AddPrepared("iree_linalg_ext.quantize_affine", PrepareQuantize, kComputesOuts)
      .Expect(kQuantizeTypes, "indexing_maps quant_min quant_max storage_unsigned zp_unsigned",
              CheckOutputs);
  table.AddPrepared("iree_linalg_ext.dequantize_affine", PrepareDequantize, kComputesOuts)
      .Expect(kQuantizeTypes, "indexing_maps quant_min quant_max input_unsigned zp_unsigned",
              CheckOutputs);
}

}  // namespace runir::dialects
