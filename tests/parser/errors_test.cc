// Bad text is refused with its place and its cause.
#include <string>
#include <utility>

#include "runtime/error.h"
#include "tests/parser/support.h"
#include "tests/support/catch.h"

namespace runir::parser {
namespace {

using Case = std::pair<std::string, std::string>;

// The ops start on line 2.
std::string ErrorInFunction(const std::string& ops) {
  return ErrorOf("func.func @f(%x: f32, %n: index, %c: i1, %t: tensor<4xf32>) {\n" + ops +
                 "\nreturn\n}\n");
}

TEST_CASE("a syntax error says what was expected, and where") {
  const auto [ops, error] = GENERATE(values<Case>({
      {"%0 = arith.addf %x %x : f32", "2:20: expected ':', but found '%x'"},
      {"%0 = arith.addf %x, %x : f33", "2:26: expected a type, but found 'f33'"},
      {"%0 = arith.cmpf lt, %x, %x : f32", "2:17: expected a predicate, but found 'lt'"},
      {"%0 = ub.poison : vector<2x?xf32>", "2:25: a vector needs a static shape"},
      {"%0 = ub.poison : !llvm.array<-1 x i64>", "2:30: the length of an array cannot be negative"},
      {"%0 = addff %x, %x : f32", "2:6: expected an op, but found 'addff'"},
      {"%0 = arith.constant 256 : i8", "2:21: this number does not fit in i8"},
      {"%0 = arith.constant 1.5 : i8", "2:21: expected an integer of type i8"},
      {"%0 = arith.constant dense<[1, 2]> : tensor<3xi8>",
       "2:27: this data has the shape [2], but its type is tensor<3xi8>"},
      {"%0 = arith.constant dense<[[1], [2, 3]]> : tensor<2x1xi8>",
       "2:33: this list has 2 elements, but the one before it has 1"},
      {"%0 = arith.constant dense<\"0x0102\"> : tensor<3xi8>",
       "2:30: this data has 4 hex digits, but tensor<3xi8> needs 6"},
      {"%0 = arith.constant sparse<[[3]], [1]> : tensor<3xi8>",
       "2:28: index 0 of this constant is out of bounds"},
      {"%0 = affine.apply #map(%n)",
       "2:19: the alias #map is not defined: the text lacks its line '#map = ...'"},
      {"%0 = affine.apply affine_map<(i) -> (i)>()",
       "2:41: expected 1 dimensions and 0 symbols, but found 0 and 0"},
      {"cf.assert %c, \"no end", "2:15: this string has no closing quote"},
      {"\"a.b\"(%x) : () -> ()", "2:13: expected 1 type, one for each operand, but found 0"},
      {"\"a.b\"(%x) {operandSegmentSizes = array<i32: 2, -1>} : (f32) -> ()",
       "2:34: these segment sizes do not add up to the op's 1 operands"},
      {"%0 = arith.negf <<UNKNOWN SSA VALUE>> : f32",
       "2:17: the IR was already broken when it was printed: it holds <<UNKNOWN SSA VALUE>> in "
       "place of a value"},
      {"scf.if %c {...}", "2:12: this region was left out, as --mlir-print-skip-regions does"},
  }));
  CHECK(ErrorInFunction(ops) == error);
}

TEST_CASE("an error keeps its op's name after the module is gone") {
  std::string name = "torch.aten.linalg_solve_ex";
  const Error error(ErrorKind::kInvalid, "", {0, name});
  name.assign(name.size(), '?');
  CHECK(error.origin().op == "torch.aten.linalg_solve_ex");
}

TEST_CASE("names must be defined once, before their uses, and be used at their types") {
  const auto [ops, error] = GENERATE(values<Case>({
      {"%0 = arith.negf %y : f32", "2:17: %y is not defined"},
      {"%0 = arith.negf %x : f64", "2:17: %x is used as f64 here, but its type is f32"},
      {"%0 = arith.negf %x#1 : f32", "2:17: there is no %x#1: %x names 1 value"},
      {"%x = arith.negf %x : f32", "2:1: %x is already defined"},
      {"%0:2 = arith.negf %x : f32", "2:1: this names 2 results, but 'arith.negf' has 1"},
      {"scf.if %c { %0 = arith.negf %x : f32 }\n%1 = arith.negf %0 : f32",
       "3:17: %0 is not defined"},
      {"%0 = arith.negf %0 : f32",
       "2:6: 'arith.negf' uses %0 where it is not defined yet: its definition does not dominate "
       "this use"},
      {"cf.cond_br %c, ^a, ^b\n^a: %0 = arith.negf %x : f32 cf.br ^b\n^b: %1 = arith.negf %0 : f32",
       "4:10: 'arith.negf' uses %0 where it is not defined yet: its definition does not dominate "
       "this use"},
      {"cf.br ^a\n^b:", "2:7: ^a is not a block to branch to"},
      {"cf.br ^a\n^a: cf.br ^a\n^a:", "4:1: ^a is already defined"},
  }));
  CHECK(ErrorInFunction(ops) == error);
  CHECK(ErrorOf("%0 = arith.constant true\nfunc.func @f() -> i1 {\nreturn %0 : i1\n}") ==
        "3:8: %0 is not defined");
  CHECK(ErrorOf("func.func private @f()\nfunc.func private @f()") ==
        "2:1: @f is already defined, on line 1");
}

TEST_CASE("what blocks pass on must suit where it goes") {
  const auto [ops, error] = GENERATE(values<Case>({
      {"return", "2:1: 'func.return' must be the last op of its block"},
      {"cf.br ^a(%x : f32)\n^a:",
       "2:1: 'cf.br' has successor operands of types (f32), but the block's arguments are ()"},
      {"call @f() : () -> ()",
       "2:1: 'func.call' has operands of types (), but the callee's inputs are (f32, index, i1, "
       "tensor<4xf32>)"},
      {"%0 = scf.if %c -> f32 { scf.yield %x : f32 }",
       "2:6: 'scf.if' has results, so none of its regions may be empty"},
      {"%0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {\nscf.yield %n : index }",
       "3:1: 'scf.yield' has operands of types (index), but the results of 'scf.for' are (f32)"},
      {"scf.if %c {\naffine.yield }",
       "3:1: 'affine.yield' ends a block of 'scf.if', which must end with 'scf.yield'"},
      {"%0 = linalg.map outs(%t : tensor<4xf32>) (%a: f64) { linalg.yield %x : f32 }",
       "2:6: 'linalg.map' has block arguments of types (f64), but its operands' elements are "
       "(f32)"},
      {"%0 = \"arith.constant\"() {value = 1} : () -> i8",
       "2:6: 'arith.constant' has results of types (i8), but those of its value are (i64)"},
  }));
  CHECK(ErrorInFunction(ops) == error);
}

TEST_CASE("a mistake on the last line is not taken for a cut") {
  CHECK(ErrorOf("func.func @f(%x: f32) { %0 = arith.addf %x %x : f32 return }") ==
        "1:44: expected ':', but found '%x'");
  CHECK(ErrorOf("%0 = arith.negf %x : f32\n%1 = arith.addf %0 %0 : f32\n") ==
        "2:20: expected ':', but found '%0'");
  CHECK(ErrorOf("%0 = arith.negf %x : f32\n%1 = arith.negf %0 : f64\n") ==
        "2:17: %0 is used as f64 here, but its type is f32");
}

TEST_CASE("nesting is limited, even through aliases") {
  std::string regions;
  for (int i = 0; i < 300; ++i) regions += "scf.if %c {\n";
  CHECK(ErrorInFunction(regions) == "257:11: the text nests more than 256 levels deep");

  std::string aliases = "#a0 = 1\n";
  for (int i = 0; i < 2000; ++i) aliases += fmt::format("#a{1} = [#a{0}, #a{0}]\n", i, i + 1);
  CHECK(ErrorOf(aliases + "%0 = affine.apply #a2000()\n")
            .ends_with("expected an affine map, but found " + std::string(33, '[') +
                       "..., ...], [..., ...]], [[..., ...], [..., ...]]], [[[..., ...], [."));
}

}  // namespace
}  // namespace runir::parser
