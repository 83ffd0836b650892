// Which kernels the JIT makes, and where they may round a product and a sum only once.
#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/api/support.h"

namespace runir {
namespace {

// The kind and the description of each step, a line each. The passes are verified on the way.
std::string KernelsOf(const std::string& op, const std::string& form) {
  Options options;
  options.on_pass = [](std::string_view, std::string_view) {};
  const std::string path = fmt::format("tests/api/exported/{}.{}.mlir", op, form);
  const Function function = Ok(Ok(Program::Load(path, options)).GetFunction());
  Ok(function.Call(Ok(function.MakeUpInputs())));
  std::string kernels;
  for (const PlanInfo& plan : Ok(function.DescribePlans())) {
    for (const PlanInfo::Step& step : plan.steps)
      kernels += step.kind + " " + step.description + "\n";
  }
  return kernels;
}

TEST_CASE("softmax, layer norm, GELU and attention are fused as torch-mlir spells them") {
  const std::string form = GENERATE("raw", "torch", "linalg");
  CAPTURE(form);
  CHECK(KernelsOf("softmax", form) == "row 6x40 maximumf* maximumf subf exp addf* addf divf\n");
  // Only torch-mlir's own decomposition takes the variance in f64.
  CHECK(KernelsOf("layer_norm", form) == fmt::format("row 6x40 {}addf* addf divf subf mulf rsqrt\n",
                                                     form == "raw" ? "" : "convertf "));
  CHECK(KernelsOf("gelu", form) ==
        (form == "linalg" ? "map 240 divf erf addf mulf\n" : "map 240 mulf erf addf\n"));
  // The map scales the queries.
  CHECK(KernelsOf("attention", form) ==
        "map 768 mulf\n"
        "attention 2x24x24 over 16 mulf addf, then addf; "
        "2x24x24 maximumf* maximumf subf exp addf* addf divf eqf and* select; "
        "2x24x16 over 24 mulf addf\n");
}

TEST_CASE("softmax, layer norm and attention are fused as JAX spells them") {
  CHECK(KernelsOf("softmax", "jax") == "row 6x40 maximumf* maximumf subf exp addf* addf divf\n");
  CHECK(KernelsOf("layer_norm", "jax") == "row 6x40 addf* addf divf subf mulf rsqrt\n");
  const std::string attention = KernelsOf("attention", "jax");
  CHECK((attention.starts_with("attention ") && attention.find('\n') + 1 == attention.size()));
}

// This squares to 1 + 2^-11 + 2^-24, which rounds to kRoundedSquare. So the square less that is 0
// if each op rounds, and 2^-24 as an FMA.
constexpr char kRoot[] = "1.000244140625";
constexpr char kRoundedSquare[] = "1.00048828125";

double FirstElement(const std::string& text, const std::vector<std::string>& inputs,
                    Engine engine = Engine::kJit) {
  std::vector<Tensor> tensors;
  for (const std::string& input : inputs) tensors.push_back(Value(input));
  return Ok(Compile(text, {.engine = engine}).Call(tensors))[0].GetDouble(0);
}

TEST_CASE("two arith ops round once only if both allow it") {
  const auto error = [](const char* type, const char* of_product, const char* of_difference,
                        Engine engine = Engine::kJit) {
    const std::string text = fmt::format(R"(
func.func @f(%x: tensor<{0}>, %y: tensor<{0}>) -> tensor<{0}> {{
  %square = arith.mulf %x, %x fastmath<{1}> : tensor<{0}>
  %error = arith.subf %square, %y fastmath<{2}> : tensor<{0}>
  return %error : tensor<{0}>
}})",
                                         type, of_product, of_difference);
    return FirstElement(
        text, {fmt::format("{}={}", type, kRoot), fmt::format("{}={}", type, kRoundedSquare)},
        engine);
  };
  CHECK(error("f32", "none", "none") == 0);
  CHECK(error("19xf32", "none", "none") == 0);
  CHECK(error("19xf32", "fast", "none") == 0);
  CHECK(error("19xf32", "nnan", "contract") == 0);
  CHECK(error("19xf32", "fast", "nnan,contract") == 0x1p-24);
  CHECK(error("19xf32", "fast", "fast", Engine::kInterpreter) == 0);
}

TEST_CASE("a reduction fuses the products that it sums, and no others") {
  const auto reduce = [](const char* product, const char* addend, const std::string& x,
                         const std::string& init) {
    const std::string text = fmt::format(R"(
func.func @f(%x: tensor<2x19xf32>, %init: tensor<19xf32>) -> tensor<19xf32> {{
  %r = linalg.reduce ins(%x : tensor<2x19xf32>) outs(%init : tensor<19xf32>) dimensions = [0]
    (%e: f32, %so_far: f32) {{
      %minus = arith.constant -{} : f32
      %product = arith.mulf {} : f32
      %sum = arith.addf %product, {} : f32
      linalg.yield %sum : f32
    }}
  return %r : tensor<19xf32>
}})",
                                         kRoundedSquare, product, addend);
    return FirstElement(text, {"2x19xf32=" + x, "19xf32=" + init});
  };
  // The first step rounds to -kRoundedSquare, and the second then shows the FMA.
  CHECK(reduce("%e, %e", "%so_far", kRoot, "-2.0009765625") == 0x1p-24);
  // A recurrence is no sum. Its first step gives 0, and so its second -kRoundedSquare.
  CHECK(reduce("%so_far, %e", "%minus", kRoot, kRoot) == -std::stod(kRoundedSquare));
}

TEST_CASE("the scale and the shift after a matmul each round") {
  const auto constant = [](const std::string& first, const char* others) {
    return fmt::format("arith.constant dense<[[{0}, {1}, {1}, {1}]]> : tensor<1x4xf32>", first,
                       others);
  };
  const std::string text = fmt::format(R"(
func.func @f(%x: tensor<1x2xf32>) -> tensor<1x4xf32> {{
  %w = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [0.0, 5.0, 6.0, 7.0]]> : tensor<2x4xf32>
  %zero = arith.constant dense<0.0> : tensor<1x4xf32>
  %a = {}
  %b = {}
  %c = {}
  %0 = linalg.matmul ins(%x, %w : tensor<1x2xf32>, tensor<2x4xf32>) outs(%zero : tensor<1x4xf32>) -> tensor<1x4xf32>
  %1 = arith.mulf %0, %a : tensor<1x4xf32>
  %2 = arith.mulf %1, %b : tensor<1x4xf32>
  %3 = arith.addf %2, %c : tensor<1x4xf32>
  return %3 : tensor<1x4xf32>
}})",
                                       constant("1.0", "2.0"), constant(kRoot, "3.0"),
                                       constant(fmt::format("-{}", kRoundedSquare), "4.0"));
  CHECK(FirstElement(text, {fmt::format("1x2xf32={}", kRoot)}) == 0);
}

TEST_CASE("equal elements less their mean are zero, where the mean is a sum times a reciprocal") {
  constexpr char kText[] = R"(
func.func @f(%x: tensor<8xf32>, %sum: tensor<8xf32>, %count: tensor<8xf32>) -> tensor<8xf32> {
  %one = arith.constant dense<1.0> : tensor<8xf32>
  %reciprocal = arith.divf %one, %count : tensor<8xf32>
  %mean = arith.mulf %sum, %reciprocal : tensor<8xf32>
  %centered = arith.subf %x, %mean : tensor<8xf32>
  return %centered : tensor<8xf32>
})";
  CHECK(FirstElement(kText, {"8xf32=5", "8xf32=1920", "8xf32=384"}, EachEngine()) == 0);
}

}  // namespace
}  // namespace runir
