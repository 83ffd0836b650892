// The instructions of a vector program. They mean the same at any width, and on any CPU.
#pragma once

#include <cstdint>

namespace runir::jit::vec {

// A *condition* has a truth value for each lane. It is a *mask*, in a mask register, if the unit
// has those, and otherwise a vector whose lanes are all ones or all zeros.
enum class Op : uint8_t {
  // Floats. Of two NaNs the first is the result, so none of these commutes.
  kAddF32,
  kAddF64,
  kSubF32,
  kSubF64,
  kMulF32,
  kMulF64,
  kDivF32,
  kDivF64,
  kPickGreaterF32,  // a > b ? a : b
  kPickGreaterF64,
  kPickLessF32,  // a < b ? a : b
  kPickLessF64,
  kSqrtF32,
  kSqrtF64,
  kRoundF32,  // To a whole number, with the Rounding `imm`.
  kRoundF64,
  kFmaF32,  // a * b + c
  kFmaF64,
  kFmsF32,  // a * b - c
  kFmsF64,
  kFnmaF32,  // c - a * b
  kFnmaF64,

  // Bits and integers.
  kAnd,
  kAndNot,  // ~a & b
  kOr,
  kXor,
  kAdd32,
  kAdd64,
  kSub32,
  kSub64,
  kMul32,
  kMulLowWords,  // The 64-bit product of the unsigned low halves of 64-bit lanes.
  kMaxS32,
  kMaxU32,
  kMinS32,
  kMinU32,
  kShl32,  // By `imm`.
  kShl64,
  kShrU32,
  kShrU64,
  kShrS32,
  kShlEach32,  // By operand 1. A count of the width or more shifts every bit out.
  kShlEach64,
  kShrUEach32,
  kShrUEach64,
  kShrSEach32,
  kLookUpBytes,  // Each byte of operand 1, which is below 16, picks from its block of operand 0.
  kLookUpWords,  // The low bits of each 32-bit lane of operand 0 pick a lane of operand 1.

  // Conversions. Those that widen read the start of their operand, and those that narrow fill the
  // start of their result.
  kI32ToF32,
  kF32ToI32,  // Truncates. NaN and whatever is out of range give the least i32.
  kI32ToF64,
  kF32ToF64,
  kF64ToF32,
  kF16ToF32,
  kF32ToF16,
  kU8To32,
  kS8To32,
  kU16To32,
  kS16To32,
  kU32To64,
  kS32To64,
  kU32To8,  // Of values that fit.
  kU32To16,

  // Moves between lanes. A vector is cut into parts of `bytes` bytes.
  kBroadcast,    // Part 0, in every part.
  kExtractPart,  // Part `imm`, at the start. It is a block or half of the vector.
  kInsertPart,   // Operand 0, with part `imm` replaced by the start of operand 1.
  kShuffle,      // See Shuffle in vec.h. Entry `payload` of the pool has the sources.
  kSelect,       // Operand 1 where the condition operand 2 holds, and elsewhere operand 0.
  kMaskToLanes,  // Gives lanes of all ones or all zeros.

  // These give conditions.
  kCompareF32,  // With the Comparison `imm`.
  kCompareF64,
  kEqual32,
  kEqual64,
  kGreater32,
  kGreater64,

  // These give masks, and are only for units that have them.
  kLanesToMask,
  kMaskAnd,
  kMaskAndNot,
  kMaskOr,
  kMaskXor,
  kMaskNot,
  kMaskJoin,      // The mask for 32-bit lanes from two for 64-bit lanes.
  kMaskHighHalf,  // The second of those two again. The whole can stand for the first.
  kMaskConstant,  // The first word of entry `payload` of the pool.

  kConstant,  // Entry `payload` of the pool.
  kArgument,  // See Program::arguments.
  kCursor,    // The value of a cursor, in the low 64 bits.
  kCopy,
  kCarried,      // Defined by a loop: see Loop::Carried.
  kLoad,         // `bytes` bytes, which is a power of two, followed by zeros.
  kLoadLane,     // The first block of operand 0, with its `imm`-th group of `bytes` bytes replaced.
  kLoadMasked,   // The elements of `bytes` bytes that the mask operand 1 has, and zeros elsewhere.
  kStore,        // Writes the `imm`-th group of `bytes` bytes of operand 0, from its first block.
  kStoreMasked,  // Writes those of operand 0's elements of `bytes` bytes that the mask operand 1
                 // has.
  kPrefetch,
  // Returns the status `payload` if the condition operand 0 holds in one of the 64-bit lanes `imm`,
  // with that lane of operand 1 as the offending value.
  kFailIf,
  // Operand 2, except where the condition operand 3 holds: there, the ScalarCall `payload` of
  // operands 0 and 1. Lanes have `bytes` bytes.
  kCallWhere,
  kLoopBegin,  // Of loop number `payload`.
  kLoopEnd,
};

// Vectors consist of blocks, and moves within a block are the cheap ones.
inline constexpr int kBlockBytes = 16;

enum class Rounding : uint8_t { kNearestEven, kDown, kUp, kTowardZero };
enum class Comparison : uint8_t { kEqual, kLess, kLessOrEqual, kUnordered };

constexpr bool GivesCondition(Op op) { return op >= Op::kCompareF32 && op <= Op::kMaskConstant; }
constexpr bool IsConstant(Op op) { return op == Op::kConstant || op == Op::kMaskConstant; }
constexpr bool IsStore(Op op) { return op == Op::kStore || op == Op::kStoreMasked; }

// Such an instruction has no value, and is never dead code.
constexpr bool HasEffect(Op op) {
  return IsStore(op) || op == Op::kPrefetch || op == Op::kFailIf || op >= Op::kLoopBegin;
}

}  // namespace runir::jit::vec
