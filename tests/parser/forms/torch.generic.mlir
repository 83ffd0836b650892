#map = affine_map<()[s0] -> (s0, 2)>
"builtin.module"() ({
  "func.func"() <{function_type = (!torch.vtensor<[?,2],f32>, !torch.int, i64) -> !torch.vtensor<[?,2],f32>, sym_name = "torch"}> ({
  ^bb0(%arg1: !torch.vtensor<[?,2],f32>, %arg2: !torch.int, %arg3: i64):
    %4 = "torch.constant.none"() : () -> !torch.none
    %5 = "torch.constant.bool"() <{value = true}> : () -> !torch.bool
    %6 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
    %7 = "torch.constant.float"() <{value = 5.000000e-01 : f64}> : () -> !torch.float
    %8 = "torch.constant.str"() <{value = "tanh"}> : () -> !torch.str
    %9 = "torch.constant.device"() <{value = "cpu"}> : () -> !torch.Device
    %10 = "torch.vtensor.literal"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> !torch.vtensor<[2],f32>
    %11 = "torch.symbolic_int"() <{max_val = 8 : i64, min_val = 1 : i64, symbol_name = "s0"}> : () -> !torch.int
    "torch.bind_symbolic_shape"(%arg1, %11) <{shape_expressions = #map}> : (!torch.vtensor<[?,2],f32>, !torch.int) -> ()
    %12 = "torch.aten.add.Tensor"(%arg1, %10, %6) : (!torch.vtensor<[?,2],f32>, !torch.vtensor<[2],f32>, !torch.int) -> !torch.vtensor<[?,2],f32>
    %13 = "torch.operator"(%12) <{name = "torch.aten.relu"}> : (!torch.vtensor<[?,2],f32>) -> !torch.vtensor<[?,2],f32>
    %14 = "torch.prim.ListConstruct"(%arg2, %6) : (!torch.int, !torch.int) -> !torch.list<int>
    %15:2 = "torch.prim.ListUnpack"(%14) : (!torch.list<int>) -> (!torch.int, !torch.int)
    %16 = "torch.prim.TupleConstruct"(%arg2, %7) : (!torch.int, !torch.float) -> !torch.tuple<int, float>
    %17 = "torch.prim.DictConstruct"(%8, %arg2) : (!torch.str, !torch.int) -> !torch.dict<str, int>
    %18 = "torch.derefine"(%4) : (!torch.none) -> !torch.optional<int>
    %19 = "torch.copy.to_tensor"(%13) : (!torch.vtensor<[?,2],f32>) -> !torch.tensor<[?,2],f32>
    "torch.overwrite.tensor.contents"(%arg1, %19) : (!torch.vtensor<[?,2],f32>, !torch.tensor<[?,2],f32>) -> ()
    "torch.runtime.assert"(%5) <{message = "never"}> : (!torch.bool) -> ()
    "torch.prim.Print"(%8) : (!torch.str) -> ()
    %20 = "torch_c.from_i64"(%arg3) : (i64) -> !torch.int
    %21 = "torch.prim.Loop"(%20, %5, %arg2) ({
    ^bb0(%arg4: !torch.int, %arg5: !torch.int):
      %24 = "torch.prim.If"(%5) ({
        "torch.prim.If.yield"(%arg4) : (!torch.int) -> ()
      }, {
        "torch.prim.If.yield"(%arg5) : (!torch.int) -> ()
      }) : (!torch.bool) -> !torch.int
      "torch.prim.Loop.condition"(%5, %24) : (!torch.bool, !torch.int) -> ()
    }) : (!torch.int, !torch.bool, !torch.int) -> !torch.int
    %22 = "torch.shape.calculate"() ({
      %23 = "torch.copy.to_vtensor"(%19) : (!torch.tensor<[?,2],f32>) -> !torch.vtensor<[?,2],f32>
      "torch.shape.calculate.yield"(%23) : (!torch.vtensor<[?,2],f32>) -> ()
    }, {
      "torch.shape.calculate.yield.shapes"(%14) : (!torch.list<int>) -> ()
    }) : () -> !torch.vtensor<[?,2],f32>
    "func.return"(%22) : (!torch.vtensor<[?,2],f32>) -> ()
  }) : () -> ()
  "torch.class_type"() <{sym_name = "c"}> ({
    "torch.attr"() <{isPrivate, name = "n", type = !torch.int}> : () -> ()
    "torch.method"() <{function = @forward, name = "forward"}> : () -> ()
    "torch.class_type_terminator"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (!torch.nn.Module<"c">) -> (), sym_name = "forward", sym_visibility = "private"}> ({
  ^bb0(%arg0: !torch.nn.Module<"c">):
    %2 = "torch.prim.GetAttr"(%arg0) <{name = "n"}> : (!torch.nn.Module<"c">) -> !torch.int
    "torch.prim.SetAttr"(%arg0, %2) <{name = "n"}> : (!torch.nn.Module<"c">, !torch.int) -> ()
    %3 = "torch.prim.CallMethod"(%arg0, %2) <{name = "forward"}> : (!torch.nn.Module<"c">, !torch.int) -> !torch.none
    "func.return"() : () -> ()
  }) : () -> ()
  %0 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
  %1 = "torch.nn_module"() ({
    "torch.slot"(%0) <{name = "n"}> : (!torch.int) -> ()
    "torch.nn_module_terminator"() : () -> ()
  }) : () -> !torch.nn.Module<"c">
}) : () -> ()
