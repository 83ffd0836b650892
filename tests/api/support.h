#pragma once

#include <string>
#include <vector>

#include "runir/runir.h"
#include "tests/support/catch.h"

namespace runir {

template <typename T>
T Ok(absl::StatusOr<T> result) {
  if (!result.ok()) FAIL(result.status());
  return *std::move(result);
}

inline Engine EachEngine() { return GENERATE(Engine::kJit, Engine::kInterpreter); }

inline Tensor Value(std::string_view text) { return Ok(ParseTensor(text)); }

inline Function Compile(const std::string& text, const Options& options = {}) {
  return Ok(Ok(Program::FromText(text, options)).GetFunction());
}

// The results, separated by "; ", or else the error.
inline std::string Show(const absl::StatusOr<std::vector<Tensor>>& results) {
  if (!results.ok()) return results.status().ToString();
  std::string text;
  for (const Tensor& result : *results) text += (text.empty() ? "" : "; ") + FormatTensor(result);
  return text;
}

inline constexpr char kSquare[] = R"(
func.func @square(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.mulf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
})";

inline constexpr char kCounter[] = R"(
util.global private mutable @total = dense<[10, 20]> : tensor<2xi32>
func.func @main(%step: tensor<2xi32>) {
  %old = util.global.load @total : tensor<2xi32>
  %quotient = arith.divsi %step, %step : tensor<2xi32>
  %scaled = arith.muli %step, %quotient : tensor<2xi32>
  %new = arith.addi %old, %scaled : tensor<2xi32>
  util.global.store %new, @total : tensor<2xi32>
  return
}
func.func @read() -> tensor<2xi32> {
  %total = util.global.load @total : tensor<2xi32>
  return %total : tensor<2xi32>
})";

}  // namespace runir
