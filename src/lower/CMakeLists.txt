runir_component(lower
  DEPS runir_ir runir_prim absl::cleanup absl::flat_hash_map absl::flat_hash_set)
