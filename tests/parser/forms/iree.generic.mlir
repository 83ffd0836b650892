"builtin.module"() ({
  "util.global"() <{initial_value = dense<1.000000e+00> : tensor<4xf32>, is_mutable, sym_name = "g", sym_visibility = "private", type = tensor<4xf32>}> : () -> ()
  "util.global"() <{sym_name = "h", sym_visibility = "private", type = tensor<4xf32>}> : () -> ()
  "util.global"() <{initial_value = #util.uninitialized : tensor<4xf32>, sym_name = "k", sym_visibility = "private", type = tensor<4xf32>}> : () -> ()
  "util.global"() <{initial_value = dense<1.000000e+00> : tensor<4xf32>, is_mutable, sym_name = "d", sym_visibility = "private", type = tensor<?xf32>}> : () -> ()
  "util.global"() <{initial_value = #util.byte_pattern<3> : tensor<4xf32>, sym_name = "bp", sym_visibility = "private", type = tensor<4xf32>}> : () -> ()
  "util.global"() <{initial_value = 3 : index, sym_name = "i", sym_visibility = "private", type = index}> : () -> ()
  "util.initializer"() <{function_type = () -> ()}> ({
    %38 = "util.global.load"() <{global = @k, is_immutable}> : () -> tensor<4xf32>
    "util.global.store"(%38) <{global = @h}> : (tensor<4xf32>) -> ()
    "util.return"() : () -> ()
  }) : () -> ()
  "util.func"() <{function_type = (tensor<?x4xf32>, index, f32, tensor<1x4xf32>) -> (tensor<?x4xf32>, index), sym_name = "f", sym_visibility = "public", tied_operands = [0 : index, -1 : index]}> ({
  ^bb0(%arg3: tensor<?x4xf32>, %arg4: index, %arg5: f32, %arg6: tensor<1x4xf32>):
    %9 = "util.global.address"() <{global = @g}> : () -> !util.ptr<tensor<4xf32>>
    %10 = "util.global.load.indirect"(%9) : (!util.ptr<tensor<4xf32>>) -> tensor<4xf32>
    "util.global.store.indirect"(%10, %9) : (tensor<4xf32>, !util.ptr<tensor<4xf32>>) -> ()
    %11 = "flow.tensor.reshape"(%arg3, %arg4, %arg4) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<?x4xf32>, index, index) -> tensor<4x?xf32>
    %12 = "flow.tensor.load"(%arg3, %arg4, %arg4, %arg4) <{operandSegmentSizes = array<i32: 1, 1, 2>}> : (tensor<?x4xf32>, index, index, index) -> f32
    %13 = "flow.tensor.store"(%arg5, %arg3, %arg4, %arg4, %arg4) <{operandSegmentSizes = array<i32: 1, 1, 1, 2>}> : (f32, tensor<?x4xf32>, index, index, index) -> tensor<?x4xf32>
    %14 = "flow.tensor.splat"(%arg5, %arg4) : (f32, index) -> tensor<?x4xf32>
    %15 = "flow.tensor.empty"(%arg4) : (index) -> tensor<?x4xf32>
    %16 = "flow.tensor.alloca"(%arg4) : (index) -> tensor<?x4xf32>
    %17 = "flow.tensor.clone"(%arg3, %arg4) : (tensor<?x4xf32>, index) -> tensor<?x4xf32>
    %18 = "flow.tensor.slice"(%arg3, %arg4, %arg4, %arg4, %arg4, %arg4, %arg4, %arg4) <{operandSegmentSizes = array<i32: 1, 1, 2, 2, 2>}> : (tensor<?x4xf32>, index, index, index, index, index, index, index) -> tensor<?x?xf32>
    %19 = "flow.tensor.update"(%arg3, %arg4, %arg4, %arg4, %arg6) <{operandSegmentSizes = array<i32: 1, 1, 2, 1, 0>}> : (tensor<?x4xf32>, index, index, index, tensor<1x4xf32>) -> tensor<?x4xf32>
    %20 = "flow.tensor.transfer"(%arg3, %arg4) <{target = #hal.device.promise<@a>}> : (tensor<?x4xf32>, index) -> tensor<?x4xf32>
    %21 = "flow.tensor.barrier"(%arg3, %arg4) <{target = #hal.device.promise<@a>}> : (tensor<?x4xf32>, index) -> tensor<?x4xf32>
    %22 = "flow.tensor.tie_shape"(%arg3, %arg4) : (tensor<?x4xf32>, index) -> tensor<?x4xf32>
    %23 = "iree_tensor_ext.bitcast"(%arg3, %arg4, %arg4) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<?x4xf32>, index, index) -> tensor<?x4xi32>
    %24 = "flow.tensor.constant"() <{value = dense<1.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
    %25 = "flow.tensor.constant"() <{value = #flow.parameter.named<"a"::"b"> : tensor<4xf32>}> : () -> tensor<4xf32>
    "flow.tensor.trace"(%arg3, %arg6, %arg4) <{key = "k", operandSegmentSizes = array<i32: 2, 1>}> : (tensor<?x4xf32>, tensor<1x4xf32>, index) -> ()
    %26 = "util.switch"(%arg4, %arg4, %arg4, %arg4) : (index, index, index, index) -> index
    %27 = "util.align"(%arg4, %arg4) : (index, index) -> index
    %28 = "util.sizeof"() <{sizedType = f32}> : () -> index
    %29 = "util.range.min"(%arg4, %arg4) : (index, index) -> index
    %30:2 = "util.call"(%arg3, %arg4, %arg5, %arg6) <{callee = @f, tied_operands = [0 : index, -1 : index]}> : (tensor<?x4xf32>, index, f32, tensor<1x4xf32>) -> (tensor<?x4xf32>, index)
    %31 = "flow.dispatch.region"(%arg4, %arg4) <{operandSegmentSizes = array<i32: 1, 1>}> ({
      "flow.return"(%arg3) : (tensor<?x4xf32>) -> ()
    }, {
    ^bb0(%arg10: index):
      %37:3 = "iree_tensor_ext.dispatch.workgroup_count_from_slice"(%arg10) : (index) -> (index, index, index)
      "flow.return"(%37#0, %37#1, %37#2) : (index, index, index) -> ()
    }) : (index, index) -> tensor<?x4xf32>
    %32 = "flow.dispatch.workgroups"(%arg4, %arg3, %arg4, %arg4, %arg4) <{operandSegmentSizes = array<i32: 1, 2, 1, 1>, tied_operands = [0 : index]}> ({
    ^bb0(%arg8: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x4xf32>>, %arg9: index):
      %34 = "iree_tensor_ext.dispatch.workload.ordinal"(%arg9) <{ordinal = 0 : index}> : (index) -> index
      %35 = "flow.dispatch.workgroup.id"() <{dimension = 0 : index}> : () -> index
      %36 = "iree_tensor_ext.dispatch.tensor.load"(%arg8, %arg9, %35, %arg9) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: -9223372036854775808, 4>, static_strides = array<i64: 1, 1>}> : (!iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x4xf32>>, index, index, index) -> tensor<?x4xf32>
      "iree_tensor_ext.dispatch.tensor.store"(%36, %arg8, %arg9, %arg9) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0>, static_offsets = array<i64: 0, 0>, static_sizes = array<i64: -9223372036854775808, 4>, static_strides = array<i64: 1, 1>}> : (tensor<?x4xf32>, !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x4xf32>>, index, index) -> ()
      "flow.return"() : () -> ()
    }, {
    ^bb0(%arg7: index):
      %33:3 = "iree_tensor_ext.dispatch.workgroup_count_from_slice"(%arg7) : (index) -> (index, index, index)
      "flow.return"(%33#0, %33#1, %33#2) : (index, index, index) -> ()
    }) : (index, tensor<?x4xf32>, index, index, index) -> tensor<?x4xf32>
    "check.expect_almost_eq"(%arg6, %arg6) <{atol = 1.000000e-03 : f32, rtol = 0.00999999977 : f32}> : (tensor<1x4xf32>, tensor<1x4xf32>) -> ()
    "check.expect_eq_const"(%arg6) <{value = dense<1.000000e+00> : tensor<1x4xf32>}> : (tensor<1x4xf32>) -> ()
    "util.return"(%arg3, %arg4) : (tensor<?x4xf32>, index) -> ()
  }) : () -> ()
  "util.func"() <{function_type = (!hal.buffer_view, !hal.fence, !hal.buffer) -> !hal.buffer_view, sym_name = "hal", sym_visibility = "public", tied_operands = [-1 : index]}> ({
  ^bb0(%arg0: !hal.buffer_view, %arg1: !hal.fence, %arg2: !hal.buffer):
    %0 = "arith.constant"() <{value = 0 : index}> : () -> index
    %1 = "hal.buffer_view.dim"(%arg0) <{index = 0 : index}> : (!hal.buffer_view) -> index
    %2 = "hal.buffer_view.rank"(%arg0) : (!hal.buffer_view) -> index
    %3 = "hal.tensor.import"(%arg0, %1, %arg1) <{affinity = #hal.device.promise<@a>, name = "in", operandSegmentSizes = array<i32: 1, 1, 1, 0>, target_encoding = tensor<?xui32>}> : (!hal.buffer_view, index, !hal.fence) -> tensor<?xi32>
    %4 = "hal.tensor.alias"(%3, %1, %arg2, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (tensor<?xi32>, index, !hal.buffer, !hal.fence) -> tensor<?xi32>
    %5 = "hal.tensor.barrier"(%4, %arg1) : (tensor<?xi32>, !hal.fence) -> tensor<?xi32>
    %6 = "hal.tensor.export"(%5, %1) <{name = "out", source_encoding = tensor<?xui32>}> : (tensor<?xi32>, index) -> !hal.buffer_view
    %7 = "util.null"() : () -> !hal.fence
    %8 = "hal.devices.get"(%0) : (index) -> !hal.device
    "util.return"(%6) : (!hal.buffer_view) -> ()
  }) : () -> ()
}) : () -> ()
