// An exclusive scan starts from its accumulator.
// input: 3xi32=1 2 3
// input: i32=10
// result: 3xi32=10 11 13
func.func @main(%a: tensor<3xi32>, %s: tensor<i32>) -> tensor<3xi32> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(false)
      ins(%a : tensor<3xi32>) outs(%a, %s : tensor<3xi32>, tensor<i32>) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.addi %x, %y : i32
    iree_linalg_ext.yield %0 : i32
  } -> tensor<3xi32>, tensor<i32>
  return %r#0 : tensor<3xi32>
}

// -----

// Sorting is stable.
// input: 5xi32=1 3 1 3 2
// input: 5xf32=0 1 2 3 4
// result: 5xi32=3 3 2 1 1
// result: 5xf32=1 3 4 0 2
func.func @main(%k: tensor<5xi32>, %v: tensor<5xf32>) -> (tensor<5xi32>, tensor<5xf32>) {
  %r:2 = iree_linalg_ext.sort dimension(0) outs(%k, %v : tensor<5xi32>, tensor<5xf32>) {
  ^bb0(%x: i32, %y: i32, %p: f32, %q: f32):
    %0 = arith.cmpi sgt, %x, %y : i32
    iree_linalg_ext.yield %0 : i1
  } -> tensor<5xi32>, tensor<5xf32>
  return %r#0, %r#1 : tensor<5xi32>, tensor<5xf32>
}

// -----

// Of equal values, the first is among the top k.
// input: 4xi32=4 9 4 1
// input: 2xi32=0 0
// result: 2xi32=9 4
// result: 2xi32=1 0
func.func @main(%a: tensor<4xi32>, %z: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = iree_linalg_ext.topk dimension(0) ins(%a : tensor<4xi32>) outs(%z, %z : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.cmpi sgt, %x, %y : i32
    iree_linalg_ext.yield %0 : i1
  } -> tensor<2xi32>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}

// -----

// The first best element, and where it is.
// input: 2x3xi32=4 9 9 7 1 2
// input: 2xi32=0 0
// result: 2xi32=9 7
// result: 2xi32=1 0
func.func @main(%a: tensor<2x3xi32>, %z: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = iree_linalg_ext.arg_compare dimension(1) ins(%a : tensor<2x3xi32>) outs(%z, %z : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.cmpi sgt, %x, %y : i32
    iree_linalg_ext.yield %0 : i1
  } -> tensor<2xi32>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}

// -----

// Updates to one row add up, and a gather reads rows.
// input: 2x2xi32=0 1 2 3
// input: 3x2xi32=10 20 30 40 50 60
// input: 3x1xi32=1 0 1
// result: 2x2xi32=30 41 62 83
// result: 3x2xi32=2 3 0 1 2 3
func.func @main(%a: tensor<2x2xi32>, %u: tensor<3x2xi32>, %i: tensor<3x1xi32>) -> (tensor<2x2xi32>,
    tensor<3x2xi32>) {
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%u, %i : tensor<3x2xi32>, tensor<3x1xi32>) outs(%a : tensor<2x2xi32>) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.addi %x, %y : i32
    iree_linalg_ext.yield %0 : i32
  } -> tensor<2x2xi32>
  %g = iree_linalg_ext.gather dimension_map = [0]
      ins(%a, %i : tensor<2x2xi32>, tensor<3x1xi32>) outs(%u : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r, %g : tensor<2x2xi32>, tensor<3x2xi32>
}

// -----

// torch-mlir's copy of the scan.
// input: 3xi32=1 2 3
// input: i32=0
// result: 3xi32=1 3 6
// result: i32=6
func.func @main(%a: tensor<3xi32>, %s: tensor<i32>) -> (tensor<3xi32>, tensor<i32>) {
  %r:2 = tm_tensor.scan dimension(0) inclusive(true)
      ins(%a : tensor<3xi32>) outs(%a, %s : tensor<3xi32>, tensor<i32>) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.addi %x, %y : i32
    tm_tensor.yield %0 : i32
  } -> tensor<3xi32>, tensor<i32>
  return %r#0, %r#1 : tensor<3xi32>, tensor<i32>
}

// -----

// Attention scales and masks its scores.
// input: 1x2x2xf32=-2 0.5 -0.5 -1
// input: 1x3x2xf32=-0.5 1.5 2 -1.5 0.5 1
// input: 1x3x2xf32=-2 -2 -2 -3 3 -3
// input: f32=0.5
// input: 1x2x3xi1=1 0 1 1 1 1
// result: 1x2x2xf32=-0.77457494 -2.245085 -0.8633458 -2.772669
// tolerance: 1e-6
func.func @main(%q: tensor<1x2x2xf32>, %k: tensor<1x3x2xf32>, %v: tensor<1x3x2xf32>, %s: f32, %m:
    tensor<1x2x3xi1>) -> tensor<1x2x2xf32> {
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(b, m, d, k, n) -> (b, m, d)>,
      affine_map<(b, m, d, k, n) -> (b, k, d)>,
      affine_map<(b, m, d, k, n) -> (b, k, n)>,
      affine_map<(b, m, d, k, n) -> ()>,
      affine_map<(b, m, d, k, n) -> (b, m, k)>,
      affine_map<(b, m, d, k, n) -> (b, m, n)>]}
      ins(%q, %k, %v, %s, %m : tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, f32, tensor<1x2x3xi1>)
      outs(%q : tensor<1x2x2xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// -----

// The region sees scores in base 2, and their indices.
// input: 1x2x2xf32=-2 0.5 -0.5 -1
// input: 1x3x2xf32=-0.5 1.5 2 -1.5 0.5 1
// input: 1x3x2xf32=-2 -2 -2 -3 3 -3
// input: f32=0.5
// result: 1x2x2xf32=0.7325828 -2.5791526 0.041284867 -2.8979359
// tolerance: 1e-6
func.func @main(%q: tensor<1x2x2xf32>, %k: tensor<1x3x2xf32>, %v: tensor<1x3x2xf32>, %s: f32) ->
    tensor<1x2x2xf32> {
  %r = iree_linalg_ext.attention {indexing_maps = [affine_map<(b, m, d, k, n) -> (b, m, d)>,
      affine_map<(b, m, d, k, n) -> (b, k, d)>,
      affine_map<(b, m, d, k, n) -> (b, k, n)>,
      affine_map<(b, m, d, k, n) -> ()>,
      affine_map<(b, m, d, k, n) -> (b, m, n)>]}
      ins(%q, %k, %v, %s : tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>, f32)
      outs(%q : tensor<1x2x2xf32>) {
  ^bb0(%score: f32):
    %key = iree_linalg_ext.index 3 : index
    %0 = arith.index_cast %key : index to i32
    %1 = arith.sitofp %0 : i32 to f32
    %2 = arith.addf %score, %1 : f32
    iree_linalg_ext.yield %2 : f32
  } -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// -----

// torch-mlir's attention divides by the root of the depth.
// input: 1x2x2xf32=-2 0.5 -0.5 -1
// input: 1x3x2xf32=-0.5 1.5 2 -1.5 0.5 1
// input: 1x3x2xf32=-2 -2 -2 -3 3 -3
// result: 1x2x2xf32=-2 -2 -2 -2.7751176
// tolerance: 1e-6
func.func @main(%q: tensor<1x2x2xf32>, %k: tensor<1x3x2xf32>, %v: tensor<1x3x2xf32>) ->
    tensor<1x2x2xf32> {
  %r = tm_tensor.attention {is_causal = true}
      ins(%q, %k, %v : tensor<1x2x2xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) outs(%q : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// -----

// Two stages transform four elements, given in bit-reversed order.
// input: 4xf32=1 0.5 3 -2
// input: 4xf32=2 0 -1 1
// result: 4xf32=2.5 -1.5 0.5 2.5
// result: 4xf32=2 -3 2 7
// tolerance: 1e-6
func.func @main(%re: tensor<4xf32>, %im: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %h:2 = iree_linalg_ext.fft ins(%c1 : index) outs(%re, %im : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  %r:2 = iree_linalg_ext.fft ins(%c2 : index) outs(%h#0, %h#1 : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

// -----

// Regions that map indices, for storing and for loading.
// input: 3xi32=1 2 3
// input: 4xi32=9 9 9 9
// input: index=4
// result: 4xi32=1 9 2 9
// result: 4xi32=1 3 -1 -1
func.func @main(%a: tensor<3xi32>, %b: tensor<4xi32>, %n: index) -> (tensor<4xi32>, tensor<4xi32>) {
  %s = iree_linalg_ext.map_store %a into %b {
  ^bb0(%i: index):
    %to = arith.addi %i, %i : index
    %keep = arith.cmpi ult, %to, %n : index
    iree_linalg_ext.yield %to, %keep : index, i1
  } : tensor<3xi32> into tensor<4xi32> -> tensor<4xi32>
  %l = iree_linalg_ext.map_load %a into %b {
  ^bb0(%i: index):
    %from = arith.addi %i, %i : index
    %padding = arith.constant -1 : i32
    iree_linalg_ext.yield %from, %padding : index, i32
  } : tensor<3xi32> into tensor<4xi32> -> tensor<4xi32>
  return %s, %l : tensor<4xi32>, tensor<4xi32>
}

// -----

// The tensor ops of flow. A bitcast packs elements, lowest bits first.
// input: 3xi8=1 33 67
// result: 2xi8=33 67
// result: 3xi8=33 67 67
// result: 4xi4=1 2 3 4
// result: i8=67
func.func @main(%a: tensor<3xi8>) -> (tensor<2xi8>, tensor<3xi8>, tensor<4xi4>, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %s = flow.tensor.slice %a[%c1 for %c2] : tensor<3xi8> -> tensor<2xi8>
  %u = flow.tensor.update %s, %a[%c0] : tensor<2xi8> -> %a as tensor<3xi8>
  %n = flow.tensor.bitcast %s : tensor<2xi8> -> tensor<4xi4>
  %x = flow.tensor.load %a[%c2] : tensor<3xi8>
  return %s, %u, %n, %x : tensor<2xi8>, tensor<3xi8>, tensor<4xi4>, i8
}

// -----

// Each workgroup runs.
// input: 3xi32=1 2 3
// result: 3xi32=6 4 2
func.func @main(%a: tensor<3xi32>) -> tensor<3xi32> {
  %c3 = arith.constant 3 : index
  %w = flow.dispatch.workgroups[%c3](%a) : (tensor<3xi32>) -> tensor<3xi32> =
      (%in: !flow.dispatch.tensor<readonly:tensor<3xi32>>, %out: !flow.dispatch.tensor<writeonly:tensor<3xi32>>) {
    %id = flow.dispatch.workgroup.id[0] : index
    %mirror = affine.apply affine_map<(i) -> (2 - i)>(%id)
    %x = flow.dispatch.tensor.load %in, offsets = [%id], sizes = [1], strides = [1]
        : !flow.dispatch.tensor<readonly:tensor<3xi32>> -> tensor<1xi32>
    flow.dispatch.tensor.store %x, %out, offsets = [%mirror], sizes = [1], strides = [1]
        : tensor<1xi32> -> !flow.dispatch.tensor<writeonly:tensor<3xi32>>
    flow.return
  }
  %r = flow.dispatch.region -> (tensor<3xi32>) {
    %twice = arith.addi %w, %w : tensor<3xi32>
    flow.return %twice : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}

// -----

// A dispatch calls an executable. A tied result starts as its operand.
// input: 2xi32=1 2
// input: i32=7
// result: 2xi32=1 7
flow.executable private @code {
  flow.executable.export public @set_last as("entry")
  builtin.module {
    func.func @set_last(%io: !flow.dispatch.tensor<readwrite:tensor<2xi32>>, %x: i32) {
      %0 = tensor.splat %x : tensor<1xi32>
      flow.dispatch.tensor.store %0, %io, offsets = [1], sizes = [1], strides = [1]
          : tensor<1xi32> -> !flow.dispatch.tensor<readwrite:tensor<2xi32>>
      return
    }
  }
}
func.func @main(%a: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %r = flow.dispatch @code::@entry(%a, %x) : (tensor<2xi32>, i32) -> %a
  return %r : tensor<2xi32>
}

// -----

// A buffer view is its tensor, and initializers run first.
// input: 2xi32=1 2
// result: 2xi32=11 22
util.global private @bias : tensor<2xi32>
util.initializer {
  %start = util.unfoldable_constant dense<[10, 20]> : tensor<2xi32>
  util.global.store %start, @bias : tensor<2xi32>
  util.return
}
func.func @main(%v: !hal.buffer_view) -> !hal.buffer_view {
  %a = hal.tensor.import %v "input" : !hal.buffer_view -> tensor<2xi32>
  %g = util.global.load @bias : tensor<2xi32>
  %sum = arith.addi %a, %g : tensor<2xi32>
  %r = hal.tensor.export %sum "output" : tensor<2xi32> -> !hal.buffer_view
  return %r : !hal.buffer_view
}

// -----

// A global may change its shape, even in a branch.
// input: 2xi32=1 2
// input: i1=1
// result: 2xi32=1 2
util.global private mutable @list : tensor<?xi32>
func.func @main(%a: tensor<?xi32>, %yes: i1) -> tensor<?xi32> {
  scf.if %yes {
    util.global.store %a, @list : tensor<?xi32>
  }
  %r = util.global.load @list : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// Tokens order the accesses to a global.
// input: 2xi32=1 2
// result: 2xi32=1 2
ml_program.global private mutable @x : tensor<2xi32>
func.func @main(%a: tensor<2xi32>) -> tensor<2xi32> {
  %stored = ml_program.global_store_graph @x = %a ordering(() -> !ml_program.token) : tensor<2xi32>
  %r, %loaded = ml_program.global_load_graph @x ordering(%stored -> !ml_program.token) : tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// A check that nobody collects is a fault.
// input: 2xf32=1 2
func.func @main(%a: tensor<2xf32>) {
  check.expect_almost_eq_const(%a, dense<[1.00005, 2.0]> : tensor<2xf32>) : tensor<2xf32>
  check.expect_eq_const(%a, dense<[1.0, 3.0]> : tensor<2xf32>) : tensor<2xf32>  // fault: at [1], expected 3
  return
}

// -----

// The second operand decides, as unsigned, and from the greatest down.
// input: 4xi32=0 1 2 3
// input: 4xi8=1 -1 7 1
// result: 4xi32=1 2 0 3
func.func @main(%k: tensor<4xi32>, %v: tensor<4xi8>) -> tensor<4xi32> {
  %r:2 = iree_linalg_ext.sort dimension(0) outs(%k, %v : tensor<4xi32>, tensor<4xi8>) {
  ^bb0(%x: i32, %y: i32, %p: i8, %q: i8):
    %0 = arith.cmpi ule, %q, %p : i8
    iree_linalg_ext.yield %0 : i1
  } -> tensor<4xi32>, tensor<4xi8>
  return %r#0 : tensor<4xi32>
}

// -----

// A comparator may compute.
// input: 2x3xf32=-3 1 -2 4 -4 0
// result: 2x3xf32=1 -2 -3 0 4 -4
func.func @main(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%a : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    %0 = math.absf %x : f32
    %1 = math.absf %y : f32
    %2 = arith.cmpf olt, %0, %1 : f32
    iree_linalg_ext.yield %2 : i1
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// -----

// A NaN is never among the top k, and the given indices break ties.
// input: 4xf32=2 nan 5 2
// input: 4xi32=9 8 7 6
// input: 2xf32=-inf -inf
// input: 2xi32=0 0
// result: 2xf32=5 2
// result: 2xi32=7 6
func.func @main(%a: tensor<4xf32>, %i: tensor<4xi32>, %v: tensor<2xf32>, %z: tensor<2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = iree_linalg_ext.topk dimension(0) ins(%a, %i : tensor<4xf32>, tensor<4xi32>) outs(%v, %z : tensor<2xf32>, tensor<2xi32>) {
  ^bb0(%x: f32, %y: f32):
    %0 = arith.cmpf ogt, %x, %y : f32
    iree_linalg_ext.yield %0 : i1
  } -> tensor<2xf32>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

// -----

// im2col of windows of two, two apart, from the second window on.
// input: 1x6x1xi32=1 2 3 4 5 6
// result: 1x2x2xi32=3 4 5 6
func.func @main(%x: tensor<1x6x1xi32>) -> tensor<1x2x2xi32> {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : tensor<1x2x2xi32>
  %r = iree_linalg_ext.im2col strides = [2] dilations = [1] kernel_size = [2] offsets = [0, %c1, 0] output_sizes = [[1], [3], [2, 1]] batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2] ins(%x : tensor<1x6x1xi32>) outs(%e : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}

// -----

// Winograd's three transforms make a convolution: here, of a 3x4 image with one filter.
// input: 1x3x4x1xf32=1 2 3 4 5 6 7 8 9 10 11 12
// input: 3x3x1x1xf32=1 0 0 0 0 2 0 -1 0
// result: 2xf32=5 7
// tolerance: 1e-4
func.func @main(%x: tensor<1x3x4x1xf32>, %w: tensor<3x3x1x1xf32>) -> tensor<2xf32> {
  %e0 = tensor.empty() : tensor<8x8x1x1xf32>
  %e1 = tensor.empty() : tensor<8x8x1x1x1x1xf32>
  %e2 = tensor.empty() : tensor<1x6x6x1xf32>
  %f = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([0, 1]) ins(%w : tensor<3x3x1x1xf32>) outs(%e0 : tensor<8x8x1x1xf32>) -> tensor<8x8x1x1xf32>
  %i = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%x : tensor<1x3x4x1xf32>) outs(%e1 : tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32>
  %g = tensor.expand_shape %f [[0], [1], [2], [3, 4, 5]] output_shape [8, 8, 1, 1, 1, 1] : tensor<8x8x1x1xf32> into tensor<8x8x1x1x1x1xf32>
  %p = arith.mulf %i, %g : tensor<8x8x1x1x1x1xf32>
  %o = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%p : tensor<8x8x1x1x1x1xf32>) outs(%e2 : tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  %r = tensor.extract_slice %o[0, 0, 0, 0] [1, 1, 2, 1] [1, 1, 1, 1] : tensor<1x6x6x1xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// Online attention in powers of 2: the scores are 1 and 2, and the greatest so far was 0.
// input: 1x1xf32=1
// input: 2x1xf32=1 2
// input: 2x1xf32=10 20
// result: 1x1xf32=26
// result: 1xf32=2
// result: 1xf32=2.5
// tolerance: 1e-5
func.func @main(%q: tensor<1x1xf32>, %k: tensor<2x1xf32>, %v: tensor<2x1xf32>) -> (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>) {
  %ln2 = arith.constant 0.69314718 : f32
  %total = arith.constant dense<4.0> : tensor<1x1xf32>
  %greatest = arith.constant dense<0.0> : tensor<1xf32>
  %sum = arith.constant dense<4.0> : tensor<1xf32>
  %r:3 = iree_linalg_ext.online_attention {indexing_maps = [affine_map<(m, d, k, n) -> (m, d)>, affine_map<(m, d, k, n) -> (k, d)>, affine_map<(m, d, k, n) -> (k, n)>, affine_map<(m, d, k, n) -> ()>, affine_map<(m, d, k, n) -> (m, n)>, affine_map<(m, d, k, n) -> (m)>, affine_map<(m, d, k, n) -> (m)>]} ins(%q, %k, %v, %ln2 : tensor<1x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, f32) outs(%total, %greatest, %sum : tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>
  return %r#0, %r#1, %r#2 : tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>
}

// -----

// Both buffers are written, though an operand follows them.
// input: 1x3xi32=4 9 2
// input: 1xi32=0
// input: 1xi64=0
// input: index=10
// result: 1xi32=9
// result: 1xi64=11
func.func @main(%a: memref<1x3xi32>, %best: memref<1xi32>, %at: memref<1xi64>, %base: index) {
  iree_linalg_ext.arg_compare dimension(1) ins(%a : memref<1x3xi32>) outs(%best, %at : memref<1xi32>, memref<1xi64>) index_base(%base : index) {
  ^bb0(%x: i32, %y: i32):
    %0 = arith.cmpi sgt, %x, %y : i32
    iree_linalg_ext.yield %0 : i1
  }
  return
}
