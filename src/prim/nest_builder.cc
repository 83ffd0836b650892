#include "src/prim/nest_builder.h"

#include <algorithm>

#include "src/prim/affine.h"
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

NestBuilder::NestBuilder(Builder& builder, Backend& backend, Dims extents)
    : builder_(builder),
      backend_(backend),
      nest_{{.extents = std::move(extents)}},
      body_(nest_.extents) {
  nest_.origin = builder.origin();
}

Scalar NestBuilder::Input(const View& view) {
  if (std::optional<Scalar> element = SoleElement(view)) return *std::move(element);
  return ScalarOf(body_.Input(view.type, FindOrAdd(nest_.inputs, view)), view.type);
}

Scalar NestBuilder::Accumulator(int output, ElementType type) {
  return ScalarOf(body_.Accumulator(type, output), type);
}

Scalar NestBuilder::Index(int axis) {
  if (nest_.extents[axis] == 1) return Scalar::Index(0);
  return ScalarOf(body_.Index(axis), kIndex, AxisCoordinate(axis));
}

Scalar NestBuilder::Apply(ScalarOp op, ElementType type, std::span<const Scalar> operands,
                          bool allows_fma) {
  Instruction instruction{
      .kind = Kind::kApply, .op = op, .type = type.signless(), .allows_fma = allows_fma};
  for (size_t i = 0; i < operands.size(); ++i) instruction.operands[i] = IdOf(operands[i]);
  const std::optional<Affine> first = AffineOf(operands.front());
  const std::optional<Affine> last = AffineOf(operands.back());
  std::optional<Affine> affine = first && last ? ApplyToAffine(op, *first, *last) : std::nullopt;
  const std::optional<Range> range =
      affine ? RangeOver(*affine, nest_.extents, type) : std::nullopt;
  if (!range) affine.reset();
  return ScalarOf(body_.AddAsWritten(instruction, range), type, std::move(affine));
}

std::optional<Scalar> NestBuilder::StridedInput(const View& from, std::span<const Scalar> indices) {
  std::vector<Affine> coordinates;
  for (int axis = 0; axis < from.rank(); ++axis) {
    std::optional<Affine> affine = AffineOf(indices[axis]);
    if (!affine || !RangeOf(indices[axis]).IsIndexFor(from.shape()[axis])) return std::nullopt;
    coordinates.push_back(*std::move(affine));
  }
  return Input(from.With(from.layout.Reindex(nest_.extents, coordinates)));
}

Scalar NestBuilder::Load(const View& table, const Scalar& offset) {
  const Instruction load{.kind = Kind::kLoad,
                         .type = table.type.signless(),
                         .operands = {IdOf(offset), -1, -1},
                         .immediate = FindOrAdd(nest_.tables, table)};
  return ScalarOf(body_.AddAsWritten(load), table.type);
}

void NestBuilder::Assert(const Scalar& holds, const Check& check, const Scalar& shown) {
  const Scalar passes = holds | Not(reached_);
  const bool shows = check.message.find("{}") != std::string::npos;
  const Instruction instruction{
      .kind = Kind::kAssert, .type = kI1, .operands = {IdOf(passes), shows ? IdOf(shown) : -1, -1}};
  ScalarOf(body_.AddCheck(instruction, check), kI1);
}

Scalar NestBuilder::CheckIndex(const Scalar& index, int64_t extent, const Check& check) {
  if (extent <= 0) {
    Assert(Scalar::Bool(false), check, index);
    return Scalar::Index(0);
  }
  const Scalar guarded = Select(reached_, index, Scalar::Index(0));
  const Instruction instruction{.kind = Kind::kCheckIndex,
                                .type = kI64,
                                .operands = {IdOf(guarded), -1, -1},
                                .immediate = extent};
  return ScalarOf(body_.AddCheck(instruction, check), kIndex);
}

Values NestBuilder::Where(const Scalar& condition, Values carried, Branch branch) {
  // Whatever unwinds through here ends the whole body, so nothing needs restoring then.
  if (++branch_depth_ > kMaxBranchDepth) throw NeedsLoops{};
  const Scalar outside = reached_;
  reached_ = outside & condition;
  Values results = branch(std::move(carried));
  reached_ = outside;
  --branch_depth_;
  return results;
}

void NestBuilder::CountTrip(int64_t trips_of_this_loop) {
  if (trips_of_this_loop > kMaxTripsOfOneLoop || ++unrolled_trips_ > kMaxTrips ||
      facts_.size() > kMaxInstructionsToUnrollInto) {
    throw NeedsLoops{};
  }
}

Range NestBuilder::RangeOf(const Scalar& scalar) const {
  if (scalar.known()) return Range::Exactly(scalar.type(), scalar.bits());
  return scalar.in_body() ? body_.RangeOf(scalar.instruction()) : Range::Any(scalar.type());
}

Nest NestBuilder::Finish(std::span<const Scalar> results) && {
  std::vector<Id> ids;
  for (const Scalar& result : results) ids.push_back(IdOf(result));
  std::vector<Id> kept;
  nest_.body = body_.Finish(ids, &kept);
  for (const Id id : kept) nest_.instruction_origins.push_back(facts_[id].origin);
  nest_.DropUnusedOperands();
  return std::move(nest_);
}

Scalar NestBuilder::ScalarOf(Id id, ElementType type, std::optional<Affine> affine) {
  if (id == std::ssize(facts_)) facts_.push_back({builder_.origin(), std::move(affine)});
  return Scalar::InBody(&builder_, type, id);
}

NestBuilder::Id NestBuilder::IdOf(const Scalar& scalar) {
  if (scalar.in_body()) return scalar.instruction();
  if (scalar.known()) {
    return ScalarOf(body_.Constant(scalar.type(), scalar.bits()), scalar.type()).instruction();
  }
  if (const auto found = run_time_scalars_.find(scalar.storage());
      found != run_time_scalars_.end()) {
    return found->second;
  }
  const View view = backend_.ToView(scalar);
  const Id id = IdOf(Input(view.With(view.layout.BroadcastTo(nest_.extents))));
  run_time_scalars_.emplace(scalar.storage(), id);
  return id;
}

std::optional<Affine> NestBuilder::AffineOf(const Scalar& scalar) const {
  if (scalar.type().is_float()) return std::nullopt;
  if (scalar.known()) return Affine{.constant = RangeOf(scalar).low};
  return scalar.in_body() ? facts_.at(scalar.instruction()).affine : std::nullopt;
}

}  // namespace runir::prim
