#map = affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>
#map1 = affine_map<(d0)[s0] -> (d0 + s0, d0 mod 3)>
#map2 = affine_map<(d0) -> (0, d0)>
#map3 = affine_map<()[s0] -> (0, s0)>
#map4 = affine_map<()[s0] -> (s0)>
#map5 = affine_map<()[s0] -> (0, 1, s0)>
#map6 = affine_map<() -> (8, 4)>
#set = affine_set<(d0) : (d0 - 2 >= 0, d0 == 0)>
"builtin.module"() ({
  "func.func"() <{function_type = (index, i32, f32, i1, tensor<4xf32>) -> (), sym_name = "structured"}> ({
  ^bb0(%arg7: index, %arg8: i32, %arg9: f32, %arg10: i1, %arg11: tensor<4xf32>):
    %6 = "scf.for"(%arg8, %arg8, %arg8, %arg9) <{unsignedCmp}> ({
    ^bb0(%arg23: i32, %arg24: f32):
      "scf.yield"(%arg24) : (f32) -> ()
    }) : (i32, i32, i32, f32) -> f32
    "scf.for"(%arg7, %arg7, %arg7) ({
    ^bb0(%arg22: index):
      "scf.if"(%arg10) ({
        "scf.yield"() : () -> ()
      }, {
      }) : (i1) -> ()
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    %7 = "scf.while"(%arg9) ({
    ^bb0(%arg21: f32):
      "scf.condition"(%arg10, %arg8) : (i1, i32) -> ()
    }, {
    ^bb0(%arg20: i32):
      "scf.yield"(%6) : (f32) -> ()
    }) : (f32) -> i32
    %8 = "scf.index_switch"(%arg7) <{cases = array<i64: 2>}> ({
      "scf.yield"(%6) : (f32) -> ()
    }, {
      "scf.yield"(%arg9) : (f32) -> ()
    }) : (index) -> f32
    %9 = "scf.parallel"(%arg7, %arg7, %arg7, %arg9) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
    ^bb0(%arg17: index):
      "scf.reduce"(%8) ({
      ^bb0(%arg18: f32, %arg19: f32):
        "scf.reduce.return"(%arg19) : (f32) -> ()
      }) : (f32) -> ()
    }) : (index, index, index, f32) -> f32
    "scf.parallel"(%arg7, %arg7, %arg7) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    ^bb0(%arg16: index):
      "scf.reduce"() : () -> ()
    }) : (index, index, index) -> ()
    %10 = "scf.forall"(%arg7, %arg7, %arg11) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>, staticLowerBound = array<i64: 1, -9223372036854775808>, staticStep = array<i64: 2, 1>, staticUpperBound = array<i64: -9223372036854775808, 8>}> ({
    ^bb0(%arg13: index, %arg14: index, %arg15: tensor<4xf32>):
      "scf.forall.in_parallel"() ({
        "tensor.parallel_insert_slice"(%arg11, %arg15) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (tensor<4xf32>, tensor<4xf32>) -> ()
      }) : () -> ()
    }) : (index, index, tensor<4xf32>) -> tensor<4xf32>
    "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 3>}> ({
    ^bb0(%arg12: index):
      "scf.forall.in_parallel"() ({
      ^bb0:
      }) : () -> ()
    }) : () -> ()
    %11 = "scf.execute_region"() ({
      "scf.yield"(%9) : (f32) -> ()
    }) : () -> f32
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (index, memref<8x8xf32>, f32) -> (), sym_name = "affine"}> ({
  ^bb0(%arg0: index, %arg1: memref<8x8xf32>, %arg2: f32):
    %0 = "affine.apply"(%arg0, %arg0) <{map = #map}> : (index, index) -> index
    %1 = "affine.for"(%arg0, %arg0, %arg2) <{lowerBoundMap = #map3, operandSegmentSizes = array<i32: 1, 1, 1>, step = 2 : index, upperBoundMap = #map4}> ({
    ^bb0(%arg5: index, %arg6: f32):
      %5 = "affine.load"(%arg1, %arg5, %arg0) <{map = #map1}> : (memref<8x8xf32>, index, index) -> f32
      "affine.if"(%arg5) <{condition = #set}> ({
        "affine.store"(%5, %arg1, %arg5) <{map = #map2}> : (f32, memref<8x8xf32>, index) -> ()
        "affine.yield"() : () -> ()
      }, {
      }) : (index) -> ()
      "affine.yield"(%5) : (f32) -> ()
    }) : (index, index, f32) -> f32
    %2 = "affine.parallel"(%arg0) <{lowerBoundsGroups = dense<[1, 2]> : tensor<2xi32>, lowerBoundsMap = #map5, reductions = [0], steps = [1, 2], upperBoundsGroups = dense<1> : tensor<2xi32>, upperBoundsMap = #map6}> ({
    ^bb0(%arg3: index, %arg4: index):
      "affine.yield"(%1) : (f32) -> ()
    }) : (index) -> f32
    %3:2 = "affine.delinearize_index"(%0, %arg0) <{static_basis = array<i64: -9223372036854775808, 5>}> : (index, index) -> (index, index)
    %4 = "affine.linearize_index"(%3#0, %3#1, %arg0) <{disjoint, operandSegmentSizes = array<i32: 2, 1>, static_basis = array<i64: -9223372036854775808, 5>}> : (index, index, index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
