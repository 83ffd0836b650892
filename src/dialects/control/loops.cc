#include "src/dialects/control/loops.h"

#include <cmath>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"

namespace runir::dialects {
namespace {

using enum ScalarOp;

// A range in 64-bit arithmetic.
struct CountedRange {
  CountedRange(Builder& b, const LoopRange& range)
      : type(range.lower.type()),
        lower(CastNumber(b, range.lower, kIndex, range.is_unsigned)),
        step(CastNumber(b, range.step, kIndex, range.is_unsigned)) {
    const Scalar upper = CastNumber(b, range.upper, kIndex, range.is_unsigned);
    b.Assert(range.is_unsigned ? Ne(step, 0) : Gt(step, 0),
             "a loop's step must be positive, but is {}", step);
    if (!range.is_unsigned && lower.known() && lower.bits() == 0 && step.known() &&
        step.bits() == 1) {
      trips = upper;
      return;
    }
    // The distance may not fit in a signed integer.
    const Scalar runs = b.Apply(range.is_unsigned ? kLtU : kLtS, {lower, upper});
    trips = Select(runs, prim::Apply(kDivU, upper - lower - 1, step) + 1, Scalar::Index(0));
  }

  ElementType type;
  Scalar lower;
  Scalar step;
  Scalar trips;
};

Values RunFrom(OpContext& c, std::span<const CountedRange> ranges, ScalarList& counters,
               size_t level, Values carried, absl::FunctionRef<Values(Scalars, Values)> body) {
  if (level == ranges.size()) return body(counters, std::move(carried));
  const CountedRange& range = ranges[level];
  return c.For(range.trips, std::move(carried), [&](const Scalar& trip, Values values) {
    counters[level] = prim::Convert(kTruncI, range.lower + trip * range.step, range.type);
    return RunFrom(c, ranges, counters, level + 1, std::move(values), body);
  });
}

}  // namespace

Values RunLoops(OpContext& c, std::span<const LoopRange> ranges, Values carried,
                absl::FunctionRef<Values(Scalars, Values)> body) {
  std::vector<CountedRange> counted;
  counted.reserve(ranges.size());
  for (const LoopRange& range : ranges) counted.emplace_back(c.builder(), range);
  ScalarList counters(ranges.size());
  return RunFrom(c, counted, counters, 0, std::move(carried), body);
}

Values RunLoopBody(OpContext& c, Scalars counters, Values carried) {
  carried.insert(carried.begin(), counters.begin(), counters.end());
  return c.RunRegion(0, std::move(carried));
}

void RunIfElse(OpContext& c, const Scalar& condition) {
  c.SetResults(c.Branch(
      condition, [&] { return c.RunRegion(0); },
      [&] { return c.op().regions.size() > 1 ? c.RunRegion(1) : Values(); }));
}

Combiner::Combiner(ir::Attribute kind) {
  constexpr std::string_view kNames[] = {
      "addf",     "addi",    "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
      "minimumf", "minnumf", "mins", "minu",   "mulf",     "muli",    "ori",  "xori"};
  constexpr std::optional<ScalarOp> kOps[] = {
      kAddF,     kAddI,    kAnd,  std::nullopt, kMaximumF, kMaxNumF, kMaxS, kMaxU,
      kMinimumF, kMinNumF, kMinS, kMinU,        kMulF,     kMulI,    kOr,   kXor};
  op_ = kOps[EnumIndex(kind, kNames)];
}

Combiner::Combiner(ir::Attribute kind, ElementType type) {
  struct Kind {
    std::string_view name;
    ScalarOp on_integers;
    ScalarOp on_floats = on_integers;
  };
  constexpr Kind kKinds[] = {{"add", kAddI, kAddF},
                             {"mul", kMulI, kMulF},
                             {"and", kAnd},
                             {"or", kOr},
                             {"xor", kXor},
                             {"minui", kMinU},
                             {"minsi", kMinS},
                             {"maxui", kMaxU},
                             {"maxsi", kMaxS},
                             {"minnumf", kMinNumF},
                             {"maxnumf", kMaxNumF},
                             {"minimumf", kMinimumF},
                             {"maximumf", kMaximumF},
                             {"minf", kMinimumF},
                             {"maxf", kMaximumF},
                             {"min", kMinS, kMinimumF},
                             {"max", kMaxS, kMaximumF}};
  const Kind* found = kind ? std::ranges::find(kKinds, kind.AsEnum(), &Kind::name) : kKinds;
  if (found == std::end(kKinds)) FailUnsupported("the kind {} is not supported", kind.ToString());
  op_ = type.is_float() ? found->on_floats : found->on_integers;
  if (prim::TakesFloats(*op_) != type.is_float()) {
    FailInvalid("the kind '{}' does not suit {}", found->name, type.ToString());
  }
}

Scalar Combiner::operator()(Builder& b, const Scalar& so_far, const Scalar& value) const {
  return op_ ? b.Apply(*op_, {so_far, value}) : value;
}

Scalar Combiner::Identity(ElementType type) const {
  const uint64_t ones = WidthMask(type.bits);
  switch (op_.value_or(kAddI)) {
    case kMulF:
    case kMulI:
      return Scalar::Int(type, 1);
    case kAnd:
    case kMinU:
      return Scalar::FromBits(type, ones);
    case kMaxS:
      return Scalar::FromBits(type, ones ^ (ones >> 1));
    case kMinS:
      return Scalar::FromBits(type, ones >> 1);
    case kMaximumF:
      return Scalar::Float(type, FormatOf(type).lowest());
    case kMinimumF:
      return Scalar::Float(type, FormatOf(type).highest());
    case kMaxNumF:
    case kMinNumF:
      return Scalar::FromBits(type, prim::IdentityOfNumberExtreme(*op_, type));
    default:
      return Scalar::FromBits(type, 0);
  }
}

}  // namespace runir::dialects
