#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<(d0, d1) -> (d1)>
#map3 = affine_map<(d0, d1) -> (d0, d1)>
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>, tensor<4x4xf32>, tensor<f32>, f32, index, tensor<2x?x3x?xf32>) -> (), sym_name = "linalg"}> ({
  ^bb0(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>, %arg2: tensor<f32>, %arg3: f32, %arg4: index, %arg5: tensor<2x?x3x?xf32>):
    %0 = "linalg.generic"(%arg0, %arg2) <{indexing_maps = [#map, #map1], iterator_types = [#linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg23: f32, %arg24: f32):
      %15 = "linalg.index"() <{dim = 0 : i64}> : () -> index
      "linalg.yield"(%arg23) : (f32) -> ()
    }) {test.note} : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %1 = "linalg.fill"(%arg3, %arg0) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg21: f32, %arg22: f32):
      "linalg.yield"(%arg21) : (f32) -> ()
    }) : (f32, tensor<4xf32>) -> tensor<4xf32>
    %2 = "linalg.map"(%arg0, %1, %arg0) ({
    ^bb0(%arg18: f32, %arg19: f32, %arg20: f32):
      %14 = "arith.subf"(%arg18, %arg19) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%14) : (f32) -> ()
    }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %3 = "linalg.reduce"(%arg1, %2) <{dimensions = array<i64: 1>}> ({
    ^bb0(%arg16: f32, %arg17: f32):
      %13 = "arith.subf"(%arg17, %arg16) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%13) : (f32) -> ()
    }) : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %4 = "linalg.reduce"(%3, %0) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg14: f32, %arg15: f32):
      "linalg.yield"(%arg14) : (f32) -> ()
    }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %5 = "linalg.transpose"(%arg1, %arg1) <{permutation = array<i64: 1, 0>}> ({
    ^bb0(%arg12: f32, %arg13: f32):
      "linalg.yield"(%arg12) : (f32) -> ()
    }) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %6 = "linalg.broadcast"(%arg0, %5) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg10: f32, %arg11: f32):
      "linalg.yield"(%arg10) : (f32) -> ()
    }) : (tensor<4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %7 = "linalg.softmax"(%6, %arg1) <{dimension = 1 : i64}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %8 = "linalg.pack"(%7, %arg5, %arg3, %arg4) <{inner_dims_pos = array<i64: 0, 1>, operandSegmentSizes = array<i32: 1, 1, 1, 1>, outer_dims_perm = array<i64: 0, 1>, static_inner_tiles = array<i64: 3, -9223372036854775808>}> : (tensor<4x4xf32>, tensor<2x?x3x?xf32>, f32, index) -> tensor<2x?x3x?xf32>
    %9 = "linalg.unpack"(%8, %arg1, %arg4) <{inner_dims_pos = array<i64: 0, 1>, static_inner_tiles = array<i64: 3, -9223372036854775808>}> {operandSegmentSizes = array<i32: 1, 1, 0, 1>} : (tensor<2x?x3x?xf32>, tensor<4x4xf32>, index) -> tensor<4x4xf32>
    %10 = "linalg.elementwise"(%arg0, %9) <{indexing_maps = [#map2, #map3], kind = #linalg.elementwise_kind<exp>, operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg8: f32, %arg9: f32):
      %12 = "math.exp"(%arg8) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%12) : (f32) -> ()
    }) : (tensor<4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %11:2 = "iree_linalg_ext.scan"(%arg0, %1, %arg2) <{dimension = 0 : i64, inclusive = true}> ({
    ^bb0(%arg6: f32, %arg7: f32):
      "iree_linalg_ext.yield"(%arg6) : (f32) -> ()
    }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
