#pragma once

#include <xbyak/xbyak.h>

#include "jit/code.h"

namespace runir::jit {

// Assembles into ordinary memory, which grows as needed. Use no absolute address of a label.
class Assembler : public Xbyak::CodeGenerator {
 public:
  Assembler();

  // Pads with instructions that do nothing.
  void Align(size_t bytes) { nop(-getSize() % bytes); }

  Code Finish();
};

}  // namespace runir::jit
