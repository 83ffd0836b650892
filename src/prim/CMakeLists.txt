runir_component(prim HOT
  DEPS runir_runtime)
