runir_component(torch
  SOURCES
    activation.cc assembly.cc attention.cc call.cc container.cc convolution.cc dtype.cc
    element_math.cc factory.cc gather.cc grid_sample.cc indexing.cc loss.cc matmul.cc
    normalization.cc number.cc op_set.cc pointwise.cc pooling.cc quantization.cc recurrent.cc
    reduction.cc resize.cc scatter.cc solve.cc sort.cc special.cc structure.cc tensor_math.cc
    view.cc window.cc
  DEPS runir_eval)
