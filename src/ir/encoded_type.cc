#include "src/ir/encoded_type.h"

#include <algorithm>
#include <charconv>

#include "runtime/error.h"

namespace runir::ir {
namespace {

bool IsValueTensor(Type type) {
  return type.is(TypeKind::kTensor) || type.is(TypeKind::kTorchValueTensor);
}

bool HasElementsOf(Type type, std::string_view name) {
  return type.element() && type.element().name() == name && type.element().element() &&
         type.element().element().is(TypeKind::kScalar);
}

std::optional<ElementType> TorchStoredType(Type type) {
  constexpr std::pair<std::string_view, ElementType> kTypes[] = {
      {"torch.qint8", ElementType::Signed(8)},
      {"torch.quint8", ElementType::Unsigned(8)},
      {"torch.qint16", ElementType::Signed(16)},
      {"torch.qint32", ElementType::Signed(32)}};
  if (!type || type.scalar() || !type.is(TypeKind::kTorchValueTensor) || !type.element())
    return std::nullopt;
  for (const auto& [name, stored] : kTypes) {
    if (type.element().name() == name) return stored;
  }
  return std::nullopt;
}

// Reads `i8<-127:127>:f32:1, {0.5:3, 0.25}` and the like.
class QuantizationReader {
 public:
  explicit QuantizationReader(Type type) : type_(type), rest_(type.text()) {}

  Quantization Read() {
    Quantization result = {.stored = *type_.element().scalar()};
    rest_.remove_prefix(rest_.find('<') + 1);
    Word();
    if (Accept('<')) {
      result.range = Pair();
      Expect('>');
    }
    Expect(':');
    const std::optional<ElementType> expressed = ElementType::Parse(Word());
    if (!expressed || !expressed->is_float()) Fail();
    result.expressed = *expressed;
    if (Accept(':')) ReadBlocks(result);
    do {
      if (result.scales.empty()) Expect(',');
      while (Accept('{')) continue;
      result.scales.push_back(Number<double>());
      result.zero_points.push_back(Accept(':') ? Number<double>() : 0);
      while (Accept('}')) continue;
    } while (Accept(','));
    Expect('>');
    return result;
  }

 private:
  void ReadBlocks(Quantization& result) {
    if (!Accept('{')) return result.blocks.push_back({Number<int64_t>(), 1});
    while (!Accept('}')) {
      result.blocks.push_back(Pair());
      Accept(',');
    }
  }

  [[noreturn]] void Fail() const { FailInvalid("the type {} is malformed", type_.text()); }

  void SkipSpace() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool Accept(char c) {
    SkipSpace();
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void Expect(char c) {
    if (!Accept(c)) Fail();
  }

  std::string_view Word() {
    SkipSpace();
    const std::string_view word = rest_.substr(0, rest_.find_first_of("<>:, "));
    rest_.remove_prefix(word.size());
    return word;
  }

  template <typename T>
  T Number() {
    SkipSpace();
    T value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) Fail();
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  std::pair<int64_t, int64_t> Pair() {
    const auto first = Number<int64_t>();
    Expect(':');
    return {first, Number<int64_t>()};
  }

  Type type_;
  std::string_view rest_;
};

}  // namespace

bool IsComplex(Type type) {
  return type && (IsValueTensor(type) || type.is(TypeKind::kMemRef)) &&
         HasElementsOf(type, "complex") && type.element().element().scalar()->is_float();
}

bool IsQuantized(Type type) {
  return type && IsValueTensor(type) && HasElementsOf(type, "quant.uniform");
}

bool IsComplexScalar(Type type) {
  return type && type.is(TypeKind::kOtherScalar) && type.name() == "complex" &&
         type.element().is(TypeKind::kScalar) && type.element().scalar()->is_float();
}

bool IsTorchQuantized(Type type) { return TorchStoredType(type).has_value(); }

bool Touches(const Op& op, bool (*test)(Type)) {
  return std::ranges::any_of(op.operands, test, &Value::type) ||
         std::ranges::any_of(op.results, test, &Value::type);
}

std::optional<ElementType> StoredType(Type type) {
  if (type.scalar()) return type.scalar();
  if (IsComplex(type) || IsQuantized(type)) return type.element().element().scalar();
  return IsComplexScalar(type) ? type.element().scalar() : TorchStoredType(type);
}

ElementType StoredTypeOrThrow(Type type) {
  const std::optional<ElementType> stored = StoredType(type);
  return stored ? *stored : type.ScalarOrThrow();
}

Dims StoredShape(Type type) {
  Dims shape(type.shape().begin(), type.shape().end());
  if (IsComplex(type)) shape.push_back(2);
  return shape;
}

Quantization Quantization::Of(Type type) { return QuantizationReader(type.element()).Read(); }

}  // namespace runir::ir
