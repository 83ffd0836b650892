#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/random/program.h"

namespace runir::random {

struct Value {
  std::string name;
  Type type;
  Bounds bounds;  // Of a float.

  ElementType element() const { return type.element; }
  const Dims& shape() const { return type.shape; }
  int rank() const { return type.rank(); }
  bool is_float() const { return type.element.is_float(); }
  bool exact() const { return !is_float() || bounds.exact(); }
  Value With(const Bounds& other) const { return {name, type, other}; }
};
using Values = std::vector<Value>;

// Each list is separated by commas.
std::string Names(const Values& values);
std::string Types(const Values& values);
std::string List(const Dims& numbers);

// The text of a program so far, and the tensors that later steps may use.
class Writer {
 public:
  explicit Writer(uint64_t seed);

  Dice& dice() { return dice_; }
  RandomProgram& program() { return program_; }
  bool has_nans() const { return has_nans_; }
  // The most elements for a new tensor, and the most points for one op.
  int64_t max_elements() const { return program_.is_large && depth_ == 0 ? 70'000 : 1'500; }
  int64_t max_work() const { return program_.is_large && depth_ == 0 ? 3'000'000 : 40'000; }
  // The number of open regions.
  int depth() const { return depth_; }

  // Text. In a format, a Value gives its name.

  template <typename... Arguments>
  void Line(fmt::format_string<const Arguments&...> format, const Arguments&... arguments) {
    AddLine(fmt::vformat(format, fmt::make_format_args(arguments...)));
  }
  template <typename... Arguments>
  Value Op(const Type& type, const Bounds& bounds, fmt::format_string<const Arguments&...> format,
           const Arguments&... arguments) {
    const Value result = Declare(type, bounds);
    AddLine(result.name + " = " + fmt::vformat(format, fmt::make_format_args(arguments...)));
    return result;
  }
  // A name for a result or a block argument.
  Value Declare(const Type& type, const Bounds& bounds = {});
  // Indents what `body` writes, and forgets the tensors that it offers.
  void Region(const std::function<void()>& body);

  // Leaves.

  Value Argument(const DataSpec& spec);
  Value Constant(const Type& type, double value);
  Value Integer(const Type& type, int64_t value);
  Value Index(int64_t value) { return Integer(Type::Scalar(kIndex), value); }
  // A new argument or constant.
  Value Fresh(const Type& type);

  // Choices.

  ElementType FloatType();
  ElementType IntegerType();
  ElementType AnyType() { return dice_.Percent(70) ? FloatType() : IntegerType(); }
  // Often just beside the edge of a vector or a tile.
  int64_t Extent(int64_t at_most = INT64_MAX);
  Dims Shape(int rank, int64_t max_count);

  // Tensors. Those that are offered and never taken become results.

  void Offer(const Value& value);
  // Favours the latest. Skips those whose rounding error has grown large.
  std::optional<Value> Take(const std::function<bool(const Value&)>& suits);
  // One of a rank in the range: an earlier one if there is any, else a fresh one.
  Value Subject(int min_rank, int max_rank, bool needs_float = false);
  // Only outside all regions.
  void Return(const Value& value, bool keeps_sign_of_zero = false);

  RandomProgram Finish() &&;

 private:
  struct Offered {
    Value value;
    bool taken = false;
  };

  void AddLine(std::string_view line);

  Dice dice_;
  RandomProgram program_;
  bool has_nans_;
  int on_grid_percent_;
  ElementType usual_float_;
  std::string body_;
  std::vector<Offered> offered_;
  Values arguments_;
  Values returned_;
  int depth_ = 0;
  int value_count_ = 0;
};

}  // namespace runir::random

template <>
struct fmt::formatter<runir::random::Value> : fmt::formatter<std::string> {
  auto format(const runir::random::Value& value, format_context& context) const {
    return formatter<std::string>::format(value.name, context);
  }
};

template <>
struct fmt::formatter<runir::random::Type> : fmt::formatter<std::string> {
  auto format(const runir::random::Type& type, format_context& context) const {
    return formatter<std::string>::format(ToString(type), context);
  }
};
