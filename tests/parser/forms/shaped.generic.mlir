#map = affine_map<(d0, d1) -> (d1, d0)>
"builtin.module"() ({
  "memref.global"() <{constant, initial_value = dense<[1, -2]> : tensor<2xi16>, sym_name = "table", sym_visibility = "private", type = memref<2xi16>}> : () -> ()
  "memref.global"() <{initial_value, sym_name = "scratch", type = memref<f32>}> : () -> ()
  "func.func"() <{function_type = (tensor<?x4xf32>, index, f32, tensor<2x1xindex>, tensor<1xi32>) -> (), sym_name = "tensors"}> ({
  ^bb0(%arg6: tensor<?x4xf32>, %arg7: index, %arg8: f32, %arg9: tensor<2x1xindex>, %arg10: tensor<1xi32>):
    %16 = "tensor.empty"(%arg7) : (index) -> tensor<?x4xf32>
    %17 = "tensor.extract"(%arg6, %arg7, %arg7) : (tensor<?x4xf32>, index, index) -> f32
    %18 = "tensor.insert"(%17, %16, %arg7, %arg7) : (f32, tensor<?x4xf32>, index, index) -> tensor<?x4xf32>
    %19 = "tensor.extract_slice"(%arg6, %arg7, %arg7) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>, static_offsets = array<i64: -9223372036854775808, 1>, static_sizes = array<i64: 2, -9223372036854775808>, static_strides = array<i64: 1, 2>}> : (tensor<?x4xf32>, index, index) -> tensor<2x?xf32>
    %20 = "tensor.insert_slice"(%19, %18, %arg7, %arg7, %arg7) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 1>, static_offsets = array<i64: 0, -9223372036854775808>, static_sizes = array<i64: 2, -9223372036854775808>, static_strides = array<i64: -9223372036854775808, 1>}> : (tensor<2x?xf32>, tensor<?x4xf32>, index, index, index) -> tensor<?x4xf32>
    %21 = "tensor.collapse_shape"(%20) <{reassociation = [[0, 1]]}> : (tensor<?x4xf32>) -> tensor<?xf32>
    %22 = "tensor.expand_shape"(%21, %arg7) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 2>}> : (tensor<?xf32>, index) -> tensor<?x2xf32>
    %23 = "tensor.pad"(%arg6, %arg7) <{nofold, operandSegmentSizes = array<i32: 1, 1, 0>, static_high = array<i64: 1, 2>, static_low = array<i64: -9223372036854775808, 0>}> ({
    ^bb0(%arg12: index, %arg13: index):
      "tensor.yield"(%arg8) : (f32) -> ()
    }) : (tensor<?x4xf32>, index) -> tensor<?x6xf32>
    %24 = "tensor.generate"(%arg7) ({
    ^bb0(%arg11: index):
      "tensor.yield"(%arg11) : (index) -> ()
    }) : (index) -> tensor<?xindex>
    %25 = "tensor.concat"(%22, %23) <{dim = 1 : i64}> : (tensor<?x2xf32>, tensor<?x6xf32>) -> tensor<?x8xf32>
    %26 = "tensor.from_elements"(%arg8, %17) : (f32, f32) -> tensor<2xf32>
    %27 = "tensor.splat"(%arg8, %arg7) : (f32, index) -> tensor<?xf32>
    %28 = "tensor.gather"(%arg6, %arg9) <{gather_dims = array<i64: 0>, unique}> : (tensor<?x4xf32>, tensor<2x1xindex>) -> tensor<2x1x4xf32>
    %29 = "tensor.scatter"(%28, %arg6, %arg9) <{scatter_dims = array<i64: 0>, unique}> : (tensor<2x1x4xf32>, tensor<?x4xf32>, tensor<2x1xindex>) -> tensor<?x4xf32>
    %30 = "tensor.reshape"(%arg6, %arg10) : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?xf32>
    %31 = "tensor.dim"(%arg6, %arg7) : (tensor<?x4xf32>, index) -> index
    %32 = "tensor.cast"(%arg6) : (tensor<?x4xf32>) -> tensor<*xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (index, f32, memref<64xi8>, tensor<4xf32>, i1) -> (), sym_name = "memrefs"}> ({
  ^bb0(%arg0: index, %arg1: f32, %arg2: memref<64xi8>, %arg3: tensor<4xf32>, %arg4: i1):
    %0 = "memref.alloc"(%arg0) <{alignment = 64 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?x4xf32>
    %1 = "memref.load"(%0, %arg0, %arg0) <{nontemporal = true}> : (memref<?x4xf32>, index, index) -> f32
    "memref.store"(%1, %0, %arg0, %arg0) : (f32, memref<?x4xf32>, index, index) -> ()
    %2 = "memref.subview"(%0, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 4>, static_strides = array<i64: 1, 1>}> : (memref<?x4xf32>, index) -> memref<4xf32, strided<[1], offset: ?>>
    %3 = "memref.reinterpret_cast"(%0, %arg0) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: -9223372036854775808>, static_strides = array<i64: 1>}> : (memref<?x4xf32>, index) -> memref<?xf32>
    %4 = "memref.realloc"(%3, %arg0) : (memref<?xf32>, index) -> memref<?xf32>
    "memref.copy"(%2, %4) : (memref<4xf32, strided<[1], offset: ?>>, memref<?xf32>) -> ()
    %5 = "memref.transpose"(%0) <{permutation = #map}> : (memref<?x4xf32>) -> memref<4x?xf32, strided<[1, 4]>>
    %6 = "memref.view"(%arg2, %arg0, %arg0) : (memref<64xi8>, index, index) -> memref<?xf32>
    %7 = "memref.atomic_rmw"(%arg1, %6, %arg0) <{kind = 5 : i64}> : (f32, memref<?xf32>, index) -> f32
    %8 = "memref.generic_atomic_rmw"(%6, %arg0) ({
    ^bb0(%arg5: f32):
      "memref.atomic_yield"(%arg5) : (f32) -> ()
    }) : (memref<?xf32>, index) -> f32
    %9 = "memref.assume_alignment"(%6) <{alignment = 16 : i32}> : (memref<?xf32>) -> memref<?xf32>
    %10:4 = "memref.extract_strided_metadata"(%6) : (memref<?xf32>) -> (memref<f32>, index, index, index)
    "memref.alloca_scope"() ({
      %15 = "memref.get_global"() <{name = @table}> : () -> memref<2xi16>
      "memref.alloca_scope.return"() : () -> ()
    }) : () -> ()
    %11 = "bufferization.to_buffer"(%arg3) <{read_only}> : (tensor<4xf32>) -> memref<4xf32>
    %12 = "bufferization.to_tensor"(%11) <{restrict, writable}> : (memref<4xf32>) -> tensor<4xf32>
    %13 = "bufferization.alloc_tensor"(%12) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<4xf32>) -> tensor<4xf32>
    "bufferization.materialize_in_destination"(%13, %11) <{writable}> : (tensor<4xf32>, memref<4xf32>) -> ()
    %14 = "bufferization.dealloc"(%11, %arg4, %6) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (memref<4xf32>, i1, memref<?xf32>) -> i1
    "memref.dealloc"(%0) : (memref<?x4xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
