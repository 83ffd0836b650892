// The recorder's control flow. A region is recorded once, with placeholders for what it carries.
// Where that cannot work it is abandoned and run directly, which reads its conditions and bounds.
#include <algorithm>
#include <memory>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "src/plan/record/counter_expression.h"
#include "src/plan/record/recorder.h"

namespace runir::plan {
namespace {

using prim::Scalar;
using prim::Values;
using prim::View;

// Stops a recursion under a run-time condition, which recording would follow for ever.
constexpr int kMaxRegionDepth = 32;
// A loop that narrows to one iteration this many times in a row is cheaper to unroll.
constexpr int kMaxSingleTrips = 3;
constexpr size_t kMaxSpeculatedOps = 12;

bool HaveSameShape(const prim::Value& a, const prim::Value& b) {
  if (a.index() != b.index()) return false;
  const auto* view = std::get_if<View>(&a);
  if (!view) return std::get<Scalar>(a).type().signless() == std::get<Scalar>(b).type().signless();
  const View& other = std::get<View>(b);
  return view->shape() == other.shape() && view->type.signless() == other.type.signless();
}

bool AreSameScalar(const Scalar& a, const Scalar& b) {
  return a.storage() == b.storage() && (!a.known() || a.bits() == b.bits());
}

// They must have the same shape.
bool AreSame(const prim::Value& a, const prim::Value& b) {
  const auto* view = std::get_if<View>(&a);
  if (!view) return AreSameScalar(std::get<Scalar>(a), std::get<Scalar>(b));
  const View& other = std::get<View>(b);
  return view->storage == other.storage && view->layout == other.layout &&
         AreSameScalar(view->shift, other.shift);
}

TraceOp NewControl(TraceOp::Kind kind, Origin origin) {
  return {.kind = kind, .origin = origin, .control = std::make_unique<Control>()};
}

}  // namespace

Recorder::Outcome Recorder::TryRecording(bool surely_runs, absl::FunctionRef<bool()> record) {
  const int depth = tracer_.depth();
  const Origin origin = builder()->origin();
  if (direct_regions_.contains(origin.offset)) return Outcome::kRunDirectly;
  if (depth >= kMaxRegionDepth) throw Abandon{};
  ValueId read_first = kNoValue;
  try {
    const absl::Cleanup restore = [&] {
      tracer_.DiscardScopesBeyond(depth);
      builder()->set_origin(origin);
    };
    return record() ? Outcome::kRecorded : Outcome::kRunDirectly;
  } catch (const Abandon& abandon) {
    if (!abandon.try_again && origin.known()) direct_regions_.insert(origin.offset);
    if (abandon.depth < depth) throw;
    if (!abandon.try_again) return Outcome::kRunDirectly;
    read_first = abandon.read_first;
  } catch (const Error& error) {
    // Run directly, the region gives the same error if it is really reached, after its own faults.
    // Leaving that to an outer region where possible keeps deep loop nests from doubling the work.
    const bool is_interruption =
        error.kind() == ErrorKind::kCancelled || error.kind() == ErrorKind::kInternal;
    if (is_interruption || (surely_runs && depth > 0)) throw;
    return Outcome::kRunDirectly;
  }
  if (read_first != kNoValue) {
    if (!tracer_.IsHeld(read_first)) return Outcome::kRunDirectly;
    Read(ScalarOf(read_first, tracer_.value(read_first).type));
  }
  return Outcome::kTryAgain;
}

uint64_t Recorder::ReadInRegion(ValueId id) {
  if (const std::optional<uint64_t> bits = BitsOf(id)) return *bits;
  CounterExpression expression(tracer_, id);
  if (expression.depends_on_data()) throw Abandon{};
  if (expression.outer_scalar() != kNoValue) {
    throw Abandon{.try_again = true, .read_first = expression.outer_scalar()};
  }
  for (const int depth : expression.loops()) {
    if (tracer_.scope(depth).end) continue;
    ReadInRegion(tracer_.scope(depth).trip_count);
    throw Abandon{.depth = depth - 1, .try_again = true};
  }
  const uint64_t bits = expression.Narrow(environment_);
  // A counter is now known by its loop having one trip.
  if (tracer_.DefinitionOf(id) != nullptr) tracer_.trace().values[id].bits = bits;
  return bits;
}

template <typename Ids>
Values Recorder::AddPlaceholders(const Values& like, Ids& ids) {
  Values handles;
  handles.reserve(like.size());
  for (const prim::Value& value : like) {
    const auto* view = std::get_if<View>(&value);
    ids.push_back(view ? tracer_.NewValue(view->type, view->count())
                       : tracer_.NewValue(std::get<Scalar>(value).type()));
    handles.push_back(HandleOf(ids.back(), value));
  }
  return handles;
}

Values Recorder::If(const Scalar& condition, Values carried, prim::Branch then,
                    prim::Branch otherwise) {
  MakeRoom();
  Outcome outcome = Outcome::kTryAgain;
  while (outcome == Outcome::kTryAgain && !BitsOf(condition)) {
    outcome = TryRecording(false, [&] { return RecordIf(condition, carried, then, otherwise); });
  }
  if (outcome == Outcome::kRecorded) return carried;
  return Backend::If(condition, std::move(carried), then, otherwise);
}

bool Recorder::RecordIf(const Scalar& condition, Values& carried, prim::Branch then,
                        prim::Branch otherwise) {
  TraceOp op = NewControl(TraceOp::Kind::kIf, builder()->origin());
  op.control->condition = tracer_.Import(condition);
  tracer_.Open();
  Values results = then(carried);
  Tracer::Scope first = tracer_.Close();
  tracer_.Open();
  const Values others = otherwise(carried);
  if (!std::ranges::equal(results, others, HaveSameShape)) return false;

  std::vector<size_t> differing;
  for (size_t i = 0; i < results.size(); ++i) {
    if (!AreSame(results[i], others[i])) differing.push_back(i);
  }
  const auto close_with = [&](const Values& values) {
    std::vector<ValueId> yields;
    for (const size_t i : differing) yields.push_back(Flatten(values[i]));
    return TraceBlock{tracer_.Close().block.ops, std::move(yields)};
  };
  op.control->second = close_with(others);
  tracer_.Reopen(std::move(first));
  op.control->first = close_with(results);
  for (const size_t i : differing) results[i] = AddPlaceholders({results[i]}, op.results)[0];
  EmitIf(std::move(op));
  carried = std::move(results);
  return true;
}

void Recorder::EmitIf(TraceOp op) {
  Control& control = *op.control;
  const auto is_cheap = [](const TraceOp& inner) {
    return inner.kind == TraceOp::Kind::kApply && !prim::IsTranscendental(inner.op);
  };
  if (control.first.ops.size() + control.second.ops.size() > kMaxSpeculatedOps ||
      !std::ranges::all_of(control.first.ops, is_cheap) ||
      !std::ranges::all_of(control.second.ops, is_cheap) ||
      !std::ranges::all_of(op.results, [&](ValueId id) { return tracer_.value(id).is_scalar(); })) {
    return tracer_.Emit(std::move(op));
  }
  for (TraceOp& inner : control.first.ops) tracer_.Emit(std::move(inner));
  for (TraceOp& inner : control.second.ops) tracer_.Emit(std::move(inner));
  for (size_t i = 0; i < op.results.size(); ++i) {
    tracer_.Emit(
        {.kind = TraceOp::Kind::kApply,
         .operands = {control.condition, control.first.yields[i], control.second.yields[i]},
         .results = {op.results[i]},
         .origin = op.origin,
         .op = prim::ScalarOp::kSelect});
  }
}

Values Recorder::For(const Scalar& trip_count, Values carried, prim::LoopBody body) {
  int64_t start = 0;
  for (int single_trips = 0; single_trips < kMaxSingleTrips;) {
    MakeRoom();
    std::optional<int64_t> end = BitsOf(trip_count);
    if (end && *end - 1 <= start) break;
    const Outcome outcome = TryRecording(
        end.has_value(), [&] { return RecordFor(trip_count, start, end, carried, body); });
    if (outcome == Outcome::kRunDirectly) break;
    if (outcome == Outcome::kTryAgain) continue;
    if (!end) return carried;
    single_trips = *end == start + 1 ? single_trips + 1 : 0;
    start = *end;
  }
  const Scalar trips_left = Scalar::Index(Read(trip_count).AsInt() - start);
  return Backend::For(trips_left, std::move(carried), [&](const Scalar& counter, Values values) {
    return body(Scalar::Index(start + counter.AsInt()), std::move(values));
  });
}

bool Recorder::RecordFor(const Scalar& trip_count, int64_t start, std::optional<int64_t>& end,
                         Values& carried, prim::LoopBody body) {
  TraceOp op = NewControl(TraceOp::Kind::kFor, builder()->origin());
  Control& loop = *op.control;
  const std::vector<ValueId> inits = FlattenAll(carried);
  loop.condition = tracer_.Import(trip_count);
  loop.counter_start = start;

  tracer_.Open();
  Tracer::Scope& opened = tracer_.scope(tracer_.depth());
  opened.counter = loop.counter = tracer_.NewValue(kI64);
  opened.trip_count = loop.condition;
  opened.start = start;
  opened.end = end;
  std::vector<ValueId> parameters;
  const Values next = body(ScalarOf(loop.counter, kIndex), AddPlaceholders(carried, parameters));
  if (!std::ranges::equal(carried, next, HaveSameShape)) return false;
  const std::vector<ValueId> yields = FlattenAll(next);
  Tracer::Scope closed = tracer_.Close();

  end = closed.end;
  if (end) loop.condition = tracer_.Immediate(kI64, *end);
  loop.second = std::move(closed.block);
  for (size_t i = 0; i < carried.size(); ++i) {
    if (yields[i] == parameters[i] || yields[i] == inits[i]) {
      tracer_.trace().values[parameters[i]].replacement = inits[i];
      continue;
    }
    op.operands.push_back(inits[i]);
    loop.parameters.push_back(parameters[i]);
    loop.second.yields.push_back(yields[i]);
    carried[i] = HandleOf(parameters[i], carried[i]);
  }
  tracer_.Emit(std::move(op));
  return true;
}

Values Recorder::While(Values carried, prim::LoopTest test, prim::Branch body) {
  MakeRoom();
  Outcome outcome = Outcome::kTryAgain;
  while (outcome == Outcome::kTryAgain) {
    outcome = TryRecording(false, [&] { return RecordWhile(carried, test, body); });
  }
  if (outcome == Outcome::kRecorded) return carried;
  return Backend::While(std::move(carried), test, body);
}

bool Recorder::RecordWhile(Values& carried, prim::LoopTest test, prim::Branch body) {
  TraceOp op = NewControl(TraceOp::Kind::kWhile, builder()->origin());
  Control& loop = *op.control;
  Trace& trace = tracer_.trace();
  const std::vector<ValueId> inits = FlattenAll(carried);

  tracer_.Open();
  std::vector<ValueId> parameters;
  auto [goes_on, passed] = test(AddPlaceholders(carried, parameters));
  loop.condition = tracer_.Import(goes_on);
  const std::vector<ValueId> exits = FlattenAll(passed);
  loop.first = tracer_.Close().block;

  tracer_.Open();
  std::vector<ValueId> results;
  const Values next = body(AddPlaceholders(passed, results));
  if (!std::ranges::equal(carried, next, HaveSameShape)) return false;
  const std::vector<ValueId> yields = FlattenAll(next);
  loop.second = tracer_.Close().block;

  for (size_t i = 0; i < parameters.size(); ++i) {
    const auto result = std::ranges::lower_bound(results, yields[i]);
    const bool is_passed_on = result != results.end() && *result == yields[i];
    if (yields[i] == inits[i] ||
        (is_passed_on && exits[result - results.begin()] == parameters[i])) {
      trace.values[parameters[i]].replacement = inits[i];
      continue;
    }
    op.operands.push_back(inits[i]);
    loop.parameters.push_back(parameters[i]);
    loop.second.yields.push_back(yields[i]);
  }
  for (size_t i = 0; i < results.size(); ++i) {
    const ValueId exit = trace.Resolve(exits[i]);
    if (tracer_.DepthOf(exit) <= tracer_.depth()) {
      trace.values[results[i]].replacement = exit;
    } else {
      op.results.push_back(results[i]);
      loop.first.yields.push_back(exit);
    }
    passed[i] = HandleOf(trace.Resolve(results[i]), passed[i]);
  }
  tracer_.Emit(std::move(op));
  carried = std::move(passed);
  return true;
}

}  // namespace runir::plan
