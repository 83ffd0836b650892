#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<1x3x6x6xf16>) -> tensor<1x3xf16> {
    %cst = arith.constant 0.000000e+00 : f16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 1.000000e+00 : f32
    %cst_2 = arith.constant dense_resource<__elided__> : tensor<3xf16>
    %cst_3 = arith.constant dense_resource<__elided__> : tensor<3x4xf16>
    %cst_4 = arith.constant dense_resource<__elided__> : tensor<4xf16>
    %cst_5 = arith.constant dense_resource<__elided__> : tensor<4x1x3x3xf16>
    %cst_6 = arith.constant dense_resource<__elided__> : tensor<4xf16>
    %cst_7 = arith.constant dense_resource<__elided__> : tensor<4xf16>
    %cst_8 = arith.constant 1.000000e-05 : f64
    %cst_9 = arith.constant dense_resource<__elided__> : tensor<4xf16>
    %cst_10 = arith.constant dense_resource<__elided__> : tensor<4xf16>
    %cst_11 = arith.constant dense_resource<__elided__> : tensor<4x3x3x3xf16>
    %cst_12 = arith.constant dense_resource<__elided__> : tensor<4xf16>
    %cst_13 = arith.constant 1.600000e+01 : f16
    %padded = tensor.pad %arg0 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f16
    } : tensor<1x3x6x6xf16> to tensor<1x3x8x8xf16>
    %0 = tensor.empty() : tensor<1x4x6x6xf32>
    %1 = tensor.empty() : tensor<4xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_12 : tensor<4xf16>) outs(%1 : tensor<4xf32>) {
    ^bb0(%in: f16, %out: f32):
      %39 = arith.extf %in : f16 to f32
      linalg.yield %39 : f32
    } -> tensor<4xf32>
    %broadcasted = linalg.broadcast ins(%2 : tensor<4xf32>) outs(%0 : tensor<1x4x6x6xf32>) dimensions = [0, 2, 3] 
    %3 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded, %cst_11 : tensor<1x3x8x8xf16>, tensor<4x3x3x3xf16>) outs(%broadcasted : tensor<1x4x6x6xf32>) -> tensor<1x4x6x6xf32>
    %4 = tensor.empty() : tensor<1x4x6x6xf16>
    %5 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%3 : tensor<1x4x6x6xf32>) outs(%4 : tensor<1x4x6x6xf16>) {
    ^bb0(%in: f32, %out: f16):
      %39 = arith.truncf %in : f32 to f16
      linalg.yield %39 : f16
    } -> tensor<1x4x6x6xf16>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_10 : tensor<4xf16>) outs(%1 : tensor<4xf32>) {
    ^bb0(%in: f16, %out: f32):
      %39 = arith.extf %in : f16 to f32
      linalg.yield %39 : f32
    } -> tensor<4xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_9 : tensor<4xf16>) outs(%1 : tensor<4xf32>) {
    ^bb0(%in: f16, %out: f32):
      %39 = arith.extf %in : f16 to f32
      linalg.yield %39 : f32
    } -> tensor<4xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%7 : tensor<4xf32>) outs(%1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %39 = arith.truncf %cst_8 : f64 to f32
      %40 = arith.addf %in, %39 : f32
      linalg.yield %40 : f32
    } -> tensor<4xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%8 : tensor<4xf32>) outs(%1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %39 = math.sqrt %in : f32
      linalg.yield %39 : f32
    } -> tensor<4xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%9 : tensor<4xf32>) outs(%1 : tensor<4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %39 = arith.cmpf one, %in, %cst_0 : f32
      cf.assert %39, "unimplemented: tensor with zero element"
      %40 = arith.divf %cst_1, %in : f32
      linalg.yield %40 : f32
    } -> tensor<4xf32>
    %expanded = tensor.expand_shape %6 [[0, 1, 2]] output_shape [4, 1, 1] : tensor<4xf32> into tensor<4x1x1xf32>
    %expanded_14 = tensor.expand_shape %10 [[0, 1, 2]] output_shape [4, 1, 1] : tensor<4xf32> into tensor<4x1x1xf32>
    %11 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5, %expanded : tensor<1x4x6x6xf16>, tensor<4x1x1xf32>) outs(%0 : tensor<1x4x6x6xf32>) {
    ^bb0(%in: f16, %in_18: f32, %out: f32):
      %39 = arith.extf %in : f16 to f32
      %40 = arith.subf %39, %in_18 : f32
      linalg.yield %40 : f32
    } -> tensor<1x4x6x6xf32>
    %12 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11, %expanded_14 : tensor<1x4x6x6xf32>, tensor<4x1x1xf32>) outs(%0 : tensor<1x4x6x6xf32>) {
    ^bb0(%in: f32, %in_18: f32, %out: f32):
      %39 = arith.mulf %in, %in_18 : f32
      linalg.yield %39 : f32
    } -> tensor<1x4x6x6xf32>
    %expanded_15 = tensor.expand_shape %cst_7 [[0, 1, 2]] output_shape [4, 1, 1] : tensor<4xf16> into tensor<4x1x1xf16>
    %13 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%12, %expanded_15 : tensor<1x4x6x6xf32>, tensor<4x1x1xf16>) outs(%0 : tensor<1x4x6x6xf32>) {
    ^bb0(%in: f32, %in_18: f16, %out: f32):
      %39 = arith.extf %in_18 : f16 to f32
      %40 = arith.mulf %in, %39 : f32
      linalg.yield %40 : f32
    } -> tensor<1x4x6x6xf32>
    %expanded_16 = tensor.expand_shape %cst_6 [[0, 1, 2]] output_shape [4, 1, 1] : tensor<4xf16> into tensor<4x1x1xf16>
    %14 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13, %expanded_16 : tensor<1x4x6x6xf32>, tensor<4x1x1xf16>) outs(%0 : tensor<1x4x6x6xf32>) {
    ^bb0(%in: f32, %in_18: f16, %out: f32):
      %39 = arith.extf %in_18 : f16 to f32
      %40 = arith.addf %in, %39 : f32
      linalg.yield %40 : f32
    } -> tensor<1x4x6x6xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%14 : tensor<1x4x6x6xf32>) outs(%4 : tensor<1x4x6x6xf16>) {
    ^bb0(%in: f32, %out: f16):
      %39 = arith.truncf %in : f32 to f16
      linalg.yield %39 : f16
    } -> tensor<1x4x6x6xf16>
    %16 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15 : tensor<1x4x6x6xf16>) outs(%4 : tensor<1x4x6x6xf16>) {
    ^bb0(%in: f16, %out: f16):
      %39 = arith.cmpf ugt, %in, %cst : f16
      %40 = arith.select %39, %in, %cst : f16
      linalg.yield %40 : f16
    } -> tensor<1x4x6x6xf16>
    %17 = tensor.empty() : tensor<1x4x4x4xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_4 : tensor<4xf16>) outs(%1 : tensor<4xf32>) {
    ^bb0(%in: f16, %out: f32):
      %39 = arith.extf %in : f16 to f32
      linalg.yield %39 : f32
    } -> tensor<4xf32>
    %broadcasted_17 = linalg.broadcast ins(%18 : tensor<4xf32>) outs(%17 : tensor<1x4x4x4xf32>) dimensions = [0, 2, 3] 
    %collapsed = tensor.collapse_shape %cst_5 [[0, 1], [2], [3]] : tensor<4x1x3x3xf16> into tensor<4x3x3xf16>
    %19 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%16, %collapsed : tensor<1x4x6x6xf16>, tensor<4x3x3xf16>) outs(%broadcasted_17 : tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>
    %20 = tensor.empty() : tensor<1x4x4x4xf16>
    %21 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%19 : tensor<1x4x4x4xf32>) outs(%20 : tensor<1x4x4x4xf16>) {
    ^bb0(%in: f32, %out: f16):
      %39 = arith.truncf %in : f32 to f16
      linalg.yield %39 : f16
    } -> tensor<1x4x4x4xf16>
    %22 = tensor.empty() : tensor<1x4xf16>
    %23 = linalg.fill ins(%cst : f16) outs(%22 : tensor<1x4xf16>) -> tensor<1x4xf16>
    %24 = linalg.generic {indexing_maps = [#map1, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%21 : tensor<1x4x4x4xf16>) outs(%23 : tensor<1x4xf16>) {
    ^bb0(%in: f16, %out: f16):
      %39 = arith.addf %in, %out : f16
      linalg.yield %39 : f16
    } -> tensor<1x4xf16>
    %25 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%24 : tensor<1x4xf16>) outs(%22 : tensor<1x4xf16>) {
    ^bb0(%in: f16, %out: f16):
      %39 = arith.divf %in, %cst_13 : f16
      linalg.yield %39 : f16
    } -> tensor<1x4xf16>
    %26 = tensor.empty() : tensor<4x3xf16>
    %transposed = linalg.transpose ins(%cst_3 : tensor<3x4xf16>) outs(%26 : tensor<4x3xf16>) permutation = [1, 0] 
    %27 = tensor.empty() : tensor<3xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_2 : tensor<3xf16>) outs(%27 : tensor<3xf32>) {
    ^bb0(%in: f16, %out: f32):
      %39 = arith.extf %in : f16 to f32
      linalg.yield %39 : f32
    } -> tensor<3xf32>
    %29 = tensor.empty() : tensor<1x4xf32>
    %30 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%25 : tensor<1x4xf16>) outs(%29 : tensor<1x4xf32>) {
    ^bb0(%in: f16, %out: f32):
      %39 = arith.extf %in : f16 to f32
      linalg.yield %39 : f32
    } -> tensor<1x4xf32>
    %31 = tensor.empty() : tensor<4x3xf32>
    %32 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%transposed : tensor<4x3xf16>) outs(%31 : tensor<4x3xf32>) {
    ^bb0(%in: f16, %out: f32):
      %39 = arith.extf %in : f16 to f32
      linalg.yield %39 : f32
    } -> tensor<4x3xf32>
    %33 = tensor.empty() : tensor<1x3xf32>
    %34 = linalg.fill ins(%cst_0 : f32) outs(%33 : tensor<1x3xf32>) -> tensor<1x3xf32>
    %35 = linalg.matmul ins(%30, %32 : tensor<1x4xf32>, tensor<4x3xf32>) outs(%34 : tensor<1x3xf32>) -> tensor<1x3xf32>
    %36 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel"]} ins(%35, %28 : tensor<1x3xf32>, tensor<3xf32>) outs(%33 : tensor<1x3xf32>) {
    ^bb0(%in: f32, %in_18: f32, %out: f32):
      %39 = arith.addf %in, %in_18 : f32
      linalg.yield %39 : f32
    } -> tensor<1x3xf32>
    %37 = tensor.empty() : tensor<1x3xf16>
    %38 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%36 : tensor<1x3xf32>) outs(%37 : tensor<1x3xf16>) {
    ^bb0(%in: f32, %out: f16):
      %39 = arith.truncf %in : f32 to f16
      linalg.yield %39 : f16
    } -> tensor<1x3xf16>
    return %38 : tensor<1x3xf16>
  }
}


