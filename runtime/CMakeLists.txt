runir_component(runtime HOT
  DEPS absl::statusor absl::function_ref absl::flat_hash_map absl::flat_hash_set absl::strings
       absl::cleanup absl::inlined_vector fmt::fmt nlohmann_json::nlohmann_json
       libzip::zip ZLIB::ZLIB Threads::Threads)
