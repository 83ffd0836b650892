runir_component(parser HOT
  SOURCES
    affine.cc
    atomic_kinds.cc
    attributes.cc
    constants.cc
    elements.cc
    fragment.cc
    guess.cc
    hex.cc
    lexer.cc
    line_kinds.cc
    op_draft.cc
    op_parser.cc
    parse.cc
    phrases.cc
    types.cc
    value_names.cc
  DEPS runir_ir absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::strings)
# Merging the inlined vectors' identical functions sets off false alarms about array bounds.
target_compile_options(runir_parser PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-icf>)

set(syntaxes
  syntax/affine.cc
  syntax/arith.cc
  syntax/common.cc
  syntax/flow.cc
  syntax/func.cc
  syntax/globals.cc
  syntax/heir.cc
  syntax/iree.cc
  syntax/linalg.cc
  syntax/memref.cc
  syntax/scf.cc
  syntax/table.cc
  syntax/tensor.cc
  syntax/torch.cc
  syntax/vector.cc)
target_sources(runir_parser PRIVATE ${syntaxes})
# These only call into the rest, and build in half the time so.
set_source_files_properties(${syntaxes} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_subdirectory(find)
