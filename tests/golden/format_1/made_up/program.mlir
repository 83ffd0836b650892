// -----// IR Dump After CSE (cse) //----- //
func.func @other() {
  return
}
// -----// IR Dump After Canonicalizer (canonicalize) //----- //
module {
  func.func @main(%x: tensor<3x4xf32>, %image: tensor<1x4x4x2xf32>, %half: tensor<4xf16>, %brain: tensor<4xbf16>)
      -> (tensor<3x4xf32>, tensor<3x4xf32>, tensor<4xf32>, tensor<1x2x2x2xf32>, tensor<4xf16>, tensor<4xbf16>, tensor<4xf32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi1>, tensor<4x4xf64>) {
    %named = arith.constant dense_resource<layer.weight> : tensor<4x4xf32>
    %first = arith.constant dense_resource<__elided__> : tensor<4x4xf32>
    %second = arith.constant dense_resource<__elided__> : tensor<4x4xf32>
    %bias = arith.constant dense_resource<__elided__> : tensor<3x4xf32>
    %gain = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %variance = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %window = arith.constant dense_resource<__elided__> : tensor<3x3x2xf32>
    %half_gain = arith.constant dense_resource<__elided__> : tensor<4xf16>
    %brain_gain = arith.constant dense_resource<__elided__> : tensor<4xbf16>
    %indices = arith.constant dense_resource<__elided__> : tensor<4xi64>
    %numbers = arith.constant dense_resource<__elided__> : tensor<4xi32>
    %divisors = arith.constant dense_resource<__elided__> : tensor<4xi32>
    %bytes = arith.constant dense_resource<__elided__> : tensor<4xi8>
    %bits = arith.constant dense_resource<__elided__> : tensor<4xi1>
    %positive = arith.constant dense_resource<__elided__> : tensor<4x4xf64>
    %zeros = arith.constant dense<0.0> : tensor<3x4xf32>
    %blank = arith.constant dense<0.0> : tensor<1x2x2x2xf32>
    %square = tensor.empty() : tensor<4x4xf32>
    %row = tensor.empty() : tensor<4xf32>
    %0 = linalg.matmul ins(%x, %named : tensor<3x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
    %1 = linalg.transpose ins(%second : tensor<4x4xf32>) outs(%square : tensor<4x4xf32>) permutation = [1, 0]
    %2 = linalg.matmul ins(%x, %1 : tensor<3x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
    %3 = linalg.matmul ins(%2, %first : tensor<3x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
    %4 = arith.addf %3, %bias : tensor<3x4xf32>
    %5 = math.sqrt %variance : tensor<4xf32>
    %6 = arith.mulf %5, %gain : tensor<4xf32>
    %7 = linalg.depthwise_conv_2d_nhwc_hwc ins(%image, %window : tensor<1x4x4x2xf32>, tensor<3x3x2xf32>) outs(%blank : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
    %8 = arith.mulf %half, %half_gain : tensor<4xf16>
    %9 = arith.mulf %brain, %brain_gain : tensor<4xbf16>
    %10 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%indices : tensor<4xi64>) outs(%row : tensor<4xf32>) {
    ^bb0(%in: i64, %out: f32):
      %index = arith.index_cast %in : i64 to index
      %element = tensor.extract %6[%index] : tensor<4xf32>
      linalg.yield %element : f32
    } -> tensor<4xf32>
    %11 = arith.divsi %numbers, %divisors : tensor<4xi32>
    %12 = math.log %positive : tensor<4x4xf64>
    return %0, %4, %6, %7, %8, %9, %10, %11, %bytes, %bits, %12 : tensor<3x4xf32>, tensor<3x4xf32>, tensor<4xf32>, tensor<1x2x2x2xf32>, tensor<4xf16>, tensor<4xbf16>, tensor<4xf32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi1>, tensor<4x4xf64>
  }
}
