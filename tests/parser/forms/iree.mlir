util.global private mutable @g = dense<1.0> : tensor<4xf32>
util.global private @h : tensor<4xf32>
util.global private @k = #util.uninitialized : tensor<4xf32>
util.global private mutable @d : tensor<?xf32> = dense<1.0> : tensor<4xf32>
util.global private @bp = #util.byte_pattern<3> : tensor<4xf32>
util.global private @i = 3 : index
util.initializer {
  %0 = util.global.load immutable @k : tensor<4xf32>
  util.global.store %0, @h : tensor<4xf32>
  util.return
}
util.func public @f(%t: tensor<?x4xf32>, %n: index, %x: f32, %u: tensor<1x4xf32>) -> (%t, index) {
  %p = util.global.address @g : !util.ptr<tensor<4xf32>>
  %v = util.global.load.indirect %p : !util.ptr<tensor<4xf32>> -> tensor<4xf32>
  util.global.store.indirect %v, %p : tensor<4xf32> -> !util.ptr<tensor<4xf32>>
  %a = flow.tensor.reshape %t : tensor<?x4xf32>{%n} -> tensor<4x?xf32>{%n}
  %b = flow.tensor.load %t[%n, %n] : tensor<?x4xf32>{%n}
  %c = flow.tensor.store %x, %t[%n, %n] : tensor<?x4xf32>{%n}
  %d = flow.tensor.splat %x : tensor<?x4xf32>{%n}
  %e = flow.tensor.empty : tensor<?x4xf32>{%n}
  %e2 = flow.tensor.alloca : tensor<?x4xf32>{%n}
  %f = flow.tensor.clone %t : tensor<?x4xf32>{%n}
  %g = flow.tensor.slice %t[%n, %n for %n, %n] : tensor<?x4xf32>{%n} -> tensor<?x?xf32>{%n, %n}
  %h = flow.tensor.update %u, %t[%n, %n] : tensor<1x4xf32> -> %t as tensor<?x4xf32>{%n}
  %i = flow.tensor.transfer %t : tensor<?x4xf32>{%n} to #hal.device.promise<@a>
  %i2 = flow.tensor.barrier %t : tensor<?x4xf32>{%n} on #hal.device.promise<@a>
  %i3 = flow.tensor.tie_shape %t : tensor<?x4xf32>{%n}
  %i4 = iree_tensor_ext.bitcast %t : tensor<?x4xf32>{%n} -> tensor<?x4xi32>{%n}
  %i5 = flow.tensor.constant dense<1.0> : tensor<4xf32>
  %i6 = flow.tensor.constant #flow.parameter.named<"a"::"b"> : tensor<4xf32>
  flow.tensor.trace "k" = [%t : tensor<?x4xf32>{%n}, %u : tensor<1x4xf32>]
  %k = util.switch index from [%n, %n] at %n else %n : index
  %l = util.align %n, %n : index
  %m = util.sizeof f32
  %o = util.range.min %n, %n : index
  %r:2 = util.call @f(%t, %n, %x, %u) : (tensor<?x4xf32>, index, f32, tensor<1x4xf32>) -> (%t, index)
  %s = flow.dispatch.region[%n] -> (tensor<?x4xf32>{%n}) {
    flow.return %t : tensor<?x4xf32>
  } count(%w: index) -> (index, index, index) {
    %0:3 = iree_tensor_ext.dispatch.workgroup_count_from_slice(%w)
    flow.return %0#0, %0#1, %0#2 : index, index, index
  }
  %w = flow.dispatch.workgroups[%n](%t, %n) : (tensor<?x4xf32>{%n}, index) -> %t{%n} =
     (%y: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x4xf32>>, %z: index) {
    %z0 = iree_tensor_ext.dispatch.workload.ordinal %z, 0 : index
    %id = flow.dispatch.workgroup.id[0] : index
    %0 = iree_tensor_ext.dispatch.tensor.load %y, offsets = [%id, 0], sizes = [%z, 4], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x4xf32>>{%z} -> tensor<?x4xf32>
    iree_tensor_ext.dispatch.tensor.store %0, %y, offsets = [0, 0], sizes = [%z, 4], strides = [1, 1] : tensor<?x4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x4xf32>>{%z}
    flow.return
  } count(%w1: index) -> (index, index, index) {
    %0:3 = iree_tensor_ext.dispatch.workgroup_count_from_slice(%w1)
    flow.return %0#0, %0#1, %0#2 : index, index, index
  }
  check.expect_almost_eq(%u, %u, atol 1.0e-3, rtol 1.0e-2) : tensor<1x4xf32>
  check.expect_eq_const(%u, dense<1.0> : tensor<1x4xf32>) : tensor<1x4xf32>
  util.return %t, %n : tensor<?x4xf32>, index
}
util.func public @hal(%v: !hal.buffer_view, %w: !hal.fence, %s: !hal.buffer) -> !hal.buffer_view {
  %c0 = arith.constant 0 : index
  %n = hal.buffer_view.dim<%v : !hal.buffer_view>[0] : index
  %r = hal.buffer_view.rank<%v : !hal.buffer_view> : index
  %0 = hal.tensor.import on(#hal.device.promise<@a>) wait(%w) => %v "in" : !hal.buffer_view -> tensor<?xui32> as tensor<?xi32>{%n}
  %1 = hal.tensor.alias wait(%w) => %0 : tensor<?xi32>{%n} to %s : !hal.buffer
  %2 = hal.tensor.barrier join(%1 : tensor<?xi32>) => %w : !hal.fence
  %3 = hal.tensor.export %2 "out" : tensor<?xui32> as tensor<?xi32>{%n} -> !hal.buffer_view
  %null = util.null : !hal.fence
  %d = hal.devices.get %c0 : !hal.device
  util.return %3 : !hal.buffer_view
}
