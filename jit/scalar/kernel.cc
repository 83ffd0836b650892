#include "jit/scalar/kernel.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "jit/scalar/expand.h"
#include "jit/scalar/writer.h"
#include "runtime/element_bits.h"

namespace runir::jit {
namespace {

using enum prim::ScalarOp;
using scalar::kNone;
using scalar::Line;
using scalar::Region;
using scalar::Statement;
using scalar::Value;
using scalar::Writer;
using Kind = Statement::Kind;
using Values = ScalarKernelBuilder::Values;

// Up to this many elements are copied or filled without a call.
constexpr int64_t kMaxInlineElements = 8;

void CopyBytes(void* to, const void* from, size_t bytes) noexcept { std::memmove(to, from, bytes); }

void FillElements(void* to, int64_t count, int bytes, uint64_t bits) noexcept {
  if (bits == 0) {
    std::memset(to, 0, count * bytes);
    return;
  }
  for (int64_t i = 0; i < count; ++i) StoreBits(to, i, bytes, bits);
}

Value Advance(Writer& w, Value address, Value offset, int bytes) {
  return w.Apply(kAddI, kI64, address, w.Apply(kMulI, kI64, offset, w.Constant(kI64, bytes)));
}

// Splits an offset into what an instruction can add by itself, and what an outer region can.
Statement Access(Writer& w, Kind kind, Value base, Value offset, int bytes) {
  int64_t displacement = 0;
  const auto absorb = [&](Value term) {
    const auto value = static_cast<int64_t>(w.ConstantOf(term).value_or(INT64_MAX));
    const bool small = value > -(1 << 24) && value < 1 << 24 && std::abs(displacement) < 1 << 28;
    if (small) displacement += value * bytes;
    return small;
  };
  while (const std::optional<Statement> sum = w.DefinitionOf(offset, kAddI)) {
    Value varying = sum->operands[0];
    Value invariant = sum->operands[1];
    if (w.DepthOf(varying) < w.DepthOf(invariant)) std::swap(varying, invariant);
    if (!absorb(invariant)) {
      if (w.DepthOf(invariant) == w.DepthOf(varying)) break;
      base = Advance(w, base, invariant, bytes);
    }
    offset = varying;
  }
  const Value index = absorb(offset) ? kNone : offset;
  return {.kind = kind,
          .bytes = static_cast<uint8_t>(bytes),
          .operands = {base, index, kNone, kNone},
          .immediate = displacement};
}

// Assigns all at once: a source may be a variable that an earlier assignment changes.
void Assign(Writer& w, const Values& variables, Values sources) {
  if (sources.size() != variables.size())
    FailInternal("a region yields the wrong number of values");
  for (size_t i = 0; i < sources.size(); ++i) {
    if (w.TypeOf(sources[i]) != w.TypeOf(variables[i]))
      FailInternal("a carried value changes type");
    if (std::find(variables.begin(), variables.begin() + i, sources[i]) != variables.begin() + i) {
      const Value saved = w.Variable(w.TypeOf(sources[i]));
      w.Move(saved, sources[i]);
      sources[i] = saved;
    }
  }
  for (size_t i = 0; i < sources.size(); ++i) w.Move(variables[i], sources[i]);
}

Values VariablesLike(Writer& w, const Values& values) {
  Values variables;
  for (const Value value : values) variables.push_back(w.Variable(w.TypeOf(value)));
  return variables;
}

Values CopiesOf(Writer& w, const Values& values) {
  const Values variables = VariablesLike(w, values);
  Assign(w, variables, values);
  return variables;
}

void AdoptAll(Writer& w, const Values& variables) {
  for (const Value variable : variables) w.Adopt(variable);
}

void AppendWith(Writer& w, Statement statement, int64_t immediate) {
  statement.immediate = immediate;
  w.Append(statement);
}

// An element that a loop uses on every trip, of an array of which it uses no other.
struct InvariantElement {
  Statement access;
  bool usable = true;
  bool written = false;
  Value variable = kNone;
};

// `body` is closed. Its first access must come before any check, which might be guarding it.
std::map<int32_t, InvariantElement> FindInvariantElements(const Writer& w, const Region& body) {
  std::map<int32_t, InvariantElement> elements;
  bool after_check = false;
  for (const auto& [statement, depth, arrays] : body.lines) {
    after_check |= statement.kind == Kind::kFail;
    for (const int32_t array : arrays) {
      if (array < 0) continue;
      InvariantElement& element =
          elements.try_emplace(array, InvariantElement{statement, !after_check}).first->second;
      const auto is_invariant = [&](int i) {
        const Value part = statement.operands[i];
        return part == element.access.operands[i] && (part == kNone || w.IsVisible(part));
      };
      element.usable &= statement.kind != Kind::kCall && depth == w.depth() + 1 &&
                        is_invariant(0) && is_invariant(1) &&
                        statement.immediate == element.access.immediate;
      element.written |= statement.kind == Kind::kStore;
    }
  }
  std::erase_if(elements, [](const auto& entry) { return !entry.second.usable; });
  return elements;
}

}  // namespace

struct ScalarKernelBuilder::State {
  struct ArrayInfo {
    ElementType type;
    Value address;
  };

  // Polls at the end of each trip of the open loop.
  void AppendPoll() {
    AppendWith(w, {.kind = Kind::kPoll, .operands = {budget, kNone, kNone, kNone}},
               std::min(w.work(), scalar::kWorkPerPoll));
  }

  // Counts the work of a call, which has no loop of its own in which to poll.
  void AppendCall(auto* function, std::array<Value, 4> arguments, std::array<int32_t, 2> touched,
                  int64_t count) {
    w.Append({.kind = Kind::kCall,
              .operands = arguments,
              .immediate = reinterpret_cast<int64_t>(function)},
             touched);
    w.Splice({.work = std::min(count, scalar::kWorkPerPoll)});
  }

  Value AddressOf(Array array, Value offset) {
    return Advance(w, arrays.at(array).address, offset, arrays.at(array).type.bytes());
  }

  // Fails if the statement's condition holds.
  void AppendFailure(Statement failure, const prim::Check& check, Value shown) {
    failure.operands[2] = shown == kNone ? w.Constant(kI64, 0) : shown;
    AppendWith(w, failure, std::ssize(checks));
    checks.push_back(check);
  }

  // Appends a loop that has been closed, keeping its invariant elements in registers meanwhile.
  void AppendLoop(Region body, int64_t trips_between_polls) {
    std::map<int32_t, InvariantElement> elements = FindInvariantElements(w, body);
    for (auto& [array, element] : elements) {
      Statement& load = element.access;
      load.kind = Kind::kLoad;
      load.operands[2] = kNone;
      load.result = element.variable = w.Variable(arrays[array].type);
      w.Append(load, {array, -1});
    }
    for (Line& line : body.lines) {
      const auto found = elements.find(line.arrays[0]);
      if (found == elements.end()) continue;
      const bool loads = line.statement.kind == Kind::kLoad;
      const Value variable = found->second.variable;
      line = {{.result = loads ? line.statement.result : variable,
               .operands = {loads ? variable : line.statement.operands[2], kNone, kNone, kNone}},
              line.depth};
    }
    w.Splice(body, trips_between_polls);
    for (auto& [array, element] : elements) {
      Statement& store = element.access;
      store.kind = Kind::kStore;
      store.operands[2] = std::exchange(store.result, kNone);
      if (element.written) w.Append(store, {array, -1});
    }
  }

  // `trip_count` is positive wherever this is reached.
  Values AppendFor(Value trip_count, const Values& carried,
                   absl::FunctionRef<Values(Value, const Values&)> body) {
    const int64_t most_trips = std::max<int64_t>(w.RangeOf(trip_count).high, 1);
    const Values variables = CopiesOf(w, carried);
    const Value counter = CopiesOf(w, {w.Constant(kI64, 0)})[0];
    const int64_t start = w.NewLabel();
    w.Open(true);
    AdoptAll(w, variables);
    w.Adopt(counter);
    w.Narrow(counter, {0, most_trips - 1});
    AppendWith(w, {.kind = Kind::kLoopStart}, start);
    Assign(w, variables, body(counter, variables));
    const bool is_long = most_trips > scalar::kWorkPerPoll / w.work();
    if (is_long) AppendPoll();
    w.Append({.kind = Kind::kApply,
              .op = kAddI,
              .result = counter,
              .operands = {counter, w.Constant(kI64, 1), kNone, kNone}});
    AppendWith(w,
               {.kind = Kind::kBranch, .op = kLtS, .operands = {counter, trip_count, kNone, kNone}},
               start);
    w.Append({.kind = Kind::kLoopEnd});
    AppendLoop(w.Close(), is_long ? 0 : most_trips);
    AdoptAll(w, variables);
    return variables;
  }

  Writer w;
  Value budget = CopiesOf(w, {w.Constant(kI64, scalar::kWorkPerPoll)})[0];
  std::vector<ArrayInfo> arrays;
  std::vector<prim::Check> checks;
  absl::flat_hash_map<std::pair<Value, int64_t>, Value> checked_indices;
};

ScalarKernelBuilder::ScalarKernelBuilder() : state_(std::make_unique<State>()) {}
ScalarKernelBuilder::~ScalarKernelBuilder() = default;

ScalarKernelBuilder::Array ScalarKernelBuilder::AddArray(ElementType type) {
  const auto array = static_cast<Array>(state_->arrays.size());
  const Value address = state_->w.Pure({.kind = Kind::kArrayAddress, .immediate = array}, kI64);
  state_->arrays.push_back({type.signless(), address});
  return array;
}

Value ScalarKernelBuilder::Constant(ElementType type, uint64_t bits) {
  return state_->w.Constant(type, bits);
}

Value ScalarKernelBuilder::Apply(prim::ScalarOp op, ElementType type, Value a, Value b, Value c) {
  return state_->w.Apply(op, type, a, b, c);
}

ElementType ScalarKernelBuilder::TypeOf(Value value) const { return state_->w.TypeOf(value); }

Value ScalarKernelBuilder::Load(Array from, Value offset) {
  Writer& w = state_->w;
  const auto [type, address] = state_->arrays.at(from);
  Statement load = Access(w, Kind::kLoad, address, offset, type.bytes());
  load.result = w.Variable(type);
  w.Append(load, {from, -1});
  return load.result;
}

void ScalarKernelBuilder::Store(Array to, Value offset, Value element) {
  Writer& w = state_->w;
  const auto [type, address] = state_->arrays.at(to);
  if (w.TypeOf(element) != type) FailInternal("a stored element is not of its array's type");
  Statement store = Access(w, Kind::kStore, address, offset, type.bytes());
  store.operands[2] = type.bits == 8 * type.bytes() ? element : CleanBits(w, element);
  w.Append(store, {to, -1});
}

void ScalarKernelBuilder::Copy(Array to, Value to_offset, Array from, Value from_offset,
                               int64_t count) {
  State& s = *state_;
  if (count > kMaxInlineElements) {
    const Value bytes = Index(count * s.arrays.at(to).type.bytes());
    return s.AppendCall(CopyBytes,
                        {s.AddressOf(to, to_offset), s.AddressOf(from, from_offset), bytes, kNone},
                        {to, from}, count);
  }
  Values elements;
  for (int64_t i = 0; i < count; ++i) {
    elements.push_back(Load(from, Apply(kAddI, kI64, from_offset, Index(i))));
  }
  for (int64_t i = 0; i < count; ++i) {
    Store(to, Apply(kAddI, kI64, to_offset, Index(i)), elements[i]);
  }
}

void ScalarKernelBuilder::Fill(Array to, Value offset, int64_t count, Value element) {
  State& s = *state_;
  if (count > kMaxInlineElements) {
    const Value bytes = Index(s.arrays.at(to).type.bytes());
    return s.AppendCall(FillElements,
                        {s.AddressOf(to, offset), Index(count), bytes, CleanBits(s.w, element)},
                        {to, -1}, count);
  }
  for (int64_t i = 0; i < count; ++i) Store(to, Apply(kAddI, kI64, offset, Index(i)), element);
}

Value ScalarKernelBuilder::CheckIndex(Value index, int64_t extent, const prim::Check& check) {
  Writer& w = state_->w;
  if (w.RangeOf(index).IsIndexFor(extent)) return index;
  Value& checked = state_->checked_indices.try_emplace({index, extent}, kNone).first->second;
  if (checked != kNone && w.IsVisible(checked)) return checked;

  const Value limit = Index(std::max<int64_t>(extent, 0));
  state_->AppendFailure(
      {.kind = Kind::kFail, .op = kLtU, .negated = true, .operands = {index, limit, kNone, kNone}},
      check, index);
  // A register of its own, since the narrower range holds only from here on.
  checked = CopiesOf(w, {index})[0];
  w.Narrow(checked, w.RangeOf(index).CheckedAgainst(extent));
  return checked;
}

void ScalarKernelBuilder::Assert(Value holds, const prim::Check& check, Value shown) {
  if (state_->w.ConstantOf(holds) == 1) return;
  state_->AppendFailure(state_->w.Conditional(Kind::kFail, holds, false), check, shown);
}

Values ScalarKernelBuilder::If(Value condition, absl::FunctionRef<Values()> then,
                               absl::FunctionRef<Values()> otherwise) {
  Writer& w = state_->w;
  Values results;
  std::vector<prim::Range> ranges;
  const auto write_arm = [&](absl::FunctionRef<Values()> arm, bool first) {
    w.Open(false);
    const Values yielded = arm();
    if (first) results = VariablesLike(w, yielded);
    Assign(w, results, yielded);
    for (size_t i = 0; i < yielded.size(); ++i) {
      if (first) ranges.push_back(w.RangeOf(yielded[i]));
      ranges[i] = ranges[i].Union(w.RangeOf(yielded[i]));
    }
    return w.Close();
  };
  const Region taken = write_arm(then, true);
  const Region not_taken = write_arm(otherwise, false);

  const int64_t skip = w.NewLabel();
  const int64_t end = w.NewLabel();
  AppendWith(w, w.Conditional(Kind::kBranch, condition, false), skip);
  w.Splice(taken);
  if (!not_taken.lines.empty()) AppendWith(w, {.kind = Kind::kJump}, end);
  AppendWith(w, {.kind = Kind::kLabel}, skip);
  w.Splice(not_taken);
  AppendWith(w, {.kind = Kind::kLabel}, end);
  AdoptAll(w, results);
  for (size_t i = 0; i < results.size(); ++i) w.Narrow(results[i], ranges[i]);
  return results;
}

Values ScalarKernelBuilder::For(Value trip_count, const Values& carried,
                                absl::FunctionRef<Values(Value, const Values&)> body) {
  const auto loop = [&] { return state_->AppendFor(trip_count, carried, body); };
  if (state_->w.RangeOf(trip_count).low > 0) return loop();
  return If(Apply(kLtS, kI1, Index(0), trip_count), loop, [&] { return carried; });
}

Values ScalarKernelBuilder::While(const Values& carried,
                                  absl::FunctionRef<std::pair<Value, Values>(const Values&)> test,
                                  absl::FunctionRef<Values(const Values&)> body) {
  Writer& w = state_->w;
  const Values variables = CopiesOf(w, carried);
  const int64_t start = w.NewLabel();
  const int64_t end = w.NewLabel();
  w.Open(true);
  AdoptAll(w, variables);
  AppendWith(w, {.kind = Kind::kLoopStart}, start);
  const auto [go_on, passed] = test(variables);
  const Values results = CopiesOf(w, passed);
  AppendWith(w, w.Conditional(Kind::kBranch, go_on, false), end);
  w.Open(false);
  Assign(w, variables, body(passed));
  w.Splice(w.Close());
  state_->AppendPoll();
  AppendWith(w, {.kind = Kind::kJump}, start);
  w.Append({.kind = Kind::kLoopEnd});
  w.Splice(w.Close());
  AppendWith(w, {.kind = Kind::kLabel}, end);
  AdoptAll(w, results);
  return results;
}

ScalarKernel ScalarKernelBuilder::Compile() {
  scalar::Program program = std::move(state_->w).Finish();
  RemoveDeadStatements(program);
  return {Emit(program, AllocateRegisters(program)), std::move(state_->checks)};
}

void ScalarKernel::Run(void* const* arrays, const CallEnvironment& environment) const {
  const auto [failed_check, value] = code.Call<scalar::Entry>(arrays, &environment);
  if (failed_check == scalar::Outcome::kDone) return;
  if (failed_check != scalar::Outcome::kStopped) throw checks[failed_check].ToError(value);
  environment.Poll();
  throw Error(ErrorKind::kCancelled, "the call was cancelled");  // Its flag has since been cleared.
}

}  // namespace runir::jit
