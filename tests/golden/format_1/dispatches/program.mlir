module attributes {stream.affinity.default = #hal.device.affinity<@__device_0>} {
  util.global private @__device_0 = #hal.device.target<"local", [#hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "", cpu_features = "", data_layout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128", iree.encoding.resolver = #iree_cpu.cpu_encoding_resolver<>, max_stack_allocation_size = 32768 : i64, native_vector_size = 16 : i64, target_triple = "x86_64-unknown-unknown-eabi-elf"}>]> : !hal.device
  util.global private @__hoisted_tensor_4xf32 {stream.affinity.default = #hal.device.affinity<@__device_0>} : tensor<4xf32>
  flow.executable private @_initializer_0_dispatch_0 {
    flow.executable.export public @_initializer_0_dispatch_0_elementwise_4_f32 workgroups() -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      flow.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func @_initializer_0_dispatch_0_elementwise_4_f32(%arg0: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>) {
        %cst = arith.constant 9.99999974E-6 : f32
        %cst_0 = arith.constant dense_resource<__elided__> : tensor<4xf32>
        %0 = tensor.empty() : tensor<4xf32>
        %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%cst_0 : tensor<4xf32>) outs(%0 : tensor<4xf32>) {
        ^bb0(%in: f32, %out: f32):
          %2 = arith.addf %in, %cst : f32
          linalg.yield %2 : f32
        } -> tensor<4xf32>
        iree_tensor_ext.dispatch.tensor.store %1, %arg0, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
        return
      }
    }
  }
  util.initializer attributes {stream.affinity.default = #hal.device.affinity<@__device_0>} {
    %0 = flow.dispatch @_initializer_0_dispatch_0::@_initializer_0_dispatch_0_elementwise_4_f32() : () -> tensor<4xf32>
    util.global.store %0, @__hoisted_tensor_4xf32 : tensor<4xf32>
    util.return
  }
  util.global private @__hoisted_tensor_4xf32_0 {stream.affinity.default = #hal.device.affinity<@__device_0>} : tensor<4xf32>
  flow.executable private @_initializer_1_dispatch_0 {
    flow.executable.export public @_initializer_1_dispatch_0_elementwise_4_f32 workgroups() -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      flow.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func @_initializer_1_dispatch_0_elementwise_4_f32(%arg0: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>, %arg1: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>) {
        %cst = arith.constant 1.000000e+00 : f32
        %0 = iree_tensor_ext.dispatch.tensor.load %arg0, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
        %1 = tensor.empty() : tensor<4xf32>
        %2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<4xf32>) outs(%1 : tensor<4xf32>) {
        ^bb0(%in: f32, %out: f32):
          %3 = math.sqrt %in : f32
          %4 = arith.divf %cst, %3 : f32
          linalg.yield %4 : f32
        } -> tensor<4xf32>
        iree_tensor_ext.dispatch.tensor.store %2, %arg1, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
        return
      }
    }
  }
  util.initializer attributes {stream.affinity.default = #hal.device.affinity<@__device_0>} {
    %__hoisted_tensor_4xf32 = util.global.load @__hoisted_tensor_4xf32 : tensor<4xf32>
    %0 = flow.dispatch @_initializer_1_dispatch_0::@_initializer_1_dispatch_0_elementwise_4_f32(%__hoisted_tensor_4xf32) : (tensor<4xf32>) -> tensor<4xf32>
    util.global.store %0, @__hoisted_tensor_4xf32_0 : tensor<4xf32>
    util.return
  }
  flow.executable private @main_dispatch_0 {
    flow.executable.export public @main_dispatch_0_slow_memcpy workgroups() -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      flow.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func @main_dispatch_0_slow_memcpy(%arg0: !iree_tensor_ext.dispatch.tensor<readonly:tensor<3x6x6xf32>>, %arg1: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<3x8x8xf32>>) {
        %0 = iree_tensor_ext.dispatch.tensor.load %arg0, offsets = [0, 0, 0], sizes = [3, 6, 6], strides = [1, 1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<3x6x6xf32>> -> tensor<3x6x6xf32>
        iree_tensor_ext.dispatch.tensor.store %0, %arg1, offsets = [0, 1, 1], sizes = [3, 6, 6], strides = [1, 1, 1] : tensor<3x6x6xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<3x8x8xf32>>
        return
      }
    }
  }
  flow.executable private @main_dispatch_1 {
    flow.executable.export public @main_dispatch_1_conv_4x6x6x3x3x3_f32 workgroups() -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      flow.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func @main_dispatch_1_conv_4x6x6x3x3x3_f32(%arg0: !iree_tensor_ext.dispatch.tensor<readonly:tensor<3x8x8xf32>>, %arg1: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x3x3x3xf32>>, %arg2: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>, %arg3: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x6x6xf32>>) {
        %cst = arith.constant 0.000000e+00 : f32
        %cst_0 = arith.constant dense_resource<__elided__> : tensor<4xf32>
        %cst_1 = arith.constant dense_resource<__elided__> : tensor<4xf32>
        %cst_2 = arith.constant dense_resource<__elided__> : tensor<4xf32>
        %cst_3 = arith.constant dense_resource<__elided__> : tensor<4xf32>
        %0 = iree_tensor_ext.dispatch.tensor.load %arg0, offsets = [0, 0, 0], sizes = [3, 8, 8], strides = [1, 1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<3x8x8xf32>> -> tensor<3x8x8xf32>
        %1 = iree_tensor_ext.dispatch.tensor.load %arg1, offsets = [0, 0, 0, 0], sizes = [4, 3, 3, 3], strides = [1, 1, 1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x3x3x3xf32>> -> tensor<4x3x3x3xf32>
        %2 = iree_tensor_ext.dispatch.tensor.load %arg2, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
        %3 = tensor.empty() : tensor<4x6x6xf32>
        %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<4x6x6xf32>) -> tensor<4x6x6xf32>
        %5 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d3, d1 + d4, d2 + d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d3, d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%0, %1 : tensor<3x8x8xf32>, tensor<4x3x3x3xf32>) outs(%4 : tensor<4x6x6xf32>) {
        ^bb0(%in: f32, %in_4: f32, %out: f32):
          %7 = arith.mulf %in, %in_4 : f32
          %8 = arith.addf %out, %7 : f32
          linalg.yield %8 : f32
        } -> tensor<4x6x6xf32>
        %6 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0)>, affine_map<(d0, d1, d2) -> (d0)>, affine_map<(d0, d1, d2) -> (d0)>, affine_map<(d0, d1, d2) -> (d0)>, affine_map<(d0, d1, d2) -> (d0)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5, %cst_0, %cst_1, %2, %cst_2, %cst_3 : tensor<4x6x6xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) outs(%3 : tensor<4x6x6xf32>) {
        ^bb0(%in: f32, %in_4: f32, %in_5: f32, %in_6: f32, %in_7: f32, %in_8: f32, %out: f32):
          %7 = arith.addf %in, %in_4 : f32
          %8 = arith.subf %7, %in_5 : f32
          %9 = arith.mulf %8, %in_6 : f32
          %10 = arith.mulf %9, %in_7 : f32
          %11 = arith.addf %10, %in_8 : f32
          %12 = arith.cmpf ugt, %11, %cst : f32
          %13 = arith.select %12, %11, %cst : f32
          linalg.yield %13 : f32
        } -> tensor<4x6x6xf32>
        iree_tensor_ext.dispatch.tensor.store %6, %arg3, offsets = [0, 0, 0], sizes = [4, 6, 6], strides = [1, 1, 1] : tensor<4x6x6xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x6x6xf32>>
        return
      }
    }
  }
  flow.executable private @main_dispatch_2 {
    flow.executable.export public @main_dispatch_2_conv_4x4x4x3x3_f32 workgroups() -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      flow.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func @main_dispatch_2_conv_4x4x4x3x3_f32(%arg0: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x6x6xf32>>, %arg1: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x3x3xf32>>, %arg2: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4x4xf32>>) {
        %cst = arith.constant 0.000000e+00 : f32
        %0 = iree_tensor_ext.dispatch.tensor.load %arg0, offsets = [0, 0, 0], sizes = [4, 6, 6], strides = [1, 1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x6x6xf32>> -> tensor<4x6x6xf32>
        %1 = iree_tensor_ext.dispatch.tensor.load %arg1, offsets = [0, 0, 0], sizes = [4, 3, 3], strides = [1, 1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x3x3xf32>> -> tensor<4x3x3xf32>
        %2 = tensor.empty() : tensor<4x4x4xf32>
        %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
        %4 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d2, d0 + d3, d1 + d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d2, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d2, d0, d1)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%0, %1 : tensor<4x6x6xf32>, tensor<4x3x3xf32>) outs(%3 : tensor<4x4x4xf32>) {
        ^bb0(%in: f32, %in_0: f32, %out: f32):
          %5 = arith.mulf %in, %in_0 : f32
          %6 = arith.addf %out, %5 : f32
          linalg.yield %6 : f32
        } -> tensor<4x4x4xf32>
        iree_tensor_ext.dispatch.tensor.store %4, %arg2, offsets = [0, 0, 0], sizes = [4, 4, 4], strides = [1, 1, 1] : tensor<4x4x4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4x4xf32>>
        return
      }
    }
  }
  flow.executable private @main_dispatch_3 {
    flow.executable.export public @main_dispatch_3_reduction_4x16_f32 workgroups() -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      flow.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func @main_dispatch_3_reduction_4x16_f32(%arg0: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x16xf32>>, %arg1: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>) {
        %cst = arith.constant dense_resource<__elided__> : tensor<4xf32>
        %cst_0 = arith.constant 0.000000e+00 : f32
        %cst_1 = arith.constant 1.600000e+01 : f32
        %0 = iree_tensor_ext.dispatch.tensor.load %arg0, offsets = [0, 0], sizes = [4, 16], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x16xf32>> -> tensor<4x16xf32>
        %1 = tensor.empty() : tensor<4xf32>
        %2 = linalg.fill ins(%cst_0 : f32) outs(%1 : tensor<4xf32>) -> tensor<4xf32>
        %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%0, %cst : tensor<4x16xf32>, tensor<4xf32>) outs(%2 : tensor<4xf32>) {
        ^bb0(%in: f32, %in_2: f32, %out: f32):
          %5 = arith.addf %in, %in_2 : f32
          %6 = arith.addf %5, %out : f32
          linalg.yield %6 : f32
        } -> tensor<4xf32>
        %4 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%3 : tensor<4xf32>) outs(%1 : tensor<4xf32>) {
        ^bb0(%in: f32, %out: f32):
          %5 = arith.divf %in, %cst_1 : f32
          linalg.yield %5 : f32
        } -> tensor<4xf32>
        iree_tensor_ext.dispatch.tensor.store %4, %arg1, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
        return
      }
    }
  }
  flow.executable private @main_dispatch_4 {
    flow.executable.export public @main_dispatch_4_matmul_1x3x4_f32 workgroups() -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      flow.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func @main_dispatch_4_matmul_1x3x4_f32(%arg0: !iree_tensor_ext.dispatch.tensor<readonly:tensor<1x4xf32>>, %arg1: !iree_tensor_ext.dispatch.tensor<readonly:tensor<1x3xf32>>, %arg2: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<1x3xf32>>) {
        %cst = arith.constant dense_resource<__elided__> : tensor<3x4xf32>
        %cst_0 = arith.constant 0.000000e+00 : f32
        %0 = iree_tensor_ext.dispatch.tensor.load %arg0, offsets = [0, 0], sizes = [1, 4], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<1x4xf32>> -> tensor<1x4xf32>
        %1 = iree_tensor_ext.dispatch.tensor.load %arg1, offsets = [0, 0], sizes = [1, 3], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<1x3xf32>> -> tensor<1x3xf32>
        %2 = tensor.empty() : tensor<1x3xf32>
        %3 = linalg.fill ins(%cst_0 : f32) outs(%2 : tensor<1x3xf32>) -> tensor<1x3xf32>
        %4 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%0, %cst : tensor<1x4xf32>, tensor<3x4xf32>) outs(%3 : tensor<1x3xf32>) -> tensor<1x3xf32>
        %5 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%4, %1 : tensor<1x3xf32>, tensor<1x3xf32>) outs(%2 : tensor<1x3xf32>) {
        ^bb0(%in: f32, %in_1: f32, %out: f32):
          %6 = arith.addf %in, %in_1 : f32
          linalg.yield %6 : f32
        } -> tensor<1x3xf32>
        iree_tensor_ext.dispatch.tensor.store %5, %arg2, offsets = [0, 0], sizes = [1, 3], strides = [1, 1] : tensor<1x3xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<1x3xf32>>
        return
      }
    }
  }
  util.global private @__constant_tensor_3xf32 <inlining_policy = #util.inline.never> {stream.affinity.default = #hal.device.affinity<@__device_0>} = dense_resource<__elided__> : tensor<3xf32>
  util.global private @__constant_tensor_4x1x3x3xf32 <inlining_policy = #util.inline.never> {stream.affinity.default = #hal.device.affinity<@__device_0>} = dense_resource<__elided__> : tensor<4x1x3x3xf32>
  util.global private @__constant_tensor_4x3x3x3xf32 <inlining_policy = #util.inline.never> {stream.affinity.default = #hal.device.affinity<@__device_0>} = dense_resource<__elided__> : tensor<4x3x3x3xf32>
  util.func public @main(%arg0: !hal.buffer_view) -> !hal.buffer_view attributes {iree.abi.stub, iree.reflection = {iree.abi.declaration = "sync func @main(%input0: tensor<1x3x6x6xf32>) -> (%output0: tensor<1x3xf32>)"}} {
    %cst = arith.constant 0.000000e+00 : f32
    %__constant_tensor_3xf32 = util.global.load immutable @__constant_tensor_3xf32 : tensor<3xf32>
    %__constant_tensor_4x1x3x3xf32 = util.global.load immutable @__constant_tensor_4x1x3x3xf32 : tensor<4x1x3x3xf32>
    %__constant_tensor_4x3x3x3xf32 = util.global.load immutable @__constant_tensor_4x3x3x3xf32 : tensor<4x3x3x3xf32>
    %__hoisted_tensor_4xf32_0 = util.global.load immutable @__hoisted_tensor_4xf32_0 : tensor<4xf32>
    %0 = hal.tensor.import %arg0 "input0" : !hal.buffer_view -> tensor<1x3x6x6xf32>
    %1 = flow.tensor.reshape %0 : tensor<1x3x6x6xf32> -> tensor<3x6x6xf32>
    %2 = flow.tensor.splat %cst : tensor<3x8x8xf32>
    %3 = flow.dispatch @main_dispatch_0::@main_dispatch_0_slow_memcpy(%1, %2) : (tensor<3x6x6xf32>, tensor<3x8x8xf32>) -> %2
    %4 = flow.dispatch @main_dispatch_1::@main_dispatch_1_conv_4x6x6x3x3x3_f32(%3, %__constant_tensor_4x3x3x3xf32, %__hoisted_tensor_4xf32_0) : (tensor<3x8x8xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>) -> tensor<4x6x6xf32>
    %5 = flow.tensor.reshape %__constant_tensor_4x1x3x3xf32 : tensor<4x1x3x3xf32> -> tensor<4x3x3xf32>
    %6 = flow.dispatch @main_dispatch_2::@main_dispatch_2_conv_4x4x4x3x3_f32(%4, %5) : (tensor<4x6x6xf32>, tensor<4x3x3xf32>) -> tensor<4x4x4xf32>
    %7 = flow.tensor.reshape %6 : tensor<4x4x4xf32> -> tensor<4x16xf32>
    %8 = flow.dispatch @main_dispatch_3::@main_dispatch_3_reduction_4x16_f32(%7) : (tensor<4x16xf32>) -> tensor<4xf32>
    %9 = flow.tensor.reshape %8 : tensor<4xf32> -> tensor<1x4xf32>
    %10 = flow.tensor.reshape %__constant_tensor_3xf32 : tensor<3xf32> -> tensor<1x3xf32>
    %11 = flow.dispatch @main_dispatch_4::@main_dispatch_4_matmul_1x3x4_f32(%9, %10) : (tensor<1x4xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
    %12 = hal.tensor.export %11 "output0" : tensor<1x3xf32> -> !hal.buffer_view
    util.return %12 : !hal.buffer_view
  }
}

