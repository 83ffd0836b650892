// What an SSA value holds while a function is evaluated.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "src/prim/builder.h"

namespace runir::ir {
struct Function;
struct Value;
}  // namespace runir::ir

namespace runir::lower {

// A mutable tensor: a memref, a !torch.tensor or a global. src/lower/memref.h reads and writes it.
struct MemRef {
  // Elements that were stored through a view of bytes, `start` bytes into their allocation.
  struct StoredElements {
    int64_t start = 0;
    prim::View elements;
  };
  // What all the views of one allocation share.
  struct Allocation {
    prim::BufferPtr buffer;
    ElementType type;
    int64_t count = 0;
    // Once it is deallocated: the operand of that op. When recording, that op may never run, and
    // `is_live` holds an i1 that tells. Only a run that checks buffers has it.
    const ir::Value* freed_as = nullptr;
    prim::BufferPtr is_live;
    bool is_on_stack = false;
    bool is_global = false;
    // While the buffer's contents are `stored_in`, a load may take these rather than decode bytes.
    std::vector<StoredElements> stored;
    std::weak_ptr<prim::Storage> stored_in;
  };
  // A stretch of an i8 allocation that is seen as `count` elements of another type.
  struct ByteRange {
    prim::Scalar start;
    int64_t count = 0;
  };

  ElementType type;
  std::shared_ptr<Allocation> allocation;
  prim::Layout layout;  // Addresses the allocation, or `bytes` if that is set.
  prim::Scalar shift;   // As in prim::View.
  std::optional<ByteRange> bytes;

  const Dims& shape() const { return layout.shape; }
  int rank() const { return layout.rank(); }

  // Another view of the same elements.
  MemRef With(prim::Layout other) const {
    return {type, allocation, std::move(other), shift, bytes};
  }
};

// The base of any further kind of value that a dialect needs.
class Object {
 public:
  virtual ~Object() = default;
};

// Cheap to copy. Copies of a list, a memref or an object refer to the same one.
class Value {
 public:
  enum class Kind : uint8_t {
    kNone,
    kScalar,
    kTensor,
    kMemRef,
    kString,
    kList,  // Or a tuple.
    kFunction,
    kObject
  };

  Value() = default;
  Value(prim::Scalar scalar) : held_(std::move(scalar)) {}
  Value(prim::View tensor);
  Value(MemRef memref);
  static Value Of(prim::Value value);
  static Value String(std::string text);
  static Value List(std::vector<Value> items);
  static Value Function(const ir::Function& function);
  static Value FromObject(std::shared_ptr<Object> object);

  Kind kind() const { return static_cast<Kind>(held_.index()); }
  bool is_none() const { return kind() == Kind::kNone; }
  bool is_scalar() const { return kind() == Kind::kScalar; }
  bool is_tensor() const { return kind() == Kind::kTensor; }
  bool is_memref() const { return kind() == Kind::kMemRef; }
  bool is_string() const { return kind() == Kind::kString; }
  bool is_list() const { return kind() == Kind::kList; }

  // Each of these throws if the value is of another kind.
  const prim::Scalar& scalar() const { return Get<Kind::kScalar>(); }
  const prim::View& tensor() const { return *Get<Kind::kTensor>(); }
  const MemRef& memref() const { return *Get<Kind::kMemRef>(); }
  const std::string& string() const { return *Get<Kind::kString>(); }
  std::vector<Value>& list() const { return *Get<Kind::kList>(); }
  const ir::Function& function() const { return *Get<Kind::kFunction>(); }
  Object& object() const { return *Get<Kind::kObject>(); }
  // Of a tensor or a memref.
  const Dims& shape() const;
  // Of a scalar, a tensor or a memref.
  ElementType element_type() const;

  // These give up this value's share of the storage, so that it can be reused.
  prim::View TakeTensor() &&;
  prim::Value TakePrimitive() &&;  // Of a scalar or a tensor.

  // Such as "a tensor of 2x3xf32", for errors.
  std::string Describe() const;

 private:
  using Held = std::variant<std::monostate, prim::Scalar, std::shared_ptr<prim::View>,
                            std::shared_ptr<const MemRef>, std::shared_ptr<const std::string>,
                            std::shared_ptr<std::vector<Value>>, const ir::Function*,
                            std::shared_ptr<Object>>;

  template <Kind kWanted>
  const std::variant_alternative_t<static_cast<size_t>(kWanted), Held>& Get() const {
    const auto* held = std::get_if<static_cast<size_t>(kWanted)>(&held_);
    if (held == nullptr) FailKind(kWanted);
    return *held;
  }
  [[noreturn]] void FailKind(Kind wanted) const;

  Held held_;
};

using Values = std::vector<Value>;

// Each of `values` is a scalar or a tensor.
prim::Values ToPrimitives(Values values);
Values FromPrimitives(prim::Values values);

}  // namespace runir::lower
