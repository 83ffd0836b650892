// The complex dialect, and which other ops take complex numbers.
#include "src/prim/ops/complex.h"

#include "runtime/text.h"
#include "src/dialects/dialects.h"
#include "src/dialects/support.h"
#include "src/ir/encoded_type.h"

namespace runir::dialects {
namespace {

using prim::Complex;
using prim::Complexes;
using prim::OfComplex;
using prim::OfTwoComplexes;

struct ComplexRow {
  std::string_view name;
  int arity;
  Complex (*function)(Complexes z);
  OpFacts facts = kComputes;
};

constexpr ComplexRow kComplexRows[] = {
    {"create", 2, [](Complexes z) { return Complex{z[0].re, z[1].re}; }, kJoins},
    {"re", 1, [](Complexes z) { return z[0]; }, kPicks},
    {"im", 1, [](Complexes z) { return FromReal(z[0].im); }, kPicks},
    {"conj", 1, [](Complexes z) { return Complex{z[0].re, -z[0].im}; }},
    {"neg", 1, [](Complexes z) { return -z[0]; }},
    {"add", 2, [](Complexes z) { return z[0] + z[1]; }},
    {"sub", 2, [](Complexes z) { return z[0] - z[1]; }},
    {"mul", 2, [](Complexes z) { return z[0] * z[1]; }},
    {"eq", 2, [](Complexes z) { return FromReal(AreEqual(z[0], z[1])); }, kCompares},
    {"neq", 2, [](Complexes z) { return FromReal(Not(AreEqual(z[0], z[1]))); }, kCompares},
    {"div", 2, OfTwoComplexes<prim::operator/ >},
    {"pow", 2, OfTwoComplexes<prim::ComplexPower>},
    {"powi", 2, OfTwoComplexes<prim::ComplexPower>},
    {"atan2", 2, OfTwoComplexes<prim::ComplexAtan2>},
    {"abs", 1, [](Complexes z) { return FromReal(Modulus(InDouble(z[0]))); }},
    {"angle", 1, [](Complexes z) { return FromReal(ComplexLog(z[0]).im); }},
    {"cos", 1, OfComplex<prim::ComplexCos>},
    {"exp", 1, OfComplex<prim::ComplexExp>},
    {"expm1", 1, OfComplex<prim::ComplexExpm1>},
    {"log", 1, OfComplex<prim::ComplexLog>},
    {"log1p", 1, OfComplex<prim::ComplexLog1p>},
    {"rsqrt", 1, OfComplex<prim::ComplexRsqrt>},
    {"sign", 1, OfComplex<prim::ComplexSign>},
    {"sin", 1, OfComplex<prim::ComplexSin>},
    {"sqrt", 1, OfComplex<prim::ComplexSqrt>},
    {"tan", 1, OfComplex<prim::ComplexTan>},
    {"tanh", 1, OfComplex<prim::ComplexTanh>},
};

Complex ComplexOperand(const OpContext& c, int index) {
  if (!ir::IsComplexScalar(c.op().operand(index).type)) return FromReal(c.scalar(index));
  const Values& parts = c.operand(index).list();
  return {parts.at(0).scalar(), parts.at(1).scalar()};
}

void SetComplexResult(OpContext& c, const Complex& z) {
  const ElementType type = ir::StoredTypeOrThrow(c.result_type());
  c.SetResult(ir::IsComplexScalar(c.result_type())
                  ? Value::List({Cast(z.re, type), Cast(z.im, type)})
                  : Cast(z.re, type));
}

Handler PrepareComplexConstant(const ir::Op& op) {
  const std::span<const ir::Attribute> parts = op.attribute("value").AsArray();
  if (parts.size() != 2) FailInvalid("a complex constant has two parts");
  const Complex z = {Scalar::Float(kF64, parts[0].AsDouble()),
                     Scalar::Float(kF64, parts[1].AsDouble())};
  return [z](OpContext& c) { SetComplexResult(c, z); };
}

// The real part lies in the low bits.
void BitcastComplex(OpContext& c) {
  const ElementType to = ir::StoredTypeOrThrow(c.result_type());
  const Complex z = ComplexOperand(c, 0);
  const ElementType from = z.re.type();
  const bool packs = ir::IsComplexScalar(c.op().operand(0).type);
  const bool unpacks = ir::IsComplexScalar(c.result_type());
  if (from.bits << int{packs} != to.bits << int{unpacks})
    FailInvalid("the two types must have one width");
  const auto as = [](const Scalar& x, ElementType type) {
    return Convert(ScalarOp::kBitcast, x, type);
  };
  if (packs == unpacks) return SetComplexResult(c, {as(z.re, to), as(z.im, to)});
  const auto resized = [&](const Scalar& x, int bits) {
    return Cast(as(x, ElementType::Unsigned(x.type().bits)), ElementType::Unsigned(bits));
  };
  if (packs)
    return c.SetResult(as(resized(z.re, to.bits) | resized(z.im, to.bits) << from.bits, to));
  const Scalar bits = resized(z.re, from.bits);
  SetComplexResult(c, {as(resized(bits, to.bits), to), as(resized(bits >> to.bits, to.bits), to)});
}

constexpr std::string_view kOpsByParts =
    "arith.select linalg.fill memref.cast memref.collapse_shape memref.copy memref.dim "
    "memref.expand_shape memref.load memref.rank memref.store memref.subview memref.transpose "
    "tensor.cast tensor.collapse_shape tensor.concat tensor.dim "
    "tensor.empty tensor.expand_shape tensor.extract tensor.extract_slice tensor.from_elements "
    "tensor.insert_slice tensor.rank tensor.reshape tensor.splat";

constexpr std::string_view kOpsOnWholes =
    "hal.tensor.export hal.tensor.import linalg.batch_matmul linalg.batch_matvec linalg.broadcast "
    "linalg.contract linalg.copy linalg.dot linalg.generic linalg.map linalg.matmul linalg.matvec "
    "linalg.reduce linalg.transpose linalg.vecmat scf.execute_region scf.for scf.if "
    "scf.index_switch scf.while tensor.insert bufferization.alloc_tensor bufferization.clone "
    "bufferization.dealloc bufferization.materialize_in_destination bufferization.to_buffer "
    "bufferization.to_tensor memref.alloc memref.alloca memref.dealloc memref.get_global "
    "util.global.load util.global.store";

}  // namespace

void AddComplexOps(OpTable& table) {
  using enum lower::Complexes;
  const auto expect = [](lower::OpDefinition& row, std::string_view types,
                         std::string_view attributes = {}) {
    row.contract = {.types = types, .attributes = attributes, .complexes = kWhole};
  };
  for (const ComplexRow& row : kComplexRows) {
    const auto run = [&row](OpContext& c) {
      SetComplexResult(
          c, row.function(std::array{ComplexOperand(c, 0), ComplexOperand(c, row.arity - 1)}));
    };
    expect(table.Add(fmt::format("complex.{}", row.name), run, row.facts),
           row.arity == 1 ? "scalar -> scalar" : "scalar, scalar -> scalar");
  }
  expect(table.Add("complex.bitcast", BitcastComplex, kPicks), "scalar -> scalar");
  expect(table.AddPrepared("complex.constant", PrepareComplexConstant, kGivesNoData), "-> scalar",
         "value");
  for (const std::string_view name : SplitWords(kOpsByParts))
    table.ContractOf(name).complexes = kByParts;
  for (const std::string_view name : SplitWords(kOpsOnWholes))
    table.ContractOf(name).complexes = kWhole;
}

}  // namespace runir::dialects
