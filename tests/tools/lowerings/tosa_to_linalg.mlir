// From mlir-opt 22: tosa-optional-decompositions, the tosa-to-* passes, and canonicalize.
#map = affine_map<(d0, d1, d2, d3) -> (d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, 0, 0, d3)>
module {
  func.func @main(%arg0: tensor<1x3x3x3xi8>) -> tensor<1x6x6x2xi8> {
    %c127_i32 = arith.constant 127 : i32
    %c-128_i32 = arith.constant -128 : i32
    %c0_i32 = arith.constant 0 : i32
    %c-6_i32 = arith.constant -6 : i32
    %cst = arith.constant dense<[[[[-210, 266]]]]> : tensor<1x1x1x2xi32>
    %cst_0 = arith.constant dense<0> : tensor<8xi32>
    %cst_1 = arith.constant dense<[2060387221, 1360387221]> : tensor<2xi32>
    %cst_2 = arith.constant dense<[39, 38]> : tensor<2xi8>
    %cst_3 = arith.constant dense<[[[[[[17, -25, 53], [10, -62, 91]]], [[[-105, -15, 40], [77, -34, 99]]]]], [[[[[-71, 4, 127], [-96, 28, -18]]], [[[82, -56, 59], [-114, 109, 21]]]]]]> : tensor<2x1x2x1x2x3xi8>
    %0 = tensor.empty() : tensor<2x2x2x1x1x3xi8>
    %transposed = linalg.transpose ins(%cst_3 : tensor<2x1x2x1x2x3xi8>) outs(%0 : tensor<2x2x2x1x1x3xi8>) permutation = [2, 4, 0, 1, 3, 5]
    %collapsed = tensor.collapse_shape %transposed [[0, 1, 2], [3], [4], [5]] : tensor<2x2x2x1x1x3xi8> into tensor<8x1x1x3xi8>
    %1 = tensor.empty() : tensor<1x3x3x8xi32>
    %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0 : tensor<8xi32>) outs(%1 : tensor<1x3x3x8xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<1x3x3x8xi32>
    %3 = linalg.conv_2d_nhwc_fhwc_q {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%arg0, %collapsed, %c-6_i32, %c0_i32 : tensor<1x3x3x3xi8>, tensor<8x1x1x3xi8>, i32, i32) outs(%2 : tensor<1x3x3x8xi32>) -> tensor<1x3x3x8xi32>
    %expanded = tensor.expand_shape %3 [[0], [1], [2], [3, 4, 5]] output_shape [1, 3, 3, 2, 2, 2] : tensor<1x3x3x8xi32> into tensor<1x3x3x2x2x2xi32>
    %4 = tensor.empty() : tensor<1x3x2x3x2x2xi32>
    %transposed_4 = linalg.transpose ins(%expanded : tensor<1x3x3x2x2x2xi32>) outs(%4 : tensor<1x3x2x3x2x2xi32>) permutation = [0, 1, 3, 2, 4, 5]
    %collapsed_5 = tensor.collapse_shape %transposed_4 [[0], [1, 2], [3, 4], [5]] : tensor<1x3x2x3x2x2xi32> into tensor<1x6x6x2xi32>
    %5 = tensor.empty() : tensor<1x6x6x2xi32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%collapsed_5, %cst : tensor<1x6x6x2xi32>, tensor<1x1x1x2xi32>) outs(%5 : tensor<1x6x6x2xi32>) {
    ^bb0(%in: i32, %in_6: i32, %out: i32):
      %9 = arith.addi %in, %in_6 : i32
      linalg.yield %9 : i32
    } -> tensor<1x6x6x2xi32>
    %7 = tensor.empty() : tensor<1x6x6x2xi8>
    %8 = linalg.generic {indexing_maps = [#map1, #map, #map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %cst_1, %cst_2 : tensor<1x6x6x2xi32>, tensor<2xi32>, tensor<2xi8>) outs(%7 : tensor<1x6x6x2xi8>) {
    ^bb0(%in: i32, %in_6: i32, %in_7: i8, %out: i8):
      %9 = tosa.apply_scale %in, %in_6, %in_7 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
      %10 = arith.addi %9, %c-6_i32 : i32
      %11 = arith.maxsi %10, %c-128_i32 : i32
      %12 = arith.minsi %11, %c127_i32 : i32
      %13 = arith.trunci %12 : i32 to i8
      linalg.yield %13 : i8
    } -> tensor<1x6x6x2xi8>
    return %8 : tensor<1x6x6x2xi8>
  }
}

