// Floats in an integer op.
// input: f32=1
func.func @main(%x: f32) {
  %r = arith.addi %x, %x : f32  // invalid: expected integer operands
  return
}

// -----

// A scalar beside a tensor.
// input: 3xi32=1 2 3
// input: i32=1
func.func @main(%a: tensor<3xi32>, %x: i32) {
  %r = "arith.addi"(%a, %x) : (tensor<3xi32>, i32) -> tensor<3xi32>  // invalid: cannot mix i32
  return
}

// -----

// A float extension that would round.
// input: f32=1
func.func @main(%x: f32) {
  %r = arith.extf %x : f32 to f16  // invalid: cannot turn f32 into f16, which is narrower
  return
}

// -----

// A truncation that widens.
// input: 2xf32=1
func.func @main(%x: tensor<2xf32>) {
  %r = arith.truncf %x : tensor<2xf32> to tensor<2xf64>  // invalid: cannot turn f32 into f64, which is wider
  return
}

// -----

// An extension that narrows.
// input: i32=1
func.func @main(%x: i32) {
  %r = arith.extsi %x : i32 to i8  // invalid: cannot turn i32 into i8
  return
}

// -----

// Too many operands.
// input: 3xi32=1 2 3
// input: index=0
func.func @main(%a: tensor<3xi32>, %i: index) {
  %r = "tensor.dim"(%a, %i, %i) : (tensor<3xi32>, index, index) -> index  // invalid: (shaped, index)
  return
}

// -----

// Too few indices, in code that never runs.
// input: 2x3xi32=0 1 2 3 4 5
// input: index=0
// input: i1=0
func.func @main(%b: tensor<2x3xi32>, %i: index, %no: i1) {
  scf.if %no {
    %x = tensor.extract %b[%i] : tensor<2x3xi32>  // invalid: an index for each dimension
  }
  return
}

// -----

// An extent for a static dimension.
// input: index=5
func.func @main(%n: index) {
  %r = tensor.empty(%n) : tensor<2xf32>  // invalid: has 0 dynamic extents
  return
}

// -----

// A slice out of bounds.
// input: 3xi32=1 2 3
func.func @main(%a: tensor<3xi32>) {
  %r = tensor.extract_slice %a[1] [2] [2] : tensor<3xi32> to tensor<2xi32>  // invalid: out of bounds
  return
}

// -----

// A slice of other sizes than its type.
// input: 3xi32=1 2 3
// input: 2x3xi32=0 1 2 3 4 5
func.func @main(%a: tensor<3xi32>, %b: tensor<2x3xi32>) {
  %r = tensor.insert_slice %a into %b[0, 0] [1, 2] [1, 1] : tensor<3xi32> into tensor<2x3xi32>  // invalid: sizes
  return
}

// -----

// A view with other strides than its type.
// input: 2x3xi32=0 1 2 3 4 5
func.func @main(%m: memref<2x3xi32>) {
  %r = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32>  // invalid: strides [3, 1]
  return
}

// -----

// A reshape to another count.
// input: 3xi32=1 2 3
func.func @main(%a: tensor<3xi32>) {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 2] : tensor<3xi32> into tensor<2x2xi32>  // invalid: expanded
  return
}

// -----

// A matmul of shapes that do not match.
// input: 2x3xi32=0 1 2 3 4 5
func.func @main(%b: tensor<2x3xi32>) {
  %r = linalg.matmul ins(%b, %b : tensor<2x3xi32>, tensor<2x3xi32>)  // invalid: must be 3
      outs(%b : tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}

// -----

// A map that leaves its operand.
// input: 3xi32=1 2 3
#id = affine_map<(i) -> (i)>
func.func @main(%a: tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, #id],  // invalid: reach index 3
      iterator_types = ["parallel"]} ins(%a : tensor<3xi32>) outs(%a : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<3xi32>
  return
}

// -----

// A map of another rank than its operand.
// input: 3xi32=1 2 3
#id = affine_map<(i) -> (i)>
func.func @main(%a: tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, #id],  // invalid: has rank 1
      iterator_types = ["parallel"]} ins(%a : tensor<3xi32>) outs(%a : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<3xi32>
  return
}

// -----

// Too few maps.
// input: 3xi32=1 2 3
#id = affine_map<(i) -> (i)>
func.func @main(%a: tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [#id],  // invalid: 1 indexing maps for 2 operands
      iterator_types = ["parallel"]} ins(%a : tensor<3xi32>) outs(%a : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<3xi32>
  return
}

// -----

// Too many iterators.
// input: 3xi32=1 2 3
#id = affine_map<(i) -> (i)>
func.func @main(%a: tensor<3xi32>) {
  %r = linalg.generic {indexing_maps = [#id, #id],  // invalid: 2 iterator types
      iterator_types = ["parallel", "parallel"]} ins(%a : tensor<3xi32>) outs(%a : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<3xi32>
  return
}

// -----

// A result unlike its output.
// input: 3xi32=1 2 3
func.func @main(%a: tensor<3xi32>) {
  %r = linalg.copy ins(%a : tensor<3xi32>) outs(%a : tensor<3xi32>) -> tensor<3xf32>  // invalid: needs a result
  return
}

// -----

// An attribute that decides the results of other ops.
// input: 3xi32=1 2 3
func.func @main(%a: tensor<3xi32>) {
  %r = arith.addi %a, %a {cast = 1} : tensor<3xi32>  // unsupported: attribute 'cast'
  return
}

// -----

// An unknown property.
// input: 3xi32=1 2 3
func.func @main(%a: tensor<3xi32>) {
  %r = "arith.addi"(%a, %a) <{saturate}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>  // unsupported: 'saturate'
  return
}

// -----

// Annotations are ignored, as MLIR ignores them.
// input: 3xi32=1 2 3
// result: 3xi32=2 4 6
func.func @main(%a: tensor<3xi32>) -> tensor<3xi32> {
  %r = arith.addi %a, %a {layer = "first", acme.cost = 3, fused} : tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// A rounding mode that is not implemented.
// input: f32=1
func.func @main(%x: f32) {
  %r = "arith.addf"(%x, %x) <{roundingmode = 1 : i32}> : (f32, f32) -> f32  // unsupported: rounding
  return
}

// -----

// A type that is not implemented.
func.func @main() {
  %r = tensor.empty() : tensor<2xcomplex<i32>>  // unsupported: complex<i32>
  return
}

// -----

// A function with no body.
func.func private @elsewhere()
func.func @main() {
  call @elsewhere() : () -> ()  // unsupported: @elsewhere
  return
}

// -----

// A stride of zero.
// input: 1x4x1xf32=1
// input: 2x1x1xf32=1
// input: 1x3x1xf32=0
func.func @main(%a: tensor<1x4x1xf32>, %w: tensor<2x1x1xf32>, %o: tensor<1x3x1xf32>) {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %w : tensor<1x4x1xf32>, tensor<2x1x1xf32>) outs(%o : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>  // invalid: 'strides' must be positive
  return
}

// -----

// A dilation of zero.
// input: 1x4x1xf32=1
// input: 2x1x1xf32=1
// input: 1x3x1xf32=0
func.func @main(%a: tensor<1x4x1xf32>, %w: tensor<2x1x1xf32>, %o: tensor<1x3x1xf32>) {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<0> : tensor<1xi64>} ins(%a, %w : tensor<1x4x1xf32>, tensor<2x1x1xf32>) outs(%o : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>  // invalid: 'dilations' must be positive
  return
}

// -----

// A mistyped `outs`.
// input: f32=1
// input: 2xf32=0 0
func.func @main(%x: f32, %b: memref<2xf32>) {
  linalg.fill ins(%x : f32) out(%b : memref<2xf32>)  // invalid: needs 1 'ins' and 1 'outs'
  return
}

// -----

// An output among the `ins`.
// input: 2xi32=1 2
// input: 2xi32=0 0
// input: i32=0
func.func @main(%x: memref<2xi32>, %sums: memref<2xi32>, %last: memref<i32>) {
  iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x, %sums : memref<2xi32>, memref<2xi32>) outs(%last : memref<i32>) {  // invalid: needs 1 'ins' and 2 'outs'
  ^bb0(%a: i32, %b: i32):
    %0 = arith.addi %a, %b : i32
    iree_linalg_ext.yield %0 : i32
  }
  return
}

// -----

// A padding whose sum with the extent would wrap around.
// input: 1x2x2x1xi8=1
func.func @main(%x: tensor<1x2x2x1xi8>) {
  %r = "tosa.max_pool2d"(%x) {kernel = [2, 2], stride = [1, 1], pad = [9223372036854775807, 9223372036854775807, 0, 0]} : (tensor<1x2x2x1xi8>) -> tensor<1x1x1x1xi8>  // invalid: pad must fit in 32 bits
  return
}

// -----

// The same, as ONNX has it.
// input: 1x1x5xf32=1
func.func @main(%x: !torch.vtensor<[1,1,5],f32>) attributes {torch.onnx_meta.opset_version = 22 : si64} {
  %r = torch.operator "onnx.Conv"(%x, %x) {torch.onnx.pads = [9223372036854775807 : si64, 9223372036854775807 : si64]} : (!torch.vtensor<[1,1,5],f32>, !torch.vtensor<[1,1,5],f32>) -> !torch.vtensor<[1,1,1],f32>  // invalid: pads must fit in 32 bits
  return
}

// -----

// A type that no memory could hold.
func.func @main() {
  %r = ub.poison : vector<9223372036854775807xi16>  // limit: more than 2^56 elements
  return
}

// -----

// An extent that would overflow if it were padded to whole tiles.
// input: index=9223372036854775807
#tiled = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0]}}>]>
func.func @main(%n: index) -> index {
  %size = stream.tensor.sizeof tensor<?xi8, #tiled>{%n} : index  // limit: more than 2^56 elements
  return %size : index
}
