// diff across the lowerings of the front ends, on what the real tools print.
#include <fstream>
#include <sstream>

#include "tests/tools/differences.h"

namespace runir {
namespace {

std::string Printed(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream("tests/tools/lowerings/" + name + ".mlir").rdbuf();
  REQUIRE_FALSE(text.str().empty());
  return text.str();
}

// As --mlir-elide-elementsattrs-if-larger would, for the constants whose type starts with `type`.
std::string Elided(std::string text, const std::string& type) {
  const std::string end = "> : tensor<" + type;
  for (size_t at = text.find(end); at != std::string::npos; at = text.find(end, at + 32)) {
    const size_t start = text.rfind("dense", at);
    if (start < text.rfind('\n', at) || text.compare(start, 6, "dense<") != 0) continue;
    text.replace(start, at - start, "dense_resource<__elided__");
    at = start;
  }
  return text;
}

std::string WithoutResources(const std::string& text) { return text.substr(0, text.find("{-#")); }

std::string WithFirstConstantLast(const std::string& text) {
  const size_t start = text.find("    %0 = ");
  const std::string first = text.substr(start, text.find('\n', start) + 1 - start);
  return Edited(Edited(text, first, ""), "    %none = ", first + "    %none = ");
}

class Lowerings : public Differences {
 public:
  // As two files and as a log, both as they are and with the edit in the lowered one.
  void CheckVerdicts(const std::string& source, const std::string& lowered, std::string_view right,
                     std::string_view wrong) const {
    const std::string faulty = Edited(lowered, right, wrong);
    CHECK(ExitOf(source, lowered) == 0);
    CHECK(ExitOf(source, faulty) == 1);
    const std::string start = Dump("After Import", source);
    CHECK(OfLog(start + Dump("After Lower", lowered))["statuses"] == "same same ");
    CHECK(OfLog(start + Dump("After Lower", faulty))["first_difference"] == 2);
  }
};

TEST_CASE_METHOD(Lowerings, "diff follows ONNX to torch, whichever side lacks a constant's data") {
  const bool has_resources = GENERATE(true, false);
  const bool has_weights = GENERATE(true, false);
  CAPTURE(has_resources, has_weights);
  const std::string source = has_resources ? Printed("onnx") : WithoutResources(Printed("onnx"));
  const std::string lowered =
      has_weights ? Printed("onnx_to_torch") : Elided(Printed("onnx_to_torch"), "4x4xf32");
  CheckVerdicts(source, lowered, "add.Tensor %6", "sub.Tensor %6");
  CheckVerdicts(source, lowered, "mm %arg0, %5", "mm %arg0, %1");
}

TEST_CASE_METHOD(Lowerings, "constants that lose their names and also move settle nothing") {
  const std::string moved = WithFirstConstantLast(Printed("onnx_to_torch"));
  CHECK(ExitOf(WithoutResources(Printed("onnx")), moved) == 5);
}

TEST_CASE_METHOD(Lowerings, "a weight that is folded as it is lowered is not taken for revealed") {
  const std::string type = "!torch.vtensor<[4,4],f32>";
  const std::string source = Edited(
      Edited(WithoutResources(Printed("onnx")), "(%6, %1)", "(%6, %negated)"), "    %none = ",
      "%negated = torch.operator \"onnx.Neg\"(%1) : (" + type + ") -> " + type + "\n%none = ");
  CHECK(ExitOf(source, Printed("onnx_to_torch")) == 5);
}

TEST_CASE_METHOD(Lowerings, "revealed data reach every dump that has their names, in any order") {
  const std::string source = WithoutResources(Printed("onnx"));
  const std::string log = Dump("After A", WithFirstConstantLast(source)) + Dump("After B", source) +
                          Dump("After C", Printed("onnx_to_torch"));
  CHECK(OfLog(log)["statuses"] == "same same same ");
}

TEST_CASE_METHOD(Lowerings, "an integer fill is known from the number that it becomes") {
  const std::string source =
      R"(func.func @main(%x: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2],si64> {
  %n = torch.operator "onnx.Constant"() {torch.onnx.value = dense_resource<n> : tensor<1xsi64>} : () -> !torch.vtensor<[1],si64>
  %k = torch.operator "onnx.ConstantOfShape"(%n) {torch.onnx.value = dense_resource<k> : tensor<1xsi64>} : (!torch.vtensor<[1],si64>) -> !torch.vtensor<[2],si64>
  %y = torch.operator "onnx.Mul"(%x, %k) : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[2],si64>
  return %y : !torch.vtensor<[2],si64>
}
)";
  const std::string lowered =
      R"(func.func @main(%x: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2],si64> {
  %n = torch.vtensor.literal(dense<2> : tensor<1xsi64>) : !torch.vtensor<[1],si64>
  %i = torch.aten.item %n : !torch.vtensor<[1],si64> -> !torch.int
  %size = torch.prim.ListConstruct %i : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %int-7 = torch.constant.int -7
  %k = torch.aten.full %size, %int-7, %none, %none, %none, %none : !torch.list<int>, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2],si64>
  %y = torch.aten.mul.Tensor %x, %k : !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64> -> !torch.vtensor<[2],si64>
  return %y : !torch.vtensor<[2],si64>
}
)";
  CheckVerdicts(source, lowered, "mul.Tensor", "maximum");
}

TEST_CASE_METHOD(Lowerings, "a reshape that is folded into a copy of a weight keeps its data") {
  const std::string start =
      "%w = arith.constant dense_resource<__elided__> : tensor<1x4xf32>\n"
      "%e = tensor.expand_shape %x [[0, 1]] output_shape [1, 4] : tensor<4xf32> into "
      "tensor<1x4xf32>\n%p = arith.mulf %e, %w : tensor<1x4xf32>\n"
      "%q = tensor.collapse_shape %p [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>\n";
  const std::string end = "\n%y = arith.addf %q, %v : tensor<4xf32>";
  CHECK(ExitOf(Unary(start +
                     "%v = tensor.collapse_shape %w [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>" +
                     end),
               Unary(start + "%v = arith.constant dense_resource<__elided__> : tensor<4xf32>" +
                     end)) == 0);
}

TEST_CASE_METHOD(Lowerings, "diff follows TOSA to linalg, with weights inline or elided") {
  std::string source = Printed("tosa");
  std::string lowered = Printed("tosa_to_linalg");
  if (GENERATE(false, true)) {
    source = Elided(Elided(source, "2x2x2x3xi8"), "2xi8");
    lowered = Elided(Elided(lowered, "2x1x2x1x2x3xi8"), "2xi8");
  }
  CheckVerdicts(source, lowered, "addi %9, %c-6_i32", "subi %9, %c-6_i32");
  CheckVerdicts(source, lowered, "[0, 1, 3, 2, 4, 5]", "[0, 2, 3, 1, 4, 5]");
}

TEST_CASE_METHOD(Lowerings, "diff follows StableHLO to linalg, with weights inline or elided") {
  std::string source = Printed("stablehlo");
  std::string lowered = Printed("stablehlo_to_linalg");
  if (GENERATE(false, true)) {
    source = Elided(Elided(source, "5x4xf32"), "4x4xf32");
    lowered = Elided(Elided(lowered, "5x4xf32"), "4x4xf32");
  }
  CheckVerdicts(source, lowered, "math.tanh", "math.sin");
}

}  // namespace
}  // namespace runir
