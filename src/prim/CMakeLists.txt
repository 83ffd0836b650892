runir_component(prim HOT
  SOURCES
    body.cc
  DEPS runir_runtime)
