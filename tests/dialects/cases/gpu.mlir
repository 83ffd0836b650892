// Each block reverses its row through workgroup memory.
// input: 2x3xi32=1 2 3 4 5 6
// result: 2x3xi32=3 2 1 6 5 4
func.func @main(%x: memref<2x3xi32>) -> memref<2x3xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %y = memref.alloc() : memref<2x3xi32>
  gpu.launch_func @kernels::@reverse blocks in (%c2, %c1, %c1) threads in (%c3, %c1, %c1) args(%x : memref<2x3xi32>, %y : memref<2x3xi32>)
  return %y : memref<2x3xi32>
}
gpu.module @kernels {
  gpu.func @reverse(%x: memref<2x3xi32>, %y: memref<2x3xi32>) workgroup(%row: memref<3xi32, 3>) kernel {
    %c2 = arith.constant 2 : index
    %b = gpu.block_id x
    %t = gpu.thread_id x
    %v = memref.load %x[%b, %t] : memref<2x3xi32>
    memref.store %v, %row[%t] : memref<3xi32, 3>
    gpu.barrier
    %other = arith.subi %c2, %t : index
    %w = memref.load %row[%other] : memref<3xi32, 3>
    memref.store %w, %y[%b, %t] : memref<2x3xi32>
    gpu.return
  }
}

// -----

// Shuffles in a loop sum all four lanes. A strided cluster sums every other one.
// input: 4xi32=1 2 4 8
// result: 4xi32=10 5 10 5
func.func @main(%x: memref<4xi32>) -> memref<4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %width = arith.constant 4 : i32
  %y = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %v = memref.load %x[%tx] : memref<4xi32>
    %all = scf.for %i = %c1 to %c3 step %c1 iter_args(%sum = %v) -> i32 {
      %offset = arith.index_cast %i : index to i32
      %other, %valid = gpu.shuffle xor %sum, %offset, %width : i32
      %next = arith.addi %sum, %other : i32
      scf.yield %next : i32
    }
    %half = gpu.subgroup_reduce add %v cluster(size = 2, stride = 2) : (i32) -> i32
    %rest = arith.subi %all, %half : i32
    memref.store %rest, %y[%tx] : memref<4xi32>
    gpu.terminator
  }
  return %y : memref<4xi32>
}

// -----

// A barrier that only one thread reaches.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %first = arith.cmpi ult, %tx, %c1 : index
    scf.if %first {
      gpu.barrier  // fault: thread 1 of the block never reaches this op
    }
    gpu.terminator
  }
  return
}

// -----

// Each trip of a loop has workgroup memory of its own, which may be of another size.
// result: 2xindex=1 2
func.func @main() -> memref<2xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %y = memref.alloc() : memref<2xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    scf.for %i = %c0 to %c2 step %c1 {
      %size = arith.addi %i, %c1 : index
      %shared = memref.alloc(%size) : memref<?xf32, #gpu.address_space<workgroup>>
      %found = memref.dim %shared, %c0 : memref<?xf32, #gpu.address_space<workgroup>>
      memref.store %found, %y[%i] : memref<2xindex>
    }
    gpu.terminator
  }
  return %y : memref<2xindex>
}

// -----

// Each thread waits deep in a recursion, on a stack of its own, after the host has been as deep.
// input: index=30000
// result: 3xindex=30002 30001 30000
func.func @main(%depth: index) -> memref<3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %false = arith.constant false
  %true = arith.constant true
  %y = memref.alloc() : memref<3xindex>
  %again = func.call @count(%depth, %c0, %false) : (index, index, i1) -> index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c3, %sy = %c1, %sz = %c1) {
    %sum = func.call @count(%again, %tx, %true) : (index, index, i1) -> index
    %other = arith.subi %c2, %tx : index
    memref.store %sum, %y[%other] : memref<3xindex>
    gpu.terminator
  }
  return %y : memref<3xindex>
}
func.func private @count(%n: index, %start: index, %waits: i1) -> index {
  %c1 = arith.constant 1 : index
  %ends = arith.cmpi ult, %n, %c1 : index
  %r = scf.if %ends -> index {
    scf.if %waits {
      gpu.barrier
    }
    scf.yield %start : index
  } else {
    %less = arith.subi %n, %c1 : index
    %rest = func.call @count(%less, %start, %waits) : (index, index, i1) -> index
    %sum = arith.addi %rest, %c1 : index
    scf.yield %sum : index
  }
  return %r : index
}
