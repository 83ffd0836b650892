#include "src/prim/value.h"

#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "src/prim/scalar_op.h"

namespace runir::prim {

Scalar Scalar::FromBits(ElementType type, uint64_t bits) {
  Scalar scalar;
  scalar.type_ = type;
  scalar.bits_ = bits & WidthMask(type.bits);
  return scalar;
}

Scalar Scalar::Int(ElementType type, int64_t value) {
  return FromBits(type, type.is_float() ? Evaluate(ScalarOp::kSToF, type, kI64, value) : value);
}

Scalar Scalar::Float(ElementType type, double value) {
  const ScalarOp op = type.is_float()      ? ScalarOp::kConvertF
                      : type.is_unsigned() ? ScalarOp::kFToU
                                           : ScalarOp::kFToS;
  return FromBits(type, Evaluate(op, type, kF64, DoubleToBits(kF64, value)));
}

Scalar Scalar::InBody(Builder* builder, ElementType type, int32_t instruction) {
  Scalar scalar = AtRunTime(builder, type, nullptr);
  scalar.bits_ = instruction;
  return scalar;
}

Scalar Scalar::AtRunTime(Builder* builder, ElementType type, std::shared_ptr<Storage> storage) {
  Scalar scalar;
  scalar.type_ = type;
  scalar.builder_ = builder;
  scalar.storage_ = std::move(storage);
  return scalar;
}

Scalar Scalar::WithType(ElementType type) const {
  if (type.signless() != type_.signless()) {
    FailInvalid("expected a value of type {}, but got {}", type.ToString(), type_.ToString());
  }
  Scalar scalar = *this;
  scalar.type_ = type;
  return scalar;
}

int64_t Scalar::AsInt() const {
  if (!known()) FailInternal("a run-time value was used as a constant");
  if (type_.is_float()) return static_cast<int64_t>(Evaluate(ScalarOp::kFToS, kI64, type_, bits_));
  return type_.is_unsigned() ? static_cast<int64_t>(bits_) : SignExtend(bits_, type_.bits);
}

double Scalar::AsDouble() const {
  if (!known()) FailInternal("a run-time value was used as a constant");
  return BitsToDouble(type_, bits_);
}

View View::Of(ConstantPtr constant, Dims shape) {
  const int64_t count = constant->count();
  if (ElementCount(shape) != count) {
    FailInvalid("a constant of {} elements cannot have the shape {}", count, DimsToString(shape));
  }
  const ElementType type = constant->type();
  return {type, std::make_shared<Storage>(count, std::move(constant)),
          Layout::RowMajor(std::move(shape))};
}

}  // namespace runir::prim
