runir_component(plan
  DEPS runir_interp runir_jit absl::cleanup absl::flat_hash_map absl::flat_hash_set
    absl::inlined_vector)
