#include "src/dialects/support.h"

#include <algorithm>
#include <numeric>

#include "src/ir/encoded_type.h"
#include "src/lower/declared.h"
#include "src/prim/ops/complex.h"

namespace runir::dialects {

void FailShapes(const OpContext& c, std::string message) {
  const bool is_dynamic = std::ranges::any_of(c.op().operands, [](const ir::Value* value) {
    const ir::Type type = lower::Declared::Of(value->type).type;
    if (!type.is_shaped()) return type.scalar() == kIndex;
    return !type.has_static_shape() || (type.layout().is(ir::AttributeKind::kStrided) &&
                                        DynamicCount(type.layout().AsStrided().strides) > 0);
  });
  throw Error(is_dynamic ? ErrorKind::kFault : ErrorKind::kInvalid, std::move(message));
}

void CheckExtentsFrom(const ir::Op& op, size_t first) {
  const ir::Type type = op.result().type;
  if (op.operands.size() != first + DynamicCount(type.shape())) {
    FailInvalid("{} has {} dynamic extents, but '{}' gives {}", type.text(),
                DynamicCount(type.shape()), op.name, op.operands.size() - first);
  }
}

void CheckIndicesAfter(const ir::Op& op, size_t position) {
  const ir::Type type = lower::Declared::Of(op.operand(position).type).type;
  const size_t count = op.operands.size() - position - 1;
  if (!type.has_rank() || count != type.rank()) {
    FailInvalid("'{}' needs an index for each dimension of {}, but has {}", op.name, type.text(),
                count);
  }
}

void CheckCastable(const ir::Op& op) {
  if (!AreCompatible(op.operand(0).type, op.result().type)) {
    FailInvalid("{} cannot be cast to {}", op.operand(0).type.text(), op.result().type.text());
  }
}

void CheckOutputs(const ir::Op& op) {
  ir::ValueSpan results = op.results;
  for (const ir::Value* output : op.segment(1)) {
    const ir::Type type = output->type;
    if (!type.has_rank()) FailInvalid("an output needs a ranked type, but has {}", type.text());
    if (type.is(ir::TypeKind::kMemRef)) continue;
    if (results.empty() || !AreCompatible(type, results.front()->type) ||
        ir::StoredTypeOrThrow(type).signless() !=
            ir::StoredTypeOrThrow(results.front()->type).signless()) {
      FailInvalid("the output of type {} needs a result of that type", type.text());
    }
    results = results.subspan(1);
  }
  if (!results.empty()) FailInvalid("'{}' has more results than tensor outputs", op.name);
}

void DoNothing(OpContext&) {}

void ForwardOperands(OpContext& c) {
  for (int i = 0; i < c.result_count(); ++i) c.SetResult(i, c.Take(i));
}

void CastShape(OpContext& c) {
  const ir::Type type = lower::Declared::Of(c.result_type()).type;
  if (type.has_rank() && !ir::AreCompatible(c.operand(0).shape(), type.shape())) {
    Fault("{} cannot be cast to {}", c.operand(0).Describe(), type.text());
  }
  c.SetResult(c.Take(0));
}

void GetDim(OpContext& c) {
  const Dims& shape = c.operand(0).shape();
  Builder& b = c.builder();
  const Scalar axis = b.CheckIndex(c.scalar(1), std::ssize(shape));
  Scalar extent;
  for (size_t i = 0; i < shape.size(); ++i) {
    extent = prim::Select(prim::Eq(axis, i), Scalar::Index(shape[i]), extent);
  }
  c.SetResult(extent);
}

void GetRank(OpContext& c) {
  const ir::Type element = c.op().operand(0).type.element();  // A vector's axes do not count.
  c.SetResult(Scalar::Index(c.operand(0).shape().size() - (element ? element.rank() : 0)));
}

void MakeEmpty(OpContext& c) {
  c.SetResult(prim::Undefined(c.builder(), ir::StoredTypeOrThrow(c.result_type()), ResultShape(c)));
}

void MakeSplat(OpContext& c) { c.SetResult(c.builder().Splat(c.scalar(0), ResultShape(c))); }

void RunBodyOnce(OpContext& c) { c.SetResults(c.RunRegion(0, c.TakeFrom(0))); }

Handler PrepareConstant(const ir::Op& op) {
  const ir::Attribute value = op.attribute("value");
  if (value.is(ir::AttributeKind::kInteger) || value.is(ir::AttributeKind::kFloat)) {
    const Scalar number = Scalar::FromBits(value.type().ScalarOrThrow(), value.AsBits());
    return [number](OpContext& c) { c.SetResult(number); };
  }
  if (!value.is(ir::AttributeKind::kElements)) {
    FailUnsupported("the constant {} is not supported", value.ToString());
  }
  return [value](OpContext& c) { c.SetResult(c.Constant(value)); };
}

ScalarList ScalarOperands(const OpContext& c, int first, int count) {
  ScalarList scalars;
  scalars.reserve(std::max(count, 0));
  for (int i = 0; i < count; ++i) scalars.push_back(c.scalar(first + i));
  return scalars;
}

ScalarList ScalarOperandsFrom(const OpContext& c, int first) {
  return ScalarOperands(c, first, c.operand_count() - first);
}

ScalarList TrailingScalars(const OpContext& c, int count) {
  return ScalarOperands(c, c.operand_count() - count, count);
}

View TensorOperand(OpContext& c, int index) {
  // A memref stays, since the op may yet write it.
  const Value& operand = c.operand(index);
  return lower::ToTensor(c.builder(), operand.is_tensor() ? c.Take(index) : operand);
}

int InputCount(const ir::Op& op) { return static_cast<int>(op.segment(0).size()); }

void DeliverOutputs(OpContext& c, int first, std::vector<View> values) {
  // Only the 'outs' are known to be written.
  if (c.op().Find("operandSegmentSizes") &&
      (first != InputCount(c.op()) || values.size() != c.op().segment(1).size())) {
    FailInvalid("'{}' needs {} 'ins' and {} 'outs'", c.op().name, first, values.size());
  }
  int next_result = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (c.op().operand(first + i).type.is(ir::TypeKind::kMemRef)) {
      lower::Store(c.builder(), c.memref(first + i), std::move(values[i]));
    } else {
      c.SetResult(next_result++, std::move(values[i]));
    }
  }
}

std::vector<View> JoinParts(Builder& b, ir::ValueSpan values, const std::vector<View>& parts) {
  std::vector<View> results;
  size_t next = 0;
  for (const ir::Value* result : values) {
    const size_t width = ir::IsComplex(result->type) ? 2 : 1;
    if (next + width > parts.size()) FailInvalid("the results do not suit the operands");
    results.push_back(width == 2 ? PairUp(b, parts[next], parts[next + 1]) : parts[next]);
    next += width;
  }
  return results;
}

int DynamicCount(std::span<const int64_t> list) { return std::ranges::count(list, ir::kDynamic); }

ScalarList MixedScalars(std::span<const int64_t> list, Scalars& operands) {
  if (DynamicCount(list) > std::ssize(operands)) {
    FailInvalid("there are {} dynamic entries, but only {} operands for them", DynamicCount(list),
                operands.size());
  }
  ScalarList scalars;
  scalars.reserve(list.size());
  for (const int64_t entry : list) {
    scalars.push_back(entry == ir::kDynamic ? prim::Cast(operands.front(), kIndex)
                                            : Scalar::Index(entry));
    if (entry == ir::kDynamic) operands = operands.subspan(1);
  }
  return scalars;
}

Dims MixedInts(Builder& b, std::span<const int64_t> list, Scalars& operands) {
  Dims values;
  values.reserve(list.size());
  for (const Scalar& entry : MixedScalars(list, operands)) values.push_back(b.ReadInt(entry));
  return values;
}

Dims ShapeOf(Builder& b, ir::Type type, Scalars dynamic_extents) {
  if (type.is(ir::TypeKind::kScalar)) return {};
  if (!type.has_rank()) FailInvalid("expected a ranked type, but got {}", type.text());
  Dims shape = MixedInts(b, type.shape(), dynamic_extents);
  CheckNotNegative(shape);
  return shape;
}

void CheckNotNegative(const Dims& shape) {
  if (std::ranges::any_of(shape, [](int64_t extent) { return extent < 0; })) {
    Fault("the shape {} has a negative extent", DimsToString(shape));
  }
}

Dims ResultShape(OpContext& c) {
  const ir::Type type = c.result_type();
  return ShapeOf(c.builder(), type, TrailingScalars(c, DynamicCount(type.shape())));
}

void SetReshapedResult(OpContext& c, const View& elements) {
  const View result = c.builder().Reshape(elements, ResultShape(c));
  c.result_type().is_shaped() ? c.SetResult(result) : c.SetResult(c.builder().Extract(result, {}));
}

Dims OptionalInts(const ir::Op& op, std::string_view name) {
  const ir::Attribute attribute = op.Find(name);
  return attribute ? attribute.AsInts() : Dims();
}

bool OptionalFlag(const ir::Op& op, std::string_view name) {
  const ir::Attribute attribute = op.Find(name);
  return attribute && attribute.AsBool();
}

int EnumIndex(ir::Attribute attribute, std::span<const std::string_view> names) {
  const int64_t index = attribute.is(ir::AttributeKind::kInteger)
                            ? attribute.AsInt()
                            : std::ranges::find(names, attribute.AsEnum()) - names.begin();
  if (index < 0 || index >= std::ssize(names)) {
    FailUnsupported("the attribute value {} is not supported", attribute.ToString());
  }
  return static_cast<int>(index);
}

bool HasRegion(const ir::Op& op) { return !op.regions.empty() && !op.region().empty(); }

bool Contains(const ir::Op& op, std::string_view name) {
  bool found = false;
  ir::Walk(op, [&](const ir::Op& inner) { found |= inner.name == name; });
  return found;
}

Values ValuesOf(Scalars scalars) { return {scalars.begin(), scalars.end()}; }

Scalar SoleScalar(const Values& values) {
  if (values.size() != 1) FailInvalid("the region must yield 1 value, not {}", values.size());
  return values.front().scalar();
}

Scalar AsSigned(const Scalar& x) {
  return x.type().is_float() ? x : x.WithType(ElementType::Signed(x.type().bits));
}

Scalar AsUnsigned(const Scalar& x) {
  return x.type().is_float() ? x : x.WithType(ElementType::Unsigned(x.type().bits));
}

Scalar CastNumber(Builder& b, const Scalar& x, ElementType to, bool is_unsigned) {
  using enum ScalarOp;
  const ElementType from = x.type();
  if (from.is_float()) {
    return b.Convert(to.is_float() ? kConvertF : is_unsigned ? kFToU : kFToS, x, to);
  }
  if (to.is_float()) return b.Convert(is_unsigned ? kUToF : kSToF, x, to);
  return b.Convert(to.bits < from.bits ? kTruncI : is_unsigned ? kExtU : kExtS, x, to);
}

Scalar IsInside(Scalars indices, const Dims& shape) {
  Scalar inside = Scalar::Bool(true);
  for (size_t axis = 0; axis < std::min(indices.size(), shape.size()); ++axis) {
    inside = inside & Ge(indices[axis], 0) & Lt(indices[axis], shape[axis]);
  }
  return inside;
}

Scalar ExtractOr(Builder& b, const View& from, Scalars indices,
                 absl::FunctionRef<Scalar()> otherwise) {
  return std::get<Scalar>(b.If(
      IsInside(indices, from.shape()), {},
      [&](const prim::Values&) -> prim::Values { return {b.Extract(from, indices)}; },
      [&](const prim::Values&) -> prim::Values { return {otherwise()}; })[0]);
}

void CheckDivisor(Builder& b, const Scalar& dividend, const Scalar& divisor) {
  if (divisor.known() && divisor.bits() != 0) return;
  b.Assert(prim::Ne(divisor, 0), "integer division by zero: {} / 0", dividend);
}

int CheckedAxis(int64_t axis, int rank) {
  if (axis < 0 || axis >= rank) FailInvalid("dimension {} is out of range for rank {}", axis, rank);
  return static_cast<int>(axis);
}

Dims Iota(int64_t count) {
  Dims values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

void CheckSameShape(const OpContext& c, const Dims& a, const Dims& b) {
  if (a == b) return;
  FailShapes(c,
             fmt::format("the shapes {} and {} must be equal", DimsToString(a), DimsToString(b)));
}

}  // namespace runir::dialects
