#include "src/dialects/torch/op_set.h"

#include <memory>
#include <string>
#include <vector>

#include "parser/parse.h"
#include "src/dialects/builtin_ops.h"
#include "src/interp/interpreter.h"
#include "src/lower/module_lowering.h"
#include "tests/support/catch.h"

namespace runir::torch {
namespace {

// The error that a function with that one op gives.
std::optional<ErrorKind> ErrorFrom(const std::string& op) {
  static constexpr OpRow kRows[] = {
      {"torch.test.has_it", "keepdim?", [](Call& c) { return Scalar::Bool(c["keepdim"].Bool()); }},
      {"torch.test.lacks_it", "", [](Call& c) { return Scalar::Bool(c["keepdim"].Bool()); }},
      {"torch.test.misspells_it", "", [](Call& c) { return Scalar::Bool(c["keepdims"].Bool()); }},
  };
  auto table = std::make_shared<lower::OpTable>(dialects::MakeOpTable());
  OpSet(*table).AddPlain(kRows, kComputes);
  const std::string text = "%r = \"" + op + "\"() : () -> !torch.bool";
  const parser::Stretch whole = {.ranges = {{0, std::ssize(text)}}};
  const ir::ModulePtr module =
      parser::ParseModule(std::make_shared<ir::Source>("test", text), {&whole, 1});
  std::vector<Tensor> results;
  try {
    interp::MakeExecutable(
        lower::ModuleLowering(module, table, {}).MakeComputation(module->functions()[0]))
        ->Run({}, results, {});
  } catch (const Error& error) {
    return error.kind();
  }
  return std::nullopt;
}

TEST_CASE("an argument that an overload lacks is None, but a misspelt one is an internal error") {
  CHECK(!ErrorFrom("torch.test.lacks_it"));
  CHECK(ErrorFrom("torch.test.misspells_it") == ErrorKind::kInternal);
}

}  // namespace
}  // namespace runir::torch
