util.global private mutable @total : tensor<2xf32>
util.global private @scale = #stream.parameter.named<"model"::"scale"> : tensor<2xf32>
func.func @add(%x: tensor<2xf32>) {
  %0 = util.global.load @total : tensor<2xf32>
  %1 = arith.addf %0, %x : tensor<2xf32>
  util.global.store %1, @total : tensor<2xf32>
  return
}
func.func @read(%negate: i1, %count: index) -> (tensor<2xf32>, index) {
  %0 = util.global.load @total : tensor<2xf32>
  %1 = util.global.load @scale : tensor<2xf32>
  %2 = arith.mulf %0, %1 : tensor<2xf32>
  %3 = arith.negf %2 : tensor<2xf32>
  %4 = arith.select %negate, %3, %2 : tensor<2xf32>
  %5 = arith.muli %count, %count : index
  return %4, %5 : tensor<2xf32>, index
}
