// The values that primitives take and give. All are immutable handles, cheap to copy.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "runir/element_type.h"
#include "runtime/constant.h"
#include "src/prim/layout.h"

namespace runir::prim {

class Builder;

// Flat storage for a tensor, or one run-time scalar. Each backend derives its own kind. A backend
// may rely on the reference count to learn that a value is dead, so do not keep needless copies.
class Storage {
 public:
  explicit Storage(int64_t count, ConstantPtr constant = nullptr)
      : count_(count), constant_(std::move(constant)) {}
  virtual ~Storage() = default;

  int64_t count() const { return count_; }
  // If set, this is a plain Storage, which every backend accepts.
  const ConstantPtr& constant() const { return constant_; }

 private:
  int64_t count_;
  ConstantPtr constant_;
};

// One element: known now, or computed in the body of the nest being built, or computed at run time.
// Primitives ignore the sign in its type; the helpers of scalar_math.h choose ops by it.
class Scalar {
 public:
  // A known index of 0.
  Scalar() = default;

  static Scalar FromBits(ElementType type, uint64_t bits);
  // Each converts the value to any type: wrapping, rounding to nearest, or as kFToS does.
  static Scalar Int(ElementType type, int64_t value);
  static Scalar Float(ElementType type, double value);
  static Scalar Index(int64_t value) { return FromBits(kIndex, value); }
  static Scalar Bool(bool value) { return FromBits(kI1, value); }

  // For the builder and the backends.
  static Scalar InBody(Builder* builder, ElementType type, int32_t instruction);
  static Scalar AtRunTime(Builder* builder, ElementType type, std::shared_ptr<Storage> storage);

  ElementType type() const { return type_; }
  // The same bits under another type with the same signless type.
  Scalar WithType(ElementType type) const;

  bool known() const { return builder_ == nullptr; }
  // These three need a known value: see Builder::Read. AsInt extends by the type's sign.
  uint64_t bits() const { return bits_; }
  int64_t AsInt() const;
  double AsDouble() const;

  Builder* builder() const { return builder_; }
  bool in_body() const { return !known() && storage_ == nullptr; }
  int32_t instruction() const { return static_cast<int32_t>(bits_); }
  const std::shared_ptr<Storage>& storage() const { return storage_; }

 private:
  ElementType type_ = kIndex;
  uint64_t bits_ = 0;
  Builder* builder_ = nullptr;
  std::shared_ptr<Storage> storage_;
};

// A strided view of storage. Its shape is always known.
struct View {
  ElementType type;  // As wide as the storage's elements, and of the same family.
  std::shared_ptr<Storage> storage;
  Layout layout;
  Scalar shift;  // An index added to layout.offset: a known zero, or a run-time scalar.

  static View Of(ConstantPtr constant, Dims shape);

  const Dims& shape() const { return layout.shape; }
  int rank() const { return layout.rank(); }
  int64_t count() const { return layout.count(); }

  // Another view of the same storage, such as x.With(x.layout.Permute(order)).
  View With(Layout other) const { return {type, storage, std::move(other), shift}; }
};

using Value = std::variant<Scalar, View>;
using Values = std::vector<Value>;

}  // namespace runir::prim
