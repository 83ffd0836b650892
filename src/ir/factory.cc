#include "src/ir/factory.h"

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/dims.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"

namespace runir::ir {
namespace {

std::string ExtentText(int64_t extent) { return extent == kDynamic ? "?" : std::to_string(extent); }

std::string JoinTypes(std::span<const Type> types) {
  std::string text;
  for (const Type type : types) text.append(text.empty() ? "" : ", ").append(type.text());
  return text;
}

std::string BuiltinShapedText(const TypeStorage& type, std::string_view suffix) {
  std::string text = type.kind == TypeKind::kTensor   ? "tensor<"
                     : type.kind == TypeKind::kMemRef ? "memref<"
                                                      : "vector<";
  if (!type.has_rank) text += "*x";
  for (const int64_t extent : type.shape) text += ExtentText(extent) + 'x';
  text += type.element.text();
  if (type.layout != nullptr) text += ", " + Attribute(type.layout).ToString();
  return text.append(suffix) + '>';
}

std::string TorchTensorText(const TypeStorage& type, std::string_view suffix) {
  if (!type.has_rank && !type.element) return fmt::format("!{}", type.name);
  std::string shape;
  for (const int64_t extent : type.shape) shape += (shape.empty() ? "" : ",") + ExtentText(extent);
  return fmt::format("!{}<{},{}{}>", type.name, type.has_rank ? '[' + shape + ']' : "*",
                     type.element ? type.element.text() : "unk", suffix);
}

std::string DialectTypeText(std::string_view name, std::string_view body) {
  return body.empty() ? fmt::format("!{}", name) : fmt::format("!{}<{}>", name, body);
}

bool IsDialectType(TypeKind kind) {
  return kind >= TypeKind::kTorchValueTensor && kind != TypeKind::kUnknown;
}

// Aliases can build a type that is far deeper and longer than any that the text spells out.
void CheckSize(const TypeStorage& storage, int64_t offset) {
  constexpr int kMaxDepth = 256;
  constexpr size_t kMaxLength = size_t{1} << 24;
  int depth = 0;
  char previous = '\0';
  for (const char c : storage.text) {
    if (c == '<' || c == '(') ++depth;
    if (c == ')' || (c == '>' && previous != '-')) --depth;
    previous = c;
    if (depth > kMaxDepth)
      FailAt(ErrorKind::kLimit, {offset}, "a type nests more than {} levels deep", kMaxDepth);
  }
  if (storage.text.size() > kMaxLength) {
    FailAt(ErrorKind::kLimit, {offset}, "a type is over 16 MiB long once its aliases are expanded");
  }
}

}  // namespace

Type Factory::Intern(TypeStorage storage) {
  if (const auto found = types_.find(storage.text); found != types_.end()) return found->second;
  CheckSize(storage, offset_);
  // Neither a complex<f32> nor a tensor of vectors is made of plain f32 elements.
  const bool is_wrapper =
      storage.kind == TypeKind::kSecret || storage.kind == TypeKind::kDispatchTensor;
  if (storage.element && storage.kind != TypeKind::kOtherScalar &&
      (is_wrapper || storage.element.is(TypeKind::kScalar))) {
    storage.scalar = storage.element.scalar();
  }
  storage.text = arena_.CopyText(storage.text);
  storage.name = arena_.CopyText(storage.name);
  storage.shape = arena_.Copy(storage.shape);
  storage.parameters = arena_.Copy(storage.parameters);
  storage.results = arena_.Copy(storage.results);
  return types_[storage.text] = Type(arena_.New(storage));
}

Type Factory::Scalar(ElementType type) {
  Type& cached = scalars_[{type.kind, type.bits}];
  if (!cached) {
    const std::string text = type.ToString();
    cached = Intern({.kind = TypeKind::kScalar, .scalar = type, .text = text});
  }
  return cached;
}

Type Factory::Named(TypeKind kind, std::string_view name, std::string_view body, Type element) {
  std::string text = IsDialectType(kind) ? "!" : "";
  text += name;
  if (!body.empty()) text.append("<").append(body).append(">");
  return Intern({.kind = kind, .text = text, .name = name, .element = element});
}

Type Factory::Alike(std::string_view name, std::string_view body, Type like) {
  const std::string text = DialectTypeText(name, body);
  TypeStorage storage = *like.storage();
  storage.text = text;
  storage.name = name;
  return Intern(storage);
}

Type Factory::Aggregate(std::string_view name, std::string_view body, std::span<const Type> members,
                        std::span<const int64_t> shape) {
  const std::string text = DialectTypeText(name, body);
  return Intern({.kind = TypeKind::kOpaque,
                 .text = text,
                 .name = name,
                 .shape = shape,
                 .parameters = members});
}

Type Factory::Container(TypeKind kind, std::string_view name, std::span<const Type> parameters) {
  const std::string text =
      fmt::format("{}{}<{}>", IsDialectType(kind) ? "!" : "", name, JoinTypes(parameters));
  return Intern({.kind = kind, .text = text, .name = name, .parameters = parameters});
}

Type Factory::FunctionType(std::span<const Type> inputs, std::span<const Type> results) {
  const bool is_bare = results.size() == 1 && !results[0].is(TypeKind::kFunction);
  const std::string text = fmt::format("({}) -> {}{}{}", JoinTypes(inputs), is_bare ? "" : "(",
                                       JoinTypes(results), is_bare ? "" : ")");
  return Intern(
      {.kind = TypeKind::kFunction, .text = text, .parameters = inputs, .results = results});
}

Type Factory::Shaped(TypeKind kind, std::optional<std::span<const int64_t>> shape, Type element,
                     Attribute layout, std::string_view suffix) {
  TypeStorage storage = {.kind = kind,
                         .has_rank = shape.has_value(),
                         .shape = shape.value_or(std::span<const int64_t>()),
                         .element = element,
                         .layout = layout.storage()};
  if (IsDialectType(kind)) {
    storage.name = kind == TypeKind::kTorchTensor ? "torch.tensor" : "torch.vtensor";
  }
  const std::string text =
      IsDialectType(kind) ? TorchTensorText(storage, suffix) : BuiltinShapedText(storage, suffix);
  storage.text = text;
  if (kind != TypeKind::kMemRef || !shape || !element.is(TypeKind::kVector) ||
      !element.has_static_shape()) {
    return Intern(storage);
  }

  Dims extents(shape->begin(), shape->end());
  extents.insert(extents.end(), element.shape().begin(), element.shape().end());
  storage.shape = extents;
  storage.scalar = element.scalar();
  if (layout.is(AttributeKind::kStrided)) {
    const auto in_scalars =
        [lanes = static_cast<uint64_t>(ElementCount(element.shape()))](int64_t vectors) {
          return vectors == kDynamic ? kDynamic : static_cast<int64_t>(vectors * lanes);
        };
    Dims strides;
    for (const int64_t stride : layout.AsStrided().strides) strides.push_back(in_scalars(stride));
    for (const int64_t stride : RowMajorStrides(element.shape())) strides.push_back(stride);
    storage.layout = Strided(strides, in_scalars(layout.AsStrided().offset)).storage();
  }
  return Intern(storage);
}

Type Factory::ShapedLike(Type shaped, TypeKind kind, Type element) {
  const bool keeps_encoding = kind == TypeKind::kTensor && shaped.is(kind);
  return Shaped(kind, shaped.has_rank() ? std::optional(shaped.shape()) : std::nullopt, element,
                keeps_encoding ? shaped.layout() : Attribute());
}

Attribute Factory::Make(AttributeStorage storage) {
  storage.offset = offset_;
  return Attribute(arena_.New(storage));
}

Attribute Factory::Number(AttributeKind kind, Type type, uint64_t bits) {
  return Make({.kind = kind, .type = type, .bits = bits});
}

Attribute Factory::Int(int64_t value, ElementType type) {
  return Number(AttributeKind::kInteger, Scalar(type), value & WidthMask(type.bits));
}

Attribute Factory::String(std::string_view text) {
  return Make({.kind = AttributeKind::kString, .text = text});
}

Attribute Factory::Symbol(std::string_view name) {
  return Make({.kind = AttributeKind::kSymbol, .text = name});
}

Attribute Factory::OfType(Type type) { return Make({.kind = AttributeKind::kType, .type = type}); }

Attribute Factory::Array(std::span<const Attribute> elements) {
  return Make({.kind = AttributeKind::kArray,
               .bits = elements.size(),
               .payload = arena_.Copy(elements).data()});
}

Attribute Factory::Ints(std::span<const int64_t> values, ElementType type) {
  return Make({.kind = AttributeKind::kIntArray,
               .type = Scalar(type),
               .bits = values.size(),
               .payload = arena_.Copy(values).data()});
}

Attribute Factory::Dictionary(std::span<const NamedAttribute> entries) {
  return Make({.kind = AttributeKind::kDictionary,
               .bits = entries.size(),
               .payload = arena_.Copy(entries).data()});
}

Attribute Factory::OfElements(const Elements* elements) {
  return Make({.kind = AttributeKind::kElements, .type = elements->type, .payload = elements});
}

Attribute Factory::Map(const AffineMap* map) {
  return Make({.kind = AttributeKind::kAffineMap, .payload = map});
}

Attribute Factory::Set(const IntegerSet* set) {
  return Make({.kind = AttributeKind::kIntegerSet, .payload = set});
}

Attribute Factory::Strided(std::span<const int64_t> strides, int64_t offset) {
  return Make({.kind = AttributeKind::kStrided,
               .payload = arena_.New(StridedLayout{arena_.Copy(strides), offset})});
}

Attribute Factory::Dialect(std::string_view name, const DialectBody* body, Type type) {
  static constexpr DialectBody kEmpty;
  return Make({.kind = AttributeKind::kDialect,
               .type = type,
               .text = name,
               .payload = body != nullptr ? body : &kEmpty});
}

Attribute Factory::Enum(std::string_view name, std::string_view keyword) {
  const NamedAttribute* parameter = arena_.New(NamedAttribute{{}, String(keyword)});
  return Dialect(name, arena_.New(DialectBody{keyword, {parameter, 1}}));
}

Attribute Factory::Opaque(std::string_view name, std::string_view body) {
  return Dialect(name, arena_.New(DialectBody{body}));
}

const AffineExpr* Factory::Leaf(AffineExpr::Kind kind, int64_t value) {
  return arena_.New(AffineExpr{.kind = kind, .value = value});
}

const AffineExpr* Factory::Binary(AffineExpr::Kind kind, const AffineExpr* lhs,
                                  const AffineExpr* rhs) {
  using Kind = AffineExpr::Kind;
  const auto depth = static_cast<uint16_t>(std::max(lhs->depth, rhs->depth) + 1);
  const AffineExpr expr = {.kind = kind, .depth = depth, .lhs = lhs, .rhs = rhs};
  const bool cannot_fault = kind == Kind::kAdd || kind == Kind::kMul || rhs->value > 0;
  if (lhs->kind == Kind::kConstant && rhs->kind == Kind::kConstant && cannot_fault) {
    return Leaf(Kind::kConstant, expr.Evaluate({}));
  }
  return arena_.New(expr);
}

const AffineMap* Factory::NewMap(int dim_count, int symbol_count,
                                 std::span<const AffineExpr* const> results) {
  return arena_.New(AffineMap{dim_count, symbol_count, arena_.Copy(results)});
}

const AffineMap* Factory::Projection(int dim_count, std::span<const int> results) {
  std::vector<const AffineExpr*> exprs;
  for (const int dim : results) exprs.push_back(Leaf(AffineExpr::Kind::kDim, dim));
  return NewMap(dim_count, 0, exprs);
}

}  // namespace runir::ir
