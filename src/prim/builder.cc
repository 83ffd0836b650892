// The builder's scalars, views and single elements.
#include "src/prim/builder.h"

#include <algorithm>

#include "runtime/constant_family.h"
#include "runtime/element_bits.h"
#include "src/prim/builder_internal.h"
#include "src/prim/nest_builder.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/range.h"
#include "src/prim/scalar_math.h"

namespace runir::prim {
namespace {

using enum ScalarOp;

Range RangeIn(const NestBuilder* body, const Scalar& scalar) {
  if (body != nullptr) return body->RangeOf(scalar);
  if (scalar.in_body()) FailInternal("a value escaped from the body of a nest");
  return scalar.known() ? Range::Exactly(scalar.type(), scalar.bits()) : Range::Any(scalar.type());
}

// The operands have been checked.
Scalar Compute(Backend& backend, NestBuilder* body, ScalarOp op, ElementType type,
               std::span<const Scalar> operands) {
  if (std::ranges::all_of(operands, &Scalar::known)) {
    // The interpreter sees even these, to tell where poison arises.
    return backend.records() ? FoldConstants(op, type, operands)
                             : backend.Apply(op, type, operands);
  }
  OperandRanges ranges;
  for (size_t i = 0; i < operands.size(); ++i) ranges[i] = RangeIn(body, operands[i]);
  if (const int same = UnchangedOperand(op, ranges); same >= 0) {
    return operands[same].WithType(type);
  }
  if (const Range range = RangeOf(op, type, operands.back().type(), ranges); range.is_single()) {
    return Scalar::FromBits(type, range.low);
  }
  return body ? body->Apply(op, type, operands) : backend.Apply(op, type, operands).WithType(type);
}

// `describe` gives the message, and is called only if the check may fail.
Scalar CheckIndexIn(Builder& builder, Backend& backend, NestBuilder* body, const Scalar& index,
                    int64_t extent, absl::FunctionRef<std::string()> describe) {
  if (RangeIn(body, index).IsIndexFor(extent)) return index;
  const Check check{describe(), builder.origin()};
  if (body != nullptr) return body->CheckIndex(index, extent, check);
  if (index.known() || extent <= 0) {
    // A recorded region may never run, so building goes on, with an index that does no harm.
    backend.Assert(Scalar::Bool(false), check, index);
    return Scalar::Index(0);
  }
  return backend.CheckIndex(index, extent, check).WithType(kIndex);
}

void CheckIndexCount(const View& view, std::span<const Scalar> indices) {
  if (indices.size() != view.shape().size()) {
    FailInvalid("the shape {} needs {} indices, but got {}", DimsToString(view.shape()),
                view.rank(), indices.size());
  }
}

Scalar CheckedOffset(Builder& builder, const Dims& shape, const Dims& strides,
                     std::span<const Scalar> indices) {
  uint64_t known_part = 0;
  Scalar offset;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const Scalar index = builder.CheckIndex(indices[axis], shape[axis]);
    if (index.known()) {
      known_part += index.bits() * strides[axis];
    } else {
      offset = offset + index * strides[axis];
    }
  }
  return offset.known() ? Scalar::Index(offset.bits() + known_part) : offset + known_part;
}

Scalar ReadConstant(const View& view, int64_t offset) {
  const int64_t position = view.layout.offset + view.shift.AsInt() + offset;
  if (position < 0 || position >= view.storage->count()) {
    FailInvalid("element {} is outside a constant of {} elements", position, view.storage->count());
  }
  uint64_t bits = 0;
  view.storage->constant()->Read(position, 1, &bits);
  return Scalar::FromBits(view.type, bits);
}

bool IsConstant(const View& view) {
  const ConstantPtr& constant = view.storage->constant();
  return constant && view.shift.known() && ConstantFamily::Of(constant) == nullptr;
}

}  // namespace

ElementType ResultType(ScalarOp op, std::span<const Scalar> operands) {
  if (IsConversion(op) || std::ssize(operands) != ArityOf(op)) {
    FailInternal("'{}' cannot be applied to {} operands", NameOf(op), operands.size());
  }
  const ElementType type = operands.back().type();
  if (op == kSelect) {
    CheckCondition(operands[0]);
    operands = operands.subspan(1);
  } else if (type.is_float() != TakesFloats(op)) {
    FailInvalid("expected {} operands, but got {}", TakesFloats(op) ? "float" : "integer",
                type.ToString());
  }
  for (const Scalar& operand : operands) {
    if (operand.type().signless() != type.signless()) {
      FailInvalid("the operands must have one type, but got {} and {}", operand.type().ToString(),
                  type.ToString());
    }
  }
  return IsComparison(op) ? kI1 : type;
}

void CheckConversion(ScalarOp op, ElementType from, ElementType to) {
  const bool gives_float = op == kConvertF || op == kSToF || op == kUToF;
  bool valid = from.is_float() == TakesFloats(op) && to.is_float() == gives_float;
  if (op == kExtS || op == kExtU) valid &= to.bits >= from.bits;
  if (op == kTruncI) valid &= to.bits <= from.bits;
  if (op == kBitcast) valid = to.bits == from.bits;
  if (!valid || !IsConversion(op)) {
    FailInvalid("this conversion cannot turn {} into {}", from.ToString(), to.ToString());
  }
}

void CheckCondition(const Scalar& condition) {
  if (!condition.type().is_bool()) {
    FailInvalid("a condition must be an i1, but got {}", condition.type().ToString());
  }
}

void CheckElementType(const Scalar& element, ElementType expected) {
  if (element.type().signless() != expected.signless()) {
    FailInvalid("expected an element of type {}, but got {}", expected.ToString(),
                element.type().ToString());
  }
}

Scalar FoldConstants(ScalarOp op, ElementType type, std::span<const Scalar> operands) {
  const auto bits = [&](size_t i) { return i < operands.size() ? operands[i].bits() : 0; };
  return Scalar::FromBits(type,
                          Evaluate(op, type, operands.back().type(), bits(0), bits(1), bits(2)));
}

Scalar ToIndex(const Scalar& integer) {
  if (integer.type().is_float()) {
    FailInvalid("expected an integer, but got {}", integer.type().ToString());
  }
  return Cast(integer, kIndex);
}

void Settle(Layout& layout, Scalar& shift, int64_t storage_count) {
  if (!shift.known()) return;
  const bool overflows = __builtin_add_overflow(layout.offset, shift.AsInt(), &layout.offset);
  shift = {};
  if (overflows || !layout.IsWithin(storage_count)) {
    FailInvalid("a view of shape {}, strides {} and offset {} does not fit in its {} elements",
                DimsToString(layout.shape), DimsToString(layout.strides), layout.offset,
                storage_count);
  }
}

std::optional<Scalar> SoleElement(const View& view) {
  if (!IsConstant(view) || view.count() == 0 || !view.layout.IsSplat()) return std::nullopt;
  return ReadConstant(view, 0);
}

Builder::Builder(Backend& backend) : backend_(&backend), state_(std::make_unique<State>()) {
  backend.Attach(this);
}

Builder::~Builder() = default;

bool Builder::in_body() const { return state_->body != nullptr; }
bool Builder::records() const { return in_body() || backend_->records(); }

Scalar Builder::Apply(ScalarOp op, std::span<const Scalar> operands) {
  return Compute(*backend_, state_->body, op, ResultType(op, operands), operands);
}

Scalar Builder::ApplyAllowingFma(ScalarOp op, std::span<const Scalar> operands) {
  if (!in_body() || std::ranges::all_of(operands, &Scalar::known)) return Apply(op, operands);
  return state_->body->Apply(op, ResultType(op, operands), operands, true);
}

Scalar Builder::Convert(ScalarOp op, const Scalar& operand, ElementType to) {
  CheckConversion(op, operand.type(), to);
  if (operand.type().signless() == to.signless()) return operand.WithType(to);
  return Compute(*backend_, state_->body, op, to, {&operand, 1});
}

void Builder::Assert(const Scalar& holds, std::string_view message) {
  if (holds.known() && holds.type().is_bool() && holds.bits() != 0) return;
  // The message may come from the program, so its own braces must not be taken for the hole.
  std::string text(message);
  for (size_t at = 0; (at = text.find("{}", at)) != std::string::npos;) text.insert(++at, 1, ' ');
  Assert(holds, text, Scalar());
}

void Builder::Assert(const Scalar& holds, std::string_view message, const Scalar& shown) {
  CheckCondition(holds);
  if (holds.known() && holds.bits() != 0) return;
  const Check check{std::string(message), origin_};
  if (in_body()) return state_->body->Assert(holds, check, ToIndex(shown));
  backend_->Assert(holds, check, ToIndex(shown));
}

Scalar Builder::CheckIndex(const Scalar& index, int64_t extent) {
  return CheckIndexIn(*this, *backend_, state_->body, ToIndex(index), extent, [extent] {
    return fmt::format("index {{}} is out of bounds for a dimension of size {}", extent);
  });
}

Scalar Builder::Read(const Scalar& scalar) {
  if (scalar.known()) return scalar;
  if (scalar.in_body()) LeaveBody(*this);
  return backend_->Read(scalar).WithType(scalar.type());
}

View Builder::Splat(const Scalar& element, Dims shape) {
  if (element.in_body()) LeaveBody(*this);
  View one;
  if (element.known()) {
    const auto bits = std::make_shared<uint64_t>(element.bits());
    one = View::Of(std::make_shared<Constant>(Tensor::Wrap(element.type(), {}, bits.get(), bits)),
                   {});
  } else {
    one = backend_->ToView(element);
    one.type = element.type();
  }
  one.layout = one.layout.BroadcastTo(shape);
  return one;
}

View Builder::Reshape(const View& view, const Dims& shape) {
  if (std::optional<Layout> layout = view.layout.Reshape(shape)) {
    return view.With(*std::move(layout));
  }
  return Contiguous(view).With(Layout::RowMajor(shape));
}

View Builder::Contiguous(View view) {
  if (view.shift.known() && view.layout.offset + view.shift.AsInt() == 0 &&
      view.count() == view.storage->count() && view.layout.IsContiguous()) {
    view.layout.strides = RowMajorStrides(view.shape());
    view.layout.offset = 0;
    view.shift = {};
    return view;
  }
  if (view.count() == 0) return FromElements(*this, view.type, view.shape(), {});
  return Map(*this, {&view, 1}, view.type, [](Scalars elements) { return elements[0]; });
}

View Builder::Slice(const View& view, int axis, const Scalar& start, int64_t size, int64_t step) {
  if (size <= 0 || axis < 0 || axis >= view.rank()) {
    return view.With(view.layout.Slice(axis, 0, size, step));
  }
  if (!start.known()) LeaveBody(*this);
  const int64_t extent = view.shape()[axis];
  const __int128_t reach = __int128_t{size - 1} * step;
  const auto span = static_cast<int64_t>(std::min<__int128_t>(std::max(reach, -reach), extent));
  const int64_t above_lowest = step < 0 ? span : 0;
  const Scalar lowest = ToIndex(start) - above_lowest;
  const Scalar checked = CheckIndexIn(*this, *backend_, state_->body, lowest, extent - span, [&] {
    return fmt::format(
        "a slice of size {} and stride {} at offset {{}} is out of bounds for a dimension of "
        "size {}",
        size, step, extent);
  });

  if (span >= extent || (lowest.known() && lowest.bits() >= uint64_t(extent - span))) {
    Dims shape = view.shape();  // The check always fails, so any elements will do.
    shape[axis] = size;
    return Zeros(*this, view.type, std::move(shape));
  }
  if (checked.known()) {
    return view.With(view.layout.Slice(axis, checked.AsInt() + above_lowest, size, step));
  }
  View slice = view.With(view.layout.Slice(axis, above_lowest, size, step));
  slice.shift = view.shift + checked * view.layout.strides[axis];
  return slice;
}

Scalar Builder::Extract(const View& from, std::span<const Scalar> indices) {
  CheckIndexCount(from, indices);
  NestBuilder* body = state_->body;
  View settled;
  if (body != nullptr) {
    settled = from;
    Settle(settled.layout, settled.shift, from.storage->count());
    std::vector<Scalar> wide;
    for (const Scalar& index : indices) wide.push_back(ToIndex(index));
    if (std::optional<Scalar> input = body->StridedInput(settled, wide)) return *std::move(input);
  }
  const Scalar offset = CheckedOffset(*this, from.shape(), from.layout.strides, indices);
  if (!records()) return backend_->Extract(from, offset);
  if (from.count() == 0) return Scalar::FromBits(from.type, 0);  // A check has failed by now.
  if (offset.known() && IsConstant(from)) return ReadConstant(from, offset.AsInt());
  return body ? body->Load(settled, offset) : backend_->Extract(from, offset).WithType(from.type);
}

View Builder::Insert(View into, std::span<const Scalar> indices, const Scalar& element) {
  LeaveBody(*this);
  CheckIndexCount(into, indices);
  CheckElementType(element, into.type);
  const Scalar position =
      CheckedOffset(*this, into.shape(), RowMajorStrides(into.shape()), indices);
  if (into.count() == 0) return into;  // A check has failed by now.
  const ElementType type = into.type;
  View result = backend_->Insert(std::move(into), position, element);
  result.type = type;
  return result;
}

View Builder::Order(const View& keys, int64_t count) {
  LeaveBody(*this);
  if (keys.rank() != 2 || keys.count() == 0 || count < 1 || count > keys.shape()[1] ||
      (keys.type.signless() != kI32 && keys.type.signless() != kI64)) {
    FailInternal("cannot order {} of the keys {}", count, DimsToString(keys.shape()));
  }
  return backend_->Order(keys, count);
}

std::vector<View> Builder::Call(HostCall call, std::span<const View> inputs) {
  LeaveBody(*this);
  if (!call.origin.known()) call.origin = origin_;
  for (const HostCall::Result& result : call.results) ElementCount(result.shape);
  return backend_->Call(call, inputs);
}

Value Builder::Barrier(Value value) {
  LeaveBody(*this);
  return backend_->Barrier(std::move(value));
}

}  // namespace runir::prim
