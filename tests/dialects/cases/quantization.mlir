// A range of 7.5 over 15 steps, of which 2 lie below zero.
// input: 2xf32=-1 6.5
// result: 1xf64=0.5
// result: 1xsi64=-6
func.func @main(%x: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[1],f64>, !torch.vtensor<[1],si64>) {
  %low = torch.constant.int -8
  %high = torch.constant.int 7
  %eps = torch.constant.float 1.0e-7
  %dtype = torch.constant.int 1
  %r:2 = torch.operator "quantized_decomposed.choose_qparams.tensor"(%x, %low, %high, %eps, %dtype) : (!torch.vtensor<[2],f32>, !torch.int, !torch.int, !torch.float, !torch.int) -> (!torch.vtensor<[1],f64>, !torch.vtensor<[1],si64>)
  return %r#0, %r#1 : !torch.vtensor<[1],f64>, !torch.vtensor<[1],si64>
}

// -----

// Groups of two, and then the dtype number of f8E4M3FN, in which 50 is a tie between 48 and 52.
// input: 1x4xsi8=1 2 3 7
// input: 1x2xf32=0.5 10
// input: 1x2xsi8=0 2
// result: 1x4xf8E4M3FN=0.5 1 10 48
func.func @main(%x: !torch.vtensor<[1,4],si8>, %s: !torch.vtensor<[1,2],f32>, %z: !torch.vtensor<[1,2],si8>) -> !torch.vtensor {
  %low = torch.constant.int -8
  %high = torch.constant.int 7
  %si8 = torch.constant.int 1
  %size = torch.constant.int 2
  %f32 = torch.constant.int 6
  %f8 = torch.constant.int 24
  %y = torch.quantized_decomposed.dequantize_per_channel_group %x, %s, %z, %low, %high, %si8, %size, %f32 : !torch.vtensor<[1,4],si8>, !torch.vtensor<[1,2],f32>, !torch.vtensor<[1,2],si8>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,4],f32>
  %r = torch.prims.convert_element_type %y, %f8 : !torch.vtensor<[1,4],f32>, !torch.int -> !torch.vtensor
  return %r : !torch.vtensor
}
