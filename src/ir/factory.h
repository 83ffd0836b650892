#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "src/ir/arena.h"
#include "src/ir/attribute.h"
#include "src/ir/text_map.h"
#include "src/ir/type.h"

namespace runir::ir {

// Makes the types and attributes of one module. Lists are copied; a string_view must outlive the
// module, unless it is for a type.
class Factory {
 public:
  explicit Factory(Arena& arena) : arena_(arena) {}

  Arena& arena() { return arena_; }

  Type Scalar(ElementType type);
  // A type with nothing in it to look at, or only `element`. `body` goes in angle brackets.
  Type Named(TypeKind kind, std::string_view name, std::string_view body = {}, Type element = {});
  // A dialect's type whose values are those of `like`, as a pointer's are those of an integer.
  Type Alike(std::string_view name, std::string_view body, Type like);
  // A dialect's struct of `members`, or its array, whose shape is its length.
  Type Aggregate(std::string_view name, std::string_view body, std::span<const Type> members,
                 std::span<const int64_t> shape = {});
  Type Unknown() { return Named(TypeKind::kUnknown, "<unknown>"); }
  // A tuple, or a torch type such as "torch.list".
  Type Container(TypeKind kind, std::string_view name, std::span<const Type> parameters);
  Type Torch(std::string_view name) { return Named(TypeKind::kTorch, name); }
  Type FunctionType(std::span<const Type> inputs, std::span<const Type> results);
  // No shape means no rank. `suffix` is any further text that tells types apart. A memref
  // of vectors takes their axes after its own, and so has their scalars as its elements.
  Type Shaped(TypeKind kind, std::optional<std::span<const int64_t>> shape, Type element,
              Attribute layout = {}, std::string_view suffix = {});
  // The same shape, as another kind of type or with other elements.
  Type ShapedLike(Type shaped, TypeKind kind, Type element);

  // Attributes made from now on lie here in the text.
  void set_offset(int64_t offset) { offset_ = offset; }

  Attribute Unit() { return Make({.kind = AttributeKind::kUnit}); }
  Attribute Number(AttributeKind kind, Type type, uint64_t bits);
  Attribute Int(int64_t value, ElementType type = kI64);
  Attribute String(std::string_view text);
  Attribute Symbol(std::string_view name);
  Attribute OfType(Type type);
  Attribute Array(std::span<const Attribute> elements);
  Attribute Ints(std::span<const int64_t> values, ElementType type = kI64);
  Attribute Dictionary(std::span<const NamedAttribute> entries);
  Attribute OfElements(const Elements* elements);
  Attribute Map(const AffineMap* map);
  Attribute Set(const IntegerSet* set);
  Attribute Strided(std::span<const int64_t> strides, int64_t offset);
  // `body` is not copied. Null is an empty one.
  Attribute Dialect(std::string_view name, const DialectBody* body = nullptr, Type type = {});
  // #name<keyword>
  Attribute Enum(std::string_view name, std::string_view keyword);
  // A dialect attribute whose body is not parsed.
  Attribute Opaque(std::string_view name, std::string_view body);

  const AffineExpr* Leaf(AffineExpr::Kind kind, int64_t value);
  const AffineExpr* Binary(AffineExpr::Kind kind, const AffineExpr* lhs, const AffineExpr* rhs);
  const AffineMap* NewMap(int dim_count, int symbol_count,
                          std::span<const AffineExpr* const> results);
  // (d0, d1, ...) -> the dimensions in `results`.
  const AffineMap* Projection(int dim_count, std::span<const int> results);

 private:
  Type Intern(TypeStorage storage);
  Attribute Make(AttributeStorage storage);

  Arena& arena_;
  int64_t offset_ = -1;
  TextMap<Type> types_;
  absl::flat_hash_map<std::pair<ElementType::Kind, uint8_t>, Type> scalars_;
};

}  // namespace runir::ir
