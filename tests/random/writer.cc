#include "tests/random/writer.h"

#include <algorithm>
#include <utility>

#include "runtime/element_bits.h"

namespace runir::random {
namespace {

constexpr int64_t kSmallExtents[] = {1,  1,  2,  2,  3,  3,  4,  5,  6,  7,  8,  9,  11, 12, 13,
                                     15, 16, 17, 23, 24, 25, 31, 32, 33, 47, 48, 49, 63, 64, 65};
constexpr int64_t kLargeExtents[] = {95,  96,  97,  127, 128, 129, 191,  193,  255,  256,
                                     257, 383, 385, 511, 513, 769, 1024, 1031, 4099, 33000};
constexpr int64_t kMaxDenseConstant = 40'000;

bool IsWorthUsing(const Value& value) {
  const double allowed = value.element().bits == 16 ? 0.05 : 0.002;
  return !value.is_float() || value.bounds.error() <= allowed * value.bounds.magnitude();
}

std::string Splat(const Type& type, const std::string& literal) {
  return type.is_tensor ? "dense<" + literal + ">" : literal;
}

}  // namespace

std::string Names(const Values& values) { return fmt::format("{}", fmt::join(values, ", ")); }

std::string Types(const Values& values) {
  std::string text;
  for (const Value& value : values) text += (text.empty() ? "" : ", ") + ToString(value.type);
  return text;
}

std::string List(const Dims& numbers) { return fmt::format("{}", fmt::join(numbers, ", ")); }

Writer::Writer(uint64_t seed)
    : dice_(seed),
      has_nans_(dice_.Percent(6)),
      on_grid_percent_(dice_.OneOf({100, 100, 80, 20})),
      usual_float_(dice_.Percent(80) ? kF32 : dice_.OneOf({kF64, kF64, kF16, kBF16})) {
  program_.is_large = dice_.Percent(6);
}

void Writer::AddLine(std::string_view line) {
  body_.append(2 * depth_ + 2, ' ').append(line).push_back('\n');
}

Value Writer::Declare(const Type& type, const Bounds& bounds) {
  return {fmt::format("%v{}", value_count_++), type, bounds};
}

void Writer::Region(const std::function<void()>& body) {
  const size_t visible = offered_.size();
  ++depth_;
  body();
  --depth_;
  offered_.resize(visible);
}

Value Writer::Argument(const DataSpec& spec) {
  program_.arguments.push_back(spec);
  return arguments_.emplace_back(fmt::format("%arg{}", arguments_.size()), spec.type, spec.bounds);
}

Value Writer::Constant(const Type& type, double value) {
  if (type.element.is_integer()) return Integer(type, static_cast<int64_t>(value));
  value = BitsToDouble(type.element, DoubleToBits(type.element, value));
  return Op(type, Bounds::Of(value), "arith.constant {} : {}",
            Splat(type, fmt::format("{:.17e}", value)), type);
}

Value Writer::Integer(const Type& type, int64_t value) {
  const int bits = type.element.bits;
  value = bits == 1 ? value & 1 : SignExtend(value, bits);
  return Op(type, {}, "arith.constant {} : {}", Splat(type, std::to_string(value)), type);
}

Value Writer::Fresh(const Type& type) {
  if (dice_.Percent(4)) return Constant(type, static_cast<double>(dice_.Between(-4, 4)) / 2);
  const double high = dice_.OneOf({1, 2});
  DataSpec spec = {type, {-high, high, dice_.Percent(on_grid_percent_) ? high / 4 : 0}};
  if (type.is_tensor && type.count() <= kMaxDenseConstant && dice_.Percent(30)) {
    return Op(type, spec.bounds, "arith.constant {} : {}", DenseAttribute(MakeData(spec, dice_)),
              type);
  }
  if (has_nans_ && dice_.Percent(50)) spec.kind = DataSpec::Kind::kSomeNaN;
  return Argument(spec);
}

ElementType Writer::FloatType() {
  return dice_.Percent(85) ? usual_float_ : dice_.OneOf({kF32, kF32, kF64, kF64, kF16, kBF16});
}

ElementType Writer::IntegerType() {
  if (!program_.uses_torch && dice_.Percent(10)) return ElementType::Int(dice_.OneOf({13, 27, 61}));
  return dice_.OneOf({kI1, kI8, kI16, kI32, kI32, kI64, kI64});
}

int64_t Writer::Extent(int64_t at_most) {
  while (true) {
    const bool is_large = dice_.Percent(program_.is_large ? 45 : 3);
    const int64_t extent = is_large ? dice_.From(kLargeExtents) : dice_.From(kSmallExtents);
    if (extent <= std::max<int64_t>(at_most, 1)) return extent;
  }
}

Dims Writer::Shape(int rank, int64_t max_count) {
  Dims shape;
  for (int axis = 0; axis < rank; ++axis) {
    // Leaves room for the other axes, so that most of them exceed 1.
    shape.push_back(Extent(max_count >> (rank - 1 - axis)));
    max_count /= shape.back();
  }
  dice_.Shuffle(shape);
  return shape;
}

void Writer::Offer(const Value& value) { offered_.push_back({value}); }

std::optional<Value> Writer::Take(const std::function<bool(const Value&)>& suits) {
  Offered* chosen = nullptr;
  for (Offered& offered : offered_) {
    if (suits(offered.value) && IsWorthUsing(offered.value) && (!chosen || dice_.Percent(70))) {
      chosen = &offered;
    }
  }
  if (!chosen) return std::nullopt;
  // A value that is both used and returned must not be fused away.
  chosen->taken = dice_.Percent(85);
  return chosen->value;
}

Value Writer::Subject(int min_rank, int max_rank, bool needs_float) {
  const auto suits = [&](const Value& value) {
    return value.rank() >= min_rank && value.rank() <= max_rank &&
           value.type.count() <= 2 * max_elements() && (value.is_float() || !needs_float);
  };
  if (const std::optional<Value> value = dice_.Percent(92) ? Take(suits) : std::nullopt) {
    return *value;
  }
  const int rank = static_cast<int>(std::clamp<int64_t>(
      dice_.OneOf({0, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5}), min_rank, max_rank));
  const Value value = Fresh({needs_float ? FloatType() : AnyType(), Shape(rank, max_elements())});
  offered_.push_back({value, true});
  return value;
}

void Writer::Return(const Value& value, bool keeps_sign_of_zero) {
  returned_.push_back(value);
  program_.results.push_back({value.type, value.bounds, keeps_sign_of_zero});
}

RandomProgram Writer::Finish() && {
  for (const Offered& offered : offered_) {
    if (!offered.taken) Return(offered.value);
  }
  if (returned_.empty()) Return(offered_.back().value);
  std::vector<std::string> arguments;
  for (const Value& value : arguments_)
    arguments.push_back(fmt::format("{}: {}", value, value.type));
  program_.text = fmt::format("func.func @main({}) -> ({}) {{\n{}  return {} : {}\n}}\n",
                              fmt::join(arguments, ", "), Types(returned_), body_, Names(returned_),
                              Types(returned_));
  return std::move(program_);
}

}  // namespace runir::random
