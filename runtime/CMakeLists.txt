runir_component(runtime HOT
  SOURCES
    constant.cc
    convert.cc
    dims.cc
    element_bits.cc
    element_type.cc
    error.cc
    file.cc
    file_kind.cc
    float_scan.cc
    memory.cc
    memory_limit.cc
    npy.cc
    random.cc
    safetensors.cc
    suggest.cc
    tensor.cc
    tensor_text.cc
    thread_pool.cc
    zip.cc
  DEPS absl::statusor absl::function_ref absl::flat_hash_map absl::flat_hash_set absl::strings
       absl::cleanup fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB Threads::Threads)
