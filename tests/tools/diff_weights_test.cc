// Made-up weights must neither undo a fault nor invent one.
#include <numeric>

#include "tests/tools/differences.h"

namespace runir {
namespace {

// Four layers of `tanh(x * matrix * gain + bias)`. %wN is the N-th weight that they use.
constexpr int kWeightCount = 12;

std::string Layers(const std::vector<int>& definitions) {
  std::string text =
      "func.func @main(%x0: tensor<1x4xf32>) -> tensor<1x4xf32> {\n"
      "%zeros = arith.constant dense<0.0> : tensor<1x4xf32>\n";
  for (const int weight : definitions) {
    text += "%w" + std::to_string(weight) + " = arith.constant dense_resource<__elided__> : " +
            (weight % 3 == 0 ? "tensor<4x4xf32>\n" : "tensor<1x4xf32>\n");
  }
  for (int layer = 0; layer < kWeightCount / 3; ++layer) {
    std::string ops =
        "%pL = linalg.matmul ins(%xL, %wM : tensor<1x4xf32>, tensor<4x4xf32>) outs(%zeros : "
        "tensor<1x4xf32>) -> tensor<1x4xf32>\n"
        "%gL = arith.mulf %pL, %wG : tensor<1x4xf32>\n%bL = arith.addf %gL, %wB : tensor<1x4xf32>\n"
        "%xN = math.tanh %bL : tensor<1x4xf32>\n";
    for (const auto& [letter, number] : {std::pair("L", layer),
                                         {"N", layer + 1},
                                         {"M", 3 * layer},
                                         {"G", 3 * layer + 1},
                                         {"B", 3 * layer + 2}}) {
      ops = EditedAll(ops, letter, std::to_string(number));
    }
    text += ops;
  }
  return text + "return %x4 : tensor<1x4xf32>\n}\n";
}

std::vector<int> InOrderOfUse() {
  std::vector<int> order(kWeightCount);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::string WithGainAndBiasSwapped(const std::string& text) {
  return Edited(Edited(text, "%p1, %w4", "%p1, %w5"), "%g1, %w5", "%g1, %w4");
}

TEST_CASE_METHOD(Differences, "nameless weights are followed as passes move their definitions") {
  const std::vector<int> order =
      GENERATE(InOrderOfUse(), std::vector{11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0},
               std::vector{6, 0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11});
  CAPTURE(order);
  const std::string first = Layers(InOrderOfUse());
  CHECK(ExitOf(first, Layers(order)) == 0);
  CHECK(ReasonOf(first, WithGainAndBiasSwapped(Layers(order))).find("have changed places") !=
        std::string::npos);
  CHECK(ExitOf(first, Edited(Layers(order), "addf %g2", "subf %g2")) == 1);
}

TEST_CASE_METHOD(Differences,
                 "a weight keeps its data when a fault turns it from a bias to a gain") {
  const std::string first = Layers(InOrderOfUse());
  const Json result = OfFiles(first, Edited(first, "addf %g2", "mulf %g2"));
  CHECK(result["op"]["value"] == "%b2");
}

TEST_CASE_METHOD(Differences, "a swap shows although the same pass reshapes another weight") {
  const std::string first = Layers(InOrderOfUse());
  const std::string reshaped =
      Edited(first, "%w11 = arith.constant dense_resource<__elided__> : tensor<1x4xf32>",
             "%flat = arith.constant dense_resource<__elided__> : tensor<4xf32>\n"
             "%w11 = tensor.expand_shape %flat [[0, 1]] output_shape [1, 4] : tensor<4xf32> into "
             "tensor<1x4xf32>");
  CHECK(ExitOf(first, reshaped) == 0);
  CHECK(ExitOf(first, WithGainAndBiasSwapped(reshaped)) == 1);
}

TEST_CASE_METHOD(Differences, "a weight that is hoisted with its first use is still known") {
  const std::string definition =
      "%w7 = arith.constant dense_resource<__elided__> : tensor<1x4xf32>\n";
  const std::string use = "%t = math.tanh %w7 : tensor<1x4xf32>\n";
  const std::string text = Edited(Layers(InOrderOfUse()), "%p2, %w7", "%p2, %t");
  CHECK(ExitOf(Edited(text, "%g2 =", use + "%g2 ="),
               Edited(Edited(text, definition, ""), "%w0 =", definition + use + "%w0 =")) == 0);
}

TEST_CASE_METHOD(Differences, "once all definitions have moved, a swap is still not the same") {
  const std::string sorted = Layers({9, 6, 3, 0, 1, 2, 4, 5, 7, 8, 10, 11});
  CHECK(ExitOf(Layers(InOrderOfUse()), sorted) == 0);
  CHECK(ExitOf(Layers(InOrderOfUse()), WithGainAndBiasSwapped(sorted)) != 0);
}

TEST_CASE_METHOD(Differences,
                 "ops that change places are the same, and two weights that do are not") {
  const std::string weights =
      "%v = arith.constant dense_resource<__elided__> : tensor<4xf32>\n"
      "%w = arith.constant dense_resource<__elided__> : tensor<4xf32>\n"
      "%s = math.sin %x : tensor<4xf32>\n";
  const std::string first = "%a = arith.mulf %x, %v : tensor<4xf32>\n";
  const std::string second = "%b = arith.mulf %s, %w : tensor<4xf32>\n";
  const std::string sum = "%y = arith.addf %a, %b : tensor<4xf32>";
  const std::string good = Unary(weights + first + second + sum);
  CHECK(ExitOf(good, Unary(weights + second + first + sum)) == 0);
  CHECK(ExitOf(good, Edited(Edited(good, "%x, %v", "%x, %w"), "%s, %w", "%s, %v")) == 5);
}

TEST_CASE_METHOD(Differences, "a lost transpose of a square weight is never the same") {
  const std::string lost = Edited(kLayer, "ins(%x, %0", "ins(%x, %w");
  CHECK(ExitOf(kLayer, lost) == 1);
  CHECK(ExitOf(Edited(kLayer, "<w>", "<__elided__>"), Edited(lost, "<w>", "<__elided__>")) == 5);
}

TEST_CASE_METHOD(Differences,
                 "a pass that folds weights without data is not blamed, and later ones still are") {
  const std::string name = GENERATE("w", "__elided__");
  const std::string folded_value =
      GENERATE("dense<[1.0, 2.0, 3.0, 4.0]>", "dense_resource<__elided__>");
  CAPTURE(name, folded_value);
  const std::string use = "\n%y = arith.mulf %x, %e : tensor<4xf32>";
  const std::string start =
      Dump("After A", Unary("%w = arith.constant dense_resource<" + name +
                            "> : tensor<4xf32>\n%e = math.exp %w : tensor<4xf32>" + use));
  const std::string folded =
      Unary("%e = arith.constant " + folded_value + " : tensor<4xf32>" + use);
  const Json right = OfLog(start + Dump("After B", folded) + Dump("After C", folded));
  CHECK(right["statuses"] == "same skipped same ");
  CHECK(right["exit"] == 5);
  CHECK(OfLog(start + Dump("After B", folded) +
              Dump("After C", Edited(folded, "mulf", "addf")))["first_difference"] == 3);
}

TEST_CASE_METHOD(Differences, "a weight that is no longer used is a difference") {
  CHECK(ExitOf(kLayer, Edited(kLayer, "ins(%1, %bias", "ins(%1, %zeros")) == 1);
}

}  // namespace
}  // namespace runir
