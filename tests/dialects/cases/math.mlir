// Exponentials, roots and logarithms.
// input: 3xf32=0.25 1 3.5
// result: 3xf32=1.2840254 2.7182817 33.11545
// result: 3xf32=1.1892071 2 11.313708
// result: 3xf32=0.28402543 1.7182819 32.11545
// result: 3xf32=-1.3862944 0 1.2527629
// result: 3xf32=-2 0 1.8073549
// result: 3xf32=-0.60206 0 0.54406804
// result: 3xf32=0.22314355 0.6931472 1.5040774
// result: 3xf32=0.5 1 1.8708287
// result: 3xf32=2 1 0.5345225
// result: 3xf32=0.62996054 1 1.5182945
// result: 3xf32=0.2763264 0.8427008 0.9999993
// result: 3xf32=0.7236736 0.1572992 7.430984e-07
// result: 3xf32=nan 0 1.9248472
// tolerance: 1e-6
func.func @main(%a: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
    tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
    tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %exp = math.exp %a : tensor<3xf32>
  %exp2 = math.exp2 %a : tensor<3xf32>
  %expm1 = math.expm1 %a : tensor<3xf32>
  %log = math.log %a : tensor<3xf32>
  %log2 = math.log2 %a : tensor<3xf32>
  %log10 = math.log10 %a : tensor<3xf32>
  %log1p = math.log1p %a : tensor<3xf32>
  %sqrt = math.sqrt %a : tensor<3xf32>
  %rsqrt = math.rsqrt %a : tensor<3xf32>
  %cbrt = math.cbrt %a : tensor<3xf32>
  %erf = math.erf %a : tensor<3xf32>
  %erfc = math.erfc %a : tensor<3xf32>
  %acosh = math.acosh %a : tensor<3xf32>
  return %exp, %exp2, %expm1, %log, %log2, %log10, %log1p, %sqrt, %rsqrt, %cbrt, %erf, %erfc, %acosh
      : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
      tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
      tensor<3xf32>
}

// -----

// Trigonometric and hyperbolic functions.
// input: 3xf32=-0.75 0 0.3
// result: 3xf32=-0.6816388 0 0.29552022
// result: 3xf32=0.73168886 1 0.9553365
// result: 3xf32=-0.93159646 0 0.30933627
// result: 3xf32=-0.8480621 0 0.30469266
// result: 3xf32=2.4188583 1.5707964 1.2661036
// result: 3xf32=-0.6435011 0 0.29145682
// result: 3xf32=-0.8223167 0 0.3045203
// result: 3xf32=1.2946833 1 1.0453385
// result: 3xf32=-0.63514894 0 0.29131263
// result: 3xf32=-0.6931472 0 0.29567307
// result: 3xf32=-0.97295505 0 0.30951962
// tolerance: 1e-6
func.func @main(%a: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
    tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
    tensor<3xf32>) {
  %sin = math.sin %a : tensor<3xf32>
  %cos = math.cos %a : tensor<3xf32>
  %tan = math.tan %a : tensor<3xf32>
  %asin = math.asin %a : tensor<3xf32>
  %acos = math.acos %a : tensor<3xf32>
  %atan = math.atan %a : tensor<3xf32>
  %sinh = math.sinh %a : tensor<3xf32>
  %cosh = math.cosh %a : tensor<3xf32>
  %tanh = math.tanh %a : tensor<3xf32>
  %asinh = math.asinh %a : tensor<3xf32>
  %atanh = math.atanh %a : tensor<3xf32>
  return %sin, %cos, %tan, %asin, %acos, %atan, %sinh, %cosh, %tanh, %asinh, %atanh : tensor<3xf32>,
      tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
      tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// -----

// Rounding keeps the sign of zero.
// input: 5xf32=-2.5 -0.25 0.5 1.5 2.75
// result: 5xf32=-3 -1 0 1 2
// result: 5xf32=-2 -0 1 2 3
// result: 5xf32=-2 -0 0 1 2
// result: 5xf32=-2 -0 0 2 3
// result: 5xf32=-3 -0 1 2 3
// result: 5xf32=2.5 0.25 0.5 1.5 2.75
func.func @main(%a: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>,
    tensor<5xf32>, tensor<5xf32>) {
  %floor = math.floor %a : tensor<5xf32>
  %ceil = math.ceil %a : tensor<5xf32>
  %trunc = math.trunc %a : tensor<5xf32>
  %roundeven = math.roundeven %a : tensor<5xf32>
  %round = math.round %a : tensor<5xf32>
  %absf = math.absf %a : tensor<5xf32>
  return %floor, %ceil, %trunc, %roundeven, %round, %absf : tensor<5xf32>, tensor<5xf32>,
      tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>
}

// -----

// Functions of two floats.
// input: 3xf64=2 -2 0.5
// input: 3xf64=0.5 3 -1
// result: 3xf64=1.4142135623730951 -8 2
// result: 3xf64=1.3258176636680326 -0.5880026035475675 2.677945044588987
// result: 3xf64=2 2 -0.5
// tolerance: 1e-14
func.func @main(%a: tensor<3xf64>, %b: tensor<3xf64>) -> (tensor<3xf64>, tensor<3xf64>,
    tensor<3xf64>) {
  %powf = math.powf %a, %b : tensor<3xf64>
  %atan2 = math.atan2 %a, %b : tensor<3xf64>
  %copysign = math.copysign %a, %b : tensor<3xf64>
  return %powf, %atan2, %copysign : tensor<3xf64>, tensor<3xf64>, tensor<3xf64>
}

// -----

// Classes of floats.
// input: 5xf32=1 0 1e-40 inf nan
// result: 5xi1=0 0 0 0 1
// result: 5xi1=0 0 0 1 0
// result: 5xi1=1 1 1 0 0
// result: 5xi1=1 0 0 0 0
func.func @main(%a: tensor<5xf32>) -> (tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>) {
  %isnan = math.isnan %a : tensor<5xf32>
  %isinf = math.isinf %a : tensor<5xf32>
  %isfinite = math.isfinite %a : tensor<5xf32>
  %isnormal = math.isnormal %a : tensor<5xf32>
  return %isnan, %isinf, %isfinite, %isnormal : tensor<5xi1>, tensor<5xi1>, tensor<5xi1>,
      tensor<5xi1>
}

// -----

// Bits are counted within the width.
// input: 4xi8=0 1 12 -1
// result: 4xi8=8 7 4 0
// result: 4xi8=8 0 2 0
// result: 4xi8=0 1 2 8
// result: 4xi8=0 1 12 1
func.func @main(%a: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %ctlz = math.ctlz %a : tensor<4xi8>
  %cttz = math.cttz %a : tensor<4xi8>
  %ctpop = math.ctpop %a : tensor<4xi8>
  %absi = math.absi %a : tensor<4xi8>
  return %ctlz, %cttz, %ctpop, %absi : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// -----

// Integer powers.
// input: 4xf32=2 -2 -2 5
// input: 4xi32=2 -2 -1 5
// input: 4xi32=10 3 -3 -1
// result: 4xf32=1024 -8 -0.125 0.2
// result: 4xi32=1024 -8 -1 0
// tolerance: 1e-6
func.func @main(%x: tensor<4xf32>, %a: tensor<4xi32>, %n: tensor<4xi32>) -> (tensor<4xf32>,
    tensor<4xi32>) {
  %f = math.fpowi %x, %n : tensor<4xf32>, tensor<4xi32>
  %i = math.ipowi %a, %n : tensor<4xi32>
  return %f, %i : tensor<4xf32>, tensor<4xi32>
}

// -----

// Calls of the C library.
// input: f32=1
// input: f64=3
// result: f32=2.7182817
// result: f64=27
// tolerance: 1e-6
func.func private @expf(f32) -> f32
func.func private @pow(f64, f64) -> f64
func.func @main(%x: f32, %y: f64) -> (f32, f64) {
  %e = call @expf(%x) : (f32) -> f32
  %p = call @pow(%y, %y) : (f64, f64) -> f64
  return %e, %p : f32, f64
}
