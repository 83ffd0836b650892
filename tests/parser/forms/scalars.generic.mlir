"builtin.module"() ({
  "func.func"() <{arg_attrs = [{test.mark}], function_type = (i32) -> i32, res_attrs = [{test.mark = "a"}], sym_name = "declared", sym_visibility = "private"}> ({
  }) : () -> ()
  "func.func"() <{function_type = (f32, i32, tensor<4xf32>) -> f32, sym_name = "arithmetic"}> ({
  ^bb0(%arg2: f32, %arg3: i32, %arg4: tensor<4xf32>):
    %7 = "arith.constant"() <{value = 0x7F800000 : f32}> : () -> f32
    %8 = "arith.addf"(%arg2, %7) <{fastmath = #arith.fastmath<fast>}> : (f32, f32) -> f32
    %9 = "arith.muli"(%arg3, %arg3) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32
    %10 = "arith.divsi"(%arg3, %9) <{isExact}> : (i32, i32) -> i32
    %11 = "arith.cmpf"(%arg4, %arg4) <{fastmath = #arith.fastmath<none>, predicate = 10 : i64}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %12 = "arith.cmpi"(%arg3, %10) <{predicate = 3 : i64}> : (i32, i32) -> i1
    %13 = "arith.select"(%11, %arg4, %arg4) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %14 = "arith.select"(%12, %arg4, %13) : (i1, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %15:2 = "arith.addui_extended"(%arg3, %arg3) : (i32, i32) -> (i32, i1)
    %16:2 = "arith.mulsi_extended"(%15#0, %arg3) : (i32, i32) -> (i32, i32)
    %17 = "arith.truncf"(%arg2) <{roundingmode = 3 : i32}> : (f32) -> f16
    %18 = "math.fpowi"(%arg2, %16#1) <{fastmath = #arith.fastmath<none>}> : (f32, i32) -> f32
    %19 = "math.isnan"(%arg4) <{fastmath = #arith.fastmath<none>}> : (tensor<4xf32>) -> tensor<4xi1>
    %20:2 = "math.sincos"(%arg2) <{fastmath = #arith.fastmath<none>}> : (f32) -> (f32, f32)
    %21 = "math.clampf"(%arg2, %8, %18) <{fastmath = #arith.fastmath<none>}> : (f32, f32, f32) -> f32
    %22 = "math.fma"(%arg2, %20#1, %21) <{fastmath = #arith.fastmath<none>}> : (f32, f32, f32) -> f32
    %23 = "builtin.unrealized_conversion_cast"(%arg3) : (i32) -> ui32
    "func.return"(%22) : (f32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (i32, i1) -> i32, sym_name = "branches"}> ({
  ^bb0(%arg0: i32, %arg1: i1):
    "cf.assert"(%arg1) <{msg = "say \22no\22\0A"}> : (i1) -> ()
    "cf.cond_br"(%arg1, %arg0)[^bb2, ^bb3] <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, i32) -> ()
  ^bb1(%0: i32):  // 2 preds: ^bb3, ^bb3
    %1 = "arith.addi"(%0, %6) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "func.return"(%1) : (i32) -> ()
  ^bb2:  // 2 preds: ^bb0, ^bb3
    %2 = "func.constant"() <{value = @declared}> : () -> ((i32) -> i32)
    %3 = "func.call_indirect"(%2, %arg0) : ((i32) -> i32, i32) -> i32
    %4 = "func.call"(%3) <{callee = @declared}> : (i32) -> i32
    "cf.br"(%4)[^bb3] : (i32) -> ()
  ^bb3(%5: i32):  // 2 preds: ^bb0, ^bb2
    %6 = "arith.subi"(%5, %arg0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
    "cf.switch"(%5, %arg0, %5)[^bb1, ^bb2, ^bb1] <{case_operand_segments = array<i32: 0, 1>, case_values = dense<[-3, 7]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, i32) -> ()
  }) : () -> ()
}) : () -> ()
