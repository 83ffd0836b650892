#include "src/interp/row_functions.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"

namespace runir::interp {
namespace {

using enum prim::ScalarOp;

// Serves every op and type. The rest of this file only speeds up the common ones.
void AnyOp(RowOp op, int64_t count, void* out, const void* a, const void* b, const void* c) {
  const int bytes = op.operand.bytes();
  const int first_bytes = op.op == kSelect ? 1 : bytes;
  const int arity = prim::ArityOf(op.op);
  for (int64_t i = 0; i < count; ++i) {
    StoreBits(out, i, op.result.bytes(),
              prim::Evaluate(op.op, op.result, op.operand, LoadBits(a, i, first_bytes),
                             arity > 1 ? LoadBits(b, i, bytes) : 0,
                             arity > 2 ? LoadBits(c, i, bytes) : 0));
  }
}

template <typename Result, typename T, typename F>
void Unary(RowOp, int64_t count, void* __restrict out, const void* a, const void*, const void*) {
  for (int64_t i = 0; i < count; ++i) {
    static_cast<Result*>(out)[i] = static_cast<Result>(F{}(static_cast<const T*>(a)[i]));
  }
}

template <typename Result, typename T, typename F, int kSingleOperand = -1>
void Binary(RowOp, int64_t count, void* __restrict out, const void* a, const void* b, const void*) {
  const T* x = static_cast<const T*>(a);
  const T* y = static_cast<const T*>(b);
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) {
    static_cast<Result*>(out)[i] =
        static_cast<Result>(F{}(x[kSingleOperand == 0 ? 0 : i], y[kSingleOperand == 1 ? 0 : i]));
  }
}

template <typename T>
void Select(RowOp, int64_t count, void* __restrict out, const void* a, const void* b,
            const void* c) {
  for (int64_t i = 0; i < count; ++i) {
    const T if_true = static_cast<const T*>(b)[i];
    const T if_false = static_cast<const T*>(c)[i];
    static_cast<T*>(out)[i] = static_cast<const uint8_t*>(a)[i] ? if_true : if_false;
  }
}

struct Maximum {
  template <typename T>
  T operator()(T a, T b) const {
    return a > b ? a : a < b ? b : a == b && a != 0 ? a : a + b;  // The sum serves zeros and NaN.
  }
};

struct Exp {
  float operator()(float a) const { return std::exp(a); }
};

struct WidenBFloat {
  float operator()(uint16_t a) const { return std::bit_cast<float>(uint32_t{a} << 16); }
};

// To f32, from a narrow float whose infinities and NaNs are encoded as those of f32 are.
template <typename T>
void WidenIeee(RowOp op, int64_t count, void* __restrict out, const void* a, const void*,
               const void*) {
  constexpr FloatFormat kSingle = *FindFloatFormat(kF32);
  const FloatFormat& format = FormatOf(op.operand);
  const int shift = kSingle.fraction_bits - format.fraction_bits;
  const int sign_shift = kSingle.magnitude_bits() - format.magnitude_bits();
  const uint32_t mask = format.magnitude_mask();
  const uint32_t largest = format.largest_bits();
  const float rebias = std::ldexp(1.0f, kSingle.bias - format.bias);  // It serves denormals too.
  for (int64_t i = 0; i < count; ++i) {
    const uint32_t bits = static_cast<const T*>(a)[i];
    const float finite = std::bit_cast<float>((bits & mask) << shift) * rebias;
    const uint32_t special = (bits & mask) > largest ? kSingle.overflow_bits() : 0;
    static_cast<uint32_t*>(out)[i] =
        std::bit_cast<uint32_t>(finite) | special | (bits & ~mask) << sign_shift;
  }
}

template <typename T, int kSingleOperand = -1>
RowFunction FindFloatArithmetic(prim::ScalarOp op) {
  // clang-format off
  switch (op) {
    case kAddF: return Binary<T, T, std::plus<>, kSingleOperand>;
    case kSubF: return Binary<T, T, std::minus<>, kSingleOperand>;
    case kMulF: return Binary<T, T, std::multiplies<>, kSingleOperand>;
    case kDivF: return Binary<T, T, std::divides<>, kSingleOperand>;
    default: return nullptr;
  }
  // clang-format on
}

template <typename T>
RowFunction FindFloatOp(prim::ScalarOp op) {
  // clang-format off
  switch (op) {
    case kNegF: return Unary<T, T, std::negate<>>;
    case kMaximumF: return Binary<T, T, Maximum>;
    case kEqF: return Binary<uint8_t, T, std::equal_to<>>;
    case kLtF: return Binary<uint8_t, T, std::less<>>;
    case kLeF: return Binary<uint8_t, T, std::less_equal<>>;
    default: return FindFloatArithmetic<T>(op);
  }
  // clang-format on
}

// T is unsigned, and is the type that holds an operand.
template <typename T>
RowFunction FindBitsOp(prim::ScalarOp op, int bits) {
  using Promoted = std::common_type_t<T, unsigned>;
  const bool fills_type = bits == 8 * sizeof(T);
  // clang-format off
  switch (op) {
    case kSelect: return Select<T>;
    case kAnd: return Binary<T, T, std::bit_and<>>;
    case kOr: return Binary<T, T, std::bit_or<>>;
    case kXor: return Binary<T, T, std::bit_xor<>>;
    case kEqI: return Binary<uint8_t, T, std::equal_to<>>;
    case kAddI: return fills_type ? Binary<T, T, std::plus<>> : nullptr;
    case kSubI: return fills_type ? Binary<T, T, std::minus<>> : nullptr;
    case kMulI: return fills_type ? Binary<T, T, std::multiplies<Promoted>> : nullptr;
    case kLtS: return fills_type ? Binary<uint8_t, std::make_signed_t<T>, std::less<>> : nullptr;
    default: return nullptr;
  }
  // clang-format on
}

struct TypedFunction {
  RowOp op;
  RowFunction function;
};

constexpr TypedFunction kTypedFunctions[] = {
    {{kExp, kF32, kF32}, Unary<float, float, Exp>},
    {{kConvertF, kF64, kF32}, Unary<double, float, std::identity>},
    {{kConvertF, kF32, kF64}, Unary<float, double, std::identity>},
    {{kConvertF, kF32, kBF16}, Unary<float, uint16_t, WidenBFloat>},
    {{kExtS, kI32, kI8}, Unary<int32_t, int8_t, std::identity>},
    {{kExtU, kI32, kI8}, Unary<int32_t, uint8_t, std::identity>},
    {{kExtS, kI64, kI32}, Unary<int64_t, int32_t, std::identity>},
    {{kTruncI, kI32, kI64}, Unary<uint32_t, uint64_t, std::identity>},
};

// Calls `f` with a zero of the unsigned type of that size.
template <typename F>
auto WithBitsType(int bytes, F f) {
  return bytes == 4   ? f(uint32_t{})
         : bytes == 8 ? f(uint64_t{})
         : bytes == 1 ? f(uint8_t{})
                      : f(uint16_t{});
}

}  // namespace

RowFunction FindRowFunction(RowOp op) {
  for (const auto& [typed, function] : kTypedFunctions) {
    if (typed.op == op.op && typed.result == op.result && typed.operand == op.operand) {
      return function;
    }
  }
  if (op.op == kConvertF && op.result == kF32 && IsNarrowFloat(op.operand) &&
      FormatOf(op.operand).has_infinity()) {
    return op.operand.bytes() == 1 ? WidenIeee<uint8_t> : WidenIeee<uint16_t>;
  }
  RowFunction function = WithBitsType(
      op.operand.bytes(), [&]<typename T>(T) { return FindBitsOp<T>(op.op, op.operand.bits); });
  if (function == nullptr && op.operand == kF32) function = FindFloatOp<float>(op.op);
  if (function == nullptr && op.operand == kF64) function = FindFloatOp<double>(op.op);
  return function ? function : AnyOp;
}

RowFunction FindRowFunction(RowOp op, int single_operand) {
  const auto find = [&]<typename T>(T) {
    return single_operand == 0 ? FindFloatArithmetic<T, 0>(op.op)
                               : FindFloatArithmetic<T, 1>(op.op);
  };
  return op.operand == kF32 ? find(0.0f) : op.operand == kF64 ? find(0.0) : nullptr;
}

void CopyRow(int bytes, int64_t count, void* to, int64_t to_stride, const void* from,
             int64_t from_stride) {
  if (to_stride == 1 && from_stride == 1) {
    std::memcpy(to, from, count * bytes);
    return;
  }
  WithBitsType(bytes, [&]<typename T>(T) {
    T* __restrict out = static_cast<T*>(to);
    const T* in = static_cast<const T*>(from);
    if (to_stride == 1 && from_stride == 0) {
      for (int64_t i = 0; i < count; ++i) out[i] = *in;
    } else {
      for (int64_t i = 0; i < count; ++i) out[i * to_stride] = in[i * from_stride];
    }
  });
}

}  // namespace runir::interp
