memref.global "private" constant @table : memref<2xi16> = dense<[1, -2]>
memref.global @scratch : memref<f32> = uninitialized
func.func @tensors(%t: tensor<?x4xf32>, %n: index, %x: f32, %at: tensor<2x1xindex>, %shape: tensor<1xi32>) {
  %0 = tensor.empty(%n) : tensor<?x4xf32>
  %1 = tensor.extract %t[%n, %n] : tensor<?x4xf32>
  %2 = tensor.insert %1 into %0[%n, %n] : tensor<?x4xf32>
  %3 = tensor.extract_slice %t[%n, 1] [2, %n] [1, 2] : tensor<?x4xf32> to tensor<2x?xf32>
  %4 = tensor.insert_slice %3 into %2[0, %n] [2, %n] [%n, 1] : tensor<2x?xf32> into tensor<?x4xf32>
  %5 = tensor.collapse_shape %4 [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %6 = tensor.expand_shape %5 [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  %7 = tensor.pad %t nofold low[%n, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x6xf32>
  %8 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %9 = tensor.concat dim(1) %6, %7 : (tensor<?x2xf32>, tensor<?x6xf32>) -> tensor<?x8xf32>
  %10 = tensor.from_elements %x, %1 : tensor<2xf32>
  %11 = tensor.splat %x[%n] : tensor<?xf32>
  %12 = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<?x4xf32>, tensor<2x1xindex>) -> tensor<2x1x4xf32>
  %13 = tensor.scatter %12 into %t[%at] scatter_dims([0]) unique : (tensor<2x1x4xf32>, tensor<?x4xf32>, tensor<2x1xindex>) -> tensor<?x4xf32>
  %14 = tensor.reshape %t(%shape) : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?xf32>
  %15 = tensor.dim %t, %n : tensor<?x4xf32>
  %16 = tensor.cast %t : tensor<?x4xf32> to tensor<*xf32>
  return
}
func.func @memrefs(%n: index, %x: f32, %bytes: memref<64xi8>, %t: tensor<4xf32>, %c: i1) {
  %0 = memref.alloc(%n) alignment = 64 : memref<?x4xf32>
  %1 = memref.load %0[%n, %n] nontemporal(true) : memref<?x4xf32>
  memref.store %1, %0[%n, %n] : memref<?x4xf32>
  %2 = memref.subview %0[%n, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
  %3 = memref.reinterpret_cast %0 to offset: [0], sizes: [%n], strides: [1] : memref<?x4xf32> to memref<?xf32>
  %4 = memref.realloc %3(%n) : memref<?xf32> to memref<?xf32>
  memref.copy %2, %4 : memref<4xf32, strided<[1], offset: ?>> to memref<?xf32>
  %5 = memref.transpose %0 (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %6 = memref.view %bytes[%n][%n] : memref<64xi8> to memref<?xf32>
  %7 = memref.atomic_rmw maxnumf %x, %6[%n] : (f32, memref<?xf32>) -> f32
  %8 = memref.generic_atomic_rmw %6[%n] : memref<?xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  %9 = memref.assume_alignment %6, 16 : memref<?xf32>
  %10:4 = memref.extract_strided_metadata %6 : memref<?xf32> -> memref<f32>, index, index, index
  memref.alloca_scope {
    %11 = memref.get_global @table : memref<2xi16>
  }
  %12 = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  %13 = bufferization.to_tensor %12 restrict writable : memref<4xf32> to tensor<4xf32>
  %14 = bufferization.alloc_tensor() copy(%13) : tensor<4xf32>
  bufferization.materialize_in_destination %14 in writable %12 : (tensor<4xf32>, memref<4xf32>) -> ()
  %15 = bufferization.dealloc (%12 : memref<4xf32>) if (%c) retain (%6 : memref<?xf32>)
  memref.dealloc %0 : memref<?x4xf32>
  return
}
