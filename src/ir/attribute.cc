#include "src/ir/attribute.h"

#include <algorithm>
#include <bit>

#include "absl/strings/escaping.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"

namespace runir::ir {
namespace {

// Integer lists hold shapes and axes. A splat could claim any length.
constexpr int64_t kMaxIntListLength = int64_t{1} << 20;
constexpr int64_t kMaxPrintedElements = 16;
constexpr int kMaxPrintedDepth = 32;
constexpr size_t kMaxPrintedLength = size_t{1} << 16;

[[noreturn]] void FailKind(Attribute attribute, std::string_view expected) {
  if (!attribute) FailInvalid("expected {}, but the attribute is missing", expected);
  FailAt(ErrorKind::kInvalid, {attribute.offset()}, "expected {}, but found {:.100}", expected,
         attribute.ToString());
}

const AttributeStorage& Expect(Attribute attribute, AttributeKind kind, std::string_view expected) {
  if (!attribute.is(kind)) FailKind(attribute, expected);
  return *attribute.storage();
}

template <typename T>
const T& Payload(const AttributeStorage& storage) {
  return *static_cast<const T*>(storage.payload);
}

template <typename T>
std::span<const T> List(const AttributeStorage& storage) {
  return {static_cast<const T*>(storage.payload), storage.bits};
}

int64_t IntegerValue(ElementType type, uint64_t bits) {
  return type.is_unsigned() ? bits : SignExtend(bits, type.bits);
}

std::string ElementText(ElementType type, uint64_t bits) {
  return type.is_float() ? fmt::format("{}", BitsToDouble(type, bits))
                         : std::to_string(IntegerValue(type, bits));
}

std::vector<uint64_t> ReadBits(const Constant& data) {
  std::vector<uint64_t> packed(data.count());
  data.Read(0, data.count(), packed.data());
  std::vector<uint64_t> bits(data.count());
  for (int64_t i = 0; i < data.count(); ++i) {
    bits[i] = LoadBits(packed.data(), i, data.type().bytes());
  }
  return bits;
}

template <typename Range, typename Print>
std::string Join(const Range& items, Print print) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + print(item);
  return text;
}

std::string DynamicText(int64_t value) { return value == kDynamic ? "?" : std::to_string(value); }

std::string ElementsText(const Elements& elements) {
  if (!elements.key.empty()) return fmt::format("dense_resource<{}>", elements.key);
  if (elements.data == nullptr) return "dense_resource<__elided__>";
  const ElementType type = elements.data->type();
  if (elements.splat) return "dense<" + ElementText(type, *elements.splat) + '>';
  if (elements.data->count() > kMaxPrintedElements) return "dense<...>";
  const auto print = [type](uint64_t bits) { return ElementText(type, bits); };
  return "dense<[" + Join(ReadBits(*elements.data), print) + "]>";
}

std::string StridedText(const StridedLayout& layout) {
  return fmt::format("strided<[{}]{}>", Join(layout.strides, DynamicText),
                     layout.offset == 0 ? "" : ", offset: " + DynamicText(layout.offset));
}

// Aliases can nest and repeat an attribute without bound, so the text is cut short.
void AppendNested(Attribute attribute, int depth, std::string& text) {
  if (depth > kMaxPrintedDepth || text.size() > kMaxPrintedLength) {
    text += "...";
  } else if (attribute.is(AttributeKind::kArray)) {
    text += '[';
    for (const Attribute& item : attribute.AsArray()) {
      if (&item != attribute.AsArray().data()) text += ", ";
      AppendNested(item, depth + 1, text);
    }
    text += ']';
  } else if (attribute.is(AttributeKind::kDictionary)) {
    text += '{';
    for (const NamedAttribute& entry : attribute.AsDictionary()) {
      if (&entry != attribute.AsDictionary().data()) text += ", ";
      text.append(entry.name).append(" = ");
      AppendNested(entry.value, depth + 1, text);
    }
    text += '}';
  } else {
    text += attribute.ToString();
  }
}

}  // namespace

int64_t Attribute::AsInt() const {
  const AttributeStorage& storage = Expect(*this, AttributeKind::kInteger, "an integer");
  return IntegerValue(storage.type.ScalarOrThrow(), storage.bits);
}

bool Attribute::AsBool() const {
  return is(AttributeKind::kUnit) || Expect(*this, AttributeKind::kInteger, "a boolean").bits != 0;
}

double Attribute::AsDouble() const {
  const uint64_t bits = AsBits();
  return BitsToDouble(type().ScalarOrThrow(), bits);
}

uint64_t Attribute::AsBits() const {
  if (!is(AttributeKind::kInteger) && !is(AttributeKind::kFloat)) FailKind(*this, "a number");
  type().ScalarOrThrow();
  return storage_->bits;
}

std::string_view Attribute::AsString() const {
  return Expect(*this, AttributeKind::kString, "a string").text;
}

std::string_view Attribute::AsEnum() const {
  if (is(AttributeKind::kString)) return storage_->text;
  if (!is(AttributeKind::kDialect)) FailKind(*this, "a keyword");
  // Other spellings name the enum first: #index<cmp_predicate eq>, and #mhlo<"direction EQ">.
  const size_t count = dialect_body().parameters.size();
  const bool may_name_enum = dialect_name().find('.') == std::string_view::npos;
  const Attribute last =
      count == 1 || (count == 2 && may_name_enum) ? Parameter(count - 1) : Attribute();
  if (!last.is(AttributeKind::kString)) FailKind(*this, "a keyword");
  return last.AsString().substr(last.AsString().rfind(' ') + 1);
}

std::string_view Attribute::AsSymbol() const {
  return Expect(*this, AttributeKind::kSymbol, "a symbol").text;
}

Type Attribute::AsType() const { return Expect(*this, AttributeKind::kType, "a type").type; }

std::span<const Attribute> Attribute::AsArray() const {
  return List<Attribute>(Expect(*this, AttributeKind::kArray, "an array"));
}

std::vector<int64_t> Attribute::AsInts() const {
  std::vector<int64_t> values;
  if (is(AttributeKind::kIntArray)) {
    const std::span<const int64_t> list = List<int64_t>(*storage_);
    values.assign(list.begin(), list.end());
  } else if (is(AttributeKind::kArray)) {
    for (const Attribute element : AsArray()) values.push_back(element.AsInt());
  } else {
    const Constant* data = is(AttributeKind::kElements) ? AsElements().data.get() : nullptr;
    if (data == nullptr || data->type().is_float() || data->count() > kMaxIntListLength) {
      FailKind(*this, "a list of integers");
    }
    for (const uint64_t bits : ReadBits(*data)) values.push_back(IntegerValue(data->type(), bits));
  }
  return values;
}

std::span<const NamedAttribute> Attribute::AsDictionary() const {
  return List<NamedAttribute>(Expect(*this, AttributeKind::kDictionary, "a dictionary"));
}

const Elements& Attribute::AsElements() const {
  return Payload<Elements>(Expect(*this, AttributeKind::kElements, "a shaped constant"));
}

const AffineMap& Attribute::AsAffineMap() const {
  return Payload<AffineMap>(Expect(*this, AttributeKind::kAffineMap, "an affine map"));
}

const IntegerSet& Attribute::AsIntegerSet() const {
  return Payload<IntegerSet>(Expect(*this, AttributeKind::kIntegerSet, "an affine set"));
}

const StridedLayout& Attribute::AsStrided() const {
  return Payload<StridedLayout>(Expect(*this, AttributeKind::kStrided, "a strided layout"));
}

std::string_view Attribute::dialect_name() const {
  return Expect(*this, AttributeKind::kDialect, "a dialect attribute").text;
}

const DialectBody& Attribute::dialect_body() const {
  return Payload<DialectBody>(Expect(*this, AttributeKind::kDialect, "a dialect attribute"));
}

Attribute Attribute::Parameter(std::string_view key) const {
  return FindAttribute(is(AttributeKind::kDictionary) ? AsDictionary() : dialect_body().parameters,
                       key);
}

Attribute Attribute::Parameter(size_t position) const {
  for (const NamedAttribute& parameter : dialect_body().parameters) {
    if (parameter.name.empty() && position-- == 0) return parameter.value;
  }
  return {};
}

bool Attribute::HasFlag(std::string_view keyword) const {
  return std::ranges::any_of(dialect_body().parameters, [keyword](const NamedAttribute& flag) {
    return flag.name.empty() && flag.value.is(AttributeKind::kString) &&
           flag.value.AsString() == keyword;
  });
}

std::string Attribute::ToString() const {
  if (storage_ == nullptr) return "<none>";
  switch (kind()) {
    case AttributeKind::kUnit:
      return "unit";
    case AttributeKind::kInteger:
    case AttributeKind::kFloat:
      return fmt::format("{} : {}",
                         type().scalar() ? ElementText(*type().scalar(), storage_->bits) : "...",
                         type().text());
    case AttributeKind::kString:
      return '"' + absl::CHexEscape(std::string(AsString())) + '"';
    case AttributeKind::kType:
      return std::string(type().text());
    case AttributeKind::kSymbol:
      return fmt::format("@{}", AsSymbol());
    case AttributeKind::kArray:
    case AttributeKind::kDictionary: {
      std::string text;
      AppendNested(*this, 0, text);
      return text;
    }
    case AttributeKind::kIntArray:
      return fmt::format("array<{}{}{}>", type().text(), storage_->bits == 0 ? "" : ": ",
                         Join(AsInts(), [](int64_t item) { return std::to_string(item); }));
    case AttributeKind::kElements:
      return fmt::format("{} : {}", ElementsText(AsElements()), type().text());
    case AttributeKind::kAffineMap:
      return "affine_map<" + AsAffineMap().ToString() + '>';
    case AttributeKind::kIntegerSet:
      return "affine_set<" + AsIntegerSet().ToString() + '>';
    case AttributeKind::kStrided:
      return StridedText(AsStrided());
    case AttributeKind::kDialect:
      break;
  }
  const std::string_view body = dialect_body().text;
  if (dialect_name().empty()) return std::string(body);
  return body.empty() ? fmt::format("#{}", dialect_name())
                      : fmt::format("#{}<{}>", dialect_name(), body);
}

Attribute FindAttribute(std::span<const NamedAttribute> attributes, std::string_view name) {
  for (const NamedAttribute& attribute : attributes) {
    if (attribute.name == name) return attribute.value;
  }
  return {};
}

}  // namespace runir::ir
