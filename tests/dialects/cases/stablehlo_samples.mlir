// The bits of DEFAULT, whose counter wraps, by JAX.
// input: 2xui64=81985529216486895 18446744073709551614
// result: 2xui64=81985529216486895 1
// result: 3x3xui32=172511636 1103493126 3598856174 948282324 1105943027 812877280 1535849353 2724394620 1879495268
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<3x3xui32>) {
  %t, %r = stablehlo.rng_bit_generator %s, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x3xui32>)
  return %t, %r : tensor<2xui64>, tensor<3x3xui32>
}

// -----

// The bits of PHILOX, whose counter wraps, by JAX.
// input: 2xui64=81985529216486895 18446744073709551614
// result: 2xui64=81985529216486895 1
// result: 5xui64=4739466887703318932 4072841572553732078 3491281334367377907 11701185795834196873 15501342494259860068
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui64>) {
  %t, %r = stablehlo.rng_bit_generator %s, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui64>)
  return %t, %r : tensor<2xui64>, tensor<5xui64>
}

// -----

// The bits of PHILOX, whose counter wraps, by JAX.
// input: 2xui64=81985529216486895 18446744073709551614
// result: 2xui64=81985529216486895 0
// result: 5xui8=148 6 238 212 243
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui8>) {
  %t, %r = stablehlo.rng_bit_generator %s, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui8>)
  return %t, %r : tensor<2xui64>, tensor<5xui8>
}

// -----

// The bits of THREE_FRY, whose counter wraps, by JAX.
// input: 2xui64=81985529216486895 18446744073709551614
// result: 2xui64=81985529216486895 1
// result: 3x2xui16=8539 24756 29844 50396 55433 50420
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<3x2xui16>) {
  %t, %r = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x2xui16>)
  return %t, %r : tensor<2xui64>, tensor<3x2xui16>
}

// -----

// The bits of THREE_FRY, whose counter wraps, by JAX.
// input: 2xui64=81985529216486895 18446744073709551614
// result: 2xui64=81985529216486895 3
// result: 9xui8=91 180 148 220 137 244 7 19 241
func.func @main(%s: tensor<2xui64>) -> (tensor<2xui64>, tensor<9xui8>) {
  %t, %r = stablehlo.rng_bit_generator %s, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<9xui8>)
  return %t, %r : tensor<2xui64>, tensor<9xui8>
}

// -----

// Inverse functions of complex numbers, by JAX.
// input: 5xcomplex<f32>=(2,1) (-2,-0.5) (0.25,0.5) (-3,0) (-0,-0.5)
// result: 5xcomplex<f32>=(1.06344,1.46935) (-1.29304,-1.3618) (0.224328,0.492676) (-1.5708,1.76275) (-0,-0.481212)
// result: 5xcomplex<f32>=(0.507356,-1.46935) (2.86384,1.3618) (1.34647,-0.492676) (3.14159,-1.76275) (1.5708,0.481212)
// result: 5xcomplex<f32>=(1.52857,0.427079) (-1.46572,-0.221019) (0.281396,0.501609) (-1.81845,0) (0,-0.523599)
// result: 5xcomplex<f32>=(1.46935,0.507356) (1.3618,-2.86384) (0.492676,1.34647) (1.76275,3.14159) (0.481212,-1.5708)
// result: 5xcomplex<f32>=(0.402359,1.33897) (-0.50037,-1.42155) (0.200587,0.484255) (-0.346574,1.5708) (0,-0.463648)
// result: 5xcomplex<f32>=(1.1781,0.173287) (-1.12656,-0.0964156) (0.314398,0.50037) (-1.24905,-0) (-0,-0.549306)
// tolerance: 1e-5
func.func @main(%arg0: tensor<5xcomplex<f32>>) -> (tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>) {
  %0 = chlo.asin %arg0 : tensor<5xcomplex<f32>> -> tensor<5xcomplex<f32>>
  %1 = chlo.acos %arg0 : tensor<5xcomplex<f32>> -> tensor<5xcomplex<f32>>
  %2 = chlo.asinh %arg0 : tensor<5xcomplex<f32>> -> tensor<5xcomplex<f32>>
  %3 = chlo.acosh %arg0 : tensor<5xcomplex<f32>> -> tensor<5xcomplex<f32>>
  %4 = chlo.atanh %arg0 : tensor<5xcomplex<f32>> -> tensor<5xcomplex<f32>>
  %5 = chlo.atan %arg0 : tensor<5xcomplex<f32>> -> tensor<5xcomplex<f32>>
  return %0, %1, %2, %3, %4, %5 : tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>, tensor<5xcomplex<f32>>
}

// -----

// Zeta and polygamma, by JAX.
// input: 5xf32=0 1 2 3 5
// input: 5xf32=1.5 0.25 3 -1.5 20
// result: 5xf32=inf 17.1973 0.0770569 32.4324 7.07022e-08
// result: 5xf32=0.0364901 17.1973 -0.154114 194.594 8.48427e-06
// tolerance: 1e-5
func.func @main(%arg0: tensor<5xf32>, %arg1: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>) {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<5xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<5xf32>
  %2 = chlo.zeta %1, %arg1 : tensor<5xf32>, tensor<5xf32> -> tensor<5xf32>
  %3 = chlo.polygamma %arg0, %arg1 : tensor<5xf32>, tensor<5xf32> -> tensor<5xf32>
  return %2, %3 : tensor<5xf32>, tensor<5xf32>
}

// -----

// A complex triangular solve, by JAX.
// input: 3x3xcomplex<f32>=(4.5,0.25) (0.5,1.75) (0,-1) (-1,1.25) (2.25,0.75) (-2,-2) (-1.75,-0.5) (-2,1.5) (1.5,0.25)
// input: 3x2xcomplex<f32>=(-1.75,-2) (-0.75,-1.5) (0,-2) (-0.25,0.75) (-0.5,0) (-2,0.75)
// result: 3x2xcomplex<f32>=(-0.412308,-0.421538) (-0.184615,-0.323077) (-0.629846,-0.637231) (-0.247692,0.374872) (-2.23042,-0.477289) (-1.22747,1.01364)
// tolerance: 1e-5
func.func @main(%arg0: tensor<3x3xcomplex<f32>>, %arg1: tensor<3x2xcomplex<f32>>) -> (tensor<3x2xcomplex<f32>>) {
  %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = false}> : (tensor<3x3xcomplex<f32>>, tensor<3x2xcomplex<f32>>) -> tensor<3x2xcomplex<f32>>
  return %0 : tensor<3x2xcomplex<f32>>
}

// -----

// A complex triangular solve, by JAX.
// input: 3x3xcomplex<f32>=(4.5,0.25) (0.5,1.75) (0,-1) (-1,1.25) (2.25,0.75) (-2,-2) (-1.75,-0.5) (-2,1.5) (1.5,0.25)
// input: 2x3xcomplex<f32>=(-1,1.25) (0.5,2) (1,-0.5) (-0.5,0.75) (-0.25,2) (2,0.75)
// result: 2x3xcomplex<f32>=(-0.450949,0.288261) (0.567568,0.261261) (0.702703,-0.216216) (-0.453081,0.282486) (1.30541,0.867568) (1.21622,0.702703)
// tolerance: 1e-5
func.func @main(%arg0: tensor<3x3xcomplex<f32>>, %arg1: tensor<2x3xcomplex<f32>>) -> (tensor<2x3xcomplex<f32>>) {
  %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = false, lower = false, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3xcomplex<f32>>, tensor<2x3xcomplex<f32>>) -> tensor<2x3xcomplex<f32>>
  return %0 : tensor<2x3xcomplex<f32>>
}

// -----

// A complex triangular solve, by JAX.
// input: 3x3xcomplex<f32>=(4.5,0.25) (0.5,1.75) (0,-1) (-1,1.25) (2.25,0.75) (-2,-2) (-1.75,-0.5) (-2,1.5) (1.5,0.25)
// input: 3x2xcomplex<f32>=(1.5,0.25) (0.75,1) (0.75,1.5) (-0.5,0) (1.5,-0.5) (-1.5,-0.75)
// result: 3x2xcomplex<f32>=(5.1875,-5.375) (-5.1875,5.46875) (3,-1.75) (-4.625,0.75) (1.5,-0.5) (-1.5,-0.75)
// tolerance: 1e-5
func.func @main(%arg0: tensor<3x3xcomplex<f32>>, %arg1: tensor<3x2xcomplex<f32>>) -> (tensor<3x2xcomplex<f32>>) {
  %0 = "stablehlo.triangular_solve"(%arg0, %arg1) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose TRANSPOSE>, unit_diagonal = true}> : (tensor<3x3xcomplex<f32>>, tensor<3x2xcomplex<f32>>) -> tensor<3x2xcomplex<f32>>
  return %0 : tensor<3x2xcomplex<f32>>
}

// -----

// Complex Cholesky factors, by NumPy.
// input: 3x3xcomplex<f32>=(3.6875,0) (1.0625,1.125) (-0.125,0.3125) (1.0625,-1.125) (11.4375,0) (2.375,3.9375) (-0.125,-0.3125) (2.375,-3.9375) (3.6875,0)
// result: 3x3xcomplex<f32>=(1.92029,0) (0,0) (0,0) (0.553303,-0.58585) (3.28453,-0) (0,0) (-0.0650945,-0.162736) (0.705026,-1.15978) (1.34708,0)
// result: 3x3xcomplex<f32>=(1.92029,-0) (0.553303,0.58585) (-0.0650945,0.162736) (0,-0) (3.28453,0) (0.705026,1.15978) (0,-0) (0,-0) (1.34708,-0)
// tolerance: 1e-5
func.func @main(%a: tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) {
  %l = stablehlo.cholesky %a, lower = true : tensor<3x3xcomplex<f32>>
  %u = stablehlo.cholesky %a, lower = false : tensor<3x3xcomplex<f32>>
  return %l, %u : tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>
}

// -----

// An upper Cholesky factor, by LAPACK.
// input: 3x3xf32=2.546875 -0.15625 0.984375 0 2.03125 -1.078125 0 0 2.578125
// result: 3x3xf32=1.595893 -0.09790756 0.6168176 0 1.421852 -0.7157803 0 0 1.298199
// result: i32=0
// tolerance: 1e-5
func.func @main(%x0: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<i32>) {
  %r:2 = stablehlo.custom_call @lapack_spotrf_ffi(%x0) {mhlo.backend_config = {uplo = 85 : ui8}} : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<i32>)
  return %r#0, %r#1 : tensor<3x3xf32>, tensor<i32>
}

// -----

// The first minor that is not positive, by LAPACK.
// input: 3x3xf32=2.546875 -0.15625 0.984375 -0.15625 -1 -1.078125 0.984375 -1.078125 2.578125
// result: i32=2
func.func @main(%x0: tensor<3x3xf32>) -> (tensor<i32>) {
  %r:2 = stablehlo.custom_call @lapack_spotrf_ffi(%x0) {mhlo.backend_config = {uplo = 76 : ui8}} : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<i32>)
  return %r#1 : tensor<i32>
}

// -----

// A transposed solve from the right, by BLAS.
// input: 3x3xf32=2.546875 -0.15625 0.984375 -0.15625 2.03125 -1.078125 0.984375 -1.078125 2.578125
// input: 2x3xf32=-0.875 -0.375 -0.125 0.25 0 -0.5
// result: 2x3xf32=-0.3435583 -0.2110429 -0.005562366 0.09815951 0.007550731 -0.2282609
// tolerance: 1e-5
func.func @main(%x0: tensor<3x3xf32>, %x1: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %r:1 = stablehlo.custom_call @lapack_strsm_ffi(%x0, %x1) {mhlo.backend_config = {diag = 78 : ui8, side = 82 : ui8, trans_x = 84 : ui8, uplo = 76 : ui8}} : (tensor<3x3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>)
  return %r#0 : tensor<2x3xf32>
}

// -----

// LU of tall matrices, the second of them singular, by LAPACK.
// input: 2x4x3xf32=-0.75 0.375 0.5 -1 -0.875 -0.125 -0.25 0.875 0 -0.125 -0.125 0.375 0.125 0 0.5 0.5 0 0.625 -0.5 0 0.375 0.375 0 0.75
// result: 2x4x3xf32=-1 -0.875 -0.125 0.25 1.09375 0.03125 0.75 0.9428571 0.5642857 0.125 -0.01428571 0.693038 0.5 0 0.625 0.25 0 0.34375 -1 0 1 0.75 0 0.28125
// result: 2x3xi32=2 3 3 2 2 3
// result: 2xi32=0 2
// tolerance: 1e-5
func.func @main(%x0: tensor<2x4x3xf32>) -> (tensor<2x4x3xf32>, tensor<2x3xi32>, tensor<2xi32>) {
  %r:3 = stablehlo.custom_call @lapack_sgetrf_ffi(%x0) : (tensor<2x4x3xf32>) -> (tensor<2x4x3xf32>, tensor<2x3xi32>, tensor<2xi32>)
  return %r#0, %r#1, %r#2 : tensor<2x4x3xf32>, tensor<2x3xi32>, tensor<2xi32>
}

// -----

// XLA's LU of a wide matrix, whose pivots count from 0, by LAPACK.
// input: 3x4xf32=-0.5 0.875 -1 -0.875 1 1 -0.375 -0.75 -0.375 -1 0.875 0.375
// result: 3x4xf32=1 1 -0.375 -0.75 -0.5 1.375 -1.1875 -1.25 -0.375 -0.4545455 0.1946023 -0.4744318
// result: 3xi32=1 1 2
// result: 3xi32=1 0 2
// tolerance: 1e-5
func.func @main(%x0: tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3xi32>, tensor<3xi32>) {
  %r:3 = stablehlo.custom_call @LuDecomposition(%x0) : (tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3xi32>, tensor<3xi32>)
  return %r#0, %r#1, %r#2 : tensor<3x4xf32>, tensor<3xi32>, tensor<3xi32>
}

// -----

// Householder reflectors, by LAPACK.
// input: 4x3xf32=0.125 -0.5 0 -0.625 0.625 0 -1 -0.5 0.5 0 -0.25 -0.5
// result: 4x3xf32=-1.185854 -0.03952846 0.4216371 -0.4767884 -0.9754807 0.1110563 -0.7628614 -0.6164498 0.5566764 0 -0.181037 0.975094
// result: 3xf32=1.105409 1.415644 1.025216
// tolerance: 1e-5
func.func @main(%x0: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>) {
  %r:2 = stablehlo.custom_call @lapack_sgeqrf_ffi(%x0) : (tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<3xf32>)
  return %r#0, %r#1 : tensor<4x3xf32>, tensor<3xf32>
}

// -----

// Their product, by LAPACK.
// input: 4x3xf32=-1.185854 -0.03952846 0.4216371 -0.4767884 -0.9754807 0.1110563 -0.7628614 -0.6164498 0.5566764 0 -0.181037 0.975094
// input: 3xf32=1.105409 1.415644 1.025216
// result: 4x3xf32=-0.1054093 0.5168393 -0.02327011 0.5270463 -0.6620668 -0.2671131 0.8432741 0.4783966 0.1640369 -0 0.2562839 -0.9493162
// tolerance: 1e-5
func.func @main(%x0: tensor<4x3xf32>, %x1: tensor<3xf32>) -> (tensor<4x3xf32>) {
  %r:1 = stablehlo.custom_call @ProductOfElementaryHouseholderReflectors(%x0, %x1) : (tensor<4x3xf32>, tensor<3xf32>) -> (tensor<4x3xf32>)
  return %r#0 : tensor<4x3xf32>
}

// -----

// Eigenvalues of both signs, and the magnitudes of their vectors, by NumPy.
// input: 3x3xf32=-0.875 0.25 0.375 0 0.875 0.875 -0.625 0.25 0.25
// result: 3xf32=-0.988704 -0.3257725 1.564476
// result: 3x3xf32=0.9547754 0.2434242 0.1707297 0.0114162 0.6038032 0.7970517 0.2971089 0.7590562 0.5792754
// tolerance: 1e-5
func.func @main(%x0: tensor<3x3xf32>) -> (tensor<3xf32>, tensor<3x3xf32>) {
  %r:3 = stablehlo.custom_call @lapack_ssyevd_ffi(%x0) {mhlo.backend_config = {mode = 86 : ui8, uplo = 85 : ui8}} : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>, tensor<i32>)
  %v = stablehlo.abs %r#0 : tensor<3x3xf32>
  return %r#1, %v : tensor<3xf32>, tensor<3x3xf32>
}

// -----

// A full SVD of rank 2: its values by NumPy, its product, and that both factors are orthogonal.
// input: 3x4xf32=-0.5 -0.375 0 0.5 -0.5 0.5 0.375 -0.625 0 -0.875 -0.375 1.125
// result: 3xf32=1.816584 0.737408 0
// result: 3x4xf32=-0.5 -0.375 0 0.5 -0.5 0.5 0.375 -0.625 0 -0.875 -0.375 1.125
// result: 3x3xf32=1 0 0 0 1 0 0 0 1
// result: 4x4xf32=1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1
// tolerance: 1e-5
func.func @main(%x0: tensor<3x4xf32>) -> (tensor<3xf32>, tensor<3x4xf32>, tensor<3x3xf32>, tensor<4x4xf32>) {
  %r:5 = stablehlo.custom_call @lapack_sgesdd_ffi(%x0) {mhlo.backend_config = {mode = 65 : ui8}} : (tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3xf32>, tensor<3x3xf32>, tensor<4x4xf32>, tensor<i32>)
  %s = stablehlo.broadcast_in_dim %r#1, dims = [1] : (tensor<3xf32>) -> tensor<3x3xf32>
  %us = stablehlo.multiply %r#2, %s : tensor<3x3xf32>
  %vt = stablehlo.slice %r#3 [0:3, 0:4] : (tensor<4x4xf32>) -> tensor<3x4xf32>
  %a = stablehlo.dot %us, %vt : (tensor<3x3xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  %uu = stablehlo.dot_general %r#2, %r#2, contracting_dims = [0] x [0] : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %vv = stablehlo.dot_general %r#3, %r#3, contracting_dims = [0] x [0] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r#1, %a, %uu, %vv : tensor<3xf32>, tensor<3x4xf32>, tensor<3x3xf32>, tensor<4x4xf32>
}

// -----

// The two least, whose comparator ends as JAX ends it.
// input: 5xf32=3 -1 7 0 2
// input: 5xi32=0 1 2 3 4
// input: f32=9
// input: i32=-1
// result: 2xf32=-1 0
// result: 2xi32=1 3
func.func @less(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>) -> tensor<i1> {
  %r = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
  stablehlo.return %r : tensor<i1>
}
func.func @main(%x0: tensor<5xf32>, %x1: tensor<5xi32>, %x2: tensor<f32>, %x3: tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = stablehlo.custom_call @ApproxTopK(%x0, %x1, %x2, %x3) {called_computations = [@less], mhlo.backend_config = {aggregate_to_topk = true, reduction_dim = 0 : i64, top_k = 2 : i64}} : (tensor<5xf32>, tensor<5xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

// -----

// A future, a fusion and a dependency change nothing, and a new buffer takes an update.
// input: 5xf32=3 -1 7 0 2
// result: 5xf32=-3 1 -7 -0 -2
func.func @main(%x0: tensor<5xf32>) -> (tensor<5xf32>) {
  %f = "stablehlo.async_start"(%x0) ({
  ^bb0(%a: tensor<5xf32>):
    %s = stablehlo.slice %a [0:5] : (tensor<5xf32>) -> tensor<5xf32>
    stablehlo.return %s : tensor<5xf32>
  }) : (tensor<5xf32>) -> !stablehlo.future<tensor<5xf32>>
  %d = "stablehlo.async_done"(%f) : (!stablehlo.future<tensor<5xf32>>) -> tensor<5xf32>
  %n = "mhlo.fusion"(%d) ({
  ^bb0(%a: tensor<5xf32>):
    %s = mhlo.negate %a : tensor<5xf32>
    mhlo.return %s : tensor<5xf32>
  }) {fusion_kind = #mhlo<fusion_kind kLoop>} : (tensor<5xf32>) -> tensor<5xf32>
  %t = mhlo.create_token : !mhlo.token
  %w = mhlo.add_dependency %n, %t : (tensor<5xf32>, !mhlo.token) -> tensor<5xf32>
  %e = stablehlo.custom_call @AllocateBuffer() : () -> tensor<5xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %r = stablehlo.dynamic_update_slice %e, %w, %c : (tensor<5xf32>, tensor<5xf32>, tensor<i32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// Eigenvalues, singular values and a QR whose squares are out of range, over their scales, by NumPy.
// input: 2x2x2xf64=2e+200 1e+200 1e+200 3e+200 2e-200 1e-200 1e-200 3e-200
// input: 2x2xf64=1e200 1e200 1e-200 1e-200
// result: 2x2xf64=1.381966 3.618034 1.381966 3.618034
// result: 2x2xf64=3.618034 1.381966 3.618034 1.381966
// result: 2x2xf64=1.894427 0 1.894427 0
// tolerance: 1e-5
func.func @main(%a: tensor<2x2x2xf64>, %scales: tensor<2x2xf64>) -> (tensor<2x2xf64>, tensor<2x2xf64>, tensor<2x2xf64>) {
  %e:3 = stablehlo.custom_call @lapack_dsyevd_ffi(%a) {mhlo.backend_config = {mode = 86 : ui8, uplo = 76 : ui8}} : (tensor<2x2x2xf64>) -> (tensor<2x2x2xf64>, tensor<2x2xf64>, tensor<2xi32>)
  %s:5 = stablehlo.custom_call @lapack_dgesdd_ffi(%a) {mhlo.backend_config = {mode = 65 : ui8}} : (tensor<2x2x2xf64>) -> (tensor<2x2x2xf64>, tensor<2x2xf64>, tensor<2x2x2xf64>, tensor<2x2x2xf64>, tensor<2xi32>)
  %q:2 = stablehlo.custom_call @lapack_dgeqrf_ffi(%a) : (tensor<2x2x2xf64>) -> (tensor<2x2x2xf64>, tensor<2x2xf64>)
  %eigenvalues = stablehlo.divide %e#1, %scales : tensor<2x2xf64>
  %singular = stablehlo.divide %s#1, %scales : tensor<2x2xf64>
  return %eigenvalues, %singular, %q#1 : tensor<2x2xf64>, tensor<2x2xf64>, tensor<2x2xf64>
}

// -----

// A NaN spoils all the vectors of its own matrix, as in JAX.
// input: 2x2x2xf64=1 nan nan 2 2 0 0 1
// result: 2x2x2xi1=1 1 1 1 0 0 0 0
// result: 2x2x2xi1=1 1 1 1 0 0 0 0
func.func @main(%a: tensor<2x2x2xf64>) -> (tensor<2x2x2xi1>, tensor<2x2x2xi1>) {
  %e:3 = stablehlo.custom_call @lapack_dsyevd_ffi(%a) {mhlo.backend_config = {mode = 86 : ui8, uplo = 76 : ui8}} : (tensor<2x2x2xf64>) -> (tensor<2x2x2xf64>, tensor<2x2xf64>, tensor<2xi32>)
  %s:5 = stablehlo.custom_call @lapack_dgesdd_ffi(%a) {mhlo.backend_config = {mode = 65 : ui8}} : (tensor<2x2x2xf64>) -> (tensor<2x2x2xf64>, tensor<2x2xf64>, tensor<2x2x2xf64>, tensor<2x2x2xf64>, tensor<2xi32>)
  %eigen = stablehlo.compare NE, %e#0, %e#0 : (tensor<2x2x2xf64>, tensor<2x2x2xf64>) -> tensor<2x2x2xi1>
  %right = stablehlo.compare NE, %s#3, %s#3 : (tensor<2x2x2xf64>, tensor<2x2x2xf64>) -> tensor<2x2x2xi1>
  return %eigen, %right : tensor<2x2x2xi1>, tensor<2x2x2xi1>
}

// -----

// Eigenvalues ascend beside a far greater one, too.
// input: 3x3xf32=1e20 0 0 0 2 0 0 0 1
// result: 3x3xf32=0 0 1 0 1 0 1 0 0
// result: 3xf32=1 2 1e20
// tolerance: 1e-5
func.func @main(%a: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>) {
  %r:3 = stablehlo.custom_call @lapack_ssyevd_ffi(%a) {mhlo.backend_config = {mode = 86 : ui8, uplo = 76 : ui8}} : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>, tensor<i32>)
  return %r#0, %r#1 : tensor<3x3xf32>, tensor<3xf32>
}
