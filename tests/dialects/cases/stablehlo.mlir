// Nothing faults, and the type chooses the sign.
// input: 4xi32=7 -7 5 -2147483648
// input: 4xi32=2 2 0 -1
// result: 4xi32=3 -3 -1 -2147483648
// result: 4xi32=1 -1 5 0
// result: 4xui32=3 2147483644 4294967295 0
func.func @main(%a: tensor<4xi32>, %b: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xui32>) {
  %q = stablehlo.divide %a, %b : tensor<4xi32>
  %r = stablehlo.remainder %a, %b : tensor<4xi32>
  %ua = stablehlo.convert %a : (tensor<4xi32>) -> tensor<4xui32>
  %ub = stablehlo.bitcast_convert %b : (tensor<4xi32>) -> tensor<4xui32>
  %u = stablehlo.divide %ua, %ub : tensor<4xui32>
  return %q, %r, %u : tensor<4xi32>, tensor<4xi32>, tensor<4xui32>
}

// -----

// An argmax, whose long form pairs its arguments by operand, and a sum from a value that is not zero.
// input: 2x3xf32=1 5 5 9 2 3
// result: 2xi32=1 0
// result: 3xf32=110 107 108
func.func @main(%x: tensor<2x3xf32>) -> (tensor<2xi32>, tensor<3xf32>) {
  %i = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %m:2 = stablehlo.reduce(%x init: %low), (%i init: %zero) across dimensions = [1] : (tensor<2x3xf32>, tensor<2x3xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%a: tensor<f32>, %b: tensor<f32>) (%p: tensor<i32>, %q: tensor<i32>) {
    %keep = stablehlo.compare GE, %a, %b, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %v = stablehlo.select %keep, %a, %b : tensor<i1>, tensor<f32>
    %w = stablehlo.select %keep, %p, %q : tensor<i1>, tensor<i32>
    stablehlo.return %v, %w : tensor<f32>, tensor<i32>
  }
  %start = stablehlo.constant dense<100.0> : tensor<f32>
  %s = stablehlo.reduce(%x init: %start) applies stablehlo.add across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  return %m#1, %s : tensor<2xi32>, tensor<3xf32>
}

// -----

// A million suffix sums, which would take 10^12 steps as windows.
// input: 1000000xi32=1
// result: 4xi32=1000000 750000 500000 250000
func.func @main(%x: tensor<1000000xi32>) -> tensor<4xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %s = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<[[0, 999999]]> : tensor<1x2xi64>, window_dimensions = array<i64: 1000000>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %t = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %t : tensor<i32>
  }) : (tensor<1000000xi32>, tensor<i32>) -> tensor<1000000xi32>
  %r = stablehlo.slice %s [0:1000000:250000] : (tensor<1000000xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// The same windows are no scan if the padding counts: each holds 20 tens, less those that ones replace.
// input: 20xf32=1
// result: 2xf32=201 30
func.func @main(%x: tensor<20xf32>) -> tensor<2xf32> {
  %ten = stablehlo.constant dense<10.0> : tensor<f32>
  %s = "stablehlo.reduce_window"(%x, %ten) <{padding = dense<[[19, 0]]> : tensor<1x2xi64>, window_dimensions = array<i64: 20>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %t = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %t : tensor<f32>
  }) : (tensor<20xf32>, tensor<f32>) -> tensor<20xf32>
  %r = stablehlo.slice %s [0:20:19] : (tensor<20xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// A gather clamps its windows. A scatter drops those that do not fit, and accumulates the others.
// input: 4xi32=10 20 30 40
// input: 4x1xi32=-1 1 3 1
// result: 4x2xi32=10 20 20 30 30 40 20 30
// result: 4xi32=10 60 90 40
func.func @main(%x: tensor<4xi32>, %i: tensor<4x1xi32>) -> (tensor<4x2xi32>, tensor<4xi32>) {
  %g = "stablehlo.gather"(%x, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>}> : (tensor<4xi32>, tensor<4x1xi32>) -> tensor<4x2xi32>
  %s = "stablehlo.scatter"(%x, %i, %g) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %t = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %t : tensor<i32>
  }) : (tensor<4xi32>, tensor<4x1xi32>, tensor<4x2xi32>) -> tensor<4xi32>
  return %g, %s : tensor<4x2xi32>, tensor<4xi32>
}

// -----

// Interior and negative padding, and a convolution of the same spread input with a reversed filter.
// input: 1x3x1xf32=1 2 3
// input: 2x1x1xf32=1 10
// result: 1x5x1xf32=9 2 9 3 9
// result: 1x5x1xf32=1 10 2 20 3
func.func @main(%x: tensor<1x3x1xf32>, %w: tensor<2x1x1xf32>) -> (tensor<1x5x1xf32>, tensor<1x5x1xf32>) {
  %nine = stablehlo.constant dense<9.0> : tensor<f32>
  %p = stablehlo.pad %x, %nine, low = [0, -1, 0], high = [0, 1, 0], interior = [0, 1, 0] : (tensor<1x3x1xf32>, tensor<f32>) -> tensor<1x5x1xf32>
  %c = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 0]], lhs_dilate = [2], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x1xf32>, tensor<2x1x1xf32>) -> tensor<1x5x1xf32>
  return %p, %c : tensor<1x5x1xf32>, tensor<1x5x1xf32>
}

// -----

// MHLO of 2021, with a product that is wider than its factors.
// input: 2xi8=100 -100
// input: 2x2xi8=100 1 2 100
// result: 2xi32=9800 -9900
func @main(%a: tensor<2xi8>, %b: tensor<2x2xi8>) -> tensor<2xi32> {
  %r = "mhlo.dot_general"(%a, %b) {dot_dimension_numbers = {lhs_batching_dimensions = dense<[]> : tensor<0xi64>, lhs_contracting_dimensions = dense<0> : tensor<1xi64>, rhs_batching_dimensions = dense<[]> : tensor<0xi64>, rhs_contracting_dimensions = dense<0> : tensor<1xi64>}} : (tensor<2xi8>, tensor<2x2xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// A loop doubles until it passes 100, and an index out of range takes the last case.
// input: i32=3
// result: i32=-192
func.func @main(%x: tensor<i32>) -> tensor<i32> {
  %limit = stablehlo.constant dense<100> : tensor<i32>
  %y = stablehlo.while(%v = %x) : tensor<i32> cond {
    %c = stablehlo.compare LT, %v, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  } do {
    %d = stablehlo.add %v, %v : tensor<i32>
    stablehlo.return %d : tensor<i32>
  }
  %n = stablehlo.negate %y : tensor<i32>
  %r = "stablehlo.case"(%n) ({ stablehlo.return %x : tensor<i32> }, { stablehlo.return %n : tensor<i32> }) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// The total order, by keys, and an order by magnitude, by comparisons.
// input: 5xf32=0 -0 -inf 2 -1
// result: 5xf32=-inf -1 -0 0 2
// result: 5xf32=0 -0 -1 2 -inf
// result: 2xi32=3 0
func.func @main(%x: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>, tensor<2xi32>) {
  %t = "stablehlo.sort"(%x) <{dimension = 0 : i64}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }) : (tensor<5xf32>) -> tensor<5xf32>
  %m = "stablehlo.sort"(%x) <{dimension = 0 : i64}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %p = stablehlo.abs %a : tensor<f32>
    %q = stablehlo.abs %b : tensor<f32>
    %c = stablehlo.compare LT, %p, %q : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %c : tensor<i1>
  }) : (tensor<5xf32>) -> tensor<5xf32>
  %v, %i = chlo.top_k(%x, k = 2) : tensor<5xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return %t, %m, %i : tensor<5xf32>, tensor<5xf32>, tensor<2xi32>
}

// -----

// A length that is no power of two: the spectrum of 1, 2, 3 is 6 and -1.5 + i sqrt(3) / 2.
// input: 3xf32=1 2 3
// result: 2xcomplex<f32>=(6,0) (-1.5,0.8660254)
// result: 2xcomplex<f32>=(0,6) (-0.8660254,-1.5)
// result: 3xf32=1 2 3
// tolerance: 1e-6
func.func @main(%x: tensor<3xf32>) -> (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3xf32>) {
  %f = stablehlo.fft %x, type = RFFT, length = [3] : (tensor<3xf32>) -> tensor<2xcomplex<f32>>
  %i = stablehlo.constant dense<(0.0, 1.0)> : tensor<2xcomplex<f32>>
  %t = stablehlo.multiply %f, %i : tensor<2xcomplex<f32>>
  %y = stablehlo.fft %f, type = IRFFT, length = [3] : (tensor<2xcomplex<f32>>) -> tensor<3xf32>
  return %f, %t, %y : tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3xf32>
}

// -----

// [[4, 2], [2, 10]] has the factor [[2, 0], [1, 3]], whose transpose takes (1, 2) to (4, 6).
// input: 2x2xf32=4 99 2 10
// input: 2x1xf32=4 6
// result: 2x2xf32=2 0 1 3
// result: 2x1xf32=1 2
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x1xf32>) -> (tensor<2x2xf32>, tensor<2x1xf32>) {
  %l = stablehlo.cholesky %a, lower = true : tensor<2x2xf32>
  %x = "stablehlo.triangular_solve"(%l, %b) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose TRANSPOSE>, unit_diagonal = false}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return %l, %x : tensor<2x2xf32>, tensor<2x1xf32>
}

// -----

// Two elements have the mean 2 and the variance 1, so no change of them moves the normalised ones.
// input: 2x1xf32=1 3
// input: 1xf32=2
// input: 2x1xf32=1 5
// result: 2x1xf32=0 4
// result: 2x1xf32=0 0
// result: 1xf32=4
// result: 1xf32=6
// tolerance: 1e-5
func.func @main(%x: tensor<2x1xf32>, %g: tensor<1xf32>, %d: tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) {
  %y:3 = "stablehlo.batch_norm_training"(%x, %g, %g) {epsilon = 0.0 : f32, feature_index = 1 : i64} : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  %r:3 = "stablehlo.batch_norm_grad"(%x, %g, %y#1, %y#2, %d) {epsilon = 0.0 : f32, feature_index = 1 : i64} : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  return %y#0, %r#0, %r#1, %r#2 : tensor<2x1xf32>, tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>
}

// -----

// Random123's known answer for a key and a counter of zero is 0x6b200159, 0x99ba4efe.
// input: 2xui64=0 0
// result: 2xui64=0 1
// result: 2xui32=1797259609 2579123966
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui32>) {
  %t, %r = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui32>)
  return %t, %r : tensor<2xui64>, tensor<2xui32>
}

// -----

// Halves round to even, and each row has its own scale and zero point.
// input: 2x2xf32=0.75 1000 3 -5
// result: 2x2xi8=2 100 2 -2
// result: 2x2xf32=0.5 49.5 4 -4
func.func @main(%x: tensor<2x2xf32>) -> (tensor<2x2x!quant.uniform<i8<-100:100>:f32:0, {0.5:1, 2.0}>>, tensor<2x2xf32>) {
  %q = stablehlo.uniform_quantize %x : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<i8<-100:100>:f32:0, {0.5:1, 2.0}>>
  %y = quant.dcast %q : tensor<2x2x!quant.uniform<i8<-100:100>:f32:0, {0.5:1, 2.0}>> to tensor<2x2xf32>
  return %q, %y : tensor<2x2x!quant.uniform<i8<-100:100>:f32:0, {0.5:1, 2.0}>>, tensor<2x2xf32>
}

// -----

// A size is data, and the assertion's message shows it.
// input: 3xf32=0
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %four = stablehlo.constant dense<4> : tensor<i32>
  %ok = stablehlo.compare GE, %n, %four : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%ok, %n) {error_message = "got {0}"} : (tensor<i1>, tensor<i32>) -> ()  // fault: got 3
  return %x : tensor<?xf32>
}

// -----

// The floats next to zero on either side are two apart.
func.func @main() {
  %a = stablehlo.constant dense<0x00000001> : tensor<f32>
  %b = stablehlo.constant dense<0x80000001> : tensor<f32>
  check.expect_close %a, %b, max_ulp_difference = 2 : tensor<f32>, tensor<f32>
  check.expect_close %a, %b, max_ulp_difference = 1 : tensor<f32>, tensor<f32>  // fault: check failed
  return
}

// -----

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = stablehlo.custom_call @mine(%x) : (tensor<2xf32>) -> tensor<2xf32>  // unsupported: @mine
  return %r : tensor<2xf32>
}

// -----

// input: 2xf32=0
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = stablehlo.reverse %x, dims = [1] : tensor<2xf32>  // invalid: out of range
  return %r : tensor<2xf32>
}

// -----

// CHLO's constant_like, and the ops that the specification has dropped.
// input: 2x2xf32=1 2 3 4
// result: 2x2xf32=7 7 7 7
// result: 2x2xf32=5 11 11 25
// result: 2xf32=4 6
// result: 1x2xf32=1 2
!t = tensor<2x2xf32>
func.func @main(%x: !t) -> (!t, !t, tensor<2xf32>, tensor<?x2xf32>) {
  %like = "chlo.constant_like"(%x) {value = 7.0 : f32} : (!t) -> !t
  %e = stablehlo.einsum %x, %x, config = "ik,jk->ij" : (!t, !t) -> !t
  %u = stablehlo.unary_einsum %x, config = "ij->j" : (!t) -> tensor<2xf32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %s = stablehlo.set_dimension_size %x, %one, dim = 0 : (!t, tensor<i32>) -> tensor<?x2xf32>
  return %like, %e, %u, %s : !t, !t, tensor<2xf32>, tensor<?x2xf32>
}

// -----

// On one device, a collective gives its operand, or zeros if nobody sends.
// input: 2xf32=1 2
// result: 2xf32=1 2
// result: 2xf32=0 0
!t = tensor<2xf32>
func.func @main(%x: !t) -> (!t, !t) {
  %g = "stablehlo.all_gather"(%x) {all_gather_dim = 0 : i64, replica_groups = dense<0> : tensor<1x1xi64>} : (!t) -> !t
  %r = "stablehlo.all_reduce"(%g) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %s = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) {replica_groups = dense<> : tensor<0x0xi64>} : (!t) -> !t
  %p = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<> : tensor<0x2xi64>} : (!t) -> !t
  return %r, %p : !t, !t
}

// -----

// input: 2xf32=1 2
func.func @main(%x: tensor<2xf32>) -> tensor<4xf32> {
  %g = "stablehlo.all_gather"(%x) {all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<4xf32>  // unsupported: one device
  return %g : tensor<4xf32>
}

// -----

// A dynamic broadcast, as CHLO is lowered.
// input: 2x1xf32=1 2
// result: 2x3xf32=1 1 1 2 2 2
// result: index=6
// result: index=3
func.func @main(%x: tensor<?x?xf32>) -> (tensor<?x?xf32>, index, index) {
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %a = shape.shape_of %x : tensor<?x?xf32> -> tensor<2xindex>
  %b = shape.const_shape [3] : tensor<1xindex>
  %w0 = shape.cstr_broadcastable %a, %b : tensor<2xindex>, tensor<1xindex>
  %w1 = shape.cstr_eq %a, %a : tensor<2xindex>, tensor<2xindex>
  %w2 = shape.cstr_require %true, "never"
  %w3 = shape.const_witness true
  %w = shape.assuming_all %w0, %w1, %w2, %w3
  %s = shape.broadcast %a, %b : tensor<2xindex>, tensor<1xindex> -> !shape.shape
  %e = shape.to_extent_tensor %s : !shape.shape -> tensor<2xindex>
  %r = shape.assuming %w -> (tensor<?x?xf32>) {
    %y = stablehlo.dynamic_broadcast_in_dim %x, %e, dims = [0, 1] : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    shape.assuming_yield %y : tensor<?x?xf32>
  }
  %n = shape.num_elements %e : tensor<2xindex> -> index
  %last = shape.get_extent %e, %c1 : tensor<2xindex>, index -> index
  return %r, %n, %last : tensor<?x?xf32>, index, index
}

// -----

// input: 2xf32=1 2
func.func @main(%x: tensor<?xf32>) {
  %a = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %b = shape.const_shape [3] : tensor<1xindex>
  %w = shape.cstr_broadcastable %a, %b : tensor<1xindex>, tensor<1xindex>  // fault: broadcast
  return
}

// -----

// The error says how to lower a dialect that is unknown.
// input: f32=1
func.func @main(%x: tensor<f32>) {
  %r = "vhlo.abs_v1"(%x) : (tensor<f32>) -> tensor<f32>  // unsupported: lower it with stablehlo-opt
  return
}

// -----

// CHLO's tests for infinities, and its broadcasts, which may place the lower rank's axes.
// input: 3xf32=inf -inf 1
// input: 2x3xf32=1 2 3 4 5 6
// result: 3xi1=1 1 0
// result: 3xi1=1 0 0
// result: 3xi1=0 1 0
// result: 2x3xf32=0 0 1 -6 -5 -4
// result: 2xcomplex<f32>=(2,-2) (10,-10)
!v = tensor<3xf32>
!m = tensor<2x3xf32>
!p = tensor<2xf32>
func.func @main(%v: !v, %m: !m) -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, !m, tensor<2xcomplex<f32>>) {
  %inf = chlo.is_inf %v : !v -> tensor<3xi1>
  %pos = chlo.is_pos_inf %v : !v -> tensor<3xi1>
  %neg = chlo.is_neg_inf %v : !v -> tensor<3xi1>
  %p = chlo.constant dense<[2.0, 10.0]> : !p
  %zero = chlo.constant dense<0.0> : tensor<f32>
  %one = chlo.constant dense<1.0> : tensor<f32>
  %d = chlo.broadcast_subtract %m, %p {broadcast_dimensions = array<i64: 0>} : (!m, !p) -> !m
  %is = chlo.broadcast_compare %m, %one {comparison_direction = #chlo<comparison_direction LE>} : (!m, tensor<f32>) -> tensor<2x3xi1>
  %r = chlo.broadcast_select %is, %zero, %d : (tensor<2x3xi1>, tensor<f32>, !m) -> !m
  %z = chlo.broadcast_complex %p, %p : (!p, !p) -> tensor<2xcomplex<f32>>
  %c = chlo.conj %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %inf, %pos, %neg, %r, %c : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, !m, tensor<2xcomplex<f32>>
}

// -----

// Tokens hold nothing, and the only device is number 0.
// result: ui32=0
// result: ui32=0
func.func @main() -> (tensor<ui32>, tensor<ui32>) {
  %t = stablehlo.create_token : !stablehlo.token
  %u = stablehlo.after_all %t, %t : !stablehlo.token
  %p = stablehlo.partition_id : tensor<ui32>
  %r = stablehlo.replica_id : tensor<ui32>
  %i = tosa.identity %r : (tensor<ui32>) -> tensor<ui32>
  return %p, %i : tensor<ui32>, tensor<ui32>
}

// -----

// The specification adds the zero point first, so the ties are 1.5, 2.5, 0.5 and -0.5.
// input: 4xf32=0.5 1.5 -0.5 -1.5
// result: 4xi8=2 2 0 0
func.func @main(%x: tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 1.0:1>> {
  %q = stablehlo.uniform_quantize %x : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 1.0:1>>
  return %q : tensor<4x!quant.uniform<i8:f32, 1.0:1>>
}

// -----

// Nothing in the text says what a host would feed.
func.func @main() -> tensor<f32> {
  %t = stablehlo.create_token : !stablehlo.token
  %r:2 = "stablehlo.infeed"(%t) : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token)  // unsupported: make them an argument
  return %r#0 : tensor<f32>
}
