// Integers wrap, and each op says how it reads signs.
// input: 8xi8=7 -7 7 -7 127 -128 0 100
// input: 8xi8=2 2 -2 -2 3 5 -1 100
// result: 8xi8=9 -5 5 -9 -126 -123 -1 -56
// result: 8xi8=5 -9 9 -5 124 123 1 0
// result: 8xi8=14 -14 -14 14 125 -128 0 16
// result: 8xi8=2 0 6 -8 3 0 0 100
// result: 8xi8=7 -5 -1 -1 127 -123 -1 100
// result: 8xi8=5 -5 -7 7 124 -123 -1 0
// result: 8xi8=7 2 7 -2 127 5 0 100
// result: 8xi8=2 -7 -2 -7 3 -128 -1 100
// result: 8xi8=7 -7 -2 -2 127 -128 -1 100
// result: 8xi8=2 2 7 -7 3 5 0 100
func.func @main(%a: tensor<8xi8>, %b: tensor<8xi8>) -> (tensor<8xi8>, tensor<8xi8>, tensor<8xi8>,
    tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>,
    tensor<8xi8>) {
  %addi = arith.addi %a, %b : tensor<8xi8>
  %subi = arith.subi %a, %b : tensor<8xi8>
  %muli = arith.muli %a, %b : tensor<8xi8>
  %andi = arith.andi %a, %b : tensor<8xi8>
  %ori = arith.ori %a, %b : tensor<8xi8>
  %xori = arith.xori %a, %b : tensor<8xi8>
  %maxsi = arith.maxsi %a, %b : tensor<8xi8>
  %minsi = arith.minsi %a, %b : tensor<8xi8>
  %maxui = arith.maxui %a, %b : tensor<8xi8>
  %minui = arith.minui %a, %b : tensor<8xi8>
  return %addi, %subi, %muli, %andi, %ori, %xori, %maxsi, %minsi, %maxui, %minui : tensor<8xi8>,
      tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>,
      tensor<8xi8>, tensor<8xi8>, tensor<8xi8>
}

// -----

// Each division rounds its own way.
// input: 8xi8=7 -7 7 -7 127 -128 0 100
// input: 8xi8=2 2 -2 -2 3 5 -1 100
// result: 8xi8=3 -3 -3 3 42 -25 0 1
// result: 8xi8=1 -1 1 -1 1 -3 0 0
// result: 8xi8=3 -4 -4 3 42 -26 0 1
// result: 8xi8=4 -3 -3 4 43 -25 0 1
// result: 8xi8=3 124 0 0 42 25 0 1
// result: 8xi8=1 1 7 -7 1 3 0 0
// result: 8xi8=4 125 1 1 43 26 0 1
func.func @main(%a: tensor<8xi8>, %b: tensor<8xi8>) -> (tensor<8xi8>, tensor<8xi8>, tensor<8xi8>,
    tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>) {
  %divsi = arith.divsi %a, %b : tensor<8xi8>
  %remsi = arith.remsi %a, %b : tensor<8xi8>
  %floordivsi = arith.floordivsi %a, %b : tensor<8xi8>
  %ceildivsi = arith.ceildivsi %a, %b : tensor<8xi8>
  %divui = arith.divui %a, %b : tensor<8xi8>
  %remui = arith.remui %a, %b : tensor<8xi8>
  %ceildivui = arith.ceildivui %a, %b : tensor<8xi8>
  return %divsi, %remsi, %floordivsi, %ceildivsi, %divui, %remui, %ceildivui : tensor<8xi8>,
      tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>
}

// -----

// A shift by the width or more shifts every bit out.
// input: 5xi8=5 -5 -5 5 -5
// input: 5xi8=1 1 7 8 9
// result: 5xi8=10 -10 -128 0 0
// result: 5xi8=2 -3 -1 0 -1
// result: 5xi8=2 125 1 0 0
func.func @main(%a: tensor<5xi8>, %b: tensor<5xi8>) -> (tensor<5xi8>, tensor<5xi8>, tensor<5xi8>) {
  %shli = arith.shli %a, %b : tensor<5xi8>
  %shrsi = arith.shrsi %a, %b : tensor<5xi8>
  %shrui = arith.shrui %a, %b : tensor<5xi8>
  return %shli, %shrsi, %shrui : tensor<5xi8>, tensor<5xi8>, tensor<5xi8>
}

// -----

// Integer comparisons.
// input: 8xi8=7 -7 7 -7 127 -128 0 100
// input: 8xi8=2 2 -2 -2 3 5 -1 100
// result: 8xi1=0 0 0 0 0 0 0 1
// result: 8xi1=1 1 1 1 1 1 1 0
// result: 8xi1=0 1 0 1 0 1 0 0
// result: 8xi1=0 1 0 1 0 1 0 1
// result: 8xi1=1 0 1 0 1 0 1 0
// result: 8xi1=1 0 1 0 1 0 1 1
// result: 8xi1=0 0 1 1 0 0 1 0
// result: 8xi1=0 0 1 1 0 0 1 1
// result: 8xi1=1 1 0 0 1 1 0 0
// result: 8xi1=1 1 0 0 1 1 0 1
func.func @main(%a: tensor<8xi8>, %b: tensor<8xi8>) -> (tensor<8xi1>, tensor<8xi1>, tensor<8xi1>,
    tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>,
    tensor<8xi1>) {
  %eq = arith.cmpi eq, %a, %b : tensor<8xi8>
  %ne = arith.cmpi ne, %a, %b : tensor<8xi8>
  %slt = arith.cmpi slt, %a, %b : tensor<8xi8>
  %sle = arith.cmpi sle, %a, %b : tensor<8xi8>
  %sgt = arith.cmpi sgt, %a, %b : tensor<8xi8>
  %sge = arith.cmpi sge, %a, %b : tensor<8xi8>
  %ult = arith.cmpi ult, %a, %b : tensor<8xi8>
  %ule = arith.cmpi ule, %a, %b : tensor<8xi8>
  %ugt = arith.cmpi ugt, %a, %b : tensor<8xi8>
  %uge = arith.cmpi uge, %a, %b : tensor<8xi8>
  return %eq, %ne, %slt, %sle, %sgt, %sge, %ult, %ule, %ugt, %uge : tensor<8xi1>, tensor<8xi1>,
      tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>,
      tensor<8xi1>, tensor<8xi1>
}

// -----

// Ordered comparisons fail for NaN, and unordered ones hold.
// input: 5xf32=1 2 2 nan 0
// input: 5xf32=2 1 2 1 -0
// result: 5xi1=0 0 1 0 1
// result: 5xi1=1 1 0 0 0
// result: 5xi1=1 0 0 0 0
// result: 5xi1=1 0 1 0 1
// result: 5xi1=0 1 0 0 0
// result: 5xi1=0 1 1 0 1
// result: 5xi1=0 0 1 1 1
// result: 5xi1=1 1 0 1 0
// result: 5xi1=1 0 0 1 0
// result: 5xi1=1 0 1 1 1
// result: 5xi1=0 1 0 1 0
// result: 5xi1=0 1 1 1 1
// result: 5xi1=1 1 1 0 1
// result: 5xi1=0 0 0 1 0
func.func @main(%a: tensor<5xf32>, %b: tensor<5xf32>) -> (tensor<5xi1>, tensor<5xi1>, tensor<5xi1>,
    tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>,
    tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>) {
  %oeq = arith.cmpf oeq, %a, %b : tensor<5xf32>
  %one = arith.cmpf one, %a, %b : tensor<5xf32>
  %olt = arith.cmpf olt, %a, %b : tensor<5xf32>
  %ole = arith.cmpf ole, %a, %b : tensor<5xf32>
  %ogt = arith.cmpf ogt, %a, %b : tensor<5xf32>
  %oge = arith.cmpf oge, %a, %b : tensor<5xf32>
  %ueq = arith.cmpf ueq, %a, %b : tensor<5xf32>
  %une = arith.cmpf une, %a, %b : tensor<5xf32>
  %ult = arith.cmpf ult, %a, %b : tensor<5xf32>
  %ule = arith.cmpf ule, %a, %b : tensor<5xf32>
  %ugt = arith.cmpf ugt, %a, %b : tensor<5xf32>
  %uge = arith.cmpf uge, %a, %b : tensor<5xf32>
  %ord = arith.cmpf ord, %a, %b : tensor<5xf32>
  %uno = arith.cmpf uno, %a, %b : tensor<5xf32>
  return %oeq, %one, %olt, %ole, %ogt, %oge, %ueq, %une, %ult, %ule, %ugt, %uge, %ord, %uno :
      tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>,
      tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>, tensor<5xi1>,
      tensor<5xi1>, tensor<5xi1>
}

// -----

// Arithmetic rounds to f16.
// input: 4xf16=0.1 -7.5 2.048e+03 1
// input: 4xf16=0.2 2 1 3
// result: 4xf16=0.2998 -5.5 2.048e+03 4
// result: 4xf16=-0.1 -9.5 2.047e+03 -2
// result: 4xf16=0.01999 -15 2.048e+03 3
// result: 4xf16=0.5 -3.75 2.048e+03 0.3333
// result: 4xf16=0.1 -1.5 0 1
func.func @main(%a: tensor<4xf16>, %b: tensor<4xf16>) -> (tensor<4xf16>, tensor<4xf16>,
    tensor<4xf16>, tensor<4xf16>, tensor<4xf16>) {
  %addf = arith.addf %a, %b : tensor<4xf16>
  %subf = arith.subf %a, %b : tensor<4xf16>
  %mulf = arith.mulf %a, %b : tensor<4xf16>
  %divf = arith.divf %a, %b : tensor<4xf16>
  %remf = arith.remf %a, %b : tensor<4xf16>
  return %addf, %subf, %mulf, %divf, %remf : tensor<4xf16>, tensor<4xf16>, tensor<4xf16>,
      tensor<4xf16>, tensor<4xf16>
}

// -----

// Arithmetic rounds to f32.
// input: 4xf32=0.1 -7.5 2048 1
// input: 4xf32=0.2 2 1 3
// result: 4xf32=0.3 -5.5 2049 4
// result: 4xf32=-0.1 -9.5 2047 -2
// result: 4xf32=0.020000001 -15 2048 3
// result: 4xf32=0.5 -3.75 2048 0.33333334
// result: 4xf32=0.1 -1.5 0 1
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>,
    tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %addf = arith.addf %a, %b : tensor<4xf32>
  %subf = arith.subf %a, %b : tensor<4xf32>
  %mulf = arith.mulf %a, %b : tensor<4xf32>
  %divf = arith.divf %a, %b : tensor<4xf32>
  %remf = arith.remf %a, %b : tensor<4xf32>
  return %addf, %subf, %mulf, %divf, %remf : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>,
      tensor<4xf32>, tensor<4xf32>
}

// -----

// Arithmetic rounds to f64.
// input: 4xf64=0.1 -7.5 2048 1
// input: 4xf64=0.2 2 1 3
// result: 4xf64=0.30000000000000004 -5.5 2049 4
// result: 4xf64=-0.1 -9.5 2047 -2
// result: 4xf64=0.020000000000000004 -15 2048 3
// result: 4xf64=0.5 -3.75 2048 0.3333333333333333
// result: 4xf64=0.1 -1.5 0 1
func.func @main(%a: tensor<4xf64>, %b: tensor<4xf64>) -> (tensor<4xf64>, tensor<4xf64>,
    tensor<4xf64>, tensor<4xf64>, tensor<4xf64>) {
  %addf = arith.addf %a, %b : tensor<4xf64>
  %subf = arith.subf %a, %b : tensor<4xf64>
  %mulf = arith.mulf %a, %b : tensor<4xf64>
  %divf = arith.divf %a, %b : tensor<4xf64>
  %remf = arith.remf %a, %b : tensor<4xf64>
  return %addf, %subf, %mulf, %divf, %remf : tensor<4xf64>, tensor<4xf64>, tensor<4xf64>,
      tensor<4xf64>, tensor<4xf64>
}

// -----

// NaN wins in maximumf and loses in maxnumf. -0 is below +0.
// input: 4xf32=1 nan -0 0
// input: 4xf32=2 3 0 -0
// result: 4xf32=2 nan 0 0
// result: 4xf32=1 nan -0 -0
// result: 4xf32=2 3 0 0
// result: 4xf32=1 3 -0 -0
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>,
    tensor<4xf32>, tensor<4xf32>) {
  %maximumf = arith.maximumf %a, %b : tensor<4xf32>
  %minimumf = arith.minimumf %a, %b : tensor<4xf32>
  %maxnumf = arith.maxnumf %a, %b : tensor<4xf32>
  %minnumf = arith.minnumf %a, %b : tensor<4xf32>
  return %maximumf, %minimumf, %maxnumf, %minnumf : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>,
      tensor<4xf32>
}

// -----

// Conversions between integers, and to floats.
// input: 4xi16=-1 300 7 -129
// result: 4xi32=-1 300 7 -129
// result: 4xi32=65535 300 7 65407
// result: 4xi8=-1 44 7 127
// result: 4xi4=-1 -4 7 -1
// result: 4xindex=65535 300 7 65407
// result: 4xf32=65535 300 7 65407
// result: 4xf16=-1 300 7 -129
func.func @main(%a: tensor<4xi16>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi4>,
    tensor<4xindex>, tensor<4xf32>, tensor<4xf16>) {
  %s = arith.extsi %a : tensor<4xi16> to tensor<4xi32>
  %u = arith.extui %a : tensor<4xi16> to tensor<4xi32>
  %t = arith.trunci %a : tensor<4xi16> to tensor<4xi8>
  %n = arith.trunci %a : tensor<4xi16> to tensor<4xi4>
  %i = arith.index_castui %a : tensor<4xi16> to tensor<4xindex>
  %f = arith.uitofp %a : tensor<4xi16> to tensor<4xf32>
  %h = arith.sitofp %a : tensor<4xi16> to tensor<4xf16>
  return %s, %u, %t, %n, %i, %f, %h : tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi4>,
      tensor<4xindex>, tensor<4xf32>, tensor<4xf16>
}

// -----

// A float that does not fit an integer saturates, and NaN gives 0.
// input: 5xf32=-1.9 1.9 200 -1e+09 nan
// result: 5xi8=-1 1 127 -128 0
// result: 5xi8=0 1 -56 0 0
func.func @main(%a: tensor<5xf32>) -> (tensor<5xi8>, tensor<5xi8>) {
  %s = arith.fptosi %a : tensor<5xf32> to tensor<5xi8>
  %u = arith.fptoui %a : tensor<5xf32> to tensor<5xi8>
  return %s, %u : tensor<5xi8>, tensor<5xi8>
}

// -----

// Narrowing honours its rounding mode. Above 2048, f16 has only even numbers.
// input: 4xf32=2049 2051 -2049 2050
// result: 4xf16=2.048e+03 2.052e+03 -2.048e+03 2.05e+03
// result: 4xf16=2.048e+03 2.05e+03 -2.05e+03 2.05e+03
// result: 4xf16=2.05e+03 2.052e+03 -2.048e+03 2.05e+03
// result: 4xf16=2.048e+03 2.05e+03 -2.048e+03 2.05e+03
// result: 4xf16=2.05e+03 2.052e+03 -2.05e+03 2.05e+03
func.func @main(%a: tensor<4xf32>) -> (tensor<4xf16>, tensor<4xf16>, tensor<4xf16>, tensor<4xf16>,
    tensor<4xf16>) {
  %e = arith.truncf %a to_nearest_even : tensor<4xf32> to tensor<4xf16>
  %d = arith.truncf %a downward : tensor<4xf32> to tensor<4xf16>
  %u = arith.truncf %a upward : tensor<4xf32> to tensor<4xf16>
  %z = arith.truncf %a toward_zero : tensor<4xf32> to tensor<4xf16>
  %w = arith.truncf %a to_nearest_away : tensor<4xf32> to tensor<4xf16>
  return %e, %d, %u, %z, %w : tensor<4xf16>, tensor<4xf16>, tensor<4xf16>, tensor<4xf16>,
      tensor<4xf16>
}

// -----

// Extended ops give the part that does not fit.
// input: 8xi8=7 -7 7 -7 127 -128 0 100
// input: 8xi8=2 2 -2 -2 3 5 -1 100
// result: 8xi1=0 0 1 1 0 0 0 0
// result: 8xi8=0 -1 -1 0 1 -3 0 39
// result: 8xi8=0 1 6 -9 1 2 0 39
func.func @main(%a: tensor<8xi8>, %b: tensor<8xi8>) -> (tensor<8xi1>, tensor<8xi8>, tensor<8xi8>) {
  %sum, %carry = arith.addui_extended %a, %b : tensor<8xi8>, tensor<8xi1>
  %low, %signed = arith.mulsi_extended %a, %b : tensor<8xi8>
  %same, %unsigned = arith.mului_extended %a, %b : tensor<8xi8>
  return %carry, %signed, %unsigned : tensor<8xi1>, tensor<8xi8>, tensor<8xi8>
}

// -----

// A scalar condition selects a whole tensor, and a tensor selects elements.
// input: i1=0
// input: 2xi1=1 0
// input: 2xi32=1 2
// input: 2xi32=3 4
// result: 2xi32=3 4
// result: 2xi32=1 4
func.func @main(%c: i1, %m: tensor<2xi1>, %a: tensor<2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>,
    tensor<2xi32>) {
  %whole = arith.select %c, %a, %b : tensor<2xi32>
  %each = arith.select %m, %a, %b : tensor<2xi1>, tensor<2xi32>
  return %whole, %each : tensor<2xi32>, tensor<2xi32>
}

// -----

// The index dialect.
// input: index=-7
// input: index=2
// result: index=-4
// result: index=-3
// result: i1=0
// result: i32=-7
func.func @main(%a: index, %b: index) -> (index, index, i1, i32) {
  %q = index.floordivs %a, %b
  %c = index.ceildivs %a, %b
  %lt = index.cmp ult(%a, %b)
  %n = index.casts %a : index to i32
  return %q, %c, %lt, %n : index, index, i1, i32
}

// -----

// Block scales are powers of two.
// input: 3xf4E2M1FN=1.5 -6 0.5
// input: 3xf8E8M0FNU=4 0.125 1
// result: 3xf32=6 -0.75 0.5
func.func @main(%a: tensor<3xf4E2M1FN>, %s: tensor<3xf8E8M0FNU>) -> tensor<3xf32> {
  %r = arith.scaling_extf %a, %s : tensor<3xf4E2M1FN>, tensor<3xf8E8M0FNU> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// A scale with a fraction, which MLIR would first cut down to its exponent.
// input: f8E5M2=2
// input: f32=3
func.func @main(%a: f8E5M2, %s: f32) -> f32 {
  %r = arith.scaling_extf %a, %s : f8E5M2, f32 to f32  // unsupported: a scale of f32
  return %r : f32
}

// -----

// 10 / 4 is a tie between 2 and 3, and 100 / 4 is beyond the largest value, 6.
// input: 2xf32=10 100
// input: 2xf8E8M0FNU=4
// result: 2xf4E2M1FN=2 6
func.func @main(%x: tensor<2xf32>, %s: tensor<2xf8E8M0FNU>) -> tensor<2xf4E2M1FN> {
  %r = arith.scaling_truncf %x, %s : tensor<2xf32>, tensor<2xf8E8M0FNU> to tensor<2xf4E2M1FN>
  return %r : tensor<2xf4E2M1FN>
}
