#include "src/prim/body_builder.h"

#include <algorithm>

#include "src/prim/builder_internal.h"
#include "src/prim/scalar_math.h"

namespace runir::prim {
namespace {

using Affine = Layout::Affine;
using Kind = Instruction::Kind;

// Beyond these a body is better off as loops. The limit on depth also ends a recursion.
constexpr int64_t kMaxTripsOfOneLoop = 64;
constexpr int64_t kMaxTrips = 512;
constexpr size_t kMaxInstructionsToUnrollInto = 4096;
constexpr int kMaxBranchDepth = 24;

int64_t FindOrAdd(std::vector<View>& views, const View& view) {
  const auto found = std::ranges::find_if(views, [&](const View& other) {
    return other.storage == view.storage && other.layout == view.layout &&
           other.shift.storage() == view.shift.storage();
  });
  if (found != views.end()) return found - views.begin();
  views.push_back(view);
  return std::ssize(views) - 1;
}

// a + factor * b. Nothing if it overflows.
std::optional<Affine> AddMultiple(Affine a, int64_t factor, const Affine& b) {
  const auto add = [factor](int64_t& sum, int64_t term) {
    return !__builtin_mul_overflow(term, factor, &term) && !__builtin_add_overflow(sum, term, &sum);
  };
  a.coefficients.resize(std::max(a.coefficients.size(), b.coefficients.size()));
  for (size_t axis = 0; axis < b.coefficients.size(); ++axis) {
    if (!add(a.coefficients[axis], b.coefficients[axis])) return std::nullopt;
  }
  if (!add(a.constant, b.constant)) return std::nullopt;
  return a;
}

std::optional<Affine> Combine(ScalarOp op, const Affine& a, const Affine& b) {
  using enum ScalarOp;
  if (op == kAddI || op == kSubI) return AddMultiple(a, op == kAddI ? 1 : -1, b);
  if (op == kMulI && a.coefficients.empty()) return AddMultiple({}, a.constant, b);
  if (op == kMulI && b.coefficients.empty()) return AddMultiple({}, b.constant, a);
  if (op == kExtS || op == kTruncI) return a;
  return std::nullopt;
}

// Nothing if the value does not always fit in `type`.
std::optional<Range> RangeOver(const Affine& value, const Dims& extents, ElementType type) {
  __int128_t low = value.constant;
  __int128_t high = low;
  for (size_t axis = 0; axis < value.coefficients.size(); ++axis) {
    const __int128_t reach = __int128_t{value.coefficients[axis]} * (extents[axis] - 1);
    (reach < 0 ? low : high) += reach;
  }
  const Range any = Range::Any(type);
  if (low < any.low || high > any.high) return std::nullopt;
  return Range{static_cast<int64_t>(low), static_cast<int64_t>(high)};
}

}  // namespace

BodyBuilder::BodyBuilder(Builder& builder, Backend& backend, Dims extents)
    : builder_(builder), backend_(backend) {
  nest_.extents = std::move(extents);
  nest_.origin = builder.origin();
}

Scalar BodyBuilder::Input(const View& view) {
  if (std::optional<Scalar> element = SoleElement(view)) return *std::move(element);
  return AddValue({.kind = Kind::kInput, .immediate = FindOrAdd(nest_.inputs, view)}, view.type);
}

Scalar BodyBuilder::Accumulator(int output, ElementType type) {
  return AddValue({.kind = Kind::kAccumulator, .immediate = output}, type);
}

Scalar BodyBuilder::Index(int axis) {
  if (nest_.extents[axis] == 1) return Scalar::Index(0);
  Affine affine{Dims(axis + 1)};
  affine.coefficients[axis] = 1;
  return AddValue({.kind = Kind::kIndex, .immediate = axis}, kIndex,
                  {{0, nest_.extents[axis] - 1}, std::move(affine)});
}

Scalar BodyBuilder::Apply(ScalarOp op, ElementType type, std::span<const Scalar> operands) {
  Instruction instruction{.kind = Kind::kApply, .op = op};
  OperandRanges ranges;
  for (size_t i = 0; i < operands.size(); ++i) {
    instruction.operands[i] = PositionOf(operands[i]);
    ranges[i] = RangeOf(operands[i]);
  }
  if (IsCommutative(op)) {
    Instruction swapped = instruction;
    swapped.type = type.signless();
    std::swap(swapped.operands[0], swapped.operands[1]);
    if (positions_.contains(swapped)) instruction = swapped;
  }

  Facts facts{prim::RangeOf(op, type, operands.back().type(), ranges)};
  const std::optional<Affine> first = AffineOf(operands.front());
  const std::optional<Affine> last = AffineOf(operands.back());
  if (std::optional<Affine> affine = first && last ? Combine(op, *first, *last) : std::nullopt) {
    if (const std::optional<Range> range = RangeOver(*affine, nest_.extents, type)) {
      facts = {*range, std::move(affine)};
    }
  }
  return AddValue(instruction, type, std::move(facts));
}

std::optional<Scalar> BodyBuilder::StridedInput(const View& from, std::span<const Scalar> indices) {
  std::vector<Affine> coordinates;
  for (int axis = 0; axis < from.rank(); ++axis) {
    std::optional<Affine> affine = AffineOf(indices[axis]);
    if (!affine || !RangeOf(indices[axis]).IsIndexFor(from.shape()[axis])) return std::nullopt;
    coordinates.push_back(*std::move(affine));
  }
  return Input(from.With(from.layout.Reindex(nest_.extents, coordinates)));
}

Scalar BodyBuilder::Load(const View& table, const Scalar& offset) {
  return AddValue({.kind = Kind::kLoad,
                   .operands = {PositionOf(offset), -1, -1},
                   .immediate = FindOrAdd(nest_.tables, table)},
                  table.type);
}

void BodyBuilder::Assert(const Scalar& holds, Check check, const Scalar& shown) {
  const Scalar passes = holds | Not(reached_);
  const bool shows = check.message.find("{}") != std::string::npos;
  AddCheck({.kind = Kind::kAssert,
            .type = kI1,
            .operands = {PositionOf(passes), shows ? PositionOf(shown) : -1, -1}},
           std::move(check), {});
}

Scalar BodyBuilder::CheckIndex(const Scalar& index, int64_t extent, Check check) {
  if (extent <= 0) {
    Assert(Scalar::Bool(false), std::move(check), index);
    return Scalar::Index(0);
  }
  const Scalar guarded = Select(reached_, index, Scalar::Index(0));
  const int32_t position = AddCheck({.kind = Kind::kCheckIndex,
                                     .type = kI64,
                                     .operands = {PositionOf(guarded), -1, -1},
                                     .immediate = extent},
                                    std::move(check), RangeOf(guarded).CheckedAgainst(extent));
  return Scalar::InBody(&builder_, kIndex, position);
}

Values BodyBuilder::Where(const Scalar& condition, Values carried, Branch branch) {
  // Whatever unwinds through here ends the whole body, so nothing needs restoring then.
  if (++branch_depth_ > kMaxBranchDepth) throw NeedsLoops{};
  const Scalar outside = reached_;
  reached_ = outside & condition;
  Values results = branch(std::move(carried));
  reached_ = outside;
  --branch_depth_;
  return results;
}

void BodyBuilder::CountTrip(int64_t trips_of_this_loop) {
  if (trips_of_this_loop > kMaxTripsOfOneLoop || ++unrolled_trips_ > kMaxTrips ||
      facts_.size() > kMaxInstructionsToUnrollInto) {
    throw NeedsLoops{};
  }
}

Range BodyBuilder::RangeOf(const Scalar& scalar) const {
  if (scalar.known()) return Range::Exactly(scalar.type(), scalar.bits());
  return scalar.in_body() ? facts_.at(scalar.instruction()).range : Range::Any(scalar.type());
}

Nest BodyBuilder::Finish(std::span<const Scalar> results) && {
  for (const Scalar& result : results) nest_.body.results.push_back(PositionOf(result));
  const std::vector<bool> live = FindLive();

  Nest nest;
  nest.extents = std::move(nest_.extents);
  nest.origin = nest_.origin;
  std::vector<int32_t> renumbered(live.size());
  for (size_t position = 0; position < live.size(); ++position) {
    if (!live[position]) continue;
    Instruction instruction = nest_.body.instructions[position];
    for (int32_t& operand : instruction.operands) {
      if (operand >= 0) operand = renumbered[operand];
    }
    if (instruction.kind == Kind::kInput) {
      instruction.immediate = FindOrAdd(nest.inputs, nest_.inputs[instruction.immediate]);
    } else if (instruction.kind == Kind::kLoad) {
      instruction.immediate = FindOrAdd(nest.tables, nest_.tables[instruction.immediate]);
    }
    renumbered[position] = static_cast<int32_t>(nest.body.instructions.size());
    nest.body.instructions.push_back(instruction);
    nest.instruction_origins.push_back(nest_.instruction_origins[position]);
  }
  for (const int32_t result : nest_.body.results) nest.body.results.push_back(renumbered[result]);
  nest.body.checks = std::move(nest_.body.checks);
  return nest;
}

std::vector<bool> BodyBuilder::FindLive() const {
  const std::vector<Instruction>& instructions = nest_.body.instructions;
  std::vector<bool> live(instructions.size());
  for (const int32_t result : nest_.body.results) live[result] = true;
  for (size_t position = instructions.size(); position-- > 0;) {
    if (instructions[position].can_fail()) live[position] = true;
    if (!live[position]) continue;
    for (const int32_t operand : instructions[position].operands) {
      if (operand >= 0) live[operand] = true;
    }
  }
  return live;
}

int32_t BodyBuilder::Add(const Instruction& instruction, Facts facts) {
  const auto [entry, is_new] = positions_.emplace(instruction, static_cast<int32_t>(facts_.size()));
  if (is_new) {
    nest_.body.instructions.push_back(instruction);
    nest_.instruction_origins.push_back(builder_.origin());
    facts_.push_back(std::move(facts));
  }
  return entry->second;
}

Scalar BodyBuilder::AddValue(Instruction instruction, ElementType type) {
  return AddValue(instruction, type, {Range::Any(type)});
}

Scalar BodyBuilder::AddValue(Instruction instruction, ElementType type, Facts facts) {
  instruction.type = type.signless();
  return Scalar::InBody(&builder_, type, Add(instruction, std::move(facts)));
}

// A repeated check can never be the first to fail, so it is shared like any other instruction.
int32_t BodyBuilder::AddCheck(Instruction instruction, Check check, Range range) {
  const int32_t position = Add(instruction, {range});
  if (Instruction& added = nest_.body.instructions[position]; !added.can_fail()) {
    added.check = static_cast<int32_t>(nest_.body.checks.size());
    nest_.body.checks.push_back(std::move(check));
  }
  return position;
}

int32_t BodyBuilder::PositionOf(const Scalar& scalar) {
  if (scalar.in_body()) return scalar.instruction();
  if (scalar.known()) {
    const Instruction constant{.immediate = static_cast<int64_t>(scalar.bits())};
    return AddValue(constant, scalar.type(), {RangeOf(scalar)}).instruction();
  }
  if (const auto found = run_time_scalars_.find(scalar.storage());
      found != run_time_scalars_.end()) {
    return found->second;
  }
  const View view = backend_.ToView(scalar);
  const int32_t position = PositionOf(Input(view.With(view.layout.BroadcastTo(nest_.extents))));
  run_time_scalars_.emplace(scalar.storage(), position);
  return position;
}

std::optional<Affine> BodyBuilder::AffineOf(const Scalar& scalar) const {
  if (scalar.type().is_float()) return std::nullopt;
  if (scalar.known()) return Affine{.constant = RangeOf(scalar).low};
  return scalar.in_body() ? facts_.at(scalar.instruction()).affine : std::nullopt;
}

}  // namespace runir::prim
