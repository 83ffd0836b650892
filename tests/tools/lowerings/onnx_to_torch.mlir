// From torch-mlir-opt --convert-torch-onnx-to-torch.
module {
  func.func @main(%arg0: !torch.vtensor<[2,4],f32>) -> !torch.vtensor<[1,2,4],f32> attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64, torch.onnx_meta.producer_name = "", torch.onnx_meta.producer_version = ""} {
    %0 = torch.vtensor.literal(dense<[[0.000000e+00, 0.000000e+00, 5.000000e-01, 1.000000e+00], [-1.000000e+00, -7.500000e-01, 6.250000e-01, 1.000000e+00], [-5.000000e-01, -3.750000e-01, 7.500000e-01, -1.250000e-01], [-5.000000e-01, 7.500000e-01, -5.000000e-01, -2.500000e-01]]> : tensor<4x4xf32>) : !torch.vtensor<[4,4],f32>
    %1 = torch.vtensor.literal(dense<[[2.500000e-01, 1.250000e-01, -8.750000e-01, -1.000000e+00], [7.500000e-01, 5.000000e-01, 7.500000e-01, 1.250000e-01], [6.250000e-01, -3.750000e-01, -1.250000e-01, 6.250000e-01], [-7.500000e-01, -3.750000e-01, -7.500000e-01, -1.250000e-01]]> : tensor<4x4xf32>) : !torch.vtensor<[4,4],f32>
    %2 = torch.vtensor.literal(dense<[1.000000e+00, -7.500000e-01, -2.500000e-01, -2.500000e-01]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
    %3 = torch.vtensor.literal(dense<4> : tensor<1xsi64>) : !torch.vtensor<[1],si64>
    %4 = torch.vtensor.literal(dense<0> : tensor<1xsi64>) : !torch.vtensor<[1],si64>
    %none = torch.constant.none
    %int0 = torch.constant.int 0
    %int1 = torch.constant.int 1
    %5 = torch.aten.transpose.int %0, %int0, %int1 : !torch.vtensor<[4,4],f32>, !torch.int, !torch.int -> !torch.vtensor<[4,4],f32>
    %6 = torch.aten.mm %arg0, %5 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[4,4],f32> -> !torch.vtensor<[2,4],f32>
    %7 = torch.aten.add.Tensor %6, %2, %int1 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[2,4],f32>
    %8 = torch.aten.tanh %7 : !torch.vtensor<[2,4],f32> -> !torch.vtensor<[2,4],f32>
    %9 = torch.aten.matmul %8, %1 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[4,4],f32> -> !torch.vtensor<[2,4],f32>
    %int0_0 = torch.constant.int 0
    %int0_1 = torch.constant.int 0
    %10 = torch.aten.select.int %3, %int0_0, %int0_1 : !torch.vtensor<[1],si64>, !torch.int, !torch.int -> !torch.vtensor<[],si64>
    %11 = torch.aten.item %10 : !torch.vtensor<[],si64> -> !torch.int
    %12 = torch.prim.ListConstruct %11 : (!torch.int) -> !torch.list<int>
    %none_2 = torch.constant.none
    %int6 = torch.constant.int 6
    %float3.000000e00 = torch.constant.float 3.000000e+00
    %13 = torch.aten.full %12, %float3.000000e00, %int6, %none_2, %none_2, %none_2 : !torch.list<int>, !torch.float, !torch.int, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[4],f32>
    %14 = torch.aten.mul.Tensor %9, %13 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[4],f32> -> !torch.vtensor<[2,4],f32>
    %int0_3 = torch.constant.int 0
    %15 = torch.aten.unsqueeze %14, %int0_3 : !torch.vtensor<[2,4],f32>, !torch.int -> !torch.vtensor<[1,2,4],f32>
    return %15 : !torch.vtensor<[1,2,4],f32>
  }
}

