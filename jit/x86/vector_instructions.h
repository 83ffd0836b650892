// The AVX2 and AVX-512 instructions for the ops of a vector program.
#pragma once

#include <cstdint>

#include "jit/vector/program.h"
#include "jit/x86/assembler.h"

namespace runir::jit::vec {

// How an op takes its operands. Those named `m` may be in memory.
enum class Form : uint8_t {
  kBinary,       // to = op(first, m)
  kCommutative,  // The same, with operands that may trade places.
  kUnary,        // to = op(m)
  kInRegister,   // to = op(first)
  kMultiplyAdd,  // to = op(m, m, m), with at most one of them in memory
  kSpecial,      // The emitter has code of its own for it.
};

Form FormOf(Op op);
// How many bytes it reads of `m`, or 0.
int MemoryBytes(const Node& node, const VectorUnit& unit);

// The shortest name for register `number` that covers `bytes` bytes.
Xbyak::Xmm VectorRegister(int number, int bytes);

struct InstructionOperands {
  const Xbyak::Reg& to;  // A mask register, if the op gives a mask.
  Xbyak::Xmm first;
  const Xbyak::Operand& m;
  int order = 0;  // Of a multiply-add: 132, 213 or 231.
};

// For any form but kSpecial.
void Encode(Assembler& a, const VectorUnit& unit, const Node& node, const InstructionOperands& x);

// Reads a power of two of bytes, and clears the rest of the register. May overwrite eax.
void EmitLoad(Assembler& a, const Xbyak::Xmm& to, const Xbyak::RegExp& from, int bytes);

}  // namespace runir::jit::vec
