// Before opset 13, a softmax is over all the axes from `axis` on.
// input: 1x2x2xf32=0
// result: 1x2x2xf32=0.25
func.func @main(%x: !torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,2,2],f32> attributes {torch.onnx_meta.opset_version = 11 : si64} {
  %r = torch.operator "onnx.Softmax"(%x) : (!torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[1,2,2],f32>
  return %r : !torch.vtensor<[1,2,2],f32>
}

// -----

// A shape as data, a slice backwards with bounds to clamp, and negative indices.
// input: 2x3xf32=1 2 3 4 5 6
// result: 3x2xf32=1 2 3 4 5 6
// result: 2x2xf32=3 2 6 5
func.func @main(%x: !torch.vtensor<[?,?],f32>) -> (!torch.vtensor<[?,?],f32>, !torch.vtensor<[?,2],f32>) {
  %s = torch.operator "onnx.Shape"(%x) : (!torch.vtensor<[?,?],f32>) -> !torch.vtensor<[2],si64>
  %back = torch.operator "onnx.Constant"() {torch.onnx.value = dense<-1> : tensor<1xsi64>} : () -> !torch.vtensor<[1],si64>
  %far = torch.operator "onnx.Constant"() {torch.onnx.value_ints = [-9223372036854775807 : si64]} : () -> !torch.vtensor<[1],si64>
  %t = torch.operator "onnx.Slice"(%s, %back, %far, %back, %back) : (!torch.vtensor<[2],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[2],si64>
  %r = torch.operator "onnx.Reshape"(%x, %t) : (!torch.vtensor<[?,?],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[?,?],f32>
  %i = torch.operator "onnx.Constant"() {torch.onnx.value = dense<[-1, -2]> : tensor<2xsi64>} : () -> !torch.vtensor<[2],si64>
  %g = torch.operator "onnx.Gather"(%x, %i) {torch.onnx.axis = 1 : si64} : (!torch.vtensor<[?,?],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[?,2],f32>
  return %r, %g : !torch.vtensor<[?,?],f32>, !torch.vtensor<[?,2],f32>
}

// -----

// The else branch is written first. The loop has no most trips, and doubles until it passes 10.
// input: f32=1
// result: f32=16
func.func @main(%x: !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32> {
  %none = torch.constant.none
  %ten = torch.operator "onnx.Constant"() {torch.onnx.value_float = 10.0 : f32} : () -> !torch.vtensor<[],f32>
  %go = torch.operator "onnx.Less"(%x, %ten) : (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) -> !torch.vtensor<[],i1>
  %y = torch.operator "onnx.Loop"(%none, %go, %x) : (!torch.none, !torch.vtensor<[],i1>, !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32> {
  ^bb0(%i: !torch.vtensor<[],si64>, %c: !torch.vtensor<[],i1>, %v: !torch.vtensor<[],f32>):
    %d = torch.operator "onnx.Add"(%v, %v) : (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32>
    %more = torch.operator "onnx.Less"(%d, %ten) : (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) -> !torch.vtensor<[],i1>
    torch.operator_terminator %more, %d : !torch.vtensor<[],i1>, !torch.vtensor<[],f32>
  }
  %r = torch.operator "onnx.If"(%go) : (!torch.vtensor<[],i1>) -> !torch.vtensor<[],f32> {
    torch.operator_terminator %x : !torch.vtensor<[],f32>
  }, {
    torch.operator_terminator %y : !torch.vtensor<[],f32>
  }
  return %r : !torch.vtensor<[],f32>
}

// -----

// With all weights 1, a ReLU cell sums its sequence, as far as its length, in either direction.
// input: 3x1x1xf32=1 2 4
// input: 2x1x1xf32=1
// input: 1xsi32=2
// result: 3x2x1x1xf32=1 3 3 2 0 0
// result: 2x1x1xf32=3 3
func.func @main(%x: !torch.vtensor<[3,1,1],f32>, %w: !torch.vtensor<[2,1,1],f32>, %n: !torch.vtensor<[1],si32>) -> (!torch.vtensor<[3,2,1,1],f32>, !torch.vtensor<[2,1,1],f32>) {
  %none = torch.constant.none
  %r:2 = torch.operator "onnx.RNN"(%x, %w, %w, %none, %n) {torch.onnx.activations = ["Relu", "Relu"], torch.onnx.direction = "bidirectional", torch.onnx.hidden_size = 1 : si64} : (!torch.vtensor<[3,1,1],f32>, !torch.vtensor<[2,1,1],f32>, !torch.vtensor<[2,1,1],f32>, !torch.none, !torch.vtensor<[1],si32>) -> (!torch.vtensor<[3,2,1,1],f32>, !torch.vtensor<[2,1,1],f32>)
  return %r#0, %r#1 : !torch.vtensor<[3,2,1,1],f32>, !torch.vtensor<[2,1,1],f32>
}

// -----

// The odd element of padding goes first or last.
// input: 1x1x3xf32=1 2 3
// input: 1x1x2xf32=1 10
// result: 1x1x3xf32=10 21 32
// result: 1x1x3xf32=1.5 2.5 3
func.func @main(%x: !torch.vtensor<[1,1,3],f32>, %w: !torch.vtensor<[1,1,2],f32>) -> (!torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,3],f32>) {
  %c = torch.operator "onnx.Conv"(%x, %w) {torch.onnx.auto_pad = "SAME_LOWER"} : (!torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,2],f32>) -> !torch.vtensor<[1,1,3],f32>
  %p = torch.operator "onnx.AveragePool"(%x) {torch.onnx.auto_pad = "SAME_UPPER", torch.onnx.kernel_shape = [2 : si64]} : (!torch.vtensor<[1,1,3],f32>) -> !torch.vtensor<[1,1,3],f32>
  return %c, %p : !torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,3],f32>
}

// -----

// Quantising rounds to even and saturates, and so does a quantised product: 127^2 + 2^2 is too large.
// input: 3xf32=0.5 1.5 200
// input: f32=1
// input: si8=0
// result: 3xsi8=0 2 127
// result: si8=127
func.func @main(%x: !torch.vtensor<[3],f32>, %s: !torch.vtensor<[],f32>, %z: !torch.vtensor<[],si8>) -> (!torch.vtensor<[3],si8>, !torch.vtensor<[],si8>) {
  %q = torch.operator "onnx.QuantizeLinear"(%x, %s, %z) : (!torch.vtensor<[3],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>) -> !torch.vtensor<[3],si8>
  %p = torch.operator "onnx.QLinearMatMul"(%q, %s, %z, %q, %s, %z, %s, %z) : (!torch.vtensor<[3],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>, !torch.vtensor<[3],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si8>) -> !torch.vtensor<[],si8>
  return %q, %p : !torch.vtensor<[3],si8>, !torch.vtensor<[],si8>
}

// -----

// The data decide these shapes.
// input: 5xsi64=7 3 7 0 3
// result: 3xsi64=7 3 0
// result: 3xsi64=0 1 3
// result: 5xsi64=0 1 0 2 1
// result: 3xsi64=2 2 1
func.func @main(%x: !torch.vtensor<[5],si64>) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[5],si64>, !torch.vtensor<[?],si64>) {
  %r:4 = torch.operator "onnx.Unique"(%x) {torch.onnx.sorted = 0 : si64} : (!torch.vtensor<[5],si64>) -> (!torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[5],si64>, !torch.vtensor<[?],si64>)
  return %r#0, %r#1, %r#2, %r#3 : !torch.vtensor<[?],si64>, !torch.vtensor<[?],si64>, !torch.vtensor<[5],si64>, !torch.vtensor<[?],si64>
}

// -----

func.func @main(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %r = torch.operator "onnx.Relu"(%x) {torch.onnx.leak = 1 : si64} : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>  // unsupported: 'leak'
  return %r : !torch.vtensor<[2],f32>
}

// -----

// The importer gives rank 0 to a tensor whose shape it could not infer.
// input: 2xf32=1 -2
// result: 2xf32=1 2
func.func @main(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> {
  %n = torch.operator "onnx.Neg"(%x) : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[],f32>
  %r = torch.operator "onnx.Abs"(%n) : (!torch.vtensor<[],f32>) -> !torch.vtensor<[2],f32>
  return %r : !torch.vtensor<[2],f32>
}

// -----

// [1 2] [3 4] [5] loses its second item, gains its last in front, and is negated.
// input: 5xf32=1 2 3 4 5
// result: 4xf32=-5 -1 -2 -5
// result: si64=3
// result: 1x5xf32=1 2 3 4 5
// result: i1=0
!t = !torch.vtensor<[?],f32>
!i = !torch.vtensor<[],si64>
!s = !torch.list<vtensor<[?],f32>>
func.func @main(%x: !t) -> (!t, !i, !torch.vtensor<[1,5],f32>, !torch.vtensor<[],i1>) {
  %two = torch.vtensor.literal(dense<2> : tensor<si64>) : !i
  %back = torch.vtensor.literal(dense<-2> : tensor<si64>) : !i
  %s = torch.operator "onnx.SplitToSequence"(%x, %two) : (!t, !i) -> !s
  %last = torch.operator "onnx.SequenceAt"(%s, %two) : (!s, !i) -> !t
  %e = torch.operator "onnx.SequenceErase"(%s, %back) : (!s, !i) -> !s
  %f = torch.operator "onnx.SequenceInsert"(%e, %last, %back) : (!s, !t, !i) -> !s
  %m = torch.operator "onnx.SequenceMap"(%f) : (!s) -> !s {
  ^bb0(%item: !t):
    %n = torch.operator "onnx.Neg"(%item) : (!t) -> !t
    torch.operator_terminator %n : !t
  }
  %r = torch.operator "onnx.ConcatFromSequence"(%m) {torch.onnx.axis = 0 : si64} : (!s) -> !t
  %length = torch.operator "onnx.SequenceLength"(%s) : (!s) -> !i
  %one = torch.operator "onnx.SequenceConstruct"(%x) : (!t) -> !s
  %some = torch.operator "onnx.Optional"(%one) : (!s) -> !torch.optional<list<vtensor<[?],f32>>>
  %got = torch.operator "onnx.OptionalGetElement"(%some) : (!torch.optional<list<vtensor<[?],f32>>>) -> !s
  %stack = torch.operator "onnx.ConcatFromSequence"(%got) {torch.onnx.axis = 0 : si64, torch.onnx.new_axis = 1 : si64} : (!s) -> !torch.vtensor<[1,5],f32>
  %has = torch.operator "onnx.OptionalHasElement"() : () -> !torch.vtensor<[],i1>
  return %r, %length, %stack, %has : !t, !i, !torch.vtensor<[1,5],f32>, !torch.vtensor<[],i1>
}

// -----

// An empty sequence has no last item.
func.func @main() {
  %s = torch.operator "onnx.SequenceEmpty"() : () -> !torch.list<vtensor<[],f32>>
  %e = torch.operator "onnx.SequenceErase"(%s) : (!torch.list<vtensor<[],f32>>) -> !torch.list<vtensor<[],f32>>  // fault: no position
  return
}

// -----

// torch-mlir's form of RotaryEmbedding. The second token makes a quarter turn.
// input: 1x1x2x2xf32=1 2 3 4
// input: 1x2xi64=0 1
// input: 2x1xf32=1 0
// input: 2x1xf32=0 1
// result: 1x1x2x2xf32=1 2 -4 3
!x = !torch.vtensor<[1,1,2,2],f32>
!a = !torch.vtensor<[2,1],f32>
func.func @main(%x: !x, %at: !torch.vtensor<[1,2],si64>, %cos: !a, %sin: !a) -> !x {
  %0 = torch.constant.int 0
  %1 = torch.constant.float 1.0
  %r = torch.onnx.rotary_embedding %x, %at, %cos, %sin, %0, %0, %0, %0, %1 : !x, !torch.vtensor<[1,2],si64>, !a, !a, !torch.int, !torch.int, !torch.int, !torch.int, !torch.float -> !x
  return %r : !x
}

// -----

// The product has the result's precision, not the scale's. By the reference of ONNX.
// input: 1xsi16=30001
// input: f16=1
// result: 1xf32=30001
func.func @main(%x0: !torch.vtensor<[1],si16>, %x1: !torch.vtensor<[],f16>) -> (!torch.vtensor<[1],f32>) attributes {torch.onnx_meta.opset_version = 23 : si64} {
  %y = torch.operator "onnx.DequantizeLinear"(%x0, %x1) {torch.onnx.output_dtype = 1 : si64} : (!torch.vtensor<[1],si16>, !torch.vtensor<[],f16>) -> (!torch.vtensor<[1],f32>)
  return %y : !torch.vtensor<[1],f32>
}

// -----

// A range longer than its type holds, by ONNX Runtime.
// input: si16=-30000
// input: si16=30000
// input: si16=20000
// result: 3xsi16=-30000 -10000 10000
func.func @main(%x0: !torch.vtensor<[],si16>, %x1: !torch.vtensor<[],si16>, %x2: !torch.vtensor<[],si16>) -> (!torch.vtensor<[3],si16>) attributes {torch.onnx_meta.opset_version = 13 : si64} {
  %y = torch.operator "onnx.Range"(%x0, %x1, %x2) : (!torch.vtensor<[],si16>, !torch.vtensor<[],si16>, !torch.vtensor<[],si16>) -> (!torch.vtensor<[3],si16>)
  return %y : !torch.vtensor<[3],si16>
}

// -----

// The same downwards and in 64 bits, by Python's range.
// input: si64=9223372036854775807
// input: si64=-9223372036854775808
// input: si64=-4611686018427387905
// result: 4xsi64=9223372036854775807 4611686018427387902 -3 -4611686018427387908
func.func @main(%x0: !torch.vtensor<[],si64>, %x1: !torch.vtensor<[],si64>, %x2: !torch.vtensor<[],si64>) -> (!torch.vtensor<[4],si64>) attributes {torch.onnx_meta.opset_version = 13 : si64} {
  %y = torch.operator "onnx.Range"(%x0, %x1, %x2) : (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>) -> (!torch.vtensor<[4],si64>)
  return %y : !torch.vtensor<[4],si64>
}

// -----

// In opset 10, the nearest is the one above along an axis that shrinks. By ONNX Runtime.
// input: 2x5xf32=0 1 2 3 4 5 6 7 8 9
// input: 2xf32=1.5 0.6
// result: 3x3xf32=0 2 4 0 2 4 5 7 9
func.func @main(%x0: !torch.vtensor<[2,5],f32>, %x1: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3,3],f32>) attributes {torch.onnx_meta.opset_version = 10 : si64} {
  %y = torch.operator "onnx.Resize"(%x0, %x1) {torch.onnx.mode = "nearest"} : (!torch.vtensor<[2,5],f32>, !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3,3],f32>)
  return %y : !torch.vtensor<[3,3],f32>
}

// -----

// A default that is spelled out, by ONNX Runtime.
// input: 2x1xf32=1 3
// input: 1xf32=2
// input: 1xf32=1
// input: 1xf32=2
// input: 1xf32=4
// result: 2x1xf32=0 2
func.func @main(%x0: !torch.vtensor<[2,1],f32>, %x1: !torch.vtensor<[1],f32>, %x2: !torch.vtensor<[1],f32>, %x3: !torch.vtensor<[1],f32>, %x4: !torch.vtensor<[1],f32>) -> (!torch.vtensor<[2,1],f32>) attributes {torch.onnx_meta.opset_version = 7 : si64} {
  %y = torch.operator "onnx.BatchNormalization"(%x0, %x1, %x2, %x3, %x4) {torch.onnx.epsilon = 0.0 : f32, torch.onnx.spatial = 1 : si64} : (!torch.vtensor<[2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) -> (!torch.vtensor<[2,1],f32>)
  return %y : !torch.vtensor<[2,1],f32>
}

// -----

// Statistics for each element.
// input: 2x1xf32=1 3
// input: 1xf32=2
// input: 1xf32=1
// input: 1xf32=2
// input: 1xf32=4
func.func @main(%x0: !torch.vtensor<[2,1],f32>, %x1: !torch.vtensor<[1],f32>, %x2: !torch.vtensor<[1],f32>, %x3: !torch.vtensor<[1],f32>, %x4: !torch.vtensor<[1],f32>) -> (!torch.vtensor<[2,1],f32>) attributes {torch.onnx_meta.opset_version = 7 : si64} {
  %y = torch.operator "onnx.BatchNormalization"(%x0, %x1, %x2, %x3, %x4) {torch.onnx.spatial = 0 : si64} : (!torch.vtensor<[2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) -> (!torch.vtensor<[2,1],f32>)  // unsupported: each channel
  return %y : !torch.vtensor<[2,1],f32>
}

// -----

// Training, as older opsets ask for it.
// input: 2x1xf32=1 3
// input: 1xf32=2
// input: 1xf32=1
// input: 1xf32=2
// input: 1xf32=4
func.func @main(%x0: !torch.vtensor<[2,1],f32>, %x1: !torch.vtensor<[1],f32>, %x2: !torch.vtensor<[1],f32>, %x3: !torch.vtensor<[1],f32>, %x4: !torch.vtensor<[1],f32>) -> (!torch.vtensor<[2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) attributes {torch.onnx_meta.opset_version = 9 : si64} {
  %y:5 = torch.operator "onnx.BatchNormalization"(%x0, %x1, %x2, %x3, %x4) : (!torch.vtensor<[2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) -> (!torch.vtensor<[2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>)  // unsupported: opset 14
  return %y#0, %y#1, %y#2, %y#3, %y#4 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>
}

// -----

// Defaults that are spelled out, by ONNX Runtime.
// input: 2x2xf32=1 2 3 4
// input: 2x2xf32=5 6 7 8
// result: 2x2xf32=19 22 43 50
func.func @main(%x0: !torch.vtensor<[2,2],f32>, %x1: !torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2,2],f32>) attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %y = torch.operator "onnx.FusedMatMul"(%x0, %x1) {torch.onnx.transBatchA = 0 : si64, torch.onnx.transBatchB = 0 : si64} : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2,2],f32>)
  return %y : !torch.vtensor<[2,2],f32>
}

// -----

// Batch axes that move.
// input: 1x2x2xf32=1 2 3 4
// input: 1x2x2xf32=5 6 7 8
func.func @main(%x0: !torch.vtensor<[1,2,2],f32>, %x1: !torch.vtensor<[1,2,2],f32>) -> (!torch.vtensor<[1,2,2],f32>) attributes {torch.onnx_meta.opset_version = 17 : si64} {
  %y = torch.operator "onnx.FusedMatMul"(%x0, %x1) {torch.onnx.transBatchB = 1 : si64} : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>) -> (!torch.vtensor<[1,2,2],f32>)  // unsupported: batch axes
  return %y : !torch.vtensor<[1,2,2],f32>
}
