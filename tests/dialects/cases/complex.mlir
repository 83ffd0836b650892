// A rotation by a quarter turn, through a view: (1 + 2i) 2i is -4 + 2i, and (3 + 4i) 2i is -8 + 6i.
// input: 2x2xf32=1 2 3 4
// input: 1xf32=2
// input: 1xf32=1.5707964
// result: 1x2x2xf32=-4 2 -8 6
// result: 2xf32=2.236068 5
// result: 2xf32=-2 -4
// tolerance: 1e-6
func.func @main(%x: !torch.vtensor<[2,2],f32>, %r: !torch.vtensor<[1],f32>, %a: !torch.vtensor<[1],f32>) -> (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %zero = torch.constant.int 0
  %z = torch.aten.view_as_complex %x : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2],complex<f32>>
  %t = torch.aten.polar %r, %a : !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32> -> !torch.vtensor<[1],complex<f32>>
  %u = torch.aten.unsqueeze %z, %zero : !torch.vtensor<[2],complex<f32>>, !torch.int -> !torch.vtensor<[1,2],complex<f32>>
  %m = torch.aten.mul.Tensor %u, %t : !torch.vtensor<[1,2],complex<f32>>, !torch.vtensor<[1],complex<f32>> -> !torch.vtensor<[1,2],complex<f32>>
  %y = torch.aten.view_as_real %m : !torch.vtensor<[1,2],complex<f32>> -> !torch.vtensor<[1,2,2],f32>
  %n = torch.aten.abs %z : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor<[2],f32>
  %c = torch.aten._conj %z : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor<[2],complex<f32>>
  %i = torch.aten.imag %c : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor<[2],f32>
  return %y, %n, %i : !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}

// -----

// Padded to 4, the spectrum of 1, 2, 3 is 6, -2 - 2i, 2. "ortho" halves it, and then halves the rest.
// input: 3xf32=1 2 3
// result: 3xcomplex<f32>=(3,0) (-1,-1) (1,0)
// result: 4xf32=1 2 3 0
// tolerance: 1e-6
func.func @main(%x: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],complex<f32>>, !torch.vtensor<[4],f32>) {
  %none = torch.constant.none
  %n = torch.constant.int 4
  %dim = torch.constant.int -1
  %norm = torch.constant.str "ortho"
  %f = torch.aten.fft_rfft %x, %n, %dim, %norm : !torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.str -> !torch.vtensor<[3],complex<f32>>
  %y = torch.operator "aten.fft_irfft"(%f, %none, %dim, %norm) : (!torch.vtensor<[3],complex<f32>>, !torch.none, !torch.int, !torch.str) -> !torch.vtensor<[4],f32>
  return %f, %y : !torch.vtensor<[3],complex<f32>>, !torch.vtensor<[4],f32>
}

// -----

// The square of 1 + 2i is -3 + 4i, whose root is 1 + 2i again.
// input: 1x1x2xf32=1 2
// result: 1x1x2xf32=-3 4
// result: 1x1x2xf32=1 2
// tolerance: 1e-6
func.func @main(%z: !torch.vtensor<[1,1],complex<f32>>) -> (!torch.vtensor<[1,1],complex<f32>>, !torch.vtensor<[1,1],complex<f32>>) {
  %p = torch.aten.mm %z, %z : !torch.vtensor<[1,1],complex<f32>>, !torch.vtensor<[1,1],complex<f32>> -> !torch.vtensor<[1,1],complex<f32>>
  %r = torch.aten.sqrt %p : !torch.vtensor<[1,1],complex<f32>> -> !torch.vtensor<[1,1],complex<f32>>
  return %p, %r : !torch.vtensor<[1,1],complex<f32>>, !torch.vtensor<[1,1],complex<f32>>
}

// -----

// An op that does not know of pairs never sees them.
func.func @main(%z: !torch.vtensor<[2],complex<f32>>) -> !torch.vtensor {
  %r = torch.aten.isnan %z : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor  // unsupported: complex<f32>
  return %r : !torch.vtensor
}

// -----

// Complex scalars in a loop and in a tensor: the powers of 1 + i, negated in a slice, and their sum.
// input: 1xcomplex<f64>=(1,1)
// result: 4xcomplex<f64>=(1,1) (0,2) (2,-2) (4,0)
// result: complex<f64>=(7,1)
// result: i64=4611686019492741120
// result: 2xcomplex<f32>=(1,2) (-1,0)
// tolerance: 1e-12
!z = complex<f64>
func.func @main(%x: tensor<1x!z>) -> (tensor<?x!z>, tensor<!z>, i64, tensor<2xcomplex<f32>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %base = tensor.extract %x[%c0] : tensor<1x!z>
  %empty = tensor.empty(%c4) : tensor<?x!z>
  %powers:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%all = %empty, %z = %base) -> (tensor<?x!z>, !z) {
    %with = tensor.insert %z into %all[%i] : tensor<?x!z>
    %next = complex.mul %z, %base fastmath<fast> : !z
    scf.yield %with, %next : tensor<?x!z>, !z
  }
  %tail = tensor.extract_slice %powers#0[2] [2] [1] : tensor<?x!z> to tensor<2x!z>
  %negated = linalg.map { complex.neg } ins(%tail : tensor<2x!z>) outs(%tail : tensor<2x!z>)
  %r = tensor.insert_slice %negated into %powers#0[2] [2] [1] : tensor<2x!z> into tensor<?x!z>
  %zero = arith.constant dense<(0.0, 0.0)> : tensor<!z>
  %sum = linalg.reduce { complex.add } ins(%r : tensor<?x!z>) outs(%zero : tensor<!z>) dimensions = [0]
  %w = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %bits = complex.bitcast %w : complex<f32> to i64
  %back = complex.bitcast %bits : i64 to complex<f32>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %two = arith.constant 2 : i32
  %square = complex.powi %i, %two : complex<f32>, i32
  %pair = tensor.from_elements %back, %square : tensor<2xcomplex<f32>>
  return %r, %sum, %bits, %pair : tensor<?x!z>, tensor<!z>, i64, tensor<2xcomplex<f32>>
}

// -----

// A literal, in the generic form, where its value is a property.
// result: 1xcomplex<f32>=(1,2)
func.func @main() -> !torch.vtensor<[1],complex<f32>> {
  %z = "torch.vtensor.literal"() <{value = dense<(1.0, 2.0)> : tensor<1xcomplex<f32>>}> : () -> !torch.vtensor<[1],complex<f32>>
  return %z : !torch.vtensor<[1],complex<f32>>
}

// -----

// Complex memrefs: a global, views, a copy, an element and a square in place.
// input: 2x2xcomplex<f32>=(1,2) (3,-4) (0,1) (5,6)
// result: 2xcomplex<f32>=(-7,-24) (-11,60)
// result: 2x2xcomplex<f32>=(1,2) (3,-4) (7,8) (5,6)
#same = affine_map<(i) -> (i)>
memref.global "private" constant @table : memref<2xcomplex<f32>> = dense<[(0.0, 0.0), (7.0, 8.0)]>
func.func @main(%m: memref<2x2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : memref<2xcomplex<f32>>
  %z = memref.load %table[%c1] : memref<2xcomplex<f32>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x2xcomplex<f32>> into memref<4xcomplex<f32>>
  memref.store %z, %flat[%c2] : memref<4xcomplex<f32>>
  %column = memref.subview %m[0, 1] [2, 1] [1, 1] : memref<2x2xcomplex<f32>> to memref<2xcomplex<f32>, strided<[2], offset: 1>>
  %own = memref.alloc() : memref<2xcomplex<f32>>
  memref.copy %column, %own : memref<2xcomplex<f32>, strided<[2], offset: 1>> to memref<2xcomplex<f32>>
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%own : memref<2xcomplex<f32>>) outs(%own : memref<2xcomplex<f32>>) {
  ^bb0(%a: complex<f32>, %unused: complex<f32>):
    %square = complex.mul %a, %a : complex<f32>
    linalg.yield %square : complex<f32>
  }
  %r = bufferization.to_tensor %own : memref<2xcomplex<f32>> to tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// A complex global that is loaded and stored.
// result: 2xcomplex<f32>=(-3,4) (-1,0)
util.global private mutable @state = dense<[(1.0, 2.0), (0.0, 1.0)]> : tensor<2xcomplex<f32>>
func.func @main() {
  %z = util.global.load @state : tensor<2xcomplex<f32>>
  %square = stablehlo.multiply %z, %z : tensor<2xcomplex<f32>>
  util.global.store %square, @state : tensor<2xcomplex<f32>>
  return
}

// -----

// A complex buffer has the strides that its type states, so its transpose is contiguous.
// input: 2x2xcomplex<f32>=(1,2) (3,4) (5,6) (7,8)
// result: 4xcomplex<f32>=(1,2) (5,6) (3,4) (7,8)
func.func @main(%z: tensor<2x2xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %rows = bufferization.to_buffer %z : tensor<2x2xcomplex<f32>> to memref<2x2xcomplex<f32>>
  %columns = memref.alloc() : memref<2x2xcomplex<f32>, strided<[1, 2]>>
  memref.copy %rows, %columns : memref<2x2xcomplex<f32>> to memref<2x2xcomplex<f32>, strided<[1, 2]>>
  %t = memref.transpose %columns (i, j) -> (j, i) : memref<2x2xcomplex<f32>, strided<[1, 2]>> to memref<2x2xcomplex<f32>>
  %flat = memref.collapse_shape %t [[0, 1]] : memref<2x2xcomplex<f32>> into memref<4xcomplex<f32>>
  %r = bufferization.to_tensor %flat : memref<4xcomplex<f32>> to tensor<4xcomplex<f32>>
  return %r : tensor<4xcomplex<f32>>
}
