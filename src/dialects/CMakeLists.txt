add_subdirectory(torch)

runir_component(dialects
  SOURCES
    affine.cc arith.cc attention.cc builtin_ops.cc elementwise.cc func.cc heir.cc loops.cc math.cc
    memref.cc overlap.cc print.cc scf.cc slices.cc support.cc tensor.cc vector.cc
    dma.cc iree/check.cc iree/dispatch.cc iree/flow.cc iree/linalg_ext.cc iree/util.cc
    linalg/contractions.cc linalg/generic.cc linalg/named_elementwise.cc linalg/pack.cc
    linalg/structured.cc
  DEPS runir_eval runir_torch)
