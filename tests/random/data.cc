#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "runtime/element_bits.h"
#include "tests/random/program.h"

namespace runir::random {
namespace {

using Limits = std::numeric_limits<double>;

uint64_t RandomInteger(int bits, Dice& dice) {
  const uint64_t lowest = uint64_t{1} << (bits - 1);
  const int64_t kind = dice.Below(10);
  if (kind == 0) return dice.OneOf<uint64_t>({0, ~uint64_t{0}, lowest, lowest - 1});
  return kind < 5 ? dice.Bits() : dice.Between(-9, 9);
}

uint64_t SpecialFloat(ElementType type, Dice& dice) {
  const uint64_t sign = dice.Below(2) << (type.bits - 1);
  const uint64_t infinity = DoubleToBits(type, Limits::infinity());
  return sign | dice.OneOf<uint64_t>({0, 0, 1, infinity, infinity - 1, dice.Bits() % infinity,
                                      DoubleToBits(type, Limits::quiet_NaN()),
                                      DoubleToBits(type, dice.OneOf({0.5, 1.0, 1.5, 2.5}))});
}

uint64_t RandomFloat(const DataSpec& spec, Dice& dice) {
  if (spec.kind == DataSpec::Kind::kSpecial) return SpecialFloat(spec.type.element, dice);
  const Bounds& bounds = spec.bounds;
  double value = bounds.low + dice.Fraction() * (bounds.high - bounds.low);
  if (bounds.unit > 0) value = std::round(value / bounds.unit) * bounds.unit;
  return DoubleToBits(spec.type.element, value);
}

}  // namespace

std::string ToString(const Type& type) {
  if (!type.is_tensor) return type.element.ToString();
  std::string text = "tensor<";
  for (const int64_t extent : type.shape) text += extent < 0 ? "?x" : fmt::format("{}x", extent);
  return text + type.element.ToString() + ">";
}

Tensor MakeData(const DataSpec& spec, Dice& dice) {
  const ElementType type = spec.type.element;
  const Tensor tensor = Tensor::Zeros(type, spec.type.shape).value();
  const int64_t count = tensor.element_count();
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t bits =
        type.is_float() ? RandomFloat(spec, dice) : RandomInteger(type.bits, dice);
    StoreBits(tensor.data(), i, type.bytes(), bits & WidthMask(type.bits));
  }
  if (spec.kind == DataSpec::Kind::kSomeNaN && type.is_float() && count > 0) {
    StoreBits(tensor.data(), dice.Below(count), type.bytes(),
              DoubleToBits(type, Limits::quiet_NaN()));
  }
  return tensor;
}

std::string DenseAttribute(const Tensor& tensor) {
  if (tensor.element_count() == 0) return "dense<>";
  const auto* bytes = static_cast<const uint8_t*>(tensor.data());
  std::string text = "dense<\"0x";
  const auto append = [&](int byte) {
    text += "0123456789ABCDEF"[byte >> 4];
    text += "0123456789ABCDEF"[byte & 15];
  };
  if (!tensor.type().is_bool()) {
    for (size_t i = 0; i < tensor.byte_count(); ++i) append(bytes[i]);
  } else if (tensor.element_count() == 1) {
    return bytes[0] ? "dense<true>" : "dense<false>";
  } else {
    for (size_t i = 0; i < tensor.byte_count(); i += 8) {
      int byte = 0;
      for (size_t bit = 0; bit < 8 && i + bit < tensor.byte_count(); ++bit) {
        byte |= bytes[i + bit] << bit;
      }
      append(byte);
    }
  }
  return text + "\">";
}

std::vector<Tensor> MakeArguments(const RandomProgram& program, uint64_t seed) {
  Dice dice(~seed);
  std::vector<Tensor> arguments;
  for (const DataSpec& spec : program.arguments) arguments.push_back(MakeData(spec, dice));
  return arguments;
}

}  // namespace runir::random
