// From iree-import-onnx 3.14.
module {
  func.func @main(%arg0: !torch.vtensor<[2,4],f32>) -> !torch.vtensor<[1,2,4],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64, torch.onnx_meta.producer_name = "", torch.onnx_meta.producer_version = ""} {
    %0 = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<first> : tensor<4x4xf32>} : () -> !torch.vtensor<[4,4],f32>
    %1 = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<second> : tensor<4x4xf32>} : () -> !torch.vtensor<[4,4],f32>
    %2 = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<bias> : tensor<4xf32>} : () -> !torch.vtensor<[4],f32>
    %3 = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<extents> : tensor<1xsi64>} : () -> !torch.vtensor<[1],si64>
    %4 = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<axes> : tensor<1xsi64>} : () -> !torch.vtensor<[1],si64>
    %none = torch.constant.none
    %5 = torch.operator "onnx.Gemm"(%arg0, %0, %2) {torch.onnx.transB = 1 : si64} : (!torch.vtensor<[2,4],f32>, !torch.vtensor<[4,4],f32>, !torch.vtensor<[4],f32>) -> !torch.vtensor<[2,4],f32>
    %6 = torch.operator "onnx.Tanh"(%5) : (!torch.vtensor<[2,4],f32>) -> !torch.vtensor<[2,4],f32>
    %7 = torch.operator "onnx.MatMul"(%6, %1) : (!torch.vtensor<[2,4],f32>, !torch.vtensor<[4,4],f32>) -> !torch.vtensor<[2,4],f32>
    %8 = torch.operator "onnx.ConstantOfShape"(%3) {torch.onnx.value = dense_resource<v> : tensor<1xf32>} : (!torch.vtensor<[1],si64>) -> !torch.vtensor<[4],f32>
    %9 = torch.operator "onnx.Mul"(%7, %8) : (!torch.vtensor<[2,4],f32>, !torch.vtensor<[4],f32>) -> !torch.vtensor<[2,4],f32>
    %10 = torch.operator "onnx.Unsqueeze"(%9, %4) : (!torch.vtensor<[2,4],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[1,2,4],f32>
    return %10 : !torch.vtensor<[1,2,4],f32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      first: "0x0800000000000000000000000000003F0000803F000080BF000040BF0000203F0000803F000000BF0000C0BE0000403F000000BE000000BF0000403F000000BF000080BE",
      second: "0x080000000000803E0000003E000060BF000080BF0000403F0000003F0000403F0000003E0000203F0000C0BE000000BE0000203F000040BF0000C0BE000040BF000000BE",
      bias: "0x080000000000803F000040BF000080BE000080BE",
      extents: "0x080000000400000000000000",
      axes: "0x080000000000000000000000",
      v: "0x0800000000004040"
    }
  }
#-}

