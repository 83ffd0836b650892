runir_component(ir
  SOURCES
    affine.cc
    arena.cc
    attribute.cc
    dominance.cc
    factory.cc
    module.cc
    op.cc
    source.cc
    type.cc
    verifier.cc
  DEPS runir_runtime absl::cleanup)
