#include "jit/x86/vector_instructions.h"

#include <algorithm>
#include <array>

#include "runtime/error.h"

namespace runir::jit::vec {
namespace {

using Xbyak::Opmask;
using Xbyak::Xmm;
using Xbyak::Ymm;
using Xbyak::Zmm;

// The ops that are one instruction, with the same name at both widths. The last column is how many
// times wider the result is than `m`.
#define RUNIR_PLAIN_OPS(X)                   \
  X(kAddF32, vaddps, kBinary, 1)             \
  X(kAddF64, vaddpd, kBinary, 1)             \
  X(kSubF32, vsubps, kBinary, 1)             \
  X(kSubF64, vsubpd, kBinary, 1)             \
  X(kMulF32, vmulps, kBinary, 1)             \
  X(kMulF64, vmulpd, kBinary, 1)             \
  X(kDivF32, vdivps, kBinary, 1)             \
  X(kDivF64, vdivpd, kBinary, 1)             \
  X(kPickGreaterF32, vmaxps, kBinary, 1)     \
  X(kPickGreaterF64, vmaxpd, kBinary, 1)     \
  X(kPickLessF32, vminps, kBinary, 1)        \
  X(kPickLessF64, vminpd, kBinary, 1)        \
  X(kSqrtF32, vsqrtps, kUnary, 1)            \
  X(kSqrtF64, vsqrtpd, kUnary, 1)            \
  X(kAnd, vandps, kCommutative, 1)           \
  X(kAndNot, vandnps, kBinary, 1)            \
  X(kOr, vorps, kCommutative, 1)             \
  X(kXor, vxorps, kCommutative, 1)           \
  X(kAdd32, vpaddd, kCommutative, 1)         \
  X(kAdd64, vpaddq, kCommutative, 1)         \
  X(kSub32, vpsubd, kBinary, 1)              \
  X(kSub64, vpsubq, kBinary, 1)              \
  X(kMul32, vpmulld, kCommutative, 1)        \
  X(kMulLowWords, vpmuludq, kCommutative, 1) \
  X(kMaxS32, vpmaxsd, kCommutative, 1)       \
  X(kMaxU32, vpmaxud, kCommutative, 1)       \
  X(kMinS32, vpminsd, kCommutative, 1)       \
  X(kMinU32, vpminud, kCommutative, 1)       \
  X(kShl32, vpslld, kInRegister, 1)          \
  X(kShl64, vpsllq, kInRegister, 1)          \
  X(kShrU32, vpsrld, kInRegister, 1)         \
  X(kShrU64, vpsrlq, kInRegister, 1)         \
  X(kShrS32, vpsrad, kInRegister, 1)         \
  X(kShlEach32, vpsllvd, kBinary, 1)         \
  X(kShlEach64, vpsllvq, kBinary, 1)         \
  X(kShrUEach32, vpsrlvd, kBinary, 1)        \
  X(kShrUEach64, vpsrlvq, kBinary, 1)        \
  X(kShrSEach32, vpsravd, kBinary, 1)        \
  X(kLookUpBytes, vpshufb, kBinary, 1)       \
  X(kI32ToF32, vcvtdq2ps, kUnary, 1)         \
  X(kF32ToI32, vcvttps2dq, kUnary, 1)        \
  X(kI32ToF64, vcvtdq2pd, kUnary, 2)         \
  X(kF32ToF64, vcvtps2pd, kUnary, 2)         \
  X(kF16ToF32, vcvtph2ps, kUnary, 2)         \
  X(kU8To32, vpmovzxbd, kUnary, 4)           \
  X(kS8To32, vpmovsxbd, kUnary, 4)           \
  X(kU16To32, vpmovzxwd, kUnary, 2)          \
  X(kS16To32, vpmovsxwd, kUnary, 2)          \
  X(kU32To64, vpmovzxdq, kUnary, 2)          \
  X(kS32To64, vpmovsxdq, kUnary, 2)

#define RUNIR_MULTIPLY_ADDS(X) \
  X(kFmaF32, vfmadd, ps)       \
  X(kFmaF64, vfmadd, pd)       \
  X(kFmsF32, vfmsub, ps)       \
  X(kFmsF64, vfmsub, pd)       \
  X(kFnmaF32, vfnmadd, ps)     \
  X(kFnmaF64, vfnmadd, pd)

struct OpTraits {
  Form form;
  int widening = 1;
};

OpTraits TraitsOf(Op op) {
  switch (op) {
#define RUNIR_X(name, mnemonic, form, widening) \
  case Op::name:                                \
    return {Form::form, widening};
    RUNIR_PLAIN_OPS(RUNIR_X)
#undef RUNIR_X
#define RUNIR_X(name, stem, type) case Op::name:
    RUNIR_MULTIPLY_ADDS(RUNIR_X)
#undef RUNIR_X
    return {Form::kMultiplyAdd};
    case Op::kRoundF32:
    case Op::kRoundF64:
    case Op::kBroadcast:
      return {Form::kUnary};
    case Op::kF64ToF32:
    case Op::kF32ToF16:
    case Op::kU32To8:
    case Op::kU32To16:
    case Op::kExtractPart:
      return {Form::kInRegister};
    case Op::kLookUpWords:
    case Op::kInsertPart:
    case Op::kCompareF32:
    case Op::kCompareF64:
    case Op::kGreater32:
    case Op::kGreater64:
      return {Form::kBinary};
    case Op::kEqual32:
    case Op::kEqual64:
      return {Form::kCommutative};
    default:
      return {Form::kSpecial};
  }
}

// `Result` is a mask register or a vector register.
template <typename Result>
void EncodeComparison(Assembler& a, const Node& node, const Result& to,
                      const InstructionOperands& x) {
  // For each Comparison, the predicate that raises nothing for a quiet NaN.
  constexpr std::array<uint8_t, 4> kPredicates = {0x00, 0x11, 0x12, 0x03};
  // clang-format off
  switch (node.op) {
    case Op::kCompareF32: return a.vcmpps(to, x.first, x.m, kPredicates[node.imm]);
    case Op::kCompareF64: return a.vcmppd(to, x.first, x.m, kPredicates[node.imm]);
    case Op::kEqual32:    return a.vpcmpeqd(to, x.first, x.m);
    case Op::kEqual64:    return a.vpcmpeqq(to, x.first, x.m);
    case Op::kGreater32:  return a.vpcmpgtd(to, x.first, x.m);
    default:              return a.vpcmpgtq(to, x.first, x.m);
  }
  // clang-format on
}

void EncodeBroadcast(Assembler& a, int bytes, const Xmm& to, const Xbyak::Operand& from) {
  // clang-format off
  switch (bytes) {
    case 1:  return a.vpbroadcastb(to, from);
    case 2:  return a.vpbroadcastw(to, from);
    case 4:  return a.vbroadcastss(to, from);
    default: return a.vbroadcastsd(to.isZMM() ? Zmm(to.getIdx()) : Ymm(to.getIdx()), from);
  }
  // clang-format on
}

// The immediate of a rounding: its direction, and a bit that keeps it from raising "inexact".
uint8_t RoundingControl(const Node& node) { return node.imm | 8; }

void EncodeForNarrowUnit(Assembler& a, const Node& node, const InstructionOperands& x) {
  const Ymm to(x.to.getIdx());
  const Ymm first(x.first.getIdx());
  const Xmm low(to.getIdx());
  switch (node.op) {
    case Op::kRoundF32:
      return a.vroundps(to, x.m, RoundingControl(node));
    case Op::kRoundF64:
      return a.vroundpd(to, x.m, RoundingControl(node));
    case Op::kU32To8:
    case Op::kU32To16:
      a.vpackusdw(to, first, first);
      a.vpermq(to, to, 0b10'00);
      if (node.op == Op::kU32To8) a.vpackuswb(low, low, low);
      return;
    case Op::kLookUpWords:
      return a.vpermps(to, first, x.m);
    case Op::kExtractPart:
      return a.vextractf128(low, first, node.imm);
    case Op::kInsertPart:
      return a.vinsertf128(to, first, x.m, node.imm);
    default:
      return EncodeComparison(a, node, to, x);
  }
}

void EncodeForWideUnit(Assembler& a, const Node& node, const InstructionOperands& x) {
  const int number = x.to.getIdx();
  const Zmm first(x.first.getIdx());
  switch (node.op) {
    case Op::kRoundF32:
      return a.vrndscaleps(Zmm(number), x.m, RoundingControl(node));
    case Op::kRoundF64:
      return a.vrndscalepd(Zmm(number), x.m, RoundingControl(node));
    case Op::kLookUpWords:
      return a.vpermps(Zmm(number), first, x.m);
    case Op::kU32To8:
      return a.vpmovdb(Xmm(number), first);
    case Op::kU32To16:
      return a.vpmovdw(Ymm(number), first);
    case Op::kExtractPart:
      if (node.bytes == kBlockBytes) return a.vextractf32x4(Xmm(number), first, node.imm);
      return a.vextractf64x4(Ymm(number), first, node.imm);
    case Op::kInsertPart:
      if (node.bytes == kBlockBytes) return a.vinsertf32x4(Zmm(number), first, x.m, node.imm);
      return a.vinsertf64x4(Zmm(number), first, x.m, node.imm);
    default:
      return EncodeComparison(a, node, Opmask(number), x);
  }
}

}  // namespace

Form FormOf(Op op) { return TraitsOf(op).form; }

int MemoryBytes(const Node& node, const VectorUnit& unit) {
  const OpTraits traits = TraitsOf(node.op);
  if (traits.form == Form::kInRegister || traits.form == Form::kSpecial) return 0;
  const bool reads_part = node.op == Op::kBroadcast || node.op == Op::kInsertPart;
  return reads_part ? node.bytes : unit.bytes() / traits.widening;
}

Xmm VectorRegister(int number, int bytes) {
  return Xmm(bytes > 32 ? Xmm::ZMM : bytes > 16 ? Xmm::YMM : Xmm::XMM, number);
}

#define RUNIR_ENCODE_kBinary(mnemonic) a.mnemonic(to, x.first, x.m)
#define RUNIR_ENCODE_kCommutative(mnemonic) a.mnemonic(to, x.first, x.m)
#define RUNIR_ENCODE_kUnary(mnemonic) a.mnemonic(to, x.m)
#define RUNIR_ENCODE_kInRegister(mnemonic) a.mnemonic(to, x.first, node.imm)

void Encode(Assembler& a, const VectorUnit& unit, const Node& node, const InstructionOperands& x) {
  constexpr uint8_t kToNearestEven = 0;
  const Xmm to = VectorRegister(x.to.getIdx(), unit.bytes());
  const Xmm half = VectorRegister(x.to.getIdx(), unit.bytes() / 2);
  switch (node.op) {
#define RUNIR_X(name, mnemonic, form, widening) \
  case Op::name:                                \
    return RUNIR_ENCODE_##form(mnemonic);
    RUNIR_PLAIN_OPS(RUNIR_X)
#undef RUNIR_X
#define RUNIR_X(name, stem, type)                                 \
  case Op::name:                                                  \
    return x.order == 132   ? a.stem##132##type(to, x.first, x.m) \
           : x.order == 213 ? a.stem##213##type(to, x.first, x.m) \
                            : a.stem##231##type(to, x.first, x.m);
    RUNIR_MULTIPLY_ADDS(RUNIR_X)
#undef RUNIR_X
    case Op::kF64ToF32:
      return a.vcvtpd2ps(half, x.first);
    case Op::kF32ToF16:
      return a.vcvtps2ph(half, x.first, kToNearestEven);
    case Op::kBroadcast:
      return EncodeBroadcast(a, node.bytes, to, x.m);
    default:
      return unit.has_masks() ? EncodeForWideUnit(a, node, x) : EncodeForNarrowUnit(a, node, x);
  }
}

void EmitLoad(Assembler& a, const Xmm& to, const Xbyak::RegExp& from, int bytes) {
  const Xmm part = VectorRegister(to.getIdx(), bytes);
  if (bytes >= kBlockBytes) return a.vmovups(part, a.ptr[from]);
  if (bytes == 8) return a.vmovq(part, a.ptr[from]);
  if (bytes == 4) return a.vmovd(part, a.ptr[from]);
  a.movzx(a.eax, bytes == 2 ? a.word[from] : a.byte[from]);
  a.vmovd(part, a.eax);
}

}  // namespace runir::jit::vec
