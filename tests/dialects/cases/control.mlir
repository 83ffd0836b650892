// A loop swaps what it carries.
// input: index=10
// result: index=55
// result: index=89
func.func @main(%n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0, %b = %c1) -> (index, index) {
    %sum = arith.addi %a, %b : index
    scf.yield %b, %sum : index, index
  }
  return %r#0, %r#1 : index, index
}

// -----

// A counter near its limit does not wrap.
// input: i8=-120
// input: i8=127
// input: i8=100
// result: i8=80
func.func @main(%from: i8, %to: i8, %step: i8) -> i8 {
  %r = scf.for %i = %from to %to step %step iter_args(%last = %from) -> (i8) : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}

// -----

// A histogram, by insertions in a loop.
// input: 5xindex=2 0 2 2 1
// input: 3xindex=0 0 0
// result: 3xindex=1 1 3
func.func @main(%data: tensor<?xindex>, %zero: tensor<3xindex>) -> tensor<3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %data, %c0 : tensor<?xindex>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%counts = %zero) -> (tensor<3xindex>) {
    %bin = tensor.extract %data[%i] : tensor<?xindex>
    %old = tensor.extract %counts[%bin] : tensor<3xindex>
    %new = arith.addi %old, %c1 : index
    %next = tensor.insert %new into %counts[%bin] : tensor<3xindex>
    scf.yield %next : tensor<3xindex>
  }
  return %r : tensor<3xindex>
}

// -----

// Euclid's algorithm, in which the remainder is taken only by a divisor that is not zero.
// input: i32=1071
// input: i32=462
// result: i32=21
func.func @main(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %b, %zero : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    %rest = arith.remsi %a, %b : i32
    scf.yield %b, %rest : i32, i32
  }
  return %r#0 : i32
}

// -----

// A switch takes its default when no case matches.
// input: index=3
// input: 2xi32=1 2
// result: 2xi32=2 4
func.func @main(%i: index, %a: tensor<2xi32>) -> tensor<2xi32> {
  %r = scf.index_switch %i -> tensor<2xi32>
  case 2 {
    scf.yield %a : tensor<2xi32>
  }
  default {
    %twice = arith.addi %a, %a : tensor<2xi32>
    scf.yield %twice : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}

// -----

// Parallel loops reduce.
// input: index=4
// result: index=36
// result: index=3
func.func @main(%n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i, %j) = (%c1, %c1) to (%n, %n) step (%c1, %c1) init (%c0) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  %top = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("maxs") -> index {
    affine.yield %i : index
  }
  return %r, %top : index, index
}

// -----

// Tiles, of which the last is smaller.
// input: 5xi32=1 2 3 4 5
// result: 5xi32=1 4 9 16 25
func.func @main(%a: tensor<5xi32>) -> tensor<5xi32> {
  %r = scf.forall (%i) = (0) to (5) step (2) shared_outs(%out = %a) -> (tensor<5xi32>) {
    %n = affine.min affine_map<(i) -> (2, 5 - i)>(%i)
    %tile = tensor.extract_slice %a[%i] [%n] [1] : tensor<5xi32> to tensor<?xi32>
    %square = arith.muli %tile, %tile : tensor<?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [%n] [1] : tensor<?xi32> into tensor<5xi32>
    }
  }
  return %r : tensor<5xi32>
}

// -----

// LLVM 14's loop over tiles.
// input: 3xi32=1 2 3
// input: 3xi32=7 8 9
// result: 3xi32=1 2 9
func.func @main(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = linalg.tiled_loop (%i) = (%c0) to (%c2) step (%c1)
      ins (%in = %a: tensor<3xi32>) outs (%out = %b: tensor<3xi32>) iterators["parallel"] {
    %x = tensor.extract %in[%i] : tensor<3xi32>
    %next = tensor.insert %x into %out[%i] : tensor<3xi32>
    linalg.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}

// -----

// Affine division rounds down, and a modulus is never negative.
// input: index=-7
// input: index=13
// result: index=-3
// result: index=-2
// result: index=2
// result: index=2
// result: index=14
func.func @main(%i: index, %j: index) -> (index, index, index, index, index) {
  %q = affine.apply affine_map<(i) -> (i floordiv 3)>(%i)
  %c = affine.apply affine_map<(i) -> (i ceildiv 3)>(%i)
  %m = affine.apply affine_map<(i) -> (i mod 3)>(%i)
  %d:2 = affine.delinearize_index %j into (4, 5) : index, index
  %l = affine.linearize_index [%d#1, %d#0] by (5, 4) : index
  return %q, %c, %m, %d#0, %l : index, index, index, index, index
}

// -----

// Affine loops and conditions transpose the lower triangle.
// input: 3x3xi32=0 1 2 3 4 5 6 7 8
// result: 3x3xi32=0 3 6 3 4 7 6 7 8
func.func @main(%m: memref<3x3xi32>) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 3 {
      affine.if affine_set<(i, j) : (i - j - 1 >= 0)>(%i, %j) {
        %x = affine.load %m[%i, %j] : memref<3x3xi32>
        affine.store %x, %m[%j, %i] : memref<3x3xi32>
      }
    }
  }
  return
}

// -----

// Branches with two ways out of a loop: the position of the first match.
// input: 4xi32=3 5 -7 -7
// result: index=2
func.func @main(%a: tensor<4xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  cf.br ^head(%c0 : index)
  ^head(%i: index):
  %more = arith.cmpi slt, %i, %c4 : index
  cf.cond_br %more, ^body, ^done(%c4 : index)
  ^body:
  %x = tensor.extract %a[%i] : tensor<4xi32>
  %next = arith.addi %i, %c1 : index
  cf.switch %x : i32, [default: ^head(%next : index), -7: ^done(%i : index)]
  ^done(%r: index):
  return %r : index
}

// -----

// Recursion, through a function value.
// input: i64=10
// result: i64=3628800
func.func private @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %last = arith.cmpi sle, %n, %one : i64
  %r = scf.if %last -> i64 {
    scf.yield %one : i64
  } else {
    %less = arith.subi %n, %one : i64
    %rest = func.call @factorial(%less) : (i64) -> i64
    %product = arith.muli %n, %rest : i64
    scf.yield %product : i64
  }
  return %r : i64
}
func.func @main(%n: i64) -> i64 {
  %f = func.constant @factorial : (i64) -> i64
  %r = func.call_indirect %f(%n) : (i64) -> i64
  return %r : i64
}
