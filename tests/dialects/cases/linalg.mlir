// A matmul adds to its output.
// input: 2x3xf32=3 1 0 -2 -2 -4
// input: 3x2xf32=-4 -4 -3 3 1 4
// input: 2x2xf32=0 1 4 2
// result: 2x2xf32=-15 -8 14 -12
func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// Inputs are extended by their sign,
// input: 2x3xi8=3 1 0 -2 -2 -4
// input: 3x2xi8=-4 -4 -3 3 1 4
// input: 2x2xi32=1 0 1 4
// result: 2x2xi32=-14 -9 11 -10
func.func @main(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul
      ins(%a, %b : tensor<2x3xi8>, tensor<3x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// unless the op says otherwise.
// input: 2x3xi8=3 1 0 -2 -2 -4
// input: 3x2xi8=-4 -4 -3 3 1 4
// input: 2x2xi32=-2 3 2 -4
// result: 2x2xi32=1007 762 128524 65774
func.func @main(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<2x3xi8>, tensor<3x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// Zero points are subtracted.
// input: 2x3xi8=3 1 0 -2 -2 -4
// input: 3x2xi8=-4 -4 -3 3 1 4
// input: i32=3
// input: i32=-1
// input: 2x2xi32=-1 3 0 -4
// result: 2x2xi32=-3 -20 11 -44
func.func @main(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %za: i32, %zb: i32, %c: tensor<2x2xi32>) ->
    tensor<2x2xi32> {
  %r = linalg.quantized_matmul
      ins(%a, %b, %za, %zb : tensor<2x3xi8>, tensor<3x2xi8>, i32, i32) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// A transposed operand.
// input: 2x3xi32=3 1 0 -2 -2 -4
// input: 2x3xi32=-4 -3 1 -4 3 4
// input: 2x2xi32=2 2 3 -3
// result: 2x2xi32=-13 -7 13 -17
func.func @main(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul_transpose_b
      ins(%a, %b : tensor<2x3xi32>, tensor<2x3xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// A batch of matmuls,
// input: 2x2x3xi32=-4 3 -4 0 -4 -2 0 -1 -1 -4 -4 -3
// input: 2x3x2xi32=-4 2 0 1 -2 1 2 -1 0 4 3 4
// input: 2x2x2xi32=-1 2 4 1 3 2 2 -1
// result: 2x2x2xi32=23 -7 8 -5 0 -6 -15 -25
func.func @main(%a: tensor<2x2x3xi32>, %b: tensor<2x3x2xi32>, %c: tensor<2x2x2xi32>) ->
    tensor<2x2x2xi32> {
  %r = linalg.batch_matmul
      ins(%a, %b : tensor<2x2x3xi32>, tensor<2x3x2xi32>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// -----

// and their sum.
// input: 2x2x3xi32=-4 3 -4 0 -4 -2 0 -1 -1 -4 -4 -3
// input: 2x3x2xi32=-4 2 0 1 -2 1 2 -1 0 4 3 4
// input: 2x2xi32=3 -3 1 2
// result: 2x2xi32=24 -20 -12 -28
func.func @main(%a: tensor<2x2x3xi32>, %b: tensor<2x3x2xi32>, %c: tensor<2x2xi32>) ->
    tensor<2x2xi32> {
  %r = linalg.batch_reduce_matmul
      ins(%a, %b : tensor<2x2x3xi32>, tensor<2x3x2xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// Tiled operands.
// input: 1x2x2x1xi32=3 0 -1 -2
// input: 2x2x2x1xi32=-1 0 2 4 -4 4 0 -1
// input: 1x2x2x2xi32=2 1 -2 -2 2 1 0 -1
// result: 1x2x2x2xi32=-3 -3 -6 -10 -10 14 0 1
func.func @main(%a: tensor<1x2x2x1xi32>, %b: tensor<2x2x2x1xi32>, %c: tensor<1x2x2x2xi32>) ->
    tensor<1x2x2x2xi32> {
  %r = linalg.mmt4d
      ins(%a, %b : tensor<1x2x2x1xi32>, tensor<2x2x2x1xi32>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

// -----

// A convolution with strides and dilations.
// input: 1x4x3x2xi32=2 -1 -2 4 -2 -2 2 1 -4 -4 -1 3 -1 3 -2 -2 3 3 -4 -4 2 -1 1 -3
// input: 2x2x2x2xi32=3 0 4 3 2 -2 2 -4 1 -1 4 -3 4 -4 1 1
// input: 1x2x1x2xi32=4 -2 4 2
// result: 1x2x1x2xi32=3 9 6 2
func.func @main(%a: tensor<1x4x3x2xi32>, %b: tensor<2x2x2x2xi32>, %c: tensor<1x2x1x2xi32>) ->
    tensor<1x2x1x2xi32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>,
                                 dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%a, %b : tensor<1x4x3x2xi32>, tensor<2x2x2x2xi32>) outs(%c : tensor<1x2x1x2xi32>) -> tensor<1x2x1x2xi32>
  return %r : tensor<1x2x1x2xi32>
}

// -----

// A grouped convolution.
// input: 1x2x1x2x3xi32=4 -3 2 4 -4 -1 1 -4 0 1 2 4
// input: 2x3x1x1x2xi32=-1 -1 0 4 -3 0 -4 -1 4 1 -1 4
// input: 1x2x3x2x2xi32=1 4 -4 0 3 2 -1 0 -1 0 -2 3 -4 -1 -2 2 2 2 4 4 -3 -3 -3 2
// result: 1x2x3x2x2xi32=0 5 -4 5 -9 10 -17 -4 -13 9 -14 15 -4 15 -8 -10 2 -14 10 16 -20 1 4 16
func.func @main(%a: tensor<1x2x1x2x3xi32>, %b: tensor<2x3x1x1x2xi32>, %c: tensor<1x2x3x2x2xi32>) ->
    tensor<1x2x3x2x2xi32> {
  %r = linalg.conv_2d_ngchw_gfchw
      ins(%a, %b : tensor<1x2x1x2x3xi32>, tensor<2x3x1x1x2xi32>) outs(%c : tensor<1x2x3x2x2xi32>) -> tensor<1x2x3x2x2xi32>
  return %r : tensor<1x2x3x2x2xi32>
}

// -----

// A depthwise convolution.
// input: 1x4x2xi32=4 4 2 4 3 -4 -3 3
// input: 2x2xi32=-4 4 3 4
// input: 1x3x2xi32=-1 -3 0 4 -1 4
// result: 1x3x2xi32=-11 29 1 4 -22 0
func.func @main(%a: tensor<1x4x2xi32>, %b: tensor<2x2xi32>, %c: tensor<1x3x2xi32>) ->
    tensor<1x3x2xi32> {
  %r = linalg.depthwise_conv_1d_nwc_wc
      ins(%a, %b : tensor<1x4x2xi32>, tensor<2x2xi32>) outs(%c : tensor<1x3x2xi32>) -> tensor<1x3x2xi32>
  return %r : tensor<1x3x2xi32>
}

// -----

// A layout that only LLVM 13 has.
// input: 1x2x4xi32=-1 3 -2 0 -2 -2 4 3
// input: 2x2x3xi32=-3 4 4 -2 -1 0 1 -1 -3 4 2 -4
// input: 1x3x3xi32=3 2 -3 1 0 -4 4 2 -2
// result: 1x3x3xi32=5 11 7 -8 24 -10 -1 4 -22
func.func @main(%a: tensor<1x2x4xi32>, %b: tensor<2x2x3xi32>, %c: tensor<1x3x3xi32>) ->
    tensor<1x3x3xi32> {
  %r = linalg.conv_1d_input_ncw_filter_wcf
      ins(%a, %b : tensor<1x2x4xi32>, tensor<2x2x3xi32>) outs(%c : tensor<1x3x3xi32>) -> tensor<1x3x3xi32>
  return %r : tensor<1x3x3xi32>
}

// -----

// LLVM 13's convolution takes its filter first, and its pools slide along every axis.
// input: 1x4x2xi32=-4 -4 2 -3 0 4 4 -2
// input: 2x2x1xi32=-4 0 3 1
// input: 1x3x1xi32=0 0 0
// input: 1x3x1xi32=0 0 0
// result: 1x3x1xi32=19 -4 10
// result: 1x3x1xi32=-9 3 6
func.func @main(%a: memref<1x4x2xi32>, %f: memref<2x2x1xi32>, %c: memref<1x3x1xi32>, %p:
    memref<1x3x1xi32>) {
  linalg.conv(%f, %a, %c) {strides = [1]} : memref<2x2x1xi32>, memref<1x4x2xi32>, memref<1x3x1xi32>
  %k = memref.alloc() : memref<1x2x2xi32>
  linalg.pooling_sum(%a, %k, %p) : memref<1x4x2xi32>, memref<1x2x2xi32>, memref<1x3x1xi32>
  return
}

// -----

// Pools read only the shape of their window.
// input: 1x6x1xi8=3 -1 4 1 -5 2
// input: 1x3x1xi8=0 0 0
// result: 1x3x1xi8=2 5 -3
// result: 1x3x1xi8=3 4 2
// result: 1x3x1xi8=-1 0 -5
// result: 1x3x1xi8=-1 4 -5
func.func @main(%a: tensor<1x6x1xi8>, %z: tensor<1x3x1xi8>) -> (tensor<1x3x1xi8>, tensor<1x3x1xi8>,
    tensor<1x3x1xi8>, tensor<1x3x1xi8>) {
  %k = tensor.empty() : tensor<2xi8>
  %sum = linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>}
      ins(%a, %k : tensor<1x6x1xi8>, tensor<2xi8>) outs(%z : tensor<1x3x1xi8>) -> tensor<1x3x1xi8>
  %max = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
      ins(%a, %k : tensor<1x6x1xi8>, tensor<2xi8>) outs(%z : tensor<1x3x1xi8>) -> tensor<1x3x1xi8>
  %min = linalg.pooling_nwc_min {strides = dense<2> : tensor<1xi64>}
      ins(%a, %k : tensor<1x6x1xi8>, tensor<2xi8>) outs(%z : tensor<1x3x1xi8>) -> tensor<1x3x1xi8>
  %max_unsigned = linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>}
      ins(%a, %k : tensor<1x6x1xi8>, tensor<2xi8>) outs(%z : tensor<1x3x1xi8>) -> tensor<1x3x1xi8>
  return %sum, %max, %min, %max_unsigned : tensor<1x3x1xi8>, tensor<1x3x1xi8>, tensor<1x3x1xi8>,
      tensor<1x3x1xi8>
}

// -----

// Moves and reductions.
// input: 2x3xi32=0 1 2 3 4 5
// input: 2xi32=10 20
// result: 3x2xi32=0 3 1 4 2 5
// result: 2xi32=13 32
// result: 2x3xi32=-10 -9 -8 -17 -16 -15
// result: 2x3xi32=0 1 4 9 16 25
func.func @main(%a: tensor<2x3xi32>, %v: tensor<2xi32>) -> (tensor<3x2xi32>, tensor<2xi32>,
    tensor<2x3xi32>, tensor<2x3xi32>) {
  %e = tensor.empty() : tensor<3x2xi32>
  %t = linalg.transpose ins(%a : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  %s = linalg.reduce { arith.addi } ins(%a : tensor<2x3xi32>) outs(%v : tensor<2xi32>) dimensions = [1]
  %b = linalg.broadcast ins(%v : tensor<2xi32>) outs(%a : tensor<2x3xi32>) dimensions = [1]
  %m = linalg.map { arith.subi } ins(%a, %b : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a : tensor<2x3xi32>)
  %x = linalg.elementwise kind=#linalg.elementwise_kind<mul> ins(%a, %a : tensor<2x3xi32>, tensor<2x3xi32>)
      outs(%a : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %t, %s, %m, %x : tensor<3x2xi32>, tensor<2xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}

// -----

// A generic with two results: the first greatest element, and where it is.
// input: 2x3xf32=1 5 5 4 2 3
// input: 2xf32=-inf -inf
// input: 2xindex=0 0
// result: 2xf32=5 4
// result: 2xindex=1 0
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @main(%a: tensor<2x3xf32>, %m: tensor<2xf32>, %p: tensor<2xindex>) -> (tensor<2xf32>,
    tensor<2xindex>) {
  %r:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x3xf32>) outs(%m, %p : tensor<2xf32>, tensor<2xindex>) {
  ^bb0(%x: f32, %best: f32, %at: index):
    %j = linalg.index 1 : index
    %wins = arith.cmpf ogt, %x, %best : f32
    %0 = arith.select %wins, %x, %best : f32
    %1 = arith.select %wins, %j, %at : index
    linalg.yield %0, %1 : f32, index
  } -> (tensor<2xf32>, tensor<2xindex>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xindex>
}

// -----

// Indexing maps may reverse and divide.
// input: 4xi32=1 10 100 1000
// result: 4xi32=1001 101 20 11
#id = affine_map<(i) -> (i)>
func.func @main(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i floordiv 2)>, #id]}
      ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%a : tensor<4xi32>) {
  ^bb0(%x: i32, %y: i32, %out: i32):
    %0 = arith.addi %x, %y : i32
    linalg.yield %0 : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// A guarded gather does not fault where its guard fails.
// input: 3xi32=5 6 7
// input: 3xindex=2 99 0
// result: 3xi32=7 6 5
#id = affine_map<(i) -> (i)>
func.func @main(%a: tensor<3xi32>, %i: tensor<3xindex>) -> tensor<3xi32> {
  %c3 = arith.constant 3 : index
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%i : tensor<3xindex>) outs(%a : tensor<3xi32>) {
  ^bb0(%at: index, %out: i32):
    %inside = arith.cmpi ult, %at, %c3 : index
    %0 = scf.if %inside -> i32 {
      %x = tensor.extract %a[%at] : tensor<3xi32>
      scf.yield %x : i32
    } else {
      scf.yield %out : i32
    }
    linalg.yield %0 : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// Overlapping memrefs are updated in element order.
// input: 4xi32=1 2 3 4
// result: 4xi32=1 3 6 10
#id = affine_map<(i) -> (i)>
func.func @main(%m: memref<4xi32>) {
  %from = memref.subview %m[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %to = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%from : memref<3xi32, strided<[1]>>) outs(%to : memref<3xi32, strided<[1], offset: 1>>) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.addi %x, %y : i32
    linalg.yield %0 : i32
  }
  return
}

// -----

// A named op in generic form runs the body that it shows.
// input: 2xi32=1 2
// input: i32=0
// result: i32=-5
func.func @main(%a: tensor<2xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = "linalg.dot"(%a, %a, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %0 = arith.muli %x, %y : i32
    %1 = arith.subi %sum, %0 : i32
    linalg.yield %1 : i32
  }) : (tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// Softmax does not overflow.
// input: 2x3xf32=1 2 3 1000 1000 -1000
// result: 2x3xf32=0.09003057 0.24472848 0.66524094 0.5 0.5 0
// tolerance: 1e-6
func.func @main(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// Unpacking undoes packing.
// input: 3x2xi32=1 2 3 4 5 6
// input: i32=-1
// result: 2x2x2xi32=1 3 5 -1 2 4 6 -1
// result: 3x2xi32=1 2 3 4 5 6
func.func @main(%a: tensor<3x2xi32>, %v: i32) -> (tensor<2x2x2xi32>, tensor<3x2xi32>) {
  %e = tensor.empty() : tensor<2x2x2xi32>
  %p = linalg.pack %a padding_value(%v : i32) outer_dims_perm = [1, 0] inner_dims_pos = [0]
      inner_tiles = [2] into %e : tensor<3x2xi32> -> tensor<2x2x2xi32>
  %f = tensor.empty() : tensor<3x2xi32>
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2]
      into %f : tensor<2x2x2xi32> -> tensor<3x2xi32>
  return %p, %u : tensor<2x2x2xi32>, tensor<3x2xi32>
}
