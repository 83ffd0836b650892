runir_component(parser HOT
  DEPS runir_ir absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::strings)
# Merging the inlined vectors' identical functions sets off false alarms about array bounds.
target_compile_options(runir_parser PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-icf>)

file(GLOB syntaxes syntax/*.cc)
# These only call into the rest, and build in half the time so.
set_source_files_properties(${syntaxes} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
