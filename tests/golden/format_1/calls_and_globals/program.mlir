util.global private @table = dense_resource<__elided__> : tensor<7x4xf32>
util.global private @variance = #stream.parameter.named<"model"::"variance"> : tensor<4xf32>
memref.global "private" constant @gain : memref<4xf32> = dense_resource<__elided__>

func.func private @normalize(%x: tensor<4xf32>, %bias: tensor<4xf32>) -> tensor<4xf32> {
  %variance = util.global.load @variance : tensor<4xf32>
  %scale = math.rsqrt %variance : tensor<4xf32>
  %scaled = arith.mulf %x, %scale : tensor<4xf32>
  %y = arith.addf %scaled, %bias : tensor<4xf32>
  return %y : tensor<4xf32>
}

// The named ops here take their operands for plain weights, which their generic forms do not.
func.func @main(%row: index, %x: tensor<4xf32>, %n: tensor<4xi32>, %d: tensor<4xi32>)
    -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xf32>) {
  %table = util.global.load @table : tensor<7x4xf32>
  %picked = tensor.extract_slice %table[%row, 0] [1, 4] [1, 1] : tensor<7x4xf32> to tensor<4xf32>
  %bias = arith.constant dense_resource<__elided__> : tensor<4xf32>
  %normal = func.call @normalize(%picked, %bias) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>

  %empty = tensor.empty() : tensor<4xf32>
  %shift = arith.constant dense_resource<__elided__> : tensor<4xf32>
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add>
      ins(%x, %shift : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>

  %matrices = arith.constant dense_resource<__elided__> : tensor<2x2x3xf32>
  %vectors = arith.constant dense_resource<__elided__> : tensor<2x3xf32>
  %start = arith.constant dense_resource<__elided__> : tensor<2x2xf32>
  %products = linalg.batch_matvec ins(%matrices, %vectors : tensor<2x2x3xf32>, tensor<2x3xf32>)
      outs(%start : tensor<2x2xf32>) -> tensor<2x2xf32>
  %flat = tensor.collapse_shape %products [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>

  %quotient = arith.divsi %n, %d : tensor<4xi32>

  %gain = memref.get_global @gain : memref<4xf32>
  %copy = memref.alloc() : memref<4xf32>
  linalg.copy ins(%gain : memref<4xf32>) outs(%copy : memref<4xf32>)
  %gains = bufferization.to_tensor %copy : memref<4xf32> to tensor<4xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %grown = scf.for %i = %c0 to %c3 step %c1 iter_args(%so_far = %gains) -> tensor<4xf32> {
    %root = math.sqrt %so_far : tensor<4xf32>
    scf.yield %root : tensor<4xf32>
  }
  return %normal, %sum, %flat, %quotient, %grown
      : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xf32>
}
