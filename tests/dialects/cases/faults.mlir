// An index from an argument.
// input: 3xi32=1 2 3
// input: index=3
func.func @main(%a: tensor<3xi32>, %i: index) {
  %x = tensor.extract %a[%i] : tensor<3xi32>  // fault: index 3 is out of bounds
  return
}

// -----

// The first bad index of a gather.
// input: 3xi32=1 2 3
// input: 3xindex=0 -5 7
func.func @main(%a: tensor<3xi32>, %i: tensor<3xindex>) {
  %r = linalg.map ins(%i : tensor<3xindex>) outs(%a : tensor<3xi32>) (%at: index) {
    %x = tensor.extract %a[%at] : tensor<3xi32>  // fault: index -5 is out of bounds
    linalg.yield %x : i32
  }
  return
}

// -----

// Each index is checked against its own dimension.
// input: 2x2xi32=0 1 2 3
// input: index=0
// input: index=2
// input: i32=1
func.func @main(%m: memref<2x2xi32>, %i: index, %j: index, %x: i32) {
  memref.store %x, %m[%i, %j] : memref<2x2xi32>  // fault: index 2 is out of bounds
  return
}

// -----

// A loop that runs one too far.
// input: 3xi32=0 1 2
func.func @main(%m: memref<3xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<3xi32>  // fault: index 3 is out of bounds
  }
  return
}

// -----

// A slice at an offset from an argument.
// input: 3xi32=1 2 3
// input: index=2
func.func @main(%a: tensor<3xi32>, %i: index) {
  %s = tensor.extract_slice %a[%i] [2] [1] : tensor<3xi32> to tensor<2xi32>  // fault: at offset 2
  return
}

// -----

// A scatter.
// input: 3xi32=1 2 3
// input: 1xi32=1
// input: 1x1xi32=8
func.func @main(%a: tensor<3xi32>, %u: tensor<1xi32>, %i: tensor<1x1xi32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true)  // fault: index 8
      ins(%u, %i : tensor<1xi32>, tensor<1x1xi32>) outs(%a : tensor<3xi32>) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.addi %x, %y : i32
    iree_linalg_ext.yield %0 : i32
  } -> tensor<3xi32>
  return
}

// -----

// Division by zero, although nothing uses the result.
// input: 3xi32=1 2 3
// input: 3xi32=1 0 1
func.func @main(%a: tensor<3xi32>, %b: tensor<3xi32>) {
  %r = arith.remsi %a, %b : tensor<3xi32>  // fault: division by zero: 2 / 0
  return
}

// -----

// An assertion.
// input: i1=0
func.func @main(%ok: i1) {
  cf.assert %ok, "sizes differ"  // fault: sizes differ
  return
}

// -----

// A loop that would never end.
// input: index=0
func.func @main(%z: index) {
  scf.for %i = %z to %z step %z {  // fault: step must be positive, but is 0
  }
  return
}

// -----

// Dynamic shapes that differ.
// input: 3xi32=0 1 2
// input: 2xi32=0 1
func.func @main(%a: tensor<?xi32>, %b: tensor<?xi32>) {
  %r = arith.addi %a, %b : tensor<?xi32>  // fault: [3] and [2]
  return
}

// -----

// A cast to another shape.
// input: 3xi32=0 1 2
func.func @main(%a: tensor<?xi32>) {
  %r = tensor.cast %a : tensor<?xi32> to tensor<2xi32>  // fault: cannot be cast
  return
}

// -----

// A cast to another layout.
// input: 3xi32=0 1 2
// input: index=1
func.func @main(%m: memref<3xi32>, %i: index) {
  %v = memref.subview %m[%i] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: ?>>
  %r = memref.cast %v : memref<2xi32, strided<[1], offset: ?>> to memref<2xi32>  // fault: offset 1
  return
}

// -----

// A negative extent.
// input: index=-1
func.func @main(%n: index) {
  %r = tensor.empty(%n) : tensor<?xf32>  // fault: [-1] has a negative extent
  return
}

// -----

// A use after dealloc, through a view.
// engine: interp
func.func @main() {
  %m = memref.alloc() : memref<1xf32>
  %v = memref.collapse_shape %m [] : memref<1xf32> into memref<f32>
  memref.dealloc %m : memref<1xf32>
  %x = memref.load %v[] : memref<f32>  // fault: %m is used after it was deallocated
  return
}

// -----

// A second dealloc.
// engine: interp
func.func @main() {
  %m = memref.alloc() : memref<f32>
  memref.dealloc %m : memref<f32>
  memref.dealloc %m : memref<f32>  // fault: %m is deallocated twice
  return
}

// -----

// Endless recursion.
func.func @main() {
  call @main() : () -> ()  // limit: nested more than 110000 deep
  return
}
