// Every spelling of an op gives one graph.
#include <string>
#include <utility>

#include "src/ir/source.h"
#include "tests/parser/support.h"
#include "tests/support/catch.h"

namespace runir::parser {
namespace {

std::string GraphOfFile(const std::string& name) {
  return GraphOf(std::string(ir::Source::Open("tests/parser/forms/" + name)->text()));
}

// The generic files are what `--mlir-print-op-generic` prints for the others: that of mlir-opt 19
// for index.mlir, of torch-mlir-opt for torch.mlir, and of iree-opt for the rest.
TEST_CASE("the custom form gives the graph that MLIR prints in generic form") {
  const std::string name =
      GENERATE("scalars", "index", "shaped", "loops", "linalg", "iree", "torch");
  CHECK(GraphOfFile(name + ".mlir") == GraphOfFile(name + ".generic.mlir"));
}

std::string InFunction(const std::string& ops) {
  return "func.func @f(%x: f32, %i: i32, %n: index, %t: tensor<4xf32>, %m: tensor<4x4xf32>, "
         "%b: memref<4xf32>, %v: !hal.buffer_view) {\n" +
         ops + "\nreturn\n}";
}

using Spellings = std::pair<std::string, std::string>;

TEST_CASE("an older spelling gives the graph of today's") {
  const auto [old, today] = GENERATE(values<Spellings>({
      {"%0 = constant 1 : i8 %1 = shift_right_signed %0, %0 : i8 %2 = fmaf %x, %x, %x : f32",
       "%0 = arith.constant 1 : i8 %1 = arith.shrsi %0, %0 : i8 %2 = math.fma %x, %x, %x : f32"},
      {R"(%0 = "std.cmpi"(%i, %i) {predicate = 6 : i64} : (i32, i32) -> i1)",
       "%0 = arith.cmpi ult, %i, %i : i32"},
      {R"(%0 = cmpf "une", %x, %x : f32)", "%0 = arith.cmpf une, %x, %x : f32"},
      {"%0 = arith.maxf %x, %x : f32", "%0 = arith.maximumf %x, %x : f32"},
      {"%0 = rank %t : tensor<4xf32> %1 = dim %b, %n : memref<4xf32>",
       "%0 = tensor.rank %t : tensor<4xf32> %1 = memref.dim %b, %n : memref<4xf32>"},
      {"%0 = linalg.init_tensor [%n, 3] : tensor<?x3xf32>",
       "%0 = tensor.empty(%n) : tensor<?x3xf32>"},
      {R"(%0 = "tensor.extract_slice"(%t, %n) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>,
          static_offsets = [3], static_sizes = [-1], static_strides = [-1]} : (tensor<4xf32>, index) -> tensor<?xf32>)",
       "%0 = tensor.extract_slice %t[3] [%n] [-1] : tensor<4xf32> to tensor<?xf32>"},
      {R"(%0 = "linalg.pad_tensor"(%t, %n) ( { ^bb0(%j: index): "linalg.yield"(%x) : (f32) -> () })
          {operand_segment_sizes = dense<[1, 1, 0, 0]> : vector<4xi32>, static_high = [2], static_low = [-1]}
          : (tensor<4xf32>, index) -> tensor<?xf32>)",
       "%0 = tensor.pad %t low[%n] high[2] { ^bb0(%j: index): tensor.yield %x : f32 } "
       ": tensor<4xf32> to tensor<?xf32>"},
      {"%0 = linalg.tensor_reshape %t [affine_map<(a, b) -> (a, b)>] : tensor<4xf32> into "
       "tensor<2x2xf32>",
       "%0 = tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>"},
      {"%0 = linalg.fill(%x, %t) : f32, tensor<4xf32> -> tensor<4xf32> linalg.fill(%b, %x) : "
       "memref<4xf32>, f32",
       "%0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32> "
       "linalg.fill ins(%x : f32) outs(%b : memref<4xf32>)"},
      {"%0 = linalg.map outs(%t : tensor<4xf32>) () { linalg.yield %x : f32 }",
       "%0 = linalg.map outs(%t : tensor<4xf32>) (%init: f32) { linalg.yield %x : f32 }"},
      {"linalg.matmul_transpose_b ins(%m, %m : tensor<4x4xf32>, tensor<4x4xf32>) outs(%m : "
       "tensor<4x4xf32>)",
       "linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> "
       "(n, k)>, "
       "affine_map<(m, n, k) -> (m, n)>] ins(%m, %m : tensor<4x4xf32>, tensor<4x4xf32>) outs(%m : "
       "tensor<4x4xf32>)"},
      {R"(linalg.indexed_generic {iterator_types = ["parallel"]} outs(%b : memref<4xf32>) {
          ^bb0(%j: index, %out: f32): %0 = index_cast %j : index to i8 linalg.yield %out : f32 })",
       R"(linalg.generic {iterator_types = ["parallel"]} outs(%b : memref<4xf32>) { ^bb0(%out: f32):
          %j = linalg.index 0 : index %0 = arith.index_cast %j : index to i8 linalg.yield %out : f32 })"},
      {"%0 = memref.buffer_cast %t : memref<4xf32> %1 = memref.tensor_load %0 : memref<4xf32>",
       "%0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32> "
       "%1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>"},
      {"%0 = memref.cast %b : memref<4xf32> to memref<4xf32, affine_map<(d)[s] -> (d * 2 + s)>>",
       "%0 = memref.cast %b : memref<4xf32> to memref<4xf32, strided<[2], offset: ?>>"},
      {R"(%0 = "memref.atomic_rmw"(%x, %b, %n) {kind = 3 : i64} : (f32, memref<4xf32>, index) -> f32)",
       "%0 = memref.atomic_rmw maximumf %x, %b[%n] : (f32, memref<4xf32>) -> f32"},
      {R"("affine.for"(%n) ({ ^bb0(%j: index): "affine.yield"() : () -> () }) {step = 1 : index,
          lower_bound = affine_map<() -> (2)>, upper_bound = affine_map<()[s0] -> (s0)>} : (index) -> ())",
       "affine.for %j = 2 to %n {}"},
      {"%0 = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 { scf.reduce(%x) : f32 { "
       "^bb0(%p: f32, %q: f32): scf.reduce.return %q : f32 } %1 = negf %x : f32 }",
       "%0 = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 { %1 = arith.negf %x : "
       "f32 "
       "scf.reduce(%x : f32) { ^bb0(%p: f32, %q: f32): scf.reduce.return %q : f32 } }"},
      {"%0 = scf.foreach_thread (%j) in (%n) -> (tensor<4x4xf32>) { "
       "scf.foreach_thread.perform_concurrently { "
       "tensor.parallel_insert_slice %t into %m[%j, 0] [1, 4] [1, 1] : tensor<4xf32> into "
       "tensor<4x4xf32> } }",
       "%0 = scf.forall (%j) in (%n) shared_outs(%o = %m) -> (tensor<4x4xf32>) { "
       "scf.forall.in_parallel { "
       "tensor.parallel_insert_slice %t into %o[%j, 0] [1, 4] [1, 1] : tensor<4xf32> into "
       "tensor<4x4xf32> } }"},
      {"%d = util.null : !flow.dispatch.tensor<readonly:?x2xf32> %0 = flow.dispatch.tensor.load %d "
       ": "
       "!flow.dispatch.tensor<readonly:?x2xf32>{%n} -> tensor<?x2xf32>",
       "%d = util.null : !flow.dispatch.tensor<readonly:?x2xf32> %0 = "
       "iree_tensor_ext.dispatch.tensor.load %d, "
       "offsets = [0, 0], sizes = [%n, 2], strides = [1, 1] : "
       "!iree_tensor_ext.dispatch.tensor<readonly:tensor<?x2xf32>>{%n} -> tensor<?x2xf32>"},
      {"%0 = util.do_not_optimize(%t) : tensor<4xf32>",
       "%0 = util.optimization_barrier %t : tensor<4xf32>"},
      {"%0 = hal.tensor.cast %v : !hal.buffer_view -> tensor<?xf32>{%n} "
       "%1 = hal.tensor.cast %t : tensor<4xf32> -> !hal.buffer_view",
       "%0 = hal.tensor.import %v : !hal.buffer_view -> tensor<?xf32>{%n} "
       "%1 = hal.tensor.export %t : tensor<4xf32> -> !hal.buffer_view"},
      {"%0 = secret.generic ins(%x : f32) { ^bb0(%y: f32): secret.yield %y : f32 } -> "
       "!secret.secret<f32>",
       "%0 = secret.generic(%x: f32 {layout}) { ^body(%y: f32): secret.yield %y : f32 } "
       "-> (!secret.secret<f32> {layout})"},
      {R"(%0 = torch.operator "aten.neg"(%x) : (f32) -> f32)",
       "%0 = torch.aten.neg %x : f32 -> f32"},
  }));
  CAPTURE(old);
  CHECK(GraphOf(InFunction(old)) == GraphOf(InFunction(today)));
}

TEST_CASE("each dialect's globals are util's") {
  const std::string global = GENERATE(
      "iree_input.global private mutable @g = dense<1> : tensor<i8>",
      "ml_program.global private mutable @g(dense<1> : tensor<i8>) : tensor<i8>",
      "flow.variable @g mutable dense<1> : tensor<i8> attributes {sym_visibility = \"private\"}");
  CHECK(GraphOf(global) == GraphOf("util.global private mutable @g = dense<1> : tensor<i8>"));
}

TEST_CASE("locations are dropped, however they are printed") {
  const std::string location =
      GENERATE("loc(#loc3)", R"(loc(callsite("f"("a.py":1:2) at fused<"x">[unknown])))", "a.py:1:2",
               "[unknown]", "\"name\"(a.py:1:2)");
  CHECK(GraphOf("func.func @f(%x: f32 " + location + ") {\n%0 = arith.negf %x : f32 " + location +
                "\nreturn " + location + "\n} " + location) ==
        GraphOf("func.func @f(%x: f32) { %0 = arith.negf %x : f32 return }"));
}

TEST_CASE("a numbered atomic kind is read by the numbering that suits the whole module") {
  const auto kind_of_first = [](const std::string& second) {
    const auto update = [](const std::string& kind) {
      return R"("memref.atomic_rmw"(%x, %b, %n) <{kind = )" + kind +
             "}> : (f32, memref<4xf32>, index) -> f32\n";
    };
    const ir::ModulePtr module = ParseText(InFunction(update("9") + update(second)));
    return module->functions()[0].body->entry().ops[0]->attribute("kind").ToString();
  };
  CHECK(kind_of_first("6") == "12 : i64");  // 6 was minimumf, so 9 was mulf.
  CHECK(kind_of_first("12") == "9 : i64");  // 12 is mulf, so 9 is minnumf.
  CHECK(kind_of_first("0") == "\"9: mulf before LLVM 22, but minnumf since\"");
}

}  // namespace
}  // namespace runir::parser
