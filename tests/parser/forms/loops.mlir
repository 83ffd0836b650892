func.func @structured(%n: index, %i: i32, %x: f32, %c: i1, %t: tensor<4xf32>) {
  %0 = scf.for unsigned %k = %i to %i step %i iter_args(%sum = %x) -> (f32) : i32 {
    scf.yield %sum : f32
  }
  scf.for %k = %n to %n step %n {
    scf.if %c {
    }
  }
  %1 = scf.while (%a = %x) : (f32) -> i32 {
    scf.condition(%c) %i : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %0 : f32
  }
  %2 = scf.index_switch %n -> f32
  case 2 { scf.yield %x : f32 }
  default { scf.yield %0 : f32 }
  %3 = scf.parallel (%k) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%2 : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  scf.parallel (%k) = (%n) to (%n) step (%n) {
  }
  %4 = scf.forall (%k, %l) = (1, %n) to (%n, 8) step (2, 1) shared_outs(%out = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  scf.forall (%k) in (3) {
  }
  %5 = scf.execute_region -> f32 {
    scf.yield %3 : f32
  }
  return
}
func.func @affine(%n: index, %m: memref<8x8xf32>, %x: f32) {
  %0 = affine.apply affine_map<(i)[s] -> (i floordiv 2 + s)>(%n)[%n]
  %1 = affine.for %i = max affine_map<()[s] -> (0, s)>()[%n] to %n step 2 iter_args(%sum = %x) -> f32 {
    %2 = affine.load %m[%i + symbol(%n), %i mod 3] : memref<8x8xf32>
    affine.if affine_set<(i) : (i - 2 >= 0, i == 0)>(%i) {
      affine.store %2, %m[0, %i] : memref<8x8xf32>
    }
    affine.yield %2 : f32
  }
  %3 = affine.parallel (%i, %j) = (0, max(1, symbol(%n))) to (8, 4) step (1, 2) reduce ("addf") -> f32 {
    affine.yield %1 : f32
  }
  %4:2 = affine.delinearize_index %0 into (%n, 5) : index, index
  %5 = affine.linearize_index disjoint [%4#0, %4#1] by (%n, 5) : index
  return
}
