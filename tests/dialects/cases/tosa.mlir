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

// -----

// Shapes from the extent 12: ceil(12 / 5) = 3, 12 mod 5 = 2, and 2^floor(log2 3) = 2.
// input: 12xi32=0
// result: 3x2x2xi32=0
// result: 12xi32=0
!s = !tosa.shape<1>
func.func @main(%x: tensor<?xi32>) -> (tensor<?x?x?xi32>, tensor<?xi32>) {
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?xi32>) -> !s
  %five = tosa.const_shape {values = dense<5> : tensor<1xindex>} : () -> !s
  %a = tosa.div_ceil_shape %n, %five : (!s, !s) -> !s
  %b = tosa.mod_shape %n, %five : (!s, !s) -> !s
  %l = tosa.log2_floor_shape %a : (!s) -> !s
  %c = tosa.exp2_shape %l : (!s) -> !s
  %all = tosa.concat_shape %a, %b, %c : (!s, !s, !s) -> !tosa.shape<3>
  %r = tosa.reshape %x, %all : (tensor<?xi32>, !tosa.shape<3>) -> tensor<?x?x?xi32>
  // min(12, 5) * max(2, 3) - (floor(12 / 5) + ceil(log2 2)) is 12.
  %zero = tosa.const {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %one = tosa.const {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %first = tosa.slice_shape %all, %zero, %one : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !s
  %d = tosa.min_shape %n, %five : (!s, !s) -> !s
  %e = tosa.max_shape %b, %first : (!s, !s) -> !s
  %f = tosa.mul_shape %d, %e : (!s, !s) -> !s
  %g = tosa.div_floor_shape %n, %five : (!s, !s) -> !s
  %h = tosa.log2_ceil_shape %b : (!s) -> !s
  %i = tosa.add_shape %g, %h : (!s, !s) -> !s
  %j = tosa.sub_shape %f, %i : (!s, !s) -> !s
  tosa.assert_equal_shape %j, %n {allow_broadcast = false} : (!s, !s) -> ()
  %s = tosa.reshape %r, %j : (tensor<?x?x?xi32>, !s) -> tensor<?xi32>
  return %r, %s : tensor<?x?x?xi32>, tensor<?xi32>
}

// -----

// input: 1x3x2xf32=1 2 5 4 3 6
// result: 1x3xi32=0 1 0
// result: 1x3x3xf32=5 13 15 13 41 39 15 39 45
// result: 1x4x2xf32=5 4 3 6 1 2 5 4
!x = tensor<1x3x2xf32>
func.func @main(%x: !x) -> (tensor<1x3xi32>, tensor<1x3x3xf32>, tensor<1x4x2xf32>) {
  %a = tosa.argmin %x {axis = 2 : i32} : (!x) -> tensor<1x3xi32>
  %z = tosa.const {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %m = tosa.matmul_t %x, %x, %z, %z : (!x, !x, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3xf32>
  %rows = tosa.const {values = dense<[[1, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %two = tosa.const {values = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %g = tosa.row_gather %x, %rows, %two : (!x, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x4x2xf32>
  return %a, %m, %g : tensor<1x3xi32>, tensor<1x3x3xf32>, tensor<1x4x2xf32>
}

// -----

// Windows as operands. A maximum that ignores NaN gives one only where it sees nothing else.
// input: 1x1x5x1xf32=3 1 nan 2 4
// input: 1x1x5x1xf32=nan 1 nan nan nan
// result: 1x1x3x1xf32=3 nan 3
// result: 1x1x3x1xf32=nan 1 nan
!x = tensor<1x1x5x1xf32>
!r = tensor<1x1x3x1xf32>
func.func @main(%x: !x, %y: !x) -> (!r, !r) {
  %k = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %p = tosa.const_shape {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %z = tosa.const {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %a = tosa.avg_pool2d_adaptive %x, %z, %z, %k, %k, %p {acc_type = f32} : (!x, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> !r
  %m = tosa.max_pool2d_adaptive %y, %k, %k, %p {nan_mode = IGNORE} : (!x, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> !r
  return %a, %m : !r, !r
}

// -----

// Two blocks of 1.5, with the scales 2 and 4: 32 (9 + 36) is 1440.
// input: 1x1x64xf4E2M1FN=1.5
// input: 1x1x2xf8E8M0FNU=2 4
// result: 1x1x1xf32=1440
// result: 1x1x1xf32=288
!x = tensor<1x1x64xf4E2M1FN>
!s = tensor<1x1x2xf8E8M0FNU>
func.func @main(%x: !x, %s: !s) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>) {
  %m = tosa.matmul_t_block_scaled %x, %s, %x, %s {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (!x, !s, !x, !s) -> tensor<1x1x1xf32>
  %c = tosa.cast_from_block_scaled %x, %s {block_size = BLOCK_SIZE_32} : (!x, !s) -> tensor<1x1x64xf32>
  %t = tosa.reduce_sum %c {axis = 2 : i32} : (tensor<1x1x64xf32>) -> tensor<1x1x1xf32>
  return %m, %t : tensor<1x1x1xf32>, tensor<1x1x1xf32>
}

// -----

// Before LLVM 16, a resize had a shift for integers, and numbers of its own for floats.
// input: 1x1x2x1xf32=0 8
// input: 1x1x2x1xi8=0 8
// result: 1x1x4x1xf32=0 2 6 8
// result: 1x1x3x1xi32=0 16 32
func.func @main(%x: tensor<1x1x2x1xf32>, %i: tensor<1x1x2x1xi8>) -> (tensor<1x1x4x1xf32>, tensor<1x1x3x1xi32>) {
  %r = "tosa.resize"(%x) {output_size = [1, 4], stride = [0, 0], offset = [0, 0], shift = 0 : i32, stride_fp = [1.0 : f32, 0.5 : f32], offset_fp = [0.0 : f32, -0.25 : f32], mode = "BILINEAR"} : (tensor<1x1x2x1xf32>) -> tensor<1x1x4x1xf32>
  %s = "tosa.resize"(%i) {output_size = [1, 3], stride = [2, 1], offset = [0, 0], shift = 1 : i32, stride_fp = [0.0 : f32, 0.0 : f32], offset_fp = [0.0 : f32, 0.0 : f32], mode = "BILINEAR"} : (tensor<1x1x2x1xi8>) -> tensor<1x1x3x1xi32>
  return %r, %s : tensor<1x1x4x1xf32>, tensor<1x1x3x1xi32>
}

// -----

// Variables, in custom and in generic form.
// input: 2xi32=1 2
// result: 2xi32=11 22
tosa.variable @a = dense<[10, 20]> : tensor<2xi32>
"tosa.variable"() <{sym_name = "b", type = i32, var_shape = dense<2> : tensor<1xindex>}> : () -> ()
func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %a = tosa.variable_read @a : tensor<2xi32>
  %s = tosa.add %a, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  tosa.variable_write @b, %s : tensor<2xi32>
  %b = "tosa.variable_read"() <{name = "b"}> : () -> tensor<2xi32>
  return %b : tensor<2xi32>
}

// -----

// A scale grows once the largest element would round to infinity: 7 does in f4E2M1FN.
// input: 2x32xf32=6.9 1 -3 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 7 1 -3 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// result: 2x32xf4E2M1FN=6 1 -3 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 4 0.5 -1.5 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// result: 2x1xf8E8M0FNU=1 2
func.func @main(%x0: tensor<2x32xf32>) -> (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) {
  %r:2 = tosa.cast_to_block_scaled %x0 {block_size = BLOCK_SIZE_32} : (tensor<2x32xf32>) -> (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>)
  return %r#0, %r#1 : tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>
}

// -----

// A block-scaled convolution, padded at the top, by NumPy.
// input: 1x2x1x32xf4E2M1FN=1 -0 -0.5 0.5 1 -1 -1 -1 -0.5 0 0 -0 1 0.5 -1 -0.5 -0.5 -0.5 1 1 -0 -0.5 1 -1 -1 -0.5 -0 -0.5 -0.5 -0.5 0 0 0.5 1 1 -1 0.5 -0 0.5 0.5 -1 1 1 1 -1 -1 0 0 -1 1 -0.5 -1 1 0 -1 -1 1 0.5 1 1 -0.5 0 -0 -1
// input: 1x2x1x1xf8E8M0FNU=2 0.5
// input: 1x1x1x32xf4E2M1FN=-0.5 -1 -1 -0 1 1 0 -0.5 -1 0.5 0.5 -0 -1 -0.5 1 0.5 0 -0.5 1 -0 -0 0.5 -0 0 -1 0.5 -0.5 0 0 -1 -0.5 -0
// input: 1x1x1x1xf8E8M0FNU=4
// input: 1xf32=1.5
// result: 1x3x1x1xf32=1.5 7.5 0
func.func @main(%x0: tensor<1x2x1x32xf4E2M1FN>, %x1: tensor<1x2x1x1xf8E8M0FNU>, %x2: tensor<1x1x1x32xf4E2M1FN>, %x3: tensor<1x1x1x1xf8E8M0FNU>, %x4: tensor<1xf32>) -> (tensor<1x3x1x1xf32>) {
  %pad = tosa.const_shape {values = dense<[1, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %one = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r:1 = tosa.conv2d_block_scaled %x0, %x1, %x2, %x3, %x4, %pad, %one, %one {block_size = BLOCK_SIZE_32} : (tensor<1x2x1x32xf4E2M1FN>, tensor<1x2x1x1xf8E8M0FNU>, tensor<1x1x1x32xf4E2M1FN>, tensor<1x1x1x1xf8E8M0FNU>, tensor<1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x1x1xf32>
  return %r#0 : tensor<1x3x1x1xf32>
}

// -----

// Rows move with their scales.
// input: 1x2x32xf4E2M1FN=1 -0 -0.5 0.5 1 -1 -1 -1 -0.5 0 0 -0 1 0.5 -1 -0.5 -0.5 -0.5 1 1 -0 -0.5 1 -1 -1 -0.5 -0 -0.5 -0.5 -0.5 0 0 0.5 1 1 -1 0.5 -0 0.5 0.5 -1 1 1 1 -1 -1 0 0 -1 1 -0.5 -1 1 0 -1 -1 1 0.5 1 1 -0.5 0 -0 -1
// input: 1x2x1xf8E8M0FNU=2 0.5
// input: 1x2xi32=1 0
// input: 1xi32=1
// result: 64xf4E2M1FN=0.5 1 1 -1 0.5 -0 0.5 0.5 -1 1 1 1 -1 -1 0 0 -1 1 -0.5 -1 1 0 -1 -1 1 0.5 1 1 -0.5 0 -0 -1 1 -0 -0.5 0.5 1 -1 -1 -1 -0.5 0 0 -0 1 0.5 -1 -0.5 -0.5 -0.5 1 1 -0 -0.5 1 -1 -1 -0.5 -0 -0.5 -0.5 -0.5 0 0
// result: 2xf8E8M0FNU=0.5 2
func.func @main(%x0: tensor<1x2x32xf4E2M1FN>, %x1: tensor<1x2x1xf8E8M0FNU>, %x2: tensor<1x2xi32>, %x3: tensor<1xi32>) -> (tensor<64xf4E2M1FN>, tensor<2xf8E8M0FNU>) {
  %g:2 = tosa.row_gather_block_scaled %x0, %x1, %x2, %x3 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2xi32>, tensor<1xi32>) -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
  %flat = tosa.const_shape {values = dense<[64]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r:2 = tosa.reshape_block_scaled %g#0, %g#1, %flat {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>, !tosa.shape<1>) -> (tensor<64xf4E2M1FN>, tensor<2xf8E8M0FNU>)
  return %r#0, %r#1 : tensor<64xf4E2M1FN>, tensor<2xf8E8M0FNU>
}
