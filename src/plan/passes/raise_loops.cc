// Turns loops over affine accesses into nests, which the graph compiler then vectorises.
//
// A chain of loops around one body is one nest. A loop that holds several statements is first
// distributed over them, which is sound if each of its trips has elements of its own in every array
// that it writes. A small nest in a loop, such as an op on vectors, is such a statement: it gains
// the loops' axes, and so do the arrays that it makes.
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "runtime/element_bits.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/passes/passes.h"
#include "src/plan/record/trace.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;
using OpKind = TraceOp::Kind;
using prim::Layout;

// Below these, a kernel of its own costs more than it saves.
constexpr int64_t kLeastPoints = 1024;
constexpr int64_t kLeastLanes = 8;
// A kernel cannot stop in the middle of a reduction, and holds its temporaries whole.
constexpr int64_t kMostReducedPoints = 1 << 16;
constexpr int64_t kMostTemporaryElements = 1 << 24;
constexpr int64_t kMostOps = 512;
// A larger nest takes longer than starting it does, and its loop may be there to suit a cache.
constexpr int64_t kMostPointsInTrip = 1024;
// Keeps the arithmetic on counts and strides far from overflow.
constexpr int64_t kLargest = int64_t{1} << 40;

// Thrown where the loops are not of a form that can be raised.
struct Refusal {
  std::string_view reason;
};

void Require(bool holds, std::string_view otherwise) {
  if (!holds) throw Refusal{otherwise};
}

std::optional<Affine> UnlessHuge(std::optional<Affine> affine) {
  const auto is_huge = [](int64_t value) { return value <= -kLargest || value >= kLargest; };
  if (affine && (is_huge(affine->constant) || std::ranges::any_of(affine->coefficients, is_huge)))
    affine.reset();
  return affine;
}

// The layout without the axes along which it does not move.
Layout MovingPart(const Layout& layout) {
  Layout moving{.offset = layout.offset};
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (layout.strides[axis] == 0) continue;
    moving.shape.push_back(layout.shape[axis]);
    moving.strides.push_back(layout.strides[axis]);
  }
  return moving;
}

// The loop that is all that `loop` does with what it carries, if there is one.
const TraceOp* SoleInnerLoop(const TraceOp& loop) {
  const TraceBlock& body = loop.control->second;
  const auto inner = std::ranges::find(body.ops, OpKind::kFor, &TraceOp::kind);
  const bool passes_all = inner != body.ops.end() &&
                          std::ranges::equal(inner->operands, loop.control->parameters) &&
                          inner->control->parameters == body.yields;
  return passes_all ? &*inner : nullptr;
}

bool IsStatement(const TraceOp& op) {
  return op.kind == OpKind::kInsert || op.kind == OpKind::kFor || op.kind == OpKind::kNest;
}

// Raises one loop, with all that it holds. Only adds values to the trace until it has succeeded.
class Raiser {
 public:
  explicit Raiser(Trace& trace) : trace_(trace) {}

  void Run(const TraceOp& loop, std::vector<TraceOp>& out) {
    ForEachOp(loop, [&](const TraceOp& op) {
      ForEachDefinition(op, [&](ValueId id) { inner_.insert(id); });
    });
    RaiseLoop(loop);
    Require(most_points_ >= kLeastPoints, "it has too few points");
    for (Nest& nest : nests_) out.push_back(trace_.AddNest(std::move(nest)));
    for (const ValueId id : loop.control->parameters) {
      trace_.values[id].replacement = versions_.at(id).array;
    }
  }

 private:
  // One state of an array that the loops write.
  struct Version {
    ValueId array;   // Holds the elements of this state, for all trips at once.
    ValueId family;  // The outermost parameter that it descends from.
  };

  // What the nest being built has so far.
  struct Draft {
    Nest nest;
    BodyBuilder body;
    std::vector<BodyBuilder::Id> results;
    absl::flat_hash_map<ValueId, int32_t> instructions;  // For an array, its element in the window.
    absl::flat_hash_map<ValueId, int> outputs;           // Of the arrays that it is writing.
  };

  bool IsScalar(ValueId id) const { return trace_.values[id].is_scalar(); }

  void RaiseLoop(const TraceOp& loop) {
    const size_t depth = extents_.size();
    const absl::Cleanup close = [&] { extents_.resize(depth); };
    const TraceOp* innermost = &loop;
    while (const TraceOp* inner = SoleInnerLoop(*innermost)) innermost = inner;
    const std::vector<TraceOp>& ops = innermost->control->second.ops;
    const auto has_axes = [](const TraceOp& op) { return op.control || op.kind == OpKind::kNest; };
    if (std::ranges::none_of(ops, has_axes)) {
      RaiseChain(loop, *innermost);
    } else {
      Distribute(loop);
    }
  }

  // Adds the loop's axis, and notes what its body computes.
  void Open(const TraceOp& loop) {
    const Control& control = *loop.control;
    const std::optional<uint64_t> end = trace_.values[control.condition].bits;
    Require(end && static_cast<int64_t>(*end) > control.counter_start && *end < kLargest,
            "a loop has no trips, or an unknown number");
    const int64_t trips = static_cast<int64_t>(*end) - control.counter_start;
    Require(trips < kLargest / ElementCount(extents_), "it has too many points");
    Affine& counter = affines_[control.counter] = AxisCoordinate(static_cast<int>(extents_.size()));
    counter.constant = control.counter_start;
    extents_.push_back(trips);
    inner_.insert(control.counter);
    for (const TraceOp& op : control.second.ops) {
      if (!IsStatement(op)) NoteExpression(op);
    }
  }

  void NoteExpression(const TraceOp& op) {
    definitions_[op.results[0]] = &op;
    if (op.kind == OpKind::kCheckIndex) {
      const uint64_t extent = trace_.values[op.operands[1]].bits.value_or(0);
      Require(LayoutOf(op.operands[0]).IsWithin(static_cast<int64_t>(extent)),
              "an index may be out of bounds");
      affines_[op.results[0]] = *AffineOf(op.operands[0]);
    } else if (std::optional<Affine> affine = AffineOfResult(op)) {
      affines_[op.results[0]] = *std::move(affine);
    }
  }

  std::optional<Affine> AffineOfResult(const TraceOp& op) const {
    if (op.kind != OpKind::kApply) return std::nullopt;
    const std::optional<Affine> a = AffineOf(op.operands.front());
    const std::optional<Affine> b = AffineOf(op.operands.back());
    std::optional<Affine> affine =
        a && b ? UnlessHuge(prim::ApplyToAffine(op.op, *a, *b)) : std::nullopt;
    const int bits = trace_.values[op.results[0]].type.bits;
    if (!affine || bits == 64) return affine;
    // A narrower integer, such as the counter of a loop from C, must not wrap.
    const int64_t half = int64_t{1} << (std::min(bits, 32) - 1);
    Layout values = {extents_, affine->coefficients, affine->constant + half};
    values.strides.resize(extents_.size());
    return values.IsWithin(2 * half) ? affine : std::nullopt;
  }

  std::optional<Affine> AffineOf(ValueId id) const {
    const TraceValue& value = trace_.values[id];
    if (value.bits && value.type.is_integer()) {
      return UnlessHuge(Affine{.constant = SignExtend(*value.bits, value.type.bits)});
    }
    const auto found = affines_.find(id);
    return found == affines_.end() ? std::nullopt : std::optional(found->second);
  }

  Layout LayoutOf(ValueId offset) const {
    std::optional<Affine> affine = AffineOf(offset);
    Require(affine.has_value(), "an index is not affine in the counters");
    affine->coefficients.resize(extents_.size());
    return {extents_, std::move(affine->coefficients), affine->constant};
  }

  Version VersionOf(ValueId array) const {
    const auto found = versions_.find(array);
    Require(found != versions_.end() || !inner_.contains(array),
            "an array is read between two of its updates");
    return found == versions_.end() ? Version{array, kNoValue} : found->second;
  }

  // What parameter `k` starts from. Each trip of an outer loop must go on from the one before.
  Version InitOf(const TraceOp& loop, size_t k) const {
    Version version = VersionOf(loop.operands[k]);
    Require(version.family != kNoValue || distributed_ == 0,
            "an inner loop starts afresh from an outer array");
    if (version.family == kNoValue) version.family = loop.control->parameters[k];
    return version;
  }

  Access AccessOf(const Version& version, ValueId offset) {
    return AccessOf(version, LayoutOf(offset));
  }

  Access AccessOf(const Version& version, const Layout& layout) {
    Require(layout.IsWithin(trace_.values[version.array].count), "an index may be out of bounds");
    if (version.family != kNoValue) {
      const Layout moving = MovingPart(layout);
      Require(!layout.MayOverlap() &&
                  std::count(layout.strides.begin(), layout.strides.begin() + distributed_, 0) == 0,
              "two trips write the same element");
      Require(footprints_.try_emplace(version.family, moving).first->second == moving,
              "a trip may use an element that another writes");
    }
    return {version.array, layout};
  }

  void Distribute(const TraceOp& loop) {
    const Control& control = *loop.control;
    for (size_t k = 0; k < control.parameters.size(); ++k) {
      Require(!IsScalar(control.parameters[k]), "a loop with several statements carries a scalar");
      versions_[control.parameters[k]] = InitOf(loop, k);
    }
    Open(loop);
    ++distributed_;
    for (const TraceOp& op : control.second.ops) {
      if (op.kind == OpKind::kFor) RaiseLoop(op);
      if (op.kind == OpKind::kInsert) RaiseInsert(op);
      if (op.kind == OpKind::kNest) RaiseNest(op);
    }
    --distributed_;
    std::vector<Version> last;
    for (const ValueId id : control.second.yields) last.push_back(VersionOf(id));
    for (size_t k = 0; k < last.size(); ++k) {
      Require(std::exchange(versions_[control.parameters[k]], last[k]).family == last[k].family,
              "the carried arrays change places");
    }
  }

  void RaiseInsert(const TraceOp& op) {
    const Version before = VersionOf(op.operands[0]);
    Require(before.family != kNoValue, "it writes an array that it does not carry");
    Draft draft;
    const ValueId array = AddOutput(draft, before.array, AccessOf(before, op.operands[1]).layout);
    draft.results = {InstructionOf(draft, op.operands[2])};
    Finish(std::move(draft), op.origin);
    versions_[op.results[0]] = {array, before.family};
  }

  // An access of a nest, with the open loops as its first axes.
  Layout OverLoops(const Access& access) const {
    Layout layout =
        access.shift == kNoValue ? Extended({}) : LayoutOf(trace_.Resolve(access.shift));
    layout.offset += access.layout.offset;
    layout.shape.insert(layout.shape.end(), access.layout.shape.begin(), access.layout.shape.end());
    layout.strides.insert(layout.strides.end(), access.layout.strides.begin(),
                          access.layout.strides.end());
    return layout;
  }

  // Moves an access to an array of one trip over to the table that has those of all trips.
  Access InTable(ValueId array, Layout layout) const {
    Require(layout.IsWithin(trace_.values[array].count), "an index may be out of bounds");
    const Access& table = tables_.at(array);
    for (int axis = 0; axis < table.layout.rank(); ++axis) {
      layout.strides[axis] += table.layout.strides[axis];
    }
    return {table.array, std::move(layout)};
  }

  Access Read(ValueId array, const Layout& layout, Origin origin) {
    if (IsScalar(array) && inner_.contains(array) && !tables_.contains(array)) {
      Layout table = Layout::RowMajor(extents_);
      table.shape = layout.shape;
      table.strides.resize(layout.rank());
      return {Tabulate(array, origin), std::move(table)};
    }
    return tables_.contains(array) ? InTable(array, layout) : AccessOf(VersionOf(array), layout);
  }

  void RaiseNest(const TraceOp& op) {
    Nest nest = trace_.nests[op.detail];
    Require(nest.tables.empty() && !nest.can_fail(), "a nest in it gathers, or may fail");
    const auto read = [&](const Access& access) {
      return Read(trace_.Resolve(access.array), OverLoops(access), op.origin);
    };
    for (Access& input : nest.inputs) input = read(input);
    for (auto& [window, init] : nest.outputs) {
      const ValueId old = trace_.Resolve(init.array);
      const auto [type, count, unused] = trace_.ArrayOf(window.array);
      if (versions_.contains(old) && IsWhole(init, trace_.values[old].count)) {
        const Version before = versions_.at(old);
        const ValueId array = trace_.Add({type, count});
        versions_[window.array] = {array, before.family};
        window = {array, AccessOf(before, OverLoops(window)).layout};
        init = {before.array, Layout::RowMajor({count})};
        continue;
      }
      Require(count <= kMostTemporaryElements / ElementCount(extents_),
              "the arrays that its trips make would take too much memory");
      Layout table = Layout::RowMajor(extents_);
      for (int64_t& stride : table.strides) stride *= count;
      tables_[window.array] = {trace_.Add({type, count * table.count()}), table};
      window = InTable(window.array, OverLoops(window));
      init = read(init);
    }
    for (Instruction& instruction : nest.body.instructions) {
      if (instruction.kind == Kind::kIndex) instruction.immediate += std::ssize(extents_);
    }
    nest.extents.insert(nest.extents.begin(), extents_.begin(), extents_.end());
    most_points_ = std::max(most_points_, ElementCount(nest.extents));
    nests_.push_back(std::move(nest));
  }

  // An array with the value of a scalar at each trip of the open loops.
  ValueId Tabulate(ValueId scalar, Origin origin) {
    const ElementType type = trace_.values[scalar].type;
    const int64_t count = ElementCount(extents_);
    Require(count >= kLeastLanes,
            "it carries a scalar, with too few outer trips to fill the lanes");
    Require(count <= kMostTemporaryElements,
            "the scalars that it carries would take too much memory");
    Draft draft;
    const ValueId array = trace_.Add({type, count});
    draft.nest.outputs = {{{array, Layout::RowMajor(extents_)},
                           {trace_.Add({.type = type, .bits = 0}), {{count}, {0}}}}};
    draft.results = {InstructionOf(draft, scalar)};
    Finish(std::move(draft), origin);
    return array;
  }

  void RaiseChain(const TraceOp& loop, const TraceOp& innermost) {
    const std::vector<ValueId>& parameters = innermost.control->parameters;
    const TraceBlock& body = innermost.control->second;
    const Layout table = Layout::RowMajor(extents_);
    std::vector<Version> inits;
    for (size_t k = 0; k < parameters.size(); ++k) {
      inits.push_back(IsScalar(parameters[k])
                          ? Version{Tabulate(loop.operands[k], loop.origin), kNoValue}
                          : InitOf(loop, k));
    }
    for (const TraceOp* level = &loop; level != nullptr; level = SoleInnerLoop(*level)) {
      Require(level == &innermost ||
                  std::ranges::count_if(level->control->second.ops, IsStatement) == 1,
              "a store stands beside an inner loop");
      Open(*level);
    }

    Draft draft;
    for (int k = 0; k < std::ssize(parameters); ++k) {
      const auto insert = std::ranges::find_if(body.ops, [&](const TraceOp& op) {
        return op.kind == OpKind::kInsert && op.operands[0] == parameters[k];
      });
      Require(IsScalar(parameters[k]) || insert != body.ops.end(),
              "it carries an array that it does not write");
      AddOutput(draft, inits[k].array,
                IsScalar(parameters[k]) ? Extended(table)
                                        : AccessOf(inits[k], insert->operands[1]).layout);
      draft.outputs[parameters[k]] = k;
      draft.instructions[parameters[k]] =
          draft.body.Accumulator(trace_.values[parameters[k]].type, k);
    }
    for (const TraceOp& op : body.ops) {
      if (op.kind != OpKind::kInsert) continue;
      const int output = OutputAt(draft, op.operands[0], op.operands[1]);
      const int32_t element = InstructionOf(draft, op.operands[2]);
      draft.outputs[op.results[0]] = output;
      draft.instructions[op.results[0]] = element;
    }
    for (int k = 0; k < std::ssize(parameters); ++k) {
      const auto output = draft.outputs.find(body.yields[k]);
      Require(IsScalar(parameters[k]) || (output != draft.outputs.end() && output->second == k),
              "the carried arrays change places");
      draft.results.push_back(InstructionOf(draft, body.yields[k]));
    }
    for (size_t k = 0; k < parameters.size(); ++k) {
      const ValueId array = draft.nest.outputs[k].window.array;
      if (IsScalar(parameters[k])) {
        tables_[loop.control->parameters[k]] = {array, table};
      } else {
        versions_[loop.control->parameters[k]] = {array, inits[k].family};
      }
    }
    Finish(std::move(draft), innermost.origin);
  }

  // Repeats a layout along the loops that have been opened since.
  Layout Extended(Layout layout) const {
    layout.shape = extents_;
    layout.strides.resize(extents_.size());
    return layout;
  }

  ValueId AddOutput(Draft& draft, ValueId init, Layout window) {
    const int64_t count = trace_.values[init].count;
    const ValueId array = trace_.Add({trace_.values[init].type, count});
    draft.nest.outputs.push_back({{array, std::move(window)}, {init, Layout::RowMajor({count})}});
    return array;
  }

  // A nest sees only the element of an output that it is about to write.
  int OutputAt(const Draft& draft, ValueId array, ValueId offset) const {
    const auto found = draft.outputs.find(array);
    Require(found != draft.outputs.end() &&
                draft.nest.outputs[found->second].window.layout == LayoutOf(offset),
            "a trip may use an element that another writes");
    return found->second;
  }

  int32_t AddInput(Draft& draft, const Access& access) const {
    draft.nest.inputs.push_back({access.array, Extended(access.layout)});
    return draft.body.Input(trace_.values[access.array].type, std::ssize(draft.nest.inputs) - 1);
  }

  int32_t InstructionOf(Draft& draft, ValueId id) {
    if (const auto found = draft.instructions.find(id); found != draft.instructions.end()) {
      return found->second;
    }
    const int32_t instruction = Compute(draft, id);
    return draft.instructions[id] = instruction;
  }

  int32_t Compute(Draft& draft, ValueId id) {
    const ElementType type = trace_.values[id].type;
    BodyBuilder& body = draft.body;
    if (const std::optional<uint64_t> bits = trace_.values[id].bits)
      return body.Constant(type, *bits);
    if (!inner_.contains(id)) return AddInput(draft, {id});
    if (tables_.contains(id)) return AddInput(draft, tables_.at(id));
    if (!definitions_.contains(id)) {
      Require(affines_.contains(id), "it uses a scalar that an outer loop carries");
      const Affine& counter = affines_.at(id);
      const int32_t index = body.Index(static_cast<int>(counter.coefficients.size()) - 1);
      return body.Apply(ScalarOp::kAddI, index, body.Constant(type, counter.constant));
    }
    const TraceOp& op = *definitions_.at(id);
    if (op.kind == OpKind::kCheckIndex) return InstructionOf(draft, op.operands[0]);
    if (op.kind == OpKind::kExtract) {
      const ValueId array = op.operands[0];
      if (tables_.contains(array)) return AddInput(draft, InTable(array, LayoutOf(op.operands[1])));
      if (!draft.outputs.contains(array))
        return AddInput(draft, AccessOf(VersionOf(array), op.operands[1]));
      OutputAt(draft, array, op.operands[1]);
      return draft.instructions.at(array);
    }
    Instruction instruction{Kind::kApply, op.op, type};
    for (size_t i = 0; i < op.operands.size(); ++i) {
      instruction.operands[i] = InstructionOf(draft, op.operands[i]);
    }
    return body.Add(instruction);
  }

  void Finish(Draft draft, Origin origin) {
    Nest& nest = nests_.emplace_back(std::move(draft.nest));
    nest.extents = extents_;
    nest.sequential = true;
    nest.origins = {origin};
    nest.body = draft.body.Finish(draft.results);
    nest.DropUnusedOperands();
    Require(!nest.outputs.empty(), "it writes nothing");
    const Layout& first = nest.outputs[0].window.layout;
    const auto is_zero = [](int64_t stride) { return stride == 0; };
    for (const Output& output : nest.outputs) {
      Require(std::ranges::equal(output.window.layout.strides, first.strides, {}, is_zero, is_zero),
              "its results reduce along different loops");
    }
    const int64_t points = ElementCount(extents_);
    Require(first.Footprint() >= kLeastLanes, "it writes too few elements to fill the lanes");
    Require(points / first.Footprint() <= kMostReducedPoints, "its reduction is too long");
    most_points_ = std::max(most_points_, points);
  }

  Trace& trace_;
  absl::flat_hash_set<ValueId> inner_;  // What the loops define.
  Dims extents_;                        // Of the open loops.
  int distributed_ = 0;                 // How many of those, from the outermost, are distributed.
  absl::flat_hash_map<ValueId, const TraceOp*> definitions_;
  absl::flat_hash_map<ValueId, Affine> affines_;
  absl::flat_hash_map<ValueId, Version> versions_;
  absl::flat_hash_map<ValueId, Access> tables_;      // What inner loops and nests gave, by trip.
  absl::flat_hash_map<ValueId, Layout> footprints_;  // What every access to a family covers.
  std::vector<Nest> nests_;
  int64_t most_points_ = 0;
};

// A quick test, which spares most loops the cost of an exception. Empty if the loop passes.
std::string_view ReasonNotToTry(const Trace& trace, const TraceOp& loop) {
  if (!trace.values[loop.control->condition].bits) return "its trip count is not known";
  int64_t ops = 0;
  bool is_plain = true;
  int64_t points = 0;
  ForEachOp(loop, [&](const TraceOp& inner) {
    ++ops;
    if (inner.kind == OpKind::kNest) {
      points = std::max(points, ElementCount(trace.nests[inner.detail].extents));
    }
    is_plain &= IsStatement(inner) || inner.kind == OpKind::kApply ||
                inner.kind == OpKind::kCheckIndex || inner.kind == OpKind::kExtract;
  });
  if (!is_plain) return "it holds more than loops, nests, loads, stores and scalar arithmetic";
  if (points > kMostPointsInTrip) return "its nests are large enough as they are";
  return ops <= kMostOps ? "" : "it has too many ops";
}

bool TryToRaise(Trace& trace, const TraceOp& loop, std::vector<TraceOp>& out, PassLog& log) {
  std::string_view reason = ReasonNotToTry(trace, loop);
  try {
    if (reason.empty()) Raiser(trace).Run(loop, out);
  } catch (const Refusal& refusal) {
    reason = refusal.reason;
  }
  if (!reason.empty() && log.enabled()) {
    log.Remark(fmt::format("the loop over v{}{} is not raised: {}", loop.control->counter,
                           log.LinesOf({&loop.origin, 1}), reason));
  }
  return reason.empty();
}

bool RaiseLoopsIn(Trace& trace, TraceBlock& block, PassLog& log) {
  if (std::ranges::none_of(block.ops, [](const TraceOp& op) { return op.control != nullptr; })) {
    return false;
  }
  bool raised = false;
  for (TraceOp& op : std::exchange(block.ops, {})) {
    if (op.kind == OpKind::kFor && TryToRaise(trace, op, block.ops, log)) {
      raised = true;
      continue;
    }
    if (op.control) {
      raised |= RaiseLoopsIn(trace, op.control->first, log);
      raised |= RaiseLoopsIn(trace, op.control->second, log);
    }
    block.ops.push_back(std::move(op));
  }
  return raised;
}

}  // namespace

void RaiseLoops(Trace& trace, PassLog& log) {
  if (RaiseLoopsIn(trace, trace.body, log)) RemoveDeadCode(trace);
}

}  // namespace runir::plan
