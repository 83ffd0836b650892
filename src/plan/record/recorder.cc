#include "src/plan/record/recorder.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "src/interp/interpreter.h"
#include "src/plan/kernels/plain_steps.h"
#include "src/plan/kernels/sort_step.h"

namespace runir::plan {
namespace {

using prim::Scalar;
using prim::View;

// In values. The first is meant for no program but an unrolled loop.
constexpr size_t kMaxCachedTrace = 1 << 19;
constexpr size_t kMaxUncachedTrace = 1 << 13;
constexpr size_t kMaxTraceInRegion = 1 << 20;
// Constants up to this size are copied and updated while recording.
constexpr int64_t kMaxSmallConstant = 64;

// A failed check may be all that stands before such an access. Whatever region holds it is then
// run directly, and so never gets this far.
[[noreturn]] void FailOutOfBounds() { FailAt(ErrorKind::kFault, {}, "an access is out of bounds"); }

}  // namespace

Recorder::Recorder(TraceSink& sink, const CallEnvironment& environment, std::optional<int> member)
    : sink_(sink), environment_(environment), tracer_(member), folder_(tracer_, environment) {}

void Recorder::Record(const prim::Computation& computation, std::span<const Tensor> arguments) {
  std::vector<View> views;
  for (const Tensor& argument : arguments) {
    views.push_back({argument.type(),
                     tracer_.AddArgument(argument.type(), argument.element_count()),
                     prim::Layout::RowMajor(argument.shape())});
  }
  try {
    prim::Builder builder(*this);
    Return(computation(builder, std::move(views)));
  } catch (const Error& error) {
    const bool is_interruption =
        error.kind() == ErrorKind::kCancelled || error.kind() == ErrorKind::kInternal;
    if (!is_interruption && !tracer_.scope(0).block.ops.empty()) EndTrace(Trace::Ending::kError);
    throw;
  }
  EndTrace(Trace::Ending::kReturn);
}

void Recorder::Return(std::vector<View> results) {
  builder()->set_origin({});
  const std::vector<ValueId> arrays = FlattenAll({results.begin(), results.end()});
  for (size_t i = 0; i < results.size(); ++i) {
    const View& view = results[i];
    tracer_.trace().results.push_back({view.type, view.shape()});
    if (view.count() == 0) continue;
    const ValueId result = Emit({TraceOp::Kind::kCopy, {arrays[i]}}, view.type, view.count());
    tracer_.trace().values[result].home = TraceValue::Home::kResult;
    tracer_.trace().values[result].slot = static_cast<SlotId>(i);
  }
}

uint64_t Recorder::EndTrace(Trace::Ending ending) {
  tracer_.trace().ending = ending;
  folder_.Forget();
  return sink_.Consume(tracer_.Finish());
}

void Recorder::MakeRoom() {
  const size_t size = tracer_.trace().values.size() + tracer_.trace().checks.size();
  if (tracer_.depth() > 0) {
    if (size > kMaxTraceInRegion) throw Abandon{};
  } else if (size > (sink_.is_uncached() ? kMaxUncachedTrace : kMaxCachedTrace)) {
    tracer_.SaveHeldValues();
    EndTrace(Trace::Ending::kCut);
  }
}

Scalar Recorder::Read(const Scalar& scalar) {
  std::optional<uint64_t> bits = BitsOf(scalar);
  if (!bits) {
    bits = tracer_.depth() == 0 ? ReadOutermost(scalar.storage(), scalar.type())
                                : ReadInRegion(tracer_.Import(scalar));
  }
  return Scalar::FromBits(scalar.type(), *bits);
}

uint64_t Recorder::ReadOutermost(const std::shared_ptr<prim::Storage>& storage, ElementType type) {
  tracer_.SaveHeldValues();
  tracer_.trace().read_slot = tracer_.SlotOf(*storage);
  tracer_.trace().read_type = type;
  const uint64_t bits = EndTrace(Trace::Ending::kRead);
  tracer_.Learn(*storage, bits);
  return bits;
}

std::optional<uint64_t> Recorder::BitsOf(const Scalar& scalar) {
  return scalar.known() ? scalar.bits() : BitsOf(tracer_.Import(scalar));
}

std::optional<uint64_t> Recorder::BitsOf(ValueId id) {
  TraceValue& value = tracer_.trace().values[id];
  if (value.home == TraceValue::Home::kInput && value.is_scalar() && sink_.is_uncached()) {
    value.bits = LoadBits(sink_.SlotData(value.slot), 0, value.type.bytes());
  }
  return tracer_.BitsOf(id);
}

Scalar Recorder::ScalarOf(ValueId id, ElementType type) {
  const std::optional<uint64_t> bits = BitsOf(id);
  return bits ? Scalar::FromBits(type, *bits)
              : Scalar::AtRunTime(builder(), type, tracer_.Export(id));
}

View Recorder::ViewOf(ValueId id, ElementType type, Dims shape) {
  return {type, tracer_.Export(id), prim::Layout::RowMajor(std::move(shape))};
}

prim::Value Recorder::HandleOf(ValueId id, const prim::Value& like) {
  if (const auto* view = std::get_if<View>(&like)) return ViewOf(id, view->type, view->shape());
  return ScalarOf(id, std::get<Scalar>(like).type());
}

Access Recorder::AccessOf(ValueId array, prim::Layout layout, const Scalar& shift) {
  const std::optional<uint64_t> known_shift = BitsOf(shift);
  if (!known_shift) return {array, std::move(layout), tracer_.Import(shift)};
  layout.offset = static_cast<int64_t>(layout.offset + *known_shift);
  if (!layout.IsWithin(tracer_.value(array).count)) FailOutOfBounds();
  return {array, std::move(layout)};
}

Access Recorder::AccessOf(const View& view) {
  return AccessOf(tracer_.Import(view.storage), view.layout, view.shift);
}

ValueId Recorder::Flatten(const View& view) {
  const int64_t count = view.count();
  if (count == 0)
    return tracer_.ValueOf(std::make_shared<Constant>(AllocateTensor(view.type, {{0}})));
  if (count == 1) return EmitExtract(view, tracer_.Immediate(kI64, 0));
  const Access access = AccessOf(view);
  const TraceValue& array = tracer_.value(access.array);
  if (IsWhole(access, array.count)) return access.array;
  if (array.is_scalar()) return Emit({TraceOp::Kind::kFill, {access.array}}, view.type, count);
  return EmitCopyNest(view);
}

ValueId Recorder::Flatten(const prim::Value& value) {
  const auto* view = std::get_if<View>(&value);
  return view ? Flatten(*view) : tracer_.Import(std::get<Scalar>(value));
}

std::vector<ValueId> Recorder::FlattenAll(const prim::Values& values) {
  std::vector<ValueId> ids;
  ids.reserve(values.size());
  for (const prim::Value& value : values) ids.push_back(Flatten(value));
  return ids;
}

ValueId Recorder::Emit(TraceOp op, ElementType type, int64_t count) {
  const ValueId result = tracer_.NewValue(type, count);
  op.results = {result};
  op.origin = builder()->origin();
  tracer_.Emit(std::move(op));
  return result;
}

ValueId Recorder::EmitSum(ValueId a, ValueId b) {
  const std::optional<uint64_t> first = BitsOf(a);
  const std::optional<uint64_t> second = BitsOf(b);
  if (first && second) return tracer_.Immediate(kI64, *first + *second);
  if (first == 0u || second == 0u) return first ? b : a;
  return Emit({.kind = TraceOp::Kind::kApply, .operands = {a, b}, .op = prim::ScalarOp::kAddI},
              kI64);
}

Scalar Recorder::Apply(prim::ScalarOp op, ElementType type, std::span<const Scalar> operands) {
  MakeRoom();
  std::optional<uint64_t> bits[3] = {0, 0, 0};
  for (size_t i = 0; i < operands.size(); ++i) bits[i] = BitsOf(operands[i]);
  if (bits[0] && bits[1] && bits[2]) {
    return Scalar::FromBits(
        type, prim::Evaluate(op, type.signless(), operands.back().type().signless(), *bits[0],
                             *bits[1], *bits[2]));
  }
  if (op == prim::ScalarOp::kSelect && bits[0]) return operands[*bits[0] ? 1 : 2].WithType(type);
  TraceOp apply{.kind = TraceOp::Kind::kApply, .op = op};
  for (const Scalar& operand : operands) apply.operands.push_back(tracer_.Import(operand));
  return ScalarOf(Emit(std::move(apply), type), type);
}

int32_t Recorder::AddCheck(const prim::Check& check) {
  std::vector<prim::Check>& checks = tracer_.trace().checks;
  checks.push_back(check);
  return static_cast<int32_t>(checks.size() - 1);
}

void Recorder::Assert(const Scalar& holds, const prim::Check& check, const Scalar& shown) {
  MakeRoom();
  if (BitsOf(holds) == 1u) return;
  const bool fails_now = tracer_.depth() == 0 && BitsOf(holds) == 0u;
  const std::optional<uint64_t> shown_bits = BitsOf(shown);
  if (!fails_now || !shown_bits) {
    tracer_.Emit({TraceOp::Kind::kAssert,
                  {tracer_.Import(holds), tracer_.Import(shown)},
                  {},
                  check.origin,
                  AddCheck(check)});
  }
  // If the value to show is not known, the assert just recorded fails first, and shows it.
  if (fails_now) throw check.ToError(static_cast<int64_t>(shown_bits.value_or(0)));
}

Scalar Recorder::CheckIndex(const Scalar& index, int64_t extent, const prim::Check& check) {
  MakeRoom();
  if (const std::optional<uint64_t> bits = BitsOf(index)) {
    if (*bits < static_cast<uint64_t>(extent)) return Scalar::FromBits(index.type(), *bits);
    if (tracer_.depth() == 0) throw check.ToError(static_cast<int64_t>(*bits));
  }
  TraceOp op{.kind = TraceOp::Kind::kCheckIndex,
             .operands = {tracer_.Import(index), tracer_.Immediate(kI64, extent)},
             .detail = AddCheck(check)};
  return ScalarOf(Emit(std::move(op), kI64), index.type());
}

TraceOp::Ids Recorder::EmitNest(Nest nest) {
  Trace& trace = tracer_.trace();
  TraceOp op = trace.AddNest(std::move(nest));
  TraceOp::Ids results = op.results;
  const bool is_tiny = folder_.Note(op);
  tracer_.Emit(std::move(op));
  if (!is_tiny || results.empty() || !folder_.Fold(results[0])) return results;

  for (ValueId& result : results) result = tracer_.ValueOf(folder_.Fold(result));
  tracer_.scope(tracer_.depth()).block.ops.pop_back();
  trace.nests.pop_back();
  return results;
}

ValueId Recorder::EmitCopyNest(const View& view) {
  const ElementType type = view.type.signless();
  const prim::Layout unread{view.shape(), Dims(view.rank(), 0)};
  Nest nest = SequentialNest(view.shape(), builder()->origin());
  nest.inputs = {AccessOf(view)};
  nest.outputs.push_back(
      {{tracer_.NewValue(type, view.count()), prim::Layout::RowMajor(view.shape())},
       {tracer_.Immediate(type, 0), unread}});
  nest.body = prim::CopyBody(type);
  return EmitNest(std::move(nest))[0];
}

std::vector<View> Recorder::RunNest(prim::Nest nest) {
  MakeRoom();
  Nest recorded = SequentialNest(std::move(nest.extents), nest.origin);
  recorded.body = std::move(nest.body);
  for (const View& input : nest.inputs) recorded.inputs.push_back(AccessOf(input));
  for (const View& table : nest.tables) recorded.tables.push_back(AccessOf(table));
  for (prim::Output& output : nest.outputs) {
    const ValueId array = tracer_.NewValue(output.init.type, output.init.count());
    recorded.outputs.push_back(
        {AccessOf(array, std::move(output.window), output.shift), AccessOf(output.init)});
  }
  const TraceOp::Ids arrays = EmitNest(std::move(recorded));
  std::vector<View> results;
  for (size_t i = 0; i < arrays.size(); ++i) {
    const View& init = nest.outputs[i].init;
    results.push_back(ViewOf(arrays[i], init.type, init.shape()));
  }
  return results;
}

ValueId Recorder::EmitExtract(const View& from, ValueId offset) {
  const ValueId array = tracer_.Import(from.storage);
  const ValueId start =
      EmitSum(tracer_.Import(from.shift), tracer_.Immediate(kI64, from.layout.offset));
  offset = from.storage->count() == 1 ? tracer_.Immediate(kI64, 0) : EmitSum(offset, start);
  if (const std::optional<uint64_t> known = BitsOf(offset)) {
    if (*known >= static_cast<uint64_t>(from.storage->count())) FailOutOfBounds();
    const auto position = static_cast<int64_t>(*known);
    if (const ConstantPtr constant = folder_.Fold(array)) {
      uint64_t bits = 0;
      constant->Read(position, 1, &bits);
      return tracer_.Immediate(from.type, bits);
    }
    const TraceValue& value = tracer_.value(array);
    if (value.home == TraceValue::Home::kInput && sink_.is_uncached()) {
      return tracer_.Immediate(from.type,
                               LoadBits(sink_.SlotData(value.slot), position, from.type.bytes()));
    }
  }
  return from.storage->count() == 1 ? array
                                    : Emit({TraceOp::Kind::kExtract, {array, offset}}, from.type);
}

Scalar Recorder::Extract(const View& from, const Scalar& offset) {
  MakeRoom();
  return ScalarOf(EmitExtract(from, tracer_.Import(offset)), from.type);
}

View Recorder::Insert(View into, const Scalar& position, const Scalar& element) {
  MakeRoom();
  const int64_t count = into.count();
  if (count == 1) return ViewOf(tracer_.Import(element), into.type, into.shape());
  const std::optional<uint64_t> at = BitsOf(position);
  const std::optional<uint64_t> bits = BitsOf(element);
  if (at && *at >= static_cast<uint64_t>(count)) FailOutOfBounds();
  if (at && bits && std::max(count, into.storage->count()) <= kMaxSmallConstant) {
    const Access access = AccessOf(into);
    if (const ConstantPtr old = access.shift == kNoValue ? folder_.Fold(access.array) : nullptr) {
      const Tensor before = interp::ToTensor(View::Of(old, {old->count()}).With(access.layout));
      const Tensor after = AllocateTensor(into.type, into.shape());
      std::memcpy(after.data(), before.data(), after.byte_count());
      StoreBits(after.data(), static_cast<int64_t>(*at), into.type.bytes(), *bits);
      return View::Of(std::make_shared<Constant>(after), into.shape());
    }
  }
  TraceOp op{TraceOp::Kind::kInsert,
             {Flatten(into), tracer_.Import(position), tracer_.Import(element)}};
  return ViewOf(Emit(std::move(op), into.type, count), into.type, into.shape());
}

View Recorder::ToView(const Scalar& scalar) {
  return ViewOf(tracer_.Import(scalar), scalar.type(), {});
}

View Recorder::Order(const View& keys, int64_t count) {
  MakeRoom();
  const SortShape shape = {keys.type.signless(), keys.shape()[0], keys.shape()[1], count};
  const ValueId flat = Flatten(keys);
  const ValueId order = tracer_.NewValue(keys.type, shape.rows * count);
  std::vector<Step>& steps = tracer_.trace().steps;
  TraceOp op{TraceOp::Kind::kCall,
             {flat},
             {order},
             builder()->origin(),
             static_cast<int32_t>(steps.size())};
  if (shape.workspace_count() > 0) {
    op.results.push_back(tracer_.NewValue(keys.type, shape.workspace_count()));
  }
  steps.push_back(SortStep(shape, op.origin));
  tracer_.Emit(std::move(op));
  return ViewOf(order, keys.type, {shape.rows, count});
}

std::vector<View> Recorder::Call(const prim::HostCall& call, std::span<const View> inputs) {
  MakeRoom();
  std::vector<Step>& steps = tracer_.trace().steps;
  TraceOp op{TraceOp::Kind::kCall, {}, {}, call.origin, static_cast<int32_t>(steps.size())};
  std::vector<TensorType> input_types;
  for (const View& input : inputs) {
    op.operands.push_back(Flatten(input));
    input_types.push_back({input.type, input.shape()});
  }
  std::vector<View> results;
  for (const auto& [type, shape] : call.results) {
    op.results.push_back(tracer_.NewValue(type, ElementCount(shape)));
    results.push_back(ViewOf(op.results.back(), type, shape));
  }
  steps.push_back(HostStep(call, std::move(input_types)));
  tracer_.Emit(std::move(op));
  return results;
}

prim::Value Recorder::Barrier(prim::Value value) {
  MakeRoom();
  auto* view = std::get_if<View>(&value);
  const ValueId id = view ? tracer_.Import(view->storage) : tracer_.Import(std::get<Scalar>(value));
  const TraceValue& source = tracer_.value(id);
  if (source.count == 0 || source.home == TraceValue::Home::kInput) return value;
  const ValueId copy = Emit({TraceOp::Kind::kCopy, {id}}, source.type, source.count);
  if (!view) return HandleOf(copy, value);
  view->storage = tracer_.Export(copy);
  return value;
}

}  // namespace runir::plan
