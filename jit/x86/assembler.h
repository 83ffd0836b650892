#pragma once

#include <xbyak/xbyak.h>

#include "jit/code.h"

namespace runir::jit {

// Assembles into ordinary memory, which grows as needed. Use no absolute address of a label.
class Assembler : public Xbyak::CodeGenerator {
 public:
  Assembler();

  Code Finish();
};

}  // namespace runir::jit
