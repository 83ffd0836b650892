// Telling a change of meaning from a change of rounding.
#include "tests/tools/differences.h"

namespace runir {
namespace {

// Each line of `body` gets the type of the argument.
std::string Elementwise(const std::string& type, const std::string& body) {
  return EditedAll(Unary(EditedAll(body + "\n", "\n", " : tensor<4xf32>\n")), "4xf32",
                   "256x" + type);
}

// The sum of 65,536 squares, added up in `type`.
std::string SumOfSquares(const std::string& type) {
  const std::string text = R"(func.func @main(%x: tensor<65536xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<TYPE>
  %q = arith.mulf %x, %x : tensor<65536xf32>
  %w = arith.TO %q : tensor<65536xf32> to tensor<65536xTYPE>
  %s = linalg.reduce { arith.addf } ins(%w : tensor<65536xTYPE>) outs(%zero : tensor<TYPE>) dimensions = [0]
  %y = arith.BACK %s : tensor<TYPE> to tensor<f32>
  return %y : tensor<f32>
})";
  const auto [to, back] = type == "f32"   ? std::pair("bitcast", "bitcast")
                          : type == "f64" ? std::pair("extf", "truncf")
                                          : std::pair("truncf", "extf");
  return Edited(Edited(EditedAll(text, "TYPE", type), "TO", to), "BACK", back);
}

TEST_CASE_METHOD(Differences, "another order of the same steps is the same in every type") {
  const std::string type = GENERATE("f64", "f32", "f16", "bf16");
  CAPTURE(type);
  const std::string start = "%e = math.exp %x\n%s = math.sin %x\n%t = math.tanh %x\n";
  CHECK(ExitOf(Elementwise(type, start + "%u = arith.addf %e, %s\n%y = arith.mulf %u, %t"),
               Elementwise(
                   type,
                   start +
                       "%u = arith.mulf %e, %t\n%v = arith.mulf %s, %t\n%y = arith.addf %u, %v")) ==
        0);
  CHECK(ExitOf(Elementwise(type, "%c = arith.constant dense<3.0>\n%y = arith.divf %x, %c"),
               Elementwise(
                   type,
                   "%c = arith.constant dense<0.33333333333333333>\n%y = arith.mulf %x, %c")) == 0);
}

TEST_CASE_METHOD(Differences, "a fault shows although it is no larger than bf16's rounding") {
  const std::string text = Elementwise("bf16",
                                       "%c = arith.constant dense<0.00390625>\n%s = math.sin "
                                       "%x\n%t = arith.mulf %s, %c\n%y = arith.addf %x, %t");
  CHECK(ExitOf(text, Edited(text, "sin", "tanh")) == 1);
}

TEST_CASE_METHOD(Differences, "a constant is held to the digits of its type") {
  const auto [type, cut] =
      GENERATE(table<std::string, std::string>({{"f64", "3.14159265358"}, {"f32", "3.141"}}));
  const std::string text =
      Elementwise(type, "%c = arith.constant dense<3.141592653589793>\n%y = arith.mulf %x, %c");
  CHECK(ExitOf(text, Edited(text, "3.141592653589793", cut)) == 1);
  CHECK(Result("a.mlir b.mlir --rtol=1e-3")["exit"] == 0);
  // Nor does a type that no result depends on widen anything.
  const std::string unused =
      Edited(Elementwise("bf16", "%y = math.exp %x"), "@main", "private @unused");
  CHECK(ExitOf(text + unused, Edited(text, "3.141592653589793", cut) + unused) == 1);
}

TEST_CASE_METHOD(Differences, "a sum may round better than before, but not in a coarser type") {
  CHECK(ExitOf(SumOfSquares("f32"), SumOfSquares("f64")) == 0);
  CHECK(ExitOf(SumOfSquares("f64"), SumOfSquares("f32")) == 0);
  CHECK(ReasonOf(SumOfSquares("f32"), SumOfSquares("bf16")).find("rounds far worse") !=
        std::string::npos);

  Write("sum.mlir", SumOfSquares("f32"));
  CHECK(Result("sum.mlir --engines")["exit"] == 0);
  REQUIRE(Run("record sum.mlir --to=case").exit_code == 0);
  CHECK(Run("test case").exit_code == 0);
}

TEST_CASE_METHOD(Differences,
                 "f64 that passes through f32 differs, and a narrowed signature is not the same") {
  const std::string exact = Elementwise("f64", "%y = math.exp %x");
  CHECK(
      ExitOf(exact,
             Edited(exact, "%y = math.exp %x",
                    "%n = arith.truncf %x : tensor<256xf64> to tensor<256xf32>\n"
                    "%w = arith.extf %n : tensor<256xf32> to tensor<256xf64>\n%y = math.exp %w")) ==
      1);
  CHECK(ExitOf(exact, Elementwise("f32", "%y = math.exp %x")) == 5);
  CHECK(ExitOf(exact, Elementwise("f32", "%y = math.exp2 %x")) == 1);
}

TEST_CASE_METHOD(Differences, "rounding that a program means is not widened away") {
  const std::string start = "%c = arith.constant dense<12582912.0>\n%s = arith.addf %x, %c\n";
  const std::string to_whole = Elementwise("f32", start + "%y = arith.subf %s, %c");
  const std::string unchanged = Elementwise("f32", "%y = arith.maximumf %x, %x");
  CHECK(ExitOf(to_whole, unchanged) == 5);
  REQUIRE(Run("record a.mlir --to=case").exit_code == 0);
  Write("case/program.mlir", unchanged);
  CHECK(Run("test case").exit_code == 1);

  const std::string quantised =
      Edited(unchanged, "%y = arith.maximumf %x, %x : tensor<256xf32>",
             "%n = arith.truncf %x : tensor<256xf32> to tensor<256xbf16>\n%y = arith.extf %n : "
             "tensor<256xbf16> to tensor<256xf32>");
  CHECK(ExitOf(quantised, unchanged) == 5);
  CHECK(ExitOf(quantised, Edited(quantised, "truncf %x", "truncf %x toward_zero")) != 0);
}

TEST_CASE_METHOD(Differences, "integers may flip where the floats behind them round otherwise") {
  const auto to_integers = [](const std::string& body) {
    return Edited(
        Edited(Elementwise(
                   "bf16",
                   "%c = arith.constant dense<50.0>\n%e = math.exp %x\n%s = math.sin %x\n" + body),
               "-> tensor<256xbf16>", "-> tensor<256xi32>"),
        "return %y : tensor<256xbf16>",
        "%i = arith.fptosi %y : tensor<256xbf16> to tensor<256xi32>\nreturn %i : tensor<256xi32>");
  };
  const std::string good = to_integers("%u = arith.addf %e, %s\n%y = arith.mulf %u, %c");
  CHECK(ExitOf(good,
               to_integers(
                   "%u = arith.mulf %e, %c\n%v = arith.mulf %s, %c\n%y = arith.addf %u, %v")) == 0);
  CHECK(ExitOf(good, Edited(good, "sin", "tanh")) == 1);
}

TEST_CASE_METHOD(Differences,
                 "a mask excuses no error beside it, however many elements it covers") {
  const std::string mask = GENERATE("-1.0e4", "-1.0e9", "-3.0e38");
  const std::string masked =
      Unary("%m = arith.constant dense<[0.0, " + mask + ", " + mask + ", " + mask +
            "]> : tensor<4xf32>\n%c = arith.constant dense<1.0> : tensor<4xf32>\n"
            "%p = arith.mulf %x, %c : tensor<4xf32>\n%y = arith.addf %m, %p : tensor<4xf32>");
  const std::string wrong = Edited(masked, "dense<1.0>", "dense<1.001>");
  CHECK(ExitOf(masked, wrong) == 1);
  REQUIRE(Run("record a.mlir --to=case").exit_code == 0);
  Write("case/program.mlir", wrong);
  CHECK(Run("test case").exit_code == 1);
}

TEST_CASE_METHOD(Differences, "a lowering that brings no constants excuses no small fault") {
  const std::string start =
      "%e = arith.constant dense<1.0e-5>\n%v = math.exp %x\n%s = arith.addf %v, %e\n";
  // The bits of a float are what a buffer of bytes holds.
  const std::string lowered = Edited(
      Elementwise(
          "f32",
          start + "%one = arith.constant dense<1.0>\n%r = math.sqrt %s\n%q = arith.divf %one, %r"),
      "  return",
      "%b = arith.bitcast %q : tensor<256xf32> to tensor<256xi32>\n%y = arith.bitcast %b : "
      "tensor<256xi32> to tensor<256xf32>\nreturn");
  Write("a.mlir", Elementwise("f32", start + "%y = math.rsqrt %s"));
  const auto exit_of = [&](const std::string& text) {
    return Result("a.mlir --input=256xf32=-2 " + Write("b.mlir", text))["exit"];
  };
  CHECK(exit_of(lowered) == 0);
  CHECK(exit_of(Edited(lowered, "addf", "subf")) == 1);
}

}  // namespace
}  // namespace runir
