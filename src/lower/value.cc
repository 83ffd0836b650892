#include "src/lower/value.h"

#include <array>

namespace runir::lower {
namespace {

constexpr std::array<std::string_view, 8> kKindNames = {
    "None", "a scalar", "a tensor", "a memref", "a string", "a list", "a function", "an object"};

std::string ShapedText(const Dims& shape, ElementType type) {
  std::string text;
  for (const int64_t extent : shape) text += fmt::format("{}x", extent);
  return text + type.ToString();
}

}  // namespace

Value::Value(prim::View tensor) : held_(std::make_shared<prim::View>(std::move(tensor))) {}

Value::Value(MemRef memref) : held_(std::make_shared<const MemRef>(std::move(memref))) {}

Value Value::Of(prim::Value value) {
  if (auto* scalar = std::get_if<prim::Scalar>(&value)) return std::move(*scalar);
  return std::get<prim::View>(std::move(value));
}

Value Value::String(std::string text) {
  Value value;
  value.held_ = std::make_shared<const std::string>(std::move(text));
  return value;
}

Value Value::List(std::vector<Value> items) {
  Value value;
  value.held_ = std::shared_ptr<Values>(new Values(std::move(items)), [](Values* list) {
    // Without recursion, since lists may nest as deep as a loop is long.
    Values pending = std::move(*list);
    delete list;
    while (!pending.empty()) {
      const Value item = std::move(pending.back());
      pending.pop_back();
      if (!item.is_list() || item.Get<Kind::kList>().use_count() > 1) continue;
      for (Value& inner : item.list()) pending.push_back(std::move(inner));
      item.list().clear();
    }
  });
  return value;
}

Value Value::Function(const ir::Function& function) {
  Value value;
  value.held_ = &function;
  return value;
}

Value Value::FromObject(std::shared_ptr<Object> object) {
  Value value;
  value.held_ = std::move(object);
  return value;
}

const Dims& Value::shape() const { return is_memref() ? memref().shape() : tensor().shape(); }

ElementType Value::element_type() const {
  if (is_scalar()) return scalar().type();
  return is_memref() ? memref().type : tensor().type;
}

prim::View Value::TakeTensor() && {
  const std::shared_ptr<prim::View>& shared = Get<Kind::kTensor>();
  prim::View view = shared.use_count() == 1 ? std::move(*shared) : prim::View(*shared);
  held_ = std::monostate();
  return view;
}

prim::Value Value::TakePrimitive() && {
  if (auto* scalar = std::get_if<prim::Scalar>(&held_)) return std::move(*scalar);
  return std::move(*this).TakeTensor();
}

std::string Value::Describe() const {
  const std::string_view name = kKindNames[held_.index()];
  if (is_scalar()) return fmt::format("{} of {}", name, element_type().ToString());
  if (!is_tensor() && !is_memref()) return std::string(name);
  return fmt::format("{} of {}", name, ShapedText(shape(), element_type()));
}

void Value::FailKind(Kind wanted) const {
  FailInvalid("expected {}, but got {}", kKindNames[static_cast<size_t>(wanted)], Describe());
}

prim::Values ToPrimitives(Values values) {
  prim::Values primitives;
  primitives.reserve(values.size());
  for (Value& value : values) primitives.push_back(std::move(value).TakePrimitive());
  return primitives;
}

Values FromPrimitives(prim::Values values) {
  Values result;
  result.reserve(values.size());
  for (prim::Value& value : values) result.push_back(Value::Of(std::move(value)));
  return result;
}

}  // namespace runir::lower
