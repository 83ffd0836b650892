#include "src/lower/op_context.h"

#include "absl/cleanup/cleanup.h"
#include "src/ir/encoded_type.h"
#include "src/lower/frame.h"
#include "src/lower/linker.h"
#include "src/lower/memref.h"
#include "src/prim/ops/complex.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/random.h"
#include "src/prim/scalar_math.h"

namespace runir::lower {
namespace {

using prim::Scalar;
using prim::View;

// Passes a loop's scalars and tensors to the builder, and keeps its memrefs, which never change.
class CarriedValues {
 public:
  prim::Values Pack(Values values) {
    prim::Values primitives;
    for (Value& value : values) {
      if (!value.is_memref()) primitives.push_back(std::exchange(value, {}).TakePrimitive());
    }
    kept_ = std::move(values);
    return primitives;
  }

  Values Unpack(prim::Values primitives) const {
    Values values = kept_;
    size_t next = 0;
    for (Value& value : values) {
      if (value.is_none()) value = Value::Of(std::move(primitives.at(next++)));
    }
    return values;
  }

  // What a trip gives back, to start the next.
  prim::Values Repack(Values values) const {
    if (values.size() != kept_.size()) {
      FailInvalid("the loop carries {} values, but its body gives {}", kept_.size(), values.size());
    }
    return CarriedValues().Pack(std::move(values));
  }

 private:
  Values kept_;
};

void CheckCondition(const Scalar& condition) {
  if (!condition.type().is_bool()) {
    FailInvalid("a condition must be an i1, but this is {}", condition.type().ToString());
  }
}

Value ComplexPart(const Value& whole, int part) {
  if (whole.is_list()) return whole.list().at(part);
  if (!whole.is_memref()) return PartOf(whole.tensor(), part);
  const MemRef& pairs = whole.memref();
  return pairs.With(pairs.layout.Select(pairs.rank() - 1, part));
}

// Two memrefs are the same view of each part of one buffer, in which the parts are neighbours.
Value FromParts(prim::Builder& b, const Value& re, const Value& im) {
  if (re.is_scalar()) return Value::List({re, im});
  if (!re.is_memref()) return PairUp(b, re.tensor(), im.tensor());
  MemRef pairs = re.memref();
  pairs.layout.shape.push_back(2);
  pairs.layout.strides.push_back(1);
  return pairs;
}

}  // namespace

OpContext::OpContext(ValueFrame& frame, const Instruction& instruction)
    : frame_(frame), instruction_(instruction), op_(*instruction.op), builder_(frame.builder()) {}

const Value& OpContext::operand(int index) const {
  if (static_cast<size_t>(index) >= instruction_.operands.size()) {
    FailInvalid("'{}' needs more than its {} operands", op_.name, operand_count());
  }
  return frame_[instruction_.operands[index].slot];
}

Value OpContext::Take(int index) {
  const Value& value = operand(index);
  // A hook may look at the operands afterwards.
  if (frame_.traversal().hooks.after_op) return value;
  return frame_.Take(instruction_.operands[index]);
}

Values OpContext::TakeFrom(int first) {
  Values values;
  values.reserve(std::max(0, operand_count() - first));
  for (int i = first; i < operand_count(); ++i) values.push_back(Take(i));
  return values;
}

const Value& OpContext::ValueOf(const ir::Value& value) const { return frame_[value.id]; }

std::span<const ir::Value* const> OpContext::captures() const { return instruction_.captures; }

void OpContext::SetResult(int index, Value value) {
  if (static_cast<size_t>(index) >= instruction_.results.size()) {
    FailInvalid("'{}' gives more results than the {} that it declares", op_.name, result_count());
  }
  const Definition& result = instruction_.results[index];
  result.declared.Conform(value, !gives_part_ && !is_mapped());
  frame_[result.slot] = std::move(value);
}

void OpContext::SetResults(Values values) {
  if (values.size() != result_count()) {
    FailInvalid("'{}' declares {} results, but gives {}", op_.name, result_count(), values.size());
  }
  for (size_t i = 0; i < values.size(); ++i) SetResult(i, std::move(values[i]));
}

const Value& OpContext::result(int index) const { return frame_[op_.result(index).id]; }

void OpContext::RunByParts(absl::FunctionRef<void(OpContext&)> handler) {
  Values whole;
  for (int i = 0; i < operand_count(); ++i) whole.push_back(operand(i));
  Values parts[2];
  gives_part_ = true;
  for (int part = 0; part < 2; ++part) {
    for (int i = 0; i < operand_count(); ++i) {
      frame_[instruction_.operands[i].slot] =
          ir::HasParts(op_.operand(i).type) ? ComplexPart(whole[i], part) : whole[i];
    }
    handler(*this);
    for (int i = 0; i < result_count(); ++i) parts[part].push_back(result(i));
  }
  gives_part_ = false;
  for (int i = 0; i < operand_count(); ++i) frame_[instruction_.operands[i].slot] = whole[i];
  for (int i = 0; i < result_count(); ++i) {
    SetResult(i, ir::HasParts(result_type(i)) ? FromParts(builder_, parts[0][i], parts[1][i])
                                              : parts[0][i]);
  }
}

Values OpContext::RunRegion(int index, Values arguments) {
  op_.region(index);  // Throws if there is none.
  Values results = frame_.RunRegion(instruction_.regions[index], std::move(arguments));
  builder_.set_origin(op_.origin());
  return results;
}

Values OpContext::RunRegionAt(std::span<const Scalar> point, int index, Values arguments) {
  const absl::Cleanup restore = [this, outer = std::exchange(frame_.point(), point)] {
    frame_.point() = outer;
  };
  return RunRegion(index, std::move(arguments));
}

std::span<const Scalar> OpContext::point() const { return frame_.point(); }

Values OpContext::RunTerminatorRegion(int index, Values arguments) {
  const ir::Op& terminator = op_.body().terminator();
  const std::vector<RegionCode>& regions = instruction_.regions[0].blocks[0].terminator.regions;
  if (index >= regions.size()) FailInvalid("'{}' needs more regions", terminator.name);
  Values results = frame_.RunRegion(regions[index], std::move(arguments));
  builder_.set_origin(op_.origin());
  return results;
}

Values OpContext::Branch(const Scalar& condition, absl::FunctionRef<Values()> then,
                         absl::FunctionRef<Values()> otherwise) {
  CheckCondition(condition);
  if (condition.known() || !instruction_.can_record_branch || !frame_.may_record()) {
    return builder_.Read(condition).bits() != 0 ? then() : otherwise();
  }
  return frame_.RecordBranch(condition, instruction_.lent, then, otherwise);
}

Values OpContext::For(const Scalar& trip_count, Values carried,
                      absl::FunctionRef<Values(const Scalar&, Values)> body) {
  if (!instruction_.can_record_loop || !frame_.may_record()) {
    const int64_t trips = builder_.ReadInt(trip_count);
    for (int64_t trip = 0; trip < trips; ++trip) {
      frame_.traversal().Poll();
      carried = body(Scalar::Index(trip), std::move(carried));
    }
    return carried;
  }
  const Nesting recording(frame_.traversal().recording_depth);
  CarriedValues values;
  return values.Unpack(builder_.For(
      trip_count, values.Pack(std::move(carried)), [&](Scalar counter, prim::Values primitives) {
        return values.Repack(body(counter, values.Unpack(std::move(primitives))));
      }));
}

Values OpContext::While(Values carried, absl::FunctionRef<std::pair<Scalar, Values>(Values)> test,
                        absl::FunctionRef<Values(Values)> body) {
  if (!instruction_.can_record_loop || !frame_.may_record()) {
    for (;; frame_.traversal().Poll()) {
      auto [condition, forwarded] = test(std::move(carried));
      CheckCondition(condition);
      if (builder_.Read(condition).bits() == 0) return std::move(forwarded);
      carried = body(std::move(forwarded));
    }
  }
  const Nesting recording(frame_.traversal().recording_depth);
  CarriedValues before;
  CarriedValues after;
  return after.Unpack(builder_.While(
      before.Pack(std::move(carried)),
      [&](prim::Values primitives) {
        auto [condition, forwarded] = test(before.Unpack(std::move(primitives)));
        CheckCondition(condition);
        return std::pair(condition, after.Pack(std::move(forwarded)));
      },
      [&](prim::Values primitives) {
        return before.Repack(body(after.Unpack(std::move(primitives))));
      }));
}

void OpContext::Jump(Scalar selector) { frame_.set_selector(std::move(selector)); }

const Hooks& OpContext::hooks() const { return frame_.traversal().hooks; }

const ir::Function& OpContext::callee() const {
  if (instruction_.callee == nullptr) FailInternal("'{}' has no callee trait", op_.name);
  return *instruction_.callee;
}

Values OpContext::Call(const ir::Function& function, Values arguments) {
  Values results = frame_.traversal().Call(function, std::move(arguments));
  builder_.set_origin(op_.origin());
  return results;
}

Values OpContext::MapFunction(std::string_view attribute, Values arguments) {
  const Nesting mapping(frame_.traversal().mapping_depth);
  const ir::Function& function =
      frame_.traversal().linker.CalleeOrThrow(op_, {.callee = attribute});
  const ir::ValueSpan taken = function.body->entry().arguments;
  for (size_t i = 0; i < std::min(taken.size(), arguments.size()); ++i)
    arguments[i] = To(builder_, arguments[i].tensor(), taken[i]->type.ScalarOrThrow());
  return Call(function, std::move(arguments));
}

bool OpContext::is_mapped() const { return frame_.traversal().mapping_depth > 0; }

View OpContext::DrawBits(const Dims& shape) {
  const Traversal& traversal = frame_.traversal();
  if (traversal.draw_count == nullptr)
    FailInternal("'{}' does not declare that it draws", op_.name);
  const Scalar count =
      builder_.Extract(builder_.Contents(traversal.draw_count), std::array{Scalar()});
  builder_.Modify(traversal.draw_count,
                  [&](const View&) { return builder_.Splat(count + 1, {1}); });
  const Scalar seed = Scalar::FromBits(count.type(), traversal.linker.Seed());
  return RandomBits(builder_, Threefry(seed, count), shape);
}

Value OpContext::Constant(ir::Attribute attribute) {
  if (attribute.is(ir::AttributeKind::kInteger) || attribute.is(ir::AttributeKind::kFloat)) {
    return Scalar::FromBits(attribute.type().ScalarOrThrow(), attribute.AsBits());
  }
  const ir::Elements& elements = attribute.AsElements();
  const ElementType type = ir::StoredTypeOrThrow(elements.type);
  Dims shape = ir::StoredShape(elements.type);
  if (elements.splat) return builder_.Splat(Scalar::FromBits(type, *elements.splat), shape);
  if (elements.data != nullptr) return View::Of(elements.data, std::move(shape));
  if (!IsUsed(op_)) return prim::Zeros(builder_, type, std::move(shape));
  return frame_.traversal().linker.Provide({&op_, &elements, {}, type, std::move(shape)});
}

View OpContext::LoadGlobal() {
  Traversal& traversal = frame_.traversal();
  const int global = instruction_.global;
  if (const std::optional<MemRef>& state = traversal.globals.at(global)) {
    return Load(builder_, *state);
  }
  if (const ir::Function* initializer = traversal.linker.InitializerOf(global)) {
    Values results = Call(*initializer, {});
    if (results.size() != 1) FailInvalid("@{} must return one value", initializer->name);
    return ToTensor(builder_, std::move(results[0]));
  }
  return traversal.linker.InitialValue(global);
}

void OpContext::StoreGlobal(View value) {
  Traversal& traversal = frame_.traversal();
  const Global& global = traversal.linker.globals().at(instruction_.global);
  MemRef& state = traversal.globals[instruction_.global].value();
  if (value.shape() == state.shape() || value.type.signless() != state.type.signless() ||
      !ShapeFits(value.shape(), global.type)) {
    return Store(builder_, state, std::move(value));
  }
  BindGlobal(Allocate(builder_, std::move(value)));
}

void OpContext::BindGlobal(MemRef buffer) {
  Traversal& traversal = frame_.traversal();
  if (traversal.recording_depth > 0 || builder_.in_body()) {
    FailUnsupported("the JIT cannot change the shape of @{} inside a loop or a branch",
                    traversal.linker.globals().at(instruction_.global).name);
  }
  traversal.globals[instruction_.global] = std::move(buffer);
}

MemRef OpContext::GlobalAddress() {
  const std::optional<MemRef>& state = frame_.traversal().globals.at(instruction_.global);
  return state ? *state : Allocate(builder_, LoadGlobal());
}

const Object& OpContext::Analyze(Analyzer analyzer) const {
  return frame_.traversal().linker.Analyze(analyzer);
}

std::shared_ptr<Object>& OpContext::StateOf(std::type_index type) const {
  return frame_.traversal().states[type];
}

void OpContext::Fork(absl::FunctionRef<void(OpContext&)> code) const {
  Traversal traversal = frame_.traversal();
  traversal.runs_directly = true;
  ValueFrame frame(traversal, frame_);
  OpContext fork(frame, instruction_);
  code(fork);
}

}  // namespace runir::lower
