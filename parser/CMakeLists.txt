runir_component(parser HOT
  SOURCES
    affine.cc
    attributes.cc
    constants.cc
    elements.cc
    hex.cc
    lexer.cc
    types.cc
  DEPS runir_ir absl::flat_hash_map absl::inlined_vector absl::strings)
add_subdirectory(find)
