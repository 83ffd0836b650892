// The instructions of a vector program.
#pragma once

#include <cstdint>

namespace runir::jit::vec {

// How an instruction takes its operands. Those named `m` may be in memory.
enum class Form : uint8_t {
  kBinary,         // y = op(y, m)
  kCommutative,    // The same, with operands that may trade places.
  kBinaryImm,      // y = op(y, m, imm)
  kUnary,          // y = op(m)
  kUnaryImm,       // y = op(m, imm)
  kShift,          // y = op(y, imm)
  kWiden,          // y = op(the low bytes of m)
  kNarrow,         // The low half of y = op(y)
  kNarrowImm,      // The low half of y = op(y, imm)
  kInsertHalf,     // y = op(y, the low half of m, imm)
  kBlend,          // y = op(y, m, y)
  kMultiplyAddPs,  // y = op(m, m, m), with at most one of them in memory
  kMultiplyAddPd,
  kSpecial,
};

constexpr bool IsMultiplyAdd(Form form) {
  return form == Form::kMultiplyAddPs || form == Form::kMultiplyAddPd;
}

// Name, mnemonic, form, and the bytes read from an operand in memory. Floats do not commute: of two
// NaNs the first is the result, which must not depend on what happens to be in a register.
#define RUNIR_MACHINE_OPS(X)                      \
  X(kAddPs, vaddps, kBinary, 32)                  \
  X(kAddPd, vaddpd, kBinary, 32)                  \
  X(kSubPs, vsubps, kBinary, 32)                  \
  X(kSubPd, vsubpd, kBinary, 32)                  \
  X(kMulPs, vmulps, kBinary, 32)                  \
  X(kMulPd, vmulpd, kBinary, 32)                  \
  X(kDivPs, vdivps, kBinary, 32)                  \
  X(kDivPd, vdivpd, kBinary, 32)                  \
  X(kMaxPs, vmaxps, kBinary, 32)                  \
  X(kMaxPd, vmaxpd, kBinary, 32)                  \
  X(kMinPs, vminps, kBinary, 32)                  \
  X(kMinPd, vminpd, kBinary, 32)                  \
  X(kSqrtPs, vsqrtps, kUnary, 32)                 \
  X(kSqrtPd, vsqrtpd, kUnary, 32)                 \
  X(kRoundPs, vroundps, kUnaryImm, 32)            \
  X(kRoundPd, vroundpd, kUnaryImm, 32)            \
  X(kComparePs, vcmpps, kBinaryImm, 32)           \
  X(kComparePd, vcmppd, kBinaryImm, 32)           \
  X(kFmaPs, vfmadd, kMultiplyAddPs, 32)           \
  X(kFmaPd, vfmadd, kMultiplyAddPd, 32)           \
  X(kFmsPs, vfmsub, kMultiplyAddPs, 32)           \
  X(kFmsPd, vfmsub, kMultiplyAddPd, 32)           \
  X(kFnmaPs, vfnmadd, kMultiplyAddPs, 32)         \
  X(kFnmaPd, vfnmadd, kMultiplyAddPd, 32)         \
  X(kAnd, vandps, kCommutative, 32)               \
  X(kAndNot, vandnps, kBinary, 32)                \
  X(kOr, vorps, kCommutative, 32)                 \
  X(kXor, vxorps, kCommutative, 32)               \
  X(kAdd8, vpaddb, kCommutative, 32)              \
  X(kAdd32, vpaddd, kCommutative, 32)             \
  X(kAdd64, vpaddq, kCommutative, 32)             \
  X(kSub32, vpsubd, kBinary, 32)                  \
  X(kSub64, vpsubq, kBinary, 32)                  \
  X(kMul32, vpmulld, kCommutative, 32)            \
  X(kMulEven32, vpmuludq, kCommutative, 32)       \
  X(kDotBytePairs, vpmaddubsw, kBinary, 32)       \
  X(kDotWordPairs, vpmaddwd, kCommutative, 32)    \
  X(kSumByteDistances, vpsadbw, kCommutative, 32) \
  X(kMaxS32, vpmaxsd, kCommutative, 32)           \
  X(kMaxU32, vpmaxud, kCommutative, 32)           \
  X(kMinS32, vpminsd, kCommutative, 32)           \
  X(kMinU32, vpminud, kCommutative, 32)           \
  X(kEqual32, vpcmpeqd, kCommutative, 32)         \
  X(kEqual64, vpcmpeqq, kCommutative, 32)         \
  X(kGreater32, vpcmpgtd, kBinary, 32)            \
  X(kGreater64, vpcmpgtq, kBinary, 32)            \
  X(kShl32, vpslld, kShift, 0)                    \
  X(kShl64, vpsllq, kShift, 0)                    \
  X(kShrU32, vpsrld, kShift, 0)                   \
  X(kShrU64, vpsrlq, kShift, 0)                   \
  X(kShrS32, vpsrad, kShift, 0)                   \
  X(kShlEach32, vpsllvd, kBinary, 32)             \
  X(kShlEach64, vpsllvq, kBinary, 32)             \
  X(kShrUEach32, vpsrlvd, kBinary, 32)            \
  X(kShrUEach64, vpsrlvq, kBinary, 32)            \
  X(kShrSEach32, vpsravd, kBinary, 32)            \
  X(kI32ToF32, vcvtdq2ps, kUnary, 32)             \
  X(kF32ToI32, vcvttps2dq, kUnary, 32)            \
  X(kI32ToF64, vcvtdq2pd, kWiden, 16)             \
  X(kF32ToF64, vcvtps2pd, kWiden, 16)             \
  X(kF64ToF32, vcvtpd2ps, kNarrow, 0)             \
  X(kF16ToF32, vcvtph2ps, kWiden, 16)             \
  X(kF32ToF16, vcvtps2ph, kNarrowImm, 0)          \
  X(kU8To32, vpmovzxbd, kWiden, 8)                \
  X(kS8To32, vpmovsxbd, kWiden, 8)                \
  X(kU16To32, vpmovzxwd, kWiden, 16)              \
  X(kS16To32, vpmovsxwd, kWiden, 16)              \
  X(kU32To64, vpmovzxdq, kWiden, 16)              \
  X(kS32To64, vpmovsxdq, kWiden, 16)              \
  X(kPack32To16, vpackusdw, kBinary, 32)          \
  X(kPack16To8, vpackuswb, kBinary, 32)           \
  X(kBroadcast8, vpbroadcastb, kWiden, 1)         \
  X(kBroadcast16, vpbroadcastw, kWiden, 2)        \
  X(kBroadcast32, vbroadcastss, kWiden, 4)        \
  X(kBroadcast64, vbroadcastsd, kWiden, 8)        \
  X(kExtractHalf, vextractf128, kNarrowImm, 0)    \
  X(kInsertHalf, vinsertf128, kInsertHalf, 16)    \
  X(kPermuteHalves, vperm2f128, kBinaryImm, 32)   \
  X(kPermute64, vpermq, kUnaryImm, 32)            \
  X(kShuffle32, vpshufd, kUnaryImm, 32)           \
  X(kShufflePair, vshufps, kBinaryImm, 32)        \
  X(kShuffleBytes, vpshufb, kBinary, 32)          \
  X(kBlendFixed, vblendps, kBinaryImm, 32)        \
  X(kBlend, vblendvps, kBlend, 32)

enum class Op : uint8_t {
#define RUNIR_X(name, mnemonic, form, bytes) name,
  RUNIR_MACHINE_OPS(RUNIR_X)
#undef RUNIR_X
      kConstant,  // Entry `payload` of the pool.
  kCursor,        // The value of a cursor, in the low 64 bits.
  kCopy,
  kCarried,   // Defined by a loop: see Loop::Carried.
  kLoad,      // `bytes` bytes, followed by zeros.
  kLoadLane,  // The low half of operand 0, with its `imm`-th group of `bytes` bytes replaced.
  kStore,     // Writes the `imm`-th group of `bytes` bytes of operand 0.
  kPrefetch,
  // Returns the status `payload` if the 64-bit mask operand 0 is set in one of the lanes `imm`,
  // with that lane of operand 1 as the offending value.
  kFailIf,
  // Operand 2, except where the mask operand 3 is set: there, the ScalarCall `payload` of operands
  // 0 and 1. Lanes have `bytes` bytes.
  kCallWhere,
  kLoopBegin,  // Of loop number `payload`.
  kLoopEnd,
};

struct OpTraits {
  Form form = Form::kSpecial;
  uint8_t memory_bytes = 0;
};

inline constexpr OpTraits kOpTraits[] = {
#define RUNIR_X(name, mnemonic, form, bytes) {Form::form, bytes},
    RUNIR_MACHINE_OPS(RUNIR_X)
#undef RUNIR_X
};

constexpr OpTraits TraitsOf(Op op) {
  return op < Op::kConstant ? kOpTraits[static_cast<int>(op)] : OpTraits{};
}

// Such an instruction has no value, and is never dead code.
constexpr bool HasEffect(Op op) {
  return op == Op::kStore || op == Op::kPrefetch || op == Op::kFailIf || op >= Op::kLoopBegin;
}

}  // namespace runir::jit::vec
