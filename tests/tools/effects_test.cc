// What `diff`, `test` and `record` see besides a function's results on tame inputs.
#include "tests/tools/differences.h"

namespace runir {
namespace {

// The matmul is on line 5.
constexpr std::string_view kFilledMatmul =
    R"(func.func @main(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x4xf32>
  %filled = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %p = linalg.matmul ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%filled : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = arith.addf %p, %x : tensor<4x4xf32>
  return %y : tensor<4x4xf32>
})";

constexpr std::string_view kScratch = R"(func.func @main(%x: memref<4xf32>) -> memref<4xf32> {
  %t = memref.alloc() : memref<4xf32>
  %y = memref.alloc() : memref<4xf32>
  linalg.exp ins(%x : memref<4xf32>) outs(%t : memref<4xf32>)
  linalg.tanh ins(%t : memref<4xf32>) outs(%y : memref<4xf32>)
  memref.dealloc %t : memref<4xf32>
  return %y : memref<4xf32>
})";

std::string OfType(const std::string& type, const std::string& body) {
  return EditedAll(Unary(body + " : tensor<4xf32>"), "4xf32", type);
}

TEST_CASE_METHOD(Differences, "diff names the op that reads unset memory") {
  // A maximum swallows the low fill, a minimum the high one, and a difference turns both to NaN.
  const std::string use =
      GENERATE("addf %p, %x", "maxnumf %p, %x", "minnumf %p, %x", "subf %p, %p");
  CAPTURE(use);
  const std::string good = Edited(kFilledMatmul, "addf %p, %x", use);
  const std::string bad = Edited(good, "outs(%filled", "outs(%empty");
  for (const Json& result : {OfFiles(good, bad), OfFiles(bad, bad)}) {
    CHECK(result["exit"] == 1);
    CHECK(result["op"]["reads_unset_memory"] == true);
    CHECK(result["op"]["line"] == 5);
  }
}

TEST_CASE_METHOD(Differences, "the load that reads unset memory is named inside its loop") {
  const std::string text = R"(func.func @main(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  memref.store %x, %t[%c0] : memref<4xi32>
  %y = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %x) -> i32 {
    %v = memref.load %t[%i] : memref<4xi32>
    %next = arith.addi %sum, %v : i32
    scf.yield %next : i32
  }
  return %y : i32
})";
  CHECK(OfFiles(text, text)["op"]["line"] == 8);
  const std::string harmless = Edited(text, "to %c4", "to %c1");
  CHECK(ExitOf(harmless, harmless) == 0);
}

TEST_CASE_METHOD(Differences, "a buffer that stands for a result starts unset") {
  const std::string buffers = R"(func.func @main(%x: memref<4x4xf32>, %y: memref<4x4xf32>) {
  linalg.matmul ins(%x, %x : memref<4x4xf32>, memref<4x4xf32>) outs(%y : memref<4x4xf32>)
  return
})";
  CHECK(ExitOf(Edited(kFilledMatmul, "return %y", "return %p"), buffers) == 1);
}

TEST_CASE_METHOD(Differences,
                 "record refuses, and test fails, a result that depends on unset memory") {
  const std::string bad = Edited(kFilledMatmul, "outs(%filled", "outs(%empty");
  const Outcome refused = Run("record --to=bad " + Write("bad.mlir", bad));
  CHECK(refused.exit_code == 3);
  CHECK(refused.Says("bad.mlir:5:"));
  CHECK(Run("test bad").exit_code == 2);

  const std::string use = GENERATE("addf %p, %x", "maxnumf %p, %x", "minnumf %p, %x");
  const std::string good = Edited(kFilledMatmul, "addf %p, %x", use);
  REQUIRE(Run("record --to=case " + Write("good.mlir", good)).exit_code == 0);
  CHECK(Run("test case").exit_code == 0);
  Write("case/lowered.mlir", Edited(good, "outs(%filled", "outs(%empty"));
  const Outcome failed = Run("test case");
  CHECK(failed.exit_code == 3);
  CHECK(failed.Says("lowered.mlir:5:"));
}

TEST_CASE_METHOD(Differences, "a check that passes only on zeros in unset memory fails") {
  Write("check.mlir", R"(func.func @zeros() {
  %empty = tensor.empty() : tensor<2xf32>
  check.expect_eq_const(%empty, dense<0.0> : tensor<2xf32>) : tensor<2xf32>
  return
})");
  const Outcome outcome = Run("test check.mlir");
  CHECK(outcome.exit_code == 3);
  CHECK(outcome.Says("memory that nothing wrote"));
}

TEST_CASE_METHOD(Differences, "a misused buffer is a difference, and fails a test") {
  const std::string free = "  memref.dealloc %t : memref<4xf32>\n";
  const std::string bad = GENERATE_COPY(
      Edited(kScratch, free, free + free),
      Edited(Edited(kScratch, free, ""), "  linalg.tanh", free + "  linalg.tanh"),
      Edited(kScratch, "dealloc %t", "dealloc %x"), Edited(kScratch, "dealloc %t", "dealloc %y"),
      Edited(kScratch, "%t = memref.alloc", "%t = memref.alloca"),
      Edited(kScratch, "%y = memref.alloc", "%y = memref.alloca"),
      "memref.global @g : memref<4xf32> = dense<1.0>\n" +
          Edited(kScratch, "memref.alloc()", "memref.get_global @g"));
  CAPTURE(bad);
  CHECK(ExitOf(kScratch, bad) == 1);
  REQUIRE(Run("record --to=case " + Write("good.mlir", std::string(kScratch))).exit_code == 0);
  Write("case/program.mlir", bad);
  CHECK(Run("test case --engine=jit").exit_code == 3);
}

TEST_CASE_METHOD(Differences,
                 "diff compares the caller's buffers, the globals and what is printed") {
  CHECK(ReasonOf(kScratch, EditedAll(Edited(kScratch, "outs(%t", "outs(%x"), "ins(%t", "ins(%x"))
            .starts_with("the caller's %x"));

  const std::string store = "util.global.store %y, @sum : tensor<4xf32>";
  const std::string stateful =
      "module {\nutil.global private mutable @sum = dense<0.0> : tensor<4xf32>\n" +
      Unary("%s = util.global.load @sum : tensor<4xf32>\n%y = arith.addf %s, %x : tensor<4xf32>\n" +
            store) +
      "}";
  const std::string renamed = EditedAll(stateful, "@sum", "@total");
  CHECK(ExitOf(stateful, renamed) == 0);
  CHECK(ReasonOf(stateful, Edited(stateful, store, "")).starts_with("the global @sum"));
  CHECK(ReasonOf(stateful, Edited(renamed, "store %y", "store %x"))
            .starts_with("result[0], in call 3"));

  const std::string printing =
      Edited(negate, "%y =", "%n = arith.constant 1234567 : i32\nvector.print %n : i32\n%y =");
  CHECK(ReasonOf(printing, Edited(printing, "1234567", "1234568"))
            .starts_with("what it prints: line 1"));
  CHECK(ExitOf(printing, negate) == 1);
}

TEST_CASE_METHOD(Differences, "a global without a value hides nothing") {
  const std::string text =
      "module {\nutil.global private @w : tensor<4xf32>\n" +
      Unary(
          "%w = util.global.load @w : tensor<4xf32>\n%e = math.exp %x : tensor<4xf32>\n"
          "%p = arith.mulf %e, %w : tensor<4xf32>\n%y = arith.addf %p, %x : tensor<4xf32>") +
      "}";
  CHECK(ExitOf(text, text) == 0);
  CHECK(ExitOf(text, Edited(text, "exp", "sin")) == 1);
}

TEST_CASE_METHOD(Differences, "a difference that tame inputs hide names the set that shows it") {
  const auto [type, good, bad] = GENERATE(table<std::string, std::string, std::string>({
      {"64xi32", "%c = arith.constant dense<3> : tensor<4xf32>\n%y = arith.divsi %x, %c",
       "%c = arith.constant dense<3> : tensor<4xf32>\n%y = arith.divui %x, %c"},
      {"64xf32", "%c = arith.constant dense<500.0> : tensor<4xf32>\n%y = arith.minimumf %x, %c",
       "%y = arith.minimumf %x, %x"},
      {"64xf32", "%y = arith.minimumf %x, %x",
       "%c = arith.constant dense<500.0> : tensor<4xf32>\n%y = arith.minimumf %x, %c"},
  }));
  CAPTURE(bad);
  const Json result = OfFiles(OfType(type, good), OfType(type, bad));
  REQUIRE(result["exit"] == 1);
  const std::string set = result["dumps"][1]["input_set"];
  CHECK(set != "tame");
  CHECK(Result("a.mlir b.mlir --input_set=" + set)["dumps"][1]["reason"] ==
        result["dumps"][1]["reason"]);
}

TEST_CASE_METHOD(Differences, "a scalar meets each edge in turn") {
  const auto [type, test, wrong] = GENERATE(table<std::string, std::string, std::string>(
      {{"f32", "cmpf ogt, %x, %c", "cmpf oge, %x, %c"},
       {"i32", "cmpi sle, %x, %z", "cmpi slt, %x, %z"},
       {"i32", "cmpi eq, %x, %c", "cmpi ne, %x, %x"}}));
  CAPTURE(test);
  const std::string text =
      EditedAll("func.func @main(%x: T, %z: T) -> T {\n%c = arith.constant " +
                    std::string(type == "f32" ? "700.0" : "700") + " : T\n%t = arith." + test +
                    " : T\n%y = arith.select %t, %c, %z : T\nreturn %y : T\n}",
                "T", type);
  const std::string good =
      type == "i32" && test.ends_with("%c") ? Edited(text, "%t, %c, %z", "%t, %x, %z") : text;
  CHECK(ExitOf(good, Edited(good, test, wrong)) == 1);
}

TEST_CASE_METHOD(Differences,
                 "some inputs are negative throughout, and some overflow an exponential") {
  const std::string maximum = R"(func.func @main(%x: tensor<64xf32>) -> tensor<f32> {
  %start = arith.constant dense<0xFF800000> : tensor<f32>
  %y = linalg.reduce { arith.maximumf } ins(%x : tensor<64xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %y : tensor<f32>
})";
  CHECK(ExitOf(maximum, Edited(maximum, "0xFF800000", "0.0")) == 1);

  const std::string one = "%one = arith.constant dense<1.0> : tensor<4xf32>\n";
  const std::string stable = OfType(
      "64xf32", one +
                    "%n = arith.negf %x : tensor<4xf32>\n%e = math.exp %n : tensor<4xf32>\n%s = "
                    "arith.addf %e, %one : tensor<4xf32>\n%y = arith.divf %one, %s");
  CHECK(
      ExitOf(stable, OfType("64xf32", one + "%e = math.exp %x : tensor<4xf32>\n%s = arith.addf %e, "
                                            "%one : tensor<4xf32>\n%y = arith.divf %e, %s")) == 1);
}

TEST_CASE_METHOD(Differences, "an infinity that is meant counts on every set of inputs") {
  const std::string masked =
      OfType("64xf32",
             "%c = arith.constant dense<3.0> : tensor<4xf32>\n%m = arith.constant "
             "dense<0xFF800000> : tensor<4xf32>\n"
             "%t = arith.cmpf ogt, %x, %c : tensor<4xf32>\n%y = arith.select %t, %m, %x");
  const std::string good = Edited(masked, "%m, %x : ", "%m, %x : tensor<64xi1>, ");
  CHECK(ExitOf(good, Edited(good, "0xFF8", "0x7F8")) == 1);
}

TEST_CASE_METHOD(Differences, "a function is also called after those that write its state") {
  const std::string load = "%s = util.global.load @scale : tensor<4xf32>";
  const std::string text =
      "module {\nutil.global private mutable @scale = dense<2.0> : tensor<4xf32>\n"
      "func.func @set(%x: tensor<4xf32>) {\nutil.global.store %x, @scale : "
      "tensor<4xf32>\nreturn\n}\n" +
      Unary(load + "\n%y = arith.mulf %s, %x : tensor<4xf32>") + "}";
  CHECK(ExitOf(text, text) == 0);
  CHECK(ExitOf(text, Edited(text, load, "%s = arith.constant dense<2.0> : tensor<4xf32>")) == 1);
}

TEST_CASE_METHOD(Differences, "extents go beyond a tile that only the later version has") {
  const std::string whole = OfType("?xf32", "%y = math.exp %x");
  const std::string tiled = R"(func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %step = arith.constant 512 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %y = scf.for %i = %c0 to %n step %step iter_args(%out = %x) -> tensor<?xf32> {
    %size = affine.min affine_map<(i)[n] -> (512, n - i)>(%i)[%n]
    %tile = tensor.extract_slice %x[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %e = math.exp %tile : tensor<?xf32>
    %next = tensor.insert_slice %e into %out[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %y : tensor<?xf32>
})";
  CHECK(ExitOf(whole, tiled) == 0);
  CHECK(ExitOf(whole, Edited(tiled, "%x[%i]", "%x[0]")) == 1);
}

TEST_CASE_METHOD(Differences, "a pass is not blamed for what was poison before it") {
  const std::string wrapped =
      OfType("64xi32",
             "%one = arith.constant dense<1> : tensor<4xf32>\n%n = arith.addi %x, %one : "
             "tensor<4xf32>\n%y = arith.maxsi %n, %x");
  const std::string folded = Edited(wrapped, "%n, %x", "%n, %n");
  CHECK(ExitOf(wrapped, folded) == 1);
  CHECK(ExitOf(Edited(wrapped, "%x, %one", "%x, %one overflow<nsw>"), folded) == 5);
}

TEST_CASE_METHOD(Differences, "a constant global must not be written") {
  const std::string text = "memref.global \"private\" @g : memref<4xf32> = dense<1.0>\n" +
                           Edited(Edited(kScratch, "memref.alloc()", "memref.get_global @g"),
                                  "  memref.dealloc %t : memref<4xf32>\n", "");
  CHECK(ExitOf(kScratch, text) == 0);
  CHECK(ReasonOf(text, Edited(text, "@g", "constant @g")).find("@g is a constant") !=
        std::string::npos);
}

TEST_CASE_METHOD(Differences, "a store to a private global that nothing reads may go") {
  const auto [global, store] = GENERATE(table<std::string, std::string>(
      {{"util.global private mutable @g = 0.0 : f32\n", "util.global.store %v, @g : f32\n"},
       {"memref.global \"private\" @g : memref<f32> = dense<0.0>\n",
        "%g = memref.get_global @g : memref<f32>\nmemref.store %v, %g[] : memref<f32>\n"}}));
  const std::string text = "module {\n" + global + "func.func @main(%v: f32) -> f32 {\n" + store +
                           "return %v : f32\n}\n}";
  CHECK(ExitOf(text, Edited(text, store, "")) == 0);
  const std::string exported = Edited(text, "private", "public");
  CHECK(ExitOf(exported, Edited(exported, store, "")) == 1);
}

}  // namespace
}  // namespace runir
