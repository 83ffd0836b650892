runir_component(jit
  DEPS runir_prim xbyak::xbyak)
