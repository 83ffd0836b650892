runir_component(jit
  SOURCES
    assembler.cc
    code.cc
  DEPS runir_prim xbyak::xbyak)
