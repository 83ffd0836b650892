#include "tests/tools/differences.h"

namespace runir {
namespace {

TEST_CASE_METHOD(Differences, "diff points at the op that was changed") {
  const auto [from, to, line] = GENERATE(table<std::string, std::string, int>({
      {"subf %a, %b", "subf %b, %a", 11},
      {"subf %a, %b", "maximumf %a, %a", 11},  // It gives a value that the good version has.
      {"[1, 0]", "[0, 1]", 9},
      {"math.tanh", "math.sin", 16},
      {"mulf %3, %gain", "mulf %2, %gain", 17},
      {"dense<2.0>", "dense<2.01>", 5},
  }));
  CAPTURE(to);
  const Json result = OfFiles(kLayer, Edited(kLayer, from, to));
  CHECK(result["exit"] == 1);
  CHECK(result["first_difference"] == 2);
  CHECK(result["op"]["line"] == line);
  if (line == 11) CHECK(result["op"]["step"]["line"] == 13);
}

TEST_CASE_METHOD(Differences, "the new values of an op that was split rightly are not blamed") {
  const std::string split = Edited(kLayer, "%3 = math.tanh %2",
                                   "%n = arith.negf %2 : tensor<3x4xf32>\n"
                                   "%t = math.tanh %n : tensor<3x4xf32>\n%3 = arith.negf %t");
  CHECK(OfFiles(kLayer, split)["exit"] == 0);
  CHECK(OfFiles(kLayer, Edited(split, "mulf %3", "addf %3"))["op"]["value"] == "%4");
}

TEST_CASE_METHOD(Differences, "diff follows values through buffers, and results into arguments") {
  const std::string tensors =
      Unary("%e = math.exp %x : tensor<4xf32>\n%y = math.sqrt %e : tensor<4xf32>");
  const std::string buffers = R"(func.func @main(%x: memref<4xf32>, %out: memref<4xf32>) {
  %t = memref.alloc() : memref<4xf32>
  linalg.exp ins(%x : memref<4xf32>) outs(%t : memref<4xf32>)
  linalg.sqrt ins(%t : memref<4xf32>) outs(%x : memref<4xf32>)
  memref.copy %x, %out : memref<4xf32> to memref<4xf32>
  return
})";
  CHECK(OfFiles(tensors, buffers)["exit"] == 0);
  CHECK(OfFiles(tensors, Edited(buffers, "sqrt", "tanh"))["op"]["line"] == 4);
}

TEST_CASE_METHOD(Differences, "diff takes torch against linalg, and a `?` against an extent") {
  const std::string torch =
      R"(func.func @forward(%x: !torch.vtensor<[?],f32>) -> !torch.vtensor<[?],f32> {
  %y = torch.aten.neg %x : !torch.vtensor<[?],f32> -> !torch.vtensor<[?],f32>
  return %y : !torch.vtensor<[?],f32>
})";
  CHECK(OfFiles(torch, negate)["statuses"] == "same same ");
  CHECK(OfFiles(torch, square)["statuses"] == "same differs ");
}

TEST_CASE_METHOD(Differences, "the blame minds whether a dump comes before or after its pass") {
  const Json after =
      OfLog(Dump("After A", negate) + Dump("After B", negate) + Dump("After C", square));
  CHECK(after["first_difference"] == 3);
  CHECK(after["pass"] == "C");

  const Json before =
      OfLog(Dump("Before A", negate) + Dump("Before B", negate) + Dump("Before C", square));
  CHECK(before["pass"].is_null());
  CHECK(before["suspects"] == Json{"B"});

  const std::string unknown = Unary("%y = \"foo.bar\"(%x) : (tensor<4xf32>) -> tensor<4xf32>");
  const Json gap =
      OfLog(Dump("After A", negate) + Dump("After B", unknown) + Dump("After C", square));
  CHECK(gap["statuses"] == "same skipped differs ");
  CHECK(gap["pass"].is_null());
  CHECK(gap["suspects"] == Json{"B", "C"});
}

TEST_CASE_METHOD(Differences,
                 "a dump that faults or changes shape differs, and a cut one is skipped") {
  const std::string faulty =
      Edited(negate, "%y =", "%no = arith.constant false\ncf.assert %no, \"no\"\n%y =");
  const std::string wider =
      "func.func @main(%x: tensor<4xf32>) -> tensor<5xf32> {\n"
      "%y = tensor.empty() : tensor<5xf32>\nreturn %y : tensor<5xf32>\n}\n";
  const Json result =
      OfLog(Dump("After A", negate) + Dump("After B", faulty) + Dump("After C", wider) +
            Dump("After D", negate.substr(0, negate.find("return"))));
  CHECK(result["statuses"] == "same differs differs skipped ");
  CHECK(result["op"]["op"] == "cf.assert");
  CHECK(OfFiles(faulty, negate)["exit"] == 1);
}

TEST_CASE_METHOD(Differences, "a comparison that shows nothing is never called the same") {
  const std::string text = GENERATE(
      Unary("%y = arith.subf %x, %x : tensor<4xf32>"),
      Unary("%z = arith.subf %x, %x : tensor<4xf32>\n%y = arith.divf %x, %z : tensor<4xf32>"),
      Unary("%y = \"foo.bar\"(%x) : (tensor<4xf32>) -> tensor<4xf32>"),
      std::string("func.func @main() {\n  return\n}\n"));
  CAPTURE(text);
  const Json result = OfLog(Dump("After A", text) + Dump("After B", text));
  CHECK(result["exit"] == 2);
  CHECK(result["statuses"] == "skipped skipped ");
  CHECK(result["conclusion"].get<std::string>().starts_with("The comparison shows nothing"));
}

TEST_CASE_METHOD(Differences, "a huge mask does not excuse an error beside it") {
  const std::string masked = Unary(
      "%m = arith.constant dense<[0.0, 0.0, 0.0, -3.0e38]> : tensor<4xf32>\n"
      "%y = arith.addf %m, %x : tensor<4xf32>");
  CHECK(OfFiles(masked, Edited(masked, "addf", "subf"))["exit"] == 1);
}

TEST_CASE_METHOD(Differences, "each function of a log is compared with itself") {
  const std::string other = Edited(square, "@main", "@other");
  const std::string log =
      Dump("After A", negate) + Dump("After A", other) + Dump("After B", negate);
  CHECK(OfLog(log + Dump("After B", other))["exit"] == 0);
  CHECK(OfLog(log + Dump("After B", Edited(other, "mulf", "addf")))["first_difference"] == 4);
  CHECK(Result("passes.log --function=main")["statuses"] == "same skipped same skipped ");
}

TEST_CASE_METHOD(Differences, "a stub takes the place of its callee, but another caller does not") {
  const std::string inner = Edited(negate, "@main", "private @inner");
  const std::string call = "func.call @inner(%x) : (tensor<4xf32>) -> tensor<4xf32>";
  const std::string start = Dump("After A", inner);
  CHECK(OfLog(start + Dump("After A", Unary("%y = " + call)) +
              Dump("After B", square))["statuses"] == "same same differs ");
  const std::string caller = Unary("%z = " + call + "\n%y = arith.mulf %z, %z : tensor<4xf32>");
  CHECK(OfLog(start + Dump("After A", caller) + Dump("After B", square))["exit"] == 0);
  CHECK(OfLog(Dump("After A", Edited(negate, "@main", "@old")) + Dump("After B", square))["exit"] ==
        1);
}

TEST_CASE_METHOD(Differences, "a dump of one function has the weights that a later module prints") {
  const std::string function = Unary(
      "%w = arith.constant dense_resource<w> : tensor<4xf32>\n%y = arith.mulf %x, %w : "
      "tensor<4xf32>");
  const std::string module = "module {\n" + function +
                             "}\n{-#\n dialect_resources: { builtin: {\n"
                             " w: \"0x040000000000803F000000400000404000008040\"\n } }\n#-}\n";
  CHECK(OfLog(Dump("After A", function) + Dump("After B", module))["statuses"] == "same same ");
  const std::string lost = Edited(function, "<w>", "<gone>");
  CHECK(OfLog(Dump("After A", lost) + Dump("After B", module) +
              Dump("After C", function))["statuses"] == "skipped same same ");
}

TEST_CASE_METHOD(Differences, "--engines names the first kernel that disagrees") {
  // Summed in order, each 0.3 becomes 0.3125 beside 1e6. The JIT sums in lanes, which is no fault.
  Write("sum.mlir", R"(func.func @main(%x: tensor<64xf32>) -> tensor<f32> {
  %start = arith.constant dense<1.0e6> : tensor<f32>
  %0 = linalg.reduce { arith.addf } ins(%x : tensor<64xf32>) outs(%start : tensor<f32>) dimensions = [0]
  %1 = arith.subf %0, %start : tensor<f32>
  return %1 : tensor<f32>
})");
  CHECK(Result("sum.mlir --engines --input=64xf32=0.3")["exit"] == 0);
  const Json result = Result("sum.mlir --engines --input=64xf32=0.3 --equality_mode=exact");
  CHECK(result["exit"] == 1);
  CHECK(result["kernel"]["lines"][0] >= 3);
  CHECK(Result(Write("layer.mlir", std::string(kLayer)) + " --engines")["exit"] == 0);
}

}  // namespace
}  // namespace runir
