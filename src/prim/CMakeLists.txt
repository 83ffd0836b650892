runir_component(prim HOT
  SOURCES
    backend.cc
    body.cc
    body_builder.cc
    builder.cc
    builder_control.cc
    builder_nest.cc
    layout.cc
    range.cc
    scalar_math.cc
    scalar_op.cc
    tensor_ops.cc
    value.cc
  DEPS runir_runtime)
