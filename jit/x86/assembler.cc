#include "jit/x86/assembler.h"

namespace runir::jit {
namespace {

// Keeps xbyak from making its buffer executable.
struct HeapAllocator : Xbyak::Allocator {
  bool useProtect() const override { return false; }
};

HeapAllocator stateless_allocator;

}  // namespace

Assembler::Assembler() : CodeGenerator(size_t{16} << 10, Xbyak::AutoGrow, &stateless_allocator) {
  setDefaultJmpNEAR(true);
}

Code Assembler::Finish() {
  ready(PROTECT_RE);
  return Code({getCode(), getSize()});
}

}  // namespace runir::jit
