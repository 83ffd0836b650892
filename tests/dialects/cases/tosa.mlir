// Times 2^30 / 2^32. Rounding twice takes 1.25 to 1.5 and so to 2, and -1.5 down to -2.
// input: 4xi32=5 6 -6 1000
// result: 4xi8=2 3 0 127
// result: 4xi8=3 3 -1 127
func.func @main(%x: tensor<4xi32>) -> (tensor<4xi8>, tensor<4xi8>) {
  %old = "tosa.rescale"(%x) {double_round = false, input_zp = 0 : i32, multiplier = [1073741824 : i32], output_zp = 1 : i32, per_channel = false, scale32 = true, shift = [32 : i32]} : (tensor<4xi32>) -> tensor<4xi8>
  %m = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %in = "tosa.const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %out = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %new = tosa.rescale %x, %m, %s, %in, %out {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %old, %new : tensor<4xi8>, tensor<4xi8>
}

// -----

// The zero point is subtracted before padding, and an average does not count the padding.
// input: 1x1x2x1xi8=11 14
// input: 1x1x2x1xi8=1 2
// input: 1xi32=100
// result: 1x1x2x1xi32=102 109
// result: 1x1x2x1xi8=1 3
func.func @main(%x: tensor<1x1x2x1x!quant.uniform<i8:f32, 0.5:10>>, %w: tensor<1x1x2x1xi8>, %b: tensor<1xi32>) -> (tensor<1x1x2x1xi32>, tensor<1x1x2x1xi8>) {
  %c = tosa.conv2d %x, %w, %b {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>, quantization_info = #tosa.conv_quant<input_zp = 10, weight_zp = 0>, stride = array<i64: 1, 1>} : (tensor<1x1x2x1x!quant.uniform<i8:f32, 0.5:10>>, tensor<1x1x2x1xi8>, tensor<1xi32>) -> tensor<1x1x2x1xi32>
  %p = "tosa.avg_pool2d"(%x) {kernel = [1, 2], pad = [0, 0, 1, 0], quantization_info = {input_zp = 10 : i32, output_zp = 0 : i32}, stride = [1, 1]} : (tensor<1x1x2x1x!quant.uniform<i8:f32, 0.5:10>>) -> tensor<1x1x2x1xi8>
  return %c, %p : tensor<1x1x2x1xi32>, tensor<1x1x2x1xi8>
}

// -----

// A cast rounds to even and saturates, and an extreme may ignore NaN.
// input: 4xf32=0.5 1.5 -300 nan
// result: 4xi8=0 2 -128 0
// result: 1xf32=1.5
// result: i32=1
func.func @main(%x: tensor<4xf32>) -> (tensor<4xi8>, tensor<1xf32>, tensor<i32>) {
  %c = tosa.cast %x : (tensor<4xf32>) -> tensor<4xi8>
  %m = tosa.reduce_max %x axis(0) nan_mode<IGNORE> : (tensor<4xf32>) -> tensor<1xf32>
  %a = tosa.argmax %x {axis = 0 : i32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<i32>
  return %c, %m, %a : tensor<4xi8>, tensor<1xf32>, tensor<i32>
}

// -----

// With a negative offset, a bilinear resize repeats the edge. Integers stay 4 times too large.
// input: 1x1x2x1xi8=0 8
// result: 1x1x4x1xi32=0 8 24 32
func.func @main(%x: tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32> {
  %r = tosa.resize %x {border = array<i64: 0, 1>, mode = "BILINEAR", offset = array<i64: 0, -1>, scale = array<i64: 1, 1, 4, 2>} : (tensor<1x1x2x1xi8>) -> tensor<1x1x4x1xi32>
  return %r : tensor<1x1x4x1xi32>
}

// -----

// The inverse transform of an impulse at 1 turns anticlockwise, and is not divided by 4.
// input: 1x1x4xf32=0 1 0 0
// input: 1x1x4xf32=0
// result: 1x1x4xf32=1 0 -1 0
// result: 1x1x4xf32=0 1 0 -1
// result: 1x1x3xf32=0 -1 0
// tolerance: 1e-6
func.func @main(%re: tensor<1x1x4xf32>, %im: tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<1x1x3xf32>) {
  %a, %b = tosa.fft2d %re, %im {inverse = true} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x4xf32>)
  %c, %d = tosa.rfft2d %re : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
  return %a, %b, %d : tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<1x1x3xf32>
}

// -----

// A branch with arguments, and the scalar op that lowering leaves: 7 * 3 / 4 rounds to 5.
// input: i1=0
// input: 2xi32=1 2
// input: i32=7
// result: 2xi32=2 4
// result: i32=5
func.func @main(%c: tensor<i1>, %x: tensor<2xi32>, %v: i32) -> (tensor<2xi32>, i32) {
  %r = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xi32>) -> tensor<2xi32> {
  ^bb0(%a: tensor<2xi32>):
    tosa.yield %a : tensor<2xi32>
  } else {
  ^bb0(%a: tensor<2xi32>):
    %d = tosa.add %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    tosa.yield %d : tensor<2xi32>
  }
  %m = arith.constant 3 : i32
  %s = arith.constant 2 : i8
  %w = tosa.apply_scale %v, %m, %s {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %r, %w : tensor<2xi32>, i32
}

// -----

// input: 1x2x1xf32=1 2
// input: 1x1xi32=2
func.func @main(%x: tensor<1x2x1xf32>, %i: tensor<1x1xi32>) -> tensor<1x1x1xf32> {
  %r = tosa.gather %x, %i : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>  // fault: out of bounds
  return %r : tensor<1x1x1xf32>
}

// -----

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.exp %x {base = 2 : i32} : (tensor<2xf32>) -> tensor<2xf32>  // unsupported: 'base'
  return %r : tensor<2xf32>
}
