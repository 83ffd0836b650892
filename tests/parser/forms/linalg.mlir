#traits = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
func.func @linalg(%v: tensor<4xf32>, %m: tensor<4x4xf32>, %s: tensor<f32>, %x: f32, %n: index,
                  %packed: tensor<2x?x3x?xf32>) {
  %0 = linalg.generic #traits ins(%v : tensor<4xf32>) outs(%s : tensor<f32>) attrs = {test.note} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    linalg.yield %in : f32
  } -> tensor<f32>
  %1 = linalg.fill ins(%x : f32) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.map { arith.subf } ins(%v, %1 : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>)
  %3 = linalg.reduce { arith.subf } ins(%m : tensor<4x4xf32>) outs(%2 : tensor<4xf32>) dimensions = [1]
  %4 = linalg.reduce ins(%3 : tensor<4xf32>) outs(%0 : tensor<f32>) dimensions = [0]
    (%in: f32, %init: f32) {
      linalg.yield %in : f32
    }
  %5 = linalg.transpose ins(%m : tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) permutation = [1, 0]
  %6 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%5 : tensor<4x4xf32>) dimensions = [0]
  %7 = linalg.softmax dimension(1) ins(%6 : tensor<4x4xf32>) outs(%m : tensor<4x4xf32>) -> tensor<4x4xf32>
  %8 = linalg.pack %7 padding_value(%x : f32) outer_dims_perm = [0, 1] inner_dims_pos = [0, 1]
    inner_tiles = [3, %n] into %packed : tensor<4x4xf32> -> tensor<2x?x3x?xf32>
  %9 = linalg.unpack %8 inner_dims_pos = [0, 1] inner_tiles = [3, %n] into %m : tensor<2x?x3x?xf32> -> tensor<4x4xf32>
  %10 = linalg.elementwise <exp> indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
    ins(%v : tensor<4xf32>) outs(%9 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %11:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%v : tensor<4xf32>) outs(%1, %s : tensor<4xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    iree_linalg_ext.yield %a : f32
  } -> tensor<4xf32>, tensor<f32>
  return
}
