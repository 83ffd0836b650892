// Mish, by ONNX Runtime.
// input: 4xf32=1.5 0.5 0 -1
// result: 4xf32=1.40338 0.375245 0 -0.303401
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>) {
  %y = torch.operator "onnx.Mish"(%x0) : (!torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>)
  return %y : !torch.vtensor<[4],f32>
}

// -----

// Swish, by the reference of ONNX.
// input: 4xf32=-0.75 -2 -1.75 -2
// result: 4xf32=-0.3055 -0.537883 -0.514876 -0.537883
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>) {
  %y = torch.operator "onnx.Swish"(%x0) {torch.onnx.alpha = 0.5 : f32} : (!torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>)
  return %y : !torch.vtensor<[4],f32>
}

// -----

// SwiGLU, by the reference of ONNX.
// input: 4xf32=-1.5 1.25 0.75 1.75
// input: 4xf32=0 0.5 2 1
// result: 4xf32=-0 0.485812 1.01877 1.49092
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[4],f32>, %x1: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>) {
  %y = torch.operator "onnx.SwiGLU"(%x0, %x1) : (!torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>)
  return %y : !torch.vtensor<[4],f32>
}

// -----

// GeGLU, by the reference of ONNX.
// input: 4xf32=0.5 0.25 0.25 1.75
// input: 4xf32=-1 1.25 0.75 -2
// result: 4xf32=-0.345714 0.187094 0.112257 -3.35959
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[4],f32>, %x1: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>) {
  %y = torch.operator "onnx.GeGLU"(%x0, %x1) {torch.onnx.approximate = "tanh"} : (!torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>)
  return %y : !torch.vtensor<[4],f32>
}

// -----

// Log1p, by the reference of ONNX.
// input: 3xf32=0.5 1.5 0.25
// result: 3xf32=0.405465 0.916291 0.223144
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>) {
  %y = torch.operator "onnx.Log1p"(%x0) : (!torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>)
  return %y : !torch.vtensor<[3],f32>
}

// -----

// Expm1, by the reference of ONNX.
// input: 3xf32=-2 1.25 1
// result: 3xf32=-0.864665 2.49034 1.71828
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>) {
  %y = torch.operator "onnx.Expm1"(%x0) : (!torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>)
  return %y : !torch.vtensor<[3],f32>
}

// -----

// RMSNormalization, by the reference of ONNX.
// input: 2x3xf32=1.5 -1.5 -1.75 1.5 -2 0.25
// input: 3xf32=-1.75 -0.75 0
// result: 2x3xf32=-1.65332 0.708565 -0 -1.80962 1.03407 0
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[2,3],f32>) {
  %y = torch.operator "onnx.RMSNormalization"(%x0, %x1) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[2,3],f32>)
  return %y : !torch.vtensor<[2,3],f32>
}

// -----

// LpNormalization, by ONNX Runtime.
// input: 2x3xf32=-0.25 -0.5 -2 -2 -1.5 -2
// result: 2x3xf32=-0.111111 -0.25 -0.5 -0.888889 -0.75 -0.5
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,3],f32>) {
  %y = torch.operator "onnx.LpNormalization"(%x0) {torch.onnx.p = 1 : si64, torch.onnx.axis = 0 : si64} : (!torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,3],f32>)
  return %y : !torch.vtensor<[2,3],f32>
}

// -----

// GlobalLpPool, by ONNX Runtime.
// input: 1x2x2x2xf32=0.75 0 0.75 -1 0.5 1 -0.5 -0.25
// result: 1x2x1x1xf32=1.22622 1.08169
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,2,2],f32>) -> (!torch.vtensor<[1,2,1,1],f32>) {
  %y = torch.operator "onnx.GlobalLpPool"(%x0) {torch.onnx.p = 3 : si64} : (!torch.vtensor<[1,2,2,2],f32>) -> (!torch.vtensor<[1,2,1,1],f32>)
  return %y : !torch.vtensor<[1,2,1,1],f32>
}

// -----

// SimplifiedLayerNormalization, by ONNX Runtime.
// input: 2x3xf32=2 1.25 2 -0.5 0.75 2
// input: 3xf32=0.75 1.5 0.75
// result: 2x3xf32=0.80904 1.0113 0.80904 -0.275396 0.826187 1.10158
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[2,3],f32>) {
  %y = torch.operator "onnx.SimplifiedLayerNormalization"(%x0, %x1) {torch.onnx.epsilon = 0.25 : f32} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[2,3],f32>)
  return %y : !torch.vtensor<[2,3],f32>
}

// -----

// SkipLayerNormalization, by ONNX Runtime.
// input: 1x2x3xf32=0.75 -0.5 1.5 -1.5 0.25 1
// input: 1x2x3xf32=1.5 0 -0.5 -0.75 -0.25 0
// input: 3xf32=1 1.75 -1.75
// input: 3xf32=1.75 0.25 -0.5
// input: 3xf32=0.75 0.25 -1
// result: 1x2x3xf32=3.08631 -1.05958 0.528956 0.573035 1.5175 -1.29219
// result: 1x2x3xf32=3 -0.25 0 -1.5 0.25 0
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,3],f32>, %x1: !torch.vtensor<[1,2,3],f32>, %x2: !torch.vtensor<[3],f32>, %x3: !torch.vtensor<[3],f32>, %x4: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>) {
  %y:4 = torch.operator "onnx.SkipLayerNormalization"(%x0, %x1, %x2, %x3, %x4) {torch.onnx.epsilon = 0.25 : f32} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.vtensor<[1,2,3],f32>)
  return %y#0, %y#3 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>
}

// -----

// SkipSimplifiedLayerNormalization, by ONNX Runtime.
// input: 1x2x3xf32=-0.75 1 0.5 0 -0.75 1
// input: 1x2x3xf32=-0.5 -0.75 1.75 -1 -1.25 1
// input: 3xf32=0.5 -2 -1.75
// result: 1x2x3xf32=-0.396942 -0.317554 -2.50074 -0.27735 2.2188 -1.94145
// result: 1x2x3xf32=-1.25 0.25 2.25 -1 -2 2
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,3],f32>, %x1: !torch.vtensor<[1,2,3],f32>, %x2: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>) {
  %y:4 = torch.operator "onnx.SkipSimplifiedLayerNormalization"(%x0, %x1, %x2) {torch.onnx.epsilon = 0.25 : f32} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.vtensor<[1,2,3],f32>)
  return %y#0, %y#3 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>
}

// -----

// FusedMatMul, by ONNX Runtime.
// input: 2x3x2xf32=-0.5 1.5 -0.5 1.25 -0.75 -1 1.25 1.5 -1.75 -2 0.75 -0.75
// input: 2x1x3xf32=0.25 -1.5 1.5 -0.25 1.75 1.25
// result: 2x2x1xf32=-0.25 -1.5 -1.21875 -2.40625
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3,2],f32>, %x1: !torch.vtensor<[2,1,3],f32>) -> (!torch.vtensor<[2,2,1],f32>) {
  %y = torch.operator "onnx.FusedMatMul"(%x0, %x1) {torch.onnx.transA = 1 : si64, torch.onnx.transB = 1 : si64, torch.onnx.alpha = 0.5 : f32} : (!torch.vtensor<[2,3,2],f32>, !torch.vtensor<[2,1,3],f32>) -> (!torch.vtensor<[2,2,1],f32>)
  return %y : !torch.vtensor<[2,2,1],f32>
}

// -----

// Gemm of rank 3, by the reference of ONNX.
// input: 2x1x3xf32=0.75 -1.25 1.25 -2 0.25 -0.5
// input: 3x2xf32=2 -1.25 2 -1.75 0.5 0.25
// input: 2xf32=1.75 -0.75
// result: 2x1x2xf32=1.375 0.8125 -2 1.1875
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,1,3],f32>, %x1: !torch.vtensor<[3,2],f32>, %x2: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2,1,2],f32>) {
  %y = torch.operator "onnx.Gemm"(%x0, %x1, %x2) : (!torch.vtensor<[2,1,3],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2,1,2],f32>)
  return %y : !torch.vtensor<[2,1,2],f32>
}

// -----

// CumProd, by the reference of ONNX.
// input: 2x3xf32=1.75 0.75 1.75 -1.25 1 2
// input: i64=1
// result: 2x3xf32=1.3125 1.75 1 2 2 1
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[],si64>) -> (!torch.vtensor<[2,3],f32>) {
  %y = torch.operator "onnx.CumProd"(%x0, %x1) {torch.onnx.exclusive = 1 : si64, torch.onnx.reverse = 1 : si64} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[],si64>) -> (!torch.vtensor<[2,3],f32>)
  return %y : !torch.vtensor<[2,3],f32>
}

// -----

// LogCumSumExp, by the reference of ONNX.
// input: 4xf32=-2 -0.5 0.5 -1.75
// result: 4xf32=-2 -0.298587 0.871539 0.941709
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>) {
  %y = torch.operator "onnx.LogCumSumExp"(%x0) : (!torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>)
  return %y : !torch.vtensor<[4],f32>
}

// -----

// BitCast, by the reference of ONNX.
// input: 2xf32=0 0.5
// result: 2xsi32=0 1056964608
func.func @main(%x0: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],si32>) {
  %y = torch.operator "onnx.BitCast"(%x0) {torch.onnx.to = 6 : si64} : (!torch.vtensor<[2],f32>) -> (!torch.vtensor<[2],si32>)
  return %y : !torch.vtensor<[2],si32>
}

// -----

// BitShift, by the reference of ONNX.
// input: 3xi32=-8 8 -8
// input: 3xi32=1 2 40
// result: 3xsi32=-4 2 -1
func.func @main(%x0: !torch.vtensor<[3],si32>, %x1: !torch.vtensor<[3],si32>) -> (!torch.vtensor<[3],si32>) {
  %y = torch.operator "onnx.BitShift"(%x0, %x1) {torch.onnx.direction = "RIGHT"} : (!torch.vtensor<[3],si32>, !torch.vtensor<[3],si32>) -> (!torch.vtensor<[3],si32>)
  return %y : !torch.vtensor<[3],si32>
}

// -----

// SpaceToDepth, by the reference of ONNX.
// input: 1x2x2x2xf32=1 1.75 -0.5 -0.25 0 2 -1.25 0
// result: 1x8x1x1xf32=1 1.75 -0.5 -0.25 0 2 -1.25 0
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,2,2],f32>) -> (!torch.vtensor<[1,8,1,1],f32>) {
  %y = torch.operator "onnx.SpaceToDepth"(%x0) {torch.onnx.blocksize = 2 : si64, torch.onnx.mode = "CRD"} : (!torch.vtensor<[1,2,2,2],f32>) -> (!torch.vtensor<[1,8,1,1],f32>)
  return %y : !torch.vtensor<[1,8,1,1],f32>
}

// -----

// ScatterElements, by the reference of ONNX.
// input: 3xf32=-2 -0.25 2
// input: 3xi64=1 1 2
// input: 3xf32=0.5 -0.75 2
// result: 3xf32=-2 -0.166667 2
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[3],si64>, %x2: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>) {
  %y = torch.operator "onnx.ScatterElements"(%x0, %x1, %x2) {torch.onnx.reduction = "mean"} : (!torch.vtensor<[3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>)
  return %y : !torch.vtensor<[3],f32>
}

// -----

// TensorScatter, by the reference of ONNX.
// input: 2x3x1xf32=0.5 2 -2 -0.25 1.5 1
// input: 2x2x1xf32=-0.5 0 -0.25 0
// input: 2xi64=0 2
// result: 2x3x1xf32=-0.5 0 -2 0 1.5 -0.25
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3,1],f32>, %x1: !torch.vtensor<[2,2,1],f32>, %x2: !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2,3,1],f32>) {
  %y = torch.operator "onnx.TensorScatter"(%x0, %x1, %x2) {torch.onnx.mode = "circular"} : (!torch.vtensor<[2,3,1],f32>, !torch.vtensor<[2,2,1],f32>, !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2,3,1],f32>)
  return %y : !torch.vtensor<[2,3,1],f32>
}

// -----

// DFT back to real numbers, by the reference of ONNX.
// input: 1x3x2xf32=-1.25 1.25 -1.75 -0.25 -1 1
// result: 1x4x1xf32=-1.4375 0.0625 0.3125 -0.1875
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,3,2],f32>) -> (!torch.vtensor<[1,4,1],f32>) {
  %y = torch.operator "onnx.DFT"(%x0) {torch.onnx.inverse = 1 : si64, torch.onnx.onesided = 1 : si64} : (!torch.vtensor<[1,3,2],f32>) -> (!torch.vtensor<[1,4,1],f32>)
  return %y : !torch.vtensor<[1,4,1],f32>
}

// -----

// MaxRoiPool, by ONNX Runtime.
// input: 2x1x4x4xf32=1 1 1.75 1.75 -1.25 -1.75 -1.5 1 2 1.75 0.75 2 1.5 -2 -1.5 1.5 -1.75 2 1.5 2 -0.5 -1.5 0 2 -0.5 1.75 -0.5 1.25 -1.25 0 -0.75 -1.25
// input: 2x5xf32=1 0 1 6 5 0 3 3 20 4
// result: 2x1x2x2xf32=1.75 2 1.75 1.25 2 0 2 0
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,1,4,4],f32>, %x1: !torch.vtensor<[2,5],f32>) -> (!torch.vtensor<[2,1,2,2],f32>) {
  %y = torch.operator "onnx.MaxRoiPool"(%x0, %x1) {torch.onnx.pooled_shape = [2 : si64, 2 : si64], torch.onnx.spatial_scale = 0.5 : f32} : (!torch.vtensor<[2,1,4,4],f32>, !torch.vtensor<[2,5],f32>) -> (!torch.vtensor<[2,1,2,2],f32>)
  return %y : !torch.vtensor<[2,1,2,2],f32>
}

// -----

// Attention, by the reference of ONNX.
// input: 1x2x4xf32=1.75 1.25 -1.5 1.75 2 -1 -0.25 0.25
// input: 1x2x2xf32=0.75 -0.25 -1.5 1.75
// input: 1x2x2xf32=0.75 -2 1.25 1
// input: 2x3xf32=-1.25 0.5 0 -2 1.75 1
// input: 1x1x1x2xf32=-0.75 -2
// input: 1x1x1x2xf32=-1.75 1
// result: 1x2x4xf32=0.712188 -1.95463 0.481269 -1.67752 0.734942 -1.89734 0.967386 -0.493906
// result: 1x1x3x2xf32=-0.75 -2 0.75 -0.25 -1.5 1.75
// result: 1x1x3x2xf32=-1.75 1 0.75 -2 1.25 1
// result: 1x2x2x3xf32=0.0151249 0.984875 0 0.0107229 0.965779 0.0234977 0.107492 0.892508 0 0.0112097 0.497969 0.490822
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,4],f32>, %x1: !torch.vtensor<[1,2,2],f32>, %x2: !torch.vtensor<[1,2,2],f32>, %x3: !torch.vtensor<[2,3],f32>, %x4: !torch.vtensor<[1,1,1,2],f32>, %x5: !torch.vtensor<[1,1,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>) {
  %y:4 = torch.operator "onnx.Attention"(%x0, %x1, %x2, %x3, %x4, %x5) {torch.onnx.q_num_heads = 2 : si64, torch.onnx.kv_num_heads = 1 : si64, torch.onnx.is_causal = 1 : si64, torch.onnx.softcap = 2.0 : f32, torch.onnx.qk_matmul_output_mode = 3 : si64} : (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[1,1,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>)
  return %y#0, %y#1, %y#2, %y#3 : !torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,3],f32>
}

// -----

// Attention in a window, by the reference of ONNX.
// input: 2x1x2x2xf32=-1.5 0 1.75 1.75 -1 -1.75 0 1.5
// input: 2x1x4x2xf32=0.5 -1.75 0.75 -0.75 -1.25 -0.25 1.5 2 -1.5 0.25 1 -1 -1 -1 -1.25 1.75
// input: 2x1x4x2xf32=-1.25 -1.25 -1.5 -1.5 1.25 -1 1.25 0.25 1.5 0.25 1 1.25 -1.75 0.25 -0.25 -1
// input: 2xi64=3 4
// result: 2x1x2x2xf32=-1.35852 -1.35852 -1.12833 -1.43242 -1.21218 0.44557 -0.326993 -0.935839
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,1,2,2],f32>, %x1: !torch.vtensor<[2,1,4,2],f32>, %x2: !torch.vtensor<[2,1,4,2],f32>, %x6: !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2,1,2,2],f32>) {
  %none = torch.constant.none
  %y = torch.operator "onnx.Attention"(%x0, %x1, %x2, %none, %none, %none, %x6) {torch.onnx.left_window_size = 1 : si64, torch.onnx.is_causal = 1 : si64} : (!torch.vtensor<[2,1,2,2],f32>, !torch.vtensor<[2,1,4,2],f32>, !torch.vtensor<[2,1,4,2],f32>, !torch.none, !torch.none, !torch.none, !torch.vtensor<[2],si64>) -> (!torch.vtensor<[2,1,2,2],f32>)
  return %y : !torch.vtensor<[2,1,2,2],f32>
}

// -----

// MultiHeadAttention, by ONNX Runtime.
// input: 1x2x4xf32=-0.25 -0.25 0 1.25 1.5 0.5 1 2
// input: 1x2x4xf32=0.5 -0.5 -1.75 0.25 -1.25 0.5 -2 1.5
// input: 1x2x4xf32=2 -1.5 1.25 -0.5 -2 1.75 1.75 -2
// input: 1x2x2x3xf32=0.5 1.25 1.25 -0.25 1.5 1.5 -1.75 -2 -1.75 -0.5 -1.75 -1.75
// input: 1x2x1x2xf32=-1 0.75 0 -1
// input: 1x2x1x2xf32=2 0.75 0.5 2
// result: 1x2x4xf32=2 -0.756316 1.02619 0.246039 1.30324 -0.836888 1.36479 -0.779882
// result: 1x2x3x2xf32=-1 0.75 0.5 -0.5 -1.25 0.5 0 -1 -1.75 0.25 -2 1.5
// result: 1x2x3x2xf32=2 0.75 2 -1.5 -2 1.75 0.5 2 1.25 -0.5 1.75 -2
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,4],f32>, %x1: !torch.vtensor<[1,2,4],f32>, %x2: !torch.vtensor<[1,2,4],f32>, %x5: !torch.vtensor<[1,2,2,3],f32>, %x6: !torch.vtensor<[1,2,1,2],f32>, %x7: !torch.vtensor<[1,2,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>) {
  %none = torch.constant.none
  %y:3 = torch.operator "onnx.MultiHeadAttention"(%x0, %x1, %x2, %none, %none, %x5, %x6, %x7) {torch.onnx.num_heads = 2 : si64, torch.onnx.unidirectional = 1 : si64} : (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,4],f32>, !torch.none, !torch.none, !torch.vtensor<[1,2,2,3],f32>, !torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],f32>) -> (!torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>)
  return %y#0, %y#1, %y#2 : !torch.vtensor<[1,2,4],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>
}

// -----

// GroupQueryAttention, by ONNX Runtime.
// input: 2x1x16xf32=1.25 -1.5 -2 1.5 -0.5 -1.75 0 -0.5 -0.25 -0.25 -0.75 0 0 2 0.75 1.25 -2 -0.75 2 -1 0 1.5 0.5 1.5 -1.5 0 0.5 -0.75 0.25 2 1 -0.75
// input: 2x1x8xf32=-1.75 -1.25 -1 1.5 -1 1.25 -1 0.75 0 2 0.25 1.75 2 1 0.5 1.5
// input: 2x1x8xf32=2 -1 0.25 -1.5 -1.75 0.75 -2 1 1.25 -1.5 0.75 -0.5 1.75 1.75 0.25 0.25
// input: 2x1x2x8xf32=1 0.25 1 -1.25 1.25 0 1 0 -0.75 -1.75 0 2 -2 0.25 -0.25 -2 0.25 1.25 1 2 0 0.5 2 -0.75 1.25 -1.25 -0.5 0.75 0.25 -1.25 0.75 0.25
// input: 2x1x2x8xf32=1.75 0.5 1.75 2 -1.75 -1.75 0 0 0.25 1 -0.75 -1.25 0.75 -0.5 1.75 -1.75 1 1 -1 -1.75 -0.75 -0.5 2 1.5 -1.25 0 0.5 1.75 -1.5 1.25 1.75 1.75
// input: 2xi32=2 1
// input: i32=3
// result: 2x1x16xf32=0.586432 0.645253 -0.517507 -1.2132 0.260634 -0.316561 1.06495 -1.23619 1.79014 -0.574812 0.380844 -0.941234 -1.50471 0.245759 -1.32679 0.577546 1.16866 -0.686576 0.180603 -0.906712 0.936576 1.01792 0.819397 0.656712 1.09261 0.0739002 -0.35173 -1.28695 0.1761 0.33349 1.35173 1.03695
// result: 2x1x3x8xf32=1 0.25 1 -1.25 1.25 0 1 0 -0.75 -1.75 0 2 -2 0.25 -0.25 -2 -1.75 -1.25 -1 1.5 -1 1.25 -1 0.75 0.25 1.25 1 2 0 0.5 2 -0.75 0 2 0.25 1.75 2 1 0.5 1.5 0 0 0 0 0 0 0 0
// result: 2x1x3x8xf32=1.75 0.5 1.75 2 -1.75 -1.75 0 0 0.25 1 -0.75 -1.25 0.75 -0.5 1.75 -1.75 2 -1 0.25 -1.5 -1.75 0.75 -2 1 1 1 -1 -1.75 -0.75 -0.5 2 1.5 1.25 -1.5 0.75 -0.5 1.75 1.75 0.25 0.25 0 0 0 0 0 0 0 0
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,1,16],f32>, %x1: !torch.vtensor<[2,1,8],f32>, %x2: !torch.vtensor<[2,1,8],f32>, %x3: !torch.vtensor<[2,1,2,8],f32>, %x4: !torch.vtensor<[2,1,2,8],f32>, %x5: !torch.vtensor<[2],si32>, %x6: !torch.vtensor<[],si32>) -> (!torch.vtensor<[2,1,16],f32>, !torch.vtensor<[2,1,3,8],f32>, !torch.vtensor<[2,1,3,8],f32>) {
  %y:3 = torch.operator "onnx.GroupQueryAttention"(%x0, %x1, %x2, %x3, %x4, %x5, %x6) {torch.onnx.num_heads = 2 : si64, torch.onnx.kv_num_heads = 1 : si64} : (!torch.vtensor<[2,1,16],f32>, !torch.vtensor<[2,1,8],f32>, !torch.vtensor<[2,1,8],f32>, !torch.vtensor<[2,1,2,8],f32>, !torch.vtensor<[2,1,2,8],f32>, !torch.vtensor<[2],si32>, !torch.vtensor<[],si32>) -> (!torch.vtensor<[2,1,16],f32>, !torch.vtensor<[2,1,3,8],f32>, !torch.vtensor<[2,1,3,8],f32>)
  return %y#0, %y#1, %y#2 : !torch.vtensor<[2,1,16],f32>, !torch.vtensor<[2,1,3,8],f32>, !torch.vtensor<[2,1,3,8],f32>
}

// -----

// GroupQueryAttention, packed and rotated, by ONNX Runtime.
// input: 1x3x48xf32=-1 -1.5 0.5 -1.75 -1.5 -1.75 -1.25 1.5 0.75 0.5 2 0 -2 -1.5 -1 0.75 -0.5 -0.75 -1.75 1 -2 -0.25 1 0 0.75 1.25 -1.25 -1.75 -2 0.25 -1 -1.25 1 1.25 2 0 0 2 0 -1.25 -1 2 -2 1.25 0.75 0 1.5 1.25 -0.25 0.5 1 0.75 0 1.75 1.75 -1.75 0.25 1.5 -1.75 -0.5 0 -0.75 0.75 2 -0.5 1.25 -1.75 0 -2 -0.25 -2 1.5 2 -1.75 1.25 1 -0.75 1.25 2 1.25 0.75 -0.75 0.5 1.25 1 -1.25 -0.25 -0.5 0.75 -0.25 -0.25 0.25 0.25 -1.75 1.75 -0.5 -1.5 -2 -0.25 1 -0.75 1.5 -1.25 -1.5 -0.5 0.75 -0.75 1.25 -2 2 -2 1.5 -2 -0.25 -0.75 2 0.75 2 -0.25 0 0 1 0 1.75 -1.25 0 -1 1.5 -1.5 0.75 1.75 -1 -1 1.25 0.5 0.25 1.75 -1.75 -1 -0.5 1.75 -1.75 -0.25 0
// input: 1xi32=2
// input: i32=3
// input: 3x8xf32=-2 -0.25 0.75 -0.25 -0.75 0.25 2 -1.5 -1 1.75 -0.75 0.75 -0.75 1.5 0.25 1.75 0.5 0.25 0 -2 -1.5 1 0.5 0.25
// input: 3x8xf32=-1.75 1.5 1.25 0.25 -1 1.25 0 2 -1 -0.75 1.25 -1.5 -0.75 -0.5 1 1 1.25 -0.25 0.5 0.5 1.25 -1.5 -0.75 1
// result: 1x3x16xf32=1 1.25 2 0 0 2 0 -1.25 -1 2 -2 1.25 0.75 0 1.5 1.25 0.790761 -0.423909 0.744568 1.04619 0.836955 -0.720103 -0.209239 -0.622284 0.464671 0.116852 -0.535329 0.413045 0.331523 -1.46467 1.70924 -0.214671 -1.49995 0.749969 1.74997 -0.999954 -0.999959 1.24995 0.499985 0.249985 1.74998 -1.74997 -0.999985 -0.499985 1.74997 -1.75 -0.249959 -1.02615e-05
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,3,48],f32>, %x5: !torch.vtensor<[1],si32>, %x6: !torch.vtensor<[],si32>, %x7: !torch.vtensor<[3,8],f32>, %x8: !torch.vtensor<[3,8],f32>) -> (!torch.vtensor<[1,3,16],f32>) {
  %none = torch.constant.none
  %y = torch.operator "onnx.GroupQueryAttention"(%x0, %none, %none, %none, %none, %x5, %x6, %x7, %x8) {torch.onnx.num_heads = 1 : si64, torch.onnx.kv_num_heads = 1 : si64, torch.onnx.do_rotary = 1 : si64, torch.onnx.local_window_size = 2 : si64} : (!torch.vtensor<[1,3,48],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.vtensor<[1],si32>, !torch.vtensor<[],si32>, !torch.vtensor<[3,8],f32>, !torch.vtensor<[3,8],f32>) -> (!torch.vtensor<[1,3,16],f32>)
  return %y : !torch.vtensor<[1,3,16],f32>
}

// -----

// RotaryEmbedding, by the reference of ONNX.
// input: 1x1x2x6xf32=-1.25 -1 2 -1.25 2 1.5 -1.5 0.25 -0.75 0 0.5 1.75
// input: 3x2xf32=1.75 -1.75 -1.25 0.75 -1.25 -0.75
// input: 3x2xf32=0.25 -1.5 2 0.75 -1.25 -0.5
// input: 1x2xi64=2 0
// result: 1x1x2x6xf32=0.3125 2.8125 -2.125 -0.0625 2 1.5 -2.6875 0.0625 1.3125 1.125 0.5 1.75
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,1,2,6],f32>, %x1: !torch.vtensor<[3,2],f32>, %x2: !torch.vtensor<[3,2],f32>, %x3: !torch.vtensor<[1,2],si64>) -> (!torch.vtensor<[1,1,2,6],f32>) {
  %y = torch.operator "onnx.RotaryEmbedding"(%x0, %x1, %x2, %x3) {torch.onnx.interleaved = 1 : si64, torch.onnx.rotary_embedding_dim = 4 : si64} : (!torch.vtensor<[1,1,2,6],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,2],f32>, !torch.vtensor<[1,2],si64>) -> (!torch.vtensor<[1,1,2,6],f32>)
  return %y : !torch.vtensor<[1,1,2,6],f32>
}

// -----

// RotaryEmbedding from an offset, by ONNX Runtime.
// input: 1x2x8xf32=0.75 -0.75 0.5 2 -0.5 -1.25 -1 0 0.25 -2 0.5 -1.5 0.5 1.75 -1.25 1.25
// input: 1xi64=1
// input: 4x2xf32=-2 0.25 0.75 -1.25 1.25 0.25 -0.25 -2
// input: 4x2xf32=-1.5 1 -0.5 1 2 0.5 1 0.5
// result: 1x2x8xf32=0.8125 -1.0625 0 -3.25 -0.875 1.5625 -0.5 -1.25 -0.6875 0.25 1.125 -1.375 3.125 -0.1875 -0.5625 1.1875
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,8],f32>, %x1: !torch.vtensor<[1],si64>, %x2: !torch.vtensor<[4,2],f32>, %x3: !torch.vtensor<[4,2],f32>) -> (!torch.vtensor<[1,2,8],f32>) {
  %y = torch.operator "onnx.RotaryEmbedding"(%x0, %x1, %x2, %x3) : (!torch.vtensor<[1,2,8],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[4,2],f32>, !torch.vtensor<[4,2],f32>) -> (!torch.vtensor<[1,2,8],f32>)
  return %y : !torch.vtensor<[1,2,8],f32>
}

// -----

// QLinearAdd, by ONNX Runtime.
// input: 4xui8=76 18 156 62
// input: f32=0.125
// input: ui8=100
// input: 4xui8=30 146 155 100
// input: f32=0.25
// input: ui8=120
// input: f32=0.375
// input: ui8=90
// result: 4xui8=22 80 132 64
func.func @main(%x0: !torch.vtensor<[4],ui8>, %x1: !torch.vtensor<[],f32>, %x2: !torch.vtensor<[],ui8>, %x3: !torch.vtensor<[4],ui8>, %x4: !torch.vtensor<[],f32>, %x5: !torch.vtensor<[],ui8>, %x6: !torch.vtensor<[],f32>, %x7: !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>) {
  %y = torch.operator "onnx.QLinearAdd"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7) : (!torch.vtensor<[4],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[4],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>)
  return %y : !torch.vtensor<[4],ui8>
}

// -----

// QLinearMul, by ONNX Runtime.
// input: 4xui8=160 252 193 235
// input: f32=0.125
// input: ui8=100
// input: 4xui8=17 38 91 150
// input: f32=0.25
// input: ui8=120
// input: f32=3
// input: ui8=128
// result: 4xui8=64 0 100 170
func.func @main(%x0: !torch.vtensor<[4],ui8>, %x1: !torch.vtensor<[],f32>, %x2: !torch.vtensor<[],ui8>, %x3: !torch.vtensor<[4],ui8>, %x4: !torch.vtensor<[],f32>, %x5: !torch.vtensor<[],ui8>, %x6: !torch.vtensor<[],f32>, %x7: !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>) {
  %y = torch.operator "onnx.QLinearMul"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7) : (!torch.vtensor<[4],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[4],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>)
  return %y : !torch.vtensor<[4],ui8>
}

// -----

// QLinearSigmoid, by ONNX Runtime.
// input: 4xui8=177 177 231 34
// input: f32=0.03125
// input: ui8=100
// input: f32=0.00390625
// input: ui8=0
// result: 4xui8=235 235 252 29
func.func @main(%x0: !torch.vtensor<[4],ui8>, %x1: !torch.vtensor<[],f32>, %x2: !torch.vtensor<[],ui8>, %x3: !torch.vtensor<[],f32>, %x4: !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>) {
  %y = torch.operator "onnx.QLinearSigmoid"(%x0, %x1, %x2, %x3, %x4) : (!torch.vtensor<[4],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>)
  return %y : !torch.vtensor<[4],ui8>
}

// -----

// QLinearLeakyRelu, by ONNX Runtime.
// input: 4xui8=43 79 42 182
// input: f32=0.125
// input: ui8=100
// input: f32=0.375
// input: ui8=90
// result: 4xui8=80 86 80 117
func.func @main(%x0: !torch.vtensor<[4],ui8>, %x1: !torch.vtensor<[],f32>, %x2: !torch.vtensor<[],ui8>, %x3: !torch.vtensor<[],f32>, %x4: !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>) {
  %y = torch.operator "onnx.QLinearLeakyRelu"(%x0, %x1, %x2, %x3, %x4) {torch.onnx.alpha = 0.5 : f32} : (!torch.vtensor<[4],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> (!torch.vtensor<[4],ui8>)
  return %y : !torch.vtensor<[4],ui8>
}

// -----

// QLinearAveragePool, by ONNX Runtime.
// input: 1x1x2x3xui8=105 229 72 87 76 60
// input: f32=0.125
// input: ui8=100
// input: f32=0.375
// input: ui8=90
// result: 1x1x1x2xui8=98 93
func.func @main(%x0: !torch.vtensor<[1,1,2,3],ui8>, %x1: !torch.vtensor<[],f32>, %x2: !torch.vtensor<[],ui8>, %x3: !torch.vtensor<[],f32>, %x4: !torch.vtensor<[],ui8>) -> (!torch.vtensor<[1,1,1,2],ui8>) {
  %y = torch.operator "onnx.QLinearAveragePool"(%x0, %x1, %x2, %x3, %x4) {torch.onnx.kernel_shape = [2 : si64, 2 : si64]} : (!torch.vtensor<[1,1,2,3],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> (!torch.vtensor<[1,1,1,2],ui8>)
  return %y : !torch.vtensor<[1,1,1,2],ui8>
}

// -----

// QLinearGlobalAveragePool, by ONNX Runtime.
// input: 1x2x2x2xui8=214 209 75 149 224 121 230 65
// input: f32=0.125
// input: ui8=100
// input: f32=0.375
// input: ui8=90
// result: 1x1x1x2xui8=119 102
func.func @main(%x0: !torch.vtensor<[1,2,2,2],ui8>, %x1: !torch.vtensor<[],f32>, %x2: !torch.vtensor<[],ui8>, %x3: !torch.vtensor<[],f32>, %x4: !torch.vtensor<[],ui8>) -> (!torch.vtensor<[1,1,1,2],ui8>) {
  %y = torch.operator "onnx.QLinearGlobalAveragePool"(%x0, %x1, %x2, %x3, %x4) {torch.onnx.channels_last = 1 : si64} : (!torch.vtensor<[1,2,2,2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> (!torch.vtensor<[1,1,1,2],ui8>)
  return %y : !torch.vtensor<[1,1,1,2],ui8>
}

// -----

// QLinearConcat, by ONNX Runtime.
// input: f32=0.375
// input: ui8=90
// input: 2xui8=57 18
// input: f32=0.125
// input: ui8=100
// input: 1xui8=161
// input: f32=0.25
// input: ui8=120
// result: 3xui8=76 63 117
func.func @main(%x0: !torch.vtensor<[],f32>, %x1: !torch.vtensor<[],ui8>, %x2: !torch.vtensor<[2],ui8>, %x3: !torch.vtensor<[],f32>, %x4: !torch.vtensor<[],ui8>, %x5: !torch.vtensor<[1],ui8>, %x6: !torch.vtensor<[],f32>, %x7: !torch.vtensor<[],ui8>) -> (!torch.vtensor<[3],ui8>) {
  %y = torch.operator "onnx.QLinearConcat"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7) {torch.onnx.axis = 0 : si64} : (!torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[2],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>, !torch.vtensor<[1],ui8>, !torch.vtensor<[],f32>, !torch.vtensor<[],ui8>) -> (!torch.vtensor<[3],ui8>)
  return %y : !torch.vtensor<[3],ui8>
}

// -----

// Celu, by ONNX Runtime.
// input: 4xf32=-2 -1.25 0.25 -0.25
// result: 4xf32=-1.26424 -0.929477 0.25 -0.235006
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>) {
  %y = torch.operator "onnx.Celu"(%x0) {torch.onnx.alpha = 2.0 : f32} : (!torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>)
  return %y : !torch.vtensor<[4],f32>
}

// -----

// HardSwish, by ONNX Runtime.
// input: 4xf32=-2.5 0 4 4
// result: 4xf32=-0.208333 0 4 4
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>) {
  %y = torch.operator "onnx.HardSwish"(%x0) : (!torch.vtensor<[4],f32>) -> (!torch.vtensor<[4],f32>)
  return %y : !torch.vtensor<[4],f32>
}

// -----

// MeanVarianceNormalization, by ONNX Runtime.
// input: 2x3xf32=-1.75 1 -0.25 -0.25 -0.5 1.5
// result: 2x3xf32=-1.26012 1.186 0.0741249 -0.561951 -0.842927 1.40488
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,3],f32>) {
  %y = torch.operator "onnx.MeanVarianceNormalization"(%x0) {torch.onnx.axes = [1 : si64]} : (!torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,3],f32>)
  return %y : !torch.vtensor<[2,3],f32>
}

// -----

// Scatter, by ONNX Runtime.
// input: 3xf32=-1.25 0.25 1
// input: 2xi64=2 0
// input: 2xf32=-0.25 0.5
// result: 3xf32=0.5 0.25 -0.25
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[2],si64>, %x2: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3],f32>) {
  %y = torch.operator "onnx.Scatter"(%x0, %x1, %x2) : (!torch.vtensor<[3],f32>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3],f32>)
  return %y : !torch.vtensor<[3],f32>
}

// -----

// Upsample, by ONNX Runtime.
// input: 1x1x1x2xf32=-1.5 1
// input: 4xf32=1 1 1 2
// result: 1x1x1x4xf32=-1.5 -0.25 1 1
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,1,1,2],f32>, %x1: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[1,1,1,4],f32>) {
  %y = torch.operator "onnx.Upsample"(%x0, %x1) {torch.onnx.mode = "linear"} : (!torch.vtensor<[1,1,1,2],f32>, !torch.vtensor<[4],f32>) -> (!torch.vtensor<[1,1,1,4],f32>)
  return %y : !torch.vtensor<[1,1,1,4],f32>
}

// -----

// An LSTM whose activations take parameters in turn, by ONNX Runtime.
// input: 3x1x2xf32=-1 0.375 -0.625 0.625 0.875 -0.125
// input: 2x8x2xf32=1 0.5 -0.375 0.75 -0.25 -0.875 0.25 0.75 0.375 -0.25 0.875 0 -0.25 -0.75 -0.625 0.375 0.625 -0.5 0.25 0.75 -0.75 -0.5 0 0.125 -0.25 -0.25 -0.75 0.25 0.875 -0.625 0.625 -0.625
// input: 2x8x2xf32=-1 0.5 -0.625 0.5 -0.375 0.125 0.875 0.875 0 -0.625 -0.5 0.75 0.25 -0.75 0.875 1 1 0.25 1 0.25 0 1 0.25 0.625 -0.375 0.625 1 -1 0.125 -0.25 -1 -0.875
// result: 3x2x1x2xf32=-0.004862632 0.1619955 0.2081905 0.1346818 -0.0630182 0.2798656 0.255096 0.192668 -0.1465493 0.1272668 0.2347883 0.247553
// result: 2x1x2xf32=-0.1465493 0.1272668 0.2081905 0.1346818
// result: 2x1x2xf32=-0.2709871 0.196907 0.07470112 -0.01123074
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[3,1,2],f32>, %x1: !torch.vtensor<[2,8,2],f32>, %x2: !torch.vtensor<[2,8,2],f32>) -> (!torch.vtensor<[3,2,1,2],f32>, !torch.vtensor<[2,1,2],f32>, !torch.vtensor<[2,1,2],f32>) {
  %r:3 = torch.operator "onnx.LSTM"(%x0, %x1, %x2) {torch.onnx.hidden_size = 2 : si64, torch.onnx.direction = "bidirectional", torch.onnx.activations = ["HardSigmoid", "Softsign", "ScaledTanh", "Sigmoid", "LeakyRelu", "Affine"], torch.onnx.activation_alpha = [0.25 : f32, 1.5 : f32, 0.125 : f32, 0.75 : f32], torch.onnx.activation_beta = [0.5 : f32, 0.75 : f32, 0.25 : f32]} : (!torch.vtensor<[3,1,2],f32>, !torch.vtensor<[2,8,2],f32>, !torch.vtensor<[2,8,2],f32>) -> (!torch.vtensor<[3,2,1,2],f32>, !torch.vtensor<[2,1,2],f32>, !torch.vtensor<[2,1,2],f32>)
  return %r#0, %r#1, %r#2 : !torch.vtensor<[3,2,1,2],f32>, !torch.vtensor<[2,1,2],f32>, !torch.vtensor<[2,1,2],f32>
}

// -----

// An RNN with further activations, by ONNX Runtime.
// input: 3x1x2xf32=-1 -1.25 1 -1.25 0.5 1.5
// input: 2x2x2xf32=0 -0.75 -0.875 -0.375 -0.125 0 -0.375 0.75
// input: 2x2x2xf32=0.125 1 0.875 0.5 -1 -0.625 0.5 0.125
// result: 3x2x1x2xf32=0.9375 1.34375 0 0 2.398438 1.085938 0 0 0.2607422 1.641602 0 0.9375
// result: 2x1x2xf32=0.2607422 1.641602 0 0
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[3,1,2],f32>, %x1: !torch.vtensor<[2,2,2],f32>, %x2: !torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[3,2,1,2],f32>, !torch.vtensor<[2,1,2],f32>) {
  %r:2 = torch.operator "onnx.RNN"(%x0, %x1, %x2) {torch.onnx.hidden_size = 2 : si64, torch.onnx.direction = "bidirectional", torch.onnx.activations = ["Elu", "ThresholdedRelu"], torch.onnx.activation_alpha = [0.5 : f32, 0.3 : f32]} : (!torch.vtensor<[3,1,2],f32>, !torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2,2],f32>) -> (!torch.vtensor<[3,2,1,2],f32>, !torch.vtensor<[2,1,2],f32>)
  return %r#0, %r#1 : !torch.vtensor<[3,2,1,2],f32>, !torch.vtensor<[2,1,2],f32>
}

// -----

// A GRU with Softplus, by ONNX Runtime.
// input: 3x1x2xf32=1 0.5 0.625 -1 -0.375 0.375
// input: 1x6x2xf32=0.25 -0.25 -0.75 0.25 -0.875 0.375 0.625 0.375 -0.875 0 -0.375 0.125
// input: 1x6x2xf32=0.375 -0.625 -1 0 0.25 -0.75 0.875 0 1 0.125 0.5 0.625
// input: 1x12xf32=0 -0.25 0.375 -1 0.25 0 -0.75 -0.625 -1 0.5 0.375 -0.25
// result: 3x1x1x2xf32=0.3751409 0.3686748 0.6172065 0.4695501 1.256084 0.7202691
// result: 1x1x2xf32=1.256084 0.7202691
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[3,1,2],f32>, %x1: !torch.vtensor<[1,6,2],f32>, %x2: !torch.vtensor<[1,6,2],f32>, %x3: !torch.vtensor<[1,12],f32>) -> (!torch.vtensor<[3,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>) {
  %r:2 = torch.operator "onnx.GRU"(%x0, %x1, %x2, %x3) {torch.onnx.hidden_size = 2 : si64, torch.onnx.activations = ["Sigmoid", "Softplus"]} : (!torch.vtensor<[3,1,2],f32>, !torch.vtensor<[1,6,2],f32>, !torch.vtensor<[1,6,2],f32>, !torch.vtensor<[1,12],f32>) -> (!torch.vtensor<[3,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>)
  return %r#0, %r#1 : !torch.vtensor<[3,1,1,2],f32>, !torch.vtensor<[1,1,2],f32>
}

// -----

// A cast to powers of two that rounds up, by the reference of ONNX.
// input: 6xf32=1 1.25 1.5 3.5 0.3 0
// result: 6xf8E8M0FNU=1 2 2 4 0.5 5.877472e-39
// tolerance: 1e-6
func.func @main(%x0: !torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f8E8M0FNU>) {
  %r:1 = torch.operator "onnx.Cast"(%x0) {torch.onnx.round_mode = "up", torch.onnx.to = 24 : si64} : (!torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f8E8M0FNU>)
  return %r#0 : !torch.vtensor<[6],f8E8M0FNU>
}

// -----

// A cast to powers of two that rounds down, by the reference of ONNX.
// input: 6xf32=1 1.25 1.5 3.5 0.3 0
// result: 6xf8E8M0FNU=1 1 1 2 0.25 5.877472e-39
// tolerance: 1e-6
func.func @main(%x0: !torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f8E8M0FNU>) {
  %r:1 = torch.operator "onnx.Cast"(%x0) {torch.onnx.round_mode = "down", torch.onnx.to = 24 : si64} : (!torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f8E8M0FNU>)
  return %r#0 : !torch.vtensor<[6],f8E8M0FNU>
}

// -----

// A cast to powers of two that rounds to the nearest, by the reference of ONNX.
// input: 6xf32=1 1.25 1.5 3.5 0.3 0
// result: 6xf8E8M0FNU=1 1 2 4 0.25 5.877472e-39
// tolerance: 1e-6
func.func @main(%x0: !torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f8E8M0FNU>) {
  %r:1 = torch.operator "onnx.Cast"(%x0) {torch.onnx.round_mode = "nearest", torch.onnx.to = 24 : si64} : (!torch.vtensor<[6],f32>) -> (!torch.vtensor<[6],f8E8M0FNU>)
  return %r#0 : !torch.vtensor<[6],f8E8M0FNU>
}

// -----

// Without saturation, what f8E8M0FNU cannot hold is NaN, as the specification says.
// input: 3xf32=0 2 inf
// result: 3xf8E8M0FNU=nan 2 nan
func.func @main(%x0: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f8E8M0FNU>) {
  %r:1 = torch.operator "onnx.Cast"(%x0) {torch.onnx.round_mode = "nearest", torch.onnx.saturate = 0 : si64, torch.onnx.to = 24 : si64} : (!torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f8E8M0FNU>)
  return %r#0 : !torch.vtensor<[3],f8E8M0FNU>
}

// -----

// Quantising without saturation, by the reference of ONNX.
// input: 3xf32=3 1000000 -1000000
// input: f32=2
// result: 3xf8E5M2=1.5 inf -inf
func.func @main(%x0: !torch.vtensor<[3],f32>, %x1: !torch.vtensor<[],f32>) -> (!torch.vtensor<[3],f8E5M2>) {
  %r:1 = torch.operator "onnx.QuantizeLinear"(%x0, %x1) {torch.onnx.output_dtype = 19 : si64, torch.onnx.saturate = 0 : si64} : (!torch.vtensor<[3],f32>, !torch.vtensor<[],f32>) -> (!torch.vtensor<[3],f8E5M2>)
  return %r#0 : !torch.vtensor<[3],f8E5M2>
}

// -----

// In f16 this number is 2.5, which rounds to even.
// input: 1xf32=2.5004
// input: f32=1
// result: 1xsi8=2
func.func @main(%x0: !torch.vtensor<[1],f32>, %x1: !torch.vtensor<[],f32>) -> (!torch.vtensor<[1],si8>) {
  %r:1 = torch.operator "onnx.QuantizeLinear"(%x0, %x1) {torch.onnx.output_dtype = 3 : si64, torch.onnx.precision = 10 : si64} : (!torch.vtensor<[1],f32>, !torch.vtensor<[],f32>) -> (!torch.vtensor<[1],si8>)
  return %r#0 : !torch.vtensor<[1],si8>
}

// -----

// A dilated causal convolution with a past, by the reference of ONNX.
// input: 1x2x3xf32=1 -0.25 -0.375 0.875 -0.875 -0.25
// input: 2x1x3xf32=-1 -0.375 0.5 -0.375 0 0
// input: 2xf32=-0.875 -0.875
// input: 1x2x4xf32=-0.375 0.125 -0.875 0.875 0.75 0.125 0.5 0.5
// result: 1x2x3xf32=0.1907401 -0.2753979 -0.2041702 -0.2767476 -0.2623435 -0.272884
// result: 1x2x4xf32=0.875 1 -0.25 -0.375 0.5 0.875 -0.875 -0.25
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,2,3],f32>, %x1: !torch.vtensor<[2,1,3],f32>, %x2: !torch.vtensor<[2],f32>, %x3: !torch.vtensor<[1,2,4],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,4],f32>) {
  %r:2 = torch.operator "onnx.CausalConvWithState"(%x0, %x1, %x2, %x3) {torch.onnx.activation = "silu", torch.onnx.dilation = 2 : si64} : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2,1,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[1,2,4],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,4],f32>)
  return %r#0, %r#1 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,4],f32>
}

// -----

// Rows times the matrices that they choose, by the reference of ONNX.
// input: 2x3xf32=-1 1 -1 0.75 0.75 0.5
// input: 3x2x3xf32=-0.75 0.625 1 0.625 0.375 -0.5 0.125 0 0.75 -0.375 -0.25 -0.5 0 0.125 -0.125 -0.375 0.125 0.25
// input: 2x2xi64=2 0 1 2
// input: 3x2xf32=-0.75 0.125 0.5 -0.875 0.25 -0.125
// result: 2x2x2xf32=0.5 0.125 -0.375 0.375 0.96875 -1.59375 0.28125 -0.1875
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[2,3],f32>, %x1: !torch.vtensor<[3,2,3],f32>, %x2: !torch.vtensor<[2,2],si64>, %x3: !torch.vtensor<[3,2],f32>) -> (!torch.vtensor<[2,2,2],f32>) {
  %r:1 = torch.operator "onnx.GroupedMatMul"(%x0, %x1, %x2, %x3) {torch.onnx.transB = 1 : si64} : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[3,2,3],f32>, !torch.vtensor<[2,2],si64>, !torch.vtensor<[3,2],f32>) -> (!torch.vtensor<[2,2,2],f32>)
  return %r#0 : !torch.vtensor<[2,2,2],f32>
}

// -----

// The last corner stays in place where the scaled extent is not whole, by ONNX Runtime.
// input: 1x1x1x3xf32=1 2 4
// input: 8xf32=0 0 0 0 0 0 0 0
// input: 4xf32=1 1 1 1.5
// result: 1x1x1x4xf32=1 1.666667 2.666667 4
// tolerance: 1e-5
func.func @main(%x0: !torch.vtensor<[1,1,1,3],f32>, %x1: !torch.vtensor<[8],f32>, %x2: !torch.vtensor<[4],f32>) -> (!torch.vtensor<[1,1,1,4],f32>) {
  %r:1 = torch.operator "onnx.Resize"(%x0, %x1, %x2) {torch.onnx.coordinate_transformation_mode = "align_corners", torch.onnx.mode = "linear"} : (!torch.vtensor<[1,1,1,3],f32>, !torch.vtensor<[8],f32>, !torch.vtensor<[4],f32>) -> (!torch.vtensor<[1,1,1,4],f32>)
  return %r#0 : !torch.vtensor<[1,1,1,4],f32>
}
