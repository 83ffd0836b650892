// --print, --set, the traps and --trace.
#include <filesystem>

#include "runir/tensor_io.h"
#include "tests/tools/programs.h"

namespace runir {
namespace {

class Inside : public Shell {
 public:
  Inside() {
    Write("f.mlir", Unary("%0 = arith.addf %x, %x : tensor<4xf32>\n"
                          "%1 = math.sqrt %0 : tensor<4xf32>\n"
                          "%y = arith.divf %x, %1 : tensor<4xf32>"));
  }
};

TEST_CASE_METHOD(Inside, "--print shows a value, and --set replaces one") {
  CHECK(Run("f.mlir --input=4xf32=8 --print=%0 --print=@main:%1").out ==
        "%0: 4xf32=16 16 16 16\n@main:%1: 4xf32=4 4 4 4\nresult[0]: 4xf32=2 2 2 2\n");
  CHECK(Run("f.mlir --input=4xf32=8 '--set=%0=4xf32=1 4 16 64'").out ==
        "result[0]: 4xf32=8 4 2 1\n");
  CHECK(Run("f.mlir --set=%0=3xf32=1").exit_code == 2);
  CHECK(Run("f.mlir --print=%yy").Says("did you mean %y?"));
  CHECK(Run(Write("layer.mlir", std::string(kLayer)) + " --print=%d").Says("body of a linalg op"));
}

TEST_CASE_METHOD(Inside, "a value in a loop prints on each trip, and a name in two is an error") {
  const std::string loop =
      "scf.for %i = %c0 to %c2 step %c1 {\n%v = arith.addi %i, %c2 : index\n}\n";
  const std::string start =
      "func.func @main() {\n%c0 = arith.constant 0 : index\n"
      "%c1 = arith.constant 1 : index\n%c2 = arith.constant 2 : index\n";
  CHECK(Run(Write("one.mlir", start + loop + "return\n}\n") + " --print=%v").out ==
        "%v: index=2\n%v: index=3\n");
  const Outcome twice = Run(Write("two.mlir", start + loop + loop + "return\n}\n") + " --print=%v");
  CHECK(twice.exit_code == 2);
  CHECK(twice.Says("on lines 6, 9"));
}

TEST_CASE_METHOD(Inside, "a trap stops at the op that makes a NaN or an infinity") {
  const Outcome nan = Run("f.mlir '--input=4xf32=1 1 -2 1' --trap_nan");
  CHECK(nan.exit_code == 3);
  CHECK(nan.Says("f.mlir:3:"));
  CHECK(nan.Says("first at [2] of 4xf32, from operands that hold none; there %0 is -4"));
  CHECK(Run("f.mlir --input=4xf32=3e38 --trap_inf").Says("f.mlir:2:"));
  CHECK(Run("f.mlir --input=4xf32=3e38 --trap_nan").exit_code == 0);
  CHECK(Run("f.mlir --input=4xf32=nan --trap_nan").exit_code == 0);
}

TEST_CASE_METHOD(Inside, "a trap sees writes to buffers, and passes over constants") {
  Write("b.mlir", R"(func.func @main(%x: memref<2xf32>, %y: memref<2xf32>) {
  %least = arith.constant 0xFF800000 : f32
  linalg.fill ins(%least : f32) outs(%y : memref<2xf32>)
  linalg.log ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  return
})");
  CHECK(Run("b.mlir --input=2xf32=1 --input=2xf32 --trap_inf").exit_code == 0);
  CHECK(Run("b.mlir --input=2xf32=0 --input=2xf32 --trap_inf").Says("b.mlir:4:"));
}

TEST_CASE_METHOD(Inside, "--trace saves each value with an index, even if the run faults") {
  REQUIRE(Run("f.mlir '--input=4xf32=2 8 18 32' --trace=t").exit_code == 0);
  CHECK(Read("t/index.csv").find("00002_1.npy,main,%1,math.sqrt,3,4,f32,2,8,5,0\n") !=
        std::string::npos);
  CHECK(FormatTensor(ReadNpy(*this / "t/00002_1.npy")->at(0)) == "4xf32=2 4 6 8");

  Write("t/00009_mine.npy", "mine");
  CHECK(Run("f.mlir --input=4xf32=-1 --trace=t --trap_nan").exit_code == 3);
  CHECK(Read("t/index.csv").ends_with("math.sqrt,3,4,f32,,,,4\n"));
  CHECK_FALSE(std::filesystem::exists(*this / "t/00003_y.npy"));
  CHECK(Read("t/00009_mine.npy") == "mine");

  Write("t/index.csv", "someone else's\n");
  CHECK(Run("f.mlir --trace=t").exit_code == 2);
}

TEST_CASE_METHOD(Inside, "a name stays text in the index of a trace") {
  Write("n.mlir", Edited(Unary("%y = arith.negf %x : tensor<4xf32>"), "@main", R"(@"=1,\0D")"));
  REQUIRE(Run("n.mlir --trace=t").exit_code == 0);
  CHECK(Read("t/index.csv").find(R"(.npy,"'=1,\u000d",%y,)") != std::string::npos);
}

}  // namespace
}  // namespace runir
