#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/constant.h"
#include "src/ir/affine.h"
#include "src/ir/type.h"

namespace runir::ir {

struct NamedAttribute;

// The value of a shaped constant, however it was spelled: dense, hex, sparse, resource, elided,
// or a named parameter.
struct Elements {
  Type type;  // A tensor, vector or memref type. That of a torch literal is a builtin tensor too.
  // The elements in row-major order, decoded from the text piece by piece when read. Null if the
  // text holds no data, or if the element type is not an ElementType.
  ConstantPtr data;
  // Set, beside `data`, if the text gives one value for all the elements: its bits.
  std::optional<uint64_t> splat;
  // The name of the resource or parameter. Empty if there is none, or if it is a placeholder
  // that many tensors share, such as `__elided__`.
  std::string_view key;
  std::string_view scope;     // Of a named parameter.
  bool is_parameter = false;  // #stream.parameter.named or #flow.parameter.named.
};

struct StridedLayout {
  std::span<const int64_t> strides;  // These and the offset may be kDynamic.
  int64_t offset = 0;
};

// What stands between the angle brackets of a dialect's attribute.
//
// Its parameters are the parts between commas, such as `add`, `"cpu"` or `dims = [0, 1]`. Those
// with no key have an empty name. A bare keyword is a string, a `?` is kDynamic, and a value in
// angle brackets alone is a dialect attribute too. A value in the dialect's own grammar is a
// kDialect that has only its text, so reading it as anything else is an error.
struct DialectBody {
  std::string_view text;
  std::span<const NamedAttribute> parameters;
};

enum class AttributeKind : uint8_t {
  kUnit,
  kInteger,  // `true` and `false` too, of type i1.
  kFloat,
  kString,
  kType,
  kSymbol,
  kArray,
  kIntArray,  // array<i64: ...>, of any integer type.
  kDictionary,
  kElements,
  kAffineMap,
  kIntegerSet,
  kStrided,
  kDialect,  // #name<body>, and anything else that is kept as text.
};

// A handle to an attribute that its module owns. It may be null, as when an op lacks it.
//
// Each As... throws a kInvalid error, located at the attribute, if it is of another kind.
class Attribute {
 public:
  Attribute() = default;
  explicit Attribute(const AttributeStorage* storage) : storage_(storage) {}

  explicit operator bool() const { return storage_ != nullptr; }
  AttributeKind kind() const;
  bool is(AttributeKind kind) const { return storage_ != nullptr && this->kind() == kind; }
  // Of a number or of elements, or whatever followed a colon. May be null.
  Type type() const;
  int64_t offset() const;

  // Sign-extended from its type, unless that is unsigned or i1.
  int64_t AsInt() const;
  // An integer that is not zero, or a unit attribute.
  bool AsBool() const;
  // A float, rounded to its type, or an integer.
  double AsDouble() const;
  // The bits of an integer or a float, as an element of type().
  uint64_t AsBits() const;
  std::string_view AsString() const;
  // The keyword of `#linalg.type_fn<cast_unsigned>` or of `"parallel"`.
  std::string_view AsEnum() const;
  // Without the `@`. Nested references read "outer::inner".
  std::string_view AsSymbol() const;
  Type AsType() const;
  std::span<const Attribute> AsArray() const;
  // From `array<i64: 1, 2>`, `[1, 2]` or `dense<[1, 2]> : tensor<2xi64>`.
  std::vector<int64_t> AsInts() const;
  std::span<const NamedAttribute> AsDictionary() const;
  const Elements& AsElements() const;
  const AffineMap& AsAffineMap() const;
  const IntegerSet& AsIntegerSet() const;
  const StridedLayout& AsStrided() const;

  // Of a kDialect, such as "linalg.type_fn".
  std::string_view dialect_name() const;
  const DialectBody& dialect_body() const;
  // The keyed parameter of a kDialect, or the entry of a dictionary, which is how older dumps spell
  // such attributes. Null if there is none.
  Attribute Parameter(std::string_view key) const;
  // Counts only the parameters that have no key. Null if there are too few.
  Attribute Parameter(size_t position) const;
  // Whether a kDialect lists the keyword, as `#arith.fastmath<nnan,contract>` does.
  bool HasFlag(std::string_view keyword) const;

  // In MLIR's syntax, but with the data of large constants left out.
  std::string ToString() const;

  const AttributeStorage* storage() const { return storage_; }

 private:
  const AttributeStorage* storage_ = nullptr;
};

struct NamedAttribute {
  std::string_view name;
  Attribute value;
  bool is_property = false;  // The text has it in `<{...}>`, so it is part of the op's meaning.
};

// Null if there is none of that name.
Attribute FindAttribute(std::span<const NamedAttribute> attributes, std::string_view name);

struct AttributeStorage {
  AttributeKind kind = AttributeKind::kUnit;
  int64_t offset = -1;
  Type type;
  uint64_t bits = 0;              // A number's bits, or the length of the list at `payload`.
  std::string_view text;          // A string, a symbol, or a kDialect's name.
  const void* payload = nullptr;  // Whatever the kind's getter returns.
};

inline AttributeKind Attribute::kind() const { return storage_->kind; }
inline Type Attribute::type() const { return storage_->type; }
inline int64_t Attribute::offset() const { return storage_->offset; }

}  // namespace runir::ir
