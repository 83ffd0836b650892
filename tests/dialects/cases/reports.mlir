// Dense data in parentheses, a global of zeros, the clock, and a transform script beside them.
// result: 2x2xi32=[1 2][3 4]
// result: 2xf32=0 0
// result: i64=0
util.global private @zeros = #util.byte_pattern<0> : tensor<2xf32>
func.func private @nanoTime() -> i64
func.func @main() -> (tensor<2x2xi32>, tensor<2xf32>, i64) {
  %c = arith.constant dense<((1, 2), (3, 4))> : tensor<2x2xi32>
  %z = util.global.load @zeros : tensor<2xf32>
  %t = call @nanoTime() : () -> i64
  return %c, %z, %t : tensor<2x2xi32>, tensor<2xf32>, i64
}
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %parent = get_parent_op %root : (!transform.any_op) -> !transform.any_op
}

// -----

// IREE's pack of 2022, a stable sort, and HEIR's management of a ciphertext.
// input: 4xi32=4 3 2 1
// result: 2x2xi32=[1 2][3 4]
func.func @main(%x: tensor<4xi32>) -> tensor<2x2xi32> {
  %sorted = iree_linalg_ext.sort dimension(0) is_stable(true) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %less = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %less : i1
  } -> tensor<4xi32>
  %same = mgmt.level_reduce %sorted {levelToDrop = 2} : tensor<4xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %y = iree_linalg_ext.pack %same dims_pos = [0] inner_tiles = [2] into %e : (tensor<4xi32> tensor<2x2xi32>) -> tensor<2x2xi32>
  return %y : tensor<2x2xi32>
}

// -----

// Quantising rounds ties to even before it adds the zero point, and then clamps.
// input: 4xf32=0.25 0.75 -200 200
// result: 4xi8=-127 -125 0 -1
// result: 4xf32=0 1 -64.5 63
#all = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
func.func @main(%x: tensor<4xf32>) -> (tensor<4xi8>, tensor<4xf32>) {
  %scale = arith.constant 0.5 : f32
  %zero = arith.constant 129 : i8
  %e = tensor.empty() : tensor<4xi8>
  %q = iree_linalg_ext.quantize_affine
      <indexing_maps = [#all, #one, #one, #all], quant_min = 0, quant_max = 255, storage_unsigned, zp_unsigned>
      ins(%x, %scale, %zero : tensor<4xf32>, f32, i8) outs(%e : tensor<4xi8>) -> tensor<4xi8>
  %y = iree_linalg_ext.dequantize_affine {input_unsigned, zp_unsigned, indexing_maps = [#all, #one, #one, #all]}
      ins(%q, %scale, %zero : tensor<4xi8>, f32, i8) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %q, %y : tensor<4xi8>, tensor<4xf32>
}

// -----

// tpp-mlir's checks take their tolerance as an operand.
func.func @main() {
  %a = arith.constant dense<1.0> : tensor<2xf32>
  %b = arith.constant dense<1.25> : tensor<2xf32>
  %wide = arith.constant 0.5 : f32
  %narrow = arith.constant 0.125 : f32
  check.expect_sane(%a) : tensor<2xf32>
  check.expect_almost_eq(%a, %b, %wide) : tensor<2xf32>, tensor<2xf32>, f32
  check.expect_almost_eq(%a, %b, %narrow) : tensor<2xf32>, tensor<2xf32>, f32  // fault: 2 of 2 elements differ
  return
}

// -----

// An infinity is not sane.
func.func @main() {
  %a = arith.constant dense<[1.0, 0x7F800000]> : tensor<2xf32>
  check.expect_sane(%a) : tensor<2xf32>  // fault: element 1 is inf
  return
}

// -----

// torch-mlir appends ONNX's dilations to an average pool's strides.
// input: 1x1x5xf32=1 2 4 8 16
// result: 1x1x3xf32=[[2.5 5 10]]
func.func @main(%x: !torch.vtensor<[1,1,5],f32>) -> !torch.vtensor<[1,1,3],f32> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %window = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %steps = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %pad = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %y = torch.aten.avg_pool1d %x, %window, %steps, %pad, %false, %false : !torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[1,1,3],f32>
  return %y : !torch.vtensor<[1,1,3],f32>
}
