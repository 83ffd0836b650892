// Small programs, and ways to make logs and faults of them.
#pragma once

#include <string>
#include <string_view>

#include "tests/cli/shell.h"

namespace runir {

// tanh(x * transpose(w) - bias) * gain. The subtraction is on line 13, in the op of line 11.
inline constexpr std::string_view kLayer = R"(#map = affine_map<(i, j) -> (i, j)>
func.func @main(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %w = arith.constant dense_resource<w> : tensor<4x4xf32>
  %bias = arith.constant dense_resource<bias> : tensor<3x4xf32>
  %gain = arith.constant dense<2.0> : tensor<3x4xf32>
  %zeros = arith.constant dense<0.0> : tensor<3x4xf32>
  %square = tensor.empty() : tensor<4x4xf32>
  %blank = tensor.empty() : tensor<3x4xf32>
  %0 = linalg.transpose ins(%w : tensor<4x4xf32>) outs(%square : tensor<4x4xf32>) permutation = [1, 0]
  %1 = linalg.matmul ins(%x, %0 : tensor<3x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<3x4xf32>) -> tensor<3x4xf32>
  %2 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %bias : tensor<3x4xf32>, tensor<3x4xf32>) outs(%blank : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %d = arith.subf %a, %b : f32
    linalg.yield %d : f32
  } -> tensor<3x4xf32> loc("layer.py":3:1)
  %3 = math.tanh %2 : tensor<3x4xf32>
  %4 = arith.mulf %3, %gain : tensor<3x4xf32>
  return %4 : tensor<3x4xf32>
}
)";

inline std::string Edited(std::string_view text, std::string_view from, std::string_view to) {
  const size_t at = text.find(from);
  REQUIRE(at != std::string_view::npos);
  return std::string(text).replace(at, from.size(), to);
}

inline std::string EditedAll(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// @main, from one 4xf32 to another, which `body` must name %y.
inline std::string Unary(const std::string& body) {
  return "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {\n" + body +
         "\n  return %y : tensor<4xf32>\n}\n";
}

// `header` is such as "After CSE".
inline std::string Dump(const std::string& header, std::string_view text) {
  return "// -----// IR Dump " + header + " //----- //\n" + std::string(text) + "\n";
}

}  // namespace runir
