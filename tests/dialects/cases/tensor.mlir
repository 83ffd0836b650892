// Slices may be strided, dynamic and of lower rank.
// input: 3x4xi32=0 1 2 3 4 5 6 7 8 9 10 11
// input: index=1
// input: index=3
// result: 2x2xi32=4 7 8 11
// result: 3xi32=9 10 11
// result: 3x4xi32=0 4 7 3 4 5 6 7 8 8 11 11
func.func @main(%a: tensor<3x4xi32>, %i: index, %n: index) -> (tensor<2x2xi32>, tensor<?xi32>,
    tensor<3x4xi32>) {
  %s = tensor.extract_slice %a[%i, 0] [2, 2] [1, 3] : tensor<3x4xi32> to tensor<2x2xi32>
  %row = tensor.extract_slice %a[2, 1] [1, %n] [1, 1] : tensor<3x4xi32> to tensor<?xi32>
  %put = tensor.insert_slice %s into %a[0, %i] [2, 2] [2, 1] : tensor<2x2xi32> into tensor<3x4xi32>
  return %s, %row, %put : tensor<2x2xi32>, tensor<?xi32>, tensor<3x4xi32>
}

// -----

// An insertion leaves its operand as it was.
// input: 3xi32=1 2 3
// input: index=2
// result: 3xi32=3 4 6
// result: 3xi32=2 4 6
func.func @main(%a: tensor<3xi32>, %i: index) -> (tensor<3xi32>, tensor<3xi32>) {
  %x = tensor.extract %a[%i] : tensor<3xi32>
  %c0 = arith.constant 0 : index
  %b = arith.addi %a, %a : tensor<3xi32>
  %r = tensor.insert %x into %b[%c0] : tensor<3xi32>
  return %r, %b : tensor<3xi32>, tensor<3xi32>
}

// -----

// Reshapes, with dynamic extents.
// input: 3x4xi32=0 1 2 3 4 5 6 7 8 9 10 11
// input: 2xindex=2 6
// result: 12xi32=0 1 2 3 4 5 6 7 8 9 10 11
// result: 4x3xi32=0 1 2 3 4 5 6 7 8 9 10 11
// result: 2x6xi32=0 1 2 3 4 5 6 7 8 9 10 11
func.func @main(%a: tensor<?x?xi32>, %shape: tensor<2xindex>) -> (tensor<?xi32>, tensor<4x?xi32>,
    tensor<?x?xi32>) {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?x?xi32>
  %split = tensor.expand_shape %flat [[0, 1]] output_shape [4, %n] : tensor<?xi32> into tensor<4x?xi32>
  %any = tensor.reshape %a(%shape) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  return %flat, %split, %any : tensor<?xi32>, tensor<4x?xi32>, tensor<?x?xi32>
}

// -----

// Padding may depend on the position.
// input: 2xi32=7 8
// input: index=2
// result: 5xi32=0 1 7 8 4
func.func @main(%a: tensor<2xi32>, %n: index) -> tensor<?xi32> {
  %r = tensor.pad %a low[%n] high[1] {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i32
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// Tensors from scalars, from indices and from parts. An empty tensor reads as zeros.
// input: index=3
// input: index=5
// result: 2x2xindex=3 5 5 3
// result: 2xindex=3 3
// result: 3xindex=0 1 4
// result: 2x3xindex=3 5 0 5 3 0
func.func @main(%x: index, %y: index) -> (tensor<2x2xindex>, tensor<2xindex>, tensor<?xindex>,
    tensor<2x3xindex>) {
  %e = tensor.from_elements %x, %y, %y, %x : tensor<2x2xindex>
  %s = tensor.splat %x : tensor<2xindex>
  %z = tensor.empty() : tensor<2x1xindex>
  %g = tensor.generate %x {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %c = tensor.concat dim(1) %e, %z : (tensor<2x2xindex>, tensor<2x1xindex>) -> tensor<2x3xindex>
  return %e, %s, %g, %c : tensor<2x2xindex>, tensor<2xindex>, tensor<?xindex>, tensor<2x3xindex>
}

// -----

// Gather and scatter move slices.
// input: 3x2xi32=0 1 2 3 4 5
// input: 3x2xi32=9 9 9 9 9 9
// input: 2x1xindex=2 0
// result: 2x2xi32=4 5 0 1
// result: 3x2xi32=0 1 9 9 4 5
func.func @main(%a: tensor<3x2xi32>, %b: tensor<3x2xi32>, %i: tensor<2x1xindex>) ->
    (tensor<2x2xi32>, tensor<3x2xi32>) {
  %g = tensor.gather %a[%i] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %s = tensor.scatter %g into %b[%i] scatter_dims([0]) unique : (tensor<2x2xi32>, tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<3x2xi32>
  return %g, %s : tensor<2x2xi32>, tensor<3x2xi32>
}
