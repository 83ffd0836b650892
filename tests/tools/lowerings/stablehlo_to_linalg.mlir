// From iree-compile --compile-to=input, of IREE 3.14.
module @jit_embed {
  util.func public @main(%arg0: tensor<3xi32>) -> tensor<3x4xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0x7FC00000 : f32
    %true = arith.constant true
    %c4_i32 = arith.constant 4 : i32
    %c5_i32 = arith.constant 5 : i32
    %c0_i32 = arith.constant 0 : i32
    %cst_1 = arith.constant dense<[[0.000000e+00, 0.000000e+00, 5.000000e-01, 1.000000e+00], [-1.000000e+00, -7.500000e-01, 6.250000e-01, 1.000000e+00], [-5.000000e-01, -3.750000e-01, 7.500000e-01, -1.250000e-01], [-5.000000e-01, 7.500000e-01, -5.000000e-01, -2.500000e-01], [2.500000e-01, 1.250000e-01, -8.750000e-01, -1.000000e+00]]> : tensor<5x4xf32>
    %cst_2 = arith.constant dense<[[7.500000e-01, 5.000000e-01, 7.500000e-01, 1.250000e-01], [6.250000e-01, -3.750000e-01, -1.250000e-01, 6.250000e-01], [-7.500000e-01, -3.750000e-01, -7.500000e-01, -1.250000e-01], [1.000000e+00, -7.500000e-01, -2.500000e-01, -2.500000e-01]]> : tensor<4x4xf32>
    %0 = tensor.empty() : tensor<3xi1>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<3xi32>) outs(%0 : tensor<3xi1>) {
    ^bb0(%in: i32, %out: i1):
      %26 = arith.cmpi slt, %in, %c0_i32 : i32
      linalg.yield %26 : i1
    } -> tensor<3xi1>
    %2 = tensor.empty() : tensor<3xi32>
    %3 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<3xi32>) outs(%2 : tensor<3xi32>) {
    ^bb0(%in: i32, %out: i32):
      %26 = arith.addi %in, %c5_i32 : i32
      linalg.yield %26 : i32
    } -> tensor<3xi32>
    %4 = tensor.empty() : tensor<3xi32>
    %5 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%1, %3, %arg0 : tensor<3xi1>, tensor<3xi32>, tensor<3xi32>) outs(%4 : tensor<3xi32>) {
    ^bb0(%in: i1, %in_3: i32, %in_4: i32, %out: i32):
      %26 = arith.select %in, %in_3, %in_4 : i32
      linalg.yield %26 : i32
    } -> tensor<3xi32>
    %expanded = tensor.expand_shape %5 [[0, 1]] output_shape [3, 1] : tensor<3xi32> into tensor<3x1xi32>
    %6 = tensor.empty() : tensor<3x1xi1>
    %7 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<3x1xi32>) outs(%6 : tensor<3x1xi1>) {
    ^bb0(%in: i32, %out: i1):
      %26 = arith.cmpi sge, %in, %c0_i32 : i32
      linalg.yield %26 : i1
    } -> tensor<3x1xi1>
    %8 = tensor.empty() : tensor<3x1xi1>
    %9 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<3x1xi32>) outs(%8 : tensor<3x1xi1>) {
    ^bb0(%in: i32, %out: i1):
      %26 = arith.cmpi sle, %in, %c4_i32 : i32
      linalg.yield %26 : i1
    } -> tensor<3x1xi1>
    %10 = tensor.empty() : tensor<3x1xi1>
    %11 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%7, %9 : tensor<3x1xi1>, tensor<3x1xi1>) outs(%10 : tensor<3x1xi1>) {
    ^bb0(%in: i1, %in_3: i1, %out: i1):
      %26 = arith.andi %in, %in_3 : i1
      linalg.yield %26 : i1
    } -> tensor<3x1xi1>
    %12 = tensor.empty() : tensor<3xi1>
    %13 = linalg.fill ins(%true : i1) outs(%12 : tensor<3xi1>) -> tensor<3xi1>
    %14 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%11 : tensor<3x1xi1>) outs(%13 : tensor<3xi1>) {
    ^bb0(%in: i1, %out: i1):
      %26 = arith.andi %out, %in : i1
      linalg.yield %26 : i1
    } -> tensor<3xi1>
    %15 = tensor.empty() : tensor<3x1x4xf32>
    %16 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<3x1xi32>) outs(%15 : tensor<3x1x4xf32>) {
    ^bb0(%in: i32, %out: f32):
      %26 = arith.index_cast %in : i32 to index
      %27 = linalg.index 2 : index
      %extracted = tensor.extract %cst_1[%26, %27] : tensor<5x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<3x1x4xf32>
    %collapsed = tensor.collapse_shape %16 [[0], [1, 2]] : tensor<3x1x4xf32> into tensor<3x4xf32>
    %17 = tensor.empty() : tensor<3x4xi1>
    %18 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%14 : tensor<3xi1>) outs(%17 : tensor<3x4xi1>) {
    ^bb0(%in: i1, %out: i1):
      linalg.yield %in : i1
    } -> tensor<3x4xi1>
    %19 = tensor.empty() : tensor<3x4xf32>
    %20 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%18, %collapsed : tensor<3x4xi1>, tensor<3x4xf32>) outs(%19 : tensor<3x4xf32>) {
    ^bb0(%in: i1, %in_3: f32, %out: f32):
      %26 = arith.select %in, %in_3, %cst_0 : f32
      linalg.yield %26 : f32
    } -> tensor<3x4xf32>
    %21 = tensor.empty() : tensor<3x4xf32>
    %22 = linalg.fill ins(%cst : f32) outs(%21 : tensor<3x4xf32>) -> tensor<3x4xf32>
    %23 = linalg.matmul ins(%20, %cst_2 : tensor<3x4xf32>, tensor<4x4xf32>) outs(%22 : tensor<3x4xf32>) -> tensor<3x4xf32>
    %24 = tensor.empty() : tensor<3x4xf32>
    %25 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%23 : tensor<3x4xf32>) outs(%24 : tensor<3x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %26 = math.tanh %in : f32
      linalg.yield %26 : f32
    } -> tensor<3x4xf32>
    util.return %25 : tensor<3x4xf32>
  }
}