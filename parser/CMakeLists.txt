runir_component(parser HOT
  DEPS runir_ir absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::strings)

