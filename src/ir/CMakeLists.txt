runir_component(ir
  DEPS runir_runtime absl::cleanup)
