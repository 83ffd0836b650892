runir_component(runtime HOT
  SOURCES
    constant.cc
    dims.cc
    element_bits.cc
    element_type.cc
    error.cc
    memory.cc
    tensor.cc
    thread_pool.cc
  DEPS absl::statusor absl::function_ref absl::flat_hash_map absl::flat_hash_set absl::strings
       fmt::fmt Threads::Threads)
